#include "analysis/starts/waterfall.h"

#include "analysis/starts/start_table.h"
#include "base/sort.h"

enum { MOST_CALLS = 10, MOST_ASSEMBLIES = 4, LEAST_PERCENT = 2 };
enum {
    HOST,
    RUNTIME,
    FIRST_CALL,
    FIRST_ASSEMBLY = FIRST_CALL + MOST_CALLS,
    REST = FIRST_ASSEMBLY + MOST_ASSEMBLIES,
    SHUTDOWN,
    LANE_COUNT
};

typedef struct Builder {
    const Start *start;
    Waterfall waterfall;
    WaterfallLane lanes[LANE_COUNT];
    double middles[LANE_COUNT];
    uint8_t positions[LANE_COUNT]; // in the waterfall
    uint8_t *lane_of_cost;
    int64_t least_ns;
} Builder;

static Str text_in(const Report *report, size_t row, const char *key) {
    return cell_str(report_row(report, row)[report_find_column(report, key)]);
}

static uint8_t lane_of(const Builder *builder, Charge charge) {
    Str name = interner_get(&builder->start->text, charge.call),
        work = interner_get(&builder->start->text, charge.work);
    for (size_t lane = FIRST_CALL; lane < FIRST_ASSEMBLY && (name.size || work.size); lane++)
        if (str_equal(builder->lanes[lane].name, name) && str_equal(builder->lanes[lane].work, work))
            return (uint8_t)lane;
    return charge.delay == DELAY_HOST       ? HOST
           : charge.delay == DELAY_RUNTIME  ? RUNTIME
           : charge.delay == DELAY_SHUTDOWN ? SHUTDOWN
                                            : REST;
}

static void give_lanes_to_calls(Builder *builder) {
    const Report *calls = builder->waterfall.calls;
    int time = report_find_column(calls, "wall_ns");
    for (size_t row = 0, lane = FIRST_CALL; row < report_row_count(calls) && lane < FIRST_ASSEMBLY; row++) {
        WaterfallLane call = {text_in(calls, row, "name"), text_in(calls, row, "short_name"),
                              .work = text_in(calls, row, "work")};
        if ((call.name.size || call.work.size) && report_row(calls, row)[time].integer >= builder->least_ns)
            builder->lanes[lane++] = call;
    }
    for (size_t i = 0; i < builder->start->costs.count; i++)
        builder->lane_of_cost[i] = lane_of(builder, builder->start->costs.items[i].charge);
}

// Much of a start may lie in small calls, or in work that a library does on its own.
static void give_lanes_to_assemblies(Builder *builder) {
    const Start *start = builder->start;
    int64_t *by_assembly = NEW_ARRAY(int64_t, interner_limit(&start->text));
    for (size_t i = 0; i < start->costs.count; i++)
        if (builder->lane_of_cost[i] == REST && start->costs.items[i].charge.assembly)
            by_assembly[start->costs.items[i].charge.assembly] += start->costs.items[i].ns;
    for (size_t lane = FIRST_ASSEMBLY; lane < REST; lane++) {
        uint32_t largest = 0;
        for (uint32_t id = 1; id < interner_limit(&start->text); id++)
            largest = by_assembly[id] > by_assembly[largest] ? id : largest;
        if (!largest || by_assembly[largest] < builder->least_ns)
            break;
        by_assembly[largest] = 0;
        builder->lanes[lane] = (WaterfallLane){.title = STR("Other work"), .work = interner_get(&start->text, largest)};
        for (size_t i = 0; i < start->costs.count; i++)
            if (builder->lane_of_cost[i] == REST && start->costs.items[i].charge.assembly == largest)
                builder->lane_of_cost[i] = (uint8_t)lane;
    }
    free(by_assembly);
}

static void sum_lanes(Builder *builder) {
    const Start *start = builder->start;
    for (size_t i = 0; i < start->costs.count; i++) {
        WaterfallLane *lane = &builder->lanes[builder->lane_of_cost[i]];
        lane->ns += start->costs.items[i].ns;
        lane->by_delay[start->costs.items[i].charge.delay] += start->costs.items[i].ns;
    }
    for (size_t i = 0; i < start->course.count; i++) {
        Leg leg = start->course.items[i];
        uint8_t index = builder->lane_of_cost[leg.cost];
        const WaterfallLane *lane = &builder->lanes[index];
        builder->middles[index] +=
            ((double)leg.from_ns + (double)leg.ns / 2) * (double)leg.ns / (double)MAX_OF(lane->ns, 1);
    }
}

