// The path is found by walking backwards from the end. The walk stays on a thread while that was working. Where the
// thread took work from a queue, or woke from a wait, the walk moves to the thread that gave it the work or woke it.
//
// Such a chain often begins outside the process, at a timer or a socket. The walk therefore remembers each await and
// wait that it has passed. When the chain ends, the latest of them is what was waiting for the outside, and the walk
// goes on from where that began.
#include "analysis/starts/critical_path.h"

#include "analysis/starts/links.h"
#include "analysis/starts/slices.h"

enum {
    // Samples place the end of a wait no more exactly than this.
    BLUR_NS = 3000000,
    // On a busy machine, a thread may wake this long after it was told to.
    WAKING_NS = 20000000,
    // These keep the walk's time in proportion to the trace, whatever that holds.
    MOST_MOVES_IN_PLACE = 16,
    MOST_SLICES_SEARCHED = 256,
    MOST_SEARCHES = 2000000,
};

#define NOBODY UINT32_MAX

// A Spot is a time on a thread. Where a thread or task began to wait, `stack` says what for.
typedef struct Spot {
    int64_t ns;
    uint32_t thread, stack;
} Spot;

// Few waiters are ever needed, so for a task this has only when it went on, and its await is looked up later.
typedef struct Waiter {
    Spot spot;
    uint64_t task;
} Waiter;

typedef struct Walk {
    const StartTimeline *timeline;
    const StackFacts *facts;
    int64_t requests_ns;
    Slices *slices; // by thread
    Links links;
    Map thread_by_id;
    Path path;
    Stretch earliest; // It joins the path once it can grow no further.
    PAGED(Waiter) waiters;
    Delay last_reason; // for which the last waiter waited, if it began only after its chain did

    int64_t ns;
    uint32_t thread;
    size_t slice;
    // The walk never goes forwards. These count the pauses, and each thread's slices, that it may still come to.
    size_t pauses, *slices_left;
    unsigned moves_in_place;
    size_t searches;
} Walk;

ALWAYS_INLINE bool can_join(const Walk *walk, Stretch first, Stretch next) {
    return first.stack == next.stack && first.delay == next.delay && first.compiled == next.compiled &&
           first.role == next.role && first.role != STRETCH_HANDS_OVER && !next.landmark &&
           first.tracing_steps + next.tracing_steps <= UINT16_MAX &&
           (first.from_ns < walk->requests_ns) == (next.from_ns < walk->requests_ns);
}

ALWAYS_INLINE void add_stretch(Walk *walk, Stretch stretch) {
    stretch.from_ns = MAX_OF(stretch.from_ns, walk->timeline->begin_ns);
    if (stretch.from_ns >= walk->ns) {
        if (stretch.from_ns == walk->ns && stretch.landmark)
            walk->earliest.landmark = stretch.landmark;
        return;
    }
    bool has_next = walk->ns < walk->timeline->end_ns;
    if (has_next && can_join(walk, stretch, walk->earliest))
        stretch.tracing_steps += walk->earliest.tracing_steps;
    else if (has_next)
        PAGED_PUSH(&walk->path, walk->timeline->pager, walk->earliest);
    walk->earliest = stretch;
    walk->ns = stretch.from_ns;
    walk->moves_in_place = 0;
}

// Charges the time back to `to` as a wait, and goes on from there.
static void move(Walk *walk, Spot to, Delay delay) {
    walk->moves_in_place++;
    add_stretch(walk, (Stretch){to.ns, to.stack, .delay = (uint8_t)delay, .role = STRETCH_HANDS_OVER});
    walk->thread = to.thread;
    size_t *left = &walk->slices_left[to.thread];
    while (*left > 1 && PAGED_GET(&walk->slices[to.thread], *left - 1).from_ns >= walk->ns)
        --*left;
    walk->slice = *left - 1;
}

// These two are about the thread that the walk is on. Position 0 gives a zeroed mark.
ALWAYS_INLINE Mark mark_at(const Walk *walk, uint32_t position) {
    return position ? PAGED_GET(&walk->timeline->threads.items[walk->thread].marks, position - 1) : (Mark){0};
}

ALWAYS_INLINE Slice slice_at(const Walk *walk, size_t at) { return PAGED_GET(&walk->slices[walk->thread], at); }

