#include "import/starts/trace_start.h"

#include "format/trace/clr_steps.h"
#include "import/starts/own_assemblies.h"
#include "import/traces/machine_processes.h"
#include "import/traces/process_choice.h"
#include "import/traces/trace_stacks.h"
#include "import/traces/traced_app.h"
#include "model/compiles.h"
#include "os/files/scratch.h"
#include "os/threads/write_behind.h"

// Times come from the file, and sums of a few of them must not overflow. This is over eleven days.
#define LATEST_NS INT64_C(1000000000000000)

// These take at most 12 MB, which holds the whole start of most apps.
enum { MOST_RESIDENT_PAGES = 1024 };
// A step takes about 150 ns.
enum { DEAREST_STEP_NS = 400 };

typedef struct ThreadState {
    uint64_t tracing_steps; // since its last mark
    int64_t last_event_ns;
    Mark last_mark;
    U64Vec tasks;                // whose work it is in, or 0 for other work
    U64Vec compiles;             // the methods whose compiles are open
    PAGED(size_t) compile_marks; // the indexes of the marks that begin a compile
    int64_t paused_at;           // when it began to stop the other threads, plus 1
    uint32_t pause_moment;
    bool pauses_for_gc, is_out_of_order;
} ThreadState;

typedef struct Importer {
    const StartImport *import;
    StartTimeline *timeline;
    TraceSource *source;
    const TraceHeader *header;
    TraceStacks stacks;
    ProcessChoice choice;
    VEC(uint8_t) steps; // by the type's index, plus 1
    VEC(ThreadState) states;
    VEC(PagedSamples) samples; // by the index of the sampled thread, in any process
    Map thread_by_id, types;
    uint64_t seen[STEP_COUNT], compiles_by_tier[TIER_COUNT];
    uint64_t events_by_step_ns[DEAREST_STEP_NS + 1], bindings_by_step_ns[DEAREST_STEP_NS + 1];
    uint64_t main_thread;
    int64_t closing_ns, last_step_ns;
    bool has_start, is_on_framework;
} Importer;

static int64_t time_of(const Importer *importer, int64_t ticks) {
    int64_t ns = trace_nanoseconds(importer->header, ticks);
    return ns < 0 ? 0 : MIN_OF(ns, LATEST_NS);
}

static bool is_too_late(const Importer *importer, int64_t ns) {
    return importer->import->until_ns && ns >= importer->import->until_ns;
}

static uint32_t thread_of(Importer *importer, uint64_t id) {
    uint32_t position = map_get(&importer->thread_by_id, id);
    if (!position) {
        VEC_PUSH(&importer->timeline->threads, (ThreadLine){.id = id});
        VEC_PUSH(&importer->states, (ThreadState){0});
        position = (uint32_t)importer->states.count;
        map_put(&importer->thread_by_id, id, position);
    }
    return position - 1;
}

static ClrStep step_of(Importer *importer, const EventType *type) {
    VEC_EXTEND(&importer->steps, (size_t)type->index + 1);
    uint8_t *known = &importer->steps.items[type->index];
    if (!*known)
        *known = (uint8_t)(clr_step_of(type) + 1);
    return *known - 1;
}

static const struct {
    uint8_t kind, delay;
} marks_by_step[STEP_COUNT] = {
    [STEP_JIT_BEGIN] = {MARK_BEGIN, DELAY_JIT},
    [STEP_JIT_END] = {MARK_END, DELAY_JIT},
    [STEP_TYPE_BEGIN] = {MARK_BEGIN, DELAY_TYPES},
    [STEP_TYPE_END] = {MARK_END, DELAY_TYPES},
    [STEP_ENTRY_POINT_BEGIN] = {MARK_BEGIN, DELAY_PREPARING},
    [STEP_ENTRY_POINT_END] = {MARK_END, DELAY_PREPARING},
    [STEP_ASSEMBLY_BEGIN] = {MARK_BEGIN, DELAY_ASSEMBLIES},
    [STEP_ASSEMBLY_END] = {MARK_END, DELAY_ASSEMBLIES},
    [STEP_MODULE_LOAD] = {MARK_LOAD, 0},
    [STEP_SUSPENSION_BEGIN] = {MARK_BEGIN, DELAY_GC},
    [STEP_SUSPENSION_END] = {MARK_END, DELAY_GC},
    [STEP_THROW] = {MARK_BEGIN, DELAY_EXCEPTIONS},
    [STEP_CATCH] = {MARK_CATCH, DELAY_EXCEPTIONS},
    [STEP_CONTENTION_BEGIN] = {MARK_BEGIN, DELAY_LOCK},
    [STEP_WAIT_BEGIN] = {MARK_BEGIN, DELAY_LOCK},
    [STEP_WAIT_END] = {MARK_END, DELAY_LOCK},
    [STEP_THREAD_CREATING] = {MARK_OFFER, DELAY_COMPUTING},
    [STEP_THREAD_RUNNING] = {MARK_TAKE, DELAY_COMPUTING},
    [STEP_ENQUEUE] = {MARK_OFFER, DELAY_POOL},
    [STEP_DEQUEUE] = {MARK_TAKE, DELAY_POOL},
    [STEP_TASK_CREATED] = {MARK_SUSPEND, 0},
    [STEP_TASK_WAIT] = {MARK_SUSPEND, 0},
    [STEP_TASK_WORK_BEGIN] = {MARK_RESUME, 0},
    [STEP_TASK_WORK_END] = {MARK_SUSPEND, 0},
};

