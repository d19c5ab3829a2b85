// A ReadyToRun image, single or composite: its tables, its signatures, its sizes, and what it says of a trace.
#include "support/harness.h"

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = fuzz_file("image.dll", input);
    const char *const *references = LIST(path, "with/Shapes.dll");
    aotkit_sizes_inputs inputs = {.references = references,
                                  .traces = fuzz_choice(4) ? NULL : LIST("with/app.nettrace")};
    aotkit_jit_options jit = {.reasons = LIST("all"), .references = references, .profile = "with/app.mibc"};
    switch (fuzz_choice(6)) {
    case 0: fuzz_show(context, aotkit_info(context, path)); break;
    case 1: fuzz_show(context, aotkit_jit(context, "with/app.nettrace", &jit)); break;
    default: fuzz_use_sizes(context, aotkit_sizes_open(context, path, &inputs));
    }
}
