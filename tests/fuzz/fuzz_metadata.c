// An assembly's PE headers, metadata and IL: described, scanned, and used as the reference of other files.
#include "support/harness.h"

static void scan(aotkit_context *context, const char *path) {
    aotkit_scan_options options = {.xaml = true,
                                   .all = fuzz_choice(2),
                                   .keep_declined = fuzz_choice(2),
                                   .attributes = LIST("Precompile", "CompilerGenerated"),
                                   .includes = fuzz_choice(2) ? NULL : LIST("Main"),
                                   .depth = (uint32_t)fuzz_choice(20),
                                   .by = (aotkit_scan_grouping)fuzz_choice(4)};
    aotkit_report *report = NULL;
    aotkit_profile *profile = aotkit_profile_scan(context, LIST(path), &options, &report);
    fuzz_show(context, report);
    fuzz_use_profile(context, profile);
}

static void prune(aotkit_context *context, const char *const *references) {
    aotkit_profile *profile = aotkit_profile_open(context, "with/app.mibc");
    REQUIRE(profile);
    fuzz_show(context, aotkit_profile_prune(profile, &(aotkit_check_options){.references = references}));
    aotkit_profile_free(profile);
}

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = fuzz_file("Shapes.dll", input);
    // A facade's name lets the input forward the types that the companions use.
    const char *const *references = LIST(path, fuzz_file("System.Runtime.dll", input));
    const char *run = PICK("with/app.nettrace", "with/methods.txt", "with/app.aotprofile");
    switch (fuzz_choice(10)) {
    case 0: fuzz_show(context, aotkit_info(context, path)); break;
    case 1: prune(context, references); break;
    case 2:
    case 3:
        fuzz_use_profile(context,
                         aotkit_profile_create(context, LIST(run), &(aotkit_create_options){.references = references}));
        break;
    case 4: fuzz_use_profile(context, aotkit_profile_from_method_list(context, "with/list.json", references)); break;
    default: scan(context, path);
    }
}
