#include "analysis/sizes/size_table.h"

#include "analysis/selection/heaviest.h"
#include "analysis/sizes/meanings.h"
#include "base/ranking.h"
#include "base/text.h"
#include "model/names.h"
#include "os/threads/parts.h"

typedef enum SizeColumn {
    NAME,
    BYTES,
    PERCENT,
    UNPACKED,
    NEVER_RAN,
    INSTANTIATIONS,
    ITEMS,
    KIND,
    ASSEMBLY,
    SAVED,
    FOLDED_INTO,
    MEANING,
    DEPTH,
    SELF,
    COLUMN_COUNT
} SizeColumn;

static const Column columns[COLUMN_COUNT] = {
    {"name", "Name", UNIT_TEXT, 0},
    {"bytes", "Size", UNIT_BYTES, 0},
    {"percent", "Share", UNIT_PERCENT, 0},
    {"unpacked_bytes", "Unpacked", UNIT_BYTES, 0},
    {"never_ran_bytes", "Never ran", UNIT_BYTES, 0},
    {"instantiations", "Instantiations", UNIT_COUNT, 0},
    {"items", "Items", UNIT_COUNT, 0},
    {"kind", "Kind", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"assembly", "Assembly", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"saved_bytes", "Saved", UNIT_BYTES, COLUMN_DATA_ONLY},
    {"folded_into", "Folded into", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"meaning", "What it is", UNIT_TEXT, 0},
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
} Tabler;

// The groups of one parent, each with its members side by side.
typedef struct Level {
    Groups groups;
    uint32_t *members, *starts;
    int64_t *weights;
} Level;

typedef struct Sums {
    int64_t bytes, unpacked, never_ran, saved;
    uint32_t items;
} Sums;

// All of a row is gathered in the order of the items, since the order of size is all over memory.
typedef struct Candidate {
    Sums sums;
    Cell name, folded_into;
    GroupKey key;
    uint32_t position, instantiations;
    NameId assembly;
} Candidate;

typedef VEC(Candidate) Candidates;

static const SizeItem *item_at(const Tabler *tabler, uint32_t index) { return &tabler->sizes->items.items[index]; }

static Level split(const Tabler *tabler, const uint32_t *items, size_t count, Grouping by) {
    Level level = {.groups.is_dense = count > tabler->sizes->items.count / 8, .members = NEW_ARRAY(uint32_t, count)};
    uint32_t *homes = NEW_ARRAY(uint32_t, count);
    VEC_RESERVE(&level.groups.list, by == BY_METHOD ? count : 0);
    for (size_t i = 0; i < count; i++)
        homes[i] = groups_add(&level.groups, tabler->sizes, items[i], by);
    map_free(&level.groups.positions);
    size_t groups = level.groups.list.count;
    level.starts = NEW_ARRAY(uint32_t, groups);
    level.weights = NEW_ARRAY(int64_t, groups);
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
}

static bool is_generic(GroupKind kind) { return kind == GROUP_GENERIC_TYPE || kind == GROUP_GENERIC_METHOD; }

static uint32_t count_instantiations(const Tabler *tabler, const Group *group, const uint32_t *members) {
    GroupKind kind = group_kind(group->key);
    Map seen = {0};
    for (uint32_t i = 0; i < group->item_count; i++) {
        const SizeItem *item = item_at(tabler, members[i]);
        if (kind == GROUP_GENERIC_METHOD || item->owner != (TypeId)group->key)
            map_put(&seen, kind == GROUP_GENERIC_TYPE ? item->owner : item->subject, 1);
    }
    uint32_t count = (uint32_t)seen.count;
    map_free(&seen);
    return count;
}

static void add_up(const Tabler *tabler, const uint32_t *members, size_t count, Sums *sums) {
    sums->items += (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const SizeItem *item = item_at(tabler, members[i]);
        sums->bytes += item->bytes;
        sums->unpacked += tabler->sizes->unpacked.count ? (int64_t)tabler->sizes->unpacked.items[members[i]] : 0;
        sums->never_ran += item->never_ran ? item->bytes : 0;
        sums->saved += item->kind == SIZE_FOLDED ? item->saved_bytes : 0;
    }
}

enum { ROWS_IN_A_PART = 1024 };

// The candidates have only their positions at first, and threads gather the rest.
typedef struct Gathering {
    const Tabler *tabler;
    const Level *level;
    Candidates *candidates;
    Rank *ranks;
} Gathering;

// Ends the text that began at `start`. The cell gets its pointer once the text has been moved into the report.
static Cell end_text(Buf *texts, size_t start) {
    Cell cell = {.text_size = (uint32_t)(texts->size - start), .present = true};
    buf_char(texts, '\0');
    return cell;
}

