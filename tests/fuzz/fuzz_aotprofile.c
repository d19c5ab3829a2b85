// Mono's .aotprofile: listed, filtered, compared, and made into a .mibc.
#include "support/harness.h"

static void copy_and_reread(aotkit_context *context, const char *path) {
    aotkit_aotprofile_filter filter = {.excludes = LIST("Get")};
    size_t kept, total, reread;
    if (aotkit_aotprofile_copy(context, path, "copy.aotprofile", &filter, &kept, &total)) {
        REQUIRE(aotkit_aotprofile_copy(context, "copy.aotprofile", NOWHERE, &filter, &reread, &total));
        REQUIRE(reread == kept);
    }
}

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = fuzz_file("app.aotprofile", input);
    aotkit_create_options create = {.references = LIST("with/Shapes.dll")};
    switch (fuzz_choice(5)) {
    case 0: fuzz_show(context, aotkit_info(context, path)); break;
    case 1: copy_and_reread(context, path); break;
    case 2: fuzz_show(context, aotkit_diff(context, path, path, NULL)); break;
    case 3: fuzz_use_profile(context, aotkit_profile_create(context, LIST(path), &create)); break;
    default:
        fuzz_show(context,
                  aotkit_aotprofile_list(context, path, PICK("method", "type", "namespace", "assembly"), NULL));
    }
}
