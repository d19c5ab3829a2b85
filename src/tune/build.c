#include "tune/build.h"

#include "base/sort.h"
#include "engine/delivery.h"
#include "import/images/r2r_image.h"
#include "os/files/tree.h"
#include "tune/compilation.h"
#include "tune/hooking.h"
#include "tune/parts.h"
#include "tune/project_files.h"

typedef VEC(Compilation) Compilations;

static bool has_usable_code(const CodeAssembly *assembly) {
    return assembly->native == NATIVE_WHOLE || assembly->native == NATIVE_PARTIAL;
}

// An image that is compiled again keeps the methods that it had. crossgen2 finds those that are not generic by itself,
// unless it is told to compile only a profile.
static bool add_methods_had(Tuning *tuning, Compilation *compilation, const CodeAssembly *assembly) {
    Error *error = &tuning->context->error;
    PrecompiledImage image = {0};
    bool read =
        !has_usable_code(assembly) ||
        (precompiled_open(&image, tuning->context->ids, compilation->code->set, assembly->assembly->path, error) &&
         (compilation->recipe.is_partial ? precompiled_read_methods(&image, NULL, error)
                                         : precompiled_read_instantiations(&image, error)));
    for (size_t i = 0; i < image.methods.count; i++)
        if (image.methods.items[i].method)
            profile_add(&compilation->profile, image.methods.items[i].method);
    precompiled_close(&image);
    return read;
}

// Counts the methods of `old` that have no code in `new`.
static size_t count_lost(const PrecompiledImage *old, const PrecompiledImage *new) {
    Map kept = {0};
    size_t lost = 0;
    for (size_t i = 0; i < new->methods.count; i++)
        map_put(&kept, new->methods.items[i].method, 1);
    for (size_t i = 0; i < old->methods.count; i++)
        lost += !old->methods.items[i].method || !map_get(&kept, old->methods.items[i].method);
    map_free(&kept);
    return lost;
}

// An image that came with the app may have been compiled together with others, and then has code that ours cannot.
static bool loses_code(Tuning *tuning, const AppCode *code, const CodeAssembly *assembly, const char *path) {
    if (!has_usable_code(assembly))
        return false;
    PrecompiledImage old = {0}, new = {0};
    Error unreadable;
    bool loses = !precompiled_open(&old, tuning->context->ids, code->set, assembly->assembly->path, &unreadable) ||
                 !precompiled_read_methods(&old, NULL, &unreadable) ||
                 !precompiled_open(&new, tuning->context->ids, code->set, path, &unreadable) ||
                 !precompiled_read_methods(&new, NULL, &unreadable) || count_lost(&old, &new);
    precompiled_close(&old);
    precompiled_close(&new);
    return loses;
}

static bool list_compilations(Tuning *tuning, const Candidate *candidate, const Images *images, Compilations *list) {
    const AppCode *code = images->code;
    Compilation composite = {.code = code};
    bool listed = true, has_composite = false;
    for (size_t i = 0; listed && images->parts && i < code->assemblies.count; i++) {
        const CodeAssembly *assembly = &code->assemblies.items[i];
        const Part *part = &images->parts[i];
        Compilation single = {.code = code, .assembly = assembly, .recipe = part->recipe};
        bool joins = candidate->kind->is_composite && joins_composite(assembly);
        if (part->image || !(joins || part->is_compiled))
            continue;
        profile_add_all(joins ? &composite.profile : &single.profile, &part->profile);
        listed = add_methods_had(tuning, joins ? &composite : &single, assembly);
        has_composite |= joins;
        if (!joins)
            VEC_PUSH(list, single);
    }
    if (has_composite)
        VEC_PUSH(list, composite);
    for (size_t i = 0; listed && i < list->count; i++)
        listed = compilation_prepare(tuning, &list->items[i]);
    return listed;
}

static int longest_first(const void *list, uint32_t a, uint32_t b) {
    const Compilation *first = (const Compilation *)list + a, *second = (const Compilation *)list + b;
    return COMPARE(second->assembly ? second->assembly->assembly->image.file.size : SIZE_MAX,
                   first->assembly ? first->assembly->assembly->image.file.size : SIZE_MAX);
}

static bool run_compilations(Tuning *tuning, Compilations *list) {
    uint32_t *order = sorted_indexes(list->count, longest_first, list->items);
    Job *jobs = NEW_ARRAY(Job, list->count);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[order[i]].job.command) {
            jobs[count] = list->items[order[i]].job;
            order[count++] = order[i];
        }
    }
    bool ran = run_jobs(tuning->trial->loop, jobs, count, &tuning->context->error);
    for (size_t i = 0; i < count; i++) {
        list->items[order[i]].job = jobs[i];
        if (ran && jobs[i].exit_status == 0)
            compilation_keep(tuning, &list->items[order[i]]);
    }
    free(jobs);
    free(order);
    return ran;
}

static void take_composite(Tuning *tuning, Candidate *candidate, Images *images, const Compilation *compilation) {
    if (compilation->job.exit_status) {
        candidate->build.rejection =
            TRIAL_TEXT(tuning->trial, "crossgen2 failed: %.*s", STR_ARG(job_complaint(&compilation->job)));
        return;
    }
    images->composite = compilation_image(tuning, compilation, NULL);
    for (size_t i = 0; i < images->code->assemblies.count; i++)
        if (joins_composite(&images->code->assemblies.items[i]))
            images->parts[i].image = compilation_image(tuning, compilation, &images->code->assemblies.items[i]);
}