// A compile that fails has no end of its own, and so ends with the one that it interrupted.
static void end_compile(Importer *importer, const Event *event, uint64_t method, Mark mark) {
    uint32_t thread = thread_of(importer, event->thread);
    U64Vec *open = &importer->states.items[thread].compiles;
    size_t depth = open->count;
    while (depth && open->items[depth - 1] != method)
        depth--;
    for (; depth && open->count > depth; open->count--)
        PAGED_PUSH(&importer->timeline->threads.items[thread].marks, importer->timeline->pager, mark);
    open->count -= depth != 0;
}

static Landmark landmark_of(uint64_t hash) { return MAX_OF((Landmark)hash, (Landmark)FIRST_HASHED_LANDMARK); }

static bool complete_load(const Event *event, Mark *mark) {
    ClrModule module;
    if (!clr_module(event->payload, &module))
        return false;
    mark->id = landmark_of(hash_bytes(module.path.data, module.path.size));
    return true;
}

// The runtime closes a trace before it raises ProcessExit, so all that shows of the handlers is the first call to add
// one.
static void note_first_call(Importer *importer, const Event *event, const ClrMethodNames *names) {
    if (!importer->timeline->has_exit_handlers && clr_names_add_exit_handler(names)) {
        importer->timeline->has_exit_handlers = true;
        importer->timeline->exit_handler_moment = trace_samples_add_moment(importer->stacks.samples, event);
    }
}

static bool complete_preparing(Importer *importer, const Event *event) {
    ClrEntryPoint entry;
    if (clr_entry_point(event->payload, &entry))
        note_first_call(importer, event, &entry.names);
    return true;
}

static bool complete_compile(Importer *importer, const Event *event, ThreadState *state, Mark *mark) {
    ClrJitStarted started;
    ClrMethodLoad load;
    if (mark->kind == MARK_END) {
        if (!clr_method_load(event->payload, false, &load) || !(load.flags & CLR_METHOD_IS_JITTED))
            return false;
        importer->compiles_by_tier[clr_method_tier(load.flags)]++;
        end_compile(importer, event, load.method, *mark);
        // Pointers differ from run to run, and the size tells many instances of one generic method apart.
        mark->id = landmark_of(hash_u64(hash_u64(key_pair(load.token, load.size)) + load.flags));
    } else if (clr_jit_started(event->payload, &started)) {
        note_first_call(importer, event, &started.names);
        mark->id = started.module;
        VEC_PUSH(&state->compiles, started.method);
        mark->delay = clr_names_are_dynamic(&started.names) ? DELAY_REFLECTION : DELAY_JIT;
    }
    return true;
}

static bool end_pause(StartTimeline *timeline, ThreadState *state, int64_t ns) {
    if (!state->paused_at)
        return false;
    PAGED_PUSH(&timeline->pauses, timeline->pager,
               (Pause){state->paused_at - 1, ns, state->pause_moment, state->pauses_for_gc});
    state->pause_moment = 0;
    state->paused_at = 0;
    return state->pauses_for_gc;
}

