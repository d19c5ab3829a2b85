#include "analysis/starts/start_table.h"

#include "analysis/advice/remedies.h"
#include "base/sort.h"
#include "base/text.h"

enum {
    // A row is large, and gets a remedy, from this share of the wall time on.
    LARGE_PERCENT = 2,
    // Below this share, the calls of one cause share a row.
    SMALL_PERCENT = 1,
    REMEDIES_IN_SUMMARY = 3,
};

static Charge group_of(Charge charge, StartGrouping by) {
    switch (by) {
    case START_BY_BOTH: return (Charge){charge.call, charge.work, .delay = charge.delay};
    case START_BY_CALL: return (Charge){charge.call, .work = charge.work};
    case START_BY_ASSEMBLY: return (Charge){.assembly = charge.assembly};
    case START_BY_PHASE: return (Charge){.phase = charge.phase};
    default: return (Charge){.delay = charge.delay};
    }
}

// A StartGroups keeps its sums in a Start, whose texts stay in the start that was grouped.
typedef struct StartGroups {
    Start sums;
    U32Vec of_cost; // For each cost of the start, this is the index of its group.
} StartGroups;

static void add_to_group(StartGroups *groups, Charge group, int64_t ns) {
    VEC_PUSH(&groups->of_cost, start_add(&groups->sums, (Cost){group, .ns = ns}));
}

static void start_groups_free(StartGroups *groups) {
    start_free(&groups->sums);
    VEC_FREE(&groups->of_cost);
}

static StartGroups sum_groups(const Start *start, StartGrouping by, bool keeps_work) {
    StartGroups groups = {0};
    for (size_t i = 0; i < start->costs.count; i++) {
        Charge group = group_of(start->costs.items[i].charge, by);
        group.work = keeps_work ? group.work : 0;
        add_to_group(&groups, group, start->costs.items[i].ns);
    }
    return groups;
}

// Small pieces of work share a row of their call, and the calls that are small in all share a row of their cause.
static StartGroups group_costs(const Start *start, StartGrouping by) {
    StartGroups fine = sum_groups(start, by, true);
    if (by != START_BY_BOTH)
        return fine;
    StartGroups calls = sum_groups(start, by, false), folded = {0};
    int64_t least_ns = start_wall_ns(start) / 100 * SMALL_PERCENT;
    for (size_t i = 0; i < start->costs.count; i++) {
        const Cost *work = &fine.sums.costs.items[fine.of_cost.items[i]],
                   *call = &calls.sums.costs.items[calls.of_cost.items[i]];
        Charge group = work->ns >= least_ns   ? work->charge
                       : call->ns >= least_ns ? call->charge
                                              : (Charge){.delay = call->charge.delay};
        add_to_group(&folded, group, start->costs.items[i].ns);
    }
    start_groups_free(&fine);
    start_groups_free(&calls);
    return folded;
}

// A Makeup says what a group consists of.
typedef struct Makeup {
    int64_t by_delay[DELAY_COUNT];
    const Remedy *remedy;
    int64_t saving_ns;
} Makeup;

static Delay largest_delay(const Makeup *makeup) {
    Delay largest = 0;
    for (Delay delay = 0; delay < DELAY_COUNT; delay++)
        largest = makeup->by_delay[delay] > makeup->by_delay[largest] ? delay : largest;
    return largest;
}

// A group gets the first remedy that reaches at least half of it.
static Makeup *makeups_of(const Start *start, const StartGroups *groups) {
    size_t count = groups->sums.costs.count;
    Makeup *makeups = NEW_ARRAY(Makeup, count);
    for (size_t i = 0; i < start->costs.count; i++)
        makeups[groups->of_cost.items[i]].by_delay[start->costs.items[i].charge.delay] += start->costs.items[i].ns;
    for (const Remedy *remedy = remedies; remedy < remedies + remedy_count; remedy++) {
        int64_t *reached = NEW_ARRAY(int64_t, count);
        for (size_t i = 0; i < start->costs.count; i++)
            if (remedy_reduces(remedy, start, start->costs.items[i].charge))
                reached[groups->of_cost.items[i]] += start->costs.items[i].ns;
        for (size_t i = 0; i < count; i++) {
            const Cost *group = &groups->sums.costs.items[i];
            if (!makeups[i].remedy && 2 * reached[i] > group->ns && (group->charge.call || !remedy->needs_call)) {
                makeups[i].remedy = remedy;
                makeups[i].saving_ns = reached[i];
            }
        }
        free(reached);
    }
    return makeups;
}

// Advice is a remedy with all that it could save.
typedef struct Advice {
    const Remedy *remedy;
    uint32_t call; // where it would save the most
    int64_t saving_ns;
} Advice;

typedef VEC(Advice) AdviceList;

