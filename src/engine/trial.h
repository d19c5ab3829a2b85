// A trial runs several builds of one published app, each in its own copy of the app's folder, to compare what they do
// and how soon they start. This is the state that the engine's steps share; engine/opening.h makes one.
#pragma once

#include "analysis/runs/behaviour.h"
#include "collect/run_plan.h"
#include "context/context.h"
#include "engine/changes.h"
#include "import/apps/app_runtime.h"
#include "os/loop/loop.h"

// What the user asked for. Lists end in NULL.
typedef struct TrialRequest {
    const char *job; // the command's name, such as "tune", for messages
    const char *output;
    const char *const *command, *const *scenarios;
    RunDescription run;
    uint32_t runs;      // how often each build is timed; 0 lets the job decide
    int64_t timeout_ns; // for one run; 0 gives two minutes
    bool replaces_output, allows_failure;
    void (*progress)(void *context, const char *message), (*announce)(void *context, const char *message);
    void *progress_context;
    bool has_no_output; // the job only reports, and works among the temporary files
} TrialRequest;

// Reads the members of these names, which the public options of every job that runs a trial have.
#define TRIAL_REQUEST_OF(job, options)                                                                                 \
    ((TrialRequest){job, (options)->output, (options)->command, (options)->scenarios, RUN_DESCRIPTION_OF(options),     \
                    (options)->runs, (options)->timeout_ns, (options)->replaces_output, (options)->allows_failure,     \
                    (options)->progress, (options)->announce, (options)->progress_context, false})

// A word of a command. If it names a place in the app's folder, each run gets that place in its own copy instead.
typedef struct Word {
    const char *text;
    const char *in_copy; // NULL, or "" or "/NAME/NAME": the word is then `text`, the copy's folder, and this
} Word;

// One set of arguments with which the app is run.
typedef struct Scenario {
    const char *arguments; // as the user gave them; NULL for the command itself
    VEC(Word) words;
    unsigned further_runs; // how often the original was run again, to see whether a line that differs varies anyway
} Scenario;

// What one start of a build costs, apart from its wall time. A figure that was not measured is 0.
typedef struct Footprint {
    uint64_t peak_memory;
    int64_t processor_ns;
    double requests_per_second;
} Footprint;

// One build of the app. A job that knows more about its builds makes this the first member of its own struct.
typedef struct Build {
    const char *name;
    FileChanges changes;  // how its folder differs from the published one
    const char *program;  // optional: "/NAME" in its folder, which is started instead of the app and its host
    const char *variable; // optional: "NAME=VALUE" for its environment

    const char *home;   // a scratch folder that holds its copy and its trace
    const char *folder; // its copy of the app, once it has run
    const char *trace;
    Listing copy;

    const char *rejection; // why it cannot be delivered, or NULL
    Behaviour *behaviours; // by scenario
    VEC(int64_t) timings;  // by round
    Footprint footprint;
} Build;

// Why a build was rejected, as the user is told.
typedef struct Failure {
    const char *build, *evidence;
    const char *log; // the file with all that the run printed, or NULL
} Failure;

typedef struct Trial {
    Context *context;
    TrialRequest request; // with the defaults filled in
    bool watches_files;   // untraced runs also compare the files that they write
    Arena arena;
    Loop *loop;

    PublishedApp app;
    Listing published;  // the app's folder as it was at the start
    AppRuntime runtime; // known once the original has been recorded
    const char *output, *scratch;

    RunPlan plan;
    VEC(Scenario) scenarios;    // the first is the one that is timed
    const char *current_folder; // like a Word's `in_copy`: NULL unless the user's current folder lies in the app's

    VEC(Build *) builds; // the first is the original: the app as it was published
    unsigned folders_made;
    char *logs; // the folder with the logs of failed runs, once there is one
    VEC(Failure) failures;
} Trial;

static inline Build *trial_original(const Trial *trial) { return trial->builds.items[0]; }

// Tells the user what is being done now. `runs` is how often that starts the app, or 0.
PRINTF_LIKE(3, 4) void trial_stage(Trial *trial, uint64_t runs, const char *format, ...);
// Tells the user something that should stay on the screen.
void trial_announce(Trial *trial, const char *message);
// Formats text that lasts as long as the trial.
#define TRIAL_TEXT(trial, ...) (arena_printf(&(trial)->arena, __VA_ARGS__).data)
// Gives FOLDER/NAME.
const char *trial_path(Trial *trial, const char *folder, const char *name);
// Gives the path of the scratch folder with this number. All such paths have one length, so that a column of paths in
// the app's output is aligned alike in every copy.
const char *trial_folder(Trial *trial, unsigned number);

// Writes a log that outlives the trial, and gives its path or NULL. An app's output may hold its secrets, so logs lie
// in a folder that only this user can enter, and not in the output.
const char *trial_keep_log(Trial *trial, const char *name, Span text);

// Adds a zeroed build, which the caller keeps alive until it is removed.
void trial_add_build(Trial *trial, Build *build, const char *name);
// Forgets a build's runs and its copy, after its files have been made again.
void build_start_afresh(Trial *trial, Build *build);
// Deletes the build's files and frees what it holds, but not the struct itself.
void trial_remove_build(Trial *trial, Build *build);
