#include "aotkit/tune.h"
#include "cli/trial_options.h"
#include "os/terminal/status_line.h"

static int run(Invocation *call) {
    aotkit_tune_options options = {
        .max_growth = cli_value(call, "max-growth"),
        .crossgen2 = cli_value(call, "crossgen2"),
        .runtime = cli_value(call, "runtime"),
        .composite = cli_has(call, "composite"),
        .allows_untiered = cli_has(call, "allow-untiered"),
        .skips_cache = cli_has(call, "no-cache"),
        .preload = cli_chosen(call, "preload", AOTKIT_PRELOAD_AUTO),
        .settings = cli_values(call, "setting"),
        .tries_settings = cli_has(call, "try-settings"),
    };
    if (!cli_require(call, "output") || !CLI_READ_TRIAL(call, &options))
        return cli_finish(call, false);
    status_line_begin();
    return cli_report_beside_output(call, aotkit_tune(call->context, &options));
}

static const Option options[] = {
    {"output", 'o', "FOLDER", "where the tuned copy of the app goes"},
    TRIAL_OPTIONS,
    {"runtime", 0, "RID", "compile for another platform, such as linux-arm64 (default: this one)"},
    {"max-growth", 0, "N%", "how much larger than the app's folder the output may be"},
    {"composite", 0, NULL, "compile a self-contained app's framework into one image; this takes minutes"},
    {"preload", 0, "auto|always|never",
     "load the app's code ahead of it on a second core (default: auto, if it gains)"},
    {"try-settings", 0, NULL, "also measure the runtime settings that trade something for a faster start"},
    {"setting", 0, "NAME", "apply such a setting, as --try-settings names it" REPEATS},
    {"allow-untiered", 0, NULL, "precompile even if tiered compilation is off, which slows hot code"},
    {"runs", 0, "N", "time each build this often (default: 6 to 15 times, until the gain shows)"},
    {"crossgen2", 0, "FILE", "the compiler to use (default: the runtime's own, from NuGet)"},
    {"no-cache", 0, NULL, "compile every assembly afresh, and keep no image for the next run"},
    {0},
};

const Command command_tune = {
    .name = "tune",
    .operands = "-o FOLDER -- COMMAND...",
    .summary = "Record a published app, and write a precompiled copy that starts faster",
    .details = "The copy has all the code that PublishReadyToRun=true gives, and also the generic code that the JIT\n"
               "would still have to compile. On .NET 10, a second thread loads that code ahead of the app. aotkit\n"
               "runs the command some 30 to 80 times, on copies of the app's folder and with nothing on its standard\n"
               "input, so the command must be safe to repeat. Start-up ends when the app exits, unless an option\n"
               "says otherwise. A build that exits, prints or answers differently from the original is rejected. The\n"
               "output's aotkit/ folder has the files with which 'dotnet publish' makes the same build.",
    .examples = "aotkit tune -o out -- dotnet publish/App.dll\n"
                "aotkit tune -o out --request http://127.0.0.1:5000/orders -- publish/Api\n"
                "aotkit tune -o out --until-port 5000 --drive ./smoke-test.sh --runtime linux-arm64 -- publish/Api",
    .options = options,
    .section = SECTION_RECORD,
    .flags = RUNS_PROGRAM | PRINTS_REPORT,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
