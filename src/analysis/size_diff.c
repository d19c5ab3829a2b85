#include "analysis/size_diff.h"

#include "base/sort.h"

static Groups group_selected(const Sizes *sizes, const SizeView *view, int64_t *total) {
    Groups groups = {.is_dense = true};
    U32Vec selected = sizes_select(sizes, &view->filter, view->by, 1);
    for (size_t i = 0; i < selected.count; i++) {
        groups_add(&groups, sizes, selected.items[i], view->by);
        *total += sizes->items.items[selected.items[i]].bytes;
    }
    VEC_FREE(&selected);
    return groups;
}

// What a group of the first build holds in the second. Most groups are in both, and are then stored only once.
typedef struct Successor {
    int64_t bytes;
    const SizeItem *member;
} Successor;

SizeDiff size_diff(const Sizes *before, const Sizes *after, const SizeView *view) {
    SizeDiff diff = {.before = before, .after = after, .view = view};
    Groups old = group_selected(before, view, &diff.before_total), added = {0};
    VEC(Successor) successors = {0};
    VEC_EXTEND(&successors, old.list.count);
    U32Vec selected = sizes_select(after, &view->filter, view->by, 1);
    for (size_t i = 0; i < selected.count; i++) {
        const SizeItem *item = &after->items.items[selected.items[i]];
        uint32_t number = groups_number(&old, group_key(after, item, view->by));
        diff.after_total += item->bytes;
        if (number) {
            Successor *successor = &successors.items[number - 1];
            *successor = (Successor){successor->bytes + item->bytes, successor->member ? successor->member : item};
        } else {
            groups_add(&added, after, selected.items[i], view->by);
        }
    }
    for (size_t i = 0; i < old.list.count; i++) {
        const Group *group = &old.list.items[i];
        if (group->bytes != successors.items[i].bytes)
            VEC_PUSH(&diff.changes, (SizeChange){.key = group->key,
                                                 .before = group->bytes,
                                                 .after = successors.items[i].bytes,
                                                 .before_item = &before->items.items[group->first_item],
                                                 .after_item = successors.items[i].member});
    }
    for (size_t i = 0; i < added.list.count; i++) {
        const Group *group = &added.list.items[i];
        if (group->bytes)
            VEC_PUSH(&diff.changes, (SizeChange){.key = group->key,
                                                 .after = group->bytes,
                                                 .after_item = &after->items.items[group->first_item]});
    }
    VEC_FREE(&selected);
    VEC_FREE(&successors);
    groups_free(&old);
    groups_free(&added);
    return diff;
}

bool size_diff_has_growth(const SizeDiff *diff) {
    for (size_t i = 0; i < diff->changes.count; i++)
        if (diff->changes.items[i].after > diff->changes.items[i].before)
            return true;
    return false;
}

void size_diff_free(SizeDiff *diff) { VEC_FREE(&diff->changes); }

typedef enum Verdict { ADDED, REMOVED, GROWN, SHRUNK, FOLDED, UNFOLDED, VERDICT_COUNT } Verdict;

static const char *const verdict_names[VERDICT_COUNT] = {"added", "removed", "grown", "shrunk", "folded", "unfolded"};

static Verdict verdict_of(const SizeChange *change) {
    if (!change->before_item || !change->after_item)
        return change->after_item ? ADDED : REMOVED;
    if (group_kind(change->key) == GROUP_METHOD && change->before_item->kind != change->after_item->kind)
        return change->after_item->kind == SIZE_FOLDED ? FOLDED : UNFOLDED;
    return change->after > change->before ? GROWN : SHRUNK;
}

static void add_summary(const SizeDiff *diff, Report *report) {
    static const char *const titles[VERDICT_COUNT] = {"Added", "Removed", "Grown", "Shrunk", "Folded", "Unfolded"};
    int64_t delta = diff->after_total - diff->before_total, counts[VERDICT_COUNT] = {0};
    report_summarize(report, "before_bytes", "Before", UNIT_BYTES, cell_integer(diff->before_total));
    report_summarize(report, "after_bytes", "After", UNIT_BYTES, cell_integer(diff->after_total));
    report_summarize_as(report, (Column){"delta_bytes", "Change", UNIT_BYTES, COLUMN_CHANGE}, cell_integer(delta));
    report_summarize_as(report, (Column){"delta_percent", "Growth", UNIT_PERCENT, COLUMN_CHANGE},
                        cell_percent((double)delta, (double)diff->before_total));
    report_summarize(report, "by", "By", UNIT_TEXT, cell_text(report, str_from(grouping_name(diff->view->by))));
    for (size_t i = 0; i < diff->changes.count; i++)
        counts[verdict_of(&diff->changes.items[i])]++;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        report_summarize(report, verdict_names[verdict], counts[verdict] ? titles[verdict] : NULL, UNIT_COUNT,
                         cell_integer(counts[verdict]));
}

