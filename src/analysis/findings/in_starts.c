#include "analysis/findings/wording.h"

// `startup` words each remedy as "up to 12 ms: what to do".
static void find_remedy(Report *findings, Str text) {
    ShortText figure = short_text(str_take_until(&text, ':'));
    add_finding(findings, figure, SAY("%.*s", STR_ARG(text)) + str_starts_with(text, STR(" ")), "", "");
}

void find_in_start(Report *findings, const Report *start, const Report *changes) {
    add_finding(findings, text_duration(summary_of(start, "wall_ns").integer),
                SAY("is the wall time of the start, measured as %s", cell_str(summary_of(start, "method")).data), "",
                "");
    for (int rank = 1; summary_of(start, SAY("remedy_%d", rank)).present; rank++)
        find_remedy(findings, cell_str(summary_of(start, SAY("remedy_%d", rank))));
    if (!changes)
        return;
    int64_t before = summary_of(changes, "before_ns").integer, after = summary_of(changes, "after_ns").integer;
    bool may_be_noise = runs_are_alike(before, after);
    add_comparison(findings,
                   (Comparison){"The start takes", UNIT_NANOSECONDS, before, after, may_be_noise,
                                may_be_noise ? "this may be noise; 'aotkit check' times two starts in pairs" : NULL});
}

void find_trace_too_long(Report *findings, uint64_t bytes) {
    add_finding(findings, text_bytes((int64_t)bytes), "of trace is more than this page searches for a start",
                "run 'aotkit startup --format json' on the trace, and add its report to the page's files", "");
}
