#include "base/map.h"

#include "base/mem.h"

static void grow(Map *map) {
    Map larger = {.capacity = map->capacity ? map->capacity * 2 : 16};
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
    if (UNLIKELY(map->count * 4 >= map->capacity * 3))
        grow(map);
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
