// Times the candidates against each other, and chooses.
#include "api/tune/tuning.h"

#include "base/text.h"

enum { RUNS_OF_OTHER_SCENARIOS = 2 };

// Each round runs every build once, starting with another each time; the first round is a warm-up. A build that is
// rejected on the way drops out. The original runs last too, so that a clock in its output cannot pass for stable.
static bool time_rounds(Tuning *tuning, const char *doing, Candidate *const *candidates, size_t count) {
    size_t running = 0;
    int64_t elapsed_ns;
    for (size_t i = 0; i < count; i++)
        running += !candidates[i]->rejection;
    tuning_stage(tuning, running * (tuning->options.runs + 1) + 1, "%s %s", doing, text_plural(running, "build").text);
    for (uint32_t round = 0; round <= tuning->options.runs; round++) {
        for (size_t i = 0; i < count; i++) {
            Candidate *candidate = candidates[(i + round) % count];
            if (candidate->rejection)
                continue;
            if (!candidate_run(tuning, candidate, 0, &elapsed_ns))
                return false;
            if (round)
                VEC_PUSH(&candidate->timings, elapsed_ns);
        }
    }
    return candidate_run(tuning, original_of(tuning), 0, &elapsed_ns);
}

// Here too the original runs first and last.
static bool check_other_scenarios(Tuning *tuning) {
    size_t count = tuning->candidates.count;
    int64_t elapsed_ns;
    if (tuning->scenarios.count > 1)
        tuning_stage(tuning, 0, "checking the other scenarios");
    for (size_t scenario = 1; scenario < tuning->scenarios.count; scenario++)
        for (size_t i = 0; i <= RUNS_OF_OTHER_SCENARIOS * count; i++)
            if (!tuning->candidates.items[i % count]->rejection &&
                !candidate_run(tuning, tuning->candidates.items[i % count], scenario, &elapsed_ns))
                return false;
    return true;
}

static bool is_eligible(const Tuning *tuning, const Candidate *candidate) {
    return !candidate->rejection && candidate->budgeted_bytes <= tuning->most_bytes;
}

static int64_t median_of(const Tuning *tuning, const Candidate *candidate) {
    return estimate_median(candidate->timings.items, tuning->options.runs).median;
}

// The smallest build that is neither measurably slower than the fastest nor, however noisy the machine, 3% slower.
static Candidate *choose(const Tuning *tuning) {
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

static void check_outputs(Tuning *tuning) {
    for (size_t i = 1; i < tuning->candidates.count; i++)
        candidate_check_output(tuning, tuning->candidates.items[i]);
}

// Of the runs that follow the ones that chose.
static const int64_t *fresh_runs(const Tuning *tuning, const Candidate *candidate) {
    return candidate->timings.items + tuning->options.runs;
}

static Estimate fresh_difference(const Tuning *tuning, const Candidate *candidate, const Candidate *rival) {
    return estimate_difference(fresh_runs(tuning, candidate), fresh_runs(tuning, rival), tuning->options.runs);
}

static void sum_up(const Tuning *tuning, Outcome *outcome) {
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

static bool confirm(Tuning *tuning, Candidate *chosen) {
    Candidate *three[] = {original_of(tuning), full_of(tuning), chosen};
    size_t count = chosen == three[0] || chosen == three[1] ? 2 : 3;
    for (size_t i = 0; i < count; i++)
        three[i]->timings.count = MIN_OF(three[i]->timings.count, tuning->options.runs);
    if (!time_rounds(tuning, "confirming with", three, count))
        return false;
    check_outputs(tuning);
    return true;
}

bool measure_candidates(Tuning *tuning, Outcome *outcome) {
    if (!time_rounds(tuning, "timing", tuning->candidates.items, tuning->candidates.count) ||
        !check_other_scenarios(tuning))
        return false;
    check_outputs(tuning);
    do {
        *outcome = (Outcome){.chosen = choose(tuning)};
        if (!confirm(tuning, outcome->chosen))
            return false;
    } while (outcome->chosen->rejection);
    sum_up(tuning, outcome);
    return true;
}
