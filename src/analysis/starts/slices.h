// Cuts the time of each thread into slices, in each of which it did one thing. The runtime's events give exact bounds
// for its own work and for most waits, and samples tell what happened between those.
#pragma once

#include "analysis/starts/stack_facts.h"

typedef enum SliceState {
    SLICE_RUNS,
    SLICE_WAITS,  // for a time, or for something outside the process
    SLICE_BLOCKS, // perhaps for another thread
    SLICE_RESTS,  // It has no work of the app's.
} SliceState;

typedef struct Slice {
    int64_t from_ns; // It lasts until the next begins.
    uint32_t stack;
    uint32_t mark; // the position, from 1, of the mark at which it begins, if it begins at one
    uint32_t span; // likewise, of the mark that began the runtime's work or the wait
    uint16_t tracing_steps;
    uint8_t delay;
    uint8_t state : 2;
    bool stops_for_sampler : 1; // The thread is in managed code, or returns there before long.
    bool is_compiling : 1;
} Slice;

// The first slice begins at 0, and the last has no end.
typedef PAGED(Slice) Slices;

Slices slices_of(const StartTimeline *timeline, const StackFacts *facts, uint32_t thread);
// Gives the index of the slice that holds the moment just before this time.
size_t slice_before(const Slices *slices, int64_t ns);