// A change to one of the app's methods saves only what that method causes.
static Advice advice_of(const Start *start, const Remedy *remedy) {
    Advice advice = {.remedy = remedy};
    int64_t *by_call = NEW_ARRAY(int64_t, interner_limit(&start->text));
    for (size_t i = 0; i < start->costs.count; i++) {
        const Cost *cost = &start->costs.items[i];
        if (!remedy_reduces(remedy, start, cost->charge))
            continue;
        advice.saving_ns += cost->ns;
        by_call[cost->charge.call] += cost->ns;
        advice.call = by_call[cost->charge.call] > by_call[advice.call] ? cost->charge.call : advice.call;
    }
    advice.saving_ns = remedy->is_for_whole_app || remedy->work ? advice.saving_ns : by_call[advice.call];
    advice.call = remedy->is_for_whole_app ? 0 : advice.call;
    free(by_call);
    return advice;
}

static int advice_order(const void *list, uint32_t a, uint32_t b) {
    const Advice *first = (const Advice *)list + a, *second = (const Advice *)list + b;
    return COMPARE(second->saving_ns, first->saving_ns);
}

static AdviceList list_advice(const Start *start) {
    AdviceList found = {0}, sorted = {0};
    for (const Remedy *remedy = remedies; remedy < remedies + remedy_count; remedy++) {
        Advice advice = advice_of(start, remedy);
        if (advice.saving_ns > start_wall_ns(start) / 100 * SMALL_PERCENT && !remedy->is_fallback)
            VEC_PUSH(&found, advice);
    }
    uint32_t *order = sorted_indexes(found.count, advice_order, found.items);
    for (size_t i = 0; i < found.count; i++)
        VEC_PUSH(&sorted, found.items[order[i]]);
    free(order);
    VEC_FREE(&found);
    return sorted;
}

static Cell name_cell(Report *report, const Start *start, uint32_t id) {
    return cell_text(report, interner_get(&start->text, id));
}

// People see a method with its type, and without its namespace. A constructor's name starts with a dot of its own.
static Str short_name(const Start *start, uint32_t id) {
    Str name = interner_get(&start->text, id);
    size_t at = name.size;
    for (unsigned dots = 0; at > 0 && (dots += name.data[at - 1] == '.' && name.data[at] != '.') < 2;)
        at--;
    return (Str){name.data + at, name.size - at};
}

static Cell literal_cell(const char *text) { return cell_lent(str_from(text)); }
static Cell cell_if(bool is_known, int64_t value) { return is_known ? cell_integer(value) : (Cell){0}; }

static void summarize_advice(Report *report, const Start *start) {
    static const char *const keys[REMEDIES_IN_SUMMARY] = {"remedy_1", "remedy_2", "remedy_3"};
    AdviceList list = list_advice(start);
    for (size_t i = 0; i < MIN_OF(list.count, REMEDIES_IN_SUMMARY); i++) {
        const Advice *advice = &list.items[i];
        Str text = arena_printf(&report->text, "up to %s: %s%s%s%s", text_duration(advice->saving_ns).text,
                                advice->call ? "in " : "", short_name(start, advice->call).data,
                                advice->call ? ", " : "", advice->remedy->text);
        report_summarize(report, keys[i], i ? "" : "Could save", UNIT_TEXT, cell_lent(text));
    }
    VEC_FREE(&list);
}

static void summarize(Report *report, const Start *start, StartGrouping by) {
    static const char *const groupings[] = {"both", "cause", "call", "assembly", "phase", "remedy"};
    int64_t wall_ns = start_wall_ns(start), unexplained_ns = 0, compiling_ns = 0;
    for (size_t i = 0; i < start->costs.count; i++) {
        const Cost *cost = &start->costs.items[i];
        unexplained_ns += cost->charge.delay == DELAY_UNEXPLAINED ? cost->ns : 0;
        compiling_ns += cost->charge.is_compiling ? cost->ns : 0;
    }
    report_summarize(report, "wall_ns", "Wall time", UNIT_NANOSECONDS, cell_integer(wall_ns));
    Str method = start->runs
                     ? arena_printf(&report->text, "the median of %s, from %s to %s",
                                    text_plural(start->runs, "untraced run").text,
                                    text_duration(start->fastest_ns).text, text_duration(start->slowest_ns).text)
                     : STR("one trace, without the host's start and with some of tracing's overhead");
    report_summarize(report, "method", "Measured as", UNIT_TEXT, cell_lent(method));
    report_summarize(report, "runs", NULL, UNIT_COUNT, cell_count(start->runs));
    report_summarize(report, "recordings", NULL, UNIT_COUNT, cell_count(MAX_OF(start->recordings, 1)));
    report_summarize(report, "fastest_ns", NULL, UNIT_NANOSECONDS, cell_if(start->runs, start->fastest_ns));
    report_summarize(report, "slowest_ns", NULL, UNIT_NANOSECONDS, cell_if(start->runs, start->slowest_ns));
    report_summarize(report, "paced_ns", "Rows before scaling", UNIT_NANOSECONDS,
                     cell_if(start->paced_ns, start->paced_ns));
    report_summarize(report, "traced_ns", "With tracing", UNIT_NANOSECONDS, cell_integer(start->traced_ns));
    report_summarize(report, "overhead_ns", "Overhead left out", UNIT_NANOSECONDS,
                     cell_integer(start->traced_ns - wall_ns));
    report_summarize(report, "seen_overhead_ns", NULL, UNIT_NANOSECONDS, cell_integer(start->tracing_ns));
    report_summarize(report, "compiling_ns", NULL, UNIT_NANOSECONDS, cell_integer(compiling_ns));
    report_summarize(report, "explained_percent", "Explained", UNIT_PERCENT,
                     cell_percent((double)(wall_ns - unexplained_ns), (double)wall_ns));
    for (size_t i = 0; i < TALLY_COUNT; i++)
        report_summarize(report, tally_texts[i].key, tally_texts[i].title, UNIT_COUNT,
                         cell_if(start->has_tally[i], start->tallies[i]));
    report_summarize(report, "by", NULL, UNIT_TEXT, literal_cell(groupings[by]));
    if (by != START_BY_REMEDY)
        summarize_advice(report, start);
}

