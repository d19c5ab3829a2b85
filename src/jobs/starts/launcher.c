#include "jobs/starts/launcher.h"

#include "analysis/runs/timings.h"
#include "analysis/starts/overhead.h"
#include "base/sort.h"
#include "collect/run_faults.h"
#include "import/starts/trace_start.h"
#include "os/files/output.h"
#include "os/files/paths.h"

#define DEFAULT_TIMEOUT_NS INT64_C(120000000000)

bool launcher_open(Launcher *launcher, const RunDescription *description) {
    Error *error = &launcher->context->error;
    if (launcher->timeout_ns < 0)
        return FAIL(error, ERROR_USAGE, "the option 'timeout_ns' must not be negative");
    launcher->timeout_ns = launcher->timeout_ns ? launcher->timeout_ns : DEFAULT_TIMEOUT_NS;
    return run_plan_read(&launcher->plan, description, error) && (launcher->loop = loop_new(error)) &&
           (launcher->folder = path_make_private_folder(error));
}

void launcher_close(Launcher *launcher) {
    if (launcher->folder)
        path_remove_tree(launcher->folder);
    free(launcher->folder);
    if (launcher->loop)
        loop_free(launcher->loop);
    run_plan_free(&launcher->plan);
    arena_free(&launcher->arena);
}

void launched_free(Launched *app) {
    for (size_t i = 0; i < app->recordings.count; i++)
        start_free(&app->recordings.items[i]);
    VEC_FREE(&app->recordings);
    VEC_FREE(&app->timings);
    pace_free(&app->pace);
}

static uint64_t hash_of_statuses(const RunResult *result) {
    const Transcript *transcript = &result->transcript;
    uint64_t hash =
        key_pair(result->end == RUN_EXITED ? (uint32_t)result->exit_status : 0, (uint32_t)transcript->driver_status);
    for (size_t i = 0; i < transcript->answers.count; i++)
        hash = hash_u64(hash) + (uint64_t)transcript->answers.items[i].status;
    return hash;
}

// An app that fails takes another path than the one that was meant, and usually a shorter one.
static bool judge(Launcher *launcher, Launched *app, const RunResult *result) {
    Arena *arena = &launcher->arena;
    const char *fault = run_breakdown(&launcher->plan, launcher->timeout_ns, result, arena);
    const char *advice = run_timeout_advice(&launcher->plan, result);
    app->statuses = hash_of_statuses(result);
    app->failure = result->end == RUN_EXITED && result->exit_status
                       ? arena_printf(arena, "it exited with status %d", result->exit_status).data
                       : workload_failure(&launcher->plan, &result->transcript, arena);
    if (!fault && !launcher->allows_failure) {
        fault = app->failure;
        advice = "; if that is meant, add the option 'allows_failure'";
    }
    bool names_app = str_equal_ignoring_case(path_stem(str_from(app->command[0])), STR("dotnet")) && app->command[1];
    return !fault ||
           FAIL_IN(&launcher->context->error, app->command[names_app], ERROR_INPUT,
                   "the start cannot be measured: %s%s", with_complaint(fault, &result->transcript, arena), advice);
}

static bool launch(Launcher *launcher, Launched *app, const Preset *preset, Sink *trace, RunResult *result) {
    AppRun run = {.launch.arguments = app->command,
                  .plan = &launcher->plan,
                  .timeout_ns = launcher->timeout_ns,
                  .preset = preset,
                  .trace = trace};
    *result = (RunResult){0};
    bool ran = run_app(launcher->loop, &run, result, &launcher->context->error) && judge(launcher, app, result);
    transcript_free(&result->transcript);
    progress_step();
    return ran;
}

bool launcher_time(Launcher *launcher, Launched *app) {
    RunResult result;
    if (!app->is_warm && !launch(launcher, app, NULL, NULL, &result))
        return false;
    app->is_warm = true;
    if (!launch(launcher, app, NULL, NULL, &result))
        return false;
    VEC_PUSH(&app->timings, result.elapsed_ns);
    return true;
}

// On Linux and Windows the runtime reads the same clock as we do. Elsewhere the trace began when the runtime agreed.
static int64_t trace_began_at(const TraceHeader *header, const RunResult *result) {
    double on_our_clock = (double)header->start_ticks * (1e9 / (double)header->ticks_per_second);
    bool is_same_clock = on_our_clock > (double)result->launched_at && on_our_clock <= (double)result->traced_at;
    return is_same_clock ? (int64_t)on_our_clock : result->traced_at;
}

// Free the timeline even after a failure.
typedef struct Recording {
    StartTimeline timeline;
    Surroundings surroundings;
    int64_t elapsed_ns;
} Recording;

