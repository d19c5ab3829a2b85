#include "aotkit/shrink.h"
#include "cli/options.h"

static int run(Invocation *call) {
    aotkit_shrink_options options = {.traces = cli_values(call, "trace"),
                                     .runtime = cli_value(call, "runtime"),
                                     .publish_arguments = cli_values(call, "publish-argument"),
                                     .measure = cli_has(call, "measure")};
    return cli_report(call, aotkit_shrink(call->context, call->operands[0], &options));
}

static const Option options[] = {
    {"measure", 0, NULL, "publish the project with each setting, in a temporary folder, and show what it really saves"},
    {"publish-argument", 0, "TEXT", "with --measure, an argument that your own 'dotnet publish' has" REPEATS},
    {"trace", 0, "TRACE", "also list the assemblies that were never loaded in this trace" REPEATS},
    {"runtime", 0, "RID", "the platform on which the app will run, such as win-x64 (default: this one)"},
    {0},
};

const Command command_shrink = {
    .name = "shrink",
    .operands = "PATH",
    .summary = "List the changes that would make a published app smaller",
    .details = "PATH is a project's folder, or anything that 'aotkit size --on-disk' reads. Each row is a change,\n"
               "with the bytes that it saves, what it costs, and the line to paste into the project. Nothing is\n"
               "edited. For the best advice on a Native AOT app, first publish it with this command:\n"
               "  dotnet publish -p:IlcGenerateMstatFile=true -p:IlcGenerateDgmlFile=true\n"
               "For close figures for your own calls, also put <IlcArg Include=\"--scanfulllog\" /> in an ItemGroup.",
    .examples = "aotkit shrink .\n"
                "aotkit shrink publish --trace app.nettrace\n"
                "aotkit shrink . --measure --publish-argument=-p:PublishTrimmed=true",
    .options = options,
    .section = SECTION_SIZE,
    .flags = PRINTS_REPORT,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
