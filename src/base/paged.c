#include "base/paged.h"

#include "base/sort.h"

Pager *pager_new(PageStore store, size_t most_resident) {
    Pager *pager = NEW(Pager);
    *pager = (Pager){store, .most_resident = most_resident};
    return pager;
}

void pager_free(Pager *pager) {
    if (!pager)
        return;
    pager->store.close(pager->store.context);
    VEC_FREE(&pager->pages);
    VEC_FREE(&pager->unused);
    VEC_FREE(&pager->resident);
    free(pager);
}

static uint64_t offset_of(uint32_t index) { return (uint64_t)index * PAGE_ITEMS * LARGEST_PAGED_ITEM; }

static void put_away(Pager *pager, uint32_t index) {
    Page *page = &pager->pages.items[index];
    if (page->is_changed && !pager->store.write(pager->store.context, offset_of(index), page->bytes, page->size))
        return;
    free(page->bytes);
    *page = (Page){.size = page->size};
}

// The page that has been in memory longest makes room.
static Page *bring_in(Pager *pager, uint32_t index) {
    if (pager->resident.count < pager->most_resident) {
        VEC_PUSH(&pager->resident, index);
    } else {
        put_away(pager, pager->resident.items[pager->oldest]);
        pager->resident.items[pager->oldest] = index;
        pager->oldest = (pager->oldest + 1) % pager->most_resident;
    }
    Page *page = &pager->pages.items[index];
    page->bytes = mem_resize(NULL, page->size, 1);
    return page;
}

void pager_load(Pager *pager, uint32_t index) {
    Page *page = bring_in(pager, index);
    if (!pager->store.read(pager->store.context, offset_of(index), page->bytes, page->size))
        mem_exhausted();
}

void paged_grow(PagedArray *array, Pager *pager, size_t item_size) {
    array->pager = pager;
    if (array->first_capacity < PAGE_ITEMS) {
        array->first_capacity = MAX_OF(2 * array->first_capacity, 2);
        array->first = mem_resize(array->first, array->first_capacity, item_size);
        return;
    }
    uint32_t index = pager->unused.count ? pager->unused.items[--pager->unused.count] : (uint32_t)pager->pages.count;
    VEC_EXTEND(&pager->pages, (size_t)index + 1);
    pager->pages.items[index].size = (uint32_t)(PAGE_ITEMS * item_size);
    Page *page = bring_in(pager, index);
    memset(page->bytes, 0, page->size);
    page->is_changed = true;
    VEC_PUSH(&array->pages, index);
}

void paged_free(PagedArray *array) {
    for (size_t i = 0; i < array->pages.count; i++) {
        Page *page = &array->pager->pages.items[array->pages.items[i]];
        free(page->bytes);
        *page = (Page){0};
        VEC_PUSH(&array->pager->unused, array->pages.items[i]);
    }
    VEC_FREE(&array->pages);
    free(array->first);
    *array = (PagedArray){0};
}

typedef struct Sorter {
    PagedArray *array;
    size_t item_size;
    int (*order)(const void *a, const void *b);
    char *run;
} Sorter;

// This has the room and the alignment for any item.
typedef uint64_t Item[LARGEST_PAGED_ITEM / sizeof(uint64_t)];

static int order_at(const Sorter *sorter, size_t a, size_t b) {
    Item first, second;
    return sorter->order(paged_get(sorter->array, a, first, sorter->item_size),
                         paged_get(sorter->array, b, second, sorter->item_size));
}

static int order_in_run(const void *context, uint32_t a, uint32_t b) {
    const Sorter *sorter = context;
    return sorter->order(sorter->run + a * sorter->item_size, sorter->run + b * sorter->item_size);
}

static void sort_run(Sorter *sorter, size_t from, size_t count) {
    size_t size = sorter->item_size;
    sorter->run = mem_alloc(count, size);
    for (size_t i = 0; i < count; i++)
        paged_get(sorter->array, from + i, sorter->run + i * size, size);
    uint32_t *sorted = sorted_indexes(count, order_in_run, sorter);
    for (size_t i = 0; i < count; i++)
        paged_set(sorter->array, from + i, sorter->run + sorted[i] * size, size);
    free(sorted);
    free(sorter->run);
}

static void merge_runs(const Sorter *sorter, size_t length) {
    PagedArray *array = sorter->array, merged = {0};
    for (size_t from = 0; from < array->count; from += 2 * length) {
        size_t middle = MIN_OF(from + length, array->count), end = MIN_OF(middle + length, array->count);
        for (size_t left = from, right = middle; left < middle || right < end;) {
            bool takes_left = right == end || (left < middle && order_at(sorter, left, right) <= 0);
            Item item;
            paged_get(array, takes_left ? left++ : right++, item, sorter->item_size);
            paged_push(&merged, array->pager, item, sorter->item_size);
        }
    }
    paged_free(array);
    *array = merged;
}

void paged_sort(PagedArray *array, size_t item_size, int (*order)(const void *a, const void *b)) {
    Sorter sorter = {array, item_size, order, NULL};
    size_t in_order = 1;
    while (in_order < array->count && order_at(&sorter, in_order - 1, in_order) <= 0)
        in_order++;
    if (in_order >= array->count)
        return;
    // Runs that take half as much memory as the pages do are sorted there, and then merged.
    size_t run = PAGE_ITEMS * (array->pager ? (array->pager->most_resident + 1) / 2 : 1);
    for (size_t from = 0; from < array->count; from += run)
        sort_run(&sorter, from, MIN_OF(array->count - from, run));
    for (size_t length = run; length < array->count; length *= 2)
        merge_runs(&sorter, length);
}
