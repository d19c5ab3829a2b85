// Runs an app once, up to the end of its start-up, and then ends it.
#pragma once

#include "base/stream.h"
#include "collect/presets.h"
#include "collect/workload.h"

typedef struct AppRun {
    Launch launch; // its streams are captured, whatever this says
    const RunPlan *plan;
    int64_t timeout_ns;
    const Preset *preset; // optional: record into `trace`
    Sink *trace;
    // Each disturbs the run, so that its time means little. Throughput is measured after the start-up.
    bool measures_usage, measures_throughput;
} AppRun;

typedef enum RunEnd { RUN_EXITED, RUN_READY, RUN_TIMED_OUT } RunEnd;

typedef struct RunResult {
    RunEnd end;
    WorkloadStep reached;
    int exit_status; // with RUN_EXITED
    int64_t elapsed_ns;
    // These are on clock_nanoseconds, and are 0 if there was no such moment. They are when the app was launched, its
    // trace began, the last of that arrived, and the requests or the driver began.
    int64_t launched_at, traced_at, flushed_at, requested_at;
    Transcript transcript;
    ProcessUsage usage;         // up to the end of start-up, looked at every millisecond; 0 if it was not measured
    double requests_per_second; // likewise 0
} RunResult;

// Fails when the app cannot be started or traced, and on an interrupt; the app is gone by then. `result` starts
// zeroed, and the caller frees its transcript.
bool run_app(Loop *loop, const AppRun *run, RunResult *result, Error *error);
