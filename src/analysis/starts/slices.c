#include "analysis/starts/slices.h"

enum {
    SAMPLE_NS = 1000000,
    // On a busy machine the sampler often misses its pace by this much.
    LATE_SAMPLE_NS = 3 * SAMPLE_NS,
    // A gap this short before a load or a compile is mostly the runtime's, which is binding one call after another.
    BINDING_NS = 50000,
    // Work that never reports its end, such as a compile that fails, must not pile up.
    DEEPEST_NESTING = 256,
};

typedef struct OpenWork {
    uint32_t position, stack; // of the mark that began it
    uint8_t delay;
} OpenWork;

typedef struct Slicer {
    const StartTimeline *timeline;
    const StackFacts *facts;
    const ThreadLine *thread;
    bool is_main;
    Slices slices;
    OpenWork open[DEEPEST_NESTING];
    size_t depth;
    const Sample *sample; // that covers the present time, or NULL
    bool was_managed;     // in the latest sample that fell outside the runtime's reported work
    uint32_t passed;      // how many marks
    Mark last, next;      // After the final mark, the time of the next is INT64_MAX.
    uint32_t marked_stack;
} Slicer;

static bool ends(Mark end, OpenWork work) {
    return work.delay == end.delay || (work.delay == DELAY_REFLECTION && end.delay == DELAY_JIT);
}

static Mark mark_after(const ThreadLine *thread, uint32_t passed) {
    return passed < thread->marks.count ? PAGED_GET(&thread->marks, passed) : (Mark){.ns = INT64_MAX};
}

static void pass_mark(Slicer *slicer) {
    Mark mark = slicer->last = slicer->next;
    slicer->next = mark_after(slicer->thread, ++slicer->passed);
    uint32_t stack = stack_at(slicer->timeline, mark.moment);
    slicer->marked_stack = stack ? stack : slicer->marked_stack;
    // Work that an exception cut short reports no end, and nothing stays open from one piece of work to the next.
    if (mark.kind == MARK_CATCH || mark.kind == MARK_TAKE || slicer->depth == DEEPEST_NESTING)
        slicer->depth = 0;
    if (mark.kind == MARK_BEGIN)
        slicer->open[slicer->depth++] = (OpenWork){slicer->passed, stack, mark.delay};
    for (size_t i = slicer->depth; mark.kind == MARK_END && i > 0; i--) {
        if (ends(mark, slicer->open[i - 1])) {
            slicer->depth = i - 1;
            break;
        }
    }
}

static void describe_block(Slice *slice, const StackFacts *facts) {
    slice->delay = facts->outside ? facts->outside : DELAY_LOCK;
    slice->state = SLICE_BLOCKS;
}

static void describe_span(const Slicer *slicer, Slice *slice) {
    const OpenWork *begin = &slicer->open[slicer->depth - 1];
    slice->span = begin->position;
    for (size_t i = 0; i < slicer->depth; i++)
        slice->is_compiling |= slicer->open[i].delay == DELAY_JIT || slicer->open[i].delay == DELAY_REFLECTION;
    slice->stack = begin->stack ? begin->stack : slicer->sample ? slicer->sample->stack : slicer->marked_stack;
    slice->delay = begin->delay;
    const StackFacts *facts = &slicer->facts[slice->stack];
    if (begin->delay == DELAY_LOCK)
        describe_block(slice, facts);
    else if (facts->flags & FACT_IS_TRACING)
        slice->delay = DELAY_TRACING;
    // The runtime's own threads, which compile in the background or collect, have no managed frames.
    else if (!slicer->is_main && (!slice->stack || facts->flags & FACT_IS_ABSENT))
        slice->state = SLICE_RESTS;
}

// Gives the cause of a short gap that no sample places in managed code. Next to a load or a compile it is the
// runtime's.
static uint8_t delay_between_events(const Slicer *slicer) {
    return delay_is_binding(slicer->last.delay) || delay_is_binding(slicer->next.delay) ? DELAY_PREPARING
                                                                                        : DELAY_COMPUTING;
}

