// Decides whether a run ended as it should, and keeps the evidence if it did not.
#pragma once

#include "collect/app_run.h"
#include "engine/trial.h"

// The original's first run of a scenario sets the statuses that all later runs must have. If another build fails, it is
// rejected; if the original fails, that is an error. Both messages name the log of the run, which is kept.
bool judge_run(Trial *trial, Build *build, size_t scenario, const RunResult *result);
// `fault` is deployed with the results, so it must hold none of the user's arguments. `evidence` is only shown.
void build_reject(Trial *trial, Build *build, size_t scenario, const char *fault, const char *evidence);
// Gives a request's method and URL, without the parts of the URL that may be secret.
const char *request_name(Trial *trial, size_t index);
// Appends all that the failed run printed, if that was kept.
void add_failure_log(Buf *out, const Failure *failure);
