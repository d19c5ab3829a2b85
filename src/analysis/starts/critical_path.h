// Finds the critical path of a start: the one chain of work and waits, across all threads, that decided when it ended.
#pragma once

#include "analysis/starts/stack_facts.h"

typedef enum StretchRole {
    STRETCH_PLAIN,
    STRETCH_COMPILES,   // It is a compile, or work that a compile needs.
    STRETCH_HANDS_OVER, // The path passes to another thread or task here, and the stack is of the one that it leaves.
} StretchRole;

// A Stretch is a part of the path. It ends where the next in time begins.
typedef struct Stretch {
    int64_t from_ns;
    uint32_t stack;
    uint32_t compiled; // the assembly, in StartTimeline.names, whose method was being compiled
    Landmark landmark; // at which it begins
    uint16_t tracing_steps;
    uint8_t delay;
    uint8_t role;
} Stretch;

typedef PAGED(Stretch) Path;

// The path runs backwards from the timeline's end to its beginning. From `requests_ns` on, a client is sending
// requests.
Path critical_path(const StartTimeline *timeline, const StackFacts *facts, int64_t requests_ns);
