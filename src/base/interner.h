// Gives equal values one dense id, counted from 1 in order of arrival. Zeroed sets are empty.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef struct HashIndex {
    struct HashSlot *slots;
    size_t capacity;
} HashIndex;

// An Interner holds byte strings, and gives the empty one id 0. Stored strings never move, end in NUL and are aligned
// to 8 bytes.
typedef struct Interner {
    HashIndex index;
    VEC(Str) values; // id - 1
    Arena arena;
} Interner;

uint32_t interner_add(Interner *interner, Str value);
// Adds the values in order. It is faster than separate calls once the set has outgrown the processor's cache.
void interner_add_all(Interner *interner, const Str *values, size_t count, uint32_t *ids);
// Returns 0 if the value is absent.
uint32_t interner_find(const Interner *interner, Str value);
static inline Str interner_get(const Interner *interner, uint32_t id) {
    return id ? interner->values.items[id - 1] : STR("");
}
// Returns one more than the largest id.
static inline size_t interner_limit(const Interner *interner) { return interner->values.count + 1; }
void interner_free(Interner *interner);

// A Quad is a record of four 32-bit fields, and a QuadSet interns them.
typedef struct Quad {
    uint32_t a, b, c, d;
} Quad;

typedef struct QuadSet {
    HashIndex index;
    VEC(Quad) values; // id - 1
} QuadSet;

uint32_t quads_add(QuadSet *set, Quad value);
// Makes room for this many values in all, which saves growing step by step.
void quads_reserve(QuadSet *set, size_t count);
// Gives id 0 for each value that is absent. As with strings, a batch is faster than separate calls.
void quads_find_all(const QuadSet *set, const Quad *values, size_t count, uint32_t *ids);
// Id 0 stands for the quad whose fields are all zero.
static inline Quad quads_get(const QuadSet *set, uint32_t id) { return id ? set->values.items[id - 1] : (Quad){0}; }
static inline size_t quads_limit(const QuadSet *set) { return set->values.count + 1; }
void quads_free(QuadSet *set);

uint64_t hash_bytes(const void *bytes, size_t size);
