#include "analysis/compiles/compile_table.h"

#include "analysis/advice/remedies.h"
#include "base/buf.h"
#include "base/sort.h"
#include "model/runtime_names.h"

enum {
    COUNT,
    FOREGROUND,
    BACKGROUND,
    SELF,
    TOTAL,
    START,
    IL,
    NATIVE,
    THREAD,
    DEPTH,
    TIER,
    ASSEMBLY,
    REASON,
    NAME,
    EVIDENCE,
    MEANING,
    REMEDY,
    FIELD_COUNT
};

static const Column fields[FIELD_COUNT] = {
    {"count", "Count", UNIT_COUNT, 0},
    {"foreground_ns", "Delay", UNIT_NANOSECONDS, 0},
    {"background_ns", "Background", UNIT_NANOSECONDS, 0},
    {"self_ns", "Self", UNIT_NANOSECONDS, 0},
    {"total_ns", "Total", UNIT_NANOSECONDS, 0},
    {"start_ns", "Start", UNIT_NANOSECONDS, 0},
    {"il_bytes", "IL", UNIT_BYTES, 0},
    {"native_bytes", "Native", UNIT_BYTES, 0},
    {"thread", "Thread", UNIT_NUMBER, 0},
    {"depth", "Depth", UNIT_NUMBER, COLUMN_DEPTH},
    {"tier", "Tier", UNIT_TEXT, 0},
    {"assembly", "Assembly", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"reason", "Reason", UNIT_TEXT, 0},
    {"name", NULL, UNIT_TEXT, 0},
    {"evidence", "Evidence", UNIT_TEXT, 0},
    {"meaning", "Meaning", UNIT_TEXT, 0},
    {"remedy", "Remedy", UNIT_TEXT, 0},
};

#define FIELD(field) (1u << (field))

typedef struct Tabulator {
    Report *report;
    const Compiles *compiles;
    const Identities *ids;
    const CompileGroup *groups;
    CompileOrder order;
    unsigned present; // a bit for each field
    Buf tiers;
    Str *sort_names; // by group, for COMPILES_BY_NAME
    U32Vec *row_names;
} Tabulator;

static bool groups_methods(Grouping by) { return by == BY_METHOD || by == BY_METHOD_AND_CAUSE || by == BY_COMPILE; }

static void respell_names(Report *report, const Compiles *compiles, Grouping by, Str *names, size_t count) {
    if (!compiles->is_mono_log && (groups_methods(by) || by == BY_TYPE))
        respell_runtime_names(names, count, &report->text);
}

// Names last as long as the context or the report.
static Cell lasting_text(Str text) { return text.size ? cell_lent(text) : (Cell){0}; }

void respell_row_names(Report *report, const Compiles *compiles, Grouping by) {
    size_t rows = report_row_count(report), column = (size_t)report_find_column(report, "name");
    Str *names = NEW_ARRAY(Str, rows);
    for (size_t row = 0; row < rows; row++)
        names[row] = cell_str(report_row(report, row)[column]);
    respell_names(report, compiles, by, names, rows);
    for (size_t row = 0; row < rows; row++)
        report->cells.items[row * report->columns.count + column] = lasting_text(names[row]);
    free(names);
}

void summarize_groups(Report *report, const char *key, Grouping by, uint64_t count) {
    Str title = by == BY_ASSEMBLY ? arena_printf(&report->text, "Assemblies %s", key)
                                  : arena_printf(&report->text, "%ss %s", grouping_title(by), key);
    report_summarize(report, key, title.data, UNIT_COUNT, cell_count(count));
}

// Times and IL sizes both come from the events that start compiles.
static Cell cell_if_timed(const Compiles *compiles, int64_t value) {
    return compiles->has_times ? cell_integer(value) : (Cell){0};
}

