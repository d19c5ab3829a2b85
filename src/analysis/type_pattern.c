#include "analysis/type_pattern.h"

#include "analysis/name_query.h"
#include "analysis/size_groups.h"
#include "model/names.h"

static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

// With "." for "+", and with no spaces.
static void add_plain(Buf *out, Str name) {
    for (size_t i = 0; i < name.size; i++)
        if (name.data[i] != ' ')
            buf_char(out, (char)(name.data[i] == '+' ? '.' : name.data[i]));
}

// Nothing, K, T1 or TKey, but not Ticket.
static bool is_placeholder(Str word) {
    if (word.size < 2)
        return !word.size || is_upper(word.data[0]);
    return word.data[0] == 'T' && (is_upper(word.data[1]) || (word.data[1] >= '0' && word.data[1] <= '9')) &&
           str_find(word, STR(".")) < 0;
}

static Str take_word(Str *rest) {
    size_t size = 0;
    while (size < rest->size && !strchr("<>,[] ", rest->data[size]))
        size++;
    Str word = {rest->data, size};
    *rest = (Str){rest->data + size, rest->size - size};
    return word;
}

static char take_char(Str *rest) {
    if (!rest->size)
        return '\0';
    rest->size--;
    return *rest->data++;
}

// Skips type arguments that only hold places.
static void skip_placeholders(Str *rest) {
    Str ahead = *rest;
    char separator = take_char(&ahead);
    if (separator != '<')
        return;
    do {
        if (!is_placeholder(take_word(&ahead)))
            return;
        separator = take_char(&ahead);
    } while (separator == ',' || separator == ' ');
    if (separator == '>')
        *rest = ahead;
}

// Readable names have System.Int32 on its own, and int as a part of another type.
static bool add_primitive(Buf *out, Identities *ids, Str word, bool is_part) {
    Buf whole = {0}, array = {0};
    bool found = false;
    for (TypeId type = TYPE_ID_VOID; type < TYPE_ID_CANON && !found; type++) {
        whole.size = array.size = 0;
        add_type_name(&whole, ids, type, NAME_READABLE);
        add_type_name(&array, ids, ids_wrap(ids, TYPE_VECTOR, type), NAME_READABLE);
        Str keyword = {array.data, array.size - strlen("[]")};
        found = str_equal(word, keyword) || str_equal(word, buf_str(&whole));
        if (found)
            buf_add_str(out, is_part ? keyword : buf_str(&whole));
    }
    buf_free(&whole);
    buf_free(&array);
    return found;
}

static void spell(Buf *out, Identities *ids, Str rest, bool in_any_namespace) {
    const Str global = STR("global::");
    while (rest.size) {
        Str word = take_word(&rest);
        bool is_first = !out->size, starts_name = is_first || strchr("<,", out->data[out->size - 1]);
        bool is_qualified = str_find(word, STR(".")) >= 0 || str_find(word, STR("*")) >= 0;
        if (str_starts_with(word, global)) {
            word = (Str){word.data + global.size, word.size - global.size};
            is_qualified = true;
        }
        if (!add_primitive(out, ids, word, !is_first || rest.size)) {
            // The names that C# makes up, such as <Main>d__0, have a bracket where a name starts.
            bool is_made_up = !is_first && (out->size < 2 || strchr(".<", out->data[out->size - 2]));
            if (in_any_namespace && word.size && starts_name && !is_qualified && !is_made_up)
                buf_text(out, "*.");
            add_plain(out, word);
        }
        if (is_first && word.size && !strchr(".+", word.data[word.size - 1]))
            skip_placeholders(&rest);
        char separator = take_char(&rest);
        if (separator)
            add_plain(out, (Str){&separator, 1});
    }
}

TypePattern type_pattern(Identities *ids, Str typed) {
    TypePattern pattern = {0};
    spell(&pattern.exact, ids, typed, false);
    spell(&pattern.in_any_namespace, ids, typed, true);
    return pattern;
}

static bool fits_whole(TypePattern *pattern, Str name) {
    pattern->plain_name.size = 0;
    add_plain(&pattern->plain_name, name);
    return name_fits(buf_str(&pattern->plain_name), buf_str(&pattern->exact)) ||
           name_fits(buf_str(&pattern->plain_name), buf_str(&pattern->in_any_namespace));
}

bool type_pattern_fits(TypePattern *pattern, Str name) {
    if (fits_whole(pattern, name))
        return true;
    pattern->bare_name.size = 0;
    add_without_arguments(&pattern->bare_name, name);
    Str bare = buf_str(&pattern->bare_name);
    for (size_t size = 1; size <= bare.size; size++)
        if ((size == bare.size || bare.data[size] == '+') && fits_whole(pattern, (Str){bare.data, size}))
            return true;
    return false;
}

void type_pattern_free(TypePattern *pattern) {
    buf_free(&pattern->exact);
    buf_free(&pattern->in_any_namespace);
    buf_free(&pattern->bare_name);
    buf_free(&pattern->plain_name);
}
