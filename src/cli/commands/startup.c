#include "aotkit/startup.h"
#include "base/duration.h"
#include "cli/trial_options.h"
#include "os/files/output.h"

static int run(Invocation *call) {
    aotkit_startup_options options = {
        .command = call->runs_program ? call->operands : NULL,
        .trace = call->runs_program ? NULL : call->operands[0],
        .by = cli_value(call, "by"),
        .own = cli_values(call, "own"),
        .save_trace = cli_value(call, "save-trace"),
        .allows_failure = cli_has(call, "allow-failure"),
    };
    if (!CLI_READ_RUN(call, &options) || !cli_trial_limits(call, &options.runs, &options.timeout_ns) ||
        !cli_positive(call, "recordings", UINT32_MAX, &options.recordings) ||
        !cli_process(call, CLI_PROCESS(options.process)) ||
        !duration_parse(cli_value(call, "until"), "--until", &options.until_ns, &call->error) ||
        !check_output_is_no_input(options.save_trace, call->operands, &call->error))
        return cli_finish(call, false);
    return cli_report(call, aotkit_startup(call->context, &options));
}

static const Option options[] = {
    {"by", 0, "both|cause|call|assembly|phase|remedy", "what a row stands for (default: both a cause and a call)"},
    {"own", 0, "NAME", "an assembly that is the app's own, such as 'Shop.*' (default: its projects)" REPEATS},
    RUN_OPTIONS,
    {"runs", 0, "N", "untraced runs to time, each followed by a lightly traced one (default: 5)"},
    {"recordings", 0, "N", "fully traced runs (default: 3, or 5 if they differ)"},
    {"save-trace", 0, "TRACE", "keep the first recording in this file"},
    {"allow-failure", 0, NULL, "accept an app, request or driver that reports failure"},
    TIMEOUT_OPTION,
    {"until", 0, "TIME", "for a trace, the start ended at this time, such as 900ms"},
    PROCESS_OPTION,
    {0},
};

const Command command_startup = {
    .name = "startup",
    .operands = "-- COMMAND... | TRACE",
    .summary = "Show where the wall time of a start goes, and what would shorten it",
    .details = "The command is run 14 to 20 times where it is, with no input, so it must be safe to repeat.\n"
               "Start-up ends at exit, unless an option says otherwise. The rows follow the critical path across\n"
               "threads, name the app's own call that caused each cost, and add up to the time of an untraced run.\n"
               "Save the report with --format json to compare it later with 'aotkit diff'.",
    .examples = "aotkit startup -- dotnet App.dll\n"
                "aotkit startup --request http://127.0.0.1:5000/orders -- publish/Api\n"
                "aotkit startup --format json -o start.json -- dotnet App.dll\n"
                "aotkit startup app.nettrace --by call",
    .options = options,
    .section = SECTION_RECORD,
    .flags = MAY_RUN_PROGRAM | PRINTS_REPORT,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
