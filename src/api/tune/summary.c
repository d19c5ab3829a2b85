// The report of a tuning.
#include "api/tune/tuning.h"

#include "base/text.h"

enum { NAME, BYTES, ADDED, JITTED, MEDIAN, LOW, HIGH, BUILD, CHOSEN, VERDICT, COLUMN_COUNT };

static const Column columns[COLUMN_COUNT] = {
    {"name", "Build", UNIT_TEXT, 0},
    {"bytes", "Size", UNIT_BYTES, COLUMN_DATA_ONLY},
    {"added_bytes", "Added", UNIT_BYTES, COLUMN_CHANGE},
    {"jitted_methods", "JITted", UNIT_COUNT, 0},
    {"median_ns", "Start-up", UNIT_NANOSECONDS, 0},
    {"low_ns", "95% from", UNIT_NANOSECONDS, 0},
    {"high_ns", "to", UNIT_NANOSECONDS, 0},
    {"build_ns", "Compiling", UNIT_NANOSECONDS, 0},
    {"chosen", "Chosen", UNIT_BOOL, COLUMN_DATA_ONLY},
    {"verdict", "Against full ReadyToRun", UNIT_TEXT, 0},
};

static Str in_words(Tuning *tuning, Estimate difference, int64_t baseline_ns) {
    if (estimate_may_be_zero(difference))
        return STR("no measurable difference");
    int64_t sign = difference.median < 0 ? -1 : 1;
    return arena_printf(&tuning->arena, "%.0f%% %s, by %s (%s to %s)",
                        100.0 * (double)(sign * difference.median) / (double)baseline_ns,
                        sign < 0 ? "faster" : "slower", text_duration(sign * difference.median).text,
                        text_duration(sign < 0 ? -difference.high : difference.low).text,
                        text_duration(sign < 0 ? -difference.low : difference.high).text);
}

static Str verdict_of(Tuning *tuning, const Candidate *candidate, const Outcome *outcome) {
    const Candidate *full = full_of(tuning);
    size_t runs = tuning->options.runs;
    if (candidate->rejection)
        return arena_printf(&tuning->arena, "rejected: %s", candidate->rejection);
    const char *standing = candidate == outcome->chosen                     ? "chosen"
                           : candidate->budgeted_bytes > tuning->most_bytes ? "over the budget"
                                                                            : "";
    if (candidate == full || full->rejection)
        return str_from(*standing ? standing : "-");
    Str verdict = in_words(tuning, estimate_difference(candidate->timings.items, full->timings.items, runs),
                           estimate_median(full->timings.items, runs).median);
    return arena_printf(&tuning->arena, "%s%s%s", verdict.data, *standing ? "; " : "", standing);
}

static Cell against(Tuning *tuning, Report *report, bool is_itself, Estimate difference, Estimate rival_ns) {
    return cell_text(report, is_itself ? STR("it is that build") : in_words(tuning, difference, rival_ns.median));
}

static void add_row(Tuning *tuning, Report *report, const Candidate *candidate, const Outcome *outcome) {
    Cell *row = report_add_row(report);
    row[NAME] = cell_text(report, str_from(candidate->name));
    row[BYTES] = cell_count(candidate->bytes);
    row[ADDED] = cell_integer((int64_t)candidate->bytes - (int64_t)original_of(tuning)->bytes);
    row[BUILD] = cell_integer(candidate->build_ns);
    row[CHOSEN] = cell_integer(candidate == outcome->chosen);
    row[VERDICT] = cell_text(report, verdict_of(tuning, candidate, outcome));
    if (candidate->rejection)
        return;
    Estimate time = estimate_median(candidate->timings.items, tuning->options.runs);
    row[JITTED] = cell_count(candidate->jitted_count);
    row[MEDIAN] = cell_integer(time.median);
    row[LOW] = cell_integer(time.low);
    row[HIGH] = cell_integer(time.high);
}

Report *tuning_report(Tuning *tuning, const Outcome *outcome) {
    const Candidate *chosen = outcome->chosen, *original = original_of(tuning);
    Report *report = report_new("tune");
    report->shows_all_rows = true;
    report_summarize(report, "chosen", "Chosen", UNIT_TEXT, cell_text(report, str_from(chosen->name)));
    report_summarize(report, "median_ns", "Start-up, measured again", UNIT_NANOSECONDS,
                     cell_integer(outcome->chosen_ns.median));
    report_summarize(report, "original_ns", NULL, UNIT_NANOSECONDS, cell_integer(outcome->original_ns.median));
    report_summarize(report, "against_original", "Against the original", UNIT_TEXT,
                     against(tuning, report, chosen == original, outcome->against_original, outcome->original_ns));
    if (!full_of(tuning)->rejection) {
        report_summarize(report, "full_ns", NULL, UNIT_NANOSECONDS, cell_integer(outcome->full_ns.median));
        report_summarize(report, "against_full", "Against full ReadyToRun", UNIT_TEXT,
                         against(tuning, report, chosen == full_of(tuning), outcome->against_full, outcome->full_ns));
    }
    report_summarize(report, "jitted_methods", "JITted methods", UNIT_COUNT, cell_count(chosen->jitted_count));
    report_summarize(report, "bytes", "Size", UNIT_BYTES, cell_count(chosen->bytes));
    report_summarize_as(report, (Column){"growth_percent", "Growth", UNIT_PERCENT, COLUMN_CHANGE},
                        cell_percent((double)chosen->bytes - (double)original->bytes, (double)original->bytes));
    report_summarize(report, "runs", NULL, UNIT_COUNT, cell_count(tuning->options.runs));
    report_summarize(report, "output", "Output", UNIT_TEXT, cell_text(report, str_from(tuning->options.output)));
    report_add_columns(report, columns, COLUMN_COUNT);
    for (size_t i = 0; i < tuning->candidates.count; i++)
        add_row(tuning, report, tuning->candidates.items[i], outcome);
    return report;
}
