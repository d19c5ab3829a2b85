#include "page/builds.h"

#include "table/build_columns.h"

enum { LARGEST_MB = 4 };

// Each command writes only some of these, and the page leaves out a column that has no values.
static const Column columns[] = {
    BUILD_NAME_COLUMN,   BUILD_CHOSEN_COLUMN,       BUILD_TIME_COLUMNS,   BUILD_SIZE_COLUMN(0),
    BUILD_ADDED_COLUMN,  BUILD_PROCESSOR_COLUMN,    BUILD_MEMORY_COLUMN,  BUILD_THROUGHPUT_COLUMN,
    BUILD_JITTED_COLUMN, BUILD_COMPILING_COLUMN(0), BUILD_VERDICT_COLUMN,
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