static bool read_recording(Launcher *launcher, const char *path, const RunResult *result, Warnings *warnings,
                           Recording *recording) {
    TraceFile trace;
    if (!trace_file_open(&trace, path, &launcher->context->error))
        return false;
    int64_t began_at = trace_began_at(trace.source.header, result), ended_at = result->launched_at + result->elapsed_ns;
    bool exited = result->end == RUN_EXITED;
    StartImport import = {.until_ns = exited ? 0 : MAX_OF(ended_at - began_at, 1), .own = launcher->own};
    bool read = trace_import_start(&import, &trace, &recording->timeline, warnings);
    recording->timeline.shows_exit = exited;
    recording->elapsed_ns = result->elapsed_ns;
    recording->surroundings = (Surroundings){
        .host_ns = began_at - result->launched_at,
        .requests_ns = result->requested_at ? MAX_OF(result->requested_at - began_at, 1) : 0,
        .exit_ns = exited ? MAX_OF(ended_at - result->flushed_at, 0) : 0,
    };
    trace_file_close(&trace);
    return read;
}

static bool record(Launcher *launcher, Launched *app, PresetKind preset, const char *trace, Warnings *warnings,
                   Recording *recording) {
    Error *error = &launcher->context->error;
    trace = trace ? trace : arena_printf(&launcher->arena, "%s/start.nettrace", launcher->folder).data;
    Output output = {0};
    RunResult result;
    bool recorded = output_open(&output, trace, error) &&
                    launch(launcher, app, preset_of(preset), &output.sink, &result) && output_commit(&output, error);
    output_discard(&output);
    return recorded && read_recording(launcher, trace, &result, warnings, recording);
}

bool launcher_record(Launcher *launcher, Launched *app, const char *trace) {
    Recording recording = {0};
    bool recorded = record(launcher, app, PRESET_WALL, trace, &launcher->context->warnings, &recording);
    if (recorded) {
        Start start = {0};
        account_for_start(&start, &recording.timeline, recording.surroundings);
        // An app that exits also lists all its code for the trace first.
        start.tracing_ns += recording.elapsed_ns - start.traced_ns;
        start.traced_ns = recording.elapsed_ns;
        VEC_PUSH(&app->recordings, start);
    }
    start_timeline_free(&recording.timeline);
    return recorded;
}

bool launcher_pace(Launcher *launcher, Launched *app) {
    Recording recording = {0};
    Warnings of_what_it_lacks = {0};
    bool recorded = record(launcher, app, PRESET_LANDMARKS, NULL, &of_what_it_lacks, &recording);
    if (recorded)
        pace_add(&app->pace, &recording.timeline, recording.surroundings);
    warnings_free(&of_what_it_lacks);
    start_timeline_free(&recording.timeline);
    return recorded;
}

static int fastest_first(const void *starts, uint32_t a, uint32_t b) {
    return COMPARE(((const Start *)starts)[a].traced_ns, ((const Start *)starts)[b].traced_ns);
}

// Other work on the machine only ever slows a run, and distorts its shares, so the slower half is set aside.
static size_t kept_count(const Launched *app) { return (app->recordings.count + 1) / 2; }

bool recordings_disagree(const Launched *app) {
    enum { TOLERATED_PERCENT = 15 };
    uint32_t *order = sorted_indexes(app->recordings.count, fastest_first, app->recordings.items);
    int64_t fastest_ns = app->recordings.items[order[0]].traced_ns;
    int64_t slowest_ns = app->recordings.items[order[kept_count(app) - 1]].traced_ns;
    free(order);
    return slowest_ns - fastest_ns > fastest_ns / 100 * TOLERATED_PERCENT;
}

void launched_start(Launched *app, Start *start) {
    int64_t untraced_ns = estimate_median(app->timings.items, app->timings.count).median;
    uint32_t *order = sorted_indexes(app->recordings.count, fastest_first, app->recordings.items);
    VEC(const Start *) kept = {0};
    for (size_t i = 0; i < kept_count(app); i++) {
        remove_overhead(&app->recordings.items[order[i]], &app->pace, untraced_ns);
        VEC_PUSH(&kept, &app->recordings.items[order[i]]);
    }
    average_starts(start, kept.items, kept.count);
    start->runs = (uint32_t)app->timings.count;
    start->recordings = (uint32_t)app->recordings.count;
    start->fastest_ns = INT64_MAX;
    for (size_t i = 0; i < app->timings.count; i++) {
        start->fastest_ns = MIN_OF(start->fastest_ns, app->timings.items[i]);
        start->slowest_ns = MAX_OF(start->slowest_ns, app->timings.items[i]);
    }
    VEC_FREE(&kept);
    free(order);
}
