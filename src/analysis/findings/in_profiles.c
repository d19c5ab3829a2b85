#include "analysis/findings/wording.h"

void find_in_coverage(Report *findings, const Report *coverage, Str profile_name) {
    int64_t methods = summary_of(coverage, "methods").integer,
            covered = summary_of(coverage, "covered_methods").integer;
    int64_t missed = summary_of(coverage, "missed_methods").integer, unchecked = methods - covered - missed;
    if (!methods)
        return;
    const char *gap = SAY("; the profile lacks %s, for which the JIT needed %s", text_count(missed).text,
                          text_duration(summary_of(coverage, "missed_ns").integer).text);
    if (unchecked)
        add_finding(findings, text_plural((uint64_t)unchecked, "method"),
                    SAY("of %s could not be checked against %.*s, so its coverage is between %s and %s%s",
                        text_count(methods).text, STR_ARG(profile_name),
                        text_percent(percent_of(covered, methods)).text,
                        text_percent(percent_of(covered + unchecked, methods)).text, missed ? gap : ""),
                    "name the traced app's assemblies as references", "coverage");
    else
        add_finding(findings, text_percent(summary_of(coverage, "covered_percent").real),
                    SAY("of the compiled methods that a profile can list are in %.*s%s", STR_ARG(profile_name),
                        missed ? gap : ""),
                    missed ? "make a profile of this trace with 'aotkit mibc create', and merge it into this profile"
                           : "",
                    "coverage");
}

void find_no_coverage(Report *findings, Str profile_name) {
    add_finding(findings, (ShortText){"Unknown"},
                SAY("is how much of this trace %.*s covers, because the traced assemblies could not be used",
                    STR_ARG(profile_name)),
                "name the assemblies that were traced as references, or record the app again", "coverage");
}

void find_in_profile(Report *findings, const Report *assemblies, const Report *changes) {
    size_t count = report_row_count(assemblies);
    int64_t methods = summary_of(assemblies, "methods").integer;
    add_finding(findings, text_plural((uint64_t)methods, "method"),
                count ? SAY("in the profile, from %s; the largest share is in %s", text_plural(count, "assembly").text,
                            text_at(assemblies, 0, "name"))
                      : "in the profile",
                "", "");
    if (!changes)
        return;
    // The differences of a .mibc and of an .aotprofile have their own keys.
    bool is_mibc = report_summary_field(changes, "added_methods");
    int64_t added = summary_of(changes, is_mibc ? "added_methods" : "new").integer;
    int64_t removed = summary_of(changes, is_mibc ? "removed_methods" : "gone").integer;
    add_comparison(
        findings,
        (Comparison){"The profile lists", UNIT_COUNT, summary_of(changes, "before_methods").integer,
                     summary_of(changes, "after_methods").integer,
                     .remark = SAY("%s added, and %s removed", text_count(added).text, text_count(removed).text)});
}