static void summarize_trace(Report *report, const Compiles *compiles, CompileTotals totals) {
    report_summarize(report, "foreground_ns", "JIT that delayed the app", UNIT_NANOSECONDS,
                     cell_if_timed(compiles, totals.foreground_ns));
    report_summarize(report, "main_thread_ns", "  on the main thread", UNIT_NANOSECONDS,
                     compiles->main_thread == NO_THREAD ? (Cell){0} : cell_if_timed(compiles, totals.main_thread_ns));
    report_summarize(report, "foreground_compilations", "Compiles the app waited for", UNIT_COUNT,
                     cell_count(totals.foreground_count));
    report_summarize(report, "background_ns", "JIT in the background", UNIT_NANOSECONDS,
                     cell_if_timed(compiles, totals.background_ns));
    report_summarize(report, "background_compilations", "Compiles in the background", UNIT_COUNT,
                     cell_count(totals.background_count));
    report_summarize(report, "tracing_ns", NULL, UNIT_NANOSECONDS, cell_if_timed(compiles, totals.tracing_ns));
    report_summarize(report, "tracing_compilations", totals.tracing_count ? "Compiles that tracing caused" : NULL,
                     UNIT_COUNT, cell_count(totals.tracing_count));
    report_summarize(report, "first_call_ns", NULL, UNIT_NANOSECONDS, cell_if_timed(compiles, totals.own_ns));
    report_summarize(report, "first_call_compilations", NULL, UNIT_COUNT, cell_count(totals.own_count));
    report_summarize(report, "self_ns", NULL, UNIT_NANOSECONDS, cell_if_timed(compiles, totals.self_ns));
    report_summarize(report, "compilations", totals.tracing_count ? "Compiles of all three kinds" : NULL, UNIT_COUNT,
                     cell_count(totals.count));
    report_summarize(report, "il_bytes", NULL, UNIT_BYTES, cell_if_timed(compiles, (int64_t)totals.il_bytes));
    report_summarize(report, "native_bytes", NULL, UNIT_BYTES, cell_count(totals.native_bytes));
}

static void summarize_log(Report *report, const Compiles *compiles, CompileTotals totals) {
    bool several = totals.launches > 1;
    report_summarize(report, "self_ns", compiles->is_estimate ? "JIT time (estimated)" : "JIT time", UNIT_NANOSECONDS,
                     cell_integer(totals.self_ns));
    report_summarize(report, "compilations", "Compiles", UNIT_COUNT, cell_count(totals.count));
    report_summarize(report, "failed", totals.failed ? "  failed" : NULL, UNIT_COUNT, cell_count(totals.failed));
    report_summarize(report, "launches", several ? "Launches" : NULL, UNIT_COUNT, cell_count(totals.launches));
    report_summarize(report, "self_ns_per_launch", several ? "JIT time per launch" : NULL, UNIT_NANOSECONDS,
                     cell_integer(totals.self_ns / (int64_t)MAX_OF(totals.launches, 1)));
    report_summarize(report, "estimated", NULL, UNIT_BOOL, cell_integer(compiles->is_estimate));
}

static void add_columns(Tabulator *table, const CompileView *view, Grouping by) {
    const Compiles *compiles = table->compiles;
    bool of_methods = groups_methods(by);
    unsigned present = FIELD(COUNT) | FIELD(SELF) | FIELD(TOTAL) | FIELD(START) | FIELD(NAME), hidden = 0;
    if (!compiles->is_mono_log) {
        present |= FIELD(FOREGROUND) | FIELD(BACKGROUND) | FIELD(IL) | FIELD(NATIVE);
        present |= of_methods ? FIELD(TIER) | FIELD(ASSEMBLY) : 0;
        hidden |= FIELD(SELF);
    }
    present |= of_methods && (!compiles->is_mono_log || compiles->is_estimate) ? FIELD(THREAD) : 0;
    present |= of_methods && view->with_causes ? FIELD(REASON) | FIELD(EVIDENCE) : 0;
    present |= by == BY_CAUSE ? FIELD(MEANING) | FIELD(REMEDY) : 0;
    present |= view->as_tree ? FIELD(DEPTH) : 0;
    hidden |= by == BY_COMPILE ? FIELD(COUNT) : 0;
    hidden |= view->as_tree ? FIELD(EVIDENCE) : 0;
    hidden |= view->with_causes ? FIELD(TOTAL) | FIELD(START) | FIELD(IL) | FIELD(NATIVE) | FIELD(THREAD) : 0;
    hidden |= compiles->has_times ? 0 : FIELD(FOREGROUND) | FIELD(BACKGROUND) | FIELD(TOTAL) | FIELD(IL);
    for (unsigned field = 0; field < FIELD_COUNT; field++) {
        Column column = fields[field];
        column.flags |= hidden & FIELD(field) ? COLUMN_DATA_ONLY : 0;
        column.title = field == NAME                              ? grouping_title(by)
                       : field == SELF && compiles->is_estimate   ? "Self (est.)"
                       : field == THREAD && compiles->is_estimate ? "Thread (est.)"
                                                                  : column.title;
        if (present & FIELD(field))
            report_add_columns(table->report, &column, 1);
    }
    table->present = present;
}

