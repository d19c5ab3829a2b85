// Which builds to try.
#include "api/tune/tuning.h"

#include "collect/crossgen.h"

enum { MOST_REFINEMENTS = 3 };

// Adds the methods that are also in `filter`, if that is given.
static void add_methods(aotkit_profile *profile, const Profile *methods, const Profile *filter) {
    for (size_t i = 0; i < methods->methods.count; i++)
        if (!filter || profile_find(filter, methods->methods.items[i]) >= 0)
            profile_add(&profile->model, methods->methods.items[i]);
}

static aotkit_profile *profile_of(Tuning *tuning, const Profile *methods, const Profile *filter) {
    aotkit_profile *profile = tuning_profile_new(tuning);
    add_methods(profile, methods, filter);
    return profile;
}

static Candidate *try_recipe(Tuning *tuning, const char *name, Recipe recipe, aotkit_profile *profile) {
    Candidate *candidate = candidate_new(tuning, name, recipe, profile);
    return candidate && candidate_compile(tuning, candidate) && candidate_record(tuning, candidate) ? candidate : NULL;
}

static bool gains(const Candidate *next, const Candidate *before) {
    uint64_t jit_noise = before->jitted_count / 50 + 1, byte_noise = before->bytes / 200;
    bool jits_less = next->jitted_count + jit_noise < before->jitted_count;
    bool is_smaller =
        next->bytes + byte_noise < before->bytes && next->jitted_count <= before->jitted_count + jit_noise;
    return !next->rejection && (jits_less || is_smaller);
}

// Precompiled code inlines where the JIT's first tier does not. So a recording of the result shows both methods
// that no longer need code of their own and new ones that do.
static Candidate *refine(Tuning *tuning, Candidate *best) {
    for (int round = 0; best && !best->rejection && round < MOST_REFINEMENTS; round++) {
        aotkit_profile *profile = profile_of(tuning, &best->profile->model, &best->ran);
        add_methods(profile, &best->jitted, NULL);
        size_t before = best->profile->model.methods.count, kept = 0;
        for (size_t i = 0; i < profile->model.methods.count; i++)
            kept += profile_find(&best->profile->model, profile->model.methods.items[i]) >= 0;
        if (50 * (before - kept) <= before && 50 * (profile->model.methods.count - kept) <= best->jitted_count + 50) {
            aotkit_profile_free(profile);
            break;
        }
        Candidate *next = try_recipe(tuning, best->name, best->recipe, profile);
        if (!next)
            return NULL;
        bool has_gained = gains(next, best);
        candidate_drop(tuning, has_gained ? best : next);
        if (!has_gained)
            break;
        best = next;
    }
    return best;
}

static bool try_counts(Tuning *tuning, const Candidate *best) {
    tuning_stage(tuning, 0, "recording the app with counters");
    Profile counted = {0};
    bool done = record_counts(tuning, &counted), has_data = false;
    aotkit_profile *profile = profile_of(tuning, &best->profile->model, NULL);
    for (uint32_t i = 0; i < profile->model.methods.count; i++) {
        ptrdiff_t position = profile_find(&counted, profile->model.methods.items[i]);
        if (position >= 0 && counted.data.items[position]) {
            profile_set_data(&profile->model, i, counted.data.items[position]);
            has_data = true;
        }
    }
    profile_free(&counted);
    if (!done || !has_data) {
        aotkit_profile_free(profile);
        return done;
    }
    Recipe recipe = best->recipe;
    recipe.uses_counts = true;
    return try_recipe(tuning, arena_printf(&tuning->arena, "%s, counts", best->name).data, recipe, profile) != NULL;
}

static bool prepare(Tuning *tuning) {
    Context *context = tuning->context;
    PublishedApp *app = &tuning->app;
    tuning_stage(tuning, 0, "trying a copy of the app");
    Candidate *original = candidate_new(tuning, app->has_precompiled ? "as published" : "plain IL", (Recipe){0}, NULL);
    if (!original)
        return false;
    // The copy is the measure: it holds what the folder only links to.
    if (tuning->most_growth >= 0)
        tuning->most_bytes = original->bytes + (uint64_t)((double)original->bytes * tuning->most_growth / 100);
    // A first run may fill caches and take paths that no later one does.
    int64_t warm_up_ns;
    if (!candidate_run(tuning, original, 0, &warm_up_ns) || !check_copy_works(tuning) ||
        !candidate_record(tuning, original) ||
        !published_app_learn_runtime(app, context->ids, original->trace, original->folder, &context->error))
        return false;
    if (tuning->crossgen)
        return true;
    if (!app->runtime_version.size || !app->platform.size)
        return FAIL_IN(&context->error, app->folder, ERROR_INPUT,
                       "the runtime's version or platform could not be read; name its crossgen2 with --crossgen2");
    tuning_stage(tuning, 0, "getting crossgen2 %.*s", STR_ARG(app->runtime_version));
    tuning->crossgen = crossgen_fetch(tuning->loop, app->platform, app->runtime_version, tuning->scratch,
                                      &tuning->arena, &context->error);
    return tuning->crossgen != NULL;
}

bool search_candidates(Tuning *tuning) {
    if (!prepare(tuning))
        return false;
    Candidate *full = try_recipe(tuning, "full ReadyToRun", (Recipe){0}, NULL);
    const Candidate *original = original_of(tuning);
    // Only what was JITted: the rest has code in the framework, and would be compiled a second time.
    Candidate *plain =
        full ? try_recipe(tuning, "profile", (Recipe){.is_partial = true}, profile_of(tuning, &original->jitted, NULL))
             : NULL;
    if (!plain)
        return false;
    if (full->rejection && plain->rejection && str_starts_with(str_from(full->rejection), STR("crossgen2")))
        return FAIL_IN(&tuning->context->error, tuning->crossgen, ERROR_INPUT, "%s", full->rejection);

    const Candidate *seen = plain->rejection ? original : plain;
    aotkit_profile *profile = profile_of(tuning, &original->jitted, &seen->ran);
    add_methods(profile, &seen->jitted, NULL);
    Candidate *crossing = refine(
        tuning, try_recipe(tuning, "cross-module", (Recipe){.is_partial = true, .crosses_modules = true}, profile));
    if (!crossing)
        return false;
    Candidate *best = crossing->rejection ? plain : crossing;
    if (!best->rejection && !add_ranked_candidates(tuning, best))
        return false;
    if (tuning->app.is_self_contained) {
        Candidate *composite =
            refine(tuning, try_recipe(tuning, "composite", (Recipe){.is_partial = true, .is_composite = true},
                                      profile_of(tuning, &seen->ran, NULL)));
        if (!composite)
            return false;
        best = composite->rejection ? best : composite;
    }
    return best->rejection || best->budgeted_bytes > tuning->most_bytes || try_counts(tuning, best);
}
