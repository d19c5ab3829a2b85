#include "page/coverage.h"

#include "analysis/compiles/coverage.h"
#include "import/profiles/mibc.h"

enum { MOST_MISSED = 60000 };

static bool write_tables(JsonWriter *json, PageJob *job, const Compiles *compiles, PageInput input) {
    Context *context = job->context;
    Profile profile = {0};
    bool loaded = mibc_load(context->ids, input.path, &profile, &context->error);
    if (loaded) {
        Report *assemblies = report_new("coverage"), *missed = report_new("coverage");
        report_coverage(assemblies, context->ids, compiles, &profile, BY_ASSEMBLY);
        report_coverage(missed, context->ids, compiles, &profile, BY_METHOD);
        missed->rows_left_out = report_row_count(missed) - MIN_OF(report_row_count(missed), MOST_MISSED);
        missed->cells.count -= missed->rows_left_out * missed->columns.count;
        find_in_coverage(job->findings, assemblies, input.label);
        page_take_table(json, "assemblies", assemblies);
        page_take_table(json, "missed", missed);
    }
    profile_free(&profile);
    return loaded;
}

bool page_coverage(PageJob *job, const Compiles *compiles, bool has_causes) {
    JsonWriter json = page_part_start();
    json_open(&json, "profiles", '[');
    bool loaded = true;
    for (size_t i = 0; loaded && i < job->all_inputs->files.count; i++) {
        PageInput input = job->all_inputs->files.items[i];
        if (input.family != FAMILY_MIBC)
            continue;
        if (!has_causes) {
            find_no_coverage(job->findings, input.label);
            continue;
        }
        json_open(&json, NULL, '{');
        json_put_integer(&json, "input", (int64_t)i);
        loaded = write_tables(&json, job, compiles, input);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    page_part_end(&json, &job->parts[PART_COVERAGE]);
    return loaded;
}
