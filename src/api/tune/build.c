// Makes one candidate: a copy of the app, precompiled by a recipe.
#include "api/tune/tuning.h"

#include "collect/jobs.h"
#include "model/groups.h"
#include "os/output.h"
#include "os/tree.h"

// For the MSBuild file and the report.
enum { RESERVED_BYTES = 12000 };

aotkit_profile *tuning_profile_new(Tuning *tuning) {
    aotkit_profile *profile = profile_handle_new(tuning->context);
    const Profile *recorded = &original_of(tuning)->ran;
    for (size_t i = 0; i < recorded->config.count; i++)
        VEC_PUSH(&profile->model.config, recorded->config.items[i]);
    return profile;
}

Candidate *candidate_new(Tuning *tuning, const char *name, Recipe recipe, aotkit_profile *profile) {
    Candidate *candidate = NEW(Candidate);
    // Names of one length keep a column of paths in the app's output aligned the same way.
    const char *home = arena_printf(&tuning->arena, "%s/%03u", tuning->scratch, tuning->folders_made++).data;
    *candidate = (Candidate){.name = name, .recipe = recipe, .profile = profile};
    candidate->folder = tuning_path(tuning, home, "app");
    candidate->trace = tuning_path(tuning, home, "app.nettrace");
    candidate->profile_path = tuning_path(tuning, home, PROFILE_NAME);
    candidate->is_compiled = NEW_ARRAY(bool, tuning->app.assemblies.count);
    candidate->behaviours = NEW_ARRAY(Behaviour, tuning->scenarios.count);
    VEC_PUSH(&tuning->candidates, candidate);
    if (!path_copy_tree(tuning->app.folder, candidate->folder, &tuning->context->error))
        return NULL;
    candidate->bytes = candidate->budgeted_bytes = path_bytes(candidate->folder);
    return !profile || aotkit_profile_save(profile, candidate->profile_path) ? candidate : NULL;
}

void candidate_drop(Tuning *tuning, Candidate *candidate) {
    size_t kept = 0;
    for (size_t i = 0; i < tuning->candidates.count; i++)
        if (tuning->candidates.items[i] != candidate)
            tuning->candidates.items[kept++] = tuning->candidates.items[i];
    tuning->candidates.count = kept;
    path_remove_tree(candidate->folder);
    for (size_t i = 0; i < tuning->scenarios.count; i++) {
        stable_output_free(&candidate->behaviours[i].streams[0]);
        stable_output_free(&candidate->behaviours[i].streams[1]);
    }
    aotkit_profile_free(candidate->profile);
    profile_free(&candidate->ran);
    profile_free(&candidate->jitted);
    VEC_FREE(&candidate->timings);
    free(candidate->behaviours);
    free(candidate->is_compiled);
    free(candidate);
}

// As in the SDK, an assembly that is precompiled already is left alone, unless it goes into a composite image.
static void choose_assemblies(const Tuning *tuning, Candidate *candidate) {
    Map wanted = {0};
    for (size_t i = 0; candidate->profile && i < candidate->profile->model.methods.count; i++)
        map_put(&wanted, method_assembly(tuning->context->ids, candidate->profile->model.methods.items[i]), 1);
    for (size_t i = 0; i < tuning->app.assemblies.count; i++) {
        const AppAssembly *assembly = &tuning->app.assemblies.items[i];
        if (candidate->recipe.is_composite)
            candidate->is_compiled[i] = assembly->is_top_level;
        else
            candidate->is_compiled[i] =
                (assembly->is_entry && candidate->recipe.crosses_modules) ||
                (!assembly->is_precompiled && (!candidate->recipe.is_partial || map_get(&wanted, assembly->name)));
    }
    map_free(&wanted);
}

// With a NULL assembly, for the composite image.
static void add_arguments(Buf *out, const Tuning *tuning, const Candidate *candidate, const AppAssembly *assembly) {
    const PublishedApp *app = &tuning->app;
    Str entry = name_text(tuning->context->ids, app->entry);
    Recipe recipe = candidate->recipe;
    if (assembly) {
        // Borrowing code needs the lender in the default load context, which a plug-in may not share.
        recipe.crosses_modules &= assembly->is_top_level;
        recipe.keeps_the_rest = assembly->is_precompiled;
        buf_printf(out, "\"%s/%s\"\n-o:\"%s/%s\"\n", app->folder, assembly->file, candidate->folder, assembly->file);
        if (!assembly->is_top_level)
            buf_printf(out, "-r:\"%s/%.*s/*.dll\"\n", app->folder, STR_ARG(path_folder(str_from(assembly->file))));
    } else {
        for (size_t i = 0; i < app->assemblies.count; i++)
            if (candidate->is_compiled[i])
                buf_printf(out, "\"%s/%s\"\n", app->folder, app->assemblies.items[i].file);
        buf_printf(out, "--composite\n-o:\"%s/%s.r2r.dll\"\n", candidate->folder, entry.data);
    }
    buf_printf(out, "-O\n-r:\"%s/*.dll\"\n", app->folder);
    for (size_t i = 0; i < app->frameworks.paths.count; i++)
        buf_printf(out, "-r:\"%s/*.dll\"\n", app->frameworks.paths.items[i]);
    if (candidate->profile)
        buf_printf(out, "-m:\"%s\"\n", candidate->profile_path);
    recipe_add_options(out, recipe, entry, '\n');
}

