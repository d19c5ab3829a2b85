#include "base/map.h"

#include "base/mem.h"

static bool is_full(size_t capacity, size_t count) { return count * 4 >= capacity * 3; }

void map_reserve(Map *map, size_t count) {
    if (!is_full(map->capacity, count))
        return;
    Map larger = {.capacity = MAX_OF(map->capacity, 16)};
    while (is_full(larger.capacity, count))
        larger.capacity *= 2;
    larger.slots = NEW_ARRAY(MapSlot, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value) {
            *map_probe(&larger, map->slots[i].key) = map->slots[i];
            larger.count++;
        }
    }
    free(map->slots);
    *map = larger;
}

uint32_t *map_slot(Map *map, uint64_t key) {
    if (UNLIKELY(is_full(map->capacity, map->count)))
        map_reserve(map, map->count);
    MapSlot *slot = map_probe(map, key);
    if (!slot->value) {
        slot->key = key;
        map->count++;
    }
    return &slot->value;
}

void map_free(Map *map) {
    free(map->slots);
    *map = (Map){0};
}
