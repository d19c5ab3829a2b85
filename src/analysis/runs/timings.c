#include "analysis/runs/timings.h"

#include "base/mem.h"
#include "base/sort.h"

#include <math.h>

static int ascending(const void *values, uint32_t a, uint32_t b) {
    return COMPARE(((const int64_t *)values)[a], ((const int64_t *)values)[b]);
}

// How many values may be dropped from each end: the median lies below the k+1 smallest as often as at most k of
// `count` coins come up heads.
static size_t droppable(size_t count, double risk) {
    double chance = ldexp(1, -(int)count), tail = chance;
    size_t dropped = 0;
    for (;; dropped++) {
        chance *= (double)(count - dropped) / (double)(dropped + 1);
        tail += chance;
        if (tail > risk)
            return dropped;
    }
}

bool estimate_median_at(const int64_t *values, size_t count, double risk, Estimate *estimate) {
    uint32_t *order = sorted_indexes(count, ascending, values);
    size_t dropped = droppable(count, risk);
    *estimate = (Estimate){(values[order[(count - 1) / 2]] + values[order[count / 2]]) / 2, values[order[dropped]],
                           values[order[count - 1 - dropped]]};
    free(order);
    return ldexp(1, -(int)count) <= risk;
}

Estimate estimate_median(const int64_t *values, size_t count) {
    Estimate estimate;
    estimate_median_at(values, count, 0.025, &estimate);
    return estimate;
}

int64_t trimmed_mean(const int64_t *values, size_t count) {
    uint32_t *order = sorted_indexes(count, ascending, values);
    size_t dropped = (count + 2) / 5;
    double sum = 0;
    for (size_t i = dropped; i < count - dropped; i++)
        sum += (double)values[order[i]];
    free(order);
    return (int64_t)(sum / (double)(count - 2 * dropped));
}

Estimate estimate_difference(const int64_t *a, const int64_t *b, size_t count) {
    int64_t *differences = NEW_ARRAY(int64_t, count);
    for (size_t i = 0; i < count; i++)
        differences[i] = a[i] - b[i];
    Estimate estimate = estimate_median(differences, count);
    free(differences);
    return estimate;
}
