// A .mibc. Inputs are mostly the bare image, since a changed zip only fails its checksum.
#include "codec/zip.h"
#include "support/harness.h"

static const char *write_profile(Span input) {
    if (fuzz_choice(32))
        return fuzz_file("app.mibc", input);
    Buf zip = {0};
    Error error;
    REQUIRE(zip_write_single(&zip, "app.dll", input, &error));
    const char *path = fuzz_file("app.mibc", buf_span(&zip));
    buf_free(&zip);
    return path;
}

void fuzz_one(aotkit_context *context, Span input) {
    const char *path = write_profile(input);
    const char *other = fuzz_choice(2) ? "with/counts.mibc" : fuzz_link("same.mibc", path);
    aotkit_merge_options merge = {.references = LIST("with/Shapes.dll")};
    switch (fuzz_choice(8)) {
    case 0:
        fuzz_show(context, aotkit_diff(context, "with/counts.mibc", path,
                                       &(aotkit_diff_options){.by = PICK("assembly", "method")}));
        break;
    case 1: aotkit_write_page(context, LIST(path), NULL, NOWHERE); break;
    case 2:
    case 4: fuzz_use_profile(context, aotkit_profile_merge(context, LIST(path, other), &merge)); break;
    case 3: fuzz_show(context, aotkit_info(context, path)); break;
    default: fuzz_use_profile(context, aotkit_profile_open(context, path));
    }
}
