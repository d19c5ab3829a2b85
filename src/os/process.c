#include "os/loop_internal.h"

#include "base/arena.h"

#include <signal.h>

typedef VEC(char *) Environment;

static void on_process_exit(uv_process_t *handle, int64_t status, int signal_number) {
    Process *process = handle->data;
    process->running = false;
    loop_announce(process->loop, (Happening){.kind = HAPPENED_EXIT,
                                             .process = process,
                                             .number = signal_number ? 128 + signal_number : (int)status});
}

static bool is_replaced(const char *name, const char *const *settings) {
    size_t size = strlen(name);
    for (; settings && *settings; settings++)
        if (strncmp(*settings, name, size) == 0 && (*settings)[size] == '=')
            return true;
    return false;
}

static Environment environment_with(const char *const *settings, Arena *arena) {
    Environment environment = {0};
    uv_env_item_t *items;
    int count;
    if (uv_os_environ(&items, &count) < 0)
        mem_exhausted();
    for (int i = 0; i < count; i++)
        if (!is_replaced(items[i].name, settings))
            VEC_PUSH(&environment, (char *)arena_printf(arena, "%s=%s", items[i].name, items[i].value).data);
    uv_os_free_environ(items, count);
    for (; settings && *settings; settings++)
        VEC_PUSH(&environment, (char *)*settings);
    VEC_PUSH(&environment, NULL);
    return environment;
}

static uv_stdio_container_t captured(Channel *channel) {
    return (uv_stdio_container_t){.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = &channel->uv.stream};
}

#ifdef _WIN32
// A detached process would lose its console, and the console's Ctrl+C reaches the child by itself.
enum { OWN_GROUP = 0 };

void process_interrupt(Process *process, int signal_number) { (void)process, (void)signal_number; }

void process_kill(Process *process) { uv_process_kill(&process->handle, SIGKILL); }
#else
enum { OWN_GROUP = UV_PROCESS_DETACHED };

void process_interrupt(Process *process, int signal_number) {
    if (process->running)
        uv_kill(-process->handle.pid, signal_number);
}

void process_kill(Process *process) { process_interrupt(process, SIGKILL); }
#endif

Process *loop_spawn(Loop *loop, const Launch *launch, Error *error) {
    Process *process = NEW(Process);
    process->loop = loop;
    VEC_PUSH(&loop->processes, process);
    uv_stdio_container_t streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = (uv_stdio_container_t){.flags = launch->streams == STREAMS_SHARED ? UV_INHERIT_FD : UV_IGNORE,
                                            .data.fd = i};
    if (launch->streams == STREAMS_CAPTURED) {
        streams[1] = captured(process->output = channel_new(loop));
        streams[2] = captured(process->errors = channel_new(loop));
    }
    Arena arena = {0};
    Environment environment = environment_with(launch->environment, &arena);
    uv_process_options_t options = {.exit_cb = on_process_exit,
                                    .file = launch->arguments[0],
                                    .args = (char **)launch->arguments,
                                    .env = environment.items,
                                    .cwd = launch->folder,
                                    .flags = OWN_GROUP,
                                    .stdio_count = 3,
                                    .stdio = streams};
    int status = uv_spawn(&loop->uv, &process->handle, &options);
    VEC_FREE(&environment);
    arena_free(&arena);
    if (status < 0) {
        fail_system(error, launch->arguments[0], "start the program", status);
        return NULL;
    }
    process->handle.data = process;
    process->running = true;
    if (launch->streams == STREAMS_CAPTURED) {
        channel_start_reading(process->output);
        channel_start_reading(process->errors);
    }
    return process;
}

Connection *process_output(Process *process) { return &process->output->connection; }
Connection *process_errors(Process *process) { return &process->errors->connection; }