static void gather(const Tabler *tabler, const Level *level, Candidate *row, Buf *texts) {
    const Group *group = &level->groups.list.items[row->position];
    const uint32_t *members = level->members + level->starts[row->position];
    const SizeItem *first = item_at(tabler, group->first_item);
    row->key = group->key;
    row->assembly = group_assembly(tabler->sizes, group->key, first);
    add_up(tabler, members, group->item_count, &row->sums);
    row->instantiations = is_generic(group_kind(group->key)) ? count_instantiations(tabler, group, members) : 0;
    size_t start = texts->size;
    add_group_name(texts, tabler->sizes, group->key, first);
    row->name = end_text(texts, start);
    if (group_kind(group->key) == GROUP_METHOD && first->kind == SIZE_FOLDED && first->related) {
        start = texts->size;
        add_method_name(texts, tabler->sizes->ids, first->related, NAME_READABLE);
        row->folded_into = end_text(texts, start);
    }
}

static size_t end_of_part(const Gathering *gathering, size_t part) {
    return MIN_OF((part + 1) * ROWS_IN_A_PART, gathering->candidates->count);
}

static void gather_part(void *context, size_t part, Buf *texts) {
    const Gathering *gathering = context;
    const Tabler *tabler = gathering->tabler;
    Candidate *rows = gathering->candidates->items;
    for (size_t i = part * ROWS_IN_A_PART, end = end_of_part(gathering, part); i < end; i++) {
        const Group *ahead = &gathering->level->groups.list.items[rows[MIN_OF(i + MAP_LOOKAHEAD, end - 1)].position];
        type_prefetch(tabler->sizes->ids, item_at(tabler, ahead->first_item)->owner);
        gather(tabler, gathering->level, &rows[i], texts);
    }
}

static const char *place_text(Cell *cell, const char *text) {
    cell->text = cell->present ? text : NULL;
    return text + cell->text_size + cell->present;
}

static bool keep_part(void *context, size_t part, Span texts) {
    const Gathering *gathering = context;
    const char *text = arena_copy(&gathering->tabler->report->text, span_as_str(texts)).data;
    for (size_t i = part * ROWS_IN_A_PART, end = end_of_part(gathering, part); i < end; i++) {
        Candidate *row = &gathering->candidates->items[i];
        text = place_text(&row->folded_into, place_text(&row->name, text));
        gathering->ranks[i] = (Rank){gathering->level->weights[row->position], row->sums.bytes, cell_str(row->name)};
    }
    return true;
}

// Gathers the groups that may be shown, and returns their order. The caller frees both.
static uint32_t *rank(const Tabler *tabler, const Level *level, Candidates *candidates) {
    size_t groups = level->groups.list.count, count = 0;
    int64_t lightest = lightest_wanted(level->weights, groups, tabler->view->rows);
    for (size_t i = 0; i < groups; i++)
        count += level->weights[i] >= lightest;
    VEC_RESERVE(candidates, count);
    for (uint32_t i = 0; i < groups; i++)
        if (level->weights[i] >= lightest)
            VEC_PUSH(candidates, (Candidate){.position = i});
    Gathering gathering = {tabler, level, candidates, mem_resize(NULL, count, sizeof(Rank))};
    parts_make((count + ROWS_IN_A_PART - 1) / ROWS_IN_A_PART, gather_part, keep_part, &gathering);
    uint32_t *order = ranked_indexes(gathering.ranks, count);
    free(gathering.ranks);
    return order;
}

static void add_row(Tabler *tabler, const Candidate *group, unsigned depth) {
    Cell cells[COLUMN_COUNT] = {
        [NAME] = group->name,
        [BYTES] = cell_integer(group->sums.bytes),
        [PERCENT] = cell_percent((double)group->sums.bytes, (double)tabler->total),
        [UNPACKED] = cell_integer(group->sums.unpacked),
        [NEVER_RAN] = cell_integer(group->sums.never_ran),
        [INSTANTIATIONS] = cell_integer(group->instantiations),
        [ITEMS] = cell_integer(group->sums.items),
        [KIND] = cell_lent(str_from(group_kind_name(group->key))),
        [ASSEMBLY] = cell_lent(name_text(tabler->sizes->ids, group->assembly)),
        [SAVED] = cell_integer(group->sums.saved),
        [FOLDED_INTO] = group->folded_into,
        [DEPTH] = cell_integer(depth),
        [SELF] = cell_integer(group->sums.bytes),
    };
    cells[INSTANTIATIONS].present = is_generic(group_kind(group->key));
    if (tabler->has_column[MEANING] && (group_kind(group->key) == GROUP_BLOB || group_kind(group->key) == GROUP_FILE))
        cells[MEANING] = cell_lent(str_from(meaning_of_data(name_text(tabler->sizes->ids, (NameId)group->key))));
    cells[ASSEMBLY].present = group->assembly;
    Cell *row = report_add_row(tabler->report);
    for (SizeColumn column = 0; column < COLUMN_COUNT; column++)
        if (tabler->has_column[column])
            *row++ = cells[column];
}