enum { WALL, SHARE, SAVING, CAUSE, NAME, SHORT_NAME, WORK, REMEDY, REMEDY_KEY };

static void add_columns(Report *report, StartGrouping by) {
    static const char *const name_titles[] = {"From", "From", "From", "Assembly", "Phase", "Mostly from"};
    unsigned for_groups = by == START_BY_REMEDY ? COLUMN_DATA_ONLY : 0;
    bool has_calls = by == START_BY_BOTH || by == START_BY_CALL;
    const Column columns[] = {
        {"wall_ns", "Time", UNIT_NANOSECONDS, for_groups},
        {"percent", "Share", UNIT_PERCENT, 0},
        {"saving_ns", "Could save", UNIT_NANOSECONDS,
         by == START_BY_BOTH || by == START_BY_CAUSE ? COLUMN_DATA_ONLY : 0},
        {"cause", by <= START_BY_CAUSE ? "Cause" : "Largest cause", UNIT_TEXT, for_groups},
        {"name", "Name", UNIT_TEXT, COLUMN_DATA_ONLY},
        {"short_name", name_titles[by], UNIT_TEXT, by == START_BY_CAUSE ? COLUMN_DATA_ONLY : 0},
        {"work", "In", UNIT_TEXT, has_calls ? 0 : COLUMN_DATA_ONLY},
        {"remedy", "Remedy", UNIT_TEXT, 0},
        {"remedy_key", "Remedy", UNIT_TEXT, COLUMN_DATA_ONLY},
    };
    report_add_columns(report, columns, COUNT_OF(columns));
}

static void put_remedy(Cell *row, const Remedy *remedy, int64_t saving_ns) {
    row[SAVING] = cell_integer(saving_ns);
    row[REMEDY] = literal_cell(remedy->text);
    row[REMEDY_KEY] = literal_cell(remedy->key);
}

static void add_advice_rows(Report *report, const Start *start) {
    AdviceList list = list_advice(start);
    for (size_t i = 0; i < list.count; i++) {
        Cell *row = report_add_row(report);
        row[WALL] = cell_integer(list.items[i].saving_ns);
        row[SHARE] = cell_percent((double)list.items[i].saving_ns, (double)start_wall_ns(start));
        row[NAME] = name_cell(report, start, list.items[i].call);
        row[SHORT_NAME] = cell_text(report, short_name(start, list.items[i].call));
        put_remedy(row, list.items[i].remedy, list.items[i].saving_ns);
    }
    VEC_FREE(&list);
}

static void add_group_rows(Report *report, const Start *start, StartGrouping by) {
    StartGroups groups = group_costs(start, by);
    Makeup *makeups = makeups_of(start, &groups);
    int64_t wall_ns = start_wall_ns(start);
    for (size_t i = 0; i < groups.sums.costs.count; i++) {
        const Cost *group = &groups.sums.costs.items[i];
        if (!group->ns)
            continue;
        Cell *row = report_add_row(report);
        row[WALL] = cell_integer(group->ns);
        row[SHARE] = cell_percent((double)group->ns, (double)wall_ns);
        row[CAUSE] = literal_cell(delay_texts[largest_delay(&makeups[i])].key);
        row[NAME] =
            by == START_BY_PHASE
                ? literal_cell(phase_name(group->charge.phase))
                : name_cell(report, start, by == START_BY_ASSEMBLY ? group->charge.assembly : group->charge.call);
        row[SHORT_NAME] = group->charge.call ? cell_text(report, short_name(start, group->charge.call)) : row[NAME];
        row[WORK] = name_cell(report, start, group->charge.work);
        if (makeups[i].remedy && group->ns >= wall_ns / 100 * LARGE_PERCENT)
            put_remedy(row, makeups[i].remedy, makeups[i].saving_ns);
    }
    report_sort(report, WALL);
    free(makeups);
    start_groups_free(&groups);
}

