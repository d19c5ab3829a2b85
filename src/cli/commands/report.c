#include "aotkit/page.h"
#include "cli/command.h"

static int run(Invocation *call) {
    aotkit_page_options options = {
        .baselines = cli_values(call, "baseline"),
        .references = cli_values(call, "reference"),
        .title = cli_value(call, "title"),
        .skip_graph = cli_has(call, "no-graph"),
    };
    return cli_finish(call, cli_require(call, "output") &&
                                aotkit_write_page(call->context, call->operands, &options, cli_value(call, "output")));
}

static const Option options[] = {
    {"output", 'o', "FILE", "the page to write"},
    {"baseline", 0, "FILE", "show the change from this file; may be given once for each kind of file"},
    {"reference", 'r', "PATH", "assemblies of a trace or image: a file, folder or glob; may be repeated"},
    {"title", 0, "TEXT", "the page's heading (default: the first file's name)"},
    {"no-graph", 0, NULL, "leave out 'why is this here', which reads the dependency graphs"},
    {0},
};

const Command command_report = {
    .name = "report",
    .operands = "FILE... -o PAGE.html",
    .summary = "Write one offline page that shows where start-up time and bytes go",
    .details = "FILE is a trace, a Mono methods.txt, a .mibc or .aotprofile, a .mstat, a ReadyToRun image, a folder\n"
               "of images, or tune.json. The page needs no network and no server.",
    .examples = "aotkit report app.nettrace -o report.html\n"
                "aotkit report app.nettrace app.mibc publish/ -o report.html\n"
                "aotkit report new.mstat --baseline old.mstat -o report.html",
    .options = options,
    .section = SECTION_READ,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