typedef struct Ranking {
    int64_t *weights;
    Cell *names;
    Report *report;
    size_t longest_name;
    Buf text;
} Ranking;

static Cell name_cell(Ranking *ranking, const Sizes *sizes, GroupKey key, const SizeItem *item) {
    ranking->text.size = 0;
    add_group_name(&ranking->text, sizes, key, item);
    shorten_name(&ranking->text, 0, ranking->longest_name);
    return cell_text(ranking->report, buf_str(&ranking->text));
}

static Cell item_cell(Ranking *ranking, const Sizes *sizes, const SizeItem *item) {
    return item ? name_cell(ranking, sizes, group_key(sizes, item, BY_METHOD), item) : (Cell){0};
}

static int compare_changes(const void *context, uint32_t a, uint32_t b) {
    const Ranking *ranking = context;
    int order = COMPARE(ranking->weights[b], ranking->weights[a]);
    return order ? order : str_compare(cell_str(ranking->names[a]), cell_str(ranking->names[b]));
}

static U32Vec rank(const SizeDiff *diff, Ranking *ranking) {
    size_t count = diff->changes.count;
    ranking->weights = NEW_ARRAY(int64_t, count);
    ranking->names = NEW_ARRAY(Cell, count);
    for (size_t i = 0; i < count; i++)
        ranking->weights[i] = llabs(diff->changes.items[i].after - diff->changes.items[i].before);
    int64_t lightest = lightest_wanted(ranking->weights, count, diff->view->rows);
    U32Vec order = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (ranking->weights[i] < lightest)
            continue;
        const SizeChange *change = &diff->changes.items[i];
        ranking->names[i] = name_cell(ranking, diff->after, change->key, size_change_member(change));
        VEC_PUSH(&order, i);
    }
    sort_ids(order.items, order.count, compare_changes, ranking);
    order.count = MIN_OF(order.count, diff->view->rows);
    return order;
}

void size_diff_table(const SizeDiff *diff, size_t longest_name, Report *report) {
    enum { CHANGE, NAME, DELTA, BEFORE, AFTER, KIND, ASSEMBLY, KEEPER, ENTRY };
    Column columns[] = {
        {"change", "How", UNIT_TEXT, 0},
        {"name", "Name", UNIT_TEXT, 0},
        {"delta_bytes", "Change", UNIT_BYTES, COLUMN_CHANGE},
        {"before_bytes", "Before", UNIT_BYTES, 0},
        {"after_bytes", "After", UNIT_BYTES, 0},
        {"kind", "Kind", UNIT_TEXT, COLUMN_DATA_ONLY},
        {"assembly", "Assembly", UNIT_TEXT, COLUMN_DATA_ONLY},
        {"pulled_in_by", "Pulled in by", UNIT_TEXT, COLUMN_DATA_ONLY},
        {"through", "Through", UNIT_TEXT, COLUMN_DATA_ONLY},
    };
    add_summary(diff, report);
    Ranking ranking = {.report = report, .longest_name = longest_name};
    U32Vec order = rank(diff, &ranking);
    for (size_t i = 0; i < order.count; i++)
        if (diff->changes.items[order.items[i]].entry)
            columns[KEEPER].flags = columns[ENTRY].flags = 0;
    report_add_columns(report, columns, COUNT_OF(columns));
    for (size_t i = 0; i < order.count; i++) {
        const SizeChange *change = &diff->changes.items[order.items[i]];
        Cell *row = report_add_row(report);
        row[CHANGE] = cell_text(report, str_from(verdict_names[verdict_of(change)]));
        row[NAME] = ranking.names[order.items[i]];
        row[DELTA] = cell_integer(change->after - change->before);
        row[BEFORE] = cell_integer(change->before);
        row[AFTER] = cell_integer(change->after);
        row[KIND] = cell_text(report, str_from(group_kind_name(change->key)));
        NameId assembly = group_assembly(diff->after, change->key, size_change_member(change));
        row[ASSEMBLY] = assembly ? cell_text(report, name_text(diff->after->ids, assembly)) : (Cell){0};
        row[KEEPER] = change->entry && !change->keeper ? cell_text(report, STR("(a root)"))
                                                       : item_cell(&ranking, diff->after, change->keeper);
        row[ENTRY] = item_cell(&ranking, diff->after, change->entry);
    }
    report->rows_left_out = diff->changes.count - order.count;
    VEC_FREE(&order);
    free(ranking.weights);
    free(ranking.names);
    buf_free(&ranking.text);
}
