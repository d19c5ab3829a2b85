// The sampler's pace varies a great deal, since it must stop every thread for each round, so a sample stands for
// the time up to its thread's next one. A thread that the sampler passes over has no managed frames: that time does
// not belong to its last stack, and gets a run of its own with no samples.
#include "import/traces/trace_samples.h"

#include "base/sort.h"
#include "format/trace/universal.h"
#include "format/trace/windows_events.h"

enum { USUAL_PERIOD_NS = 1000000 };

typedef struct ThreadState {
    SampleRun run; // open while its count is not 0
    int64_t latest_ns, absent_since_ns;
    uint64_t round;
    bool is_selected, is_active;
    uint32_t process_index;
} ThreadState;

struct TraceSamples {
    TraceSource *source;
    const TraceHeader *header;
    SampleSelection selection;
    int64_t period_ns;
    TraceCode code;

    CallStacks raw;     // its frames are indexes of sites
    Map stacks_by_hash; // see add_stack
    U64Vec hashes;
    U32Vec moments; // by raw stack
    VEC(Site) sites;
    VEC(Map) sites_by_process; // address to index + 1
    Map process_indexes, process_names;
    VEC(ThreadState) states; // as raw.threads
    Map thread_indexes;

    // The sampler visits every thread in each round.
    uint64_t round, sampler, sampler_sequence;
    int64_t round_start_ns;
    U32Vec active;

    // Runs before `settled` have been merged wherever no change of code lies between them.
    uint32_t epoch;
    size_t settled;
    Map settled_positions;
    VEC(int64_t) changes_ns; // since the last settling
    int64_t last_change_ns;
};

TraceSamples *trace_samples_new(TraceSource *source, const SampleSelection *selection) {
    TraceSamples *samples = NEW(TraceSamples);
    trace_source_keep_stacks(source);
    samples->source = source;
    samples->header = source->header;
    if (selection)
        samples->selection = *selection;
    if (!samples->selection.scope.until_ns)
        samples->selection.scope.until_ns = INT64_MAX;
    samples->period_ns = samples->header->sample_period_ns ? samples->header->sample_period_ns : USUAL_PERIOD_NS;
    samples->last_change_ns = -1;
    samples->code.keeps_names = samples->selection.keeps_names;
    return samples;
}

void trace_samples_free(TraceSamples *samples) {
    if (!samples)
        return;
    trace_code_free(&samples->code);
    call_stacks_free(&samples->raw);
    VEC_FREE(&samples->sites);
    for (size_t i = 0; i < samples->sites_by_process.count; i++)
        map_free(&samples->sites_by_process.items[i]);
    VEC_FREE(&samples->sites_by_process);
    map_free(&samples->process_indexes);
    map_free(&samples->process_names);
    map_free(&samples->stacks_by_hash);
    VEC_FREE(&samples->hashes);
    VEC_FREE(&samples->moments);
    VEC_FREE(&samples->states);
    map_free(&samples->thread_indexes);
    VEC_FREE(&samples->active);
    map_free(&samples->settled_positions);
    VEC_FREE(&samples->changes_ns);
    free(samples);
}

static int64_t time_of(const TraceSamples *samples, int64_t ticks) {
    int64_t ns = trace_nanoseconds(samples->header, ticks);
    return ns < 0 ? 0 : MIN_OF(ns, INT64_MAX / 2);
}

static ThreadState *thread_of(TraceSamples *samples, const Event *event) {
    uint32_t *position = map_slot(&samples->thread_indexes, event->thread ^ ((uint64_t)event->process << 32));
    if (!*position) {
        uint32_t *process = map_slot(&samples->process_indexes, event->process);
        if (!*process)
            *process = (uint32_t)samples->process_indexes.count;
        VEC_EXTEND(&samples->sites_by_process, *process);
        VEC_PUSH(&samples->states, (ThreadState){.run.thread = (uint32_t)samples->states.count,
                                                 .is_selected = scope_has_thread(&samples->selection.scope, event),
                                                 .process_index = *process - 1});
        VEC_PUSH(&samples->raw.threads, (SampledThread){.id = event->thread,
                                                        .process = event->process,
                                                        .name = trace_source_thread_name(samples->source, event)});
        *position = (uint32_t)samples->states.count;
    }
    return &samples->states.items[*position - 1];
}