// Fills in what depends on the event's content. It returns false if the event makes no mark after all.
static bool complete_mark(Importer *importer, const Event *event, ClrStep step, ThreadState *state, Mark *mark) {
    ClrStepDetails details = clr_step_details(step, event);
    mark->id = details.id;
    switch (step) {
    case STEP_JIT_BEGIN:
    case STEP_JIT_END: return complete_compile(importer, event, state, mark);
    case STEP_ENTRY_POINT_END: return complete_preparing(importer, event);
    case STEP_MODULE_LOAD: return complete_load(event, mark);
    case STEP_TYPE_END: map_put(&importer->types, details.id, 1); return true;
    case STEP_SUSPENSION_BEGIN: state->paused_at = mark->ns + 1; return state->pauses_for_gc = details.is_special;
    case STEP_SUSPENSION_END: return end_pause(importer->timeline, state, mark->ns);
    case STEP_TASK_WAIT: mark->kind = details.is_special ? MARK_AWAIT : MARK_SUSPEND; return details.id;
    case STEP_TASK_WORK_BEGIN:
        mark->kind = details.is_special ? MARK_COMPLETE : MARK_RESUME;
        VEC_PUSH(&state->tasks, details.is_special ? 0 : details.id);
        return true;
    case STEP_TASK_WORK_END:
        mark->id = state->tasks.count ? state->tasks.items[--state->tasks.count] : 0;
        // Most work ends at an await or with its task, and then has a mark already.
        return mark->id && mark->id != state->last_mark.id;
    default: return true;
    }
}

static void count_tracing(Importer *importer, const Event *event, ClrStep step, ThreadState *state, int64_t ns) {
    const TraceRow *stack = trace_source_stack(importer->source, event);
    size_t stack_size = stack ? stack->bytes.size : 0;
    size_t frames = importer->header->pointer_size == 4 ? stack_size / 4 : stack_size / 8; // A real division is slow.
    size_t steps = STEPS_PER_EVENT + event->payload.size / BYTES_PER_STEP + frames;
    state->tracing_steps += steps;
    if (ns > state->last_event_ns && !importer->closing_ns) {
        size_t step_ns = MIN_OF((uint64_t)(ns - state->last_event_ns) / steps, DEAREST_STEP_NS);
        importer->events_by_step_ns[step_ns]++;
        importer->bindings_by_step_ns[step_ns] += delay_is_binding(marks_by_step[step].delay);
    }
    state->last_event_ns = ns;
}

// Many events follow another with next to nothing between them, so the lowest quarter of the gaps shows their own cost.
static int64_t cost_of_step(const uint64_t *events_by_step_ns) {
    uint64_t all = 0, passed = 0;
    for (size_t ns = 0; ns <= DEAREST_STEP_NS; ns++)
        all += events_by_step_ns[ns];
    int64_t ns = 0;
    while ((passed += events_by_step_ns[ns]) < all / 4)
        ns++;
    return ns;
}

// A collection's pause has no stack, but the event that gives its reason has.
static void note_collector(Importer *importer, const Event *event, uint32_t thread) {
    ThreadLine *line = &importer->timeline->threads.items[thread];
    Mark last = importer->states.items[thread].last_mark;
    if (last.kind == MARK_BEGIN && last.delay == DELAY_GC) {
        importer->states.items[thread].pause_moment = last.moment =
            trace_samples_add_moment(importer->stacks.samples, event);
        PAGED_SET(&line->marks, line->marks.count - 1, last);
    }
}

static void add_step(Importer *importer, const Event *event, ClrStep step) {
    uint32_t thread = thread_of(importer, event->thread);
    ThreadState *state = &importer->states.items[thread];
    Mark mark = {time_of(importer, event->ticks), .kind = marks_by_step[step].kind, .delay = marks_by_step[step].delay};
    count_tracing(importer, event, step, state, mark.ns);
    if (step == STEP_COLLECTION_REASON)
        note_collector(importer, event, thread);
    if (!step || step == STEP_COLLECTION_REASON)
        return;
    if (is_too_late(importer, mark.ns) || !complete_mark(importer, event, step, state, &mark))
        return;
    importer->seen[step]++;
    importer->last_step_ns = MAX_OF(importer->last_step_ns, mark.ns);
    // Where a task's work ends, the stack no longer has the task's own method.
    if (mark.kind != MARK_END && mark.kind != MARK_CATCH && mark.kind != MARK_LOAD && step != STEP_TASK_WORK_END)
        mark.moment = trace_samples_add_moment(importer->stacks.samples, event);
    mark.tracing_steps = (uint16_t)MIN_OF(state->tracing_steps, UINT16_MAX);
    state->tracing_steps = 0;
    state->is_out_of_order |= mark.ns < state->last_mark.ns;
    state->last_mark = mark;
    ThreadLine *line = &importer->timeline->threads.items[thread];
    if (step == STEP_JIT_BEGIN)
        PAGED_PUSH(&state->compile_marks, importer->timeline->pager, line->marks.count);
    PAGED_PUSH(&line->marks, importer->timeline->pager, mark);
}