static Str tiers_text(Buf *out, uint32_t tiers) {
    static const Tier in_order[] = {TIER_UNKNOWN,        TIER_MIN_OPTS, TIER_OPTIMIZED,      TIER_0,
                                    TIER_0_INSTRUMENTED, TIER_OSR,      TIER_1_INSTRUMENTED, TIER_1};
    out->size = 0;
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        if (tiers >> in_order[i] & 1) {
            buf_text(out, out->size ? "," : "");
            buf_text(out, tier_name(in_order[i]));
        }
    }
    return buf_str(out);
}

// What belongs to one compile, such as the thread, is that of the group's first.
static void add_row(Tabulator *table, const CompileGroup *group, unsigned depth) {
    const Compiles *compiles = table->compiles;
    const Compile *first = &compiles->list.items[group->first];
    const CompiledMethod *method = compile_method(compiles, first);
    Cause cause = compile_cause(compiles, first);
    Cell tiers = {0};
    if (table->present & FIELD(TIER))
        tiers = cell_text(table->report, tiers_text(&table->tiers, group->tiers));
    const Cell cells[FIELD_COUNT] = {
        [COUNT] = cell_count(group->count),
        [FOREGROUND] = cell_if_timed(compiles, group->foreground_ns),
        [BACKGROUND] = cell_if_timed(compiles, group->background_ns),
        [SELF] = cell_if_timed(compiles, group->self_ns),
        [TOTAL] = cell_if_timed(compiles, group->total_ns),
        [START] = cell_integer(first->start_ns),
        [IL] = cell_if_timed(compiles, (int64_t)group->il_bytes),
        [NATIVE] = cell_count(group->native_bytes),
        [THREAD] = cell_count(compiles->threads.items[first->thread]),
        [DEPTH] = cell_count(depth),
        [TIER] = tiers,
        [ASSEMBLY] = lasting_text(name_text(table->ids, method->assembly)),
        [REASON] = lasting_text(str_from(cause_texts[cause].key)),
        [NAME] = lasting_text(name_text(table->ids, group->name)),
        [EVIDENCE] = lasting_text(name_text(table->ids, compile_is_apps_own(first) ? method->evidence : 0)),
        [MEANING] = lasting_text(str_from(cause_texts[cause].meaning)),
        [REMEDY] = lasting_text(str_from(remedy_for_compiles(cause, compiles->traits))),
    };
    if (table->row_names)
        VEC_PUSH(table->row_names, group->name);
    Cell *row = report_add_row(table->report);
    for (unsigned field = 0; field < FIELD_COUNT; field++)
        if (table->present & FIELD(field))
            *row++ = cells[field];
}

static int64_t rank_of(const Tabulator *table, const CompileGroup *group) {
    switch (table->order) {
    case COMPILES_BY_DELAY: return table->compiles->has_times ? group->foreground_ns : (int64_t)group->native_bytes;
    case COMPILES_BY_SELF: return group->self_ns;
    case COMPILES_BY_TOTAL: return group->total_ns;
    case COMPILES_BY_COUNT: return group->count;
    case COMPILES_BY_IL: return (int64_t)group->il_bytes;
    case COMPILES_BY_NATIVE: return (int64_t)group->native_bytes;
    default: return -(int64_t)group->first;
    }
}

