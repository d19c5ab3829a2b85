// Containers and text, against plain versions of the same thing.
#include "support/testing.h"

#include "base/cursor.h"
#include "base/interner.h"
#include "base/map.h"
#include "base/sort.h"
#include "base/text.h"
#include "model/aliases.h"

TEST(maps_and_interners_agree_with_an_array) {
    enum { KEYS = 3000 };
    static uint32_t values[KEYS], ids[KEYS];
    Random random = {1};
    Map map = {0};
    Interner interner = {0};
    for (uint32_t step = 1; step < 20000; step++) {
        uint32_t key = random_below(&random, KEYS);
        assert_int_equal(map_get(&map, (uint64_t)key << 40), values[key]);
        map_put(&map, (uint64_t)key << 40, values[key] = step);
        ShortText text = text_count(key);
        assert_int_equal(interner_find(&interner, str_from(text.text)), ids[key]);
        ids[key] = interner_add(&interner, str_from(text.text));
        assert_string_equal(interner_get(&interner, ids[key]).data, text.text);
    }
    assert_int_equal(map.count, interner_limit(&interner) - 1);
    map_free(&map);
    interner_free(&interner);
}

static int by_key(const void *keys, uint32_t a, uint32_t b) {
    return COMPARE(((const uint8_t *)keys)[a], ((const uint8_t *)keys)[b]);
}

TEST(sorting_is_stable) {
    Random random = {2};
    uint8_t keys[500];
    for (size_t count = 0; count < sizeof keys; count += 1 + count / 8) {
        for (size_t i = 0; i < count; i++)
            keys[i] = (uint8_t)random_below(&random, 9);
        uint32_t *order = sorted_indexes(count, by_key, keys);
        for (size_t i = 1; i < count; i++)
            assert_true(key_pair(keys[order[i - 1]], order[i - 1]) < key_pair(keys[order[i]], order[i]));
        free(order);
    }
}

TEST(text_survives_utf16) {
    Random random = {3};
    for (int round = 0; round < 500; round++) {
        Buf original = {0}, wide = {0}, back = {0};
        for (uint32_t left = random_below(&random, 40); left; left--) {
            uint32_t code_point = 1 + random_below(&random, round % 2 ? 0x10FFFE : 0x7F);
            buf_code_point(&original, code_point >= 0xD800 && code_point < 0xE000 ? 'x' : code_point);
        }
        buf_to_utf16(&wide, buf_str(&original));
        buf_u32(&wide, 0x00410000);
        Cursor in = cursor_over(buf_span(&wide));
        buf_from_utf16(&back, cursor_utf16z(&in));
        assert_string_equal(buf_cstr(&back), buf_cstr(&original));
        assert_int_equal(cursor_left(&in), 2);
        buf_free(&original);
        buf_free(&wide);
        buf_free(&back);
    }
}

TEST(ill_formed_text_is_replaced) {
    Buf out = {0};
    buf_from_utf16(&out, (Span){(const uint8_t *)"\x00\xD8"
                                                 "a\0",
                                4});
    buf_printable(&out, STR("\xC0\x80|\xE2\x80\xAE\xE2\x80\xAC|\x1B|\xE2\x82"));
    assert_string_equal(buf_cstr(&out), "\uFFFDa\uFFFD\uFFFD|\\u202e\\u202c|\\x1b|\uFFFD\uFFFD");
    buf_free(&out);
}

TEST(numbers_read_well) {
    assert_string_equal(text_count(-1234567).text, "-1,234,567");
    assert_string_equal(text_plural(2, "assembly").text, "2 assemblies");
    assert_string_equal(text_plural(1, "method").text, "1 method");
    assert_string_equal(text_bytes(999).text, "999 B");
    assert_string_equal(text_bytes(999600).text, "1.00 MB");
    assert_string_equal(text_duration(-12340000).text, "-12.3 ms");
}

TEST(a_reused_pointer_means_what_it_meant_at_the_time) {
    Aliases aliases = {0};
    aliases_add(&aliases, 7, 300);
    aliases_add(&aliases, 9, 150);
    aliases_add(&aliases, 7, 100);
    aliases_seal(&aliases);
    assert_int_equal(aliases_find(&aliases, 7, 50), 2);
    assert_int_equal(aliases_find(&aliases, 7, 299), 2);
    assert_int_equal(aliases_find(&aliases, 7, 300), 0);
    assert_int_equal(aliases_nearest(&aliases, 7, 299), 0);
    assert_int_equal(aliases_find(&aliases, 8, 300), NO_ALIAS);
    aliases_free(&aliases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_and_interners_agree_with_an_array),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(text_survives_utf16),
        cmocka_unit_test(ill_formed_text_is_replaced),
        cmocka_unit_test(numbers_read_well),
        cmocka_unit_test(a_reused_pointer_means_what_it_meant_at_the_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
