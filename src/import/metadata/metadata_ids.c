#include "import/metadata/metadata_ids.h"

#include "format/ecma335/signature.h"
#include "import/metadata/metadata_rows.h"
#include "model/list_builder.h"

// Rows may share a signature of any length. Real files read each about once, so far more than that is past the limit.
enum { READINGS_OF_EACH_BYTE = 32, SPARE_SIGNATURE_BYTES = 32 << 20 };

void metadata_ids_init(MetadataIds *module, Identities *ids, const Metadata *metadata) {
    *module = (MetadataIds){.ids = ids, .metadata = metadata, .oversized_at_start = ids->oversized};
    module->signature_bytes_left = SPARE_SIGNATURE_BYTES + READINGS_OF_EACH_BYTE * (uint64_t)metadata->blobs.size;
    module->assembly = metadata_name(module, TABLE_ASSEMBLY, 1, ASSEMBLY_NAME);
    if (!module->assembly)
        module->assembly = ids_name(ids, path_stem(md_string(metadata, TABLE_MODULE, 1, MODULE_NAME)));
}

void metadata_ids_free(MetadataIds *module) {
    for (Table table = 0; table < TABLE_COUNT; table++)
        free(module->by_row[table]);
    map_free(&module->signature_by_blob);
    *module = (MetadataIds){0};
}

NameId metadata_name(MetadataIds *module, Table table, uint32_t row, unsigned column) {
    return ids_name(module->ids, md_string(module->metadata, table, row, column));
}

ALWAYS_INLINE bool can_go_deeper(MetadataIds *module) {
    if (LIKELY(module->depth <= 2 * DEEPEST_TYPE))
        return true;
    module->met_limit = true;
    return false;
}

ALWAYS_INLINE uint32_t cached(MetadataIds *module, Token token, uint32_t (*import)(MetadataIds *, uint32_t row)) {
    if (!md_has_row(module->metadata, token) || !can_go_deeper(module))
        return 0;
    uint32_t *id = &ids_by_row(module, token_table(token))[token_row(token)];
    if (!*id && (!module->names_are_busy || token_table(token) == TABLE_TYPE_SPEC)) {
        *id = UNUSABLE;
        module->depth++;
        uint32_t imported = import(module, token_row(token));
        module->depth--;
        *id = imported ? imported : UNUSABLE;
    }
    return *id == UNUSABLE ? 0 : *id;
}

static bool defines_value_type(const Metadata *metadata, uint32_t row) {
    Token base = md_token(metadata, TABLE_TYPE_DEF, row, TYPE_DEF_EXTENDS);
    return md_type_is_named(metadata, base, STR("System"), STR("Enum")) ||
           (md_type_is_named(metadata, base, STR("System"), STR("ValueType")) &&
            !md_type_is_named(metadata, token_of(TABLE_TYPE_DEF, row), STR("System"), STR("Enum")));
}

static TypeId import_type_def(MetadataIds *module, uint32_t row) {
    NameId name_space = metadata_name(module, TABLE_TYPE_DEF, row, TYPE_DEF_NAMESPACE);
    NameId name = metadata_name(module, TABLE_TYPE_DEF, row, TYPE_DEF_NAME);
    uint32_t enclosing = md_enclosing_type(module->metadata, row);
    TypeId type = enclosing ? ids_nested_type(module->ids, metadata_type(module, token_of(TABLE_TYPE_DEF, enclosing)),
                                              name_space, name)
                            : ids_named_type(module->ids, module->assembly, name_space, name);
    if (defines_value_type(module->metadata, row))
        ids_mark_value_type(module->ids, type);
    return type;
}

static NameId import_assembly_ref(MetadataIds *module, uint32_t row) {
    return metadata_name(module, TABLE_ASSEMBLY_REF, row, ASSEMBLY_REF_NAME);
}

TypeId metadata_resolve_type_ref(MetadataIds *module, uint32_t row, NameId name_space, NameId name) {
    Token scope = md_token(module->metadata, TABLE_TYPE_REF, row, TYPE_REF_SCOPE);
    if (token_table(scope) == TABLE_TYPE_REF)
        return ids_nested_type(module->ids, metadata_type(module, scope), name_space, name);
    NameId assembly =
        token_table(scope) == TABLE_ASSEMBLY_REF ? cached(module, scope, import_assembly_ref) : module->assembly;
    if (token_table(scope) == TABLE_MODULE_REF && module->assembly_of_module)
        assembly = module->assembly_of_module(module->forward_context,
                                              md_string(module->metadata, TABLE_MODULE_REF, token_row(scope), 0));
    TypeId type = ids_named_type(module->ids, assembly, name_space, name);
    return type && module->forward ? module->forward(module->forward_context, type) : type;
}

