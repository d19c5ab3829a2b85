// A rank is a row of 64-bit keys: its weights, and then its text, seven bytes at a time. Entries are sorted by one key,
// and each run that ties is sorted by the next.
#include "base/ranking.h"

#include "base/cursor.h"
#include "base/vec.h"

enum { WEIGHTS = 2, BYTES_IN_A_KEY = 7, FEW = 24, LOOKAHEAD = 8 };

typedef struct Entry {
    uint64_t key;
    uint32_t index;
} Entry;

typedef struct Run {
    size_t first, count, level;
} Run;

// The last byte of a text's key counts the others, so that a text comes before a longer one that goes on with NULs.
static uint64_t key_of(const Rank *rank, size_t level) {
    if (level < WEIGHTS)
        return (uint64_t)(level ? rank->second_weight : rank->weight) ^ INT64_MAX;
    size_t start = (level - WEIGHTS) * BYTES_IN_A_KEY, size = MIN_OF(rank->text.size - start, BYTES_IN_A_KEY);
    uint64_t bytes = 0;
    if (rank->text.size - start > BYTES_IN_A_KEY)
        memcpy(&bytes, rank->text.data + start, sizeof bytes);
    else if (size)
        memcpy(&bytes, rank->text.data + start, size);
    return (__builtin_bswap64(bytes) & ~(uint64_t)0xFF) | size;
}

static void insertion_sort(Entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Entry entry = entries[i];
        size_t at = i;
        for (; at && entries[at - 1].key > entry.key; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

// By the highest eight bits in which the keys differ, and then each bucket by the rest.
static void sort_entries(Entry *entries, Entry *spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= entries[i].key ^ entries[0].key;
    if (!differing)
        return;
    if (count <= FEW) {
        insertion_sort(entries, count);
        return;
    }
    int shift = MAX_OF(56 - __builtin_clzll(differing), 0);
    uint32_t ends[256] = {0};
    for (size_t i = 0; i < count; i++)
        ends[entries[i].key >> shift & 0xFF]++;
    for (uint32_t bucket = 0, start = 0; bucket < COUNT_OF(ends); bucket++) {
        uint32_t size = ends[bucket];
        ends[bucket] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        spare[ends[entries[i].key >> shift & 0xFF]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
    for (uint32_t bucket = 0, start = 0; bucket < COUNT_OF(ends); start = ends[bucket++])
        if (ends[bucket] - start > 1)
            sort_entries(entries + start, spare, ends[bucket] - start);
}

ALWAYS_INLINE void prefetch_key(const Entry *entries, size_t i, size_t count, const Rank *ranks, size_t level) {
    if (i + (size_t)2 * LOOKAHEAD < count)
        __builtin_prefetch(&ranks[entries[i + (size_t)2 * LOOKAHEAD].index]);
    if (i + LOOKAHEAD < count && level >= WEIGHTS)
        __builtin_prefetch(ranks[entries[i + LOOKAHEAD].index].text.data + (level - WEIGHTS) * BYTES_IN_A_KEY);
}

static void load_keys(Entry *entries, size_t count, const Rank *ranks, size_t level) {
    for (size_t i = 0; i < count; i++) {
        prefetch_key(entries, i, count, ranks, level);
        entries[i].key = key_of(&ranks[entries[i].index], level);
    }
}

// Finding where long texts part is quicker than going key by key.
static size_t first_telling_level(const Entry *entries, size_t count, const Rank *ranks, size_t level) {
    if (level < WEIGHTS)
        return level;
    Str first = ranks[entries[0].index].text;
    size_t start = (level - WEIGHTS) * BYTES_IN_A_KEY, shared = first.size;
    for (size_t i = 1; i < count && shared >= start + BYTES_IN_A_KEY; i++) {
        prefetch_key(entries, i, count, ranks, level);
        Str other = ranks[entries[i].index].text;
        size_t at = start, end = MIN_OF(shared, other.size);
        while (at + 8 <= end && load_u64(first.data + at) == load_u64(other.data + at))
            at += 8;
        shared = at;
    }
    return WEIGHTS + shared / BYTES_IN_A_KEY;
}

uint32_t *ranked_indexes(const Rank *ranks, size_t count) {
    Entry *entries = NEW_ARRAY(Entry, count), *spare = mem_resize(NULL, count, sizeof *spare);
    for (size_t i = 0; i < count; i++)
        entries[i].index = (uint32_t)i;
    VEC(Run) runs = {0};
    VEC_PUSH(&runs, (Run){0, count, 0});
    while (runs.count) {
        Run run = runs.items[--runs.count];
        Entry *part = entries + run.first;
        run.level = first_telling_level(part, run.count, ranks, run.level);
        load_keys(part, run.count, ranks, run.level);
        sort_entries(part, spare, run.count);
        for (size_t start = 0, end = 1; start < run.count; start = end++) {
            while (end < run.count && part[end].key == part[start].key)
                end++;
            if (end - start > 1 && (run.level < WEIGHTS || (part[start].key & 0xFF) == BYTES_IN_A_KEY))
                VEC_PUSH(&runs, (Run){run.first + start, end - start, run.level + 1});
        }
    }
    VEC_FREE(&runs);
    free(spare);
    uint32_t *indexes = NEW_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        indexes[i] = entries[i].index;
    free(entries);
    return indexes;
}
