// Starts commands again and again where they are, to time them untraced and to record where their time goes.
#pragma once

#include "analysis/starts/pace.h"
#include "collect/app_run.h"
#include "context/context.h"

// Zero it, and set the first group.
typedef struct Launcher {
    Context *context;
    int64_t timeout_ns; // 0 for the default
    bool allows_failure;
    const char *const *own; // as in StartImport

    RunPlan plan;
    Loop *loop;
    char *folder; // for traces
    Arena arena;
} Launcher;

// Close the launcher even after a failure.
bool launcher_open(Launcher *launcher, const RunDescription *description);
void launcher_close(Launcher *launcher);

// A Launched holds what the runs of one command gave. Zero it, and set the command.
typedef struct Launched {
    const char *const *command;
    VEC(int64_t) timings;
    VEC(Start) recordings;
    Pace pace;
    bool is_warm;
    // These are of the latest run: how it failed or NULL, and a hash of the statuses of the app, its answers and the
    // driver.
    const char *failure;
    uint64_t statuses;
} Launched;

void launched_free(Launched *app);

// Adds a timing. Before the first, it runs the app once more to fill the system's caches.
bool launcher_time(Launcher *launcher, Launched *app);
// Adds a recording. If `trace` is not NULL, the trace is kept there.
bool launcher_record(Launcher *launcher, Launched *app, const char *trace);
// Adds a light recording to the pace.
bool launcher_pace(Launcher *launcher, Launched *app);
// Tells whether the recordings differ so much that another should be made.
bool recordings_disagree(const Launched *app);
// Combines the timings and both kinds of recording, of which there must be at least one each. `start` begins zeroed.
void launched_start(Launched *app, Start *start);
