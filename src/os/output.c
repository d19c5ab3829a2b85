#include "os/output.h"

#include "base/mem.h"
#include "os/system_error.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { STANDARD_OUTPUT = 1, LARGEST_WRITE = 1 << 30, NAME_ATTEMPTS = 100 };

// Process-wide, because a signal handler can reach nothing else.
static _Atomic(char *) unfinished[16];

static void swap_unfinished(char *from, char *to) {
    for (size_t i = 0; i < COUNT_OF(unfinished); i++) {
        char *expected = from;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, to))
            return;
    }
}

#ifdef _WIN32
// Its unlink takes no UTF-8, and a handler runs on a thread of its own, where any call is safe.
static void remove_in_handler(const char *path) {
    uv_fs_t request;
    finish_request(&request, uv_fs_unlink(NULL, &request, system_path(path), NULL));
}
#else
static void remove_in_handler(const char *path) { unlink(path); }
#endif

static void remove_unfinished(void) {
    for (size_t i = 0; i < COUNT_OF(unfinished); i++) {
        char *path = unfinished[i];
        if (path)
            remove_in_handler(path);
    }
}

static void end_by_signal(int number) {
    remove_unfinished();
    signal(number, SIG_DFL);
    raise(number);
}

void output_clean_up_on_exit(void) {
    static const int fatal[] = {
        SIGINT, SIGTERM,
#ifndef _WIN32
        SIGHUP, SIGQUIT, SIGPIPE,
#endif
    };
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (signal(fatal[i], end_by_signal) == SIG_IGN)
            signal(fatal[i], SIG_IGN);
#ifndef _WIN32
    signal(SIGXFSZ, SIG_IGN); // so that a size limit is a write error
#endif
    atexit(remove_unfinished);
}

static bool write_all(void *context, Span bytes, Error *error) {
    Output *output = context;
    for (size_t done = 0; done < bytes.size;) {
        uv_fs_t request;
        uv_buf_t buffer = uv_buf_init((char *)bytes.data + done, (unsigned)MIN_OF(bytes.size - done, LARGEST_WRITE));
        int status = finish_request(&request, uv_fs_write(NULL, &request, output->descriptor, &buffer, 1, -1, NULL));
        if (status == UV_EAGAIN)
            uv_sleep(1); // another program made the shared descriptor non-blocking
        else if (status < 0)
            return fail_system(error, output->name, "write", status);
        else
            done += (size_t)status;
    }
    return true;
}

// Returns a descriptor or an error number. A link is followed, and an old file passes on its permissions.
static int open_beside(Output *output, const char *path, const uv_stat_t *old) {
    uv_fs_t request;
    bool resolved = old && uv_fs_realpath(NULL, &request, system_path(path), NULL) == 0;
    output->target = mem_copy_text(resolved ? request.ptr : path);
    if (old)
        uv_fs_req_cleanup(&request);
    int descriptor = UV_EEXIST;
    Buf name = {0};
    for (int attempt = 0; descriptor == UV_EEXIST && attempt < NAME_ATTEMPTS; attempt++) {
        name.size = 0;
        buf_printf(&name, "%.*s/.aotkit-%d-%d.tmp", STR_ARG(path_folder(str_from(output->target))), (int)uv_os_getpid(),
                   attempt);
        int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL;
        descriptor =
            finish_request(&request, uv_fs_open(NULL, &request, system_path(buf_cstr(&name)), flags, 0666, NULL));
    }
    if (descriptor < 0) {
        buf_free(&name);
        return descriptor;
    }
    output->temporary = name.data;
    swap_unfinished(NULL, output->temporary);
    if (old)
        finish_request(&request, uv_fs_fchmod(NULL, &request, descriptor, (int)(old->st_mode & 0777), NULL));
    return descriptor;
}

static int open_target(Output *output, const char *path) {
    uv_fs_t request;
    if (finish_request(&request, uv_fs_stat(NULL, &request, system_path(path), NULL)) < 0)
        return open_beside(output, path, NULL);
    uv_stat_t old = request.statbuf;
    if ((old.st_mode & S_IFMT) == S_IFREG)
        return open_beside(output, path, &old);
    return finish_request(&request, uv_fs_open(NULL, &request, system_path(path), UV_FS_O_WRONLY, 0, NULL));
}

bool output_open(Output *output, const char *path, Error *error) {
    bool standard = !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    *output = (Output){.sink = {.write = write_all, .context = output}};
    output->name = mem_copy_text(standard ? "standard output" : path);
    output->descriptor = standard ? STANDARD_OUTPUT : open_target(output, path);
    if (output->descriptor < 0) {
        fail_system(error, output->name, "write", output->descriptor);
        output_discard(output);
        return false;
    }
    output->is_terminal = !output->temporary && uv_guess_handle(output->descriptor) == UV_TTY;
    return true;
}

static int close_descriptor(Output *output) {
    int descriptor = output->descriptor;
    output->descriptor = -1;
    uv_fs_t request;
    return descriptor > STANDARD_OUTPUT ? finish_request(&request, uv_fs_close(NULL, &request, descriptor, NULL)) : 0;
}

static void forget_temporary(Output *output) {
    swap_unfinished(output->temporary, NULL);
    free(output->temporary);
    output->temporary = NULL;
}

void output_discard(Output *output) {
    close_descriptor(output);
    if (output->temporary) {
        uv_fs_t request;
        finish_request(&request, uv_fs_unlink(NULL, &request, system_path(output->temporary), NULL));
        forget_temporary(output);
    }
    buf_free(&output->sink.buf);
    free(output->name);
    free(output->target);
    output->name = output->target = NULL;
}

bool output_commit(Output *output, Error *error) {
    bool done = sink_flush(&output->sink);
    if (!done)
        *error = output->sink.error;
    int status = close_descriptor(output);
    if (done && status == 0 && output->temporary) {
        uv_fs_t request;
        status = finish_request(
            &request, uv_fs_rename(NULL, &request, system_path(output->temporary), system_path(output->target), NULL));
        if (status == 0)
            forget_temporary(output);
    }
    if (done && status < 0)
        done = fail_system(error, output->name, "write", status);
    output_discard(output);
    return done;
}

bool output_write_file(const char *path, Span content, Error *error) {
    Output output;
    if (!output_open(&output, path, error))
        return false;
    sink_write(&output.sink, content);
    return output_commit(&output, error);
}