static int earliest_first(const void *middles, uint32_t a, uint32_t b) {
    if (MIN_OF(a, b) < FIRST_CALL || MAX_OF(a, b) >= REST)
        return COMPARE(a, b);
    return COMPARE(((const double *)middles)[a], ((const double *)middles)[b]);
}

static void order_lanes(Builder *builder) {
    uint32_t *order = sorted_indexes(LANE_COUNT, earliest_first, builder->middles);
    for (size_t i = 0; i < LANE_COUNT; i++) {
        builder->positions[order[i]] = (uint8_t)builder->waterfall.lanes.count;
        if (builder->lanes[order[i]].ns)
            VEC_PUSH(&builder->waterfall.lanes, builder->lanes[order[i]]);
    }
    free(order);
}

static void add_to_last_column(Waterfall *waterfall, WaterfallCell cell) {
    for (size_t i = waterfall->cells.count; i-- > 0 && waterfall->cells.items[i].column == cell.column;) {
        if (waterfall->cells.items[i].lane == cell.lane && waterfall->cells.items[i].delay == cell.delay) {
            waterfall->cells.items[i].ns += cell.ns;
            return;
        }
    }
    VEC_PUSH(&waterfall->cells, cell);
}

static void fill_columns(Builder *builder) {
    const Start *start = builder->start;
    int64_t column_ns = start_wall_ns(start) / WATERFALL_COLUMNS + 1, passed_ns = 0;
    for (size_t i = 0; i < start->course.count; i++) {
        Leg leg = start->course.items[i];
        WaterfallCell cell = {builder->positions[builder->lane_of_cost[leg.cost]],
                              .delay = start->costs.items[leg.cost].charge.delay};
        for (; leg.ns > 0; leg.ns -= cell.ns, passed_ns += cell.ns) {
            cell.column = (uint16_t)(passed_ns / column_ns);
            cell.ns = MIN_OF(leg.ns, column_ns - passed_ns % column_ns);
            add_to_last_column(&builder->waterfall, cell);
        }
    }
}

// A method that is generated at run time is compiled under the cause of reflection.
static void list_compiles(Builder *builder) {
    const Start *start = builder->start;
    for (size_t i = 0; i < start->course.count; i++) {
        Leg leg = start->course.items[i];
        Charge charge = start->costs.items[leg.cost].charge;
        if (charge.delay == DELAY_JIT || (charge.delay == DELAY_REFLECTION && charge.is_compiling))
            VEC_PUSH(&builder->waterfall.compiles,
                     (WaterfallCompile){builder->positions[builder->lane_of_cost[leg.cost]], leg.from_ns});
    }
}

Waterfall waterfall_of(const Start *start) {
    Builder builder = {.start = start,
                       .waterfall.calls = report_new("startup"),
                       .lanes = {[HOST].title = str_from(delay_texts[DELAY_HOST].title),
                                 [RUNTIME].title = str_from(delay_texts[DELAY_RUNTIME].title),
                                 [REST].title = STR("Everything else"),
                                 [SHUTDOWN].title = str_from(delay_texts[DELAY_SHUTDOWN].title)},
                       .lane_of_cost = NEW_ARRAY(uint8_t, start->costs.count),
                       .least_ns = start_wall_ns(start) / 100 * LEAST_PERCENT};
    report_start(builder.waterfall.calls, start, START_BY_CALL);
    give_lanes_to_calls(&builder);
    give_lanes_to_assemblies(&builder);
    sum_lanes(&builder);
    order_lanes(&builder);
    fill_columns(&builder);
    list_compiles(&builder);
    free(builder.lane_of_cost);
    return builder.waterfall;
}

void waterfall_free(Waterfall *waterfall) {
    VEC_FREE(&waterfall->lanes);
    VEC_FREE(&waterfall->cells);
    VEC_FREE(&waterfall->compiles);
    report_free(waterfall->calls);
}
