#include "analysis/size_table.h"

#include "base/sort.h"
#include "base/text.h"
#include "model/names.h"

typedef enum SizeColumn {
    NAME,
    BYTES,
    PERCENT,
    NEVER_RAN,
    INSTANTIATIONS,
    ITEMS,
    KIND,
    ASSEMBLY,
    SAVED,
    FOLDED_INTO,
    DEPTH,
    SELF,
    COLUMN_COUNT
} SizeColumn;

static const Column columns[COLUMN_COUNT] = {
    {"name", "Name", UNIT_TEXT, 0},
    {"bytes", "Size", UNIT_BYTES, 0},
    {"percent", "Share", UNIT_PERCENT, 0},
    {"never_ran_bytes", "Never ran", UNIT_BYTES, 0},
    {"instantiations", "Instantiations", UNIT_COUNT, 0},
    {"items", "Items", UNIT_COUNT, 0},
    {"kind", "Kind", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"assembly", "Assembly", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"saved_bytes", "Saved", UNIT_BYTES, COLUMN_DATA_ONLY},
    {"folded_into", "Folded into", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"depth", "Depth", UNIT_NUMBER, COLUMN_DEPTH},
    {"self_bytes", "Self", UNIT_BYTES, COLUMN_DATA_ONLY},
};

typedef struct Tabler {
    const Sizes *sizes;
    const SizeView *view;
    Report *report;
    int64_t total;
    bool has_column[COLUMN_COUNT];
    bool lists_folded; // nothing else is asked for, so rows rank by what they saved
    Buf text;
} Tabler;

// The groups of one parent, each with its members side by side.
typedef struct Level {
    Groups groups;
    uint32_t *members, *starts;
    int64_t *weights;
    Cell *names; // of the groups that may be shown
} Level;

static const SizeItem *item_at(const Tabler *tabler, uint32_t index) { return &tabler->sizes->items.items[index]; }

static Level split(const Tabler *tabler, const uint32_t *items, size_t count, Grouping by) {
    Level level = {.groups.is_dense = count > tabler->sizes->items.count / 8, .members = NEW_ARRAY(uint32_t, count)};
    uint32_t *homes = NEW_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        homes[i] = groups_add(&level.groups, tabler->sizes, items[i], by);
    map_free(&level.groups.positions);
    size_t groups = level.groups.list.count;
    level.starts = NEW_ARRAY(uint32_t, groups);
    level.weights = NEW_ARRAY(int64_t, groups);
    level.names = NEW_ARRAY(Cell, groups);
    for (uint32_t group = 0, end = 0; group < groups; group++)
        level.starts[group] = end += level.groups.list.items[group].item_count;
    for (size_t i = count; i--;) {
        const SizeItem *item = item_at(tabler, items[i]);
        level.members[--level.starts[homes[i]]] = items[i];
        level.weights[homes[i]] += tabler->lists_folded            ? item->saved_bytes
                                   : tabler->sizes->knows_what_ran ? item->never_ran * item->bytes
                                                                   : item->bytes;
    }
    free(homes);
    return level;
}

static void level_free(Level *level) {
    groups_free(&level->groups);
    free(level->members);
    free(level->starts);
    free(level->weights);
    free(level->names);
}

static int compare_groups(const void *context, uint32_t a, uint32_t b) {
    const Level *level = context;
    int order = COMPARE(level->weights[b], level->weights[a]);
    if (!order)
        order = COMPARE(level->groups.list.items[b].bytes, level->groups.list.items[a].bytes);
    return order ? order : str_compare(cell_str(level->names[a]), cell_str(level->names[b]));
}

// The groups to show, in order.
static U32Vec rank(Tabler *tabler, Level *level) {
    size_t count = level->groups.list.count;
    int64_t lightest = lightest_wanted(level->weights, count, tabler->view->rows);
    U32Vec order = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Group *group = &level->groups.list.items[i];
        if (level->weights[i] < lightest)
            continue;
        tabler->text.size = 0;
        add_group_name(&tabler->text, tabler->sizes, group->key, item_at(tabler, group->first_item));
        level->names[i] = cell_text(tabler->report, buf_str(&tabler->text));
        VEC_PUSH(&order, i);
    }
    sort_ids(order.items, order.count, compare_groups, level);
    order.count = MIN_OF(order.count, tabler->view->rows);
    return order;
}

