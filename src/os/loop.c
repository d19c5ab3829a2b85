#include "os/loop_internal.h"

#include <signal.h>

void loop_announce(Loop *loop, Happening happening) { VEC_PUSH(&loop->queue, happening); }

int64_t clock_nanoseconds(void) { return (int64_t)uv_hrtime(); }

#ifdef _WIN32
static const int watched_signals[] = {SIGINT, SIGBREAK, SIGHUP};

static bool handle_job_control(Loop *loop, int number) {
    (void)loop, (void)number;
    return false;
}
#else
// SIGPIPE is watched so that writing to a closed connection is only an error.
static const int watched_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGWINCH, SIGTSTP};

static void signal_all(Loop *loop, int number) {
    for (size_t i = 0; i < loop->processes.count; i++)
        process_interrupt(loop->processes.items[i], number);
}

static bool handle_job_control(Loop *loop, int number) {
    if (number == SIGWINCH)
        signal_all(loop, number);
    if (number == SIGTSTP) {
        signal_all(loop, SIGSTOP);
        raise(SIGSTOP);
        signal_all(loop, SIGCONT);
    }
    return number == SIGWINCH || number == SIGTSTP || number == SIGPIPE;
}
#endif

static void on_signal(uv_signal_t *handle, int number) {
    if (!handle_job_control(handle->data, number))
        loop_announce(handle->data, (Happening){.kind = HAPPENED_INTERRUPT, .number = number});
}

// As under nohup, a hang-up that we were told to ignore stays ignored.
static bool is_ignored_hang_up(int number) {
    if (number != SIGHUP)
        return false;
    void (*old)(int) = signal(number, SIG_IGN);
    signal(number, old);
    return old == SIG_IGN;
}

Loop *loop_new(Error *error) {
    Loop *loop = NEW(Loop);
    int status = uv_loop_init(&loop->uv);
    if (status < 0) {
        error_set(error, ERROR_SYSTEM, "cannot start waiting for events: %s", uv_strerror(status));
        free(loop);
        return NULL;
    }
    uv_timer_init(&loop->uv, &loop->timer);
    loop->timer.data = loop;
    for (size_t i = 0; i < COUNT_OF(watched_signals); i++) {
        uv_signal_init(&loop->uv, &loop->signals[i]);
        loop->signals[i].data = loop;
        if (!is_ignored_hang_up(watched_signals[i]))
            uv_signal_start(&loop->signals[i], on_signal, watched_signals[i]);
    }
    return loop;
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void loop_free(Loop *loop) {
    if (!loop)
        return;
    for (size_t i = 0; i < loop->processes.count; i++) {
        Process *process = loop->processes.items[i];
        if (process->running)
            process_kill(process);
        while (process->running)
            uv_run(&loop->uv, UV_RUN_ONCE);
    }
    uv_walk(&loop->uv, close_handle, NULL);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    uv_loop_close(&loop->uv);
    for (size_t i = 0; i < loop->channels.count; i++) {
        buf_free(&loop->channels.items[i]->connection.received);
        free(loop->channels.items[i]);
    }
    for (size_t i = 0; i < loop->processes.count; i++)
        free(loop->processes.items[i]);
    VEC_FREE(&loop->channels);
    VEC_FREE(&loop->processes);
    VEC_FREE(&loop->queue);
    free(loop);
}

static void on_timeout(uv_timer_t *timer) {
    ((Loop *)timer->data)->timed_out = true;
    uv_stop(timer->loop);
}

static bool take_happening(Loop *loop, Happening *happening) {
    while (loop->next < loop->queue.count) {
        *happening = loop->queue.items[loop->next++];
        if (!happening->connection || !uv_is_closing(&((Channel *)happening->connection)->uv.handle))
            return true;
    }
    loop->next = loop->queue.count = 0;
    return false;
}

void loop_start_timer(Loop *loop, int64_t milliseconds) {
    loop->timed_out = false;
    uv_update_time(&loop->uv);
    if (milliseconds >= 0)
        uv_timer_start(&loop->timer, on_timeout, (uint64_t)milliseconds, 0);
}

Happening loop_wait(Loop *loop, int64_t milliseconds) {
    loop_start_timer(loop, milliseconds);
    Happening happening;
    bool happened;
    while (!(happened = take_happening(loop, &happening)) && !loop->timed_out)
        uv_run(&loop->uv, UV_RUN_ONCE);
    uv_timer_stop(&loop->timer);
    return happened ? happening : (Happening){.kind = HAPPENED_NOTHING};
}
