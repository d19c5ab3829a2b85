// The C library's printf is the oracle.
#include "support/testing.h"

#include "base/real_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void check(Buf *text, double value) {
    char expected[32];
    snprintf(expected, sizeof expected, "%.15g", value);
    if (strtod(expected, NULL) != value)
        snprintf(expected, sizeof expected, "%.17g", value);
    text->size = 0;
    buf_real(text, value);
    assert_string_equal(buf_cstr(text), expected);
}

TEST(reals_are_written_as_printf_writes_them) {
    Random random = {1};
    Buf text = {0};
    for (int power = -12; power < 18; power++) {
        double value = pow(10, power);
        check(&text, value);
        check(&text, nextafter(value, 0));
        check(&text, nextafter(value, INFINITY));
        check(&text, 0 * (power < 0 ? -value : value));
    }
    for (int round = 0; round < 20000; round++) {
        check(&text, 100.0 * random_below(&random, 5000) / (1 + random_below(&random, 100000000)));
        check(&text, -(double)random_below(&random, 1000000) / 1000);
        check(&text, ldexp((double)(random_next(&random) >> (11 + round % 50)), -(int)random_below(&random, 90)));
    }
    buf_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(reals_are_written_as_printf_writes_them)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
