// What repeated timings show. Nothing is assumed of how they are distributed: the intervals are those of the sign
// test, at 95%.
#pragma once

#include "base/compiler.h"

// With fewer than six timings, even their whole range is not a 95% interval.
enum { FEWEST_TIMINGS = 6, MOST_TIMINGS = 1000 };

typedef struct Estimate {
    int64_t median, low, high;
} Estimate;

Estimate estimate_median(const int64_t *values, size_t count);
// `risk` is the chance that the median lies past one end of the interval. It returns false if there are too few values
// to be that sure.
bool estimate_median_at(const int64_t *values, size_t count, double risk, Estimate *estimate);
// Estimates the median of a[i] - b[i]. The two of a pair were taken in one round, so a machine's drift cancels.
Estimate estimate_difference(const int64_t *a, const int64_t *b, size_t count);

static inline bool estimate_may_be_zero(Estimate estimate) { return estimate.low <= 0 && estimate.high >= 0; }
// Leaves out the lowest and the highest fifth. It is steadier than the median where a machine has a fast and a slow
// state.
int64_t trimmed_mean(const int64_t *values, size_t count);
