// Reads from each stack what its thread was doing, and which of the app's own calls asked for that.
#pragma once

#include "model/start_timeline.h"

typedef enum Halt {
    HALT_NONE,
    HALT_SLEEPS,
    HALT_BLOCKS, // until another thread or a timeout wakes it
    HALT_IDLES,  // It belongs to the pool, and has no work.
} Halt;

enum {
    FACT_IS_CUT = 1,
    FACT_IS_ABSENT = 2,       // The thread had no managed frames.
    FACT_IS_TRACING = 4,      // An untraced run would not be here.
    FACT_IS_SERVICE = 8,      // The thread only passes on what happens outside, or works ahead of the app.
    FACT_IS_INTEROP = 16,     // The innermost frame calls native code.
    FACT_IS_POLLING = 32,     // The innermost frame is where running code stops for the sampler.
    FACT_IS_SERVING = 64,     // It is in the part of a web server that waits for clients.
    FACT_STARTS_EVENTS = 128, // It is starting the runtime's own event source, which every recording turns on.
};

typedef struct StackFacts {
    // These are the innermost frame of the app's own, and the frame that it called. They are equal if it called only a
    // helper of the compiler's.
    uint32_t call, callee;
    uint32_t owner;  // the innermost frame outside the core library, if there is one
    uint8_t work;    // a position in known_works, from 1
    uint8_t busy;    // the Delay if the thread is running: computing, unless the stack says more
    uint8_t outside; // the Delay if it is waiting for something outside the process, or 0
    uint8_t halt, flags;
} StackFacts;

// Gives an array that is indexed by stack, which the caller frees. It also adds what the frames show to `traits`.
StackFacts *stack_facts_of(const StartTimeline *timeline, AppTraits *traits);
// Gives what a thread is doing in the frame of this name, as far as the name alone shows, or else DELAY_COMPUTING.
Delay delay_of_frame(Str name);
// Appends a frame's name as it is in the source: Type.Method, even for a lambda or an async method.
void add_source_name(Buf *out, Frame frame);
