#include "import/sizes/r2r_sizes.h"

#include "base/text.h"
#include "format/trace/clr_events.h"
#include "import/images/r2r_image.h"
#include "import/traces/trace_profile.h"
#include "model/rewrite.h"

bool r2r_is_image(Input *input) {
    Span file;
    PeImage pe;
    Error ignored;
    return input_load(input, &file, &ignored) && pe_open(&pe, file, &ignored) && r2r_is_present(&pe);
}

static bool has_own_code(const char *path) {
    Input input;
    Span file;
    PeImage pe;
    R2rImage image;
    Error ignored;
    bool has = input_open(&input, path, &ignored) && pe_has_magic(input.head) && input_load(&input, &file, &ignored) &&
               pe_open(&pe, file, &ignored) && r2r_is_present(&pe) &&
               !(r2r_open(&image, &pe, &ignored) && (image.flags & R2R_IS_COMPONENT));
    input_close(&input);
    return has;
}

bool r2r_find_images(PathList *images, const char *folder, Error *error) {
    PathList files = {0};
    bool listed = path_list_folder(&files, folder, error);
    for (size_t i = 0; i < files.paths.count; i++)
        if (path_kind(files.paths.items[i]) == PATH_FILE && has_own_code(files.paths.items[i]))
            path_list_add(images, str_from(files.paths.items[i]));
    path_list_free(&files);
    return listed;
}

static bool look_for_entry_point(void *context, const Event *event) {
    bool *is_found = context;
    *is_found = event->type->kind == CLR_ENTRY_POINT;
    return !*is_found;
}

// Without these events, code that ran precompiled would seem never to have run.
static bool check_entry_points_are_recorded(const char *path, Error *error) {
    TraceFile trace;
    if (!trace_file_open(&trace, path, error))
        return false;
    bool is_found = false;
    trace_source_visit(&trace.source, look_for_entry_point, &is_found);
    Warnings ignored = {0};
    bool recorded = is_found || (trace_file_finish(&trace, &ignored) &&
                                 FAIL_IN(error, path, ERROR_INPUT,
                                         "the trace does not say which precompiled methods ran; record the app with "
                                         "'aotkit record', and with ReadyToRun code enabled"));
    warnings_free(&ignored);
    trace_file_close(&trace);
    return recorded;
}

static bool read_trace(Identities *ids, AssemblySet *assemblies, const char *path, Map *ran, Warnings *warnings,
                       Error *error) {
    if (path_kind(path) == PATH_OTHER || strcmp(path, "-") == 0)
        return FAIL_IN(error, path, ERROR_USAGE, "the trace is read twice, so it must be a file, not a pipe");
    TraceFile trace;
    if (!check_entry_points_are_recorded(path, error) || !trace_file_open(&trace, path, error))
        return false;
    Profile profile = {0};
    Warnings noted = {0};
    bool read = trace_profile_import(ids, assemblies, &trace, &profile, &(LeftOut){0}, &noted, error);
    for (size_t i = 0; i < profile.methods.count; i++) {
        map_put(ran, profile.methods.items[i], 1);
        map_put(ran, method_canonical(ids, profile.methods.items[i]), 1);
    }
    for (size_t i = 0; i < noted.count; i++)
        if (strcmp(noted.items[i].code, "dynamic_methods") != 0)
            warnings_add(warnings, noted.items[i].code, noted.items[i].count, "%s", noted.items[i].message);
    warnings_free(&noted);
    profile_free(&profile);
    trace_file_close(&trace);
    return read;
}

// Returns how many of its methods ran.
static size_t add_methods(Sizes *sizes, const PrecompiledImage *image, const Map *ran) {
    Map bodies = {0}; // an address to the item with its bytes, from 1
    size_t used = 0;
    for (size_t i = 0; i < image->methods.count; i++) {
        const PrecompiledMethod *method = &image->methods.items[i];
        bool has_run = method->method && map_get(ran, method->method);
        SizeItem item = {.kind = SIZE_METHOD, .subject = method->method, .bytes = method->native_bytes};
        item.owner = method_get(sizes->ids, method->method).owner;
        item.never_ran = sizes->knows_what_ran && method->method && !has_run;
        used += has_run;
        uint32_t *holder = map_slot(&bodies, method->address);
        if (*holder) {
            SizeItem *body = &sizes->items.items[*holder - 1];
            body->never_ran &= item.never_ran;
            item = (SizeItem){.kind = SIZE_FOLDED, .subject = item.subject, .owner = item.owner};
            item.related = body->kind == SIZE_METHOD ? body->subject : 0;
            item.saved_bytes = method->native_bytes;
        } else {
            *holder = (uint32_t)sizes->items.count + 1;
        }
        if (!method->method)
            item = (SizeItem){.kind = SIZE_PRECOMPILED, .is_part = true, .bytes = item.bytes};
        sizes_add(sizes, item);
    }
    map_free(&bodies);
    return used;
}

bool r2r_import_sizes(Sizes *sizes, const PathList *paths, const ImageRequest *request, uint64_t *file_bytes,
                      Warnings *warnings, Error *error) {
    size_t count = paths->paths.count, used = 0;
    AssemblySet *assemblies = assemblies_new(sizes->ids);
    PrecompiledImage *images = NEW_ARRAY(PrecompiledImage, count);
    Map ran = {0};
    bool sound = assemblies_add_references(assemblies, request->references, error);
    for (size_t i = 0; sound && i < count; i++)
        sound = precompiled_open_holder(&images[i], sizes->ids, assemblies, paths->paths.items[i], error);
    // Before the methods, because a trace tells where the framework is.
    for (const char *const *trace = request->traces; sound && trace && *trace; trace++) {
        sizes->knows_what_ran = true;
        sound = read_trace(sizes->ids, assemblies, *trace, &ran, warnings, error);
    }
    uint64_t unnamed = 0;
    for (size_t i = 0; sound && i < count; i++) {
        sound = precompiled_read_methods(&images[i], NULL, error);
        used += sound ? add_methods(sizes, &images[i], &ran) : 0;
        unnamed += images[i].unnamed;
        *file_bytes += images[i].r2r.pe.file.size;
    }
    if (sound && unnamed)
        warnings_add(warnings, "unnamed_precompiled_methods", unnamed,
                     "%s: %s could not be named without the assemblies that they were compiled with, and are counted "
                     "as '(unnamed methods)'; name the framework's folder with the option 'references'",
                     paths->paths.items[0], text_plural(unnamed, "method").text);
    if (sound && request->traces && *request->traces && !used)
        warnings_add(warnings, "nothing_ran", 1,
                     "%s: none of these methods ran in this trace; check that it is a trace of this app",
                     request->traces[0]);
    for (size_t i = 0; i < count; i++)
        precompiled_close(&images[i]);
    free(images);
    map_free(&ran);
    assemblies_free(assemblies);
    return sound;
}
