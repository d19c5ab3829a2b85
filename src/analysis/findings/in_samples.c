#include "analysis/findings/wording.h"

#include "analysis/advice/remedies.h"
#include "analysis/starts/stack_facts.h"
#include "model/name_text.h"

// Only the app's own methods can be made cheaper, and some frames are no methods at all.
static const char *advice_for_frame(Str module, Str name) {
    static const char *const markers[][2] = {
        {FRAME_UNKNOWN, "the trace has no names for this code; let the recording end normally, and name the app's "
                        "assemblies as references"},
        {FRAME_PRECOMPILED, "to see these methods by name, name the app's assemblies as references"},
        {FRAME_NATIVE, "this is no managed code, so look at the methods that call it"},
        {FRAME_ABSENT, "this is the runtime's own work, such as compiling or collecting garbage"},
        {FRAME_TRACING, "nothing needs to change; an untraced run does not do this"},
        {"[", ""},
    };
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (str_starts_with(name, str_from(markers[i][0])))
            return markers[i][1];
    const char *remedy = remedy_for_delay(delay_of_frame(name));
    if (remedy)
        return remedy;
    if (str_starts_with(name, STR("System.Threading.")))
        return "this is waiting or scheduling, and no work of its own; its callers show what it is for";
    return str_starts_with(module, STR("System.")) || str_starts_with(module, STR("Microsoft.")) ||
                   str_equal(module, STR("mscorlib"))
               ? "this is library code, so look at its callers and call it less often"
               : "look at the method's callers, then call it less often or make it cheaper";
}

// A count of n samples varies by about its square root.
static bool may_be_chance(int64_t before, int64_t after) {
    double change = (double)(after - before);
    return change * change <= 4 * (double)(before + after);
}

void find_in_samples(Report *findings, const Report *top, const Report *before) {
    int64_t ns = summary_of(top, "time_ns").integer;
    add_finding(findings, text_duration(ns),
                SAY("of thread time was spent in managed code (%s; %s more were waiting or in native code)",
                    text_plural((uint64_t)summary_of(top, "samples").integer, "sample").text,
                    text_count(summary_of(top, "external_samples").integer).text),
                "", "");
    for (size_t row = 0; row < MIN_OF(report_row_count(top), MOST_COSTS); row++) {
        const char *name = text_at(top, row, "name");
        if (row && cell_at(top, row, "self_percent").real < (double)LEAST_PERCENT)
            break;
        add_finding(findings, text_duration(cell_at(top, row, "self_ns").integer),
                    SAY("of it (%s) is in %.*s", text_percent(cell_at(top, row, "self_percent").real).text,
                        STR_ARG(without_parameters(str_from(name)))),
                    advice_for_frame(cell_str(cell_at(top, row, "module")), str_from(name)), name);
    }
    if (!before)
        return;
    bool may_be_noise = may_be_chance(summary_of(before, "samples").integer, summary_of(top, "samples").integer);
    add_comparison(findings,
                   (Comparison){"Managed code runs for", UNIT_NANOSECONDS, summary_of(before, "time_ns").integer, ns,
                                may_be_noise,
                                may_be_noise ? "the numbers of samples differ by no more than chance" : NULL});
}
