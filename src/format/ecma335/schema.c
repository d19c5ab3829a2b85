#include "format/ecma335/schema.h"

#define ROW(name, ...)                                                                                                 \
    {                                                                                                                  \
        name, sizeof((uint8_t[]){__VA_ARGS__}), { __VA_ARGS__ }                                                        \
    }
#define VERSION CELL_U16, CELL_U16, CELL_U16, CELL_U16

// The Ptr and Enc tables are not in the standard; unoptimised (#-) metadata has them.
// clang-format off
const TableSchema table_schemas[TABLE_COUNT] = {
    ROW("Module", CELL_U16, CELL_STRING, CELL_GUID, CELL_GUID, CELL_GUID),                     // II.22.30
    ROW("TypeRef", CODED_RESOLUTION_SCOPE, CELL_STRING, CELL_STRING),                          // II.22.38
    ROW("TypeDef", CELL_U32, CELL_STRING, CELL_STRING, CODED_TYPE_DEF_OR_REF, TABLE_FIELD,
        TABLE_METHOD_DEF),                                                                     // II.22.37
    ROW("FieldPtr", TABLE_FIELD),
    ROW("Field", CELL_U16, CELL_STRING, CELL_BLOB),                                            // II.22.15
    ROW("MethodPtr", TABLE_METHOD_DEF),
    ROW("MethodDef", CELL_U32, CELL_U16, CELL_U16, CELL_STRING, CELL_BLOB, TABLE_PARAM),       // II.22.26
    ROW("ParamPtr", TABLE_PARAM),
    ROW("Param", CELL_U16, CELL_U16, CELL_STRING),                                             // II.22.33
    ROW("InterfaceImpl", TABLE_TYPE_DEF, CODED_TYPE_DEF_OR_REF),                               // II.22.23
    ROW("MemberRef", CODED_MEMBER_REF_PARENT, CELL_STRING, CELL_BLOB),                         // II.22.25
    ROW("Constant", CELL_U16, CODED_HAS_CONSTANT, CELL_BLOB),                                  // II.22.9
    ROW("CustomAttribute", CODED_HAS_CUSTOM_ATTRIBUTE, CODED_CUSTOM_ATTRIBUTE_TYPE, CELL_BLOB), // II.22.10
    ROW("FieldMarshal", CODED_HAS_FIELD_MARSHAL, CELL_BLOB),                                   // II.22.17
    ROW("DeclSecurity", CELL_U16, CODED_HAS_DECL_SECURITY, CELL_BLOB),                         // II.22.11
    ROW("ClassLayout", CELL_U16, CELL_U32, TABLE_TYPE_DEF),                                    // II.22.8
    ROW("FieldLayout", CELL_U32, TABLE_FIELD),                                                 // II.22.16
    ROW("StandAloneSig", CELL_BLOB),                                                           // II.22.36
    ROW("EventMap", TABLE_TYPE_DEF, TABLE_EVENT),                                              // II.22.12
    ROW("EventPtr", TABLE_EVENT),
    ROW("Event", CELL_U16, CELL_STRING, CODED_TYPE_DEF_OR_REF),                                // II.22.13
    ROW("PropertyMap", TABLE_TYPE_DEF, TABLE_PROPERTY),                                        // II.22.35
    ROW("PropertyPtr", TABLE_PROPERTY),
    ROW("Property", CELL_U16, CELL_STRING, CELL_BLOB),                                         // II.22.34
    ROW("MethodSemantics", CELL_U16, TABLE_METHOD_DEF, CODED_HAS_SEMANTICS),                   // II.22.28
    ROW("MethodImpl", TABLE_TYPE_DEF, CODED_METHOD_DEF_OR_REF, CODED_METHOD_DEF_OR_REF),       // II.22.27
    ROW("ModuleRef", CELL_STRING),                                                             // II.22.31
    ROW("TypeSpec", CELL_BLOB),                                                                // II.22.39
    ROW("ImplMap", CELL_U16, CODED_MEMBER_FORWARDED, CELL_STRING, TABLE_MODULE_REF),           // II.22.22
    ROW("FieldRva", CELL_U32, TABLE_FIELD),                                                    // II.22.18
    ROW("EncLog", CELL_U32, CELL_U32),
    ROW("EncMap", CELL_U32),
    ROW("Assembly", CELL_U32, VERSION, CELL_U32, CELL_BLOB, CELL_STRING, CELL_STRING),         // II.22.2
    ROW("AssemblyProcessor", CELL_U32),                                                        // II.22.4
    ROW("AssemblyOS", CELL_U32, CELL_U32, CELL_U32),                                           // II.22.3
    ROW("AssemblyRef", VERSION, CELL_U32, CELL_BLOB, CELL_STRING, CELL_STRING, CELL_BLOB),     // II.22.5
    ROW("AssemblyRefProcessor", CELL_U32, TABLE_ASSEMBLY_REF),                                 // II.22.7
    ROW("AssemblyRefOS", CELL_U32, CELL_U32, CELL_U32, TABLE_ASSEMBLY_REF),                    // II.22.6
    ROW("File", CELL_U32, CELL_STRING, CELL_BLOB),                                             // II.22.19
    ROW("ExportedType", CELL_U32, CELL_U32, CELL_STRING, CELL_STRING, CODED_IMPLEMENTATION),   // II.22.14
    ROW("ManifestResource", CELL_U32, CELL_U32, CELL_STRING, CODED_IMPLEMENTATION),            // II.22.24
    ROW("NestedClass", TABLE_TYPE_DEF, TABLE_TYPE_DEF),                                        // II.22.32
    ROW("GenericParam", CELL_U16, CELL_U16, CODED_TYPE_OR_METHOD_DEF, CELL_STRING),            // II.22.20
    ROW("MethodSpec", CODED_METHOD_DEF_OR_REF, CELL_BLOB),                                     // II.22.29
    ROW("GenericParamConstraint", TABLE_GENERIC_PARAM, CODED_TYPE_DEF_OR_REF),                 // II.22.21
};
// clang-format on

