// What the commands that write or check a profile share.
#pragma once

#include "aotkit/profile.h"
#include "cli/options.h"

// clang-format off
#define PROFILE_OUTPUT_OPTIONS \
    {"output", 'o', "FILE", "the profile to write (a name that ends in .dll gets a bare PE, any other a zip)"}, \
    {"uncompressed", 0, NULL, "write a bare PE whatever the name"}, \
    {"mono", 0, NULL, "write for Mono's AOT compiler: a bare PE of the methods alone"}
#define PROFILE_CHECK_OPTIONS \
    REFERENCE_OPTION("the assemblies as they ship"), \
    {"absent", 0, "auto|keep|stale", "assemblies that the references lack (auto: stale if the runtime is among them)"}
// clang-format on

bool cli_check_options(Invocation *call, aotkit_check_options *options);
// Saves the profile as the options ask, prints the report if there is one, and frees both. Returns an exit status;
// a NULL profile means that making it failed.
int cli_save_profile(Invocation *call, aotkit_profile *profile, aotkit_report *report);
