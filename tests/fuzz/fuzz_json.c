// What aotkit reads from JSON: budgets with their patterns, method lists with their type names, and tune.json.
#include "support/harness.h"

static bool mentions(Span input, const char *word) { return str_find(span_as_str(input), str_from(word)) >= 0; }

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = fuzz_file("input.json", input), *file = PICK("with/smaller.mstat", "with/methods.txt");
    aotkit_budget_options options = {.baselines = LIST(file), .list_all = true};
    if (mentions(input, "architecture"))
        fuzz_use_profile(context, aotkit_profile_from_method_list(context, path, LIST("with/Shapes.dll")));
    else if (mentions(input, "tune"))
        aotkit_write_page(context, LIST(path), NULL, NOWHERE);
    else
        fuzz_show(context, aotkit_check(context, LIST(file), path, &options));
}
