#include "page/run_json.h"

#include "model/names.h"
#include "model/rewrite.h"

enum { MOST_COMPILES = 300000 };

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
static void write_members(JsonWriter *json, Identities *ids, const PageRun *run, size_t grouping,
                          const U32Vec *group_names, const U32Vec *rows) {
    const Compiles *compiles = &run->loaded.compiles;
    U32Vec group_rows = rows_by_name(ids, group_names), members = {0};
    for (size_t i = 0; i < run->loaded.chosen.count; i++) {
        const Compile *compile = &compiles->list.items[run->loaded.chosen.items[i]];
        uint32_t row = rows->items[compile_method(compiles, compile)->name];
        VEC_EXTEND(&members, row);
        if (row && !members.items[row - 1])
            members.items[row - 1] =
                group_rows.items[compile_group_name(compiles, ids, compile, page_groupings[grouping].by)];
    }
    PAGE_INTEGERS(json, "rowOfMethod", members.count, members.items[i]);
    VEC_FREE(&members);
    VEC_FREE(&group_rows);
}

static void write_groups(JsonWriter *json, Identities *ids, const PageRun *run, const U32Vec *rows) {
    json_open(json, "groups", '{');
    for (size_t i = 0; i < PAGE_GROUPING_COUNT; i++) {
        Grouping by = page_groupings[i].by;
        if (by == BY_METHOD || !page_run_can_group(run, i))
            continue;
        U32Vec names = {0};
        json_open(json, page_groupings[i].key, '{');
        page_take_table(json, "table", page_run_tabulate(ids, run, by, &names));
        if (by == BY_TYPE || by == BY_NAMESPACE || by == BY_ASSEMBLY)
            write_members(json, ids, run, i, &names, rows);
        json_close(json, '}');
        VEC_FREE(&names);
    }
    json_close(json, '}');
}

void page_run_write(JsonWriter *json, const char *key, Identities *ids, const PageRun *run, bool with_groups) {
    const Compiles *compiles = &run->loaded.compiles;
    U32Vec row_names = {0};
    Report *methods = page_run_tabulate(ids, run, BY_METHOD, &row_names);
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
