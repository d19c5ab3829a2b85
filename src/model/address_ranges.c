#include "model/address_ranges.h"

#include "base/sort.h"

// A look-up tries each place that holds the address. Past this many, it is left without a name.
enum { MOST_OVERLAPPING_PLACES = 4096 };

static int place_order(const Sighting *a, const Sighting *b) {
    return a->process != b->process ? COMPARE(a->process, b->process)
           : a->start != b->start   ? COMPARE(a->start, b->start)
                                    : COMPARE(a->last, b->last);
}

// Within one tick, what leaves does so before what arrives.
static int time_order(const Sighting *a, const Sighting *b) {
    return a->ticks != b->ticks ? COMPARE(a->ticks, b->ticks) : COMPARE(a->is_load, b->is_load);
}

static int sighting_order(const void *context, uint32_t a, uint32_t b) {
    const Sighting *sightings = context;
    int order = place_order(&sightings[a], &sightings[b]);
    return order ? order : time_order(&sightings[a], &sightings[b]);
}

static const Sighting *sighting_at(const AddressRanges *ranges, uint32_t index) {
    return &ranges->sightings.items[ranges->order[index]];
}

void ranges_seal(AddressRanges *ranges) {
    uint32_t count = (uint32_t)ranges->sightings.count;
    ranges->order = sorted_indexes(count, sighting_order, ranges->sightings.items);
    for (uint32_t first = 0, end; first < count; first = end) {
        const Sighting *seen = sighting_at(ranges, first);
        for (end = first + 1; end < count && place_order(seen, sighting_at(ranges, end)) == 0;)
            end++;
        uint32_t earlier = (uint32_t)ranges->places.count - 1;
        if (earlier != NO_RANGE && ranges->places.items[earlier].process != seen->process)
            earlier = NO_RANGE;
        while (earlier != NO_RANGE && ranges->places.items[earlier].last <= seen->last)
            earlier = ranges->places.items[earlier].reaches_further;
        VEC_PUSH(&ranges->places, (Place){seen->start, seen->last, seen->process, first, end, earlier});
    }
}

static uint32_t last_place_up_to(const AddressRanges *ranges, uint32_t process, uint64_t address) {
    uint32_t low = 0, high = (uint32_t)ranges->places.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Place *place = &ranges->places.items[middle];
        if (place->process < process || (place->process == process && place->start <= address))
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

static uint32_t first_sighting_after(const AddressRanges *ranges, const Place *place, int64_t ticks) {
    uint32_t low = place->first, high = place->end;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sighting_at(ranges, middle)->ticks <= ticks)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t ranges_find(const AddressRanges *ranges, uint32_t process, uint64_t address, int64_t ticks, bool *varies) {
    const Sighting *before = NULL, *after = NULL;
    size_t candidates = 0, places = 0;
    uint32_t index = last_place_up_to(ranges, process, address);
    while (index != NO_RANGE && ranges->places.items[index].process == process) {
        const Place *place = &ranges->places.items[index];
        if (place->last < address) {
            index = place->reaches_further;
            continue;
        }
        if (++places > MOST_OVERLAPPING_PLACES)
            return NO_RANGE;
        uint32_t next = first_sighting_after(ranges, place, ticks);
        if (next > place->first && (!before || time_order(sighting_at(ranges, next - 1), before) > 0))
            before = sighting_at(ranges, next - 1);
        if (next < place->end && (!after || time_order(sighting_at(ranges, next), after) < 0))
            after = sighting_at(ranges, next);
        candidates += place->end - place->first;
        index--;
    }
    *varies |= candidates > 1;
    // Where no load accounts for the time, the next sighting does: code may run before it is announced.
    const Sighting *found = (before && before->is_load) || !after ? before : after;
    return found ? (uint32_t)(found - ranges->sightings.items) : NO_RANGE;
}

void ranges_free(AddressRanges *ranges) {
    VEC_FREE(&ranges->sightings);
    VEC_FREE(&ranges->places);
    free(ranges->order);
    ranges->order = NULL;
}
