/* Recording a trace. */
#ifndef AOTKIT_RECORD_H
#define AOTKIT_RECORD_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum aotkit_record_profile {
    AOTKIT_RECORD_STARTUP, /* what a profile and JIT timing need */
    AOTKIT_RECORD_PGO,     /* that, with block counts, receiver types and samples */
    AOTKIT_RECORD_CPU      /* that, with samples */
} aotkit_record_profile;

/* Zero-fill it, then set what is wanted. */
typedef struct aotkit_record_options {
    const char *output;
    const char *const *command; /* ends in NULL */
    aotkit_record_profile profile;
} aotkit_record_options;

typedef struct aotkit_recording {
    int exit_status; /* the program's, 128 plus the signal that ended it, or -1 if it did not start */
    uint64_t bytes, events;
} aotkit_recording;

/* Runs the command to its end with this process's streams. Meanwhile it handles this process's interrupts: one
 * finishes the trace, and is then passed on. `recording` is filled in on failure too. */
AOTKIT_API bool aotkit_record(aotkit_context *context, const aotkit_record_options *options,
                              aotkit_recording *recording);

#ifdef __cplusplus
}
#endif
#endif
