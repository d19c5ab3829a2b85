// Collects the items of a TypeListId. Most lists are short, and those stay off the heap.
#pragma once

#include "model/identity.h"

typedef struct ListBuilder {
    TypeId *items;
    size_t count;
    TypeId few[12];
} ListBuilder;

// The caller sets each of the `count` items, then calls list_finish.
static inline void list_start(ListBuilder *list, size_t count) {
    list->count = count;
    list->few[0] = 0; // or GCC takes an empty list for an uninitialised one
    list->items = count <= COUNT_OF(list->few) ? list->few : NEW_ARRAY(TypeId, count);
}

static inline TypeListId list_finish(ListBuilder *list, Identities *ids) {
    TypeListId id = ids_list(ids, list->items, list->count);
    if (list->items != list->few)
        free(list->items);
    return id;
}
