// A StartTimeline holds what each thread of one process did during a start, as far as a trace tells. Times count from
// the beginning of the trace. A zeroed StartTimeline is empty. All that grows with the number of events is paged.
#pragma once

#include "base/paged.h"
#include "model/call_profile.h"
#include "model/start.h"

typedef enum MarkKind {
    MARK_BEGIN, // The thread begins some work of the runtime, or a wait, which `delay` names.
    MARK_END,
    MARK_CATCH, // An exception has been caught, so the work that it passed through will never report its end.
    MARK_LOAD,  // A module has been loaded.
    // The `id` of each remaining kind links marks across threads.
    MARK_OFFER,    // The thread queues work for the pool, or creates a thread.
    MARK_TAKE,     // It starts on such work.
    MARK_SUSPEND,  // A task is created, or stops at an await.
    MARK_RESUME,   // A task starts or goes on.
    MARK_COMPLETE, // A task has ended, and tells those who wait for it.
    MARK_AWAIT,    // The thread is about to block until a task ends.
} MarkKind;

// The work of tracing is counted in steps. Each frame of an event's stack takes one, and so do each so many bytes of
// its payload, which are mostly names that the runtime must spell out.
enum { STEPS_PER_EVENT = 5, BYTES_PER_STEP = 32 };

typedef struct Mark {
    int64_t ns;
    // Where a compile begins, this is the method's assembly in StartTimeline.names. Where a wait for a lock begins, it
    // is the id of the thread that holds the lock, or 0. Where a compile ends or a module is loaded, it is a Landmark.
    uint64_t id;
    uint32_t moment;        // see stack_at
    uint16_t tracing_steps; // for the events that the thread has written since its last mark
    uint8_t kind, delay;
} Mark;

static inline Landmark mark_landmark(Mark mark) {
    return mark.kind == MARK_LOAD || (mark.kind == MARK_END && mark.delay == DELAY_JIT) ? (Landmark)mark.id : 0;
}

// A Sample is a SampleRun of a thread that is known.
typedef struct Sample {
    int64_t start_ns, ns;
    uint32_t stack;
    uint16_t count; // It stops at its maximum.
    bool is_running;
} Sample;

typedef PAGED(Sample) PagedSamples;

typedef struct ThreadLine {
    uint64_t id;
    PAGED(Mark) marks;    // by time
    PagedSamples samples; // by time
} ThreadLine;

// A Pause is a time in which the GC, or else the sampler, stopped all managed code.
typedef struct Pause {
    int64_t from_ns, until_ns;
    uint32_t moment; // of the thread that asked for the collection
    bool is_for_gc;
} Pause;

typedef struct StartTimeline {
    Pager *pager;
    VEC(ThreadLine) threads;
    uint32_t main_thread;         // an index
    CallProfile profile;          // has the stacks and frames that the marks and samples refer to
    U32Vec stacks;                // by moment, less one
    PAGED(Pause) pauses;          // by time
    Interner names;               // of assemblies
    Interner own;                 // the names of the assemblies that are the app's own
    int64_t launch_ns;            // on the trace's own clock; the other times count from it
    int64_t begin_ns;             // A trace of a whole machine may begin long before the process's first event.
    int64_t main_ns;              // when the entry assembly was loaded
    int64_t end_ns;               // when the start ended, or the trace began to close
    int64_t step_ns;              // what one step of tracing took
    int64_t binding_step_ns;      // the same, while the runtime was binding calls
    uint32_t exit_handler_moment; // at which the first handler of ProcessExit was added
    bool has_samples, shows_exit, has_exit_handlers;
    AppTraits traits;
    int64_t tallies[TALLY_COUNT];
    bool has_tally[TALLY_COUNT];
} StartTimeline;

// Stacks get their frames only once the whole trace has been read. An event therefore has a moment, which stands for
// its stack, or 0 if it has none. That saves rewriting every page.
static inline uint32_t stack_at(const StartTimeline *timeline, uint32_t moment) {
    return moment ? timeline->stacks.items[moment - 1] : 0;
}

static inline void start_timeline_free(StartTimeline *timeline) {
    for (size_t i = 0; i < timeline->threads.count; i++) {
        PAGED_FREE(&timeline->threads.items[i].marks);
        PAGED_FREE(&timeline->threads.items[i].samples);
    }
    VEC_FREE(&timeline->threads);
    VEC_FREE(&timeline->stacks);
    PAGED_FREE(&timeline->pauses);
    pager_free(timeline->pager);
    call_profile_free(&timeline->profile);
    interner_free(&timeline->names);
    interner_free(&timeline->own);
}