typedef struct CodedIndex {
    uint8_t tag_bits, table_count;
    uint8_t tables[22];
} CodedIndex;

#define CODED(bits, ...)                                                                                               \
    {                                                                                                                  \
        bits, sizeof((uint8_t[]){__VA_ARGS__}), { __VA_ARGS__ }                                                        \
    }
enum { UNUSED_TAG = 0xFF };

// In the order of ColumnKind.
static const CodedIndex coded_indexes[] = {
    CODED(2, TABLE_TYPE_DEF, TABLE_TYPE_REF, TABLE_TYPE_SPEC),
    CODED(2, TABLE_FIELD, TABLE_PARAM, TABLE_PROPERTY),
    CODED(5, TABLE_METHOD_DEF, TABLE_FIELD, TABLE_TYPE_REF, TABLE_TYPE_DEF, TABLE_PARAM, TABLE_INTERFACE_IMPL,
          TABLE_MEMBER_REF, TABLE_MODULE, TABLE_DECL_SECURITY, TABLE_PROPERTY, TABLE_EVENT, TABLE_STAND_ALONE_SIG,
          TABLE_MODULE_REF, TABLE_TYPE_SPEC, TABLE_ASSEMBLY, TABLE_ASSEMBLY_REF, TABLE_FILE, TABLE_EXPORTED_TYPE,
          TABLE_MANIFEST_RESOURCE, TABLE_GENERIC_PARAM, TABLE_GENERIC_PARAM_CONSTRAINT, TABLE_METHOD_SPEC),
    CODED(1, TABLE_FIELD, TABLE_PARAM),
    CODED(2, TABLE_TYPE_DEF, TABLE_METHOD_DEF, TABLE_ASSEMBLY),
    CODED(3, TABLE_TYPE_DEF, TABLE_TYPE_REF, TABLE_MODULE_REF, TABLE_METHOD_DEF, TABLE_TYPE_SPEC),
    CODED(1, TABLE_EVENT, TABLE_PROPERTY),
    CODED(1, TABLE_METHOD_DEF, TABLE_MEMBER_REF),
    CODED(1, TABLE_FIELD, TABLE_METHOD_DEF),
    CODED(2, TABLE_FILE, TABLE_ASSEMBLY_REF, TABLE_EXPORTED_TYPE),
    CODED(3, UNUSED_TAG, UNUSED_TAG, TABLE_METHOD_DEF, TABLE_MEMBER_REF),
    CODED(2, TABLE_MODULE, TABLE_MODULE_REF, TABLE_ASSEMBLY_REF, TABLE_TYPE_REF),
    CODED(1, TABLE_TYPE_DEF, TABLE_METHOD_DEF),
};

static inline const CodedIndex *coded_index(unsigned kind) { return &coded_indexes[kind - CODED_TYPE_DEF_OR_REF]; }

Token coded_to_token(ColumnKind kind, uint32_t value) {
    const CodedIndex *coded = coded_index(kind);
    uint32_t tag = value & ((1u << coded->tag_bits) - 1), row = value >> coded->tag_bits;
    if (tag >= coded->table_count || coded->tables[tag] == UNUSED_TAG || row > LAST_ROW)
        return 0;
    return token_of(coded->tables[tag], row);
}

uint32_t coded_from_token(ColumnKind kind, Token token) {
    const CodedIndex *coded = coded_index(kind);
    for (uint32_t tag = 0; tag < coded->table_count; tag++)
        if (coded->tables[tag] == token_table(token))
            return token_row(token) << coded->tag_bits | tag;
    return 0;
}

static bool is_wide(unsigned kind, const uint32_t *row_counts, unsigned wide) {
    if (kind >= CELL_U16)
        return kind == CELL_U32 || (kind > CELL_U32 && (wide >> (kind - CELL_STRING)) & 1);
    if (wide & WIDE_ROWS)
        return true;
    if (kind < TABLE_COUNT)
        return row_counts[kind] > UINT16_MAX;
    const CodedIndex *coded = coded_index(kind);
    for (size_t tag = 0; tag < coded->table_count; tag++)
        if (coded->tables[tag] != UNUSED_TAG && row_counts[coded->tables[tag]] >= 1u << (16 - coded->tag_bits))
            return true;
    return false;
}

TableLayout table_layout(Table table, const uint32_t row_counts[TABLE_COUNT], unsigned wide) {
    TableLayout layout = {0};
    for (size_t i = 0; i < table_schemas[table].column_count; i++) {
        layout.offsets[i] = layout.row_size;
        layout.widths[i] = is_wide(table_schemas[table].columns[i], row_counts, wide) ? 4 : 2;
        layout.row_size = (uint8_t)(layout.row_size + layout.widths[i]);
    }
    return layout;
}
