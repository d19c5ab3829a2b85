// Mono's methods.txt: timed, compared, and made into a .mibc.
#include "support/harness.h"

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = fuzz_file("methods.txt", input);
    aotkit_create_options create = {.references = LIST("with/Shapes.dll")};
    switch (fuzz_choice(8)) {
    case 0: fuzz_show(context, aotkit_info(context, path)); break;
    case 1:
    case 2: fuzz_use_profile(context, aotkit_profile_create(context, LIST(path), &create)); break;
    default: fuzz_use_compiles(context, path);
    }
}
