#include "analysis/starts/accounts.h"

#include "analysis/advice/remedies.h"
#include "analysis/starts/critical_path.h"
#include "model/name_text.h"

// Even a light recording writes three events for each compile, two of which hold the method's names.
enum { LIGHT_STEPS_PER_COMPILE = 3 * STEPS_PER_EVENT + 2 * 300 / BYTES_PER_STEP };

typedef struct Accountant {
    Start *start;
    const StartTimeline *timeline;
    uint32_t *names, *modules; // by frame: ids in the start's text, plus 1
    Buf scratch;
    Charge last, handed_over;
    U32Vec entries;     // by the cost's index plus 1: the position, from 1, of its latest entry in the ledger
    size_t first_entry; // since the latest landmark
} Accountant;

// A library's method is known well enough without its namespace.
static uint32_t name_of(Accountant *accountant, uint32_t frame) {
    if (frame && !accountant->names[frame]) {
        accountant->scratch.size = 0;
        Frame named = call_profile_frame(&accountant->timeline->profile, frame);
        add_source_name(&accountant->scratch, named);
        Str name = buf_str(&accountant->scratch), space = namespace_in(named.type);
        if (space.size && !interner_find(&accountant->timeline->own, named.module) && name.size > space.size &&
            str_starts_with(name, space))
            name = (Str){name.data + space.size + 1, name.size - space.size - 1};
        accountant->names[frame] = interner_add(&accountant->start->text, name) + 1;
    }
    return frame ? accountant->names[frame] - 1 : 0;
}

static uint32_t module_of(Accountant *accountant, uint32_t frame) {
    if (frame && !accountant->modules[frame])
        accountant->modules[frame] =
            interner_add(&accountant->start->text, call_profile_frame(&accountant->timeline->profile, frame).module) +
            1;
    return frame ? accountant->modules[frame] - 1 : 0;
}

// A stack that was cut lacks the app's frames, so the call that was last on the path still stands. A library that goes
// on after an await or on the pool has none either, and works for the call that handed it the work.
static Charge charge_of(Accountant *accountant, const Stretch *stretch, const StackFacts *facts) {
    Interner *text = &accountant->start->text;
    Charge charge = facts->flags & FACT_IS_CUT || !stretch->stack ? accountant->last : accountant->handed_over;
    if (stretch->delay == DELAY_CLIENT || stretch->delay == DELAY_SHUTDOWN)
        charge = (Charge){0};
    if (facts->call) {
        charge.call = name_of(accountant, facts->call);
        charge.work = facts->callee == facts->call ? 0 : name_of(accountant, facts->callee);
    }
    if (stretch->role == STRETCH_HANDS_OVER)
        accountant->handed_over = charge;
    if (facts->work)
        charge.work = interner_add(text, str_from(known_works[facts->work - 1].name));
    accountant->last = charge;
    charge.delay = stretch->delay;
    charge.is_compiling = stretch->role == STRETCH_COMPILES;
    charge.assembly = stretch->compiled
                          ? interner_add(text, interner_get(&accountant->timeline->names, stretch->compiled))
                          : module_of(accountant, facts->owner);
    return charge;
}

static Phase phase_of(const Stretch *stretch, const StartTimeline *timeline, int64_t requests_ns) {
    return stretch->delay == DELAY_SHUTDOWN       ? PHASE_SHUTDOWN
           : stretch->from_ns < timeline->main_ns ? PHASE_RUNTIME
           : stretch->from_ns < requests_ns       ? PHASE_MAIN
                                                  : PHASE_REQUESTS;
}

static void enter(Accountant *accountant, Entry entry) {
    Start *start = accountant->start;
    uint32_t slot = entry.cost == NO_COST ? 0 : entry.cost + 1;
    VEC_EXTEND(&accountant->entries, (size_t)slot + 1);
    accountant->first_entry = entry.landmark ? start->ledger.count : accountant->first_entry;
    if (accountant->entries.items[slot] <= accountant->first_entry) {
        VEC_PUSH(&start->ledger, (Entry){entry.landmark, .cost = entry.cost});
        accountant->entries.items[slot] = (uint32_t)start->ledger.count;
    }
    start->ledger.items[accountant->entries.items[slot] - 1].ns += entry.ns;
}

static void add_surrounding(Accountant *accountant, Charge charge, int64_t ns) {
    if (ns)
        enter(accountant, (Entry){.cost = start_add(accountant->start, (Cost){charge, ns}), .ns = ns});
}

// The runtime takes a few milliseconds to leave. If it takes far longer, that is put down to the app's handlers.
static Charge charge_of_exit(Accountant *accountant, const StackFacts *facts, int64_t ns) {
    enum { LONGEST_PLAIN_EXIT_NS = 20000000 };
    const StartTimeline *timeline = accountant->timeline;
    Charge charge = {.delay = DELAY_SHUTDOWN, .phase = PHASE_SHUTDOWN};
    if (timeline->has_exit_handlers && ns > LONGEST_PLAIN_EXIT_NS) {
        charge.call = name_of(accountant, facts[stack_at(timeline, timeline->exit_handler_moment)].call);
        charge.work = interner_add(&accountant->start->text, STR(EXIT_HANDLERS));
    }
    return charge;
}

