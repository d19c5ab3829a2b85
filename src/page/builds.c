#include "page/builds.h"

enum { LARGEST_MB = 4 };

// Each command writes only some of these, and the page leaves out a column that has no values.
static const Column columns[] = {
    {"name", "Build", UNIT_TEXT, 0},
    {"chosen", "Chosen", UNIT_BOOL, COLUMN_DATA_ONLY},
    {"median_ns", "Start-up", UNIT_NANOSECONDS, 0},
    {"low_ns", "95% from", UNIT_NANOSECONDS, 0},
    {"high_ns", "to", UNIT_NANOSECONDS, 0},
    {"bytes", "Size", UNIT_BYTES, 0},
    {"added_bytes", "Added", UNIT_BYTES, COLUMN_CHANGE},
    {"processor_ns", "Processor", UNIT_NANOSECONDS, 0},
    {"peak_memory_bytes", "Memory", UNIT_BYTES, 0},
    {"requests_per_second", "Requests/s", UNIT_COUNT, 0},
    {"jitted_methods", "JITted", UNIT_COUNT, 0},
    {"build_ns", "Build time", UNIT_NANOSECONDS, 0},
    {"verdict", "Against full ReadyToRun", UNIT_TEXT, 0},
};

static Report *load(PageJob *job, const char *path, SavedForm form) {
    return saved_report_load(job->context, path, LARGEST_MB, form);
}

bool page_builds(PageJob *job, const char *command, const Column *fields, size_t field_count, BuildFindings *find) {
    SavedForm form = {command, columns, COUNT_OF(columns), fields, field_count};
    Report *builds = load(job, job->input.path, form);
    Report *baseline = builds && job->baseline ? load(job, job->baseline, form) : NULL;
    bool done = builds && (baseline || !job->baseline);
    if (done) {
        find(job->findings, builds, baseline);
        JsonWriter json = page_part_start();
        page_table(&json, "builds", builds);
        if (baseline)
            page_table(&json, "baseline", baseline);
        page_part_end(&json, &job->parts[PART_DATA]);
    }
    report_free(builds);
    report_free(baseline);
    return done;
}
