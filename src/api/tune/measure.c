// Times the candidates against each other, and chooses.
#include "api/tune/tuning.h"

#include "base/text.h"

enum { RUNS_OF_OTHER_SCENARIOS = 2 };

// Each round runs every build once, starting with another each time; the first round is a warm-up. A build that is
// rejected on the way drops out.
static bool time_rounds(Tuning *tuning, Candidate *const *candidates, size_t count) {
    for (uint32_t round = 0; round <= tuning->options.runs; round++) {
        for (size_t i = 0; i < count; i++) {
            Candidate *candidate = candidates[(i + round) % count];
            int64_t elapsed_ns;
            if (candidate->rejection)
                continue;
            if (!candidate_run(tuning, candidate, 0, &elapsed_ns))
                return false;
            if (round)
                VEC_PUSH(&candidate->timings, elapsed_ns);
        }
    }
    return true;
}

// The original runs before and after the others, so that a clock in its output cannot pass for stable.
static bool check_other_scenarios(Tuning *tuning) {
    size_t count = tuning->candidates.count;
    int64_t elapsed_ns;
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

static bool confirm(Tuning *tuning, Outcome *outcome) {
    size_t runs = tuning->options.runs;
    Candidate *original = original_of(tuning), *full = full_of(tuning), *chosen = outcome->chosen;
    Candidate *three[] = {original, full, chosen};
    tuning_say(tuning, "confirming: %s", chosen->name);
    size_t count = chosen == original || chosen == full ? 2 : 3;
    for (size_t i = 0; i < count; i++)
        three[i]->timings.count = MIN_OF(three[i]->timings.count, runs);
    if (!time_rounds(tuning, three, count))
        return false;
    check_outputs(tuning);
    if (chosen->rejection)
        return true;
    outcome->chosen_ns = estimate_median(chosen->timings.items + runs, runs);
    outcome->original_ns = estimate_median(original->timings.items + runs, runs);
    outcome->against_original = estimate_difference(chosen->timings.items + runs, original->timings.items + runs, runs);
    if (!full->rejection) {
        outcome->full_ns = estimate_median(full->timings.items + runs, runs);
        outcome->against_full = estimate_difference(chosen->timings.items + runs, full->timings.items + runs, runs);
    }
    return true;
}

bool measure_candidates(Tuning *tuning, Outcome *outcome) {
    tuning_say(tuning, "timing %s, %u times each", text_plural(tuning->candidates.count, "build").text,
               tuning->options.runs);
    int64_t last_ns;
    if (!time_rounds(tuning, tuning->candidates.items, tuning->candidates.count) ||
        !candidate_run(tuning, original_of(tuning), 0, &last_ns) || !check_other_scenarios(tuning))
        return false;
    check_outputs(tuning);
    do {
        *outcome = (Outcome){.chosen = choose(tuning)};
        if (!confirm(tuning, outcome))
            return false;
    } while (outcome->chosen->rejection);
    return true;
}
