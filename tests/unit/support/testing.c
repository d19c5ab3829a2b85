#include "support/testing.h"

#include "base/mem.h"

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("'%s' is not in: %s\n", part, text);
        _fail(file, line);
    }
}

uint64_t random_next(Random *random) {
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return mixed ^ (mixed >> 31);
}

uint32_t random_below(Random *random, size_t limit) { return limit ? (uint32_t)(random_next(random) % limit) : 0; }

Span random_damage(Random *random, Span original) {
    uint8_t *copy = memcpy(NEW_ARRAY(uint8_t, original.size), original.data, original.size);
    for (uint32_t changes = 1 + random_below(random, 4); changes; changes--)
        copy[random_below(random, original.size)] = random_below(random, 4) ? (uint8_t)random_next(random) : 0xFF;
    return (Span){copy, original.size};
}
