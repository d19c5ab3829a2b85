#include "page/job.h"

#include "jobs/compiles/jit.h"
#include "model/names.h"
#include "model/rewrite.h"
#include "page/coverage.h"

enum { MOST_ROWS = 60000, MOST_COMPILES = 300000 };

typedef struct Run {
    LoadedCompiles loaded;
    const char *path;
    uint32_t process;
    const char *process_name;
} Run;

static const struct {
    const char *key;
    Grouping by;
    bool needs_trace;
} groupings[] = {{"method", BY_METHOD, false},    {"type", BY_TYPE, false}, {"namespace", BY_NAMESPACE, false},
                 {"assembly", BY_ASSEMBLY, true}, {"tier", BY_TIER, true},  {"reason", BY_CAUSE, true},
                 {"thread", BY_THREAD, true}};

static bool load(PageJob *job, Run *run, bool with_causes) {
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
static bool load_run(PageJob *job, Run *run) {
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

static bool can_group(const Run *run, size_t grouping) {
    return groupings[grouping].by == BY_CAUSE ? run->loaded.view.with_causes
                                              : !groupings[grouping].needs_trace || !run->loaded.compiles.is_mono_log;
}

static Report *tabulate(Identities *ids, const Run *run, Grouping by, U32Vec *row_names) {
    Report *report = report_new("jit");
    // One name may stand for several compiles, each with a reason of its own, so only the compiles carry theirs.
    CompileView view = {.by = by,
                        .with_causes = run->loaded.view.with_causes && by != BY_METHOD,
                        .most_rows = MOST_ROWS,
                        .row_names = row_names};
    report_compiles(report, &run->loaded.compiles, ids, &run->loaded.chosen, &view);
    return report;
}

// By NameId: the row of the methods' table, from 1.
static U32Vec rows_by_name(Identities *ids, const U32Vec *row_names) {
    U32Vec rows = {0};
    VEC_EXTEND(&rows, interner_limit(&ids->names));
    for (uint32_t row = 0; row < row_names->count; row++)
        rows.items[row_names->items[row]] = row + 1;
    return rows;
}

// The names that profiles and size reports have for the same methods.
static void write_identities(JsonWriter *json, Identities *ids, const Compiles *compiles, const U32Vec *rows) {
    U32Vec known = {0};
    for (uint32_t i = 0; i < compiles->methods.count; i++)
        if (compiles->methods.items[i].identity && rows->items[compiles->methods.items[i].name])
            VEC_PUSH(&known, i);
    json_open(json, "identities", '{');
    PAGE_INTEGERS(json, "row", known.count, rows->items[compiles->methods.items[known.items[i]].name] - 1);
    json_open(json, "name", '[');
    Buf name = {0};
    for (size_t i = 0; i < known.count; i++) {
        name.size = 0;
        add_method_name(&name, ids, method_canonical(ids, compiles->methods.items[known.items[i]].identity),
                        NAME_READABLE);
        json_put_text(json, NULL, buf_str(&name));
    }
    json_close(json, ']');
    json_close(json, '}');
    buf_free(&name);
    VEC_FREE(&known);
}

static void write_evidence(JsonWriter *json, const Identities *ids, const Compiles *compiles, const Compile *drawn,
                           size_t count) {
    Interner texts = {0};
    PAGE_INTEGERS(json, "evidence", count,
                  compile_is_apps_own(&drawn[i])
                      ? interner_add(&texts, name_text(ids, compile_method(compiles, &drawn[i])->evidence))
                      : 0);
    PAGE_TEXTS(json, "evidenceTexts", interner_limit(&texts), interner_get(&texts, (uint32_t)i));
    interner_free(&texts);
}

static void write_compiles(JsonWriter *json, const Identities *ids, const LoadedCompiles *loaded, const U32Vec *rows) {
    const Compiles *compiles = &loaded->compiles;
    VEC(Compile) drawn = {0};
    int64_t undrawn_ns = 0;
    for (size_t i = 0; i < loaded->chosen.count; i++) {
        const Compile *compile = &compiles->list.items[loaded->chosen.items[i]];
        if (rows->items[compile_method(compiles, compile)->name] && drawn.count < MOST_COMPILES)
            VEC_PUSH(&drawn, *compile);
        else
            undrawn_ns += compile->self_ns;
    }
    json_put_integer(json, "undrawn", (int64_t)(loaded->chosen.count - drawn.count));
    json_put_integer(json, "undrawnNs", undrawn_ns);
    json_open(json, "compiles", '{');
    PAGE_INTEGERS(json, "row", drawn.count, rows->items[compile_method(compiles, &drawn.items[i])->name] - 1);
    PAGE_INTEGERS(json, "start", drawn.count, drawn.items[i].start_ns);
    PAGE_INTEGERS(json, "total", drawn.count, drawn.items[i].total_ns);
    PAGE_INTEGERS(json, "self", drawn.count, drawn.items[i].self_ns);
    PAGE_INTEGERS(json, "thread", drawn.count, drawn.items[i].thread);
    PAGE_INTEGERS(json, "depth", drawn.count, drawn.items[i].depth);
    PAGE_INTEGERS(json, "tier", drawn.count, drawn.items[i].tier);
    PAGE_INTEGERS(json, "reason", drawn.count, compile_cause(compiles, &drawn.items[i]));
    PAGE_INTEGERS(json, "delaysApp", drawn.count, compile_delays_app(&drawn.items[i]));
    PAGE_INTEGERS(json, "inBackground", drawn.count, (drawn.items[i].flags & COMPILE_IS_BACKGROUND) != 0);
    write_evidence(json, ids, compiles, drawn.items, drawn.count);
    json_close(json, '}');
    VEC_FREE(&drawn);
}

// Says for each row of the methods' table, which `rows` numbers, in which row of a group's table it counts, from 1.
static void write_members(JsonWriter *json, Identities *ids, const Run *run, size_t grouping, const U32Vec *group_names,
                          const U32Vec *rows) {
    const Compiles *compiles = &run->loaded.compiles;
    U32Vec group_rows = rows_by_name(ids, group_names), members = {0};
    for (size_t i = 0; i < run->loaded.chosen.count; i++) {
        const Compile *compile = &compiles->list.items[run->loaded.chosen.items[i]];
        uint32_t row = rows->items[compile_method(compiles, compile)->name];
        VEC_EXTEND(&members, row);
        if (row && !members.items[row - 1])
            members.items[row - 1] =
                group_rows.items[compile_group_name(compiles, ids, compile, groupings[grouping].by)];
    }
    PAGE_INTEGERS(json, "rowOfMethod", members.count, members.items[i]);
    VEC_FREE(&members);
    VEC_FREE(&group_rows);
}

static void write_groups(JsonWriter *json, Identities *ids, const Run *run, const U32Vec *rows) {
    json_open(json, "groups", '{');
    for (size_t i = 0; i < COUNT_OF(groupings); i++) {
        Grouping by = groupings[i].by;
        if (by == BY_METHOD || !can_group(run, i))
            continue;
        U32Vec names = {0};
        json_open(json, groupings[i].key, '{');
        page_take_table(json, "table", tabulate(ids, run, by, &names));
        if (by == BY_TYPE || by == BY_NAMESPACE || by == BY_ASSEMBLY)
            write_members(json, ids, run, i, &names, rows);
        json_close(json, '}');
        VEC_FREE(&names);
    }
    json_close(json, '}');
}

static void write_run(JsonWriter *json, const char *key, Identities *ids, const Run *run, bool with_groups) {
    const Compiles *compiles = &run->loaded.compiles;
    U32Vec row_names = {0};
    Report *methods = tabulate(ids, run, BY_METHOD, &row_names);
    U32Vec rows = rows_by_name(ids, &row_names);
    json_open(json, key, '{');
    page_take_table(json, "methods", methods);
    write_identities(json, ids, compiles, &rows);
    write_compiles(json, ids, &run->loaded, &rows);
    if (with_groups)
        write_groups(json, ids, run, &rows);
    json_put_bool(json, "hasReasons", run->loaded.view.with_causes);
    json_put_bool(json, "hasTimes", compiles->has_times);
    PAGE_INTEGERS(json, "threads", compiles->threads.count, compiles->threads.items[i]);
    json_put_integer(json, "mainThread", compiles->main_thread);
    json_open(json, "loads", '{');
    PAGE_INTEGERS(json, "start", compiles->loads.count, compiles->loads.items[i].ns);
    PAGE_INTEGERS(json, "threadId", compiles->loads.count, compiles->loads.items[i].thread);
    PAGE_TEXTS(json, "name", compiles->loads.count, name_text(ids, compiles->loads.items[i].name));
    json_close(json, '}');
    json_close(json, '}');
    VEC_FREE(&rows);
    VEC_FREE(&row_names);
}

static void write_baseline(JsonWriter *json, PageJob *job, const Run *before, const Run *after) {
    Identities *ids = job->context->ids;
    write_run(json, "baseline", ids, before, false);
    json_open(json, "changes", '{');
    for (size_t i = 0; i < COUNT_OF(groupings); i++) {
        // A thread of one run is not a thread of another.
        if (groupings[i].by == BY_THREAD || !can_group(before, i) || !can_group(after, i))
            continue;
        Report *changes = report_new("diff");
        report_compile_changes(changes, ids, (ChosenCompiles){&before->loaded.compiles, &before->loaded.chosen},
                               (ChosenCompiles){&after->loaded.compiles, &after->loaded.chosen}, groupings[i].by);
        if (groupings[i].by == BY_METHOD)
            find_in_compile_changes(job->findings, changes);
        page_take_table(json, groupings[i].key, changes);
    }
    json_close(json, '}');
}

static void find_costs(PageJob *job, const Run *run) {
    Identities *ids = job->context->ids;
    Report *groups = run->loaded.view.with_causes ? tabulate(ids, run, BY_CAUSE, NULL) : NULL;
    if (!groups || !report_row_count(groups) ||
        str_equal(cell_str(report_row(groups, 0)[report_find_column(groups, "name")]),
                  str_from(cause_texts[CAUSE_UNKNOWN].key))) {
        report_free(groups);
        groups = tabulate(ids, run, run->loaded.compiles.is_mono_log ? BY_NAMESPACE : BY_ASSEMBLY, NULL);
    }
    find_in_compiles(job->findings, groups, run->loaded.compiles.traits);
    report_free(groups);
}

static void write_view(PageJob *job, const Run *run, const Run *baseline) {
    Identities *ids = job->context->ids;
    find_costs(job, run);
    JsonWriter json = page_part_start();
    PAGE_TEXTS(&json, "tiers", TIER_COUNT, str_from(tier_name((Tier)i)));
    PAGE_TEXTS(&json, "reasons", CAUSE_COUNT, str_from(cause_texts[i].key));
    write_run(&json, "run", ids, run, true);
    if (job->baseline)
        write_baseline(&json, job, baseline, run);
    page_part_end(&json, &job->parts[PART_DATA]);
}

bool page_compiles(PageJob *job) {
    Run run = {
        .path = job->input.path, .process = page_process(job, false), .process_name = page_process_name(job, false)};
    Run baseline = {
        .path = job->baseline, .process = page_process(job, true), .process_name = page_process_name(job, true)};
    bool done = load_run(job, &run) && (!job->baseline || load_run(job, &baseline));
    if (done && (run.loaded.chosen.count || run.loaded.compiles.loads.count || baseline.loaded.chosen.count)) {
        write_view(job, &run, &baseline);
        done =
            job->input.family != FAMILY_TRACE || page_coverage(job, &run.loaded.compiles, run.loaded.view.with_causes);
    }
    loaded_compiles_free(&run.loaded);
    loaded_compiles_free(&baseline.loaded);
    return done;
}
