#include "os/system_path.h"

#include "base/buf.h"
#include "base/mem.h"

#ifdef _WIN32
#include <windows.h>

// A folder must leave room for a name of 12 characters.
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

char *utf8_from_wide(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = NEW_ARRAY(char, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, size, NULL, NULL);
    return utf8;
}

// NULL where the path is short or not valid; the caller frees it.
static char *absolute_if_long(const char *path) {
    int size = MultiByteToWideChar(CP_UTF8, 0, path, -1, NULL, 0);
    wchar_t *given = NEW_ARRAY(wchar_t, (size_t)size + 1);
    MultiByteToWideChar(CP_UTF8, 0, path, -1, given, size);
    DWORD needed = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = NEW_ARRAY(wchar_t, needed + 1);
    bool is_long = MAX_OF(needed, (DWORD)size) > LONGEST_PLAIN_PATH && GetFullPathNameW(given, needed, full, NULL);
    char *absolute = is_long ? utf8_from_wide(full) : NULL;
    free(given);
    free(full);
    return absolute;
}

const char *system_path(const char *path) {
    static _Thread_local Buf results[2];
    static _Thread_local unsigned turn;
    // A path that has the prefix comes from Windows, but we may have joined a name to it with '/'.
    bool has_prefix = str_starts_with(str_from(path), STR("\\\\?\\"));
    char *absolute = has_prefix ? mem_copy_text(path) : absolute_if_long(path);
    if (!absolute)
        return path;
    for (char *slash = absolute; (slash = strchr(slash, '/'));)
        *slash = '\\';
    Buf *result = &results[turn++ % COUNT_OF(results)];
    result->size = 0;
    if (absolute[0] != '\\')
        buf_printf(result, "\\\\?\\%s", absolute);
    else if (has_prefix || str_starts_with(str_from(absolute), STR("\\\\.\\")))
        buf_text(result, absolute);
    else
        buf_printf(result, "\\\\?\\UNC%s", absolute + 1);
    free(absolute);
    return buf_cstr(result);
}
#endif