// Charges the parts of some work that lie in pauses to their own cause. The part before the earliest is left.
static void charge_pauses(Walk *walk, Stretch work, bool stops_for_sampler) {
    const StartTimeline *timeline = walk->timeline;
    while (walk->pauses && PAGED_GET(&timeline->pauses, walk->pauses - 1).from_ns >= walk->ns)
        walk->pauses--;
    size_t low = walk->pauses;
    for (Pause pause; low > 0 && (pause = PAGED_GET(&timeline->pauses, low - 1)).until_ns > work.from_ns; low--) {
        if (!pause.is_for_gc && !stops_for_sampler)
            continue;
        add_stretch(walk, (Stretch){pause.until_ns, work.stack, work.compiled, .delay = work.delay, .role = work.role});
        uint32_t collector = stack_at(timeline, pause.moment);
        uint32_t stack = walk->facts[collector].call ? collector : work.stack;
        add_stretch(walk, (Stretch){MAX_OF(pause.from_ns, work.from_ns), stack,
                                    .delay = pause.is_for_gc ? DELAY_GC : DELAY_TRACING});
    }
}

static void charge_slice(Walk *walk, Slice slice) {
    bool compiles = slice.delay == DELAY_JIT || slice.delay == DELAY_REFLECTION;
    Stretch stretch = {slice.from_ns,
                       slice.stack,
                       compiles ? (uint32_t)mark_at(walk, slice.span).id : 0,
                       mark_landmark(mark_at(walk, slice.mark)),
                       slice.tracing_steps,
                       .delay = slice.delay,
                       .role = slice.is_compiling ? STRETCH_COMPILES : STRETCH_PLAIN};
    // A collection stops every thread, but only the one that started it reports it.
    if (slice.state == SLICE_RUNS && slice.delay != DELAY_GC)
        charge_pauses(walk, stretch, slice.stops_for_sampler);
    add_stretch(walk, stretch);
}

static Slice slice_until(const Slices *slices, int64_t ns) { return PAGED_GET(slices, slice_before(slices, ns)); }

// A thread that is in the same method of the app before and after this time is taken to be minding its own business.
static bool is_bystander(const Walk *walk, uint32_t thread) {
    const Slices *slices = &walk->slices[thread];
    uint32_t call = walk->facts[slice_until(slices, walk->ns - 2 * (int64_t)BLUR_NS).stack].call;
    int64_t later_ns = walk->ns + 2 * (int64_t)BLUR_NS, end_ns = walk->timeline->end_ns;
    Slice later = slice_until(slices, later_ns > end_ns ? end_ns - BLUR_NS : later_ns);
    const StackFacts *facts = &walk->facts[later.stack];
    return thread != walk->timeline->main_thread && call && call == facts->call && facts->busy != DELAY_SHUTDOWN &&
           (later.state == SLICE_RUNS || later.state == SLICE_WAITS);
}

// Gives the last time up to now at which the thread was at work, or -1. The end of a sleep counts as work.
static int64_t last_work_ns(Walk *walk, uint32_t thread, int64_t since_ns) {
    const Slices *slices = &walk->slices[thread];
    int64_t until_ns = walk->ns;
    size_t at = slice_before(slices, until_ns);
    for (size_t left = MIN_OF(at + 1, MOST_SLICES_SEARCHED); left && until_ns > since_ns; left--, at--) {
        Slice slice = PAGED_GET(slices, at);
        walk->searches++;
        bool ends_now = at + 1 < slices->count &&
                        PAGED_GET(slices, at + 1).from_ns < MIN_OF(walk->ns + BLUR_NS, walk->timeline->end_ns);
        if (slice.state == SLICE_RUNS || (slice.state == SLICE_WAITS && ends_now))
            return until_ns;
        until_ns = slice.from_ns;
    }
    return -1;
}

// Where no event links two threads, the one that worked last is the likeliest to have caused what happens now.
static Spot last_worker(Walk *walk, uint32_t except, int64_t since_ns) {
    Spot best = {.ns = -1, .thread = NOBODY};
    for (uint32_t thread = 0; thread < walk->timeline->threads.count && walk->searches < MOST_SEARCHES; thread++) {
        int64_t ns = thread == except ? -1 : last_work_ns(walk, thread, since_ns);
        walk->searches++;
        if (ns >= 0 && (ns > best.ns || (ns == best.ns && thread == walk->timeline->main_thread)) &&
            !is_bystander(walk, thread))
            best = (Spot){ns, thread, 0};
    }
    return best;
}

