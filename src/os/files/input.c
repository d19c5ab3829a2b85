#include "os/files/input.h"

#include "base/mem.h"
#include "os/files/mapping.h"
#include "os/system/system_error.h"
#include "os/threads/progress.h"

#include <stdio.h>
#include <unistd.h>

#define LARGEST_LOADED_PIPE ((size_t)UINT32_MAX)
enum { LARGEST_READ = 1 << 30, PIPE_CHUNK = 1 << 20 };

// An offset of -1 reads from the current position.
static ptrdiff_t read_descriptor(const Input *input, int64_t offset, void *into, size_t size, Error *error) {
    uv_fs_t request;
    if (!progress_check(error))
        return -1;
    uv_buf_t buffer = uv_buf_init(into, (unsigned)MIN_OF(size, LARGEST_READ));
    int status;
    do
        status = finish_request(&request, uv_fs_read(NULL, &request, input->descriptor, &buffer, 1, offset, NULL));
    while (status == UV_EINTR);
    if (status == UV_EOF)
        return 0;
    if (status < 0) {
        fail_system(error, input->name, "read", status);
        return -1;
    }
    progress_read(input->name, input->size, (uint64_t)status);
    return status;
}

ptrdiff_t input_read_at(const Input *input, uint64_t offset, void *into, size_t size, Error *error) {
    return read_descriptor(input, (int64_t)offset, into, size, error);
}

// Appends to `content` until it has `limit` bytes or the input ends.
static bool read_until(Input *input, Buf *content, size_t limit, Error *error) {
    while (content->size < limit) {
        // A small file needs no room for a whole chunk. One more byte finds its end.
        bool has_known_end = input->is_file && content->size && content->size <= input->size;
        size_t wanted = MIN_OF(limit - content->size, PIPE_CHUNK);
        wanted = has_known_end ? (size_t)MIN_OF(wanted, input->size - content->size + 1) : wanted;
        ptrdiff_t size = read_descriptor(input, -1, buf_reserve(content, wanted), wanted, error);
        if (size <= 0)
            return size == 0;
        content->size += (size_t)size;
    }
    return true;
}

static int64_t modified_ns(const uv_stat_t *status) {
    return (int64_t)((uint64_t)status->st_mtim.tv_sec * 1000000000 + (uint64_t)status->st_mtim.tv_nsec);
}

static bool inspect(Input *input, Error *error) {
    uv_fs_t request;
    int status = finish_request(&request, uv_fs_fstat(NULL, &request, input->descriptor, NULL));
    if (status == 0 && (request.statbuf.st_mode & S_IFMT) == S_IFDIR)
        return FAIL_IN(error, input->name, ERROR_SYSTEM, "this is a folder; name a file in it");
    input->is_file = status == 0 && (request.statbuf.st_mode & S_IFMT) == S_IFREG;
    // Standard input may be a file of which a part has been read. The rest is then taken as from a pipe.
    input->is_file &= input->descriptor != 0 || lseek(0, 0, SEEK_CUR) == 0;
    input->size = input->is_file ? request.statbuf.st_size : 0;
    input->modified_ns = input->is_file ? modified_ns(&request.statbuf) : 0;
    if (!read_until(input, &input->head_bytes, INPUT_HEAD_SIZE, error))
        return false;
    input->head = buf_span(&input->head_bytes);
    return true;
}

bool input_open(Input *input, const char *path, Error *error) {
    *input = (Input){0};
    bool standard = strcmp(path, "-") == 0;
    uv_fs_t request;
    int descriptor =
        standard ? 0 : finish_request(&request, uv_fs_open(NULL, &request, system_path(path), UV_FS_O_RDONLY, 0, NULL));
    if (descriptor < 0)
        return fail_system(error, path, "open", descriptor);
    input->descriptor = descriptor;
    input->name = mem_copy_text(standard ? "standard input" : path);
    if (inspect(input, error))
        return true;
    input_close(input);
    return false;
}

void input_release_descriptor(Input *input) {
    uv_fs_t request;
    if (input->descriptor <= 0) // Standard input stays open, since no name leads to it.
        return;
    finish_request(&request, uv_fs_close(NULL, &request, input->descriptor, NULL));
    input->descriptor = -1;
}

void input_close(Input *input) {
    if (input->mapping.data)
        mapping_close(input->mapping);
    input_release_descriptor(input);
    buf_free(&input->head_bytes);
    buf_free(&input->loaded);
    free(input->name);
    *input = (Input){0};
}

static ptrdiff_t read_input(void *context, void *into, size_t size, Error *error) {
    Input *input = context;
    Span held = input->loaded.data ? buf_span(&input->loaded) : input->head;
    ptrdiff_t count;
    if (input->position < held.size) {
        count = (ptrdiff_t)MIN_OF(size, held.size - (size_t)input->position);
        memcpy(into, held.data + input->position, (size_t)count);
    } else {
        count = read_descriptor(input, -1, into, size, error);
    }
    input->position += (uint64_t)MAX_OF(count, 0);
    return count;
}

Source input_source(Input *input) { return (Source){read_input, input}; }

static ptrdiff_t read_input_at(void *input, uint64_t offset, void *into, size_t size, Error *error) {
    return input_read_at(input, offset, into, size, error);
}

SeekableSource input_seekable(Input *input) { return (SeekableSource){read_input_at, input}; }

bool input_load(Input *input, Span *content, Error *error) {
    if (input->size > INPUT_HEAD_SIZE && input->is_file) {
        if (!input->mapping.data)
            input->mapping = mapping_open(input->descriptor, (size_t)input->size, input->name);
        *content = input->mapping;
        return content->data || FAIL_IN(error, input->name, ERROR_SYSTEM, "cannot map the file into memory");
    }
    return input_load_copy(input, content, error);
}

bool input_load_copy(Input *input, Span *content, Error *error) {
    if (!input->loaded.data) {
        buf_add_span(&input->loaded, input->head);
        if (input->head.size >= INPUT_HEAD_SIZE && !read_until(input, &input->loaded, LARGEST_LOADED_PIPE, error))
            return false;
        input->size = input->loaded.size;
    }
    if (input->size == LARGEST_LOADED_PIPE)
        return FAIL_LIMIT(error, "the input is past the limit of 4 GiB for a pipe; save it as a file") ||
               BLAME(error, input->name);
    *content = buf_span(&input->loaded);
    return true;
}

bool input_check_unchanged(const Input *input, Error *error) {
    uv_fs_t request;
    if (!input->mapping.data)
        return true;
    int status = input->descriptor < 0 ? uv_fs_stat(NULL, &request, system_path(input->name), NULL)
                                       : uv_fs_fstat(NULL, &request, input->descriptor, NULL);
    return (finish_request(&request, status) == 0 && request.statbuf.st_size == input->size &&
            modified_ns(&request.statbuf) == input->modified_ns) ||
           FAIL_IN(error, input->name, ERROR_SYSTEM, "the file was rewritten after it was opened; open it again");
}

bool input_peek(Input *input, size_t size, Span *start, Error *error) {
    bool read = true;
    if (input->is_file || input->loaded.data) {
        read = input_load(input, start, error);
    } else {
        if (input->head.size >= INPUT_HEAD_SIZE)
            read = read_until(input, &input->head_bytes, size, error);
        *start = input->head = buf_span(&input->head_bytes);
    }
    start->size = read ? MIN_OF(start->size, size) : 0;
    return read;
}