void report_start(Report *report, const Start *start, StartGrouping by) {
    summarize(report, start, by);
    add_columns(report, by);
    report->shows_all_rows = by != START_BY_CALL && by != START_BY_ASSEMBLY && by != START_BY_BOTH;
    if (by == START_BY_REMEDY)
        add_advice_rows(report, start);
    else
        add_group_rows(report, start, by);
}

// Both starts get the same groups in the same order. A call that is small in both is folded in both.
static void join_starts(Start sums[2], const Start *const sides[2], StartGrouping by) {
    Start fine[2] = {0};
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < sides[side]->costs.count; i++) {
            const Cost *cost = &sides[side]->costs.items[i];
            Charge charge = start_adopt(&sums[0], sides[side], group_of(cost->charge, by));
            start_add(&fine[side], (Cost){charge, .ns = cost->ns});
            start_add(&fine[!side], (Cost){charge, .ns = 0});
        }
    }
    int64_t least_ns = by == START_BY_BOTH ? start_wall_ns(sides[1]) / 100 * SMALL_PERCENT : 0;
    for (size_t i = 0; i < fine[0].costs.count; i++) {
        Charge charge = fine[0].costs.items[i].charge;
        bool is_small = MAX_OF(fine[0].costs.items[i].ns, fine[1].costs.items[i].ns) < least_ns;
        for (size_t side = 0; side < 2; side++)
            start_add(&sums[side], (Cost){.charge = is_small ? (Charge){.delay = charge.delay} : charge,
                                          .ns = fine[side].costs.items[i].ns});
    }
    start_free(&fine[0]);
    start_free(&fine[1]);
}

void report_start_changes(Report *report, const Start *before, const Start *after, StartGrouping by) {
    static const char *const change_keys[TALLY_COUNT] = {"delta_assemblies_loaded", "delta_types_loaded",
                                                         "delta_exceptions_thrown"};
    int64_t before_ns = start_wall_ns(before), after_ns = start_wall_ns(after);
    report_summarize(report, "before_ns", "Before", UNIT_NANOSECONDS, cell_integer(before_ns));
    report_summarize(report, "after_ns", "After", UNIT_NANOSECONDS, cell_integer(after_ns));
    report_summarize_as(report, (Column){"delta_ns", "Change", UNIT_NANOSECONDS, COLUMN_CHANGE},
                        cell_integer(after_ns - before_ns));
    for (size_t i = 0; i < TALLY_COUNT; i++)
        report_summarize_as(
            report, (Column){change_keys[i], tally_texts[i].title, UNIT_COUNT, COLUMN_CHANGE},
            cell_if(before->has_tally[i] && after->has_tally[i], after->tallies[i] - before->tallies[i]));
    const Column columns[] = {
        {"delta_ns", "Change", UNIT_NANOSECONDS, COLUMN_CHANGE},
        {"before_ns", "Before", UNIT_NANOSECONDS, 0},
        {"after_ns", "After", UNIT_NANOSECONDS, 0},
        {"cause", "Cause", UNIT_TEXT, by == START_BY_CALL ? COLUMN_DATA_ONLY : 0},
        {"name", "Name", UNIT_TEXT, COLUMN_DATA_ONLY},
        {"short_name", "From", UNIT_TEXT, by == START_BY_CAUSE ? COLUMN_DATA_ONLY : 0},
        {"work", "In", UNIT_TEXT, by == START_BY_CAUSE ? COLUMN_DATA_ONLY : 0},
    };
    report_add_columns(report, columns, COUNT_OF(columns));
    Start sums[2] = {0};
    join_starts(sums, (const Start *[]){before, after}, by);
    for (size_t i = 0; i < sums[0].costs.count; i++) {
        const Cost *old = &sums[0].costs.items[i], *current = &sums[1].costs.items[i];
        const Cell cells[] = {cell_integer(current->ns - old->ns),
                              cell_integer(old->ns),
                              cell_integer(current->ns),
                              literal_cell(by == START_BY_CALL ? "" : delay_texts[old->charge.delay].key),
                              name_cell(report, &sums[0], old->charge.call),
                              cell_text(report, short_name(&sums[0], old->charge.call)),
                              name_cell(report, &sums[0], old->charge.work)};
        if (old->ns != current->ns)
            memcpy(report_add_row(report), cells, sizeof cells);
    }
    report_sort(report, 0);
    start_free(&sums[0]);
    start_free(&sums[1]);
}
