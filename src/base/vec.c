#include "base/vec.h"

void *vec_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    *capacity = MAX_OF(MAX_OF(*capacity * 2, needed), 8);
    return mem_resize(items, *capacity, item_size);
}
