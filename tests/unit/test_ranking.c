// Ranking and searching, against plain ways to do the same.
#include "support/testing.h"

#include "base/arena.h"
#include "base/ranking.h"
#include "base/sort.h"
#include "base/word_search.h"

#include <stdlib.h>

static Str random_text(Arena *arena, Random *random, size_t longest) {
    size_t size = random_below(random, longest);
    char *text = arena_alloc(arena, size + 1);
    for (size_t i = 0; i < size; i++)
        text[i] = "aaaaaaaaaaaaAb\0\xFF"[random_below(random, 16)];
    return (Str){text, size};
}

static int compare_ranks(const void *ranks, uint32_t first, uint32_t second) {
    const Rank *a = (const Rank *)ranks + first, *b = (const Rank *)ranks + second;
    return a->weight != b->weight                 ? COMPARE(b->weight, a->weight)
           : a->second_weight != b->second_weight ? COMPARE(b->second_weight, a->second_weight)
                                                  : str_compare(a->text, b->text);
}

TEST(ranking_is_a_stable_sort) {
    static const int64_t weights[] = {0, 1, -1, 300, INT64_MAX, INT64_MIN};
    static Rank ranks[4096];
    Random random = {1};
    Arena arena = {0};
    for (size_t count = 0; count <= COUNT_OF(ranks); count = 2 * count + 1) {
        for (size_t i = 0; i < count; i++)
            ranks[i] = (Rank){weights[random_below(&random, 6)], weights[i % 3], random_text(&arena, &random, 24)};
        uint32_t *actual = ranked_indexes(ranks, count), *expected = sorted_indexes(count, compare_ranks, ranks);
        assert_memory_equal(actual, expected, count * sizeof *actual);
        free(actual);
        free(expected);
    }
    arena_free(&arena);
}

TEST(a_word_is_found_at_any_place) {
    Random random = {2};
    Arena arena = {0};
    for (int round = 0; round < 5000; round++) {
        Str text = random_text(&arena, &random, 70), word = random_text(&arena, &random, 8);
        bool expected = false;
        for (size_t at = 0; at + word.size <= text.size; at++)
            expected |= str_equal_ignoring_case((Str){text.data + at, word.size}, word);
        assert_int_equal(contains_word(text, word), expected);
    }
    assert_true(str_equal(telling_word(STR("System.Text.get_Item2.<>")), STR("Item")));
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ranking_is_a_stable_sort),
                                       cmocka_unit_test(a_word_is_found_at_any_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
