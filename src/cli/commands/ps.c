#include "aotkit/record.h"
#include "cli/command.h"

static int run(Invocation *call) { return cli_report(call, aotkit_processes(call->context)); }

const Command command_ps = {
    .name = "ps",
    .operands = "",
    .summary = "List the .NET processes that can be traced",
    .examples = "aotkit ps\n"
                "aotkit record -p 4711 --profile cpu --duration 10s",
    .section = SECTION_RECORD,
    .flags = PRINTS_REPORT,
    .run = run,
};
