/* Reading .nettrace files. */
#ifndef AOTKIT_TRACE_H
#define AOTKIT_TRACE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The number of events, by provider and id. */
AOTKIT_API aotkit_report *aotkit_count_events(aotkit_context *context, const char *trace);

#ifdef __cplusplus
}
#endif
#endif
