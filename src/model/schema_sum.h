// The running totals of many methods' instrumentation and calls. Memory grows with the distinct counters and
// handles, not with the number of inputs. Set `ids` in a zeroed SchemaSums; methods are numbered densely from 0.
#pragma once

#include "model/profile.h"

typedef struct SchemaSums {
    const Identities *ids;
    QuadSet keys;
    VEC(struct Total) totals; // by id in `keys`
    uint32_t last_key;
    VEC(struct Tally) tallies;
    QuadSet crowded_tallies;
    U32Vec crowded_positions; // by id in `crowded_tallies`
    Arena kept_values;

    uint32_t *by_method, *method_ends;
    U32Vec scratch;
} SchemaSums;

// Adds only the schema.
void schema_sums_add(SchemaSums *sums, uint32_t method, const MethodData *data);
void schema_sums_add_call(SchemaSums *sums, uint32_t method, CallWeight call);
// Call once, after the last add.
void schema_sums_seal(SchemaSums *sums, size_t method_count);
// The calls and the schema, in a canonical order.
MethodData schema_sums_total(SchemaSums *sums, uint32_t method, Arena *arena);
void schema_sums_free(SchemaSums *sums);

// A file holds a call's weight in 32 bits, so the sum stops there.
int64_t add_call_weights(int64_t a, int64_t b);
