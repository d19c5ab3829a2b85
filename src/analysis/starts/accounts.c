#include "analysis/starts/accounts.h"

#include "analysis/advice/remedies.h"
#include "analysis/starts/critical_path.h"
#include "model/name_text.h"

typedef struct Accountant {
    Start *start;
    const StartTimeline *timeline;
    uint32_t *names, *modules; // by frame: ids in the start's text, plus 1
    Buf scratch;
    Charge last, handed_over;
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
    if (stretch->is_handover)
        accountant->handed_over = charge;
    if (facts->work)
        charge.work = interner_add(text, str_from(known_works[facts->work - 1].name));
    accountant->last = charge;
    charge.delay = stretch->delay;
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

void account_for_start(Start *start, const StartTimeline *timeline, Surroundings surroundings) {
    start->traits = timeline->traits;
    memcpy(start->tallies, timeline->tallies, sizeof start->tallies);
    memcpy(start->has_tally, timeline->has_tally, sizeof start->has_tally);
    size_t frames = call_profile_frame_limit(&timeline->profile);
    Accountant accountant = {start, timeline, NEW_ARRAY(uint32_t, frames), NEW_ARRAY(uint32_t, frames), .scratch = {0}};
    StackFacts *facts = stack_facts_of(timeline, &start->traits);
    int64_t requests_ns = surroundings.requests_ns ? surroundings.requests_ns : INT64_MAX;
    Path path = critical_path(timeline, facts, requests_ns);
    for (size_t i = path.count; i-- > 0;) {
        const Stretch *stretch = &path.items[i];
        Cost cost = {.ns = (i ? stretch[-1].from_ns : timeline->end_ns) - stretch->from_ns,
                     .tracing_steps = stretch->tracing_steps};
        if (stretch->delay == DELAY_TRACING) {
            start->tracing_ns += cost.ns;
            continue;
        }
        // What Main called last has nothing to do with the first request.
        if (stretch->from_ns >= requests_ns && i + 1 < path.count && stretch[1].from_ns < requests_ns)
            accountant.last = accountant.handed_over = (Charge){0};
        cost.charge = stretch->delay == DELAY_RUNTIME ? (Charge){.delay = DELAY_RUNTIME}
                                                      : charge_of(&accountant, stretch, &facts[stretch->stack]);
        cost.charge.phase = (uint8_t)phase_of(stretch, timeline, requests_ns);
        Leg leg = {stretch->from_ns, cost.ns, start_add(start, cost)};
        if (start->keeps_course)
            VEC_PUSH(&start->course, leg);
    }
    if (surroundings.host_ns)
        start_add(start, (Cost){{.delay = DELAY_HOST, .phase = PHASE_HOST}, .ns = surroundings.host_ns});
    if (surroundings.exit_ns)
        start_add(start, (Cost){{.delay = DELAY_SHUTDOWN, .phase = PHASE_SHUTDOWN}, .ns = surroundings.exit_ns});
    start->traced_ns = start_wall_ns(start) + start->tracing_ns;
    VEC_FREE(&path);
    free(facts);
    free(accountant.names);
    free(accountant.modules);
    buf_free(&accountant.scratch);
}

static int64_t cost_of_events(const Cost *cost, double step_ns) {
    return delay_is_wait(cost->charge.delay)
               ? 0
               : (int64_t)MIN_OF((double)cost->tracing_steps * step_ns, 0.97 * (double)cost->ns);
}

// Tracing costs time for each event and each frame of its stack, so it inflates a type load far more than a long
// computation. This finds the cost of one such step that explains the excess, and returns how much that leaves
// unexplained.
static int64_t remove_events(Start *start, int64_t excess_ns) {
    enum { DEAREST_STEP_NS = 3000, HALVINGS = 24 };
    double low = 0, high = DEAREST_STEP_NS;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        int64_t sum = 0;
        for (size_t k = 0; k < start->costs.count; k++)
            sum += cost_of_events(&start->costs.items[k], middle);
        *(sum > excess_ns ? &high : &low) = middle;
    }
    for (size_t k = 0; k < start->costs.count; k++) {
        int64_t ns = cost_of_events(&start->costs.items[k], low);
        start->costs.items[k].ns -= ns;
        excess_ns -= ns;
    }
    return excess_ns;
}

// Shrinks the waits, or else all other costs, in proportion and by at most this share. It returns the excess left.
static int64_t shrink(Start *start, bool waits, double most, int64_t excess_ns) {
    int64_t whole = 0, passed = 0, removed = 0;
    for (size_t i = 0; i < start->costs.count; i++)
        whole += delay_is_wait(start->costs.items[i].charge.delay) == waits ? start->costs.items[i].ns : 0;
    int64_t wanted = MIN_OF(excess_ns, (int64_t)(most * (double)whole));
    for (size_t i = 0; i < start->costs.count && wanted > 0; i++) {
        Cost *cost = &start->costs.items[i];
        if (delay_is_wait(cost->charge.delay) != waits)
            continue;
        passed += cost->ns;
        int64_t due = passed == whole ? wanted : (int64_t)((double)wanted * ((double)passed / (double)whole));
        int64_t ns = MIN_OF(due - removed, cost->ns);
        cost->ns -= ns;
        removed += ns;
    }
    return excess_ns - removed;
}

void remove_overhead(Start *start, int64_t untraced_ns) {
    int64_t excess_ns = start_wall_ns(start) - untraced_ns;
    if (excess_ns > 0) {
        excess_ns = shrink(start, false, 0.75, remove_events(start, excess_ns));
        shrink(start, false, 1, shrink(start, true, 1, excess_ns));
    } else if (excess_ns < 0) {
        // Some of what looked like tracing's work, such as warming up reflection, falls to the app in an untraced run.
        start_add(start, (Cost){{.delay = DELAY_UNEXPLAINED, .phase = PHASE_MAIN}, .ns = -excess_ns});
    }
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
