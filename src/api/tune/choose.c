// Which build to deliver, from the timings.
#include "api/tune/tuning.h"

static bool is_eligible(const Tuning *tuning, const Candidate *candidate) {
    return !candidate->rejection && candidate->budgeted_bytes <= tuning->most_bytes;
}

static int64_t median_of(const Tuning *tuning, const Candidate *candidate) {
    return estimate_median(candidate->timings.items, tuning->options.runs).median;
}

// The smallest build that is neither measurably slower than the fastest nor, however noisy the machine, 3% slower.
Candidate *choose_candidate(const Tuning *tuning) {
    Candidate *fastest = original_of(tuning);
    for (size_t i = 0; i < tuning->candidates.count; i++)
        if (is_eligible(tuning, tuning->candidates.items[i]) &&
            median_of(tuning, tuning->candidates.items[i]) < median_of(tuning, fastest))
            fastest = tuning->candidates.items[i];
    Candidate *chosen = fastest;
    for (size_t i = 0; i < tuning->candidates.count; i++) {
        Candidate *candidate = tuning->candidates.items[i];
        if (!is_eligible(tuning, candidate) || candidate->bytes >= chosen->bytes)
            continue;
        Estimate slower_by =
            estimate_difference(candidate->timings.items, fastest->timings.items, tuning->options.runs);
        if (slower_by.low <= 0 && 100 * slower_by.median < 3 * median_of(tuning, fastest))
            chosen = candidate;
    }
    return chosen;
}

// Of the runs that follow the ones that chose.
static const int64_t *fresh_runs(const Tuning *tuning, const Candidate *candidate) {
    return candidate->timings.items + tuning->options.runs;
}

static Estimate fresh_difference(const Tuning *tuning, const Candidate *candidate, const Candidate *rival) {
    return estimate_difference(fresh_runs(tuning, candidate), fresh_runs(tuning, rival), tuning->options.runs);
}

void settle_outcome(const Tuning *tuning, Outcome *outcome) {
    size_t runs = tuning->options.runs;
    Candidate *original = original_of(tuning), *full = full_of(tuning);
    // A winner that the fresh runs show to be slower than a baseline won by chance.
    if (fresh_difference(tuning, outcome->chosen, original).low > 0)
        outcome->chosen = original;
    if (is_eligible(tuning, full) && fresh_difference(tuning, outcome->chosen, full).low > 0)
        outcome->chosen = full;
    outcome->chosen_ns = estimate_median(fresh_runs(tuning, outcome->chosen), runs);
    outcome->original_ns = estimate_median(fresh_runs(tuning, original), runs);
    outcome->against_original = fresh_difference(tuning, outcome->chosen, original);
    if (!full->rejection) {
        outcome->full_ns = estimate_median(fresh_runs(tuning, full), runs);
        outcome->against_full = fresh_difference(tuning, outcome->chosen, full);
    }
}