// A thread that has just written an event is no longer in the wait in which it was last sampled.
static bool has_woken(const Slicer *slicer, int64_t next_mark_ns) {
    const Sample *sample = slicer->sample;
    return (!sample || sample->start_ns <= slicer->last.ns) && slicer->last.ns &&
           (next_mark_ns - slicer->last.ns < SAMPLE_NS ||
            (sample && sample->start_ns + sample->ns - slicer->last.ns < LATE_SAMPLE_NS));
}

// Outside managed code, a thread is either in a long native call, or briefly in the runtime. There it binds calls and
// resolves what precompiled code refers to, and reports none of that.
static void describe_running(const Slicer *slicer, Slice *slice, const StackFacts *facts, int64_t next_mark_ns) {
    const Sample *sample = slicer->sample;
    int64_t gap_ns = next_mark_ns - slicer->last.ns;
    bool is_long = gap_ns > (sample->count >= 3 ? LATE_SAMPLE_NS : 10 * LATE_SAMPLE_NS);
    bool is_managed = slicer->was_managed || facts->flags & FACT_IS_POLLING;
    bool is_native = !is_managed && (is_long || facts->flags & FACT_IS_INTEROP);
    bool binds = gap_ns < BINDING_NS && delay_is_binding(slicer->next.delay);
    slice->stops_for_sampler |= is_managed;
    if (facts->flags & FACT_IS_TRACING)
        slice->delay = DELAY_TRACING;
    else if (facts->outside == DELAY_FILE || (is_native && facts->outside))
        slice->delay = facts->outside;
    else if (facts->busy != DELAY_COMPUTING || (is_managed && !binds))
        slice->delay = facts->busy;
    else
        slice->delay = is_native ? DELAY_NATIVE : delay_between_events(slicer);
    slice->state = is_long && delay_is_wait(slice->delay) ? SLICE_WAITS : SLICE_RUNS;
}

static void describe_gap(const Slicer *slicer, Slice *slice, int64_t next_mark_ns) {
    slice->stack = slicer->sample ? slicer->sample->stack : 0;
    const StackFacts *facts = &slicer->facts[slice->stack];
    bool is_absent = !slice->stack || facts->flags & FACT_IS_ABSENT;
    slice->stops_for_sampler = next_mark_ns - slicer->last.ns < LATE_SAMPLE_NS;
    if (!is_absent && !facts->halt) {
        describe_running(slicer, slice, facts, next_mark_ns);
    } else if (!slicer->timeline->has_samples) {
        slice->state = slicer->is_main || has_woken(slicer, next_mark_ns) ? SLICE_RUNS : SLICE_RESTS;
    } else if (has_woken(slicer, next_mark_ns)) {
        slice->stack = slicer->marked_stack;
        slice->delay = delay_between_events(slicer);
        slice->state = slice->stack || slicer->is_main ? SLICE_RUNS : SLICE_RESTS;
    } else if (facts->halt == HALT_SLEEPS) {
        slice->delay = facts->outside ? facts->outside : DELAY_SLEEP;
        slice->state = SLICE_WAITS;
    } else if (facts->halt == HALT_BLOCKS) {
        describe_block(slice, facts);
    } else {
        slice->delay = is_absent ? DELAY_UNEXPLAINED : DELAY_POOL;
        slice->state = SLICE_RESTS;
    }
}

// An exception is made and its handler is run outside the events that report it, so a brief gap between two counts too.
static bool lies_between_exceptions(const Slicer *slicer, int64_t next_mark_ns) {
    return slicer->last.kind == MARK_CATCH && slicer->next.delay == DELAY_EXCEPTIONS &&
           next_mark_ns - slicer->last.ns < SAMPLE_NS;
}

