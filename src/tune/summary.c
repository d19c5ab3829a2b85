#include "tune/summary.h"

#include "base/text.h"
#include "engine/timing.h"
#include "import/obstacles/obstacles.h"
#include "table/build_columns.h"
#include "tune/settings.h"

enum { NAME, BYTES, ADDED, JITTED, MEDIAN, LOW, HIGH, PROCESSOR, MEMORY, BUILD, CHOSEN, VERDICT, COLUMN_COUNT };

static const Column columns[COLUMN_COUNT] = {
    BUILD_NAME_COLUMN,   BUILD_SIZE_COLUMN(COLUMN_DATA_ONLY),
    BUILD_ADDED_COLUMN,  BUILD_JITTED_COLUMN,
    BUILD_TIME_COLUMNS,  BUILD_PROCESSOR_COLUMN,
    BUILD_MEMORY_COLUMN, BUILD_COMPILING_COLUMN(COLUMN_DATA_ONLY),
    BUILD_CHOSEN_COLUMN, BUILD_VERDICT_COLUMN,
};

static Str against(Tuning *tuning, const Candidate *candidate, const Candidate *rival) {
    return candidate == rival ? STR("the same; that build was chosen")
                              : describe_timed_difference(tuning->trial, &candidate->build, &rival->build);
}

static Str verdict_of(Tuning *tuning, const Candidate *candidate, const Candidate *chosen) {
    const Candidate *full = full_of(tuning);
    if (candidate->build.rejection)
        return arena_printf(&tuning->trial->arena, "rejected: %s", candidate->build.rejection);
    const char *standing = candidate == chosen                              ? "chosen"
                           : candidate->budgeted_bytes > tuning->most_bytes ? "over the budget"
                                                                            : "";
    if (candidate == full || full->build.rejection)
        return str_from(*standing ? standing : "-");
    return arena_printf(&tuning->trial->arena, "%s%s%s", against(tuning, candidate, full).data, *standing ? "; " : "",
                        standing);
}

static void add_row(Tuning *tuning, Report *report, const Candidate *candidate, const Candidate *chosen) {
    Cell *row = report_add_row(report);
    row[NAME] = cell_text(report, str_from(candidate->build.name));
    row[BYTES] = cell_count(candidate->images.bytes);
    row[ADDED] = cell_integer((int64_t)candidate->images.bytes - (int64_t)tuning->trial->published.bytes);
    row[BUILD] = cell_integer(candidate->build_ns);
    row[CHOSEN] = cell_integer(candidate == chosen);
    row[VERDICT] = cell_text(report, verdict_of(tuning, candidate, chosen));
    if (candidate->build.rejection)
        return;
    Estimate time = build_time(&candidate->build);
    row[JITTED] = cell_count(candidate->jitted_count);
    row[MEDIAN] = cell_integer(time.median);
    row[LOW] = cell_integer(time.low);
    row[HIGH] = cell_integer(time.high);
    if (!candidate->build.footprint.peak_memory)
        return;
    row[PROCESSOR] = cell_integer(candidate->build.footprint.processor_ns);
    row[MEMORY] = cell_count(candidate->build.footprint.peak_memory);
}

static void summarize_text(Report *report, const char *key, const char *title, Str text) {
    report_summarize(report, key, title, UNIT_TEXT, cell_text(report, text));
}

static void summarize_platform(Tuning *tuning, Report *report, const Images *delivery) {
    bool has_images = false;
    for (size_t i = 0; delivery->parts && i < delivery->code->assemblies.count; i++)
        has_images |= delivery->parts[i].image != NULL;
    const char *rid = delivery->code->platform.rid;
    report_summarize(report, "platform", NULL, UNIT_TEXT, has_images ? cell_text(report, str_from(rid)) : (Cell){0});
    summarize_text(report, "runs_on", "Runs on",
                   !has_images ? STR("the same platforms as the original")
                   : tuning_is_foreign(tuning)
                       ? arena_printf(&tuning->trial->arena, "%s only; it was checked and timed as compiled for %s",
                                      rid, tuning->code.platform.rid)
                       : arena_printf(&tuning->trial->arena, "%s only", rid));
}

static void summarize_preloading(Tuning *tuning, Report *report, const Candidate *chosen) {
    report_summarize(report, "preloads", NULL, UNIT_BOOL, cell_integer(candidate_preloads(chosen)));
    if (candidate_preloads(chosen))
        summarize_text(report, "preloading", "Preloading", str_from(tuning->preloading));
    else if (tuning->why_no_preloading)
        summarize_text(report, "preloading", "Preloading",
                       arena_printf(&tuning->trial->arena, "none: %s", tuning->why_no_preloading));
}

// Tuning never makes a native program by itself, because that cannot do all that the runtime can.
static void suggest_native(Tuning *tuning, Report *report) {
    if (tuning->trial->runtime.major >= FIRST_NATIVE_RUNTIME &&
        !may_be_blocked(tuning->context->ids, &tuning->code, &original_of(tuning)->ran))
        summarize_text(report, "suggestion", "To start faster still",
                       STR("try 'aotkit native'; the recorded run used nothing that Native AOT lacks"));
}

Report *tuning_report(Tuning *tuning, const Candidate *chosen, const Images *delivery) {
    const Candidate *original = original_of(tuning), *full = full_of(tuning);
    Report *report = report_new("tune");
    report->shows_all_rows = true;
    summarize_text(report, "chosen", "Chosen", str_from(chosen->build.name));
    report_summarize(report, "median_ns", "Start-up", UNIT_NANOSECONDS,
                     cell_integer(build_time(&chosen->build).median));
    report_summarize(report, "original_ns", NULL, UNIT_NANOSECONDS, cell_integer(build_time(&original->build).median));
    summarize_text(report, "against_original", "Against the original", against(tuning, chosen, original));
    if (!full->build.rejection) {
        report_summarize(report, "full_ns", NULL, UNIT_NANOSECONDS, cell_integer(build_time(&full->build).median));
        summarize_text(report, "against_full", "Against full ReadyToRun", against(tuning, chosen, full));
    }
    report_summarize(report, "jitted_methods", "JITted methods", UNIT_COUNT, cell_count(chosen->jitted_count));
    summarize_preloading(tuning, report, chosen);
    summarize_settings(tuning, report);
    report_summarize(report, "bytes", "Size", UNIT_BYTES, cell_count(delivery->bytes));
    report_summarize_as(report, (Column){"growth_percent", "Growth", UNIT_PERCENT, COLUMN_CHANGE},
                        cell_percent((double)delivery->bytes - (double)tuning->trial->published.bytes,
                                     (double)tuning->trial->published.bytes));
    summarize_platform(tuning, report, delivery);
    report_summarize(report, "runs", NULL, UNIT_COUNT, cell_count(chosen->build.timings.count));
    report_summarize(report, "compiled_images", NULL, UNIT_COUNT, cell_count(tuning->images_compiled));
    report_summarize(report, "reused_images", NULL, UNIT_COUNT, cell_count(tuning->images_reused));
    suggest_native(tuning, report);
    summarize_text(report, "output", "Output", str_from(tuning->options.output));
    report_add_columns(report, columns, COLUMN_COUNT);
    for (size_t i = 0; i < tuning->trial->builds.count; i++)
        add_row(tuning, report, candidate_at(tuning, i), chosen);
    return report;
}
