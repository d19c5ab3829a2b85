// Arrays that may be far larger than the memory that they use. A Pager keeps some of their pages in memory, and the
// rest in a store such as a temporary file. Items are mostly copied in and out, since any access may move a page.
#pragma once

#include "base/vec.h"

#include <string.h>

enum { PAGE_ITEMS = 512, LARGEST_PAGED_ITEM = 24 };

// A page that cannot be written stays in memory. One that cannot be read back ends the process, as a lack of memory
// does.
typedef struct PageStore {
    bool (*write)(void *context, uint64_t offset, const void *bytes, size_t size);
    bool (*read)(void *context, uint64_t offset, void *into, size_t size);
    void (*close)(void *context);
    void *context;
} PageStore;

typedef struct Page {
    char *bytes; // NULL while it is only in the store
    uint32_t size;
    bool is_changed, is_in_use;
} Page;

typedef struct Pager {
    PageStore store;
    VEC(Page) pages;
    U32Vec unused, resident; // indexes of pages
    size_t most_resident, next_to_leave;
} Pager;

// Takes over the store.
Pager *pager_new(PageStore store, size_t most_resident);
// Free its arrays first. It may be NULL.
void pager_free(Pager *pager);

typedef struct PagedArray {
    size_t count;
    // The first page grows as a vector does and never leaves memory, so that many short arrays cost little.
    char *first;
    size_t first_capacity;
    Pager *pager;
    U32Vec pages;
} PagedArray;

// A zeroed one is empty. The member `item` only carries the type.
#define PAGED(type)                                                                                                    \
    union {                                                                                                            \
        PagedArray array;                                                                                              \
        size_t count;                                                                                                  \
        type *item; /* NOLINT(bugprone-macro-parentheses) */                                                           \
        _Static_assert(sizeof(type) <= LARGEST_PAGED_ITEM, "the item is too large for a page");                        \
    }

void pager_load(Pager *pager, uint32_t index);
void paged_grow(PagedArray *array, Pager *pager, size_t item_size);
void paged_free(PagedArray *array);
// Sorts items of the largest size by the one or two unsigned 64-bit words that they start with. The sort is stable, and
// only reads an array that is in order already.
void paged_sort(PagedArray *array, size_t key_words);

// The pointer, and the rest of its page, last until the next access to any array of the pager.
ALWAYS_INLINE char *paged_place(const PagedArray *array, size_t at, size_t item_size, bool changes) {
    if (at < PAGE_ITEMS)
        return array->first + at * item_size;
    uint32_t index = array->pages.items[at / PAGE_ITEMS - 1];
    Page *page = &array->pager->pages.items[index];
    if (UNLIKELY(!page->bytes))
        pager_load(array->pager, index);
    page->is_changed |= changes;
    page->is_in_use = true;
    return page->bytes + at % PAGE_ITEMS * item_size;
}

ALWAYS_INLINE void paged_set(PagedArray *array, size_t at, const void *item, size_t item_size) {
    memcpy(paged_place(array, at, item_size, true), item, item_size);
}

ALWAYS_INLINE void *paged_add(PagedArray *array, Pager *pager, size_t item_size) {
    if (UNLIKELY(array->count >= array->first_capacity + array->pages.count * PAGE_ITEMS))
        paged_grow(array, pager, item_size);
    return paged_place(array, array->count++, item_size, true);
}

ALWAYS_INLINE void paged_push(PagedArray *array, Pager *pager, const void *item, size_t item_size) {
    memcpy(paged_add(array, pager, item_size), item, item_size);
}

#define PAGED_TYPE(paged) __typeof__(*(paged)->item)
// The statement keeps other accesses in the same expression from moving the page before the item is copied.
#define PAGED_GET(paged, at)                                                                                           \
    ((PAGED_TYPE(paged)[]){                                                                                            \
        __extension__({ *(PAGED_TYPE(paged) *)paged_place(&(paged)->array, at, sizeof *(paged)->item, false); })}[0])
#define PAGED_SET(paged, at, ...)                                                                                      \
    paged_set(&(paged)->array, at, (PAGED_TYPE(paged)[]){__VA_ARGS__}, sizeof *(paged)->item)
// An array always takes the same pager, which it does not need for its first PAGE_ITEMS items. To take the last item
// off again, lower the count.
#define PAGED_PUSH(paged, pager, ...)                                                                                  \
    paged_push(&(paged)->array, pager, (PAGED_TYPE(paged)[]){__VA_ARGS__}, sizeof *(paged)->item)
// Adds an item for the caller to fill in, before the next access. A processor stalls when it copies an item whose small
// fields it has only just written, so hot loops use this.
#define PAGED_ADD(paged, pager) ((PAGED_TYPE(paged) *)paged_add(&(paged)->array, pager, sizeof *(paged)->item))
#define PAGED_SORT(paged, key_words)                                                                                   \
    do {                                                                                                               \
        _Static_assert(sizeof *(paged)->item == LARGEST_PAGED_ITEM, "only items of the largest size can be sorted");   \
        paged_sort(&(paged)->array, key_words);                                                                        \
    } while (0)
#define PAGED_FREE(paged) paged_free(&(paged)->array)
