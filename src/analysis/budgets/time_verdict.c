#include "analysis/budgets/time_verdict.h"

#include "base/mem.h"

// This is the chance that the true median lies past one end of the interval that may decide early.
#define EARLY_RISK 0.002

enum {
    // From this many timings on, it is enough to tell growth that is twice the limit from none at all.
    PATIENCE = 40,
    // A limit below this share of the time is hard to resolve, and does not narrow that choice any further.
    FINEST_PERCENT = 2,
    // In the end, the gate must be able to rule out a time that is over the limit by this share.
    COARSEST_PERCENT = 5,
};

TimeVerdict judge_timings(const Rule *rule, Timings timings, bool is_final) {
    bool is_growth = rule_needs_baseline(rule);
    int64_t *changes = NEW_ARRAY(int64_t, timings.count);
    for (size_t i = 0; i < timings.count; i++)
        changes[i] = timings.ns[i] - (is_growth ? timings.baseline_ns[i] : 0);
    TimeVerdict result = {.change = estimate_median(changes, timings.count)};
    if (timings.baseline_ns)
        result.baseline_ns = estimate_median(timings.baseline_ns, timings.count).median;
    int64_t origin_ns = is_growth ? result.baseline_ns : 0;
    result.actual_ns = origin_ns + result.change.median;
    result.limit_ns = rule_limit(rule, origin_ns);
    int64_t allowed_ns = result.limit_ns - origin_ns;
    Estimate early;
    bool is_enough = estimate_median_at(changes, timings.count, EARLY_RISK, &early);
    free(changes);

    Estimate change = result.change;
    // Growth is beyond the noise if the interval leaves out no change at all.
    bool is_over = is_growth ? change.median > allowed_ns && change.low > 0 : change.low > allowed_ns;
    bool is_patient = is_growth && timings.count >= PATIENCE;
    int64_t margin_ns = MAX_OF(allowed_ns, result.actual_ns / 100 * FINEST_PERCENT);
    bool is_surely_over = early.low > allowed_ns || (is_patient && is_over && early.low > 0);
    bool is_surely_within = early.high <= allowed_ns || (is_patient && !is_over && early.high - allowed_ns < margin_ns);
    if ((is_enough && is_surely_over) || (is_final && is_over))
        result.verdict = VERDICT_BROKEN;
    else if ((is_enough && is_surely_within) ||
             (is_final && change.high <= allowed_ns + result.actual_ns / 100 * COARSEST_PERCENT))
        result.verdict = VERDICT_HOLDS;
    return result;
}