void account_for_start(Start *start, const StartTimeline *timeline, Surroundings surroundings) {
    start->traits = timeline->traits;
    start->launch_ns = timeline->launch_ns;
    memcpy(start->tallies, timeline->tallies, sizeof start->tallies);
    memcpy(start->has_tally, timeline->has_tally, sizeof start->has_tally);
    size_t frames = call_profile_frame_limit(&timeline->profile);
    Accountant accountant = {start, timeline, NEW_ARRAY(uint32_t, frames), NEW_ARRAY(uint32_t, frames), .scratch = {0}};
    StackFacts *facts = stack_facts_of(timeline, &start->traits);
    int64_t requests_ns = surroundings.requests_ns ? surroundings.requests_ns : INT64_MAX;
    Path path = critical_path(timeline, facts, requests_ns);
    add_surrounding(&accountant, (Charge){.delay = DELAY_HOST, .phase = PHASE_HOST}, surroundings.host_ns);
    enter(&accountant, (Entry){LANDMARK_BEGIN, .cost = NO_COST});
    for (size_t i = path.count; i-- > 0;) {
        const Stretch *stretch = &PAGED_GET(&path, i);
        Stretch previous = i + 1 < path.count ? PAGED_GET(&path, i + 1) : (Stretch){0};
        Cost cost = {.ns = (i ? PAGED_GET(&path, i - 1).from_ns : timeline->end_ns) - stretch->from_ns};
        int64_t step_ns = delay_is_binding(stretch->delay) ? timeline->binding_step_ns : timeline->step_ns;
        int64_t of_events_ns = MIN_OF(stretch->tracing_steps * step_ns, cost.ns / 10 * 9);
        start->tracing_ns += of_events_ns;
        cost.ns -= of_events_ns;
        // What Main called last has nothing to do with the first request.
        if (stretch->from_ns >= requests_ns && previous.from_ns < requests_ns)
            accountant.last = accountant.handed_over = (Charge){0};
        if (stretch->delay == DELAY_TRACING) {
            start->tracing_ns += cost.ns;
            unsigned flags = facts[stretch->stack].flags;
            bool is_in_every_trace = flags & FACT_STARTS_EVENTS && flags & FACT_IS_TRACING;
            enter(&accountant, (Entry){stretch->landmark, NO_COST, is_in_every_trace ? cost.ns : 0});
            continue;
        }
        cost.charge = stretch->delay == DELAY_RUNTIME ? (Charge){.delay = DELAY_RUNTIME}
                                                      : charge_of(&accountant, stretch, &facts[stretch->stack]);
        cost.charge.phase = (uint8_t)phase_of(stretch, timeline, requests_ns);
        Leg leg = {stretch->from_ns, cost.ns, start_add(start, cost)};
        if (start->keeps_course)
            VEC_PUSH(&start->course, leg);
        enter(&accountant, (Entry){stretch->landmark, leg.cost, cost.ns});
        if (stretch->landmark && previous.delay == DELAY_JIT)
            enter(&accountant, (Entry){.cost = NO_COST, .ns = LIGHT_STEPS_PER_COMPILE * timeline->binding_step_ns});
    }
    enter(&accountant, (Entry){LANDMARK_END, .cost = NO_COST});
    add_surrounding(&accountant, charge_of_exit(&accountant, facts, surroundings.exit_ns), surroundings.exit_ns);
    start->traced_ns = start_wall_ns(start) + start->tracing_ns;
    PAGED_FREE(&path);
    VEC_FREE(&accountant.entries);
    free(facts);
    free(accountant.names);
    free(accountant.modules);
    buf_free(&accountant.scratch);
}

void average_starts(Start *mean, const Start *const *starts, size_t count) {
    memcpy(mean->tallies, starts[0]->tallies, sizeof mean->tallies);
    memcpy(mean->has_tally, starts[0]->has_tally, sizeof mean->has_tally);
    for (size_t i = 0; i < count; i++) {
        const Start *start = starts[i];
        for (size_t k = 0; k < start->costs.count; k++)
            start_add(mean,
                      (Cost){start_adopt(mean, start, start->costs.items[k].charge), .ns = start->costs.items[k].ns});
        mean->traits |= start->traits;
        mean->traced_ns += start->traced_ns / (int64_t)count;
        mean->paced_ns += start->paced_ns / (int64_t)count;
        mean->tracing_ns += start->tracing_ns / (int64_t)count;
    }
    // What each division leaves over goes to the next cost, so that the sum stays exact.
    int64_t rest = 0;
    for (size_t k = 0; count && k < mean->costs.count; k++) {
        int64_t ns = mean->costs.items[k].ns + rest;
        mean->costs.items[k].ns = ns / (int64_t)count;
        rest = ns % (int64_t)count;
    }
}