// The runtime describes its process as it begins to close a trace. When it shuts down it first reports each assembly as
// unloaded, with all its methods, and that too is the work of tracing.
static void note_landmarks(Importer *importer, const Event *event) {
    ClrEvent kind = event->type->kind;
    ClrAssembly assembly;
    ClrRuntime runtime;
    if (importer->header->is_system_wide)
        importer->timeline->begin_ns = MIN_OF(importer->timeline->begin_ns, time_of(importer, event->ticks));
    if (kind == CLR_RUNTIME_INFORMATION && str_equal(event->type->provider, STR(CLR_RUNTIME_PROVIDER))) {
        importer->main_thread = event->thread;
        importer->has_start = true;
    }
    if (kind == CLR_RUNTIME_INFORMATION && clr_runtime(event->payload, &runtime))
        importer->is_on_framework = runtime.sku == CLR_SKU_FRAMEWORK;
    bool exits = kind == CLR_ASSEMBLY_UNLOAD && clr_assembly(event->payload, event->type->version, &assembly) &&
                 !(assembly.flags & CLR_ASSEMBLY_IS_COLLECTIBLE);
    importer->timeline->shows_exit |= exits;
    if (exits || kind == CLR_RUNDOWN_START || (kind == CLR_PROCESS_INFORMATION && !importer->header->is_system_wide)) {
        int64_t ns = time_of(importer, event->ticks);
        importer->closing_ns = importer->closing_ns ? MIN_OF(importer->closing_ns, ns) : ns;
    }
}

static bool observe(void *context, const Event *event) {
    Importer *importer = context;
    ClrEvent kind = event->type->kind;
    ClrStep step = step_of(importer, event->type);
    bool is_runtimes = step || describes_code(event->type);
    if (is_runtimes && !process_choice_takes(&importer->choice, event))
        return true;
    trace_stacks_observe(&importer->stacks, event);
    if (is_runtimes)
        note_landmarks(importer, event);
    if (is_runtimes
            ? kind != CLR_METHOD_RUNDOWN_VERBOSE
            : kind == CLR_OTHER && importer->choice.taken.count && event->process == importer->choice.taken.items[0])
        add_step(importer, event, step);
    return true;
}

static void take_run(void *context, SampleRun run) {
    Importer *importer = context;
    VEC_EXTEND(&importer->samples, (size_t)run.thread + 1);
    run.ns = MIN_OF(run.ns, LATEST_NS);
    if (run.ns > 0 && run.start_ns < LATEST_NS)
        PAGED_PUSH(&importer->samples.items[run.thread], importer->timeline->pager,
                   (Sample){run.start_ns, run.ns, run.stack, (uint16_t)MIN_OF(run.count, UINT16_MAX), run.is_running});
}

// Marks, samples and pauses each start with their time.
enum { BY_TIME = 1 };

static void deal_out_samples(Importer *importer, PagedSamples *samples, uint32_t thread) {
    StartTimeline *timeline = importer->timeline;
    for (size_t i = 0; i < samples->count; i++) {
        Sample run = PAGED_GET(samples, i);
        run.stack = stack_at(timeline, run.stack);
        PAGED_PUSH(&timeline->threads.items[thread].samples, timeline->pager, run);
        timeline->begin_ns = MIN_OF(timeline->begin_ns, run.start_ns);
        importer->last_step_ns = MAX_OF(importer->last_step_ns, run.start_ns + run.ns);
    }
    timeline->has_samples = true;
    PAGED_FREE(samples);
}

static void finish_thread(Importer *importer, ThreadLine *thread, const ThreadState *state) {
    for (size_t i = 0; i < state->compile_marks.count; i++) {
        size_t at = PAGED_GET(&state->compile_marks, i);
        Mark mark = PAGED_GET(&thread->marks, at);
        const TraceModule *module =
            trace_module(&importer->stacks.modules, mark.id, trace_last_tick(importer->header, mark.ns));
        mark.id = module ? interner_add(&importer->timeline->names, module->name) : 0;
        PAGED_SET(&thread->marks, at, mark);
    }
    if (state->is_out_of_order)
        PAGED_SORT(&thread->marks, BY_TIME);
    PAGED_SORT(&thread->samples, BY_TIME);
}

