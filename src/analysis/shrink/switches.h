// Estimates what the settings of the trimmer and of the Native AOT compiler would save. docs/reference/shrink.md
// explains each estimate, and tests/acceptance/shrink.sh compares them with real builds.
#pragma once

#include "analysis/graphs/graph_walk.h"
#include "analysis/shrink/savings.h"
#include "model/native_traits.h"
#include "model/runtime_config.h"

typedef struct Program {
    const Sizes *sizes;
    uint32_t file; // of a Native AOT program, counted from 1; 0 for a trimmed app
    bool has_report;
    NativeTraits traits;
    const GraphWalk *walk;               // of its graph; a Native AOT program may have none
    const uint32_t *item_tags;           // each item's tag, if that is not its position plus 1
    const RuntimeConfig *runtime_config; // empty for a Native AOT program
} Program;

// Only a trimmed app or a Native AOT program gains from switches. The sizes must not be an outline.
bool program_is_trimmed(const Program *program);
void find_switch_savings(Savings *savings, const Program *program);
// Sets `bytes[i]` to the bytes on disk that go with the items whose tags have bit i in `lost`, with their share of the
// tables that describe methods.
void bytes_lost(const Program *program, const uint64_t *lost, size_t count, int64_t *bytes);