static Cell count_instantiations(const Tabler *tabler, const Group *group, const uint32_t *members) {
    GroupKind kind = group_kind(group->key);
    if (kind != GROUP_GENERIC_TYPE && kind != GROUP_GENERIC_METHOD)
        return (Cell){0};
    Map seen = {0};
    for (uint32_t i = 0; i < group->item_count; i++) {
        const SizeItem *item = item_at(tabler, members[i]);
        if (kind == GROUP_GENERIC_METHOD || item->owner != (TypeId)group->key)
            map_put(&seen, kind == GROUP_GENERIC_TYPE ? item->owner : item->subject, 1);
    }
    Cell count = cell_count(seen.count);
    map_free(&seen);
    return count;
}

static void add_row(Tabler *tabler, Cell cells[COLUMN_COUNT], unsigned depth) {
    cells[PERCENT] = cell_percent((double)cells[BYTES].integer, (double)tabler->total);
    cells[DEPTH] = cell_integer(depth);
    cells[SELF] = cells[BYTES];
    Cell *row = report_add_row(tabler->report);
    for (SizeColumn column = 0; column < COLUMN_COUNT; column++)
        if (tabler->has_column[column])
            *row++ = cells[column];
}

static Cell lasting_text(Str text) {
    return (Cell){.text = text.data, .text_size = (uint32_t)text.size, .present = true};
}

static void add_up(const Tabler *tabler, const uint32_t *members, size_t count, Cell cells[COLUMN_COUNT]) {
    cells[BYTES].present = cells[NEVER_RAN].present = cells[SAVED].present = cells[ITEMS].present = true;
    for (size_t i = 0; i < count; i++) {
        const SizeItem *item = item_at(tabler, members[i]);
        cells[ITEMS].integer++;
        cells[BYTES].integer += item->bytes;
        cells[NEVER_RAN].integer += item->never_ran ? item->bytes : 0;
        cells[SAVED].integer += item->kind == SIZE_FOLDED ? item->saved_bytes : 0;
    }
}

static void add_group(Tabler *tabler, const Level *level, uint32_t position, unsigned depth) {
    const Group *group = &level->groups.list.items[position];
    const uint32_t *members = level->members + level->starts[position];
    const SizeItem *first = item_at(tabler, group->first_item);
    const Identities *ids = tabler->sizes->ids;
    Cell cells[COLUMN_COUNT] = {
        [NAME] = level->names[position],
        [KIND] = lasting_text(str_from(group_kind_name(group->key))),
        [INSTANTIATIONS] = count_instantiations(tabler, group, members),
    };
    add_up(tabler, members, group->item_count, cells);
    NameId assembly = group_assembly(tabler->sizes, group->key, first);
    if (assembly)
        cells[ASSEMBLY] = lasting_text(name_text(ids, assembly));
    if (group_kind(group->key) == GROUP_METHOD && first->kind == SIZE_FOLDED && first->related) {
        tabler->text.size = 0;
        add_method_name(&tabler->text, ids, first->related, NAME_READABLE);
        cells[FOLDED_INTO] = cell_text(tabler->report, buf_str(&tabler->text));
    }
    add_row(tabler, cells, depth);
}

static void add_left_out(Tabler *tabler, Level *level, const U32Vec *shown, unsigned depth) {
    size_t count = level->groups.list.count - shown->count;
    if (!count || tabler->view->levels == 1) {
        tabler->report->rows_left_out += count;
        return;
    }
    for (size_t i = 0; i < shown->count; i++)
        level->groups.list.items[shown->items[i]].item_count = 0;
    Cell cells[COLUMN_COUNT] = {
        [NAME] = lasting_text(arena_printf(&tabler->report->text, "(%s more)", text_count((int64_t)count).text)),
        [KIND] = lasting_text(STR("other")),
    };
    for (size_t i = 0; i < level->groups.list.count; i++)
        add_up(tabler, level->members + level->starts[i], level->groups.list.items[i].item_count, cells);
    add_row(tabler, cells, depth);
}

// Whether a level would only say its parent again.
static bool repeats(const Level *level, GroupKey parent) {
    if (!parent || level->groups.list.count != 1)
        return false;
    GroupKey only = level->groups.list.items[0].key;
    return only == parent || group_kind(only) == GROUP_REST ||
           (group_kind(parent) == GROUP_GENERIC_METHOD && group_kind(only) == GROUP_TYPE);
}

