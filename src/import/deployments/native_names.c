#include "import/deployments/native_names.h"

#include "format/r2r/native_format.h"
#include "model/list_builder.h"
#include "model/mangling.h"

// These are the values of HandleType.
enum {
    RECORD_ARRAY = 0x01,
    RECORD_BY_REF = 0x02,
    RECORD_METHOD_VARIABLE = 0x2C,
    RECORD_MODIFIED = 0x2D,
    RECORD_NAMESPACE_DEFINITION = 0x2F,
    RECORD_NAMESPACE_REFERENCE = 0x30,
    RECORD_POINTER = 0x32,
    RECORD_VECTOR = 0x37,
    RECORD_ASSEMBLY_DEFINITION = 0x38,
    RECORD_ASSEMBLY_REFERENCE = 0x39,
    RECORD_TYPE_DEFINITION = 0x3A,
    RECORD_INSTANCE = 0x3C,
    RECORD_TYPE_REFERENCE = 0x3D,
    RECORD_TYPE_SPECIFICATION = 0x3E,
    RECORD_TYPE_VARIABLE = 0x3F,
};

enum { DEEPEST_RECORD = 64, LONGEST_NAME = 1024, MOST_PARAMETERS = 256, MOST_ASSEMBLIES = 100000 };
#define UNUSABLE UINT32_MAX

typedef struct Handle {
    uint32_t kind, offset;
} Handle;

static Cursor record_at(const NativeNames *names, uint32_t offset) {
    Cursor in = cursor_over(names->metadata);
    cursor_skip(&in, offset ? offset : UINT64_MAX);
    return in;
}

// A reference that may be to several kinds of record has the kind in its low bits. Any other is only an offset.
static Handle read_handle(const NativeNames *names, Cursor *in) {
    uint32_t value = native_unsigned(in);
    return (Handle){value & ((1u << names->kind_bits) - 1), value >> names->kind_bits};
}

// Damaged records may overlap, so that each byte starts a long name or list. Real ones are read a few times at most.
static bool may_read(NativeNames *names, size_t bytes) {
    enum { READINGS_OF_EACH_BYTE = 32, SPARE_BYTES = 16 << 20 };
    names->bytes_read += bytes;
    return names->bytes_read <= SPARE_BYTES + READINGS_OF_EACH_BYTE * (uint64_t)names->metadata.size;
}

static Str text_at(NativeNames *names, uint32_t offset) {
    Cursor in = record_at(names, offset);
    uint32_t size = native_unsigned(&in);
    Span text = cursor_bytes(&in, MIN_OF(size, LONGEST_NAME));
    return may_read(names, text.size) ? span_as_str(text) : STR("");
}

static NameId read_name(NativeNames *names, Cursor *in) {
    return ids_name(names->ids, text_at(names, native_unsigned(in)));
}

static NameId assembly_at(NativeNames *names, uint32_t offset) {
    Cursor in = record_at(names, offset);
    native_unsigned(&in);
    return read_name(names, &in);
}

// Appends the namespace, and returns its assembly.
static NameId add_namespace(NativeNames *names, Handle handle, unsigned depth, Buf *out) {
    if (handle.kind == RECORD_ASSEMBLY_DEFINITION || handle.kind == RECORD_ASSEMBLY_REFERENCE)
        return assembly_at(names, handle.offset);
    if (depth > DEEPEST_RECORD || out->size > LONGEST_NAME)
        return 0;
    Cursor in = record_at(names, handle.offset);
    NameId assembly = add_namespace(names, read_handle(names, &in), depth + 1, out);
    buf_text(out, out->size ? "." : "");
    buf_add_str(out, out->size > LONGEST_NAME ? STR("") : text_at(names, native_unsigned(&in)));
    return assembly;
}

static TypeId named_type(NativeNames *names, Handle name_space, NameId name) {
    Buf text = {0};
    NameId assembly = add_namespace(names, name_space, 0, &text);
    TypeId type = ids_named_type(names->ids, assembly, ids_name(names->ids, buf_str(&text)), name);
    buf_free(&text);
    return type;
}

