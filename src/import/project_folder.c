#include "import/project_folder.h"

#include "base/buf.h"
#include "import/mstat_file.h"
#include "os/paths.h"

static bool is_project_file(const char *path) {
    static const char *const endings[] = {".csproj", ".fsproj", ".vbproj"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (str_ends_with_ignoring_case(str_from(path), str_from(endings[i])))
            return path_kind(path) == PATH_FILE;
    return false;
}

bool stands_for_folder(const char *path) { return path_kind(path) == PATH_FOLDER || is_project_file(path); }

char *project_folder(const char *path) {
    if (!is_project_file(path))
        return path_kind(path) == PATH_FOLDER ? mem_copy_text(path) : NULL;
    Buf folder = {0};
    buf_add_str(&folder, path_folder(str_from(path)).size ? path_folder(str_from(path)) : STR("."));
    buf_cstr(&folder);
    return folder.data;
}

static bool is_under_obj(Str path, size_t folder_size) {
    for (path = path_folder(path); path.size > folder_size; path = path_folder(path))
        if (str_equal(path_file_name(path), STR("obj")))
            return true;
    return false;
}

bool project_find_report(const char *folder, char **found, Error *error) {
    enum { MOST_LISTED = 8 };
    PathList files = {0};
    path_list_tree(&files, folder);
    Buf listed = {0};
    size_t reports = 0;
    bool has_project = false;
    for (size_t i = 0; i < files.paths.count && !has_project; i++)
        has_project = is_project_file(files.paths.items[i]);
    for (int anywhere = 0; anywhere <= !has_project && !reports; anywhere++) {
        for (size_t i = 0; i < files.paths.count; i++) {
            Str path = str_from(files.paths.items[i]);
            if (has_report_name(path) && (anywhere || is_under_obj(path, strlen(folder))) && reports++ < MOST_LISTED)
                buf_printf(&listed, "%s%s", reports > 1 ? ", " : "", path.data);
        }
    }
    *found = reports == 1 ? mem_copy_text(buf_cstr(&listed)) : NULL;
    bool is_clear =
        reports <= 1 || FAIL_IN(error, folder, ERROR_INPUT, "this folder holds %zu size reports; name one: %s%s",
                                reports, buf_cstr(&listed), reports > MOST_LISTED ? ", ..." : "");
    buf_free(&listed);
    path_list_free(&files);
    return is_clear;
}
