// Times the candidates against each other.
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

static void check_outputs(Tuning *tuning) {
    for (size_t i = 1; i < tuning->candidates.count; i++)
        candidate_check_output(tuning, tuning->candidates.items[i]);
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
        *outcome = (Outcome){.chosen = choose_candidate(tuning)};
        if (!confirm(tuning, outcome->chosen))
            return false;
    } while (outcome->chosen->rejection);
    settle_outcome(tuning, outcome);
    return true;
}