static TypeId type_at(NativeNames *names, Handle handle);

static TypeId read_type(NativeNames *names, Cursor *in) { return type_at(names, read_handle(names, in)); }

static TypeListId read_types(NativeNames *names, Cursor *in) {
    uint32_t count = native_unsigned(in);
    count = MIN_OF(count, MOST_PARAMETERS);
    if (!may_read(names, count * sizeof(TypeId)))
        return 0;
    ListBuilder list;
    list_start(&list, count);
    for (uint32_t i = 0; i < count; i++)
        list.items[i] = read_type(names, in);
    return list_finish(&list, names->ids);
}

static TypeId read_definition(NativeNames *names, Cursor *in) {
    native_unsigned(in); // its flags
    native_unsigned(in); // its base type
    Handle name_space = {RECORD_NAMESPACE_DEFINITION, native_unsigned(in)};
    NameId name = read_name(names, in);
    native_unsigned(in); // its size
    native_unsigned(in); // its packing
    Handle enclosing = {RECORD_TYPE_DEFINITION, native_unsigned(in)};
    return enclosing.offset ? ids_nested_type(names->ids, type_at(names, enclosing), 0, name)
                            : named_type(names, name_space, name);
}

static TypeId read_record(NativeNames *names, uint32_t kind, Cursor *in) {
    Identities *ids = names->ids;
    switch (kind) {
    case RECORD_TYPE_DEFINITION: return read_definition(names, in);
    case RECORD_TYPE_REFERENCE: {
        Handle parent = read_handle(names, in);
        NameId name = read_name(names, in);
        return parent.kind == RECORD_TYPE_REFERENCE ? ids_nested_type(ids, type_at(names, parent), 0, name)
                                                    : named_type(names, parent, name);
    }
    case RECORD_TYPE_SPECIFICATION: return read_type(names, in);
    case RECORD_INSTANCE: {
        TypeId definition = read_type(names, in), instance = ids_instance(ids, definition, read_types(names, in));
        return instance ? instance : definition;
    }
    case RECORD_ARRAY: {
        TypeId element = read_type(names, in);
        return ids_type(ids, (Type){.kind = TYPE_ARRAY, .element = element, .rank = native_unsigned(in)});
    }
    case RECORD_VECTOR: return ids_wrap(ids, TYPE_VECTOR, read_type(names, in));
    case RECORD_POINTER: return ids_wrap(ids, TYPE_POINTER, read_type(names, in));
    case RECORD_BY_REF: return ids_wrap(ids, TYPE_BY_REF, read_type(names, in));
    case RECORD_MODIFIED:
        cursor_u8(in);
        native_unsigned(in);
        return read_type(names, in);
    case RECORD_TYPE_VARIABLE: return ids_type(ids, (Type){.kind = TYPE_VARIABLE, .index = native_unsigned(in)});
    case RECORD_METHOD_VARIABLE:
        return ids_type(ids, (Type){.kind = TYPE_METHOD_VARIABLE, .index = native_unsigned(in)});
    default: return TYPE_ID_INTPTR; // A function pointer is shown as the integer that holds it.
    }
}

static TypeId type_at(NativeNames *names, Handle handle) {
    uint64_t key = key_pair(handle.kind, handle.offset);
    TypeId type = map_get(&names->types, key);
    if (!type && names->depth < DEEPEST_RECORD) {
        map_put(&names->types, key, UNUSABLE);
        Cursor in = record_at(names, handle.offset);
        names->depth++;
        type = read_record(names, handle.kind, &in);
        names->depth--;
        map_put(&names->types, key, type ? type : UNUSABLE);
    }
    return type == UNUSABLE ? 0 : type;
}

static SignatureId unknown_signature(Identities *ids) {
    return ids_signature(ids, (Signature){.result = TYPE_ID_VOID});
}

