// The state that the steps of `tune` share. docs/tune.md describes the method.
#pragma once

#include "analysis/stable_output.h"
#include "analysis/timings.h"
#include "aotkit/tune.h"
#include "api/profile.h"
#include "collect/app_run.h"
#include "import/published_app.h"
#include "model/recipe.h"

// The folder of the output that holds what is not the app.
#define RESULTS_FOLDER "aotkit"
#define PROFILE_NAME "app.mibc"

typedef VEC(const char *) Words; // ends in NULL

// How a build behaved in one scenario.
typedef struct Behaviour {
    StableOutput streams[2];
    bool has_runs;
    int exit_status;
} Behaviour;

// One build of the app.
typedef struct Candidate {
    const char *name, *folder, *trace;
    Recipe recipe;
    aotkit_profile *profile; // of a partial recipe
    const char *profile_path;
    bool *is_compiled;              // beside the app's assemblies
    uint64_t bytes, budgeted_bytes; // the second has what is delivered with it
    int64_t build_ns;

    const char *rejection; // why it cannot be chosen
    Behaviour *behaviours; // by scenario
    VEC(int64_t) timings;  // by round

    // From its recordings.
    uint64_t jitted_count;
    Profile ran, jitted;
} Candidate;

typedef struct Tuning {
    Context *context;
    aotkit_tune_options options; // with the defaults filled in
    Arena arena;
    Loop *loop;

    PublishedApp app;
    const char *output, *scratch, *crossgen;
    VEC(Words) scenarios; // whole commands; the first is timed
    StartupEnd until;
    double most_growth;  // in percent; negative without a budget
    uint64_t most_bytes; // of the output; UINT64_MAX without a budget

    VEC(Candidate *) candidates; // the first is the app as given, and the second full ReadyToRun
    Map jit_ns;                  // MethodId to the time for which compiling it held the app up
    unsigned folders_made;
    bool keeps_scratch; // it holds the only copy of the old output
} Tuning;

static inline Candidate *original_of(const Tuning *tuning) { return tuning->candidates.items[0]; }
static inline Candidate *full_of(const Tuning *tuning) { return tuning->candidates.items[1]; }

// Says what is being done now. `runs` is how often that starts the app, or 0.
PRINTF_LIKE(3, 4) void tuning_stage(Tuning *tuning, uint64_t runs, const char *format, ...);
// FOLDER/NAME, which lasts as long as the tuning.
const char *tuning_path(Tuning *tuning, const char *folder, const char *name);
// Fails if replacing the output folder would lose something unasked.
bool check_output_folder(Tuning *tuning);

// Each of these fails only where tuning cannot go on. A candidate that does not work gets a rejection instead.

// build.c. An empty profile for the app's runtime.
aotkit_profile *tuning_profile_new(Tuning *tuning);
// Adds a fresh copy of the app. It takes over `profile`, which may be NULL.
Candidate *candidate_new(Tuning *tuning, const char *name, Recipe recipe, aotkit_profile *profile);
bool candidate_compile(Tuning *tuning, Candidate *candidate);
// Removes a candidate that was only a step on the way.
void candidate_drop(Tuning *tuning, Candidate *candidate);

// observe.c. Runs one scenario untraced, and gives its time.
bool candidate_run(Tuning *tuning, Candidate *candidate, size_t scenario, int64_t *elapsed_ns);
// After a run of the original. Fails if it is being copied that makes the app fail.
bool check_copy_works(Tuning *tuning);
// Records every scenario, and fills in what ran and what was JITted.
bool candidate_record(Tuning *tuning, Candidate *candidate);
// Records the original with counters. `counted` starts empty.
bool record_counts(Tuning *tuning, Profile *counted);
// Rejects it if its runs so far differ from the original's.
void candidate_check_output(Tuning *tuning, Candidate *candidate);

// search.c. Adds the candidates that are worth timing.
bool search_candidates(Tuning *tuning);
// budget.c. Adds cuts of this candidate's profile, the most valuable methods first.
bool add_ranked_candidates(Tuning *tuning, const Candidate *whole);

typedef struct Outcome {
    Candidate *chosen;
    // From fresh runs: the runs that chose a winner flatter it.
    Estimate chosen_ns, original_ns, full_ns, against_original, against_full;
} Outcome;

// choose.c. By the first `runs` timings.
Candidate *choose_candidate(const Tuning *tuning);
// By as many more, of the chosen one and the two baselines.
void settle_outcome(const Tuning *tuning, Outcome *outcome);
// measure.c
bool measure_candidates(Tuning *tuning, Outcome *outcome);

// summary.c
Report *tuning_report(Tuning *tuning, const Outcome *outcome);
// deliver.c
bool deliver(Tuning *tuning, const Candidate *chosen, const Report *report);
