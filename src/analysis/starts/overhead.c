#include "analysis/starts/overhead.h"

// No work is ever taken to be more than this share tracing.
#define MOST_OVERHEAD 0.9
// Work takes this much longer or shorter from run to run. A larger difference is likelier to lie in a wait.
#define USUAL_NOISE 0.25

typedef enum Kinds { WORK = 1, WAITS = 2 } Kinds;

static Kinds kind_of(const Start *start, const Entry *entry) {
    return entry->cost != NO_COST && delay_is_wait(start->costs.items[entry->cost].charge.delay) ? WAITS : WORK;
}

static int64_t sum_of(const Start *start, Section section, Kinds kinds) {
    int64_t ns = 0;
    for (const Entry *entry = start->ledger.items + section.first; entry < start->ledger.items + section.end; entry++)
        ns += kind_of(start, entry) & kinds ? entry->ns : 0;
    return ns;
}

// Changes the entries of these kinds in proportion, towards the section's time and by at most this share.
static void scale(Start *start, Section section, Kinds kinds, double most) {
    int64_t whole = sum_of(start, section, kinds), passed = 0, done = 0;
    int64_t change = section.ns - sum_of(start, section, WORK | WAITS);
    if ((double)llabs(change) > most * (double)whole)
        change = (int64_t)(most * (double)whole) * COMPARE(change, 0);
    for (Entry *entry = start->ledger.items + section.first; entry < start->ledger.items + section.end; entry++) {
        if (!(kind_of(start, entry) & kinds) || !entry->ns)
            continue;
        passed += entry->ns;
        int64_t due = passed == whole ? change : (int64_t)((double)change * ((double)passed / (double)whole));
        int64_t ns = MAX_OF(due - done, -entry->ns);
        entry->ns += ns;
        done += ns;
    }
}

static void fit_section(Start *start, Section section) {
    bool shrinks = sum_of(start, section, WORK | WAITS) > section.ns;
    scale(start, section, WORK, shrinks ? MOST_OVERHEAD : USUAL_NOISE);
    scale(start, section, WAITS, shrinks ? 1 : INT32_MAX);
    scale(start, section, WORK, shrinks ? 1 : INT32_MAX);
}

void remove_overhead(Start *start, const Pace *pace, int64_t untraced_ns) {
    Sections sections = pace_sections(pace, start);
    for (size_t i = 0; i < sections.count; i++)
        fit_section(start, sections.items[i]);
    VEC_FREE(&sections);
    Entry *entries = start->ledger.items;
    for (size_t i = 0; i < start->ledger.count; i++)
        entries[i].ns = entries[i].cost == NO_COST ? 0 : entries[i].ns;

    Section whole = {0, start->ledger.count, untraced_ns};
    start->paced_ns = sum_of(start, whole, WORK | WAITS);
    scale(start, whole, WORK, USUAL_NOISE);
    if (start->paced_ns > untraced_ns)
        scale(start, whole, WORK | WAITS, 1);
    for (size_t i = 0; i < start->costs.count; i++)
        start->costs.items[i].ns = 0;
    for (size_t i = 0; i < start->ledger.count; i++)
        if (entries[i].cost != NO_COST)
            start->costs.items[entries[i].cost].ns += entries[i].ns;
    int64_t rest_ns = untraced_ns - start_wall_ns(start);
    if (rest_ns > 0)
        start_add(start, (Cost){{.delay = DELAY_UNEXPLAINED, .phase = PHASE_MAIN}, rest_ns});
}