// For a tree, whose shown groups have been emptied.
static void add_left_out(Tabler *tabler, const Level *level, size_t count, unsigned depth) {
    Candidate rest = {.key = key_pair(GROUP_REST, 0)};
    rest.name = cell_lent(arena_printf(&tabler->report->text, "(%s more)", text_count((int64_t)count).text));
    for (size_t i = 0; i < level->groups.list.count; i++)
        add_up(tabler, level->members + level->starts[i], level->groups.list.items[i].item_count, &rest.sums);
    add_row(tabler, &rest, depth);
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
    Candidates candidates = {0};
    uint32_t *order = rank(tabler, &level, &candidates);
    size_t shown = MIN_OF(candidates.count, tabler->view->rows), left_out = level.groups.list.count - shown;
    report_reserve_rows(tabler->report, shown);
    for (size_t i = 0; i < shown; i++) {
        __builtin_prefetch(&candidates.items[order[MIN_OF(i + MAP_LOOKAHEAD, shown - 1)]]);
        __builtin_prefetch(&candidates.items[order[MIN_OF(i + MAP_LOOKAHEAD, shown - 1)]].assembly);
        const Candidate *group = &candidates.items[order[i]];
        add_row(tabler, group, depth);
        if (depth + 1 < tabler->view->levels && by != BY_METHOD)
            add_level(tabler, level.members + level.starts[group->position], group->sums.items, grouping_below(by),
                      group->key, depth + 1);
        if (left_out)
            level.groups.list.items[group->position].item_count = 0;
    }
    if (left_out && tabler->view->levels > 1)
        add_left_out(tabler, &level, left_out, depth);
    else
        tabler->report->rows_left_out += left_out;
    free(order);
    VEC_FREE(&candidates);
    level_free(&level);
}

static void add_summary(Tabler *tabler, const U32Vec *selected) {
    Report *report = tabler->report;
    int64_t counts[SIZE_KIND_COUNT] = {0};
    Sums sums = {0};
    add_up(tabler, selected->items, selected->count, &sums);
    for (size_t i = 0; i < selected->count; i++)
        counts[item_at(tabler, selected->items[i])->kind]++;
    tabler->total = sums.bytes;
    size_t files = 0;
    for (size_t i = 0; i < tabler->sizes->files.count; i++)
        files += tabler->sizes->files.items[i].role != ROLE_CONTAINER;
    report_summarize(report, "total_bytes", files ? "On disk" : "Total", UNIT_BYTES, cell_integer(sums.bytes));
    if (tabler->sizes->unpacked.count)
        report_summarize(report, "unpacked_bytes", "Unpacked", UNIT_BYTES, cell_integer(sums.unpacked));
    report_summarize(report, "filtered_out_bytes", selected->count < tabler->sizes->items.count ? "Filtered out" : NULL,
                     UNIT_BYTES, cell_integer(tabler->sizes->total - tabler->total));
    if (tabler->sizes->knows_what_ran)
        report_summarize(report, "never_ran_bytes", "Never ran", UNIT_BYTES, cell_integer(sums.never_ran));
    report_summarize(report, "by", NULL, UNIT_TEXT, cell_lent(str_from(grouping_name(tabler->view->by))));
    if (files) {
        report_summarize(report, "files", "Files", UNIT_COUNT, cell_count(files));
        return;
    }
    report_summarize(report, "methods", "Methods", UNIT_COUNT, cell_integer(counts[SIZE_METHOD]));
    report_summarize(report, "types", counts[SIZE_TYPE] ? "Types" : NULL, UNIT_COUNT, cell_integer(counts[SIZE_TYPE]));
    bool folds = counts[SIZE_FOLDED] != 0;
    report_summarize(report, "folded_methods", folds ? "Folded methods" : NULL, UNIT_COUNT,
                     cell_integer(counts[SIZE_FOLDED]));
    report_summarize(report, "saved_bytes", folds ? "Saved by folding" : NULL, UNIT_BYTES, cell_integer(sums.saved));
}

static void add_columns(Tabler *tabler) {
    const SizeView *view = tabler->view;
    bool lists_data = view->levels == 1 && view->filter.kinds &&
                      !(view->filter.kinds & ~(1u << SIZE_BLOB | 1u << SIZE_FILE)) &&
                      (view->by == BY_TYPE || view->by == BY_METHOD);
    for (SizeColumn index = 0; index < COLUMN_COUNT; index++) {
        Column column = columns[index];
        tabler->has_column[index] = index == MEANING          ? lists_data
                                    : index == UNPACKED       ? tabler->sizes->unpacked.count != 0
                                    : index == NEVER_RAN      ? tabler->sizes->knows_what_ran
                                    : index == INSTANTIATIONS ? view->by == BY_GENERIC
                                    : index == FOLDED_INTO    ? view->by == BY_METHOD || view->levels > 1
                                                              : index < DEPTH || view->levels > 1;
        if (tabler->lists_folded && (index == SAVED || (index == FOLDED_INTO && view->levels == 1)))
            column.flags = 0;
        if ((tabler->lists_folded && (index == BYTES || index == PERCENT)) ||
            (index == ITEMS && (view->by == BY_METHOD || tabler->sizes->files.count)))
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
}
