// A source that gives its bytes a few at a time, as a pipe may.
#pragma once

#include "base/stream.h"
#include "support/testing.h"

typedef struct Trickle {
    Span rest;
    Random *random;
} Trickle;

static inline ptrdiff_t read_trickle(void *context, void *into, size_t size, Error *error) {
    Trickle *trickle = context;
    size_t few = 1 + random_below(trickle->random, 9);
    return source_over(&trickle->rest).read(&trickle->rest, into, MIN_OF(size, few), error);
}
