// A Start accounts for the wall time from an app's launch until it is ready. A zeroed Start is empty.
#pragma once

#include "base/interner.h"
#include "model/app_traits.h"
#include "model/recording_advice.h"

// A Delay says what the critical path was doing.
typedef enum Delay {
    DELAY_UNEXPLAINED,
    DELAY_HOST,
    DELAY_RUNTIME,
    DELAY_ASSEMBLIES,
    DELAY_TYPES,
    DELAY_PREPARING,
    DELAY_JIT,
    DELAY_STATICS,
    DELAY_GC,
    DELAY_EXCEPTIONS,
    DELAY_REFLECTION,
    DELAY_NATIVE,
    DELAY_COMPUTING,
    DELAY_SHUTDOWN,
    // The delays from here to DELAY_CLIENT are waits, which take as long with tracing as without.
    DELAY_FILE,
    DELAY_NETWORK,
    DELAY_SLEEP,
    DELAY_LOCK,
    DELAY_POOL,
    DELAY_CHILD,
    DELAY_CLIENT,
    DELAY_TRACING, // No row has this cause.
    DELAY_COUNT
} Delay;

// The runtime binds a call by loading its types, and by finding or compiling its code.
static inline bool delay_is_binding(Delay delay) {
    return delay == DELAY_TYPES || delay == DELAY_PREPARING || delay == DELAY_JIT;
}

static inline bool delay_is_wait(Delay delay) { return delay >= DELAY_FILE && delay <= DELAY_CLIENT; }

typedef struct DelayText {
    const char *key; // stable, for scripts
    const char *title;
} DelayText;

extern const DelayText delay_texts[DELAY_COUNT];

typedef enum Phase { PHASE_HOST, PHASE_RUNTIME, PHASE_MAIN, PHASE_REQUESTS, PHASE_SHUTDOWN, PHASE_COUNT } Phase;

const char *phase_name(Phase phase);

// A Charge says what some time was spent on. Its texts are ids in Start.text, and are 0 where they do not apply.
typedef struct Charge {
    uint32_t call;     // the app's own method that caused it
    uint32_t work;     // a known piece of a library's work, or else the method that the app called
    uint32_t assembly; // whose code was running, or being compiled
    uint8_t delay, phase;
    bool is_compiling; // This is also set for what a compile has to load.
} Charge;

typedef struct Cost {
    Charge charge;
    int64_t ns;
} Cost;

// A Landmark names a point that every run of an app passes, such as the end of one method's compile. 0 is none.
typedef uint32_t Landmark;
// Traces begin and end at these two. The others are hashes.
enum { LANDMARK_BEGIN = 1, LANDMARK_END, FIRST_HASHED_LANDMARK };

#define NO_COST UINT32_MAX

// An Entry is all of one cost that lies between two landmarks.
typedef struct Entry {
    Landmark landmark; // at which it begins, if it is the first entry after one
    uint32_t cost;     // an index, or NO_COST for the work of tracing that even the lightest recording does
    int64_t ns;
} Entry;

// A Tally is a figure that barely changes from run to run.
typedef enum Tally { TALLY_ASSEMBLIES, TALLY_TYPES, TALLY_EXCEPTIONS, TALLY_COUNT } Tally;

extern const DelayText tally_texts[TALLY_COUNT];

// A Leg is one piece of the critical path.
typedef struct Leg {
    int64_t from_ns, ns; // on the trace's clock
    uint32_t cost;       // an index
} Leg;

typedef struct Start {
    VEC(Cost) costs; // by the charge's id in `charges`, less one
    QuadSet charges;
    VEC(Entry) ledger; // of a recording, in the order of its landmarks
    Interner text;
    AppTraits traits;
    const RecordingAdvice *advice; // of the format of the trace that it was read from, if that has any
    int64_t tallies[TALLY_COUNT];
    bool has_tally[TALLY_COUNT];

    int64_t launch_ns;  // on the trace's own clock; it is 0 except in a trace of a whole machine
    int64_t traced_ns;  // from launch to the end in a traced run, or 0 if that is not known
    int64_t paced_ns;   // what the costs added up to before they were scaled to the untraced time, or 0
    int64_t tracing_ns; // the part of the traced time that was seen to be tracing's own work
    // These are 0 unless the app was also run without tracing.
    uint32_t runs, recordings;
    int64_t fastest_ns, slowest_ns;

    // Set `keeps_course` before a trace is accounted for, to get the costs in the order of time as well.
    bool keeps_course;
    VEC(Leg) course;
} Start;

// Adds to the cost that has this charge, and gives its index.
uint32_t start_add(Start *start, Cost cost);
// Gives the charge of another start with its texts copied into this one.
Charge start_adopt(Start *start, const Start *from, Charge charge);
int64_t start_wall_ns(const Start *start);
void start_free(Start *start);
