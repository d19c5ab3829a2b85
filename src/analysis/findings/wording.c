#include "analysis/findings/wording.h"

#include <stdio.h>

enum { FIGURE, TEXT, ADVICE, SUBJECT, TREND };

Report *findings_new(void) {
    static const Column columns[] = {{"figure", "Figure", UNIT_TEXT, 0},
                                     {"text", "Finding", UNIT_TEXT, 0},
                                     {"advice", "What to do", UNIT_TEXT, 0},
                                     {"subject", "Subject", UNIT_TEXT, 0},
                                     {"trend", "Trend", UNIT_TEXT, 0}};
    Report *findings = report_new("report");
    report_add_columns(findings, columns, COUNT_OF(columns));
    return findings;
}

static void add_row(Report *findings, const char *const parts[TREND + 1]) {
    Cell *row = report_add_row(findings);
    for (size_t i = 0; i <= TREND; i++)
        row[i] = cell_text(findings, str_from(parts[i] ? parts[i] : ""));
}

void add_finding(Report *findings, ShortText figure, const char *text, const char *advice, const char *subject) {
    add_row(findings, (const char * [TREND + 1]){figure.text, text, advice, subject});
}

static ShortText text_amount(Unit unit, int64_t amount) {
    return unit == UNIT_BYTES   ? text_bytes(amount)
           : unit == UNIT_COUNT ? text_plural((uint64_t)amount, "method")
                                : text_duration(amount);
}

void add_comparison(Report *findings, Comparison comparison) {
    Unit unit = comparison.unit;
    int64_t change = comparison.after - comparison.before;
    double percent = percent_of(change, comparison.before);
    const char *more = unit == UNIT_BYTES ? "larger" : unit == UNIT_COUNT ? "more" : "slower";
    const char *less = unit == UNIT_BYTES ? "smaller" : unit == UNIT_COUNT ? "fewer" : "faster";
    const char *parts[TREND + 1] = {
        [FIGURE] = change ? SAY("%s %s", text_amount(unit, llabs(change)).text, change > 0 ? more : less) : "No change",
        [TEXT] = SAY("%s %s, against %s in the baseline%s", comparison.what, text_amount(unit, comparison.after).text,
                     text_amount(unit, comparison.before).text,
                     percent >= 0.05 || percent <= -0.05 ? SAY(" (%+.1f%%)", percent) : ""),
        [ADVICE] = comparison.remark,
        [TREND] = !change || comparison.may_be_noise || unit == UNIT_COUNT ? "same"
                  : change > 0                                             ? "loss"
                                                                           : "gain",
    };
    add_row(findings, parts);
}

ShortText short_text(Str text) {
    ShortText start = {""};
    memcpy(start.text, text.data, MIN_OF(text.size, sizeof start.text - 1));
    return start;
}

ShortText text_percent(double value) {
    ShortText text;
    (void)snprintf(text.text, sizeof text.text, "%.1f%%", value);
    return text;
}

Cell summary_of(const Report *report, const char *key) {
    const SummaryField *field = report_summary_field(report, key);
    return field ? field->value : (Cell){0};
}

Cell cell_at(const Report *report, size_t row, const char *key) {
    int column = report_find_column(report, key);
    return column < 0 ? (Cell){0} : report_row(report, row)[column];
}
