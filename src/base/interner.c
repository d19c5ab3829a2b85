#include "base/interner.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct HashSlot {
    uint32_t hash, id;
} HashSlot;

uint64_t hash_bytes(const void *bytes, size_t size) { return XXH3_64bits(bytes, size); }

static void index_grow(HashIndex *index) {
    size_t capacity = index->capacity ? index->capacity * 2 : 64;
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
    if (UNLIKELY(count * 3 >= index->capacity * 2))
        index_grow(index);
}

static inline HashSlot *probe_string(const Interner *interner, Str value, uint32_t hash) {
    for (size_t at = hash;; at++) {
        HashSlot *slot = &interner->index.slots[at & (interner->index.capacity - 1)];
        if (!slot->id || (slot->hash == hash && str_equal(interner_get(interner, slot->id), value)))
            return slot;
    }
}

uint32_t interner_add(Interner *interner, Str value) {
    if (value.size == 0)
        return 0;
    index_make_room(&interner->index, interner->values.count);
    uint32_t hash = (uint32_t)hash_bytes(value.data, value.size);
    HashSlot *slot = probe_string(interner, value, hash);
    if (!slot->id) {
        VEC_PUSH(&interner->values, arena_copy(&interner->arena, value));
        *slot = (HashSlot){hash, (uint32_t)interner->values.count};
    }
    return slot->id;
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

uint32_t quads_find(const QuadSet *set, Quad value) {
    return set->index.slots ? probe_quad(set, value, hash_quad(value))->id : 0;
}

void quads_free(QuadSet *set) {
    free(set->index.slots);
    VEC_FREE(&set->values);
    *set = (QuadSet){0};
}
