#include "native/summary.h"

#include "engine/timing.h"
#include "native/prospects.h"
#include "table/build_columns.h"

enum { NAME, MEDIAN, LOW, HIGH, MEMORY, BYTES, THROUGHPUT, COLUMN_COUNT };
enum { ORIGINAL, FULL };

static const Column columns[COLUMN_COUNT] = {
    BUILD_NAME_COLUMN, BUILD_TIME_COLUMNS, BUILD_MEMORY_COLUMN, BUILD_SIZE_COLUMN(0), BUILD_THROUGHPUT_COLUMN,
};

static void add_row(Report *report, const Build *build) {
    Cell *row = report_add_row(report);
    row[NAME] = cell_text(report, str_from(build->name));
    if (build->rejection)
        return;
    Estimate time = build_time(build);
    Footprint footprint = build->footprint;
    row[MEDIAN] = cell_integer(time.median);
    row[LOW] = cell_integer(time.low);
    row[HIGH] = cell_integer(time.high);
    row[MEMORY] = footprint.peak_memory ? cell_count(footprint.peak_memory) : (Cell){0};
    row[BYTES] = cell_count(build->copy.bytes);
    if (report->columns.count > THROUGHPUT && footprint.requests_per_second > 0)
        row[THROUGHPUT] = cell_count((uint64_t)footprint.requests_per_second);
}

static void summarize_rival(Conversion *conversion, Report *report, size_t index, const char *const keys[3],
                            const char *title) {
    const Build *rival = conversion->trial->builds.items[index];
    if (rival->rejection)
        return;
    double speedup = (double)build_time(rival).median / (double)build_time(&conversion->program).median;
    report_summarize(report, keys[0], NULL, UNIT_NANOSECONDS, cell_integer(build_time(rival).median));
    report_summarize(report, keys[1], NULL, UNIT_REAL, cell_real(speedup));
    report_summarize(report, keys[2], title, UNIT_TEXT,
                     cell_text(report, arena_printf(&conversion->trial->arena, "%.1f times as fast", speedup)));
}

Report *conversion_report(Conversion *conversion) {
    Trial *trial = conversion->trial;
    Report *report = report_new("native");
    report->shows_all_rows = true;
    report_summarize(
        report, "program", "Program", UNIT_TEXT,
        cell_text(report, arena_printf(&trial->arena, "%s%s", trial->request.output, conversion->program.program)));
    report_summarize(report, "median_ns", "Start-up", UNIT_NANOSECONDS,
                     cell_integer(build_time(&conversion->program).median));
    summarize_rival(conversion, report, ORIGINAL,
                    (const char *[]){"original_ns", "original_speedup", "against_original"}, "Against the original");
    summarize_rival(conversion, report, FULL, (const char *[]){"full_ns", "full_speedup", "against_full"},
                    "Against full ReadyToRun");
    report_summarize(report, "bytes", NULL, UNIT_BYTES, cell_count(conversion->program.copy.bytes));
    report_summarize(report, "platform", "Runs on", UNIT_TEXT,
                     cell_text(report, str_from(trial->runtime.platform.rid)));
    report_summarize(report, "runtime", "Holds .NET", UNIT_TEXT, cell_text(report, trial->runtime.version));
    summarize_prospects(conversion, report);
    report_summarize(report, "roots", NULL, UNIT_COUNT, cell_count(conversion->roots.all.count));
    report_summarize(report, "compilations", NULL, UNIT_COUNT, cell_count(conversion->compilations));
    report_summarize(report, "compiling_ns", "Compiling", UNIT_NANOSECONDS, cell_integer(conversion->compiling_ns));
    report_summarize(report, "analysis_ns", NULL, UNIT_NANOSECONDS, cell_integer(conversion->analysis_ns));
    report_summarize(report, "runs", NULL, UNIT_COUNT, cell_count(conversion->program.timings.count));
    report_add_columns(report, columns, trial->plan.requests.count ? COLUMN_COUNT : THROUGHPUT);
    for (size_t i = 0; i < trial->builds.count; i++)
        add_row(report, trial->builds.items[i]);
    return report;
}
