#include "page/labels.h"

#include "os/files/paths.h"
#include "os/files/tree.h"

static bool is_separator(char c) { return c == '/' || c == '\\'; }

// Gives the path without a slash at its end. One that ends in "." or ".." names nothing, and is resolved.
static Str telling_path(const char *path, Arena *text) {
    Str given = str_from(path);
    while (given.size > 1 && is_separator(given.data[given.size - 1]))
        given.size--;
    Str name = path_file_name(given);
    Buf resolved = {0};
    if ((str_equal(name, STR(".")) || str_equal(name, STR(".."))) && path_resolve(&resolved, path, &(Error){0}))
        given = arena_copy(text, buf_str(&resolved));
    buf_free(&resolved);
    return given;
}

static Str last_parts(Str path, size_t parts) {
    size_t start = path.size;
    while (start && !(start < path.size && is_separator(path.data[start - 1]) && --parts == 0))
        start--;
    return (Str){path.data + start, path.size - start};
}

static bool is_shared(const Str *paths, size_t count, size_t index, size_t parts) {
    for (size_t i = 0; i < count; i++)
        if (!str_equal(paths[i], paths[index]) &&
            str_equal(last_parts(paths[i], parts), last_parts(paths[index], parts)))
            return true;
    return false;
}

void label_paths(const LabelledPath *paths, size_t count, bool hides_folders, Arena *text) {
    Str *whole = NEW_ARRAY(Str, count), *ends = NEW_ARRAY(Str, count);
    for (size_t i = 0; i < count; i++)
        whole[i] = telling_path(paths[i].path, text);
    for (size_t i = 0; i < count; i++) {
        size_t parts = 1, number = 1;
        while (!hides_folders && is_shared(whole, count, i, parts))
            parts++;
        ends[i] = last_parts(whole[i], parts);
        for (size_t earlier = 0; earlier < i; earlier++)
            number += str_equal(ends[earlier], ends[i]);
        *paths[i].label = number > 1 ? arena_printf(text, "%.*s (%zu)", STR_ARG(ends[i]), number) : ends[i];
    }
    free(whole);
    free(ends);
}

// Gives what comes before the ending in the one name that has it, or else empty text.
static Str sole_stem(const PathList *entries, Str ending) {
    Str stem = STR("");
    for (size_t i = 0; i < entries->paths.count; i++) {
        Str name = path_file_name(str_from(entries->paths.items[i]));
        if (!str_ends_with_ignoring_case(name, ending))
            continue;
        if (stem.size)
            return STR("");
        stem = (Str){name.data, name.size - ending.size};
    }
    return stem;
}

Str name_of_app(const char *path, Arena *text) {
    static const char *const endings[] = {".csproj", ".fsproj", ".vbproj", ".runtimeconfig.json", ".mstat"};
    PathList entries = {0};
    Str name = STR("");
    if (path_kind(path) == PATH_FOLDER && path_list_folder(&entries, path, &(Error){0}))
        for (size_t i = 0; i < COUNT_OF(endings) && !name.size; i++)
            name = sole_stem(&entries, str_from(endings[i]));
    name = arena_copy(text, name.size ? name : last_parts(telling_path(path, text), 1));
    path_list_free(&entries);
    return name;
}
