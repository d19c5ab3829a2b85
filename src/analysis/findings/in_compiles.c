#include "analysis/findings/wording.h"

#include "analysis/advice/remedies.h"

static void find_compile_costs(Report *findings, const Report *groups, const char *key, int64_t whole,
                               const char *general_advice) {
    for (size_t row = 0; row < MIN_OF(report_row_count(groups), MOST_COSTS); row++) {
        int64_t ns = cell_at(groups, row, key).integer;
        if (percent_of(ns, whole) < (double)LEAST_PERCENT)
            return;
        const char *name = text_at(groups, row, "name"), *meaning = text_at(groups, row, "meaning");
        const char *share = SAY("of it (%.0f%%, %s)", percent_of(ns, whole),
                                text_plural((uint64_t)cell_at(groups, row, "count").integer, "compile").text);
        bool is_unknown = strcmp(name, cause_texts[CAUSE_UNKNOWN].key) == 0;
        add_finding(findings, text_duration(ns),
                    !*meaning    ? SAY("%s is in %s", share, name)
                    : is_unknown ? SAY("%s has no known reason", share)
                                 : SAY("%s was needed because %s", share, meaning),
                    *meaning ? text_at(groups, row, "remedy")
                    : row    ? ""
                             : general_advice,
                    name);
    }
}

void find_in_compiles(Report *findings, const Report *groups, AppTraits traits) {
    bool is_trace = report_summary_field(groups, "foreground_ns");
    const char *key = is_trace ? "foreground_ns" : "self_ns";
    Cell whole = summary_of(groups, key);
    uint64_t count = (uint64_t)summary_of(groups, is_trace ? "foreground_compilations" : "compilations").integer;
    if (!whole.present) {
        add_finding(findings, text_plural(count, "method"), "needed the JIT, but the trace does not say for how long",
                    "record the app with 'aotkit record' to get the times", "");
        return;
    }
    const char *on_main = is_trace && summary_of(groups, "main_thread_ns").present
                              ? SAY(", and %s of it was on the main thread",
                                    text_duration(summary_of(groups, "main_thread_ns").integer).text)
                              : "";
    add_finding(findings, text_duration(whole.integer),
                SAY("was spent waiting for the JIT, in %s%s", text_plural(count, "compile").text, on_main), "", "");
    find_compile_costs(findings, groups, key, whole.integer,
                       is_trace ? SAY("%s; to see why the JIT was needed, name the app's assemblies as references",
                                      remedy_for_jit(traits))
                                : "add these methods to the app's AOT profile, or keep them out of start-up");
}

void find_in_compile_changes(Report *findings, const Report *changes) {
    if (!summary_of(changes, "delta_ns").present)
        return;
    int64_t before = summary_of(changes, "before_ns").integer, after = summary_of(changes, "after_ns").integer;
    bool may_be_noise = runs_are_alike(before, after);
    const char *remark = SAY("%sit compiles %s that it did not before, and no longer compiles %s",
                             may_be_noise ? "this may be noise; " : "",
                             text_plural((uint64_t)summary_of(changes, "new").integer, "method").text,
                             text_count(summary_of(changes, "gone").integer).text);
    add_comparison(findings,
                   (Comparison){"The JIT delays the app by", UNIT_NANOSECONDS, before, after, may_be_noise, remark});
}
