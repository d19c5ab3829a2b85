// Gathers the stack samples of a trace, and resolves each address to the code that was there at the time.
//
// Make a TraceSamples before the first event, give it every event, and then resolve it. Each of the resulting runs has
// a count, says whether it was in managed code, and leads by stack_node from its innermost frame to the callers.
#pragma once

#include "import/sources/trace_source.h"
#include "import/traces/sample_resolution.h"
#include "import/traces/trace_scope.h"

// A zeroed SampleSelection takes every sample.
typedef struct SampleSelection {
    TraceScope scope;
    bool keeps_names; // Keep the code's names, for a caller that has no other way to find them.
    // Samples of threads that were not running are counted, but their stacks are dropped.
    bool only_running;
    // Runs of samples are not merged, and each thread's runs stay in the order of time.
    bool keeps_timeline;
    // If this is set, it takes each run as it ends, and none is kept. The run's stack is then a moment, as below.
    void (*take_run)(void *context, SampleRun run);
    void *context;
} SampleSelection;

typedef struct TraceSamples TraceSamples;

// Call this before the first event, because it makes the source keep stacks. `selection` may be NULL.
TraceSamples *trace_samples_new(TraceSource *source, const SampleSelection *selection);
// Give this every event.
void trace_samples_observe(TraceSamples *samples, const Event *event);
// A moment is the position, from 1, of a run with no samples that stands for all uses of one stack of addresses. This
// gives the moment of an event that is no sample, or 0 if that has no stack. The selection must keep the timeline.
uint32_t trace_samples_add_moment(TraceSamples *samples, const Event *event);
void trace_samples_free(TraceSamples *samples);

// Call this once, after the last event. The threads' names last as long as both the source and `samples`.
void trace_samples_resolve(TraceSamples *samples, FrameOf frame_of, void *context, CallStacks *stacks);

// The runtime records at most this many frames, counted from the innermost one.
enum { DEEPEST_SAMPLED_STACK = 100 };
