#include "page/run.h"

enum { MOST_ROWS = 60000 };

const PageGrouping page_groupings[PAGE_GROUPING_COUNT] = {
    {"method", BY_METHOD, false},    {"type", BY_TYPE, false}, {"namespace", BY_NAMESPACE, false},
    {"assembly", BY_ASSEMBLY, true}, {"tier", BY_TIER, true},  {"reason", BY_CAUSE, true},
    {"thread", BY_THREAD, true}};

static bool load(PageJob *job, PageRun *run, bool with_causes) {
    aotkit_jit_options options = {.by = with_causes ? "reason" : NULL,
                                  .launch = AOTKIT_LAST_LAUNCH,
                                  .references = job->options->references,
                                  .process = job->input.family == FAMILY_TRACE ? run->process : 0,
                                  .process_name = job->input.family == FAMILY_TRACE ? run->process_name : NULL};
    Input input;
    FileKind kind;
    if (!open_as(&input, run->path, GIVES_COMPILES, "a trace or a Mono log", &kind, &job->context->error))
        return false;
    bool done = load_compiles(job->context, &input, kind, &options, &run->loaded);
    input_close(&input);
    return done;
}

// Reasons need the traced assemblies, which may have been rebuilt since. The times stand without them.
bool page_run_load(PageJob *job, PageRun *run) {
    const char *path = run->path;
    Context *context = job->context;
    if (job->input.family == FAMILY_MONO_LOG) {
        bool loaded = load(job, run, false);
        size_t launches = run->loaded.compiles.launch_ends.count;
        if (loaded && launches > 1)
            warnings_add(&context->warnings, "several_launches", launches,
                         "%s: the log holds %zu launches, of which the last is shown", path, launches);
        return loaded;
    }
    if (load(job, run, true))
        return true;
    Error cause = context->error;
    context->error = (Error){0};
    loaded_compiles_free(&run->loaded);
    if (!load(job, run, false))
        return false;
    if (path == job->input.path)
        warnings_add(&job->notes, "no_reasons", 1, "%s", cause.message);
    context->error = cause;
    page_do_without(job, "no_reasons", "the reasons for compiles are left out");
    return true;
}

bool page_run_can_group(const PageRun *run, size_t grouping) {
    return page_groupings[grouping].by == BY_CAUSE
               ? run->loaded.view.with_causes
               : !page_groupings[grouping].needs_trace || !run->loaded.compiles.is_mono_log;
}

Report *page_run_tabulate(Identities *ids, const PageRun *run, Grouping by, U32Vec *row_names) {
    Report *report = report_new("jit");
    // One name may stand for several compiles, each with a reason of its own, so only the compiles carry theirs.
    CompileView view = {.by = by,
                        .with_causes = run->loaded.view.with_causes && by != BY_METHOD,
                        .most_rows = MOST_ROWS,
                        .row_names = row_names};
    report_compiles(report, &run->loaded.compiles, ids, &run->loaded.chosen, &view);
    return report;
}
