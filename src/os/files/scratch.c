#include "os/files/scratch.h"

#include "os/files/paths.h"
#include "os/system/system_error.h"
#include "os/threads/progress.h"

enum { CHUNK = 1 << 20 };

// Returns a status of libuv's.
static int write_at(int descriptor, uint64_t offset, const char *bytes, size_t size) {
    for (size_t written = 0; written < size;) {
        uv_fs_t request;
        uv_buf_t buffer = uv_buf_init((char *)bytes + written, (unsigned)(size - written));
        int status = finish_request(
            &request, uv_fs_write(NULL, &request, descriptor, &buffer, 1, (int64_t)(offset + written), NULL));
        if (status < 0 && status != UV_EINTR)
            return status;
        written += (size_t)MAX_OF(status, 0);
    }
    return 0;
}

static bool append(Input *copy, const char *bytes, size_t size, const char *folder, Error *error) {
    int status = write_at(copy->descriptor, copy->size, bytes, size);
    copy->size += size;
    return status == 0 || fail_writing(error, folder, "write a temporary copy of the input in it", status);
}

static bool fill(Input *copy, Source bytes, const char *folder, Error *error) {
    char *chunk = NEW_ARRAY(char, CHUNK);
    ptrdiff_t size;
    while ((size = bytes.read(bytes.context, chunk, CHUNK, error)) > 0 && progress_check(error) &&
           append(copy, chunk, (size_t)size, folder, error))
        continue;
    free(chunk);
    return size == 0;
}

bool input_open_copy(Input *copy, Source bytes, const char *name, Error *error) {
    *copy = (Input){0};
    char *folder = path_make_private_folder(error);
    if (!folder)
        return false;
    Buf path = {0};
    buf_printf(&path, "%s/copy", folder);
    uv_fs_t request;
    int flags = UV_FS_O_CREAT | UV_FS_O_EXCL | UV_FS_O_RDWR;
    int status = finish_request(&request, uv_fs_open(NULL, &request, system_path(buf_cstr(&path)), flags, 0600, NULL));
    path_remove_tree(folder);
    folder[path_folder(str_from(folder)).size] = '\0';
    *copy = (Input){.name = mem_copy_text(name), .is_file = true, .descriptor = status};
    bool copied = status >= 0 ? fill(copy, bytes, folder, error)
                              : fail_writing(error, folder, "make a temporary file in it", status);
    if (!copied)
        input_close(copy);
    buf_free(&path);
    free(folder);
    return copied;
}

typedef struct PageFile {
    Input file; // an empty copy, which is made for the first page
    bool has_failed;
} PageFile;

static bool write_page(void *context, uint64_t offset, const void *bytes, size_t size) {
    PageFile *pages = context;
    Error unreported = {0};
    pages->has_failed =
        pages->has_failed ||
        (!pages->file.is_file && !input_open_copy(&pages->file, source_over(&(Span){0}), "pages", &unreported)) ||
        write_at(pages->file.descriptor, offset, bytes, size) != 0;
    return !pages->has_failed;
}

// A page must come back even after a cancellation, and is no progress to report.
static bool read_page(void *context, uint64_t offset, void *into, size_t size) {
    Error unreported = {0};
    Progress *progress = progress_current();
    progress_attach(NULL);
    ptrdiff_t read = input_read_at(&((PageFile *)context)->file, offset, into, size, &unreported);
    progress_attach(progress);
    return read == (ptrdiff_t)size;
}

static void close_pages(void *context) {
    input_close(&((PageFile *)context)->file);
    free(context);
}

PageStore scratch_page_store(void) { return (PageStore){write_page, read_page, close_pages, NEW(PageFile)}; }
