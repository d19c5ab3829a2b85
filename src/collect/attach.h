// Traces a runtime that someone else starts. It goes on running afterwards.
#pragma once

#include "collect/control.h"

// Exactly one of the first three is set.
typedef struct Target {
    uint64_t process_id;
    const char *port; // "PATH[,listen|connect]"
    const char *tcp;  // "[HOST:]PORT[,listen|connect]"
} Target;

// Lasts until the control or an interrupt ends the trace, or the runtime exits. A second interrupt gives up waiting
// for the rundown. `others` gets the number of further runtimes that dialled, and were let run.
bool record_attached(const Target *target, const IpcSession *session, RecordControl *control, Sink *trace,
                     size_t *others, Error *error);
