// A published program: the sections of an ELF, PE or Mach-O file, and the assemblies of a single-file app.
#include "support/harness.h"

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = fuzz_file("app", input);
    aotkit_create_options create = {.references = LIST(path)};
    switch (fuzz_choice(4)) {
    case 0: fuzz_show(context, aotkit_info(context, path)); break;
    case 1: fuzz_use_profile(context, aotkit_profile_create(context, LIST("with/methods.txt"), &create)); break;
    default:
        fuzz_use_sizes(context,
                       aotkit_sizes_open(context, "with/smaller.mstat", &(aotkit_sizes_inputs){.binary = path}));
    }
}
