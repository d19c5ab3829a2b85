#include "aotkit/diff.h"
#include "cli/command.h"

static int run(Invocation *call) {
    aotkit_diff_options options = {
        .by = cli_value(call, "by"),
        .includes = cli_values(call, "include"),
        .excludes = cli_values(call, "exclude"),
        .references = cli_values(call, "reference"),
        .until = cli_value(call, "until"),
    };
    return cli_report(call, aotkit_diff(call->context, call->operands[0], call->operands[1], &options));
}

static const Option options[] = {
    {"by", 0, "GROUP", "what a row stands for, such as method, type, namespace or assembly"},
    {"include", 0, "REGEX", "keep only the names that match; may be repeated"},
    {"exclude", 0, "REGEX", "drop the names that match; may be repeated"},
    {"reference", 'r', "PATH", "traces and profiles: assemblies, as a file, folder or glob; may be repeated"},
    {"until", 0, "TIME|REGEX", "traces and logs: stop at this time, or at the first method that matches"},
    {0},
};

const Command command_diff = {
    .name = "diff",
    .operands = "BEFORE AFTER",
    .summary = "Compare two traces, logs, profiles or size reports",
    .examples = "aotkit diff before.nettrace after.nettrace\n"
                "aotkit diff old.mibc new.mibc\n"
                "aotkit diff main.mstat pr.mstat --by type --format markdown",
    .options = options,
    .section = SECTION_READ,
    .flags = PRINTS_REPORT,
    .fewest_operands = 2,
    .most_operands = 2,
    .run = run,
};
