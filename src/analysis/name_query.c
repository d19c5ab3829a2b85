#include "analysis/name_query.h"

static bool is_letter(char c) { return (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z') || (uint8_t)c >= 0x80; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static void normalise(Buf *out, Str name) {
    out->size = 0;
    for (size_t i = 0; i < name.size; i++) {
        bool is_scope = name.data[i] == ':' && i + 1 < name.size && name.data[i + 1] == ':';
        i += is_scope;
        if (name.data[i] != ' ' || !i || name.data[i - 1] != ',')
            buf_char(out, (char)(is_scope || name.data[i] == '+' ? '.' : name.data[i]));
    }
}

static Str fold(Buf *out, Str text) {
    out->size = 0;
    char *folded = buf_reserve(out, text.size);
    for (size_t i = 0; i < text.size; i++)
        folded[i] = ascii_lower(text.data[i]);
    out->size = text.size;
    return buf_str(out);
}

void add_without_arguments(Buf *out, Str name) {
    size_t depth = 0;
    bool in_arity = false;
    for (size_t i = 0; i < name.size; i++) {
        char c = name.data[i];
        // The names that C# makes up, such as <Main>$, start with the bracket.
        bool opens = c == '<' && (depth || (i && !strchr(".+<", name.data[i - 1])));
        in_arity = c == '`' || (in_arity && is_digit(c));
        depth += opens;
        if (!depth && !in_arity)
            buf_char(out, c);
        depth -= depth && c == '>';
    }
}

static Str without_parameters(Str name) {
    if (!str_ends_with(name, STR(")")))
        return name;
    for (size_t size = name.size, depth = 0; size--;) {
        depth += name.data[size] == ')';
        if (name.data[size] == '(' && !--depth)
            return size ? (Str){name.data, size - (name.data[size - 1] == ' ')} : name;
    }
    return name;
}

NameQuery name_query(Str typed, bool drops_parameters) {
    NameQuery query = {0};
    normalise(&query.typed, drops_parameters ? without_parameters(typed) : typed);
    fold(&query.folded, buf_str(&query.typed));
    add_without_arguments(&query.variant, without_parameters(buf_str(&query.folded)));
    Str bare = buf_str(&query.variant);
    while (bare.size && !is_letter(bare.data[bare.size - 1]))
        bare.size--;
    size_t start = bare.size;
    while (start && is_letter(bare.data[start - 1]))
        start--;
    buf_add(&query.word, bare.data + start, bare.size - start);
    return query;
}

bool name_query_may_fit(NameQuery *query, Str name) {
    return !query->word.size || str_find(fold(&query->variant, name), buf_str(&query->word)) >= 0;
}

static Fit fit_of(Str name, Str typed) {
    if (!str_ends_with(name, typed))
        return str_find(name, typed) >= 0 ? FIT_PIECE : FIT_NONE;
    return name.size == typed.size                        ? FIT_WHOLE
           : name.data[name.size - typed.size - 1] == '.' ? FIT_LAST_PARTS
                                                          : FIT_PIECE;
}

static Fit fit_with_or_without_parameters(Str name, Str typed) {
    Fit with = fit_of(name, typed), without = fit_of(without_parameters(name), typed);
    return MAX_OF(with, without);
}

Fit name_query_fit(NameQuery *query, Str name) {
    if (!name_query_may_fit(query, name))
        return FIT_NONE;
    normalise(&query->name, name);
    Str typed = buf_str(&query->typed);
    Fit full = fit_with_or_without_parameters(buf_str(&query->name), typed);
    query->variant.size = 0;
    add_without_arguments(&query->variant, buf_str(&query->name));
    Fit bare = fit_with_or_without_parameters(buf_str(&query->variant), typed);
    if (full || bare)
        return MAX_OF(full, bare);
    Str folded = buf_str(&query->folded);
    return str_find(fold(&query->name, buf_str(&query->name)), folded) >= 0 ||
                   str_find(fold(&query->variant, buf_str(&query->variant)), folded) >= 0
               ? FIT_PIECE_IN_ANY_CASE
               : FIT_NONE;
}

void name_query_free(NameQuery *query) {
    buf_free(&query->typed);
    buf_free(&query->folded);
    buf_free(&query->word);
    buf_free(&query->name);
    buf_free(&query->variant);
}
