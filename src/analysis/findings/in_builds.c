#include "analysis/findings/wording.h"

#include "model/runtime_settings.h"

#include <ctype.h>

// Gives the row of the build that was delivered, which for `native` is the last.
static size_t delivered_row(const Report *builds) {
    size_t row = 0;
    while (row + 1 < report_row_count(builds) && !cell_at(builds, row, "chosen").integer)
        row++;
    return row;
}

static bool intervals_overlap(const Report *first, const Report *second) {
    size_t a = delivered_row(first), b = delivered_row(second);
    return cell_at(first, a, "low_ns").integer <= cell_at(second, b, "high_ns").integer &&
           cell_at(second, b, "low_ns").integer <= cell_at(first, a, "high_ns").integer;
}

static void compare_builds(Report *findings, const Report *builds, const Report *before, const char *build) {
    if (!before || !summary_of(before, "median_ns").present)
        return;
    bool may_be_noise = intervals_overlap(builds, before);
    add_comparison(findings,
                   (Comparison){SAY("%s starts in", build), UNIT_NANOSECONDS, summary_of(before, "median_ns").integer,
                                summary_of(builds, "median_ns").integer, may_be_noise,
                                may_be_noise ? "the 95% intervals overlap, so this may be noise" : NULL});
    add_comparison(findings, (Comparison){SAY("%s takes", build), UNIT_BYTES, summary_of(before, "bytes").integer,
                                          .after = summary_of(builds, "bytes").integer});
}

// `build` begins a sentence.
static void find_in_builds(Report *findings, const Report *builds, const Report *before, const char *build,
                           const char *headline) {
    static const char *const rivals[][3] = {{"original_ns", "against_original", "the original"},
                                            {"full_ns", "against_full", "full ReadyToRun"}};
    if (!summary_of(builds, "median_ns").present) {
        add_finding(findings, text_plural(report_row_count(builds), "build"), "measured", "", "");
        return;
    }
    add_finding(findings, text_duration(summary_of(builds, "median_ns").integer),
                SAY("is the start-up time of %s, whose size is %s", headline,
                    text_bytes(summary_of(builds, "bytes").integer).text),
                "", "");
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        // A verdict is an amount, such as "2.0 times as fast", or says why there is none.
        const char *verdict = cell_str(summary_of(builds, rivals[i][1])).data;
        if (summary_of(builds, rivals[i][0]).present)
            add_finding(findings, text_duration(summary_of(builds, rivals[i][0]).integer),
                        SAY("is the start-up time of %s%s", rivals[i][2],
                            isdigit((unsigned char)*verdict) ? SAY(". %s is %s", build, verdict)
                            : *verdict                       ? SAY(" (%s)", verdict)
                                                             : ""),
                        "", "");
    }
    compare_builds(findings, builds, before, build);
}

// `tune` names a setting's cost only if its gain is more than noise.
static void find_in_settings(Report *findings, const Report *tuning) {
    for (const RuntimeSetting *setting = runtime_settings; setting < runtime_settings + RUNTIME_SETTING_COUNT;
         setting++) {
        const char *cost = strstr(cell_str(summary_of(tuning, setting->key)).data, setting->cost);
        int64_t gain_ns = summary_of(tuning, setting->gain_key).integer;
        if (cost && gain_ns > 0)
            add_finding(findings, text_duration(gain_ns), SAY("more would be saved with the setting %s", setting->name),
                        cost, "settings");
    }
}

void find_in_tuning(Report *findings, const Report *tuning, const Report *before) {
    find_in_builds(findings, tuning, before, "The chosen build",
                   SAY("the chosen build, '%s'", cell_str(summary_of(tuning, "chosen")).data));
    find_in_settings(findings, tuning);
}

void find_in_conversion(Report *findings, const Report *conversion, const Report *before) {
    find_in_builds(findings, conversion, before, "The native program", "the native program");
}

void find_in_obstacles(Report *findings, const Report *obstacles) {
    int64_t blockers = summary_of(obstacles, "blockers").integer, ran = summary_of(obstacles, "obstacles_ran").integer;
    int64_t elsewhere = summary_of(obstacles, "obstacles_reachable").integer;
    if (blockers)
        add_finding(findings, text_plural((uint64_t)blockers, "blocker"),
                    SAY("keep%s the app from becoming a native program", blockers == 1 ? "s" : ""),
                    "use 'aotkit tune' for this app, or do without the calls below", "blocks");
    else
        add_finding(findings, (ShortText){"No blockers"}, "were found in the recorded runs", "", "");
    for (size_t row = 0; row < MIN_OF(report_row_count(obstacles), MOST_COSTS); row++) {
        const char *name = text_at(obstacles, row, "name");
        if (strcmp(text_at(obstacles, row, "state"), "blocks") == 0)
            add_finding(findings, (ShortText){"Blocks"},
                        SAY("%s %s %s",
                            *name ? SAY("%s in %s", name, text_at(obstacles, row, "package")) : "The framework",
                            strcmp(text_at(obstacles, row, "kind"), "loading") == 0 ? "loads" : "uses",
                            text_at(obstacles, row, "what")),
                        "", "blocks");
    }
    if (ran)
        add_finding(findings, text_plural((uint64_t)ran, "obstacle"), "did no harm in the methods that ran", "", "ran");
    if (elsewhere)
        add_finding(findings, text_plural((uint64_t)elsewhere, "obstacle"),
                    "may be met in methods that no recording ran",
                    "add a scenario for any of them that your users can reach", "reachable");
}

void find_in_reach(Report *findings, const Report *assemblies) {
    int64_t ran = summary_of(assemblies, "covered_methods").integer, all = summary_of(assemblies, "methods").integer;
    add_finding(findings, text_percent(percent_of(ran, all)),
                SAY("of the methods of the app and its libraries ran in the recordings (%s of %s)",
                    text_count(ran).text, text_count(all).text),
                "only what ran was compared with the original, so add scenarios for whatever else matters", "");
}
