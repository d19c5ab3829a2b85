#include "aotkit/tune.h"
#include "base/duration.h"
#include "cli/options.h"
#include "os/progress.h"

static void say(void *context, const char *message) {
    (void)context;
    cli_say(NULL, "%s", message);
}

static int run(Invocation *call) {
    uint64_t runs = 0;
    uint32_t port = 0;
    aotkit_tune_options options = {
        .output = cli_value(call, "output"),
        .command = call->operands,
        .scenarios = cli_values(call, "scenario"),
        .until_output = cli_value(call, "until-output"),
        .max_growth = cli_value(call, "max-growth"),
        .crossgen2 = cli_value(call, "crossgen2"),
        .replaces_output = cli_has(call, "force"),
        .announce = say,
    };
    if (!cli_require(call, "output") || !cli_number(call, "runs", &runs) ||
        !cli_positive(call, "until-port", UINT16_MAX, &port) ||
        !duration_parse(cli_value(call, "timeout"), "--timeout", &options.timeout_ns, &call->context->error))
        return cli_finish(call, false);
    options.until_port = (uint16_t)port;
    options.runs = (uint32_t)(cli_has(call, "runs") ? MAX_OF(MIN_OF(runs, UINT32_MAX), 1) : 0);
    progress_begin();
    Report *report = aotkit_tune(call->context, &options);
    bool shown = report && aotkit_report_write(call->context, report, call->format, call->rows, NULL);
    report_free(report);
    return cli_finish(call, shown);
}

static const Option options[] = {
    {"output", 'o', "FOLDER", "where the best copy of the app goes"},
    {"max-growth", 0, "N%", "how much larger than the app's folder the output may be"},
    {"until-output", 0, "REGEX", "start-up ends at a line of output that matches (default: at exit)"},
    {"until-port", 0, "PORT", "start-up ends when this local port answers"},
    {"scenario", 0, "'ARGS'", "also run the app with these arguments for the profile" REPEATS},
    {"runs", 0, "N", "timed runs of each build (default: 15)"},
    {"timeout", 0, "TIME", "the longest that one run may take (default: 2m)"},
    {"crossgen2", 0, "FILE", "the compiler to use (default: the runtime's own, from NuGet)"},
    {"force", 0, NULL, "replace the output folder even if it is not empty"},
    {0},
};

const Command command_tune = {
    .name = "tune",
    .operands = "-o FOLDER -- COMMAND...",
    .summary = "Precompile a published app in several ways, measure them, and keep the best",
    .details =
        "The command is run over a hundred times, with no input, on copies of the app's folder: it must be safe to\n"
        "repeat. A build that exits or prints differently from the original is rejected. The output folder is the\n"
        "runnable app; its aotkit/ folder has the profile and the MSBuild lines that make the same build.",
    .examples = "aotkit tune -o out -- dotnet publish/App.dll\n"
                "aotkit tune -o out --max-growth 30% --until-output 'Now listening' -- publish/Server",
    .options = options,
    .section = SECTION_RECORD,
    .flags = RUNS_PROGRAM | PRINTS_REPORT,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
