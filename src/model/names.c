#include "model/names.h"

// How much of a type's home is written.
typedef enum Detail { BARE_NAME, WITH_NAMESPACE, WITH_ASSEMBLY } Detail;

// Arguments that repeat can make a small type's name any length, so a name is cut here and ends in "...".
enum { LONGEST_NAME = 64 << 10 };

typedef struct Namer {
    Buf *out;
    size_t limit; // of the size of `out`
    const Identities *ids;
    NameStyle style;
    TypeList type_arguments, method_arguments;
} Namer;

#define BOTH(readable, pgo)                                                                                            \
    {                                                                                                                  \
        {readable, sizeof(readable) - 1}, { pgo, sizeof(pgo) - 1 }                                                     \
    }
static const Str keywords[TYPE_ID_CANON][2] = {
    BOTH("", ""),
    BOTH("void", "void"),
    BOTH("bool", "bool"),
    BOTH("char", "char"),
    BOTH("sbyte", "int8"),
    BOTH("byte", "uint8"),
    BOTH("short", "int16"),
    BOTH("ushort", "uint16"),
    BOTH("int", "int32"),
    BOTH("uint", "uint32"),
    BOTH("long", "int64"),
    BOTH("ulong", "uint64"),
    BOTH("float", "float32"),
    BOTH("double", "float64"),
    BOTH("string", "string"),
    BOTH("", ""),
    BOTH("nint", "native int"),
    BOTH("nuint", "native uint"),
    BOTH("object", "object"),
};

Str type_keyword(TypeId type) { return keywords[type < TYPE_ID_CANON ? type : 0][NAME_READABLE]; }

TypeId primitive_named(const Identities *ids, Str word) {
    const Str system = STR("System.");
    Str name = str_starts_with(word, system) ? (Str){word.data + system.size, word.size - system.size} : word;
    for (TypeId type = TYPE_ID_VOID; type < TYPE_ID_CANON; type++)
        if (type_keyword(type).size &&
            (str_equal(word, type_keyword(type)) || str_equal(name, name_text(ids, type_get(ids, type).name))))
            return type;
    return 0;
}

static void add_type(const Namer *namer, TypeId type, Detail detail);

static void add_list(const Namer *namer, char open, TypeListId list, Detail detail, char close) {
    TypeList types = list_get(namer->ids, list);
    buf_char(namer->out, open);
    for (uint32_t i = 0; i < types.count && namer->out->size <= namer->limit; i++) {
        if (i)
            buf_char(namer->out, ',');
        if (i && namer->style == NAME_READABLE)
            buf_char(namer->out, ' ');
        add_type(namer, types.items[i], detail);
    }
    buf_char(namer->out, close);
}

static void add_assembly(Buf *out, Str assembly) {
    const Str private_prefix = STR("System.Private");
    size_t skipped = str_starts_with(assembly, private_prefix) ? private_prefix.size : 0;
    buf_text(out, skipped ? "[S.P" : "[");
    buf_add(out, assembly.data + skipped, assembly.size - skipped);
    buf_char(out, ']');
}

static Str without_arity(Str name) {
    size_t end = name.size;
    while (end && name.data[end - 1] >= '0' && name.data[end - 1] <= '9')
        end--;
    return end && end < name.size && name.data[end - 1] == '`' ? (Str){name.data, end - 1} : name;
}

static void add_definition(const Namer *namer, Type type, Detail detail, bool keep_arity) {
    if (type.kind == TYPE_NESTED && detail != BARE_NAME) {
        if (namer->style == NAME_DOTNET_PGO && type.enclosing < TYPE_ID_CANON)
            add_type(namer, type.enclosing, detail);
        else
            add_definition(namer, type_get(namer->ids, type.enclosing), detail, keep_arity);
        buf_char(namer->out, '+');
    } else if (type.kind == TYPE_NAMED && detail != BARE_NAME) {
        if (detail == WITH_ASSEMBLY)
            add_assembly(namer->out, name_text(namer->ids, type.assembly));
        buf_add_str(namer->out, name_text(namer->ids, type.name_space));
        if (type.name_space)
            buf_char(namer->out, '.');
    }
    Str name = name_text(namer->ids, type.name);
    buf_add_str(namer->out, keep_arity ? name : without_arity(name));
}

static void add_variable(const Namer *namer, Type variable, Detail detail) {
    TypeList arguments = variable.kind == TYPE_VARIABLE ? namer->type_arguments : namer->method_arguments;
    if (variable.index < arguments.count) {
        Namer outer = {.out = namer->out, .limit = namer->limit, .ids = namer->ids, .style = namer->style};
        add_type(&outer, arguments.items[variable.index], detail);
    } else {
        buf_text(namer->out, variable.kind == TYPE_VARIABLE ? "!" : "!!");
        buf_decimal(namer->out, variable.index);
    }
}

static void add_suffix(Buf *out, Type type) {
    if (type.kind == TYPE_POINTER || type.kind == TYPE_BY_REF) {
        buf_char(out, type.kind == TYPE_POINTER ? '*' : '&');
    } else if (type.kind == TYPE_VECTOR || type.kind == TYPE_ARRAY) {
        buf_text(out, type.rank == 1 ? "[*" : "[");
        buf_repeat(out, ',', type.rank ? type.rank - 1 : 0);
        buf_char(out, ']');
    }
}

