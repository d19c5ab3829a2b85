// Selects compiles, and adds them up by method, type, thread and so on.
#pragma once

#include "codec/moment.h"
#include "codec/regex.h"
#include "model/compiles.h"
#include "model/grouping.h"

// A zeroed CompileChoice selects every compile.
typedef struct CompileChoice {
    NameFilter filter; // on the names of methods
    // In each launch, the selection ends at this time or with the first compile of a method that matches.
    Moment until;
    size_t launch;   // from 1; 0 for all
    unsigned causes; // a bit for each Cause; 0 for all
} CompileChoice;

// Appends the indexes of the selected compiles, in order. Returns false if `until.method` matches nothing.
bool choose_compiles(const Compiles *compiles, const Identities *ids, CompileChoice *choice, U32Vec *chosen);

typedef struct CompileGroup {
    NameId name;
    uint32_t first; // the index of its first compile
    uint32_t count;
    uint32_t tiers; // a bit for each Tier
    int64_t self_ns, foreground_ns, background_ns;
    int64_t total_ns; // a compile nested in another of the group counts once
    uint64_t il_bytes, native_bytes;
} CompileGroup;

typedef VEC(CompileGroup) CompileGroups;

// The groups come in the order of their first compiles.
void group_compiles(const Compiles *compiles, Identities *ids, const U32Vec *chosen, Grouping by,
                    CompileGroups *groups);

// Gives the name of the group that a compile of the first launch belongs to.
NameId compile_group_name(const Compiles *compiles, Identities *ids, const Compile *compile, Grouping by);

typedef struct CompileTotals {
    uint64_t count, foreground_count, background_count, tracing_count, own_count, failed;
    int64_t self_ns, foreground_ns, background_ns, tracing_ns, own_ns, main_thread_ns; // see compile_is_apps_own
    uint64_t il_bytes, native_bytes;
    size_t launches;
} CompileTotals;

CompileTotals sum_compiles(const Compiles *compiles, const U32Vec *chosen);
