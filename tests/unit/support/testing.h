// What every unit test includes: cmocka, text assertions and seeded random numbers.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buf.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

// The same seed gives the same numbers everywhere.
typedef struct Random {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
// From 0 up to, but not including, `limit`.
uint32_t random_below(Random *random, size_t limit);
// A copy of `original` with a few bytes changed, in a block of exactly its size so that ASan sees any overrun.
// The caller frees its data.
Span random_damage(Random *random, Span original);
