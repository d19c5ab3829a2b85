#include "aotkit/jit.h"
#include "cli/trace_options.h"
#include "render/render.h"

static int run(Invocation *call) {
    aotkit_jit_options options = {
        .by = cli_value(call, "by"),
        .sort = cli_value(call, "sort"),
        .tree = cli_has(call, "tree"),
        .includes = cli_values(call, "include"),
        .excludes = cli_values(call, "exclude"),
        .until = cli_value(call, "until"),
        .reasons = cli_values(call, "reason"),
        .references = cli_values(call, "reference"),
        .profile = cli_value(call, "profile"),
    };
    bool shows_top = !options.tree && (call->format == AOTKIT_TABLE || call->format == AOTKIT_MARKDOWN);
    options.rows = call->rows == AOTKIT_DEFAULT_ROWS && shows_top ? DEFAULT_ROWS_SHOWN : call->rows;
    bool sound = cli_launch(call, cli_value(call, "launch"), &options.launch) && cli_process(call, &options.process) &&
                 check_output_is_no_input(cli_value(call, "output"), (const char *[]){options.profile, NULL},
                                          &call->context->error);
    return cli_report(call, sound ? aotkit_jit(call->context, call->operands[0], &options) : NULL);
}

static const Option options[] = {
    {"by", 0, "GROUP", "method (the default), type, namespace, assembly, tier, thread, reason, launch or compile"},
    {"sort", 0, "ORDER", "delay (the default), self, total, count, il, native, start or name"},
    {"tree", 0, NULL, "show each compile in order, under the one that it is nested in"},
    {"include", 0, "REGEX", "keep only the methods that match; may be repeated"},
    {"exclude", 0, "REGEX", "drop the methods that match; may be repeated"},
    {"until", 0, "TIME|REGEX", "stop at this time, such as 500ms, or at the first method that matches"},
    {"reason", 0, "REASON|all", "keep only the compiles with this reason, and show the evidence; may be repeated"},
    {"reference", 'r', "PATH", "the app's assemblies, if they have moved: a file, folder or glob; may be repeated"},
    {"profile", 0, "MIBC", "the profile that the app was precompiled with, to tell reasons apart"},
    {"launch", 0, "N|last|all", "of a Mono log that holds several launches (default: all, added up)"},
    {"process", 0, "PID", "of a trace that holds several processes (default: all, added up)"},
    {0},
};

const Command command_jit = {
    .name = "jit",
    .operands = "FILE",
    .summary = "Say what the JIT cost, and why each method was not precompiled",
    .details = "FILE is a .nettrace or Mono's methods.txt. Delay is the time for which a thread of the app waited,\n"
               "without nested compiles; Total includes them. Promotion to tier 1 runs in the background.",
    .examples = "aotkit jit app.nettrace --by reason\n"
                "aotkit jit app.nettrace --reason version_bubble\n"
                "aotkit jit app.nettrace --by assembly --until 'MainWindow.OnOpened'\n"
                "aotkit jit methods.txt --launch last --tree",
    .options = options,
    .section = SECTION_READ,
    .flags = PRINTS_REPORT,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
