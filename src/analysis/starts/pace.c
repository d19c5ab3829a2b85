#include "analysis/starts/pace.h"

#include "analysis/runs/timings.h"

// A shorter section would mostly show the jitter of one compile.
enum { SHORTEST_SECTION_NS = 4000000 };

#define UNKNOWN_NS INT64_C(-1)

// A landmark that a run passes twice cannot be matched.
static void add_landmark(PacedRun *run, Landmark landmark, int64_t ns) {
    uint32_t *position = map_slot(&run->positions, landmark);
    if (*position) {
        run->times.items[*position - 1] = UNKNOWN_NS;
    } else {
        VEC_PUSH(&run->times, ns);
        *position = (uint32_t)run->times.count;
    }
}

void pace_add(Pace *pace, const StartTimeline *light, Surroundings surroundings) {
    PacedRun run = {.total_ns = surroundings.host_ns + light->end_ns + surroundings.exit_ns};
    add_landmark(&run, LANDMARK_BEGIN, surroundings.host_ns);
    add_landmark(&run, LANDMARK_END, surroundings.host_ns + light->end_ns);
    for (const ThreadLine *line = light->threads.items; line < light->threads.items + light->threads.count; line++) {
        for (size_t i = 0; i < line->marks.count; i++) {
            Mark mark = PAGED_GET(&line->marks, i);
            if (mark_landmark(mark) && mark.ns < light->end_ns)
                add_landmark(&run, mark_landmark(mark), surroundings.host_ns + mark.ns);
        }
    }
    VEC_PUSH(pace, run);
}

void pace_free(Pace *pace) {
    for (size_t i = 0; i < pace->count; i++) {
        map_free(&pace->items[i].positions);
        VEC_FREE(&pace->items[i].times);
    }
    VEC_FREE(pace);
}

static int64_t time_in(const PacedRun *run, Landmark landmark) {
    uint32_t position = map_get(&run->positions, landmark);
    return position ? run->times.items[position - 1] : UNKNOWN_NS;
}

// A Match is an entry that begins at a landmark which every run passed.
typedef struct Match {
    size_t entry;
    int64_t sum_ns;  // over the runs
    uint32_t before; // the position, from 1, of the match before it in the longest chain that ends here
} Match;

typedef VEC(Match) Matches;

static Matches matches_of(const Pace *pace, const Start *start) {
    Matches matches = {0};
    for (size_t entry = 0; entry < start->ledger.count; entry++) {
        Match match = {.entry = entry};
        size_t run = 0;
        for (int64_t ns;
             run < pace->count && (ns = time_in(&pace->items[run], start->ledger.items[entry].landmark)) >= 0; run++)
            match.sum_ns += ns;
        if (run == pace->count)
            VEC_PUSH(&matches, match);
    }
    return matches;
}

// Threads race for some methods, so a few landmarks come in another order. This gives the entries of the longest chain
// whose times rise, from the last to the first.
static U32Vec longest_chain(Matches *matches) {
    U32Vec ends = {0}, chain = {0}; // For each length, `ends` has the chain that ends earliest.
    for (uint32_t i = 0; i < matches->count; i++) {
        size_t low = 0, high = ends.count;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (matches->items[ends.items[middle] - 1].sum_ns <= matches->items[i].sum_ns)
                low = middle + 1;
            else
                high = middle;
        }
        matches->items[i].before = low ? ends.items[low - 1] : 0;
        VEC_EXTEND(&ends, low + 1);
        ends.items[low] = i + 1;
    }
    for (uint32_t at = ends.count ? ends.items[ends.count - 1] : 0; at; at = matches->items[at - 1].before)
        VEC_PUSH(&chain, (uint32_t)matches->items[at - 1].entry);
    VEC_FREE(&ends);
    return chain;
}

// The landmark 0 stands for the launch as `from`, and for the end of the run as `to`. It gives UNKNOWN_NS if a run
// passed the two in the other order.
static int64_t time_between(const Pace *pace, Landmark from, Landmark to) {
    int64_t *times = NEW_ARRAY(int64_t, pace->count);
    bool is_in_order = true;
    for (size_t i = 0; i < pace->count; i++) {
        const PacedRun *run = &pace->items[i];
        times[i] = (to ? time_in(run, to) : run->total_ns) - (from ? time_in(run, from) : 0);
        is_in_order &= times[i] >= 0;
    }
    int64_t ns = is_in_order ? trimmed_mean(times, pace->count) : UNKNOWN_NS;
    free(times);
    return ns;
}

Sections pace_sections(const Pace *pace, const Start *start) {
    Matches matches = matches_of(pace, start);
    U32Vec chain = longest_chain(&matches);
    Sections sections = {0};
    size_t first = 0;
    Landmark from = 0;
    while (chain.count) {
        size_t end = chain.items[--chain.count];
        Landmark to = start->ledger.items[end].landmark;
        int64_t ns = time_between(pace, from, to);
        if (ns < (to < FIRST_HASHED_LANDMARK ? 0 : SHORTEST_SECTION_NS))
            continue;
        VEC_PUSH(&sections, (Section){first, end, ns});
        first = end;
        from = to;
    }
    VEC_PUSH(&sections, (Section){first, start->ledger.count, time_between(pace, from, 0)});
    VEC_FREE(&chain);
    VEC_FREE(&matches);
    return sections;
}