static void describe_slice(const Slicer *slicer, Slice *slice, int64_t next_mark_ns) {
    if (slicer->depth) {
        describe_span(slicer, slice);
    } else if (lies_between_exceptions(slicer, next_mark_ns)) {
        slice->stack = slicer->marked_stack;
        slice->delay = DELAY_EXCEPTIONS;
        slice->stops_for_sampler = true;
    } else {
        describe_gap(slicer, slice, next_mark_ns);
    }
    if (!slicer->is_main && slicer->facts[slice->stack].flags & FACT_IS_SERVICE)
        slice->state = SLICE_RESTS;
    // The runtime's start includes the work that it reports, and that of its managed part.
    if (slicer->is_main && slice->from_ns < slicer->timeline->main_ns && slice->delay != DELAY_TRACING) {
        slice->delay = DELAY_RUNTIME;
        slice->state = SLICE_RUNS;
    }
}

// Once Main has returned, its thread waits for the app's other foreground threads, and then shuts the runtime down.
static void mark_shutdown(Slicer *slicer) {
    for (size_t at = slicer->slices.count; at-- > 0;) {
        Slice slice = PAGED_GET(&slicer->slices, at);
        bool has_frames = slice.stack && !(slicer->facts[slice.stack].flags & FACT_IS_ABSENT);
        if (slice.from_ns < slicer->timeline->main_ns ||
            (has_frames && slice.delay != DELAY_UNEXPLAINED && slice.delay != DELAY_SHUTDOWN))
            return;
        slice.state = slice.delay == DELAY_UNEXPLAINED ? SLICE_BLOCKS : slice.state;
        slice.delay = DELAY_SHUTDOWN;
        PAGED_SET(&slicer->slices, at, slice);
    }
}

Slices slices_of(const StartTimeline *timeline, const StackFacts *facts, uint32_t thread) {
    const ThreadLine *line = &timeline->threads.items[thread];
    Slicer slicer = {.timeline = timeline, .facts = facts, .thread = line, .is_main = thread == timeline->main_thread};
    slicer.next = mark_after(line, 0);
    Sample sample = {0};
    uint32_t samples = 0, mark = 0;
    for (int64_t ns = 0; ns < INT64_MAX;) {
        int64_t mark_ns = slicer.next.ns;
        int64_t sample_ns = samples < line->samples.count ? PAGED_GET(&line->samples, samples).start_ns : INT64_MAX;
        int64_t lapse_ns = slicer.sample ? sample.start_ns + sample.ns : INT64_MAX;
        int64_t main_ns = slicer.is_main && ns < timeline->main_ns ? timeline->main_ns : INT64_MAX;
        Slice *slice = PAGED_ADD(&slicer.slices, timeline->pager);
        *slice = (Slice){.from_ns = ns, .mark = mark};
        describe_slice(&slicer, slice, mark_ns);
        ns = MIN_OF(MIN_OF(mark_ns, sample_ns), MIN_OF(lapse_ns, main_ns));
        mark = 0;
        bool goes_on = ns < INT64_MAX && ns != main_ns;
        if (goes_on && ns == mark_ns) {
            // The runtime walks the stack before it reads the clock, so an event's cost comes before its time.
            slice->tracing_steps = slicer.next.tracing_steps;
            pass_mark(&slicer);
            mark = slicer.passed;
        } else if (goes_on && ns == sample_ns) {
            sample = PAGED_GET(&line->samples, samples++);
            slicer.sample = &sample;
            if (!slicer.depth || sample.count > 1)
                slicer.was_managed = sample.is_running;
        } else if (goes_on) {
            slicer.sample = NULL;
        }
    }
    if (slicer.is_main && timeline->shows_exit && timeline->has_samples)
        mark_shutdown(&slicer);
    return slicer.slices;
}

size_t slice_before(const Slices *slices, int64_t ns) {
    size_t low = 1, high = slices->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (PAGED_GET(slices, middle).from_ns < ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}
