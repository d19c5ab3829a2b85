#include "base/sort.h"

#include "base/mem.h"

#include <string.h>

static void merge_sort(uint32_t *ids, uint32_t *spare, size_t count, IdOrder order, const void *context) {
    if (count < 2)
        return;
    size_t half = count / 2;
    merge_sort(ids, spare, half, order, context);
    merge_sort(ids + half, spare, count - half, order, context);
    if (order(context, ids[half - 1], ids[half]) <= 0)
        return;
    memcpy(spare, ids, half * sizeof *ids);
    size_t left = 0, right = half, out = 0;
    while (left < half && right < count)
        ids[out++] = order(context, spare[left], ids[right]) <= 0 ? spare[left++] : ids[right++];
    memcpy(ids + out, spare + left, (half - left) * sizeof *ids);
}

void sort_ids(uint32_t *ids, size_t count, IdOrder order, const void *context) {
    uint32_t few[64];
    uint32_t *spare = count / 2 <= COUNT_OF(few) ? few : mem_resize(NULL, count / 2, sizeof *spare);
    merge_sort(ids, spare, count, order, context);
    if (spare != few)
        free(spare);
}

uint32_t *sorted_indexes(size_t count, IdOrder order, const void *context) {
    uint32_t *indexes = NEW_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        indexes[i] = (uint32_t)i;
    sort_ids(indexes, count, order, context);
    return indexes;
}