static void move_to_last_worker(Walk *walk, uint32_t except, Delay delay) {
    Spot worker = last_worker(walk, except, 0);
    move(walk, worker.thread == NOBODY ? (Spot){walk->ns, walk->timeline->main_thread, 0} : worker, delay);
}

static Spot pop_waiter(Walk *walk) {
    while (walk->waiters.count) {
        Waiter waiter = PAGED_GET(&walk->waiters, --walk->waiters.count);
        Link await;
        if (waiter.task && !find_link(&walk->links.suspensions, waiter.task, waiter.spot.ns, &await))
            continue;
        Spot spot = waiter.task ? (Spot){await.ns, await.thread, await.stack} : waiter.spot;
        if (spot.ns <= walk->ns + WAKING_NS)
            return spot;
    }
    return (Spot){.thread = NOBODY};
}

// The chain began outside the process, for the reason given if that is known.
static void leave_chain(Walk *walk, Delay reason) {
    Spot waiter = pop_waiter(walk);
    const StackFacts *facts = &walk->facts[waiter.stack];
    reason = reason ? reason : walk->last_reason;
    walk->last_reason = waiter.ns < walk->ns ? 0 : facts->outside ? facts->outside : reason;
    // A server waits for its next request from long before its client has had the last answer.
    bool is_serving = facts->flags & FACT_IS_SERVING && !facts->call;
    if (reason == DELAY_NETWORK && (is_serving || (walk->ns >= walk->requests_ns && waiter.ns < walk->requests_ns))) {
        walk->waiters.count = 0;
        move_to_last_worker(walk, NOBODY, DELAY_CLIENT);
    } else if (waiter.thread == NOBODY) {
        move_to_last_worker(walk, walk->thread, reason);
    } else {
        move(walk, waiter, facts->outside ? facts->outside : reason ? reason : DELAY_LOCK);
    }
}

static void follow_offer(Walk *walk, Mark take) {
    Link offer;
    if (!find_link(&walk->links.offers, take.id, take.ns, &offer)) {
        leave_chain(walk, DELAY_UNEXPLAINED);
        return;
    }
    // A thread that queued the work for itself was busy with other work until now.
    if (offer.thread == walk->thread)
        return;
    const StackFacts *giver = &walk->facts[offer.stack];
    bool is_service = giver->flags & FACT_IS_SERVICE;
    move(walk, (Spot){offer.ns, offer.thread, is_service ? 0 : offer.stack}, take.delay);
    if (is_service)
        leave_chain(walk, giver->outside);
}

static void pass_mark(Walk *walk, Mark mark) {
    if (mark.kind == MARK_TAKE)
        follow_offer(walk, mark);
    else if ((mark.kind == MARK_RESUME || mark.kind == MARK_COMPLETE) && mark.id)
        PAGED_PUSH(&walk->waiters, walk->timeline->pager, (Waiter){{.ns = mark.ns}, mark.id});
}

// Finds the thread that ended the task for which the wait that begins with this slice is, if it is for one.
static Spot task_ender(const Walk *walk, size_t first) {
    for (size_t left = MIN_OF(first + 1, MOST_SLICES_SEARCHED), at = first; left; left--, at--) {
        Mark mark = mark_at(walk, slice_at(walk, at).mark);
        if (mark.kind != MARK_AWAIT)
            continue;
        Link end;
        if (find_link(&walk->links.completions, mark.id, walk->ns, &end) && end.ns >= slice_at(walk, first).from_ns &&
            end.thread != walk->thread)
            return (Spot){end.ns + 1, end.thread, 0};
        break;
    }
    return (Spot){.thread = NOBODY};
}

