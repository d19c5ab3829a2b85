#include "page/job.h"

#include "import/sizes/project_folder.h"
#include "jobs/shrink/shrink.h"

// With a size report, `shrink` reads the dependency graph.
static bool has_size_report(const char *path) {
    char *report = NULL;
    if (stands_for_folder(path))
        project_find_report(path, &report, &(Error){0});
    else if (!(report = report_of_program(path)))
        report = program_of_report(path);
    bool has_one = report;
    free(report);
    return has_one;
}

// A size report without its program cannot be shrunk, and that is no fault. The view of sizes reports any real one.
bool page_shrink(PageJob *job) {
    const char *path = job->input.path;
    job->baseline = NULL;
    if (job->options->skip_graph && has_size_report(path))
        return true;
    Report *savings = shrink_report(job->context, path, &(aotkit_shrink_options){0});
    if (!savings || !report_row_count(savings)) {
        report_free(savings);
        return page_leave_out(job);
    }
    find_in_savings(job->findings, savings);
    JsonWriter json = page_part_start();
    page_take_table(&json, "savings", savings);
    page_take_notes(job);
    page_part_end(&json, &job->parts[PART_DATA]);
    return true;
}
