#include "aotkit/page.h"
#include "cli/size_options.h"

static int run(Invocation *call) {
    aotkit_page_options options = {
        .baselines = cli_values(call, "baseline"),
        .references = cli_values(call, "reference"),
        .title = cli_value(call, "title"),
        .skip_graph = cli_has(call, "no-graph"),
        .shows_literals = cli_has(call, "literals"),
        .view = cli_size_view(call),
    };
    bool written = cli_require(call, "output") &&
                   cli_compared_processes(call, CLI_PROCESS(options.process), CLI_PROCESS(options.baseline_process)) &&
                   aotkit_write_page(call->context, call->operands, &options, cli_value(call, "output"));
    return cli_finish_file(call, written);
}

static const Option options[] = {
    {"output", 'o', "FILE", "the page to write"},
    {"baseline", 0, "FILE", "show the change from this file; may be given once for each kind of file"},
    REFERENCE_OPTION("the assemblies of a trace or image"),
    COMPARED_PROCESS_OPTIONS("a baseline"),
    {"title", 0, "TEXT", "the page's heading (default: the name of the first file or its app)"},
    ON_DISK_OPTION(""),
    {"no-graph", 0, NULL, "leave out the page's 'why is this here', so that the dependency graphs are not read"},
    {"literals", 0, NULL, "show the text of the app's string literals, which may hold secrets"},
    {0},
};

const Command command_report = {
    .name = "report",
    .operands = "FILE... -o FILE",
    .summary = "Write one offline page that shows where start-up time and bytes go",
    .details = "Each FILE is a trace, a Mono methods.txt, a profile (.mibc or .aotprofile), a size report (.mstat)\n"
               "or its project's folder, a published app, or the JSON that 'startup', 'tune' or 'native' writes.\n"
               "The page is one HTML file, and needs no network and no server.",
    .examples = "aotkit report app.nettrace -o report.html\n"
                "aotkit report app.nettrace app.mibc publish/ -o report.html\n"
                "aotkit report new.mstat --baseline old.mstat -o report.html",
    .options = options,
    .section = SECTION_COMPARE,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
