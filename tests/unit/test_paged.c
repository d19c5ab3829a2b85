// Arrays whose pages move to a file and back.
#include "support/testing.h"

#include "base/map.h"
#include "os/files/scratch.h"
#include "os/threads/progress.h"
#include "os/threads/write_behind.h"

enum { ITEMS = 80000, KEYS = 1000, RESIDENT = 8 };

typedef struct Pair {
    uint64_t key, countdown, position;
} Pair;

static uint32_t key_at(uint64_t position) { return (uint32_t)(hash_u64(position) % KEYS); }

// Returns how many pages were in memory at the end.
static size_t sort_through(PageStore store, size_t key_words) {
    Pager *pager = pager_new(store, RESIDENT);
    PAGED(Pair) pairs = {0};
    for (uint32_t i = 0; i < ITEMS; i++)
        PAGED_PUSH(&pairs, pager, (Pair){.position = i});
    for (uint32_t i = ITEMS; i-- > 0;)
        PAGED_SET(&pairs, i, (Pair){key_at(i), ITEMS - i, PAGED_GET(&pairs, i).position});
    PAGED_SORT(&pairs, key_words);
    assert_int_equal(pairs.count, ITEMS);
    for (size_t i = 1; i < ITEMS; i++) {
        Pair before = PAGED_GET(&pairs, i - 1), pair = PAGED_GET(&pairs, i);
        assert_int_equal(pair.key, key_at(pair.position));
        assert_true(before.key != pair.key ? before.key < pair.key
                                           : (before.position < pair.position) == (key_words == 1));
    }
    size_t resident = 0;
    for (size_t i = 0; i < pager->pages.count; i++)
        resident += pager->pages.items[i].bytes != NULL;
    PAGED_FREE(&pairs);
    pager_free(pager);
    return resident;
}

static void the_sort_is_stable_and_keeps_few_pages_in_memory(void **state) {
    (void)state;
    assert_in_range(sort_through(scratch_page_store(), 1), 1, RESIDENT);
    assert_in_range(sort_through(scratch_page_store(), 2), 1, RESIDENT);
}

static void pages_come_back_after_a_cancellation(void **state) {
    (void)state;
    Progress *progress = progress_new(NULL, NULL);
    progress_attach(progress);
    progress_set_cancelled(progress, true);
    assert_in_range(sort_through(scratch_page_store(), 1), 1, RESIDENT);
    progress_attach(NULL);
    progress_free(progress);
}

static bool refuse(void *context, uint64_t offset, const void *bytes, size_t size) {
    (void)context, (void)offset, (void)bytes, (void)size;
    return false;
}

static void pages_stay_in_memory_if_the_disk_is_full(void **state) {
    (void)state;
    PageStore store = scratch_page_store();
    store.write = refuse;
    assert_int_equal(sort_through(store, 1), ITEMS / PAGE_ITEMS);
}

static void pages_that_another_thread_writes_come_back_as_they_were_last(void **state) {
    (void)state;
    assert_in_range(sort_through(write_behind(scratch_page_store()), 2), 1, RESIDENT);
}

static size_t writes_left;
static bool (*write_to_disk)(void *context, uint64_t offset, const void *bytes, size_t size);

static bool write_until_full(void *context, uint64_t offset, const void *bytes, size_t size) {
    if (!writes_left)
        return false;
    writes_left--;
    return write_to_disk(context, offset, bytes, size);
}

static void no_page_is_lost_if_the_disk_fills_up_behind_the_pager(void **state) {
    (void)state;
    for (size_t room = 0; room < 400; room += 37) {
        PageStore store = scratch_page_store();
        write_to_disk = store.write;
        store.write = write_until_full;
        writes_left = room;
        assert_in_range(sort_through(write_behind(store), 1), RESIDENT + 1, 2 * (ITEMS / PAGE_ITEMS));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sort_is_stable_and_keeps_few_pages_in_memory),
        cmocka_unit_test(pages_come_back_after_a_cancellation),
        cmocka_unit_test(pages_stay_in_memory_if_the_disk_is_full),
        cmocka_unit_test(pages_that_another_thread_writes_come_back_as_they_were_last),
        cmocka_unit_test(no_page_is_lost_if_the_disk_fills_up_behind_the_pager),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
