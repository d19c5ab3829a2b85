#include "base/str.h"

int str_compare(Str a, Str b) {
    size_t shared = MIN_OF(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : COMPARE(a.size, b.size);
}

bool str_equal_ignoring_case(Str a, Str b) {
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++)
        if (ascii_lower(a.data[i]) != ascii_lower(b.data[i]))
            return false;
    return true;
}

bool str_ends_with_ignoring_case(Str text, Str suffix) {
    return text.size >= suffix.size &&
           str_equal_ignoring_case((Str){text.data + text.size - suffix.size, suffix.size}, suffix);
}

ptrdiff_t str_find(Str text, Str needle) {
    if (needle.size == 0)
        return 0;
    for (size_t from = 0; from + needle.size <= text.size;) {
        const char *at = memchr(text.data + from, needle.data[0], text.size - needle.size - from + 1);
        if (!at)
            break;
        if (memcmp(at, needle.data, needle.size) == 0)
            return at - text.data;
        from = (size_t)(at - text.data) + 1;
    }
    return -1;
}

Str str_take_until(Str *rest, char separator) {
    Str taken = *rest;
    const char *at = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    if (at) {
        taken.size = (size_t)(at - rest->data);
        *rest = (Str){at + 1, rest->size - taken.size - 1};
    } else {
        rest->size = 0;
    }
    return taken;
}

Str path_file_name(Str path) {
    size_t start = path.size;
    while (start > 0 && path.data[start - 1] != '/' && path.data[start - 1] != '\\')
        start--;
    return start ? (Str){path.data + start, path.size - start} : path;
}

Str path_folder(Str path) {
    size_t size = path.size - path_file_name(path).size;
    if (size == 0)
        return STR(".");
    return (Str){path.data, size > 1 ? size - 1 : size};
}

Str path_stem(Str path) {
    Str name = path_file_name(path);
    for (size_t end = name.size; end > 1; end--)
        if (name.data[end - 1] == '.')
            return (Str){name.data, end - 1};
    return name;
}