static SignatureId signature_at(NativeNames *names, uint32_t offset) {
    SignatureId known = map_get(&names->signatures, offset);
    if (known)
        return known;
    Cursor in = record_at(names, offset);
    native_unsigned(&in); // its calling convention
    Signature signature = {.generic_count = native_unsigned(&in)};
    signature.result = read_type(names, &in);
    signature.parameters = read_types(names, &in);
    known = ids_signature(names->ids, signature);
    known = known ? known : unknown_signature(names->ids);
    map_put(&names->signatures, offset, known);
    return known;
}

static MethodId method_of_record(NativeNames *names, const CodeMark *mark) {
    // The owner has its kind in the high bits. Every kind of type is below 0x40, so the top byte shows the width.
    names->kind_bits = mark->owner >> 24 > RECORD_TYPE_VARIABLE ? 7 : 8;
    unsigned offset_bits = 32 - names->kind_bits;
    TypeId owner = type_at(names, (Handle){mark->owner >> offset_bits, mark->owner & ((1u << offset_bits) - 1)});
    return ids_method(names->ids, (Method){.owner = type_definition(names->ids, owner),
                                           .name = ids_name(names->ids, text_at(names, mark->name)),
                                           .signature = signature_at(names, mark->signature)});
}

// The metadata starts with a signature and the list of its assemblies.
static void index_assemblies(NativeNames *names) {
    Cursor in = record_at(names, sizeof(uint32_t));
    Buf prefix = {0};
    VEC_EXTEND(&names->assemblies, 1);
    for (uint32_t left = native_unsigned(&in); left && left < MOST_ASSEMBLIES && !in.failed; left--) {
        NameId assembly = assembly_at(names, native_unsigned(&in));
        prefix.size = 0;
        mangle_assembly(&prefix, name_text(names->ids, assembly));
        if (interner_add(&names->prefixes, buf_str(&prefix)) == names->assemblies.count)
            VEC_PUSH(&names->assemblies, assembly);
    }
    buf_free(&prefix);
}

// A symbol is the assembly, the namespace and the type joined by "_", then "__" and the method. Names hold underscores
// too, so the namespace cannot be told from the type.
static MethodId method_of_symbol(NativeNames *names, Str symbol) {
    if (!names->assemblies.count)
        index_assemblies(names);
    size_t split = 0, start = 0, nesting = 0;
    NameId assembly = ids_name(names->ids, STR("(unknown assembly)"));
    bool is_past_assembly = false;
    for (size_t i = 1; i + 2 < symbol.size; i++) {
        is_past_assembly |= symbol.data[i] == '<' || i > LONGEST_NAME / 8;
        nesting += symbol.data[i] == '<';
        nesting -= nesting && symbol.data[i] == '>';
        if (symbol.data[i] != '_' || nesting)
            continue;
        uint32_t prefix = is_past_assembly ? 0 : interner_find(&names->prefixes, (Str){symbol.data, i});
        if (prefix) {
            assembly = names->assemblies.items[prefix];
            start = i + 1;
            split = 0;
        } else if (!split && i > start && symbol.data[i + 1] == '_') {
            split = i;
        }
    }
    // The entry point's symbol, "__managed__Main", only looks like that of a method.
    if (!split || (!start && symbol.data[0] == '_'))
        return 0;
    Identities *ids = names->ids;
    TypeId owner = ids_named_type(ids, assembly, 0, ids_name(ids, (Str){symbol.data + start, split - start}));
    NameId name = ids_name(ids, (Str){symbol.data + split + 2, symbol.size - split - 2});
    return ids_method(ids, (Method){.owner = owner, .name = name, .signature = unknown_signature(ids)});
}

MethodId native_method(NativeNames *names, const CodeMark *mark) {
    return mark->owner ? method_of_record(names, mark) : mark->symbol.size ? method_of_symbol(names, mark->symbol) : 0;
}

void native_names_free(NativeNames *names) {
    map_free(&names->types);
    map_free(&names->signatures);
    interner_free(&names->prefixes);
    VEC_FREE(&names->assemblies);
}