static void add_level(Tabler *tabler, const uint32_t *items, size_t count, Grouping by, GroupKey parent,
                      unsigned depth) {
    Level level = split(tabler, items, count, by);
    if (repeats(&level, parent)) {
        level_free(&level);
        if (by != BY_METHOD)
            add_level(tabler, items, count, grouping_below(by), parent, depth);
        return;
    }
    if (parent) // the last cell is its row's SELF
        tabler->report->cells.items[tabler->report->cells.count - 1].integer = 0;
    U32Vec shown = rank(tabler, &level);
    for (size_t i = 0; i < shown.count; i++) {
        const Group *group = &level.groups.list.items[shown.items[i]];
        add_group(tabler, &level, shown.items[i], depth);
        if (depth + 1 < tabler->view->levels && by != BY_METHOD)
            add_level(tabler, level.members + level.starts[shown.items[i]], group->item_count, grouping_below(by),
                      group->key, depth + 1);
    }
    add_left_out(tabler, &level, &shown, depth);
    VEC_FREE(&shown);
    level_free(&level);
}

static void add_summary(Tabler *tabler, const U32Vec *selected) {
    Report *report = tabler->report;
    int64_t counts[SIZE_KIND_COUNT] = {0};
    Cell sums[COLUMN_COUNT] = {0};
    add_up(tabler, selected->items, selected->count, sums);
    for (size_t i = 0; i < selected->count; i++)
        counts[item_at(tabler, selected->items[i])->kind]++;
    tabler->total = sums[BYTES].integer;
    report_summarize(report, "total_bytes", "Total", UNIT_BYTES, sums[BYTES]);
    report_summarize(report, "filtered_out_bytes", selected->count < tabler->sizes->items.count ? "Filtered out" : NULL,
                     UNIT_BYTES, cell_integer(tabler->sizes->total - tabler->total));
    if (tabler->sizes->knows_what_ran)
        report_summarize(report, "never_ran_bytes", "Never ran", UNIT_BYTES, sums[NEVER_RAN]);
    report_summarize(report, "by", NULL, UNIT_TEXT, lasting_text(str_from(grouping_name(tabler->view->by))));
    report_summarize(report, "methods", "Methods", UNIT_COUNT, cell_integer(counts[SIZE_METHOD]));
    report_summarize(report, "types", counts[SIZE_TYPE] ? "Types" : NULL, UNIT_COUNT, cell_integer(counts[SIZE_TYPE]));
    bool folds = counts[SIZE_FOLDED] != 0;
    report_summarize(report, "folded_methods", folds ? "Folded methods" : NULL, UNIT_COUNT,
                     cell_integer(counts[SIZE_FOLDED]));
    report_summarize(report, "saved_bytes", folds ? "Saved by folding" : NULL, UNIT_BYTES, sums[SAVED]);
}

static void add_columns(Tabler *tabler) {
    const SizeView *view = tabler->view;
    for (SizeColumn index = 0; index < COLUMN_COUNT; index++) {
        Column column = columns[index];
        tabler->has_column[index] = index == NEVER_RAN        ? tabler->sizes->knows_what_ran
                                    : index == INSTANTIATIONS ? view->by == BY_GENERIC
                                    : index == FOLDED_INTO    ? view->by == BY_METHOD || view->levels > 1
                                                              : index < DEPTH || view->levels > 1;
        if (tabler->lists_folded && (index == SAVED || (index == FOLDED_INTO && view->levels == 1)))
            column.flags = 0;
        if ((tabler->lists_folded && (index == BYTES || index == PERCENT)) || (index == ITEMS && view->by == BY_METHOD))
            column.flags = COLUMN_DATA_ONLY;
        if (tabler->has_column[index])
            report_add_columns(tabler->report, &column, 1);
    }
}

void size_table(const Sizes *sizes, const SizeView *view, Report *report) {
    Tabler tabler = {sizes, view, report, .lists_folded = view->filter.kinds == 1u << SIZE_FOLDED};
    U32Vec selected = sizes_select(sizes, &view->filter, view->by, view->levels);
    add_summary(&tabler, &selected);
    add_columns(&tabler);
    report->shows_all_rows = view->levels > 1;
    add_level(&tabler, selected.items, selected.count, view->by, 0, 0);
    VEC_FREE(&selected);
    buf_free(&tabler.text);
}
