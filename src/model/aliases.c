#include "model/aliases.h"

#include "base/sort.h"

void aliases_add(Aliases *aliases, uint64_t pointer, int64_t ticks) {
    VEC_PUSH(&aliases->definitions, (Alias){ticks, pointer});
}

static int time_order(const void *context, uint32_t a, uint32_t b) {
    const Alias *definitions = context;
    return COMPARE(definitions[a].ticks, definitions[b].ticks);
}

// Returns each definition's group, and leaves the groups' sizes in `group_ends`.
static uint32_t *find_groups(Aliases *aliases) {
    const Alias *definitions = aliases->definitions.items;
    size_t count = aliases->definitions.count;
    uint32_t *groups = NEW_ARRAY(uint32_t, count);
    map_reserve(&aliases->groups, count);
    for (size_t i = 0; i < count; i++) {
        if (i + MAP_LOOKAHEAD < count)
            map_prefetch(&aliases->groups, definitions[i + MAP_LOOKAHEAD].pointer);
        uint32_t *group = map_slot(&aliases->groups, definitions[i].pointer);
        if (!*group) {
            *group = (uint32_t)aliases->groups.count;
            VEC_EXTEND(&aliases->group_ends, (size_t)*group + 1);
        }
        aliases->group_ends.items[groups[i] = *group]++;
    }
    return groups;
}

void aliases_seal(Aliases *aliases) {
    uint32_t *groups = find_groups(aliases);
    uint32_t *ends = aliases->group_ends.items;
    for (uint32_t group = 0, start = 0; group < aliases->group_ends.count; group++) {
        uint32_t size = ends[group];
        ends[group] = start;
        start += size;
    }
    aliases->by_group = NEW_ARRAY(uint32_t, aliases->definitions.count);
    for (uint32_t i = 0; i < aliases->definitions.count; i++)
        aliases->by_group[ends[groups[i]]++] = i;
    free(groups);
    for (size_t group = 1; group < aliases->group_ends.count; group++)
        sort_ids(aliases->by_group + ends[group - 1], ends[group] - ends[group - 1], time_order,
                 aliases->definitions.items);
}

static int64_t ticks_at(const Aliases *aliases, uint32_t index) {
    return aliases->definitions.items[aliases->by_group[index]].ticks;
}

static uint32_t latest_in_group(const Aliases *aliases, uint32_t group, int64_t ticks) {
    uint32_t low = aliases->group_ends.items[group - 1], high = aliases->group_ends.items[group];
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(ticks_at(aliases, middle) <= ticks ? &low : &high) = middle;
    }
    return low;
}

uint32_t aliases_find(const Aliases *aliases, uint64_t pointer, int64_t ticks) {
    uint32_t group = map_get(&aliases->groups, pointer);
    return group ? aliases->by_group[latest_in_group(aliases, group, ticks)] : NO_ALIAS;
}

uint32_t aliases_nearest(const Aliases *aliases, uint64_t pointer, int64_t ticks) {
    uint32_t group = map_get(&aliases->groups, pointer);
    if (!group)
        return NO_ALIAS;
    uint32_t index = latest_in_group(aliases, group, ticks);
    if (index + 1 < aliases->group_ends.items[group] && ticks_at(aliases, index) <= ticks &&
        (uint64_t)ticks_at(aliases, index + 1) - (uint64_t)ticks < (uint64_t)ticks - (uint64_t)ticks_at(aliases, index))
        index++;
    return aliases->by_group[index];
}

void aliases_free(Aliases *aliases) {
    map_free(&aliases->groups);
    VEC_FREE(&aliases->definitions);
    VEC_FREE(&aliases->group_ends);
    free(aliases->by_group);
    *aliases = (Aliases){0};
}
