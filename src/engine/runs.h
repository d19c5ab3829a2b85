// Runs a build in its copy of the app, and compares what it does with what the original did. A build that differs is
// rejected. These functions fail only when the trial cannot go on, as when the original itself does not work.
#pragma once

#include "collect/app_run.h"
#include "engine/trial.h"

// Runs each scenario on the original for the first time, and checks that it can be repeated on copies.
bool try_original(Trial *trial);
// Runs a scenario without tracing.
bool build_run(Trial *trial, Build *build, size_t scenario, int64_t *elapsed_ns);
// Runs the first scenario to measure what the build uses. The caller frees the result's transcript.
bool build_measure(Trial *trial, Build *build, bool with_throughput, RunResult *result);
// Runs a scenario, and replaces the build's trace with a recording of it.
bool build_trace(Trial *trial, Build *build, size_t scenario, PresetKind preset);
// Runs every build in each scenario from `first` on. The original runs last.
bool run_scenarios(Trial *trial, size_t first);
// Rejects the build if what its runs so far have printed, answered or written differs from the original's.
bool build_check_output(Trial *trial, Build *build);
