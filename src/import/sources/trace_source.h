// A TraceSource gives the events, stacks, threads and totals of a trace, whatever its format.
#pragma once

#include "import/sources/trace_format.h"

typedef struct TraceSource {
    const TraceFormat *format;
    void *reader;
    const TraceHeader *header;
    const TraceTotals *totals; // These are final once the last event has been visited.
} TraceSource;

// The kind must be one that gives events. The input and the error must outlive the source, because a failure while
// reading is stored in the same error.
bool trace_source_open(TraceSource *source, FileKind kind, Input *input, Error *error);
// Opens a trace that is still arriving. A visit ends, as at a cut, where the bytes so far end.
bool trace_source_open_stream(TraceSource *source, FileKind kind, Source bytes, Error *error);
// A zeroed source may be closed.
void trace_source_close(TraceSource *source);

// Lets the next trace_source_visit go on from the cut at which the last one ended. The source must be a stream.
static inline void trace_source_resume(TraceSource *source) { source->format->resume(source->reader); }

// Callers use trace_source_visit instead. The run is also empty if the work has been cancelled.
EventRun trace_source_next(TraceSource *source);

// A visitor returns false to stop reading for good. The event lasts only until the visitor returns.
typedef bool (*EventVisitor)(void *context, const Event *event);

// Visits the events in the order of the file. This is inlined so that the compiler can inline the visitor too.
ALWAYS_INLINE void trace_source_visit(TraceSource *source, EventVisitor visit, void *context) {
    for (EventRun run; (run = trace_source_next(source)).count;)
        for (const Event *event = run.events, *end = event + run.count; event < end; event++)
            if (!visit(context, event))
                return;
}

// This visitor is for a caller that wants only the totals.
static inline bool skip_event(void *context, const Event *event) {
    (void)context;
    (void)event;
    return true;
}

// Reads no further than it takes to tell whether the trace has any event. Do not visit the source afterwards.
static inline bool trace_source_has_event(TraceSource *source) { return trace_source_next(source).count; }

// Gives a member of the format's RecordingAdvice, or else the usual words.
#define TRACE_ADVICE(source, member, usual) ADVICE_OR((source)->format->advice, member, usual)

static inline void trace_source_skip_order(TraceSource *source) {
    if (source->format->skip_order)
        source->format->skip_order(source->reader);
}

// TraceFormat describes these three. The last two take the event that is being visited.
static inline void trace_source_keep_stacks(TraceSource *source) { source->format->keep_stacks(source->reader); }

static inline TraceRow *trace_source_stack(TraceSource *source, const Event *event) {
    return source->format->stack(source->reader, event);
}

static inline Str trace_source_thread_name(const TraceSource *source, const Event *event) {
    return source->format->thread_name(source->reader, event);
}
