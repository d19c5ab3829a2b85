// A Compiles lists what a JIT compiled, according to a CoreCLR trace or a Mono log. A zeroed Compiles is empty.
#pragma once

#include "base/error.h"
#include "model/app_traits.h"
#include "model/identity.h"
#include "model/recording_advice.h"

// A Tier says how far the JIT optimized a method. The values are the runtime's own.
typedef enum Tier {
    TIER_UNKNOWN,
    TIER_MIN_OPTS,
    TIER_OPTIMIZED,
    TIER_0,
    TIER_1,
    TIER_OSR,
    TIER_0_INSTRUMENTED,
    TIER_1_INSTRUMENTED,
    TIER_COUNT
} Tier;

const char *tier_name(Tier tier);

// A Cause says why the JIT had to compile a method.
typedef enum Cause {
    CAUSE_UNKNOWN,
    CAUSE_NOT_PRECOMPILED,
    CAUSE_NOT_IN_PROFILE,
    CAUSE_VERSION_BUBBLE,
    CAUSE_REJECTED,
    CAUSE_CANNOT_PRECOMPILE,
    CAUSE_DYNAMIC,
    CAUSE_PROMOTION,
    CAUSE_TRACING,
    CAUSE_COUNT
} Cause;

typedef struct CauseText {
    const char *key; // stable, for scripts
    const char *meaning;
} CauseText;

extern const CauseText cause_texts[CAUSE_COUNT];

// A CompiledMethod is one method of the process. In a trace, the instantiations of a generic method share a name.
typedef struct CompiledMethod {
    NameId name;                    // as its runtime spells it
    uint32_t type_start, type_size; // the owner, within the name
    NameId assembly;                // 0 where it is not known
    // The members below are set only if the import was given the app's assemblies.
    MethodId identity;  // 0 if it is dynamic or was only promoted, and where the trace or the files do not tell
    Cause cause;        // of its first compile; see compile_cause
    NameId evidence;    // a phrase that backs the cause
    bool is_async_body; // it shares its identity with another body, so no profile can name it (async_bodies.h)
} CompiledMethod;

enum {
    COMPILE_IS_TIMED = 1,      // without it the times are 0, and start_ns is when the code was ready
    COMPILE_IS_BACKGROUND = 2, // the app did not wait for it
    COMPILE_REPLACES_CODE = 4, // promotion or OSR
    COMPILE_FAILED = 8,
    COMPILE_IS_UNFINISHED = 16, // only during an import
    COMPILE_ON_MAIN_THREAD = 32,
    COMPILE_IS_FOR_TRACING = 64, // an untraced run would not have made it
};

typedef struct Compile {
    int64_t start_ns;          // on its launch's clock
    int64_t total_ns, self_ns; // with and without the compiles nested in it
    uint32_t method;           // an index into `methods`
    uint32_t parent;           // the position, from 1, of the compile that it is nested in
    uint32_t thread;           // an index into `threads`
    uint32_t il_bytes, native_bytes;
    uint32_t repeats; // how many more compiles its times include; see `is_merged`
    uint16_t depth;
    uint8_t tier, flags;
} Compile;

enum { MOST_OPEN_COMPILES = 1000 };
// This is an hour. Longer times come from damaged files, and are cut to this so that sums cannot overflow.
#define LONGEST_COMPILE_NS INT64_C(3600000000000)

#define NO_THREAD UINT32_MAX

typedef struct AssemblyLoad {
    int64_t ns;
    uint64_t thread;
    NameId name;
} AssemblyLoad;

typedef struct Compiles {
    VEC(Compile) list; // by launch; a trace's then by start, and a log's as they were written; parents first
    VEC(CompiledMethod) methods;
    VEC(AssemblyLoad) loads; // of a trace
    U64Vec threads;          // their ids; for a log, numbers of our own
    U32Vec launch_ends;      // where each run of the app ends in `list`; a trace has one
    uint32_t main_thread;    // an index into `threads`; NO_THREAD if none is known to be one
    bool is_mono_log;
    bool is_merged;           // a log's repeated compiles are merged into the first, so only their sums are valid
    bool has_times;           // some compile is timed
    bool is_estimate;         // threads interleave in a log, so nesting and self time were inferred
    bool misses_start;        // the trace began after a runtime had started
    bool ends_early;          // the log's last launch stops in the middle of a compile
    bool runs_without_images; // the runtime used no ReadyToRun code at all, not even its core library's
    bool has_landmark;        // see CompileImport
    int64_t landmark_ns;
    AppTraits traits;              // of a trace
    const RecordingAdvice *advice; // of a trace's format, if that has any
} Compiles;

void compiles_free(Compiles *compiles);

static inline const CompiledMethod *compile_method(const Compiles *compiles, const Compile *compile) {
    return &compiles->methods.items[compile->method];
}

static inline Cause compile_cause(const Compiles *compiles, const Compile *compile) {
    return compile->flags & COMPILE_REPLACES_CODE    ? CAUSE_PROMOTION
           : compile->flags & COMPILE_IS_FOR_TRACING ? CAUSE_TRACING
                                                     : compile_method(compiles, compile)->cause;
}

// Tells whether the compile happened at a method's first call, and would happen in an untraced run too. Only these
// compiles are the same from run to run.
static inline bool compile_is_apps_own(const Compile *compile) {
    return !(compile->flags & (COMPILE_REPLACES_CODE | COMPILE_IS_FOR_TRACING));
}

static inline bool compile_delays_app(const Compile *compile) {
    return !(compile->flags & (COMPILE_IS_BACKGROUND | COMPILE_IS_FOR_TRACING));
}

// Returns the time for which the compile held up a thread of the app.
static inline int64_t compile_foreground_ns(const Compile *compile) {
    return compile_delays_app(compile) ? compile->self_ns : 0;
}

static inline int64_t compile_background_ns(const Compile *compile) {
    return compile->flags & COMPILE_IS_BACKGROUND ? compile->self_ns : 0;
}

static inline Str compiled_type(const Identities *ids, const CompiledMethod *method) {
    return (Str){name_text(ids, method->name).data + method->type_start, method->type_size};
}

// Importers call this to nest `child` in the compile at `parent`, a position counted from 1. The child's total time
// must be set.
void compiles_nest(Compiles *compiles, Compile *child, uint32_t parent);
bool fail_too_many_open_compiles(Error *error);
