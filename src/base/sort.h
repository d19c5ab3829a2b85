// Stable sorting with a context. qsort is neither stable nor, with a context, portable, and output must be
// the same bytes on every platform.
#pragma once

#include "base/compiler.h"

typedef int (*IdOrder)(const void *context, uint32_t a, uint32_t b);

void sort_ids(uint32_t *ids, size_t count, IdOrder order, const void *context);
// The numbers 0..count-1 in order. The caller frees them.
uint32_t *sorted_indexes(size_t count, IdOrder order, const void *context);