static TypeId import_type_ref(MetadataIds *module, uint32_t row) {
    NameId name_space = metadata_name(module, TABLE_TYPE_REF, row, TYPE_REF_NAMESPACE);
    return metadata_resolve_type_ref(module, row, name_space,
                                     metadata_name(module, TABLE_TYPE_REF, row, TYPE_REF_NAME));
}

static TypeId import_type_spec(MetadataIds *module, uint32_t row) {
    Cursor in = signature_at(module, TABLE_TYPE_SPEC, row, TYPE_SPEC_SIGNATURE);
    return metadata_read_type(module, &in);
}

TypeId metadata_type(MetadataIds *module, Token token) {
    switch (token_table(token)) {
    case TABLE_TYPE_DEF: return cached(module, token, import_type_def);
    case TABLE_TYPE_REF: return cached(module, token, import_type_ref);
    case TABLE_TYPE_SPEC: return cached(module, token, import_type_spec);
    default: return 0;
    }
}

static TypeId read_token(MetadataIds *module, Cursor *in) {
    return metadata_type(module, coded_to_token(CODED_TYPE_DEF_OR_REF, cursor_compressed(in)));
}

static TypeListId read_list(MetadataIds *module, Cursor *in, uint32_t count) {
    if (count > cursor_left(in)) {
        cursor_fail(in);
        count = 1;
    }
    ListBuilder list;
    list_start(&list, count);
    for (uint32_t i = 0; i < count; i++)
        list.items[i] = metadata_read_type(module, in);
    return list_finish(&list, module->ids);
}

TypeId read_array_shape(Identities *ids, TypeId element, Cursor *in) {
    Type array = {.kind = TYPE_ARRAY, .element = element, .rank = cursor_compressed(in)};
    const uint8_t *start = in->at;
    uint32_t sizes = cursor_compressed(in);
    for (uint32_t i = 0; i < sizes && !in->failed; i++)
        cursor_compressed(in);
    uint32_t bounds = cursor_compressed(in);
    bool usual = sizes == 0 && bounds == array.rank;
    for (uint32_t i = 0; i < bounds && !in->failed; i++)
        usual &= cursor_compressed(in) == 0;
    if (in->failed)
        return 0;
    array.shape = usual ? 0 : ids_name(ids, (Str){(const char *)start, (size_t)(in->at - start)});
    return ids_type(ids, array);
}

static TypeId read_composite(MetadataIds *module, Cursor *in, uint8_t element) {
    Identities *ids = module->ids;
    TypeId type;
    switch (element) {
    case ELEMENT_CLASS: return read_token(module, in);
    case ELEMENT_VALUE_TYPE:
        type = read_token(module, in);
        ids_mark_value_type(ids, type);
        return type;
    case ELEMENT_INSTANCE:
        type = metadata_read_type(module, in);
        return ids_instance(ids, type, read_list(module, in, cursor_compressed(in)));
    case ELEMENT_VECTOR: return ids_wrap(ids, TYPE_VECTOR, metadata_read_type(module, in));
    case ELEMENT_POINTER: return ids_wrap(ids, TYPE_POINTER, metadata_read_type(module, in));
    case ELEMENT_BY_REF: return ids_wrap(ids, TYPE_BY_REF, metadata_read_type(module, in));
    case ELEMENT_PINNED: return ids_wrap(ids, TYPE_PINNED, metadata_read_type(module, in));
    case ELEMENT_SENTINEL: return ids_wrap(ids, TYPE_SENTINEL, metadata_read_type(module, in));
    case ELEMENT_ARRAY: return module->names_are_busy ? 0 : read_array_shape(ids, metadata_read_type(module, in), in);
    case ELEMENT_TYPE_VARIABLE: return ids_type(ids, (Type){.kind = TYPE_VARIABLE, .index = cursor_compressed(in)});
    case ELEMENT_METHOD_VARIABLE:
        return ids_type(ids, (Type){.kind = TYPE_METHOD_VARIABLE, .index = cursor_compressed(in)});
    case ELEMENT_FUNCTION_POINTER:
        return ids_type(ids, (Type){.kind = TYPE_FUNCTION_POINTER, .signature = metadata_read_signature(module, in)});
    case ELEMENT_REQUIRED_MODIFIER:
    case ELEMENT_OPTIONAL_MODIFIER:
        type = read_token(module, in);
        return ids_type(ids, (Type){.kind = TYPE_MODIFIED,
                                    .element = metadata_read_type(module, in),
                                    .modifier = type,
                                    .is_required = element == ELEMENT_REQUIRED_MODIFIER});
    default: return 0;
    }
}

TypeId metadata_read_type(MetadataIds *module, Cursor *in) {
    uint8_t element = cursor_u8(in);
    TypeId type = type_from_element(element);
    if (!type && can_go_deeper(module)) {
        module->depth++;
        type = read_composite(module, in, element);
        module->depth--;
    }
    if (!type)
        cursor_fail(in);
    return in->failed ? 0 : type;
}

