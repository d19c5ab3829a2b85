// A .mstat, bare or zipped, with a sound graph beside it.
#include "support/harness.h"

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = fuzz_file("app.mstat", input);
    fuzz_link("app.codegen.dgml.xml", "with/app.codegen.dgml.xml");
    switch (fuzz_choice(16)) {
    case 0: fuzz_show(context, aotkit_info(context, path)); break;
    case 1: aotkit_write_page(context, LIST(path), NULL, NOWHERE); break;
    case 2: fuzz_show(context, aotkit_check(context, LIST(path), "with/size-budget.json", NULL)); break;
    default:
        fuzz_use_sizes(context, aotkit_sizes_open(context, path, &(aotkit_sizes_inputs){.outline = fuzz_choice(2)}));
    }
}
