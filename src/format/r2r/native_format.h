// The compact integers, sparse arrays and hash tables that ReadyToRun sections are made of.
#pragma once

#include "base/cursor.h"

uint32_t native_unsigned(Cursor *in);

// A zeroed one is empty.
typedef struct NativeArray {
    Span nodes;
    uint32_t count;
    uint8_t index_width;
} NativeArray;

NativeArray native_array(Span section);
// Puts `element` at an element's first byte. False where the array has none there.
bool native_array_at(const NativeArray *array, uint32_t index, Cursor *element);

// Goes through every entry of a hash table. Damage sets `entries.failed`.
typedef struct NativeTableWalk {
    Span table;
    Cursor entries;
} NativeTableWalk;

NativeTableWalk native_table_walk(Span section);
bool native_table_next(NativeTableWalk *walk, Cursor *element);
