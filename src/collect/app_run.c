#include "collect/app_run.h"

#include "base/vec.h"
#include "collect/traced_launch.h"

#include <signal.h>

enum { POLL_MILLISECONDS = 2, MOST_KEPT_BYTES = 64 << 20 };
#define GRACE_NS INT64_C(5000000000)

typedef struct Watch {
    Loop *loop;
    const AppRun *run;
    RunResult *result;
    TracedLaunch traced;
    Connection *streams[2]; // NULL once closed
    VEC(Connection *) dialled_in;
    size_t scanned[2];
    int64_t started_at;
    bool has_exited, is_over, is_interrupted;
} Watch;

bool fail_interrupted(Error *error) { return FAIL(error, ERROR_SYSTEM, "interrupted; nothing was written"); }

static bool port_answers(Loop *loop, uint16_t port) {
    static const char *const hosts[] = {"127.0.0.1", "::1"};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        Error refused;
        Connection *connection = loop_dial_tcp(loop, hosts[i], port, &refused);
        if (connection) {
            connection_close(connection);
            return true;
        }
    }
    return false;
}

static void end_startup(Watch *watch, RunEnd end) {
    watch->is_over = true;
    watch->result->end = end;
    watch->result->elapsed_ns = clock_nanoseconds() - watch->started_at;
}

// A prompt has no newline after it, so an unfinished line is tried too.
static void look_for_line(Watch *watch, size_t stream) {
    Buf *kept = &watch->result->streams[stream];
    for (Str rest = {kept->data + watch->scanned[stream], kept->size - watch->scanned[stream]}; rest.size;) {
        Str line = str_take_until(&rest, '\n');
        size_t end = (size_t)(line.data - kept->data) + line.size;
        if (end < kept->size)
            watch->scanned[stream] = end + 1;
        line.size -= str_ends_with(line, STR("\r"));
        if (regex_matches(watch->run->until.line, line)) {
            kept->size = (size_t)(line.data - kept->data);
            end_startup(watch, RUN_READY);
            return;
        }
    }
}

static void take_stream(Watch *watch, size_t stream, HappeningKind kind) {
    Connection *connection = watch->streams[stream];
    Buf *kept = &watch->result->streams[stream];
    bool is_wanted = !watch->is_over || watch->result->end == RUN_EXITED;
    if (is_wanted && kept->size < MOST_KEPT_BYTES && connection->received.size) {
        buf_add_span(kept, buf_span(&connection->received));
        if (watch->run->until.line)
            look_for_line(watch, stream);
    }
    connection->received.size = 0;
    if (kind == HAPPENED_CLOSE) {
        connection_close(connection);
        watch->streams[stream] = NULL;
    }
}

// Returns false once the deadline has passed.
static bool step(Watch *watch, int64_t deadline, int64_t longest_milliseconds) {
    int64_t left = (deadline - clock_nanoseconds()) / 1000000;
    if (left < 0)
        return false;
    Happening happening = loop_wait(watch->loop, MIN_OF(left + 1, longest_milliseconds));
    if (happening.kind == HAPPENED_INTERRUPT) {
        watch->is_interrupted = true;
    } else if (happening.kind == HAPPENED_EXIT && happening.process == watch->traced.process) {
        watch->has_exited = true;
        watch->result->exit_status = happening.number;
        if (!watch->is_over)
            end_startup(watch, RUN_EXITED);
    } else if (happening.connection &&
               (happening.connection == watch->streams[0] || happening.connection == watch->streams[1])) {
        take_stream(watch, happening.connection == watch->streams[1], happening.kind);
    } else if (happening.kind == HAPPENED_ACCEPT) {
        VEC_PUSH(&watch->dialled_in, happening.connection);
    } else if (watch->run->preset) {
        tracer_handle(&watch->traced.tracer, happening);
    }
    return !watch->is_interrupted;
}

static void await_startup(Watch *watch) {
    uint16_t port = watch->run->until.port;
    while (!watch->is_over &&
           step(watch, watch->started_at + watch->run->timeout_ns, port ? POLL_MILLISECONDS : INT64_MAX))
        if (port && !watch->is_over && port_answers(watch->loop, port))
            end_startup(watch, RUN_READY);
    if (!watch->is_over)
        end_startup(watch, RUN_TIMED_OUT);
}

static void finish_trace(Watch *watch) {
    Tracer *tracer = &watch->traced.tracer;
    tracer_stop(tracer);
    for (int64_t deadline = clock_nanoseconds() + 6 * GRACE_NS;
         tracer->state != TRACER_ENDED && step(watch, deadline, INT64_MAX);)
        continue;
}

static void end_app(Watch *watch) {
    process_interrupt(watch->traced.process, SIGTERM);
    for (int64_t deadline = clock_nanoseconds() + GRACE_NS;
         !watch->has_exited && !watch->is_interrupted && step(watch, deadline, INT64_MAX);)
        continue;
    process_kill(watch->traced.process);
    while (!watch->has_exited)
        step(watch, INT64_MAX, POLL_MILLISECONDS);
    // A child that it left may hold the streams open.
    for (int64_t deadline = clock_nanoseconds() + GRACE_NS / 5;
         (watch->streams[0] || watch->streams[1]) && step(watch, deadline, INT64_MAX);)
        continue;
    // A runtime dials again after each command, and its last call may still be waiting to be accepted.
    for (int64_t deadline = clock_nanoseconds() + GRACE_NS / 500; watch->run->preset && step(watch, deadline, 1);)
        continue;
    for (size_t i = 0; i < COUNT_OF(watch->streams); i++)
        if (watch->streams[i])
            connection_close(watch->streams[i]);
}

// The loop outlives this run, and the next one must hear nothing of it.
static void hang_up(Watch *watch) {
    for (size_t i = 0; i < watch->dialled_in.count; i++)
        connection_close(watch->dialled_in.items[i]);
    VEC_FREE(&watch->dialled_in);
}

static bool start(Watch *watch, Error *error) {
    const AppRun *run = watch->run;
    if (run->until.port && port_answers(watch->loop, run->until.port))
        return FAIL(error, ERROR_INPUT,
                    "port %u answers before the app has started; stop the program that listens there", run->until.port);
    Launch launch = {.arguments = run->command, .streams = STREAMS_CAPTURED};
    watch->started_at = clock_nanoseconds();
    if (run->preset)
        return traced_launch_start(&watch->traced, watch->loop, &launch, run->preset, run->trace, error);
    watch->traced.process = loop_spawn(watch->loop, &launch, error);
    return watch->traced.process != NULL;
}

bool run_app(Loop *loop, const AppRun *run, RunResult *result, Error *error) {
    Watch watch = {.loop = loop, .run = run, .result = result};
    bool ran = start(&watch, error);
    if (ran) {
        watch.streams[0] = process_output(watch.traced.process);
        watch.streams[1] = process_errors(watch.traced.process);
        await_startup(&watch);
        if (run->preset && !run->preset->needs_shutdown && !watch.is_interrupted)
            finish_trace(&watch);
        end_app(&watch);
        if (run->preset && !watch.is_interrupted)
            finish_trace(&watch);
        ran = watch.is_interrupted ? fail_interrupted(error)
                                   : !run->preset || traced_launch_check(&watch.traced, run->command[0], error);
    }
    hang_up(&watch);
    traced_launch_free(&watch.traced);
    return ran;
}

void run_result_free(RunResult *result) {
    buf_free(&result->streams[0]);
    buf_free(&result->streams[1]);
}