ALWAYS_INLINE uint32_t site_of(TraceSamples *samples, const ThreadState *thread, uint32_t process, uint64_t address) {
    Map *sites = &samples->sites_by_process.items[thread->process_index];
    uint32_t position = map_get(sites, address);
    if (UNLIKELY(!position)) {
        VEC_PUSH(&samples->sites, (Site){address, process});
        position = (uint32_t)samples->sites.count;
        map_put(sites, address, position);
    }
    return position - 1;
}

static uint32_t root_at(TraceSamples *samples, const ThreadState *thread, const Event *event, uint64_t address) {
    return stack_push(&samples->raw.tree, 0, site_of(samples, thread, event->process, address));
}

// Walking down the tree misses the cache at every fork. So every few frames a stack is also filed under a hash of
// all its addresses so far, and the walk starts from the deepest such place that is known.
static uint32_t add_stack(TraceSamples *samples, const ThreadState *thread, const Event *event, Span addresses) {
    enum { STRIDE = 8 };
    size_t width = samples->header->pointer_size, depth = addresses.size / width, known = depth / STRIDE;
    bool is_cut =
        (event->type->kind == CLR_SAMPLE || !samples->header->is_system_wide) && depth == DEEPEST_SAMPLED_STACK;
    const uint8_t *past_root = addresses.data + depth * width;
    VEC_RESERVE(&samples->hashes, known);
    uint64_t *hashes = samples->hashes.items, hash = hash_u64(key_pair(1 + is_cut, event->process));
    for (size_t i = 0; i < known; i++)
        hashes[i] = hash = hash_u64(hash + hash_bytes(past_root - (i + 1) * STRIDE * width, STRIDE * width));
    for (size_t i = known > 4 ? known - 4 : 0; i < known; i++)
        map_prefetch(&samples->stacks_by_hash, hashes[i]);
    uint32_t stack = 0;
    while (known && !(stack = map_get(&samples->stacks_by_hash, hashes[known - 1])))
        known--;
    if (!stack && is_cut)
        stack = root_at(samples, thread, event, CUT_ADDRESS);
    for (size_t step = known * STRIDE; step < depth; step++) {
        const uint8_t *at = past_root - (step + 1) * width;
        uint32_t site = site_of(samples, thread, event->process, width == 8 ? load_u64(at) : load_u32(at));
        stack = stack_push(&samples->raw.tree, stack, site);
        if (step % STRIDE == STRIDE - 1)
            map_put(&samples->stacks_by_hash, hashes[step / STRIDE], stack);
    }
    return stack;
}

// 0 for a sample that is not wanted or has no stack.
static uint32_t stack_of(TraceSamples *samples, ThreadState *thread, const Event *event, int64_t ns, bool is_running) {
    if (!thread->is_selected || !scope_has_time(&samples->selection.scope, ns))
        return 0;
    TraceRow *row = trace_source_stack(samples->source, event);
    if (!row)
        return 0;
    if (!is_running && samples->selection.only_running)
        return root_at(samples, thread, event, ABSENT_ADDRESS);
    // Processes that share addresses also share rows.
    if (!row->memo || row->memo >> 32 != event->process)
        row->memo = key_pair(event->process, add_stack(samples, thread, event, row->bytes));
    return (uint32_t)row->memo;
}

// The addresses are resolved as of their first use. Only generated code is ever replaced under the very same callers.
static uint32_t moment_of(TraceSamples *samples, SampleRun run) {
    VEC_EXTEND(&samples->moments, (size_t)run.stack + 1);
    if (!samples->moments.items[run.stack]) {
        VEC_PUSH(&samples->raw.runs, (SampleRun){run.start_ns, 0, 0, run.stack, run.thread, true});
        samples->moments.items[run.stack] = (uint32_t)samples->raw.runs.count;
    }
    return samples->moments.items[run.stack];
}

static void add_run(TraceSamples *samples, SampleRun run) {
    if (samples->selection.take_run) {
        run.stack = moment_of(samples, run);
        samples->selection.take_run(samples->selection.context, run);
    } else {
        VEC_PUSH(&samples->raw.runs, run);
    }
}

static void end_run(TraceSamples *samples, ThreadState *thread, int64_t ns) {
    SampleRun *run = &thread->run;
    if (!run->count)
        return;
    run->ns = MAX_OF(MIN_OF(ns, samples->selection.scope.until_ns) - run->start_ns, 0);
    add_run(samples, *run);
    run->count = 0;
}

// For when nothing says how long the latest samples lasted.
static void end_all_runs(TraceSamples *samples, int64_t not_after_ns) {
    for (size_t i = 0; i < samples->active.count; i++) {
        ThreadState *thread = &samples->states.items[samples->active.items[i]];
        end_run(samples, thread, MIN_OF(thread->latest_ns + samples->period_ns, not_after_ns));
        thread->is_active = false;
    }
    samples->active.count = 0;
}

