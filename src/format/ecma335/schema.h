// Describes the numbers, columns and layout of the metadata tables, as ECMA-335 specifies them in section II.22. The
// reader and the builder share it.
#pragma once

#include "base/compiler.h"

typedef enum Table {
    TABLE_MODULE = 0x00,
    TABLE_TYPE_REF,
    TABLE_TYPE_DEF,
    TABLE_FIELD_PTR,
    TABLE_FIELD,
    TABLE_METHOD_PTR,
    TABLE_METHOD_DEF,
    TABLE_PARAM_PTR,
    TABLE_PARAM = 0x08,
    TABLE_INTERFACE_IMPL,
    TABLE_MEMBER_REF,
    TABLE_CONSTANT,
    TABLE_CUSTOM_ATTRIBUTE,
    TABLE_FIELD_MARSHAL,
    TABLE_DECL_SECURITY,
    TABLE_CLASS_LAYOUT,
    TABLE_FIELD_LAYOUT = 0x10,
    TABLE_STAND_ALONE_SIG,
    TABLE_EVENT_MAP,
    TABLE_EVENT_PTR,
    TABLE_EVENT,
    TABLE_PROPERTY_MAP,
    TABLE_PROPERTY_PTR,
    TABLE_PROPERTY,
    TABLE_METHOD_SEMANTICS = 0x18,
    TABLE_METHOD_IMPL,
    TABLE_MODULE_REF,
    TABLE_TYPE_SPEC,
    TABLE_IMPL_MAP,
    TABLE_FIELD_RVA,
    TABLE_ENC_LOG,
    TABLE_ENC_MAP,
    TABLE_ASSEMBLY = 0x20,
    TABLE_ASSEMBLY_PROCESSOR,
    TABLE_ASSEMBLY_OS,
    TABLE_ASSEMBLY_REF,
    TABLE_ASSEMBLY_REF_PROCESSOR,
    TABLE_ASSEMBLY_REF_OS,
    TABLE_FILE,
    TABLE_EXPORTED_TYPE,
    TABLE_MANIFEST_RESOURCE = 0x28,
    TABLE_NESTED_CLASS,
    TABLE_GENERIC_PARAM,
    TABLE_METHOD_SPEC,
    TABLE_GENERIC_PARAM_CONSTRAINT,
    TABLE_COUNT,
    TABLE_USER_STRING = 0x70, // in tokens only
} Table;

// A token names a row. Its top byte is the table, and the rest is the row's number, counted from 1.
typedef uint32_t Token;
enum { LAST_ROW = 0xFFFFFF, MOST_COLUMNS = 9 };

static inline Token token_of(Table table, uint32_t row) { return (uint32_t)table << 24 | row; }
static inline Table token_table(Token token) { return (Table)(token >> 24); }
static inline uint32_t token_row(Token token) { return token & LAST_ROW; }

