#include "page/builds.h"

enum { LARGEST_MB = 4 };

static Report *load(PageJob *job, const char *path, SavedForm form) {
    return saved_report_load(job->context, path, LARGEST_MB, form);
}

bool page_builds(PageJob *job, SavedForm form, BuildFindings *find) {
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
