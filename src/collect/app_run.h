// Runs an app once, up to the end of its start-up, and then ends it.
#pragma once

#include "base/stream.h"
#include "codec/regex.h"
#include "collect/presets.h"
#include "os/loop.h"

// With neither set, start-up ends when the app exits.
typedef struct StartupEnd {
    Regex *line;   // of its output or errors
    uint16_t port; // on this machine, when it accepts a connection
} StartupEnd;

typedef struct AppRun {
    const char *const *command;
    StartupEnd until;
    int64_t timeout_ns;
    const Preset *preset; // optional: record into `trace`
    Sink *trace;
} AppRun;

typedef enum RunEnd { RUN_EXITED, RUN_READY, RUN_TIMED_OUT } RunEnd;

typedef struct RunResult {
    RunEnd end;
    int exit_status; // with RUN_EXITED
    int64_t elapsed_ns;
    Buf streams[2]; // its output and errors until then
} RunResult;

// Fails when the app cannot be started or traced, and on an interrupt; the app is gone by then. `result` starts
// zeroed, and is freed by the caller.
bool run_app(Loop *loop, const AppRun *run, RunResult *result, Error *error);
void run_result_free(RunResult *result);

bool fail_interrupted(Error *error);
