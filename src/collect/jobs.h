// Runs programs side by side, one for each core, and keeps what they print.
#pragma once

#include "os/loop.h"

typedef struct Job {
    const char *const *command;
    int exit_status;
    Buf output; // with its errors; the caller frees it

    Process *process;
    unsigned pending; // of its exit and its two streams
} Job;

// Fails when one cannot be started, is killed or fills the disk, and on an interrupt; freeing the loop then ends the
// rest.
bool run_jobs(Loop *loop, Job *jobs, size_t count, Error *error);
// The line that best says why a job failed.
Str job_complaint(const Job *job);
