#include "model/qualified_names.h"

#include "base/cursor.h"

enum { LONGEST_QUALIFIED_NAME = 1 << 20 };

static bool is_special(char c) { return c && strchr(",+&*[]\\", c); }

static void add_escaped(Buf *out, Str name) {
    for (size_t i = 0; i < name.size; i++) {
        if (is_special(name.data[i]))
            buf_char(out, '\\');
        buf_char(out, name.data[i]);
    }
}

static bool add_arguments(Buf *out, const Identities *ids, TypeList arguments) {
    size_t start = out->size;
    for (uint32_t i = 0; arguments.items && i < arguments.count; i++) {
        buf_text(out, i ? "],[" : "[[");
        if (!add_qualified_name(out, ids, arguments.items[i]) || out->size - start > LONGEST_QUALIFIED_NAME)
            return false;
    }
    buf_text(out, "]]");
    return true;
}

static bool add_unqualified(Buf *out, const Identities *ids, TypeId type) {
    Type parts = type_get(ids, type);
    if (parts.kind == TYPE_NONE || parts.kind > TYPE_BY_REF ||
        (parts.kind != TYPE_NAMED && !add_unqualified(out, ids, parts.element)))
        return false;
    if (parts.kind == TYPE_INSTANCE)
        return add_arguments(out, ids, list_get(ids, parts.arguments));
    if (parts.kind == TYPE_NAMED || parts.kind == TYPE_NESTED) {
        buf_text(out, parts.kind == TYPE_NESTED ? "+" : "");
        add_escaped(out, name_text(ids, parts.name_space));
        buf_text(out, parts.name_space ? "." : "");
        add_escaped(out, name_text(ids, parts.name));
    } else if (parts.kind == TYPE_POINTER || parts.kind == TYPE_BY_REF) {
        buf_char(out, parts.kind == TYPE_POINTER ? '*' : '&');
    } else {
        buf_text(out, parts.rank == 1 ? "[*" : "[");
        buf_repeat(out, ',', parts.rank ? parts.rank - 1 : 0);
        buf_char(out, ']');
    }
    return true;
}

bool add_qualified_name(Buf *out, const Identities *ids, TypeId type) {
    if (!add_unqualified(out, ids, type))
        return false;
    bool is_canon = type_definition(ids, type) == TYPE_ID_CANON;
    buf_printf(out, ", %s", name_text(ids, is_canon ? ids->core_library : type_assembly(ids, type)).data);
    return true;
}

static char peek(Cursor *in) {
    while (cursor_left(in) && *in->at == ' ')
        in->at++;
    return (char)(cursor_left(in) ? *in->at : '\0');
}

static bool accept(Cursor *in, char c) { return peek(in) == c && cursor_skip(in, 1); }

// The assembly follows the type, whose identity needs it first.
static NameId look_ahead_for_assembly(Identities *ids, Cursor in) {
    for (int depth = 0; cursor_left(&in) && depth >= 0;) {
        char c = (char)cursor_u8(&in);
        depth += (c == '[') - (c == ']');
        if (c == '\\')
            cursor_u8(&in);
        if (c != ',' || depth)
            continue;
        peek(&in);
        Str name = {(const char *)in.at, 0};
        while (name.size < cursor_left(&in) && name.data[name.size] != ',' && name.data[name.size] != ']')
            name.size++;
        while (name.size && name.data[name.size - 1] == ' ')
            name.size--;
        return ids_name(ids, name);
    }
    return 0;
}

static TypeId parse_definition(Identities *ids, Cursor *in, NameId assembly, TypeId enclosing) {
    Buf text = {0};
    size_t name_start = 0;
    for (peek(in); cursor_left(in) && (*in->at == '\\' || !is_special((char)*in->at));) {
        uint8_t c = cursor_u8(in);
        buf_u8(&text, c == '\\' ? cursor_u8(in) : c);
        if (c == '.' && !enclosing)
            name_start = text.size;
    }
    while (text.size > name_start && text.data[text.size - 1] == ' ')
        text.size--;
    NameId name_space = ids_name(ids, (Str){text.data, name_start ? name_start - 1 : 0});
    NameId name = ids_name(ids, (Str){buf_str(&text).data + name_start, text.size - name_start});
    buf_free(&text);
    return enclosing ? ids_nested_type(ids, enclosing, name_space, name)
                     : ids_named_type(ids, assembly, name_space, name);
}

static TypeId parse_type(Identities *ids, Cursor *in, NameId assembly, int depth);

static TypeId parse_argument(Identities *ids, Cursor *in, int depth) {
    if (!accept(in, '['))
        return parse_type(ids, in, ids->core_library, depth);
    NameId assembly = look_ahead_for_assembly(ids, *in);
    TypeId type = parse_type(ids, in, assembly ? assembly : ids->core_library, depth);
    if (accept(in, ','))
        while (peek(in) && peek(in) != ']')
            cursor_u8(in);
    return accept(in, ']') ? type : 0;
}

// Follows a '['.
static TypeId parse_brackets(Identities *ids, Cursor *in, TypeId type, int depth) {
    if (accept(in, ']'))
        return ids_wrap(ids, TYPE_VECTOR, type);
    if (accept(in, '*') || peek(in) == ',') {
        Type array = {.kind = TYPE_ARRAY, .element = type, .rank = 1};
        while (accept(in, ','))
            array.rank++;
        return accept(in, ']') ? ids_type(ids, array) : 0;
    }
    U32Vec arguments = {0};
    TypeId argument;
    do {
        argument = parse_argument(ids, in, depth + 1);
        VEC_PUSH(&arguments, argument);
    } while (argument && accept(in, ','));
    type = accept(in, ']') ? ids_instance(ids, type, ids_list(ids, arguments.items, arguments.count)) : 0;
    VEC_FREE(&arguments);
    return type;
}

static TypeId parse_type(Identities *ids, Cursor *in, NameId assembly, int depth) {
    TypeId type = depth < DEEPEST_TYPE ? parse_definition(ids, in, assembly, 0) : 0;
    while (type && accept(in, '+'))
        type = parse_definition(ids, in, assembly, type);
    while (type) {
        if (accept(in, '*'))
            type = ids_wrap(ids, TYPE_POINTER, type);
        else if (accept(in, '&'))
            type = ids_wrap(ids, TYPE_BY_REF, type);
        else if (accept(in, '['))
            type = parse_brackets(ids, in, type, depth);
        else
            break;
    }
    return type;
}

TypeId parse_qualified_name(Identities *ids, Str text) {
    if (str_find(text, STR("\0")) >= 0) // metadata cannot hold such a name
        return 0;
    Cursor in = cursor_over(str_as_span(text));
    TypeId type = parse_type(ids, &in, look_ahead_for_assembly(ids, in), 0);
    return peek(&in) == ',' ? type : 0;
}
