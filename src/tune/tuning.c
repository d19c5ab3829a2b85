#include "tune/tuning.h"

#include "jobs/profiles/profile.h"

bool tuning_save_profile(Tuning *tuning, const Profile *methods, const char *path) {
    aotkit_profile borrowed = {.context = tuning->context, .model = *methods};
    borrowed.model.config = original_of(tuning)->ran.config;
    return profile_save(&borrowed, path, AOTKIT_PROFILE_BY_NAME);
}

Candidate *candidate_new(Tuning *tuning, const BuildKind *kind) {
    uint64_t bytes = tuning->trial->published.bytes;
    Candidate *candidate = NEW(Candidate);
    *candidate = (Candidate){.kind = kind,
                             .images = {.code = &tuning->code, .bytes = bytes},
                             .foreign = {.code = &tuning->foreign_code, .bytes = bytes},
                             .budgeted_bytes = bytes};
    trial_add_build(tuning->trial, &candidate->build, kind->name);
    return candidate;
}

static void free_images(Images *images) {
    for (size_t i = 0; images->parts && i < images->code->assemblies.count; i++)
        profile_free(&images->parts[i].profile);
    free(images->parts);
    VEC_FREE(&images->changes);
}

void candidate_drop(Tuning *tuning, Candidate *candidate) {
    trial_remove_build(tuning->trial, &candidate->build);
    if (candidate->base)
        candidate->images.parts = candidate->foreign.parts = NULL;
    buf_free(&candidate->preload_list);
    free_images(&candidate->images);
    free_images(&candidate->foreign);
    profile_free(&candidate->profile);
    profile_free(&candidate->ran);
    profile_free(&candidate->jitted);
    free(candidate);
}

void tuning_free(Tuning *tuning) {
    while (tuning->trial->builds.count)
        candidate_drop(tuning, candidate_at(tuning, 0));
    app_code_free(&tuning->code);
    app_code_free(&tuning->foreign_code);
    generics_free(&tuning->generics);
    map_free(&tuning->jit_ns);
    map_free(&tuning->compiled);
    if (tuning->images_compiled)
        image_cache_trim(&tuning->cache);
}