static void start_round(TraceSamples *samples, int64_t ns) {
    size_t kept = 0;
    for (size_t i = 0; i < samples->active.count; i++) {
        ThreadState *thread = &samples->states.items[samples->active.items[i]];
        thread->is_active = thread->round == samples->round;
        if (thread->is_active) {
            samples->active.items[kept++] = samples->active.items[i];
        } else {
            end_run(samples, thread, samples->round_start_ns);
            thread->absent_since_ns = samples->round_start_ns;
        }
    }
    samples->active.count = kept;
    samples->round++;
    samples->round_start_ns = ns;
}

static void activate(TraceSamples *samples, ThreadState *thread, const Event *event, int64_t ns) {
    VEC_PUSH(&samples->active, thread->run.thread);
    const TraceScope *scope = &samples->selection.scope;
    int64_t from_ns = MAX_OF(thread->absent_since_ns, scope->from_ns), until_ns = MIN_OF(ns, scope->until_ns);
    if (thread->absent_since_ns && thread->is_selected && from_ns < until_ns) {
        uint32_t stack = root_at(samples, thread, event, ABSENT_ADDRESS);
        add_run(samples, (SampleRun){from_ns, until_ns - from_ns, 0, stack, thread->run.thread, false});
    }
    thread->absent_since_ns = 0;
}

static void add_runtime_sample(TraceSamples *samples, const Event *event) {
    uint32_t state = event->payload.size >= 4 ? load_u32(event->payload.data) : 0;
    if (state != CLR_SAMPLE_IS_MANAGED && state != CLR_SAMPLE_IS_EXTERNAL)
        return;
    ThreadState *thread = thread_of(samples, event);
    int64_t ns = time_of(samples, event->ticks);
    if (!thread->is_active)
        activate(samples, thread, event, ns);
    else if (thread->round == samples->round)
        start_round(samples, ns);
    thread->is_active = true;
    thread->round = samples->round;
    thread->latest_ns = ns;
    SampleRun *run = &thread->run;
    bool is_running = state == CLR_SAMPLE_IS_MANAGED;
    uint32_t stack = stack_of(samples, thread, event, ns, is_running);
    if (run->count && run->count < UINT32_MAX && run->stack == stack && run->is_running == is_running) {
        run->count++;
        return;
    }
    end_run(samples, thread, ns);
    *run = (SampleRun){ns, 0, stack != 0, stack, run->thread, is_running};
}

// The kernel samples at a steady pace, and says of a wait how long it was when it ends.
static void add_kernel_sample(TraceSamples *samples, const Event *event, bool is_running) {
    Cursor in = cursor_over(event->payload);
    uint64_t value = event->type->kind == WINDOWS_SAMPLE ? 1 : cursor_varint(&in);
    ThreadState *thread = thread_of(samples, event);
    int64_t ns = time_of(samples, event->ticks);
    SampleRun run = {
        ns, samples->period_ns, 1, stack_of(samples, thread, event, ns, is_running), thread->run.thread, is_running};
    if (is_running) {
        run.count = (uint32_t)MIN_OF(value, INT32_MAX);
        run.ns *= run.count;
    } else {
        int64_t start_ns = time_of(samples, (int64_t)((uint64_t)event->ticks - value));
        run.start_ns = MIN_OF(MAX_OF(start_ns, samples->selection.scope.from_ns), ns);
        run.ns = ns - run.start_ns;
    }
    if (run.stack && run.count)
        add_run(samples, run);
}

uint32_t trace_samples_add_moment(TraceSamples *samples, const Event *event) {
    ThreadState *thread = thread_of(samples, event);
    int64_t ns = time_of(samples, event->ticks);
    uint32_t stack = stack_of(samples, thread, event, ns, true);
    return stack ? moment_of(samples, (SampleRun){ns, .stack = stack, .thread = thread->run.thread}) : 0;
}

static int change_order(const void *context, uint32_t a, uint32_t b) {
    const int64_t *changes = context;
    return COMPARE(changes[a], changes[b]);
}

