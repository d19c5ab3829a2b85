#include "aotkit/trace.h"
#include "cli/command.h"

static int run(Invocation *call) {
    if (!cli_has(call, "count"))
        return cli_usage_error(call, "--count is needed");
    return cli_report(call, aotkit_count_events(call->context, call->operands[0]));
}

const Command command_events = {
    .name = "events",
    .operands = "TRACE --count",
    .summary = "Count a trace's events",
    .examples = "aotkit events app.nettrace --count",
    .options = (const Option[]){{"count", 0, NULL, "count the events by provider and id"}, {0}},
    .section = SECTION_READ,
    .flags = PRINTS_REPORT,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
