// Lays a start out along its critical path, with a lane for each of its costliest calls.
#pragma once

#include "model/start.h"
#include "table/report.h"

enum { WATERFALL_COLUMNS = 160 };

typedef struct WaterfallLane {
    // A lane is a row of `startup --by call`. The time outside those has lanes for its largest assemblies, in `work`,
    // and lanes with only a `title`.
    Str name, short_name, work, title;
    int64_t ns, by_delay[DELAY_COUNT];
} WaterfallLane;

// A WaterfallCell is the time that a lane spends on one cause within one of the equal columns of the wall time.
typedef struct WaterfallCell {
    uint8_t lane, delay;
    uint16_t column;
    int64_t ns;
} WaterfallCell;

// A WaterfallCompile is a moment, on the clock of the start's course, at which the JIT began or went on with a compile
// for a lane.
typedef struct WaterfallCompile {
    uint8_t lane;
    int64_t from_ns;
} WaterfallCompile;

typedef struct Waterfall {
    VEC(WaterfallLane) lanes;       // by the middle of their time, or else largest first
    VEC(WaterfallCell) cells;       // by column; empty if the start lacks its course
    VEC(WaterfallCompile) compiles; // likewise
    Report *calls;                  // holds the lanes' text
} Waterfall;

// The lanes add up to the wall time. Their text lasts no longer than the start.
Waterfall waterfall_of(const Start *start);
void waterfall_free(Waterfall *waterfall);
