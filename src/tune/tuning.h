// The state that the steps of `tune` share. docs/reference/tune.md describes the method.
#pragma once

#include "aotkit/tune.h"
#include "collect/image_cache.h"
#include "engine/trial.h"
#include "import/apps/app_code.h"
#include "model/profile.h"
#include "model/recipe.h"
#include "model/runtime_settings.h"
#include "preload/generics.h"

#include "tune/kinds.h"

#define PROFILE_NAME "app.mibc"

// What a build does with one assembly.
typedef struct Part {
    bool is_compiled;
    Recipe recipe;
    Profile profile;   // those of the build's methods whose code goes into this assembly's image
    const char *image; // the precompiled assembly, once it has been made
} Part;

// A build, compiled for one platform.
typedef struct Images {
    const AppCode *code;
    Part *parts;           // one for each of the code's assemblies; NULL until the build has been compiled
    const char *composite; // the single image of the framework, if the build has one
    FileChanges changes;   // they put the images into the app's folder
    uint64_t bytes;        // the size of the folder then
} Images;

// A build that `tune` could deliver.
typedef struct Candidate {
    Build build;
    const BuildKind *kind;
    Profile profile; // the methods to compile besides those that crossgen2 finds by itself
    Images images;   // for this machine
    Images foreign;  // for the platform that the user asked for, if that is another
    // A build that adds preloading or settings to another shares the parts of that one's images.
    struct Candidate *base;
    Buf preload_list; // empty if it does not preload
    SettingSet settings;
    int64_t build_ns;
    uint64_t budgeted_bytes; // the size of what would be delivered, with its profile and MSBuild file

    // These come from its recordings.
    uint64_t jitted_count;
    Profile ran, jitted;
} Candidate;

// What trying a runtime setting showed. It is zeroed if the setting was not tried.
typedef struct SettingOutcome {
    const char *text;
    bool is_timed;
    int64_t gain_ns;
} SettingOutcome;

// Zero-fill it and set the first group.
typedef struct Tuning {
    Context *context;
    Trial *trial; // all its builds are Candidates: first the original, then full ReadyToRun
    aotkit_tune_options options;
    uint64_t most_bytes; // the largest that the output may be; UINT64_MAX without a budget

    AppCode code, foreign_code; // the second has no assemblies unless the user asked for another platform
    const char *crossgen;
    uint64_t crossgen_hash;
    const char *framework_profile; // Microsoft's own, if a self-contained app's framework is compiled; or NULL
    ImageCache cache;
    Generics generics; // for the builds that preload

    Map jit_ns;   // maps a MethodId to the time for which compiling it held the app up
    Map compiled; // maps a hash of all that goes into an image to the number of the folder that holds it
    unsigned images_compiled, images_reused;
    // For the report. The first describes the list of the build that preloads, and the second is set if there is none.
    const char *preloading, *why_no_preloading;
    SettingSet named_settings;
    SettingOutcome setting_outcomes[RUNTIME_SETTING_COUNT];
} Tuning;

static inline Candidate *candidate_at(const Tuning *tuning, size_t index) {
    return (Candidate *)tuning->trial->builds.items[index];
}
static inline Candidate *original_of(const Tuning *tuning) { return candidate_at(tuning, BUILD_ORIGINAL); }
static inline Candidate *full_of(const Tuning *tuning) { return candidate_at(tuning, BUILD_FULL); }
static inline bool candidate_preloads(const Candidate *candidate) { return candidate->preload_list.size != 0; }
static inline bool has_generics_image(const Tuning *tuning, const Candidate *candidate) {
    return candidate_preloads(candidate) && tuning->generics.library.size;
}
static inline bool tuning_is_foreign(const Tuning *tuning) { return tuning->foreign_code.assemblies.count != 0; }

// Writes these methods as a .mibc, with the settings of the original's recording.
bool tuning_save_profile(Tuning *tuning, const Profile *methods, const char *path);

// Adds a build that is not compiled yet.
Candidate *candidate_new(Tuning *tuning, const BuildKind *kind);
// Removes a build, with its files.
void candidate_drop(Tuning *tuning, Candidate *candidate);
// Removes all the builds and frees the tuning's members. Call it between trial_stop and trial_close.
void tuning_free(Tuning *tuning);
