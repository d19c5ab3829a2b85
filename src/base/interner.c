#include "base/interner.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct HashSlot {
    uint32_t hash, id;
} HashSlot;

uint64_t hash_bytes(const void *bytes, size_t size) { return XXH3_64bits(bytes, size); }

static bool is_full(size_t capacity, size_t count) { return count * 3 >= capacity * 2; }

static void index_grow(HashIndex *index, size_t count) {
    size_t capacity = MAX_OF(index->capacity, 64);
    while (is_full(capacity, count))
        capacity *= 2;
    if (capacity > (size_t)1 << 31)
        mem_exhausted();
    HashSlot *slots = NEW_ARRAY(HashSlot, capacity);
    for (size_t i = 0; i < index->capacity; i++) {
        if (!index->slots[i].id)
            continue;
        size_t at = index->slots[i].hash & (capacity - 1);
        while (slots[at].id)
            at = (at + 1) & (capacity - 1);
        slots[at] = index->slots[i];
    }
    free(index->slots);
    *index = (HashIndex){slots, capacity};
}

static inline void index_make_room(HashIndex *index, size_t count) {
    if (UNLIKELY(is_full(index->capacity, count)))
        index_grow(index, count);
}

static inline HashSlot *probe_string(const Interner *interner, Str value, uint32_t hash) {
    for (size_t at = hash;; at++) {
        HashSlot *slot = &interner->index.slots[at & (interner->index.capacity - 1)];
        if (!slot->id || (slot->hash == hash && str_equal(interner_get(interner, slot->id), value)))
            return slot;
    }
}

// A look-up misses the cache at its slot and again at its value. Over a batch, those misses overlap.
enum { BATCH = 64 };

static inline void prefetch_slot(const HashIndex *index, uint32_t hash) {
    if (index->slots)
        __builtin_prefetch(&index->slots[hash & (index->capacity - 1)]);
}

// The first id with this hash, or 0.
static inline uint32_t likely_id(const HashIndex *index, uint32_t hash) {
    for (size_t at = hash; index->slots; at++) {
        HashSlot slot = index->slots[at & (index->capacity - 1)];
        if (!slot.id || slot.hash == hash)
            return slot.id;
    }
    return 0;
}

static inline uint32_t add_string(Interner *interner, Str value, uint32_t hash) {
    if (value.size == 0)
        return 0;
    index_make_room(&interner->index, interner->values.count);
    HashSlot *slot = probe_string(interner, value, hash);
    if (!slot->id) {
        VEC_PUSH(&interner->values, arena_copy(&interner->arena, value));
        *slot = (HashSlot){hash, (uint32_t)interner->values.count};
    }
    return slot->id;
}

uint32_t interner_add(Interner *interner, Str value) {
    return add_string(interner, value, (uint32_t)hash_bytes(value.data, value.size));
}

static void add_string_batch(Interner *interner, const Str *values, size_t count, uint32_t *ids) {
    uint32_t hashes[BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = (uint32_t)hash_bytes(values[i].data, values[i].size);
        prefetch_slot(&interner->index, hashes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ids[i] = likely_id(&interner->index, hashes[i]);
        if (ids[i])
            __builtin_prefetch(&interner->values.items[ids[i] - 1]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(interner_get(interner, ids[i]).data);
    for (size_t i = 0; i < count; i++)
        if (!str_equal(interner_get(interner, ids[i]), values[i]))
            ids[i] = add_string(interner, values[i], hashes[i]);
}

void interner_add_all(Interner *interner, const Str *values, size_t count, uint32_t *ids) {
    for (size_t first = 0; first < count; first += BATCH)
        add_string_batch(interner, values + first, MIN_OF(count - first, BATCH), ids + first);
}

uint32_t interner_find(const Interner *interner, Str value) {
    if (value.size == 0 || !interner->index.slots)
        return 0;
    return probe_string(interner, value, (uint32_t)hash_bytes(value.data, value.size))->id;
}

void interner_free(Interner *interner) {
    free(interner->index.slots);
    VEC_FREE(&interner->values);
    arena_free(&interner->arena);
    *interner = (Interner){0};
}

static inline uint32_t hash_quad(Quad value) { return (uint32_t)XXH3_64bits(&value, sizeof value); }

static inline HashSlot *probe_quad(const QuadSet *set, Quad value, uint32_t hash) {
    for (size_t at = hash;; at++) {
        HashSlot *slot = &set->index.slots[at & (set->index.capacity - 1)];
        if (!slot->id || (slot->hash == hash && memcmp(&set->values.items[slot->id - 1], &value, sizeof value) == 0))
            return slot;
    }
}

uint32_t quads_add(QuadSet *set, Quad value) {
    index_make_room(&set->index, set->values.count);
    uint32_t hash = hash_quad(value);
    HashSlot *slot = probe_quad(set, value, hash);
    if (!slot->id) {
        VEC_PUSH(&set->values, value);
        *slot = (HashSlot){hash, (uint32_t)set->values.count};
    }
    return slot->id;
}

void quads_reserve(QuadSet *set, size_t count) {
    index_make_room(&set->index, count);
    VEC_RESERVE(&set->values, count);
}

static void find_quad_batch(const QuadSet *set, const Quad *values, size_t count, uint32_t *ids) {
    uint32_t hashes[BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_quad(values[i]);
        prefetch_slot(&set->index, hashes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ids[i] = likely_id(&set->index, hashes[i]);
        if (ids[i])
            __builtin_prefetch(&set->values.items[ids[i] - 1]);
    }
    for (size_t i = 0; i < count; i++)
        if (ids[i] && memcmp(&set->values.items[ids[i] - 1], &values[i], sizeof *values) != 0)
            ids[i] = probe_quad(set, values[i], hashes[i])->id;
}

void quads_find_all(const QuadSet *set, const Quad *values, size_t count, uint32_t *ids) {
    for (size_t first = 0; first < count; first += BATCH)
        find_quad_batch(set, values + first, MIN_OF(count - first, BATCH), ids + first);
}

void quads_free(QuadSet *set) {
    free(set->index.slots);
    VEC_FREE(&set->values);
    *set = (QuadSet){0};
}