// One assembly that crossgen2 cannot take does not spoil the rest. It is tried again as plain ReadyToRun, and if that
// fails too it stays as it was. Returns whether it is to be tried again.
static bool take_image(Tuning *tuning, Images *images, const Compilation *compilation) {
    const CodeAssembly *assembly = compilation->assembly;
    Part *part = &images->parts[assembly - images->code->assemblies.items];
    const char *image = compilation_image(tuning, compilation, assembly);
    if (!compilation->job.exit_status && !loses_code(tuning, images->code, assembly, image)) {
        part->image = image;
        return false;
    }
    part->is_compiled = part->profile.methods.count && !part->recipe.is_partial && lacks_native_code(assembly);
    part->recipe.borrows = false;
    profile_free(&part->profile);
    part->profile = (Profile){0};
    if (compilation->job.exit_status)
        warnings_add(&tuning->context->warnings, "not_compiled", 1, "%s: %s, because crossgen2 failed: %.*s",
                     assembly->stored_at + 1, part->is_compiled ? "compiled without its profile" : "left as it is",
                     STR_ARG(job_complaint(&compilation->job)));
    return part->is_compiled;
}

// A compiler that has made nothing at all is at fault itself.
static bool check_compiler(Tuning *tuning, const Compilations *list) {
    return !list->count || tuning->images_compiled || tuning->images_reused ||
           FAIL_IN(&tuning->context->error, tuning->crossgen, ERROR_INPUT, "crossgen2 failed: %.*s",
                   STR_ARG(job_complaint(&list->items[0].job)));
}

static bool list_changes(Tuning *tuning, const Candidate *candidate, Images *images) {
    Trial *trial = tuning->trial;
    for (size_t i = 0; images->parts && i < images->code->assemblies.count; i++)
        if (images->parts[i].image)
            VEC_PUSH(&images->changes, (FileChange){.path = images->code->assemblies.items[i].stored_at,
                                                    .content = images->parts[i].image});
    if (images->composite)
        VEC_PUSH(&images->changes,
                 (FileChange){.path = trial_path(trial, "", path_file_name(str_from(images->composite)).data),
                              .content = images->composite});
    Listing listing = {0};
    bool listed = add_hook_changes(tuning, candidate, images) &&
                  list_changed_app(&trial->app, &images->changes, &listing, "", &trial->context->error);
    images->bytes = listing.bytes;
    listing_free(&listing);
    return listed;
}

static bool share_images(Tuning *tuning, Candidate *candidate, Images *images) {
    const Images *shared =
        images == &candidate->images ? &candidate->base->images : candidate_delivery(tuning, candidate->base);
    if (!shared)
        return false;
    images->parts = shared->parts;
    images->composite = shared->composite;
    return list_changes(tuning, candidate, images);
}

static bool compile(Tuning *tuning, Candidate *candidate, Images *images) {
    if (candidate->base)
        return share_images(tuning, candidate, images);
    plan_parts(tuning, candidate, images);
    bool done = true;
    for (bool has_more = true; done && has_more && !candidate->build.rejection;) {
        Compilations list = {0};
        done = list_compilations(tuning, candidate, images, &list) && run_compilations(tuning, &list) &&
               (candidate != full_of(tuning) || check_compiler(tuning, &list));
        has_more = false;
        for (Compilation *compilation = list.items; compilation < list.items + list.count; compilation++) {
            if (done && compilation->assembly)
                has_more |= take_image(tuning, images, compilation);
            else if (done)
                take_composite(tuning, candidate, images, compilation);
            profile_free(&compilation->profile);
            buf_free(&compilation->job.output);
        }
        VEC_FREE(&list);
    }
    return done && list_changes(tuning, candidate, images);
}

const Images *candidate_delivery(Tuning *tuning, Candidate *candidate) {
    if (!tuning_is_foreign(tuning))
        return &candidate->images;
    trial_stage(tuning->trial, 0, "compiling '%s' for %s", candidate->build.name, tuning->foreign_code.platform.rid);
    return candidate->foreign.parts || compile(tuning, candidate, &candidate->foreign) ? &candidate->foreign : NULL;
}

bool candidate_compile(Tuning *tuning, Candidate *candidate) {
    trial_stage(tuning->trial, 0, "compiling '%s'", candidate->build.name);
    int64_t started = clock_nanoseconds();
    bool compiled = compile(tuning, candidate, &candidate->images);
    for (size_t i = 0; i < candidate->images.changes.count; i++)
        VEC_PUSH(&candidate->build.changes, candidate->images.changes.items[i]);
    candidate->build_ns = clock_nanoseconds() - started;
    if (!compiled || candidate->build.rejection || tuning->most_bytes == UINT64_MAX)
        return compiled;
    const Images *delivery = candidate_delivery(tuning, candidate);
    const char *results = trial_path(tuning->trial, candidate->build.home, RESULTS_FOLDER);
    if (!delivery || !write_project_files(tuning, candidate, delivery, results))
        return false;
    candidate->budgeted_bytes = delivery->bytes + path_bytes(results);
    return true;
}
