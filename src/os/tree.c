#include "os/tree.h"

#include "os/paths.h"
#include "os/system_error.h"

bool path_resolve(Buf *out, const char *path, Error *error) {
    uv_fs_t request;
    int status = uv_fs_realpath(NULL, &request, system_path(path), NULL);
    if (status == 0)
        buf_text(out, request.ptr);
    uv_fs_req_cleanup(&request);
    Str whole = str_from(path), name = path_file_name(whole);
    if (status != UV_ENOENT || whole.size == 0 || str_equal(name, STR("..")) || str_equal(whole, STR(".")))
        return status == 0 || fail_system(error, path, "find it", status);
    Arena arena = {0};
    bool resolved = path_resolve(out, arena_copy(&arena, path_folder(whole)).data, error);
    if (resolved && name.size && !str_equal(name, STR(".")))
        buf_printf(out, "%s%.*s", str_ends_with(buf_str(out), STR("/")) ? "" : "/", STR_ARG(name));
    arena_free(&arena);
    return resolved;
}

static bool is_separator(char c) { return c == '/' || c == '\\'; }

bool path_is_within(Str path, Str folder) {
    return folder.size && str_starts_with(path, folder) &&
           (path.size == folder.size || is_separator(path.data[folder.size]) ||
            is_separator(folder.data[folder.size - 1]));
}

bool path_make_folder(const char *path, Error *error) {
    if (path_kind(path) == PATH_FOLDER)
        return true;
    Arena arena = {0};
    Str parent = arena_copy(&arena, path_folder(str_from(path)));
    bool has_parent = parent.size >= strlen(path) || path_make_folder(parent.data, error);
    arena_free(&arena);
    uv_fs_t request;
    int status = has_parent ? finish_request(&request, uv_fs_mkdir(NULL, &request, system_path(path), 0777, NULL)) : 0;
    return has_parent && (status == 0 || fail_writing(error, path, "make the folder", status));
}

bool path_make_unique_folder(Buf *out, const char *prefix, Error *error) {
    Arena arena = {0};
    uv_fs_t request;
    int status = uv_fs_mkdtemp(NULL, &request, system_path(arena_printf(&arena, "%sXXXXXX", prefix).data), NULL);
    if (status == 0)
        buf_text(out, request.path);
    else
        fail_writing(error, arena_copy(&arena, path_folder(str_from(prefix))).data, "make a folder in it", status);
    uv_fs_req_cleanup(&request);
    arena_free(&arena);
    return status == 0;
}

static bool copy_entry(const char *from, const char *to, unsigned depth, Error *error) {
    enum { DEEPEST_FOLDER = 32 };
    PathKind kind = path_kind(from);
    if (kind != PATH_FOLDER) {
        uv_fs_t request;
        int status = kind == PATH_FILE
                         ? finish_request(&request, uv_fs_copyfile(NULL, &request, system_path(from), system_path(to),
                                                                   UV_FS_COPYFILE_FICLONE, NULL))
                         : 0;
        bool is_unreadable = status == UV_EACCES || status == UV_EPERM || status == UV_EBUSY;
        return status == 0 ||
               (is_unreadable ? fail_system(error, from, "copy it", status) : fail_writing(error, to, "write", status));
    }
    if (depth > DEEPEST_FOLDER)
        return FAIL_IN(error, from, ERROR_UNSUPPORTED,
                       "folders nest more than 32 deep here; does a link lead back up?");
    PathList entries = {0};
    bool copied = path_make_folder(to, error) && path_list_folder(&entries, from, error);
    for (size_t i = 0; copied && i < entries.paths.count; i++) {
        const char *entry = entries.paths.items[i];
        copied = copy_entry(entry, arena_printf(&entries.arena, "%s/%s", to, entry + system_folder_size(entry)).data,
                            depth + 1, error);
    }
    path_list_free(&entries);
    return copied;
}

bool path_copy_tree(const char *from, const char *to, Error *error) { return copy_entry(from, to, 0, error); }

bool path_move(const char *from, const char *to, Error *error) {
    uv_fs_t request;
    int status = finish_request(&request, uv_fs_rename(NULL, &request, system_path(from), system_path(to), NULL));
    return status == 0 || fail_writing(error, to, "move the result here", status);
}

uint64_t path_bytes(const char *path) {
    PathList files = {0};
    if (path_kind(path) == PATH_FOLDER)
        path_list_tree(&files, path);
    else
        path_list_add(&files, str_from(path));
    uint64_t bytes = 0;
    for (size_t i = 0; i < files.paths.count; i++) {
        uv_fs_t request;
        if (finish_request(&request, uv_fs_stat(NULL, &request, system_path(files.paths.items[i]), NULL)) == 0)
            bytes += request.statbuf.st_size;
    }
    path_list_free(&files);
    return bytes;
}
