#include "page/job.h"

#include "page/coverage.h"
#include "page/run_json.h"

static void write_baseline(JsonWriter *json, PageJob *job, const PageRun *before, const PageRun *after) {
    Identities *ids = job->context->ids;
    page_run_write(json, "baseline", ids, before, false);
    json_open(json, "changes", '{');
    for (size_t i = 0; i < PAGE_GROUPING_COUNT; i++) {
        // A thread of one run is not a thread of another.
        if (page_groupings[i].by == BY_THREAD || !page_run_can_group(before, i) || !page_run_can_group(after, i))
            continue;
        Report *changes = report_new("diff");
        report_compile_changes(changes, ids, (ChosenCompiles){&before->loaded.compiles, &before->loaded.chosen},
                               (ChosenCompiles){&after->loaded.compiles, &after->loaded.chosen}, page_groupings[i].by);
        if (page_groupings[i].by == BY_METHOD)
            find_in_compile_changes(job->findings, changes);
        page_take_table(json, page_groupings[i].key, changes);
    }
    json_close(json, '}');
}

static void find_costs(PageJob *job, const PageRun *run) {
    Identities *ids = job->context->ids;
    Report *groups = run->loaded.view.with_causes ? page_run_tabulate(ids, run, BY_CAUSE, NULL) : NULL;
    if (!groups || !report_row_count(groups) ||
        str_equal(cell_str(report_row(groups, 0)[report_find_column(groups, "name")]),
                  str_from(cause_texts[CAUSE_UNKNOWN].key))) {
        report_free(groups);
        groups = page_run_tabulate(ids, run, run->loaded.compiles.is_mono_log ? BY_NAMESPACE : BY_ASSEMBLY, NULL);
    }
    find_in_compiles(job->findings, groups, run->loaded.compiles.traits);
    report_free(groups);
}

static void write_view(PageJob *job, const PageRun *run, const PageRun *baseline) {
    Identities *ids = job->context->ids;
    find_costs(job, run);
    JsonWriter json = page_part_start();
    PAGE_TEXTS(&json, "tiers", TIER_COUNT, str_from(tier_name((Tier)i)));
    PAGE_TEXTS(&json, "reasons", CAUSE_COUNT, str_from(cause_texts[i].key));
    page_run_write(&json, "run", ids, run, true);
    if (job->baseline)
        write_baseline(&json, job, baseline, run);
    page_part_end(&json, &job->parts[PART_DATA]);
}

bool page_compiles(PageJob *job) {
    PageRun run = {
        .path = job->input.path, .process = page_process(job, false), .process_name = page_process_name(job, false)};
    PageRun baseline = {
        .path = job->baseline, .process = page_process(job, true), .process_name = page_process_name(job, true)};
    bool done = page_run_load(job, &run) && (!job->baseline || page_run_load(job, &baseline));
    if (done && (run.loaded.chosen.count || run.loaded.compiles.loads.count || baseline.loaded.chosen.count)) {
        write_view(job, &run, &baseline);
        done =
            job->input.family != FAMILY_TRACE || page_coverage(job, &run.loaded.compiles, run.loaded.view.with_causes);
    }
    loaded_compiles_free(&run.loaded);
    loaded_compiles_free(&baseline.loaded);
    return done;
}