SignatureId metadata_read_signature(MetadataIds *module, Cursor *in) {
    Signature signature = {.header = cursor_u8(in)};
    if ((signature.header & SIGNATURE_KIND_MASK) == SIGNATURE_FIELD)
        return 0;
    if (signature.header & SIGNATURE_IS_GENERIC)
        signature.generic_count = cursor_compressed(in);
    uint32_t parameters = cursor_compressed(in);
    signature.result = metadata_read_type(module, in);
    signature.parameters = read_list(module, in, parameters);
    return in->failed ? 0 : ids_signature(module->ids, signature);
}

SignatureId metadata_method_signature(MetadataIds *module, Token token) {
    Table table = token_table(token);
    if (table != TABLE_METHOD_DEF && table != TABLE_MEMBER_REF)
        return 0;
    unsigned column = table == TABLE_METHOD_DEF ? (unsigned)METHOD_DEF_SIGNATURE : MEMBER_REF_SIGNATURE;
    uint32_t blob = md_cell(module->metadata, table, token_row(token), column);
    SignatureId signature = map_get(&module->signature_by_blob, blob);
    if (!signature) {
        Cursor in = signature_at(module, table, token_row(token), column);
        signature = metadata_read_signature(module, &in);
        if (signature || !module->names_are_busy)
            map_put(&module->signature_by_blob, blob, signature ? signature : UNUSABLE);
    }
    return signature == UNUSABLE ? 0 : signature;
}

static MethodId import_method_def(MetadataIds *module, uint32_t row) {
    Token token = token_of(TABLE_METHOD_DEF, row);
    Method method = {.owner = declaring_type(module, token)};
    method.name = metadata_name(module, TABLE_METHOD_DEF, row, METHOD_DEF_NAME);
    method.signature = metadata_method_signature(module, token);
    return ids_method(module->ids, method);
}

static TypeId member_ref_owner(MetadataIds *module, Token parent) {
    // A ModuleRef parent means a global member, and those belong to the first type.
    return metadata_type(module, token_table(parent) == TABLE_MODULE_REF ? token_of(TABLE_TYPE_DEF, 1) : parent);
}

Method metadata_read_member_ref(MetadataIds *module, uint32_t row, NameId name, SignatureId signature) {
    Token parent = md_token(module->metadata, TABLE_MEMBER_REF, row, MEMBER_REF_PARENT);
    if (token_table(parent) == TABLE_METHOD_DEF) // a call with variable arguments
        return method_get(module->ids, metadata_method(module, parent));
    signature = signature ? signature : metadata_method_signature(module, token_of(TABLE_MEMBER_REF, row));
    return (Method){.owner = member_ref_owner(module, parent), .name = name, .signature = signature};
}

static MethodId import_member_ref(MetadataIds *module, uint32_t row) {
    NameId name = metadata_name(module, TABLE_MEMBER_REF, row, MEMBER_REF_NAME);
    return ids_method(module->ids, metadata_read_member_ref(module, row, name, 0));
}

Method metadata_read_method_spec(MetadataIds *module, uint32_t row) {
    MethodId generic = metadata_method(module, md_token(module->metadata, TABLE_METHOD_SPEC, row, METHOD_SPEC_METHOD));
    Method method = method_get(module->ids, generic);
    Cursor in = signature_at(module, TABLE_METHOD_SPEC, row, METHOD_SPEC_ARGUMENTS);
    if (cursor_u8(&in) != SIGNATURE_INSTANTIATION)
        return (Method){0};
    method.arguments = read_list(module, &in, cursor_compressed(&in));
    return in.failed ? (Method){0} : method;
}

static MethodId import_method_spec(MetadataIds *module, uint32_t row) {
    return ids_method(module->ids, metadata_read_method_spec(module, row));
}

MethodId metadata_method(MetadataIds *module, Token token) {
    switch (token_table(token)) {
    case TABLE_METHOD_DEF: return cached(module, token, import_method_def);
    case TABLE_MEMBER_REF: return cached(module, token, import_member_ref);
    case TABLE_METHOD_SPEC: return cached(module, token, import_method_spec);
    default: return 0;
    }
}

FieldId metadata_field(MetadataIds *module, Token token) {
    // Field and MemberRef keep their names and signatures in the same columns.
    Table table = token_table(token);
    if (table != TABLE_FIELD && table != TABLE_MEMBER_REF)
        return 0;
    Cursor in = signature_at(module, table, token_row(token), FIELD_SIGNATURE);
    if ((cursor_u8(&in) & SIGNATURE_KIND_MASK) != SIGNATURE_FIELD)
        return 0;
    Field field = {.type = metadata_read_type(module, &in)};
    field.name = metadata_name(module, table, token_row(token), FIELD_NAME);
    field.owner =
        table == TABLE_FIELD
            ? declaring_type(module, token)
            : member_ref_owner(module, md_token(module->metadata, table, token_row(token), MEMBER_REF_PARENT));
    return ids_field(module->ids, field);
}
