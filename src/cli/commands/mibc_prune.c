#include "cli/profile_options.h"

static int run(Invocation *call) {
    aotkit_check_options options;
    if (!cli_check_options(call, &options) || !cli_require(call, "output"))
        return cli_finish(call, false);
    aotkit_profile *profile = aotkit_profile_open(call->context, call->operands[0]);
    aotkit_report *report = profile ? aotkit_profile_prune(profile, &options) : NULL;
    if (report)
        return cli_save_profile(call, profile, report);
    aotkit_profile_free(profile);
    return cli_finish(call, false);
}

static const Option options[] = {PROFILE_CHECK_OPTIONS, PROFILE_OUTPUT_OPTIONS, {0}};

const Command command_mibc_prune = {
    .name = "mibc prune",
    .operands = "FILE -r PATH... -o FILE",
    .summary = "Drop from a profile what the assemblies no longer have",
    .details = "Run it after trimming or an upgrade: crossgen2 also loses the record after each stale one.",
    .examples = "aotkit mibc prune app.mibc -r obj/Release/net10.0/linux-x64/linked -o trimmed.mibc",
    .options = options,
    .section = SECTION_PROFILE,
    .flags = PRINTS_REPORT | MAY_OVERWRITE_INPUT,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
