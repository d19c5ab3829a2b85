#include "support/testing.h"

#include "base/decode.h"
#include "base/text.h"
#include "support/trickle.h"

static void expect_decoding(Buf *saved, Buf *text, Random *random) {
    Buf storage = {0}, streamed = {0};
    assert_true(str_equal(decode_text(buf_span(saved), &storage), buf_str(text)));
    TextDecoder decoder = {.bytes = {read_trickle, &(Trickle){buf_span(saved), random}}};
    Source source = decoder_source(&decoder);
    Error error;
    for (ptrdiff_t count; (count = source.read(source.context, buf_reserve(&streamed, 3), 3, &error)) > 0;)
        streamed.size += (size_t)count;
    assert_string_equal(buf_cstr(&streamed), buf_cstr(text));
    decoder_free(&decoder);
    buf_free(&storage);
    buf_free(&streamed);
    saved->size = 0;
}

TEST(every_encoding_gives_the_same_text) {
    static const uint32_t characters[] = {'a', '\n', 0xE9, 0x4E2D, 0x1F600};
    Random random = {4};
    for (int round = 0; round < 300; round++) {
        Buf text = {0}, saved = {0};
        for (int i = 0; i < round % 20; i++)
            buf_code_point(&text, characters[random_below(&random, COUNT_OF(characters))]);
        buf_text(&saved, round % 3 ? "\xEF\xBB\xBF" : "");
        buf_add_str(&saved, buf_str(&text));
        expect_decoding(&saved, &text, &random);
        for (int big_endian = 0; big_endian < 2; big_endian++) {
            buf_u16(&saved, 0xFEFF);
            buf_to_utf16(&saved, buf_str(&text));
            for (size_t at = 0; big_endian && at < saved.size; at += 2) {
                char low = saved.data[at];
                saved.data[at] = saved.data[at + 1];
                saved.data[at + 1] = low;
            }
            expect_decoding(&saved, &text, &random);
        }
        buf_free(&text);
        buf_free(&saved);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_encoding_gives_the_same_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