// Returns false if nothing shows that another thread ended the wait.
static bool follow_waker(Walk *walk, size_t first) {
    Slice wait = slice_at(walk, walk->slice);
    uint32_t owner = 0;
    for (size_t at = first; at <= walk->slice && !owner; at++) {
        uint64_t holder = mark_at(walk, slice_at(walk, at).span).id;
        owner = holder ? map_get(&walk->thread_by_id, holder) : 0;
    }
    Spot waiter = {slice_at(walk, first).from_ns, walk->thread, wait.stack};
    Spot waker = owner ? (Spot){walk->ns, owner - 1, 0} : task_ender(walk, first);
    if (waker.thread == NOBODY && !walk->facts[wait.stack].outside && walk->ns - waiter.ns > BLUR_NS / 3)
        waker = last_worker(walk, walk->thread, MAX_OF(waiter.ns, walk->ns - WAKING_NS));
    if (waker.thread == NOBODY)
        return false;
    PAGED_PUSH(&walk->waiters, walk->timeline->pager, (Waiter){.spot = waiter});
    waker.stack = wait.stack;
    move(walk, waker, wait.delay);
    return true;
}

// A thread that is kept from the processor amid its work also looks idle. If the trace shows where work was taken, and
// the walk came here along the thread, that is what must have happened, since it would have left where the work began.
static bool was_really_idle(const Walk *walk) {
    bool shows_offers = walk->links.offers.sorted.count;
    bool came_along =
        walk->slice + 1 < walk->slices[walk->thread].count && slice_at(walk, walk->slice + 1).from_ns <= walk->ns;
    return !walk->slice ||
           (walk->ns - slice_at(walk, walk->slice).from_ns > WAKING_NS && !(shows_offers && came_along));
}

static void step_back(Walk *walk) {
    SliceState state = slice_at(walk, walk->slice).state;
    bool may_move = walk->moves_in_place < MOST_MOVES_IN_PLACE;
    bool is_main = walk->thread == walk->timeline->main_thread;
    size_t first = walk->slice;
    if (state == SLICE_BLOCKS) {
        while (first > 0 && slice_at(walk, first - 1).state == SLICE_BLOCKS &&
               walk->slice - first < MOST_SLICES_SEARCHED)
            first--;
        if (may_move && follow_waker(walk, first))
            return;
    } else if (may_move && !is_main && state == SLICE_RESTS && was_really_idle(walk)) {
        // The thread got its work in a way that the trace does not show.
        Spot worker = last_worker(walk, walk->thread, walk->ns - BLUR_NS);
        if (worker.thread == NOBODY)
            leave_chain(walk, DELAY_UNEXPLAINED);
        else
            move(walk, worker, DELAY_POOL);
        return;
    }
    for (size_t at = walk->slice + 1; at-- > first;)
        charge_slice(walk, slice_at(walk, at));
    walk->slices_left[walk->thread] = first + 1;
    walk->slice = first ? first - 1 : 0;
    if (may_move)
        pass_mark(walk, mark_at(walk, slice_at(walk, first).mark));
}

Path critical_path(const StartTimeline *timeline, const StackFacts *facts, int64_t requests_ns) {
    size_t count = timeline->threads.count;
    Walk walk = {timeline,
                 facts,
                 requests_ns,
                 NEW_ARRAY(Slices, count),
                 links_of(timeline),
                 .ns = timeline->end_ns,
                 .pauses = timeline->pauses.count,
                 .slices_left = NEW_ARRAY(size_t, count)};
    for (uint32_t thread = 0; thread < count; thread++) {
        walk.slices[thread] = slices_of(timeline, facts, thread);
        walk.slices_left[thread] = walk.slices[thread].count;
        map_put(&walk.thread_by_id, timeline->threads.items[thread].id, thread + 1);
    }
    if (timeline->shows_exit)
        move(&walk, (Spot){walk.ns, timeline->main_thread, 0}, DELAY_SHUTDOWN);
    else
        move_to_last_worker(&walk, NOBODY, DELAY_CLIENT);
    while (walk.ns > timeline->begin_ns)
        step_back(&walk);
    if (walk.ns < timeline->end_ns)
        PAGED_PUSH(&walk.path, timeline->pager, walk.earliest);
    for (size_t thread = 0; thread < count; thread++)
        PAGED_FREE(&walk.slices[thread]);
    free(walk.slices);
    free(walk.slices_left);
    links_free(&walk.links);
    PAGED_FREE(&walk.waiters);
    map_free(&walk.thread_by_id);
    return walk.path;
}