static void count_tallies(Importer *importer) {
    StartTimeline *timeline = importer->timeline;
    const TraceModules *modules = &importer->stacks.modules;
    for (size_t i = 0; i < modules->modules.count; i++)
        timeline->tallies[TALLY_ASSEMBLIES] += !modules->modules.items[i].from_rundown &&
                                               time_of(importer, modules->modules.items[i].ticks) <= timeline->end_ns;
    timeline->tallies[TALLY_TYPES] = (int64_t)importer->types.count;
    timeline->tallies[TALLY_EXCEPTIONS] = (int64_t)importer->seen[STEP_THROW];
    // A trace does not say which events were asked for. One with all the others of a start had the exceptions too.
    bool is_complete = importer->seen[STEP_TYPE_END] && importer->seen[STEP_ASSEMBLY_BEGIN] && timeline->has_samples;
    for (size_t i = 0; i < TALLY_COUNT; i++)
        timeline->has_tally[i] =
            importer->has_start && trace_is_whole(importer->source->totals) && (timeline->tallies[i] || is_complete);
}

static void warn_of_gaps(const Importer *importer, const char *file, Warnings *warnings) {
    const uint64_t *seen = importer->seen;
    const StartTimeline *timeline = importer->timeline;
    // .NET Framework has no events for type loads or the times of assembly loads, so no recording could add them.
    bool is_core = !(timeline->traits & APP_IS_ON_FRAMEWORK);
    // A runtime that exits under ETW lists its code as it unloads it. Without stacks there is nothing to name.
    bool has_names = importer->stacks.rundown_ended || (importer->header->is_system_wide && timeline->shows_exit) ||
                     !timeline->profile.stacks.tree.nodes.count;
    const struct {
        bool is_missing;
        const char *name;
    } parts[] = {
        {!timeline->has_samples, "samples (so waits and computing are unexplained)"},
        {!has_names, "a rundown (so the app's calls may have no names)"},
        {!seen[STEP_JIT_BEGIN], "compiles"},
        {is_core && !seen[STEP_TYPE_BEGIN], "type loads"},
        {is_core && !seen[STEP_ASSEMBLY_BEGIN], "the times of assembly loads"},
        {is_core && !seen[STEP_TYPE_BEGIN] && !seen[STEP_TASK_CREATED], "tasks (so awaits are followed by guesswork)"},
    };
    Buf list = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].is_missing)
            buf_printf(&list, "%s%s", count++ ? ", " : "", parts[i].name);
    if (count)
        warnings_add(warnings, "missing_events", count, "%s: the trace lacks %s; %s", file, buf_cstr(&list),
                     is_core ? TRACE_ADVICE(importer->source, for_starts,
                                            "'aotkit startup -- COMMAND' records all that is needed")
                             : TRACE_ADVICE(importer->source, for_samples, "record it again"));
    if (!is_core)
        warnings_add(warnings, "framework_events", 0,
                     "%s: .NET Framework does not report how long it takes to load types and assemblies, so that time "
                     "counts under other causes",
                     file);
    if (!importer->has_start)
        warnings_add(warnings, "misses_start", 0,
                     "%s: the trace does not show the runtime's start, so it may have begun after the app did", file);
    buf_free(&list);
}

// On Linux the main thread has the id of its process. Failing that, it is likely to have the lowest id.
static uint32_t find_main_thread(const Importer *importer) {
    uint32_t known =
        map_get(&importer->thread_by_id, importer->has_start ? importer->main_thread : importer->choice.taken.items[0]);
    const ThreadLine *threads = importer->timeline->threads.items;
    uint32_t lowest = 0;
    for (uint32_t i = 1; i < importer->timeline->threads.count; i++)
        if (threads[i].samples.count && (!threads[lowest].samples.count || threads[i].id < threads[lowest].id))
            lowest = i;
    return known ? known - 1 : lowest;
}

