#include "collect/app_run.h"

#include "collect/jobs.h"
#include "collect/throughput.h"
#include "collect/traced_launch.h"

#include <signal.h>

#define GRACE_NS INT64_C(5000000000)

typedef struct Watch {
    Loop *loop;
    const AppRun *run;
    RunResult *result;
    TracedLaunch traced;
    Workload workload;
    VEC(Connection *) dialled_in;
    int64_t started_at, exited_at;
    bool is_interrupted, watches_usage;
} Watch;

// Returns false once the deadline has passed, and on an interrupt.
static bool step(Watch *watch, int64_t deadline) {
    int64_t left = (deadline - clock_nanoseconds()) / 1000000, poll = workload_wait_milliseconds(&watch->workload);
    if (left < 0)
        return false;
    if (watch->watches_usage) {
        ProcessUsage now = process_usage(watch->traced.process), *most = &watch->result->usage;
        *most =
            (ProcessUsage){MAX_OF(most->peak_memory, now.peak_memory), MAX_OF(most->processor_ns, now.processor_ns)};
        poll = 1;
    }
    Happening happening = loop_wait(watch->loop, poll == WAIT_FOREVER ? left + 1 : poll);
    if (workload_handle(&watch->workload, happening))
        return !watch->is_interrupted;
    if (happening.kind == HAPPENED_INTERRUPT) {
        watch->is_interrupted = true;
    } else if (happening.kind == HAPPENED_EXIT && happening.process == watch->traced.process) {
        watch->exited_at = clock_nanoseconds();
        watch->result->exit_status = happening.number;
    } else if (happening.kind == HAPPENED_ACCEPT) {
        VEC_PUSH(&watch->dialled_in, happening.connection);
    } else if (watch->run->preset) {
        uint64_t bytes = watch->traced.tracer.bytes;
        tracer_handle(&watch->traced.tracer, happening);
        if (watch->traced.tracer.bytes > bytes)
            watch->result->flushed_at = clock_nanoseconds();
        if (!watch->result->traced_at && watch->traced.tracer.state != TRACER_WAITING)
            watch->result->traced_at = clock_nanoseconds();
    }
    return !watch->is_interrupted;
}

// An app that exits may have said its last, or have been told to exit by its last request or its driver.
static bool may_still_finish(const Watch *watch) {
    const Workload *workload = &watch->workload;
    if (!watch->exited_at)
        return true;
    if (workload->step == WORKLOAD_AWAITS_READINESS)
        return workload->plan->line && workload_has_open_streams(workload);
    return workload->step >= WORKLOAD_REQUESTS && watch->result->exit_status == 0;
}

static void await_startup(Watch *watch) {
    Workload *workload = &watch->workload;
    RunResult *result = watch->result;
    while (workload->step != WORKLOAD_DONE && may_still_finish(watch) &&
           step(watch, watch->started_at + watch->run->timeout_ns))
        continue;
    result->reached = workload->step;
    result->end = workload->step == WORKLOAD_DONE ? RUN_READY : watch->exited_at ? RUN_EXITED : RUN_TIMED_OUT;
    int64_t ended_at = result->end == RUN_READY    ? workload->done_at
                       : result->end == RUN_EXITED ? watch->exited_at
                                                   : clock_nanoseconds();
    result->elapsed_ns = ended_at - watch->started_at;
    result->launched_at = watch->started_at;
    result->requested_at = workload->requested_at;
    workload_cancel(workload);
}

static void sustain_requests(Watch *watch) {
    Throughput throughput = {.plan = watch->run->plan};
    int64_t give_up_at = clock_nanoseconds() + 6 * GRACE_NS;
    loop_start_task(watch->loop, measure_throughput, &throughput);
    while (!throughput.is_done && !watch->exited_at && step(watch, give_up_at))
        continue;
    throughput.is_cancelled = true;
    loop_join_task(watch->loop);
    watch->result->requests_per_second = throughput.per_second;
}

static void finish_trace(Watch *watch) {
    Tracer *tracer = &watch->traced.tracer;
    tracer_stop(tracer);
    for (int64_t deadline = clock_nanoseconds() + 6 * GRACE_NS; tracer->state != TRACER_ENDED && step(watch, deadline);)
        continue;
}

static void end_app(Watch *watch) {
    process_interrupt(watch->traced.process, SIGTERM);
    for (int64_t deadline = clock_nanoseconds() + GRACE_NS;
         !watch->exited_at && !watch->is_interrupted && step(watch, deadline);)
        continue;
    process_kill(watch->traced.process);
    while (!watch->exited_at)
        step(watch, clock_nanoseconds() + GRACE_NS);
    // A child that it left may hold the streams open.
    for (int64_t deadline = clock_nanoseconds() + GRACE_NS / 5;
         workload_has_open_streams(&watch->workload) && step(watch, deadline);)
        continue;
    // A runtime dials again after each command, and its last call may still be waiting to be accepted.
    for (int64_t deadline = clock_nanoseconds() + GRACE_NS / 500; watch->run->preset && step(watch, deadline);)
        continue;
    workload_end(&watch->workload);
}

// The loop outlives this run, and the next one must hear nothing of it.
static void hang_up(Watch *watch) {
    for (size_t i = 0; i < watch->dialled_in.count; i++)
        connection_close(watch->dialled_in.items[i]);
    VEC_FREE(&watch->dialled_in);
}

static bool start(Watch *watch, Error *error) {
    const AppRun *run = watch->run;
    if (!workload_check_addresses(watch->loop, run->plan, error))
        return false;
    Launch launch = run->launch;
    launch.streams = STREAMS_CAPTURED;
    watch->started_at = clock_nanoseconds();
    if (run->preset)
        return traced_launch_start(&watch->traced, watch->loop, &launch, run->preset, run->trace, error);
    watch->traced.process = loop_spawn(watch->loop, &launch, error);
    return watch->traced.process != NULL;
}

static bool check_run(const Watch *watch, Error *error) {
    if (watch->is_interrupted)
        return fail_interrupted(error);
    if (watch->workload.error.code)
        *error = watch->workload.error;
    return !watch->workload.error.code &&
           (!watch->run->preset || traced_launch_check(&watch->traced, watch->run->launch.arguments[0], error));
}

bool run_app(Loop *loop, const AppRun *run, RunResult *result, Error *error) {
    Watch watch = {.loop = loop,
                   .run = run,
                   .result = result,
                   .workload = {.loop = loop, .plan = run->plan, .transcript = &result->transcript}};
    bool ran = start(&watch, error);
    if (ran) {
        workload_begin(&watch.workload, watch.traced.process, STREAMS_CAPTURED);
        watch.watches_usage = run->measures_usage;
        await_startup(&watch);
        watch.watches_usage = false;
        if (run->measures_throughput && result->end == RUN_READY && run->plan->requests.count)
            sustain_requests(&watch);
        if (run->preset && !run->preset->needs_shutdown && !watch.is_interrupted)
            finish_trace(&watch);
        end_app(&watch);
        if (run->preset && !watch.is_interrupted)
            finish_trace(&watch);
        ran = check_run(&watch, error);
    }
    hang_up(&watch);
    traced_launch_free(&watch.traced);
    return ran;
}