// The arguments go in a file: a composite image has more than a Windows command line holds.
static bool prepare_job(Tuning *tuning, const Candidate *candidate, const AppAssembly *assembly, size_t number,
                        Job *job) {
    Buf arguments = {0};
    add_arguments(&arguments, tuning, candidate, assembly);
    const char *file = arena_printf(&tuning->arena, "@%s.%zu.rsp", candidate->folder, number).data;
    bool written = output_write_file(file + 1, buf_span(&arguments), &tuning->context->error);
    buf_free(&arguments);
    const char *words[] = {"dotnet", tuning->crossgen, file, NULL};
    const char **command = memcpy(arena_alloc(&tuning->arena, sizeof words), words, sizeof words);
    job->command = command + !str_ends_with_ignoring_case(str_from(tuning->crossgen), STR(".dll"));
    return written;
}

// One assembly that crossgen2 cannot take does not spoil the rest: it stays as it was.
static bool settle_failures(Tuning *tuning, Candidate *candidate, const Job *jobs, const size_t *inputs, size_t count) {
    size_t failures = 0;
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].exit_status == 0)
            continue;
        Str complaint = job_complaint(&jobs[i]);
        const AppAssembly *assembly = &tuning->app.assemblies.items[inputs[i]];
        if (++failures == count || (assembly->is_entry && candidate->recipe.crosses_modules)) {
            candidate->rejection = arena_printf(&tuning->arena, "crossgen2 failed: %.*s", STR_ARG(complaint)).data;
            return true;
        }
        warnings_add(&tuning->context->warnings, "not_compiled", 1, "%s: left as it is, because crossgen2 failed: %.*s",
                     assembly->file, STR_ARG(complaint));
        candidate->is_compiled[inputs[i]] = false;
        if (!path_copy_tree(tuning_path(tuning, tuning->app.folder, assembly->file),
                            tuning_path(tuning, candidate->folder, assembly->file), &tuning->context->error))
            return false;
    }
    return true;
}

bool candidate_compile(Tuning *tuning, Candidate *candidate) {
    tuning_stage(tuning, 0, "compiling '%s'", candidate->name);
    choose_assemblies(tuning, candidate);
    size_t assemblies = tuning->app.assemblies.count, count = 0;
    Job *jobs = NEW_ARRAY(Job, assemblies);
    size_t *inputs = NEW_ARRAY(size_t, assemblies);
    bool done = true;
    for (size_t i = 0; done && i < assemblies && !(candidate->recipe.is_composite && count); i++) {
        if (!candidate->is_compiled[i])
            continue;
        const AppAssembly *assembly = &tuning->app.assemblies.items[i];
        // The copy may be read-only.
        if (!candidate->recipe.is_composite)
            path_remove_tree(tuning_path(tuning, candidate->folder, assembly->file));
        inputs[count] = i;
        done = prepare_job(tuning, candidate, candidate->recipe.is_composite ? NULL : assembly, i, &jobs[count++]);
    }
    // A mere copy could win by chance, and its MSBuild lines would then make another build than was measured.
    if (!count && candidate->recipe.is_partial)
        candidate->rejection = "it has nothing to compile";
    int64_t started = clock_nanoseconds();
    done = done && run_jobs(tuning->loop, jobs, count, &tuning->context->error);
    candidate->build_ns = clock_nanoseconds() - started;
    done = done && settle_failures(tuning, candidate, jobs, inputs, count);
    candidate->bytes = path_bytes(candidate->folder);
    candidate->budgeted_bytes =
        candidate->bytes + path_bytes(candidate->profile_path) + RESERVED_BYTES + 80 * assemblies;
    for (size_t i = 0; i < count; i++)
        buf_free(&jobs[i].output);
    free(jobs);
    free(inputs);
    return done;
}
