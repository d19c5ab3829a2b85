#include "aotkit/profile.h"
#include "cli/options.h"

static int run(Invocation *call) {
    aotkit_profile *profile = aotkit_profile_open(call->context, call->operands[0]);
    bool dumped = profile && aotkit_profile_dump(profile, cli_value(call, "output"));
    aotkit_profile_free(profile);
    return cli_finish(call, dumped);
}

static const Option options[] = {
    OUTPUT_OPTION,
    {"format", 0, "json", "the only format; 'aotkit info' gives a table"},
    {0},
};

const Command command_mibc_dump = {
    .name = "mibc dump",
    .operands = "FILE",
    .summary = "Print a profile as dotnet-pgo's JSON",
    .examples = "aotkit mibc dump app.mibc | jq -r '.Methods[].Method'",
    .options = options,
    .section = SECTION_PROFILE,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
