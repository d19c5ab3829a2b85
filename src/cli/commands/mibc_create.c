#include "aotkit/profile.h"
#include "base/text.h"
#include "cli/command.h"

static int run(Invocation *call) {
    if (!cli_require(call, "output"))
        return cli_finish(call, false);
    const char *output = cli_value(call, "output");
    aotkit_profile *profile = aotkit_profile_create(
        call->context, call->operands, &(aotkit_create_options){.references = cli_values(call, "reference")});
    int status = cli_finish(call, profile && aotkit_profile_save(profile, output));
    if (status == EXIT_DONE)
        cli_say(NULL, "wrote %s to %s", text_plural(aotkit_profile_methods(profile), "method").text, output);
    aotkit_profile_free(profile);
    return status;
}

static const Option options[] = {
    {"output", 'o', "FILE", "the profile to write: a zip, or a bare PE if the name ends in .dll"},
    {"reference", 'r', "PATH",
     "assemblies that are not at their traced paths: a file, folder or glob; may be repeated"},
    {0},
};

const Command command_mibc_create = {
    .name = "mibc create",
    .operands = "TRACE... -o FILE",
    .summary = "Make a profile of the methods that ran in traces",
    .details = "The assemblies must be the traced builds. They are found where the trace says they were.",
    .examples = "aotkit mibc create app.nettrace -o app.mibc\n"
                "aotkit mibc create phone.nettrace -r obj/Release/linked -o app.mibc",
    .options = options,
    .section = SECTION_PROFILE,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