// These are the columns of the tables that aotkit reads or writes by name.
enum { MODULE_GENERATION, MODULE_NAME, MODULE_MVID };
enum { TYPE_REF_SCOPE, TYPE_REF_NAME, TYPE_REF_NAMESPACE };
enum { TYPE_DEF_FLAGS, TYPE_DEF_NAME, TYPE_DEF_NAMESPACE, TYPE_DEF_EXTENDS, TYPE_DEF_FIELDS, TYPE_DEF_METHODS };
enum { FIELD_FLAGS, FIELD_NAME, FIELD_SIGNATURE };
enum {
    METHOD_DEF_ADDRESS,
    METHOD_DEF_IMPL_FLAGS,
    METHOD_DEF_FLAGS,
    METHOD_DEF_NAME,
    METHOD_DEF_SIGNATURE,
    METHOD_DEF_PARAMS
};
enum { INTERFACE_IMPL_CLASS, INTERFACE_IMPL_INTERFACE };
enum { MEMBER_REF_PARENT, MEMBER_REF_NAME, MEMBER_REF_SIGNATURE };
enum { CUSTOM_ATTRIBUTE_PARENT, CUSTOM_ATTRIBUTE_CONSTRUCTOR, CUSTOM_ATTRIBUTE_VALUE };
enum { METHOD_IMPL_CLASS, METHOD_IMPL_BODY, METHOD_IMPL_DECLARATION };
enum { TYPE_SPEC_SIGNATURE };
enum {
    ASSEMBLY_HASH,
    ASSEMBLY_MAJOR,
    ASSEMBLY_MINOR,
    ASSEMBLY_BUILD,
    ASSEMBLY_REVISION,
    ASSEMBLY_FLAGS,
    ASSEMBLY_KEY,
    ASSEMBLY_NAME,
    ASSEMBLY_CULTURE
};
enum {
    ASSEMBLY_REF_MAJOR,
    ASSEMBLY_REF_MINOR,
    ASSEMBLY_REF_BUILD,
    ASSEMBLY_REF_REVISION,
    ASSEMBLY_REF_FLAGS,
    ASSEMBLY_REF_KEY,
    ASSEMBLY_REF_NAME,
    ASSEMBLY_REF_CULTURE
};
enum {
    EXPORTED_TYPE_FLAGS,
    EXPORTED_TYPE_HINT,
    EXPORTED_TYPE_NAME,
    EXPORTED_TYPE_NAMESPACE,
    EXPORTED_TYPE_IMPLEMENTATION
};
enum { CLASS_LAYOUT_PACKING, CLASS_LAYOUT_SIZE, CLASS_LAYOUT_CLASS };
enum { FIELD_RVA_ADDRESS, FIELD_RVA_FIELD };
enum { RESOURCE_OFFSET, RESOURCE_FLAGS, RESOURCE_NAME, RESOURCE_IMPLEMENTATION };
enum { NESTED_CLASS_NESTED, NESTED_CLASS_ENCLOSING };
enum { GENERIC_PARAM_NUMBER, GENERIC_PARAM_FLAGS, GENERIC_PARAM_OWNER, GENERIC_PARAM_NAME };
enum { METHOD_SPEC_METHOD, METHOD_SPEC_ARGUMENTS };
enum { PARAM_FLAGS, PARAM_SEQUENCE };
enum { IMPL_MAP_FLAGS, IMPL_MAP_MEMBER };
enum { CONSTRAINT_OWNER, CONSTRAINT_TYPE };

// Flags of types (II.23.1.15), and those that fields and methods share (II.23.1.5 and II.23.1.10).
enum {
    TYPE_VISIBILITY_MASK = 7,
    TYPE_IS_PUBLIC = 1,
    TYPE_IS_NESTED_PUBLIC = 2,
    TYPE_LAYOUT_MASK = 0x18,
    TYPE_IS_INTERFACE = 0x20
};
enum { MEMBER_ACCESS_MASK = 7, MEMBER_IS_PUBLIC = 6, MEMBER_IS_STATIC = 0x10, METHOD_IS_VIRTUAL = 0x40 };

// A ColumnKind says what a column holds. A value below TABLE_COUNT means a row of that table.
typedef enum ColumnKind {
    // Coded indexes: a row of one of several tables (II.24.2.6).
    CODED_TYPE_DEF_OR_REF = TABLE_COUNT,
    CODED_HAS_CONSTANT,
    CODED_HAS_CUSTOM_ATTRIBUTE,
    CODED_HAS_FIELD_MARSHAL,
    CODED_HAS_DECL_SECURITY,
    CODED_MEMBER_REF_PARENT,
    CODED_HAS_SEMANTICS,
    CODED_METHOD_DEF_OR_REF,
    CODED_MEMBER_FORWARDED,
    CODED_IMPLEMENTATION,
    CODED_CUSTOM_ATTRIBUTE_TYPE,
    CODED_RESOLUTION_SCOPE,
    CODED_TYPE_OR_METHOD_DEF,
    CELL_U16,
    CELL_U32,
    CELL_STRING,
    CELL_GUID,
    CELL_BLOB,
} ColumnKind;

typedef struct TableSchema {
    const char *name;
    uint8_t column_count;
    uint8_t columns[MOST_COLUMNS];
} TableSchema;

extern const TableSchema table_schemas[TABLE_COUNT];

// These flags of the tables stream make indexes four bytes wide.
enum { WIDE_STRINGS = 1, WIDE_GUIDS = 2, WIDE_BLOBS = 4, WIDE_ROWS = 0x100 };

typedef struct TableLayout {
    uint8_t row_size;
    uint8_t offsets[MOST_COLUMNS], widths[MOST_COLUMNS];
} TableLayout;

TableLayout table_layout(Table table, const uint32_t row_counts[TABLE_COUNT], unsigned wide);

static inline bool column_is_coded(unsigned kind) { return kind >= CODED_TYPE_DEF_OR_REF && kind < CELL_U16; }
// Returns 0 if the value's tag names no table.
Token coded_to_token(ColumnKind kind, uint32_t value);
uint32_t coded_from_token(ColumnKind kind, Token token);
