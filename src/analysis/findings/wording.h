// What the files of this folder share to read reports and to word findings.
#pragma once

#include "analysis/findings/findings.h"
#include "base/text.h"

enum { MOST_COSTS = 3, LEAST_PERCENT = 2 };

// Formats text that lasts as long as the table named `findings`.
#define SAY(...) arena_printf(&findings->text, __VA_ARGS__).data

void add_finding(Report *findings, ShortText figure, const char *text, const char *advice, const char *subject);

// A Comparison is of a cost, so less is a gain.
typedef struct Comparison {
    const char *what; // begins a sentence, as in "Start-up takes"
    Unit unit; // UNIT_NANOSECONDS, UNIT_BYTES, or UNIT_COUNT for the methods of a profile, where neither is better
    int64_t before, after;
    bool may_be_noise;
    const char *remark; // or NULL
} Comparison;

void add_comparison(Report *findings, Comparison comparison);

static inline double percent_of(int64_t part, int64_t whole) { return whole ? 100 * (double)part / (double)whole : 0; }
// Two runs that were not timed in pairs often differ by this much.
static inline bool runs_are_alike(int64_t before_ns, int64_t after_ns) {
    enum { NOISE_PERCENT = 5 };
    return percent_of(llabs(after_ns - before_ns), MAX_OF(before_ns, 1)) < (double)NOISE_PERCENT;
}
// Cuts off what does not fit.
ShortText short_text(Str text);
ShortText text_percent(double value);

// These give a cell without a value, or empty text, if the report lacks the key.
Cell summary_of(const Report *report, const char *key);
Cell cell_at(const Report *report, size_t row, const char *key);
static inline const char *text_at(const Report *report, size_t row, const char *key) {
    return cell_str(cell_at(report, row, key)).data;
}