static void finish(Importer *importer, const char *file, Warnings *warnings) {
    StartTimeline *timeline = importer->timeline;
    // Cut stacks and nameless stubs are usual, and the calls around them stand in for them.
    Warnings about_frames = {0};
    trace_stacks_finish(&importer->stacks, false, file, &timeline->profile, &about_frames);
    warnings_free(&about_frames);
    for (size_t i = 0; i < timeline->profile.stacks.runs.count; i++)
        VEC_PUSH(&timeline->stacks, timeline->profile.stacks.runs.items[i].stack);
    VEC_FREE(&timeline->profile.stacks.runs);
    for (size_t i = 0; i < importer->samples.count; i++) {
        const SampledThread *sampled = &timeline->profile.stacks.threads.items[i];
        if (importer->samples.items[i].count && sampled->process == importer->choice.taken.items[0])
            deal_out_samples(importer, &importer->samples.items[i], thread_of(importer, sampled->id));
    }
    timeline->main_thread = find_main_thread(importer);
    for (size_t i = 0; i < timeline->threads.count; i++)
        finish_thread(importer, &timeline->threads.items[i], &importer->states.items[i]);
    PAGED_SORT(&timeline->pauses, BY_TIME);

    timeline->end_ns = importer->closing_ns ? importer->closing_ns : importer->last_step_ns;
    if (is_too_late(importer, timeline->end_ns)) {
        timeline->end_ns = importer->import->until_ns;
        timeline->shows_exit = false;
    }
    const TraceModules *modules = &importer->stacks.modules;
    const TraceModule *entry = traced_entry_module(modules);
    if (entry && !entry->from_rundown && importer->has_start)
        timeline->main_ns = time_of(importer, entry->ticks);
    find_own_assemblies(&timeline->own, modules, importer->import->own, file, warnings);
    const uint64_t *tiers = importer->compiles_by_tier;
    bool is_untiered = tiers[TIER_OPTIMIZED] && !tiers[TIER_0] && !tiers[TIER_0_INSTRUMENTED] && !tiers[TIER_1];
    timeline->traits = importer->is_on_framework ? FRAMEWORK_TRAITS : traced_app_traits(modules);
    timeline->traits |= is_untiered && !(timeline->traits & APP_IS_PRECOMPILED) ? APP_IS_UNTIERED : 0;
    timeline->step_ns = cost_of_step(importer->events_by_step_ns);
    // A burst of cheap events, such as those of exceptions, must not set the price of all. Compiles alone cannot set
    // one, since real work fills their gaps.
    timeline->binding_step_ns =
        importer->seen[STEP_TYPE_BEGIN] ? cost_of_step(importer->bindings_by_step_ns) : timeline->step_ns;
    count_tallies(importer);
    warn_of_gaps(importer, file, warnings);
}

bool trace_import_start(const StartImport *import, TraceFile *trace, StartTimeline *timeline, Warnings *warnings) {
    if (!trace_choose_process(trace, import->process, import->process_name, THE_DOTNET_PROCESS, warnings))
        return false;
    TraceHeader whole = *trace->source.header;
    if (trace->source.format->start_at_process)
        trace->source.format->start_at_process(trace->source.reader);
    timeline->launch_ns = trace_nanoseconds(&whole, trace->source.header->start_ticks);
    Importer importer = {.import = import,
                         .timeline = timeline,
                         .source = &trace->source,
                         .header = trace->source.header,
                         .choice.wanted = import->process};
    timeline->begin_ns = importer.header->is_system_wide ? LATEST_NS : 0;
    SampleSelection selection = {{.until_ns = import->until_ns, .process = import->process},
                                 .keeps_timeline = true,
                                 .take_run = take_run,
                                 .context = &importer};
    timeline->pager = pager_new(write_behind(scratch_page_store()), MOST_RESIDENT_PAGES);
    trace_stacks_begin(&importer.stacks, &trace->source, &selection);
    const char *file = trace->input.name;
    bool imported =
        trace_file_read(trace, observe, &importer, warnings) &&
        process_choice_check(&importer.choice, "a start is accounted for", file, warnings, trace->error) &&
        ((importer.choice.taken.count && timeline->threads.count) ||
         FAIL_IN(trace->error, file, ERROR_INPUT, "the trace has no events of the .NET runtime; %s",
                 TRACE_ADVICE(&trace->source, for_starts, "record a start with 'aotkit startup -- COMMAND'")));
    if (imported)
        finish(&importer, file, warnings);
    for (size_t i = 0; i < importer.states.count; i++) {
        VEC_FREE(&importer.states.items[i].tasks);
        VEC_FREE(&importer.states.items[i].compiles);
        PAGED_FREE(&importer.states.items[i].compile_marks);
    }
    for (size_t i = 0; i < importer.samples.count; i++)
        PAGED_FREE(&importer.samples.items[i]);
    VEC_FREE(&importer.samples);
    VEC_FREE(&importer.states);
    VEC_FREE(&importer.steps);
    map_free(&importer.thread_by_id);
    map_free(&importer.types);
    process_choice_free(&importer.choice);
    trace_stacks_free(&importer.stacks);
    return imported;
}
