#pragma once

#include "aotkit/trace.h"
#include "import/trace_scope.h"

static inline bool scope_from_public(const aotkit_trace_scope *given, TraceScope *scope, Error *error) {
    *scope = (TraceScope){given->from_ns, given->until_ns, given->threads, given->thread_count, given->process};
    return (scope->from_ns >= 0 && (!scope->until_ns || scope->from_ns < scope->until_ns)) ||
           FAIL(error, ERROR_USAGE, "the time window is empty: --from must be before --until");
}
