#include "jobs/sizes/own_calls.h"

#include "base/ranking.h"

enum { LONGEST_NAME = 100 };

// The report does not say which assembly is the app's, but the compiler puts its start-up code there.
static NameId own_assembly(const Sizes *sizes) {
    for (size_t i = 0; i < sizes->items.count; i++) {
        const SizeItem *item = &sizes->items.items[i];
        Str name =
            item->kind == SIZE_METHOD ? name_text(sizes->ids, method_get(sizes->ids, item->subject).name) : STR("");
        if (str_equal(name, STR("StartupCodeMain")))
            return size_assembly(sizes, item);
    }
    return 0;
}

// The graph has nodes for the use of a virtual method and for the making of an object, which the user knows as calls.
static void reword_as_call(Buf *name) {
    const Str use = STR("call to "), type = STR("type "), made = STR(" constructed");
    Str text = buf_str(name);
    if (str_starts_with(text, type) && str_ends_with(text, made) && text.size >= type.size + made.size) {
        name->size -= made.size + 1;
        memmove(name->data, name->data + 1, name->size);
        memcpy(name->data, "new", strlen("new"));
    } else if (str_starts_with(text, use)) {
        name->size -= use.size;
        memmove(name->data, name->data + use.size, name->size);
    }
}

bool sizes_find_own_calls(OpenSizes *sizes, GraphFile *file, const GraphWalk *walk, OwnCalls *calls,
                          Str names[MOST_CUTS], Arena *text) {
    // A library has no such code, and its report is named after it.
    NameId assembly = own_assembly(&sizes->sizes);
    assembly = assembly ? assembly : ids_name(sizes->sizes.ids, path_stem(str_from(sizes->file.input.name)));
    *calls = find_own_calls(&sizes->sizes, walk, assembly);
    uint32_t nodes[2 * MOST_CUTS];
    Str labels[2 * MOST_CUTS];
    for (size_t i = 0; i < calls->count; i++) {
        nodes[2 * i] = calls->list[i].caller;
        nodes[2 * i + 1] = calls->list[i].callee;
    }
    if (calls->count && !graph_file_labels(file, nodes, 2 * calls->count, labels, text, &sizes->context->error))
        return false;
    Buf name = {0};
    for (size_t i = 0; i < calls->count; i++) {
        name.size = 0;
        add_node_name(&name, &sizes->names, labels[2 * i + 1]);
        reword_as_call(&name);
        shorten_name(&name, 0, LONGEST_NAME);
        buf_text(&name, " in ");
        size_t start = name.size;
        add_node_name(&name, &sizes->names, labels[2 * i]);
        shorten_name(&name, start, LONGEST_NAME);
        names[i] = arena_copy(text, buf_str(&name));
    }
    buf_free(&name);
    return true;
}

bool sizes_add_own_calls(OpenSizes *sizes, GraphFile *file, size_t rows, Report *report) {
    static const Column columns[] = {
        {"name", "Your call", UNIT_TEXT, 0},
        {"retained_bytes", "Retained", UNIT_BYTES, 0},
        {"percent", "Share", UNIT_PERCENT, 0},
    };
    const Sizes *all = &sizes->sizes;
    GraphWalk walk = graph_walk(&file->graph);
    OwnCalls calls;
    Str names[MOST_CUTS];
    bool found = sizes_find_own_calls(sizes, file, &walk, &calls, names, &report->text);
    Rank ranks[MOST_CUTS];
    size_t count = found ? calls.count : 0;
    for (size_t call = 0; call < count; call++) {
        ranks[call] = (Rank){.text = names[call]};
        for (size_t i = 0; i < all->items.count; i++)
            ranks[call].weight += calls.lost[sizes->names.item_tags[i]] >> call & 1 ? all->items.items[i].bytes : 0;
    }
    uint32_t *order = ranked_indexes(ranks, count);
    report_summarize(report, "total_bytes", "Total", UNIT_BYTES, cell_integer(all->total));
    report_summarize(report, "upper_bounds", "Sizes are upper bounds", UNIT_BOOL,
                     cell_integer(!file->graph.has_every_cause));
    report_add_columns(report, columns, COUNT_OF(columns));
    for (size_t i = 0; i < MIN_OF(count, rows); i++) {
        Cell *row = report_add_row(report);
        row[0] = cell_lent(ranks[order[i]].text);
        row[1] = cell_integer(ranks[order[i]].weight);
        row[2] = cell_percent((double)row[1].integer, (double)all->total);
    }
    report->rows_left_out = count - report_row_count(report);
    free(order);
    free(calls.lost);
    graph_walk_free(&walk);
    return found;
}