// As C# writes it. Beyond the four that the header can name, conventions are modifiers of the result.
static void add_calling_convention(const Namer *namer, Signature signature) {
    enum { LAST_NAMED = 4, UNMANAGED = 9 }; // ECMA-335 II.23.2.3, and the runtime's addendum
    static const char *const named[LAST_NAMED + 1] = {"", "[Cdecl", "[Stdcall", "[Thiscall", "[Fastcall"};
    const Str prefix = STR("CallConv");
    uint32_t kind = signature.header & 0x0F;
    if (!kind || (kind > LAST_NAMED && kind != UNMANAGED))
        return;
    bool is_open = kind != UNMANAGED;
    buf_printf(namer->out, "unmanaged%s", named[is_open ? kind : 0]);
    for (Type part = type_get(namer->ids, signature.result); part.kind == TYPE_MODIFIED;
         part = type_get(namer->ids, part.element)) {
        Type modifier = type_get(namer->ids, part.modifier);
        Str name = name_text(namer->ids, modifier.kind == TYPE_NAMED ? modifier.name : 0);
        if (str_starts_with(name, prefix)) {
            buf_printf(namer->out, "%s%s", is_open ? ", " : "[", name.data + prefix.size);
            is_open = true;
        }
    }
    buf_text(namer->out, is_open ? "] " : " ");
}

static void add_type(const Namer *namer, TypeId type, Detail detail) {
    Type parts = type_get(namer->ids, type);
    if (type < TYPE_ID_CANON && keywords[type][namer->style].size) {
        buf_add_str(namer->out, keywords[type][namer->style]);
    } else if (parts.kind == TYPE_NAMED || parts.kind == TYPE_NESTED) {
        add_definition(namer, parts, type == TYPE_ID_CANON && namer->style == NAME_READABLE ? BARE_NAME : detail, true);
    } else if (parts.kind == TYPE_INSTANCE) {
        add_definition(namer, type_get(namer->ids, parts.definition), detail, namer->style == NAME_DOTNET_PGO);
        add_list(namer, '<', parts.arguments, MIN_OF(detail, WITH_NAMESPACE), '>');
    } else if (parts.kind == TYPE_FUNCTION_POINTER) {
        Signature signature = signature_get(namer->ids, parts.signature);
        if (namer->style == NAME_READABLE)
            add_calling_convention(namer, signature);
        buf_text(namer->out, "(*");
        add_type(namer, signature.result, detail);
        buf_char(namer->out, ')');
        add_list(namer, '(', signature.parameters, detail, ')');
    } else if (kind_has_element(parts.kind)) {
        add_type(namer, parts.element, detail);
        add_suffix(namer->out, parts);
    } else if (type) {
        add_variable(namer, parts, detail);
    }
}

static void cut_at_limit(const Namer *namer) {
    Buf *out = namer->out;
    if (out->size <= namer->limit)
        return;
    for (out->size = namer->limit; out->size > namer->limit - 3 && (out->data[out->size] & 0xC0) == 0x80;)
        out->size--;
    buf_text(out, "...");
}

void add_type_name(Buf *out, const Identities *ids, TypeId type, NameStyle style) {
    Namer namer = {.out = out, .limit = out->size + LONGEST_NAME, .ids = ids, .style = style};
    // On its own, System.String sorts and filters with its namespace; "string" would not.
    if (style == NAME_READABLE && type && type < TYPE_ID_CANON)
        add_definition(&namer, type_get(ids, type), WITH_NAMESPACE, true);
    else
        add_type(&namer, type, style == NAME_DOTNET_PGO ? WITH_ASSEMBLY : WITH_NAMESPACE);
    cut_at_limit(&namer);
}

Str owner_name(OwnerName *latest, const Identities *ids, TypeId type, NameStyle style) {
    if (latest->type != type) {
        latest->type = type;
        latest->text.size = 0;
        add_type_name(&latest->text, ids, type, style);
    }
    buf_cstr(&latest->text);
    return buf_str(&latest->text);
}

// These are overloaded by their result.
static bool is_conversion(Str name) { return str_starts_with(name, STR("op_")) && str_ends_with(name, STR("plicit")); }

void add_member_name(Buf *out, const Identities *ids, MethodId method, NameStyle style) {
    Method parts = method_get(ids, method);
    Namer namer = {.out = out, .limit = out->size + LONGEST_NAME, .ids = ids, .style = style};
    buf_add_str(out, name_text(ids, parts.name));
    if (parts.arguments)
        add_list(&namer, '<', parts.arguments, style == NAME_READABLE ? WITH_NAMESPACE : BARE_NAME, '>');
    namer.type_arguments = list_get(ids, type_arguments(ids, parts.owner));
    namer.method_arguments = list_get(ids, parts.arguments);
    Signature signature = signature_get(ids, parts.signature);
    if (style == NAME_READABLE && is_conversion(name_text(ids, parts.name))) {
        buf_text(out, "<to ");
        add_type(&namer, signature.result, BARE_NAME);
        buf_char(out, '>');
    }
    add_list(&namer, '(', signature.parameters, BARE_NAME, ')');
    cut_at_limit(&namer);
}

void add_method_name(Buf *out, const Identities *ids, MethodId method, NameStyle style) {
    add_type_name(out, ids, method_get(ids, method).owner, style);
    buf_char(out, '.');
    add_member_name(out, ids, method, style);
}

void add_method_name_in_turn(Buf *out, OwnerName *latest, const Identities *ids, MethodId method, NameStyle style) {
    buf_add_str(out, owner_name(latest, ids, method_get(ids, method).owner, style));
    buf_char(out, '.');
    add_member_name(out, ids, method, style);
}