static int64_t last_change_up_to(const TraceSamples *samples, const uint32_t *order, int64_t ns) {
    size_t low = 0, high = samples->changes_ns.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (samples->changes_ns.items[order[middle]] <= ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? samples->changes_ns.items[order[low - 1]] : samples->last_change_ns;
}

// At a sequence point every change of code so far is known. Equal addresses with no change between them will
// resolve alike, so their runs can be merged, and a steady program's memory does not grow with its samples.
static void settle(TraceSamples *samples, uint32_t epoch) {
    samples->epoch = epoch;
    if (samples->selection.keeps_timeline)
        return;
    uint32_t *order = sorted_indexes(samples->changes_ns.count, change_order, samples->changes_ns.items);
    SampleRun *runs = samples->raw.runs.items;
    for (size_t i = samples->settled; i < samples->raw.runs.count; i++) {
        if (i + MAP_LOOKAHEAD < samples->raw.runs.count)
            map_prefetch(&samples->settled_positions, run_key(&runs[i + MAP_LOOKAHEAD]));
        uint32_t *position = map_slot(&samples->settled_positions, run_key(&runs[i]));
        SampleRun *earlier = *position ? &runs[*position - 1] : NULL;
        if (!earlier || earlier->start_ns < last_change_up_to(samples, order, runs[i].start_ns) ||
            !run_absorb(earlier, &runs[i])) {
            runs[samples->settled++] = runs[i];
            *position = (uint32_t)samples->settled;
        }
    }
    samples->raw.runs.count = samples->settled;
    samples->last_change_ns = last_change_up_to(samples, order, INT64_MAX);
    samples->changes_ns.count = 0;
    free(order);
}

static void name_process(TraceSamples *samples, const Event *event) {
    Str name;
    WindowsProcess process = {0};
    if (event->type->kind == WINDOWS_PROCESS && windows_process(event, &process))
        name = process.name;
    else if (event->type->kind == WINDOWS_PROCESS || !universal_process_name(event->payload, &name))
        return;
    if (name.size)
        map_put(&samples->process_names, event->process, interner_add(&samples->code.text, name));
}

// In the runtime's own traces the closing rundown comes after the last sample, so without one it names nothing.
static bool is_needless(const TraceSamples *samples, const EventType *type) {
    enum { DC_END = 142, DC_END_VERBOSE = 144 };
    return !samples->states.count && !samples->header->is_system_wide &&
           ((type->kind == CLR_METHOD_RUNDOWN && type->id == DC_END) ||
            (type->kind == CLR_METHOD_RUNDOWN_VERBOSE && type->id == DC_END_VERBOSE));
}

void trace_samples_observe(TraceSamples *samples, const Event *event) {
    if (UNLIKELY(samples->epoch != event->epoch))
        settle(samples, event->epoch);
    ClrEvent kind = event->type->kind;
    if (event->capture_thread == samples->sampler || kind == CLR_SAMPLE) {
        // Lost samples leave a gap that belongs to no stack.
        if (event->capture_thread == samples->sampler && event->sequence != samples->sampler_sequence + 1)
            end_all_runs(samples, time_of(samples, event->ticks));
        samples->sampler = event->capture_thread;
        samples->sampler_sequence = event->sequence;
    }
    if (kind == CLR_SAMPLE)
        add_runtime_sample(samples, event);
    else if (kind == UNIVERSAL_CPU_SAMPLE || kind == UNIVERSAL_CONTEXT_SWITCH || kind == WINDOWS_SAMPLE)
        add_kernel_sample(samples, event, kind != UNIVERSAL_CONTEXT_SWITCH);
    else if (kind == UNIVERSAL_PROCESS || kind == WINDOWS_PROCESS)
        name_process(samples, event);
    else if (kind != CLR_OTHER && !is_needless(samples, event->type) && trace_code_observe(&samples->code, event))
        VEC_PUSH(&samples->changes_ns, time_of(samples, event->ticks));
}

void trace_samples_resolve(TraceSamples *samples, FrameOf frame_of, void *context, CallStacks *stacks) {
    end_all_runs(samples, INT64_MAX);
    map_free(&samples->settled_positions);
    map_free(&samples->stacks_by_hash);
    stack_tree_trim(&samples->raw.tree);
    if (samples->raw.runs.count)
        trace_code_seal(&samples->code);
    *stacks = samples->raw;
    samples->raw = (CallStacks){0};
    resolve_addresses(&(SampledAddresses){samples->header, &samples->code, samples->sites.items, samples->sites.count},
                      frame_of, context, stacks);
    for (size_t i = 0; i < stacks->threads.count; i++) {
        SampledThread *thread = &stacks->threads.items[i];
        thread->process_name = interner_get(&samples->code.text, map_get(&samples->process_names, thread->process));
    }
    if (!samples->selection.keeps_timeline)
        call_stacks_merge_runs(stacks);
}
