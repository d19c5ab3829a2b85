#include "base/paged.h"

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

// The pages take turns to make room, but one that has been used since its last turn is passed over.
static uint32_t *make_room(Pager *pager) {
    for (;;) {
        uint32_t *index = &pager->resident.items[pager->next_to_leave];
        pager->next_to_leave = (pager->next_to_leave + 1) % pager->most_resident;
        if (!pager->pages.items[*index].is_in_use) {
            put_away(pager, *index);
            return index;
        }
        pager->pages.items[*index].is_in_use = false;
    }
}

static Page *bring_in(Pager *pager, uint32_t index) {
    if (pager->resident.count < pager->most_resident)
        VEC_PUSH(&pager->resident, index);
    else
        *make_room(pager) = index;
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

typedef struct Item {
    uint64_t words[LARGEST_PAGED_ITEM / sizeof(uint64_t)];
} Item;

ALWAYS_INLINE bool precedes(const Item *a, const Item *b, size_t key_words) {
    return a->words[0] != b->words[0] ? a->words[0] < b->words[0] : key_words > 1 && a->words[1] < b->words[1];
}

ALWAYS_INLINE Item item_at(const PagedArray *array, size_t at) {
    Item item;
    memcpy(&item, paged_place(array, at, sizeof item, false), sizeof item);
    return item;
}

// This moves the items themselves, because sort_ids would miss the cache at each comparison.
static void sort_items(Item *items, Item *spare, size_t count, size_t key_words) {
    if (count < 2)
        return;
    size_t half = count / 2;
    sort_items(items, spare, half, key_words);
    sort_items(items + half, spare, count - half, key_words);
    if (!precedes(&items[half], &items[half - 1], key_words))
        return;
    memcpy(spare, items, half * sizeof *items);
    const Item *left = spare, *right = items + half;
    Item *out = items;
    while (left < spare + half && right < items + count)
        *out++ = precedes(right, left, key_words) ? *right++ : *left++;
    memcpy(out, left, (size_t)(spare + half - left) * sizeof *items);
}

static void sort_runs(PagedArray *array, size_t length, size_t key_words) {
    length = MIN_OF(length, array->count);
    Item *items = mem_resize(NULL, length + length / 2, sizeof *items);
    for (size_t from = 0; from < array->count; from += length) {
        size_t count = MIN_OF(array->count - from, length);
        for (size_t i = 0; i < count; i++)
            items[i] = item_at(array, from + i);
        sort_items(items, items + length, count, key_words);
        for (size_t i = 0; i < count; i++)
            paged_set(array, from + i, &items[i], sizeof *items);
    }
    free(items);
}

static void merge_runs(PagedArray *array, size_t length, size_t key_words) {
    PagedArray merged = {0};
    for (size_t from = 0; from < array->count; from += 2 * length) {
        size_t middle = MIN_OF(from + length, array->count), end = MIN_OF(middle + length, array->count);
        for (size_t left = from, right = middle; left < middle || right < end;) {
            Item first = item_at(array, MIN_OF(left, middle - 1)), second = item_at(array, MIN_OF(right, end - 1));
            bool takes_right = left == middle || (right < end && precedes(&second, &first, key_words));
            paged_push(&merged, array->pager, takes_right ? &second : &first, sizeof(Item));
            ++*(takes_right ? &right : &left);
        }
    }
    paged_free(array);
    *array = merged;
}

static bool is_sorted(const PagedArray *array, size_t key_words) {
    for (size_t i = 1; i < array->count; i++) {
        Item before = item_at(array, i - 1), item = item_at(array, i);
        if (precedes(&item, &before, key_words))
            return false;
    }
    return true;
}

void paged_sort(PagedArray *array, size_t key_words) {
    if (is_sorted(array, key_words))
        return;
    // Runs that take half as much memory as the pages do are sorted there, and then merged.
    size_t run = PAGE_ITEMS * (array->pager ? (array->pager->most_resident + 1) / 2 : 1);
    sort_runs(array, run, key_words);
    for (size_t length = run; length < array->count; length *= 2)
        merge_runs(array, length, key_words);
}
