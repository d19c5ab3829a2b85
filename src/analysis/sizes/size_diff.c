#include "analysis/sizes/size_diff.h"

#include "analysis/selection/heaviest.h"
#include "base/ranking.h"

static Groups group_selected(const Sizes *sizes, const SizeView *view, int64_t *total) {
    Groups groups = {.is_dense = true};
    U32Vec selected = sizes_select(sizes, &view->filter, view->by, 1);
    VEC_RESERVE(&groups.list, view->by == BY_METHOD ? selected.count : 0);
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
    Groups old = group_selected(before, view, &diff.before_total), added = {.is_dense = true};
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

void size_diff_free(SizeDiff *diff) {
    VEC_FREE(&diff->changes);
    free(diff->novelty);
}

typedef enum Verdict { ADDED, REMOVED, GROWN, SHRUNK, FOLDED, UNFOLDED, VERDICT_COUNT } Verdict;

static const char *const verdict_names[VERDICT_COUNT] = {"added", "removed", "grown", "shrunk", "folded", "unfolded"};

static Verdict verdict_of(const SizeChange *change) {
    if (!change->before_item || !change->after_item)
        return change->after_item ? ADDED : REMOVED;
    if (group_kind(change->key) == GROUP_METHOD &&
        (change->before_item->kind == SIZE_FOLDED) != (change->after_item->kind == SIZE_FOLDED))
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

typedef struct Namer {
    Report *report;
    size_t longest_name;
    Buf text;
} Namer;

static Cell name_cell(Namer *namer, const Sizes *sizes, GroupKey key, const SizeItem *item) {
    namer->text.size = 0;
    add_group_name(&namer->text, sizes, key, item);
    shorten_name(&namer->text, 0, namer->longest_name);
    return cell_text(namer->report, buf_str(&namer->text));
}

static Cell item_cell(Namer *namer, const Sizes *sizes, const SizeItem *item) {
    return item ? name_cell(namer, sizes, group_key(sizes, item, BY_METHOD), item) : (Cell){0};
}

// A change that may be shown, with what is cheaper to look up in the order of the items than in that of size.
typedef struct Candidate {
    SizeChange change;
    Cell name;
    NameId assembly;
    Verdict verdict;
} Candidate;

typedef VEC(Candidate) Candidates;

// Returns the candidates' order. The caller frees both.
static uint32_t *rank(const SizeDiff *diff, Namer *namer, Candidates *candidates) {
    size_t count = diff->changes.count;
    int64_t *weights = NEW_ARRAY(int64_t, count);
    for (size_t i = 0; i < count; i++)
        weights[i] = llabs(diff->changes.items[i].after - diff->changes.items[i].before);
    int64_t lightest = lightest_wanted(weights, count, diff->view->rows);
    VEC(Rank) ranks = {0};
    for (size_t i = 0; i < count; i++) {
        if (weights[i] < lightest)
            continue;
        const SizeChange *change = &diff->changes.items[i];
        const SizeItem *member = size_change_member(change);
        const Sizes *home = change->after_item ? diff->after : diff->before;
        Cell name = name_cell(namer, home, change->key, member);
        VEC_PUSH(candidates, (Candidate){*change, name, group_assembly(home, change->key, member), verdict_of(change)});
        VEC_PUSH(&ranks, (Rank){.weight = weights[i], .text = cell_str(name)});
    }
    uint32_t *order = ranked_indexes(ranks.items, ranks.count);
    VEC_FREE(&ranks);
    free(weights);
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
    Namer namer = {.report = report, .longest_name = longest_name};
    Candidates candidates = {0};
    uint32_t *order = rank(diff, &namer, &candidates);
    size_t shown = MIN_OF(candidates.count, diff->view->rows);
    for (size_t i = 0; i < shown; i++)
        if (candidates.items[order[i]].change.entry)
            columns[KEEPER].flags = columns[ENTRY].flags = 0;
    report_add_columns(report, columns, COUNT_OF(columns));
    report_reserve_rows(report, shown);
    for (size_t i = 0; i < shown; i++) {
        __builtin_prefetch(&candidates.items[order[MIN_OF(i + MAP_LOOKAHEAD, shown - 1)]]);
        __builtin_prefetch(&candidates.items[order[MIN_OF(i + MAP_LOOKAHEAD, shown - 1)]].verdict);
        const Candidate *candidate = &candidates.items[order[i]];
        const SizeChange *change = &candidate->change;
        Cell *row = report_add_row(report);
        row[CHANGE] = cell_lent(str_from(verdict_names[candidate->verdict]));
        row[NAME] = candidate->name;
        row[DELTA] = cell_integer(change->after - change->before);
        row[BEFORE] = cell_integer(change->before);
        row[AFTER] = cell_integer(change->after);
        row[KIND] = cell_lent(str_from(group_kind_name(change->key)));
        row[ASSEMBLY] =
            candidate->assembly ? cell_text(report, name_text(diff->after->ids, candidate->assembly)) : (Cell){0};
        row[KEEPER] = change->entry && !change->keeper ? cell_text(report, STR("(a root)"))
                                                       : item_cell(&namer, diff->after, change->keeper);
        row[ENTRY] = item_cell(&namer, diff->after, change->entry);
    }
    report->rows_left_out = diff->changes.count - shown;
    free(order);
    VEC_FREE(&candidates);
    buf_free(&namer.text);
}
