#include "jobs/starts/startup.h"

#include "analysis/runs/timings.h"
#include "analysis/starts/accounts.h"
#include "analysis/starts/start_table.h"
#include "base/suggest.h"
#include "base/text.h"
#include "import/starts/start_file.h"
#include "import/starts/trace_start.h"
#include "jobs/starts/launcher.h"
#include "os/files/paths.h"

enum { USUAL_RUNS = 5, USUAL_RECORDINGS = 3, EXTRA_RECORDINGS = 2 };
// Setting up a trace does some of the app's first work for it, so the rows always begin a few milliseconds short.
enum { TOLERATED_SCALING_PERCENT = 15, TOLERATED_SCALING_NS = 20000000 };

bool load_start(Context *context, Input *input, FileKind kind, const aotkit_startup_options *options, Start *start) {
    if (file_gives(kind, GIVES_START_REPORT))
        return start_file_read(input, start, &context->error);
    TraceFile trace;
    if (!trace_file_adopt(&trace, input, kind, &context->error))
        return false;
    StartImport import = {options->process, options->process_name, options->until_ns, options->own};
    StartTimeline timeline = {0};
    bool loaded = trace_import_start(&import, &trace, &timeline, &context->warnings);
    if (loaded)
        account_for_start(start, &timeline, (Surroundings){0});
    start->advice = trace.source.format->advice;
    start_timeline_free(&timeline);
    trace_file_close(&trace);
    return loaded;
}

typedef struct Misplaced {
    bool is_given;
    const char *name;
} Misplaced;

static bool refuse_options(const Misplaced *options, size_t count, const char *only_for, Error *error) {
    for (size_t i = 0; i < count; i++)
        if (options[i].is_given)
            return FAIL(error, ERROR_USAGE, "the option '%s' is only for %s; leave it out", options[i].name, only_for);
    return true;
}

static bool read_trace(Context *context, const aotkit_startup_options *options, Start *start) {
    const Misplaced misplaced[] = {
        {options->until_output, "until_output"},
        {options->until_port, "until_port"},
        {options->requests, "requests"},
        {options->headers, "headers"},
        {options->drive, "drive"},
        {options->runs, "runs"},
        {options->recordings, "recordings"},
        {options->save_trace, "save_trace"},
        {options->timeout_ns, "timeout_ns"},
    };
    Input input;
    FileKind kind;
    if (!refuse_options(misplaced, COUNT_OF(misplaced), "a command that is started here", &context->error) ||
        !open_as(&input, options->trace, GIVES_EVENTS, "a trace, or a command after '--',", &kind, &context->error))
        return false;
    bool loaded = load_start(context, &input, kind, options, start);
    input_close(&input);
    return loaded && (start->traced_ns ||
                      FAIL_IN(&context->error, options->trace, ERROR_INPUT, "the trace shows nothing of a start; %s",
                              ADVICE_OR(start->advice, for_starts, "record one with 'aotkit startup -- COMMAND'")));
}

static bool time_both_ways(Launcher *launcher, Launched *app) {
    return launcher_time(launcher, app) && launcher_pace(launcher, app);
}

// Timings and recordings take turns, so that both meet the same load on the machine.
static bool take_turns(Launcher *launcher, Launched *app, const aotkit_startup_options *options) {
    size_t runs = options->runs ? options->runs : USUAL_RUNS;
    size_t recordings = options->recordings ? options->recordings : USUAL_RECORDINGS;
    progress_stage(1 + 2 * runs + recordings, "timing and recording the start");
    for (size_t i = 0; i < MAX_OF(runs, recordings); i++)
        if ((i < runs && !time_both_ways(launcher, app)) ||
            (i < recordings && !launcher_record(launcher, app, i ? NULL : options->save_trace)))
            return false;
    if (options->recordings || !recordings_disagree(app))
        return true;
    progress_stage((options->runs ? 1 : 3) * (uint64_t)EXTRA_RECORDINGS,
                   "recording again, because the recordings differ");
    for (size_t i = 0; i < EXTRA_RECORDINGS; i++)
        if (!launcher_record(launcher, app, NULL) || (!options->runs && !time_both_ways(launcher, app)))
            return false;
    return true;
}

static void warn_of_noise(const Start *start, Warnings *warnings) {
    if (start->slowest_ns - start->fastest_ns > start_wall_ns(start) / 2)
        warnings_add(
            warnings, "noisy_timings", start->runs,
            "the %u untraced runs differ by more than half their time, so the figures are rough; try a quieter "
            "machine, or raise the option 'runs'",
            start->runs);
    else if (llabs(start->paced_ns - start_wall_ns(start)) >
             MAX_OF(start_wall_ns(start) / 100 * TOLERATED_SCALING_PERCENT, TOLERATED_SCALING_NS))
        warnings_add(warnings, "scaled_rows", 0,
                     "the rows added up to %s before they were scaled to the untraced time, so they are rough; try a "
                     "quieter machine, or raise the option 'runs'",
                     text_duration(start->paced_ns).text);
}

static bool run_command(Context *context, const aotkit_startup_options *options, Start *start) {
    Error *error = &context->error;
    const Misplaced misplaced[] = {{options->process || options->process_name, "process"},
                                   {options->until_ns, "until_ns"}};
    if (!refuse_options(misplaced, COUNT_OF(misplaced), "a trace", error))
        return false;
    if (MAX_OF(options->runs, options->recordings) > MOST_TIMINGS)
        return FAIL(error, ERROR_USAGE, "the option 'runs' and the option 'recordings' may each be %d at most",
                    MOST_TIMINGS);
    const char *saved = options->save_trace;
    if (saved && (strcmp(saved, "-") == 0 || path_kind(saved) == PATH_OTHER))
        return FAIL(error, ERROR_USAGE, "the option 'save_trace' must name a file, because the trace is read back");
    Launcher launcher = {context, options->timeout_ns, options->allows_failure, .own = options->own};
    Launched app = {.command = options->command};
    bool ran = launcher_open(&launcher, &RUN_DESCRIPTION_OF(options)) && take_turns(&launcher, &app, options);
    progress_end_stage();
    if (ran) {
        launched_start(&app, start);
        warn_of_noise(start, &context->warnings);
    }
    launched_free(&app);
    launcher_close(&launcher);
    return ran;
}

Report *startup_report(Context *context, const aotkit_startup_options *options) {
    bool has_command = options->command && *options->command;
    int by = START_BY_BOTH;
    Start start = {0};
    Report *report = report_new("startup");
    bool measured = (has_command != (options->trace != NULL) ||
                     FAIL(&context->error, ERROR_USAGE, "give either a command or a trace")) &&
                    choose_word(options->by, START_GROUPINGS, "the option 'by'", &by, &context->error) &&
                    (has_command ? run_command : read_trace)(context, options, &start);
    if (measured)
        report_start(report, &start, (StartGrouping)by);
    start_free(&start);
    return report_if(measured, report);
}