static int compare_groups(const void *context, uint32_t first, uint32_t second) {
    const Tabulator *table = context;
    const CompileGroup *a = &table->groups[first], *b = &table->groups[second];
    if (table->order == COMPILES_BY_NAME)
        return str_compare(table->sort_names[first], table->sort_names[second]);
    int order = COMPARE(rank_of(table, b), rank_of(table, a));
    return order ? order : COMPARE(b->self_ns, a->self_ns);
}

// A table shows few of many groups, and those need no full sort: most fall behind the last that is kept.
static void add_ranking(Tabulator *table, size_t count, size_t shown) {
    uint32_t *order = NEW_ARRAY(uint32_t, count);
    size_t kept = 0;
    bool is_trimmed = false;
    for (uint32_t i = 0; i < count && shown; i++) {
        if (!is_trimmed || compare_groups(table, i, order[shown - 1]) < 0)
            order[kept++] = i;
        if (kept == 2 * shown) {
            sort_ids(order, kept, compare_groups, table);
            kept = shown;
            is_trimmed = true;
        }
    }
    sort_ids(order, kept, compare_groups, table);
    for (size_t i = 0; i < shown; i++)
        add_row(table, &table->groups[order[i]], 0);
    free(order);
}

typedef struct TreePlace {
    uint32_t root; // the outermost chosen compile around it, or itself
    uint32_t depth;
} TreePlace;

static int compare_roots(const void *context, uint32_t a, uint32_t b) {
    const TreePlace *places = context;
    return COMPARE(places[a].root, places[b].root);
}

// One thread's compiles are in the order of a tree already, so it only remains to bring each root's together.
static void add_tree(Tabulator *table, size_t count, size_t shown) {
    const Compiles *compiles = table->compiles;
    TreePlace *places = NEW_ARRAY(TreePlace, count);
    uint32_t *nearest = NEW_ARRAY(uint32_t, compiles->list.count + 1); // by position: a chosen group, from 1
    for (uint32_t index = 0, next = 0; next < count; index++) {
        uint32_t outer = nearest[index + 1] = nearest[compiles->list.items[index].parent];
        if (table->groups[next].first != index)
            continue;
        places[next] = outer ? (TreePlace){places[outer - 1].root, places[outer - 1].depth + 1} : (TreePlace){next, 0};
        nearest[index + 1] = ++next;
    }
    uint32_t *order = sorted_indexes(count, compare_roots, places);
    for (size_t i = 0; i < shown; i++)
        add_row(table, &table->groups[order[i]], places[order[i]].depth);
    free(order);
    free(nearest);
    free(places);
}

void report_compiles(Report *report, const Compiles *compiles, Identities *ids, const U32Vec *chosen,
                     const CompileView *view) {
    Grouping by = view->as_tree ? BY_COMPILE : view->by;
    CompileGroups groups = {0};
    group_compiles(compiles, ids, chosen, by, &groups);
    (compiles->is_mono_log ? summarize_log : summarize_trace)(report, compiles, sum_compiles(compiles, chosen));
    Tabulator table = {report, compiles, ids, groups.items, view->order, .row_names = view->row_names};
    if (view->order == COMPILES_BY_NAME) {
        table.sort_names = NEW_ARRAY(Str, groups.count);
        for (size_t i = 0; i < groups.count; i++)
            table.sort_names[i] = name_text(ids, groups.items[i].name);
        respell_names(report, compiles, by, table.sort_names, groups.count);
    }
    add_columns(&table, view, by);
    size_t shown = MIN_OF(groups.count, view->most_rows);
    report->rows_left_out = groups.count - shown;
    report->shows_all_rows = view->as_tree;
    VEC_RESERVE(&report->cells, shown * report->columns.count);
    if (view->as_tree) {
        add_tree(&table, groups.count, shown);
    } else {
        add_ranking(&table, groups.count, shown);
    }
    respell_row_names(report, compiles, by);
    free(table.sort_names);
    buf_free(&table.tiers);
    VEC_FREE(&groups);
}
