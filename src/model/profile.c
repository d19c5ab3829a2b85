#include "model/profile.h"

void profile_free(Profile *profile) {
    VEC_FREE(&profile->config);
    VEC_FREE(&profile->methods);
    VEC_FREE(&profile->data);
    VEC_FREE(&profile->positions);
    arena_free(&profile->arena);
}

uint32_t profile_add(Profile *profile, MethodId method) {
    VEC_EXTEND(&profile->positions, (size_t)method + 1);
    if (!profile->positions.items[method]) {
        VEC_PUSH(&profile->methods, method);
        VEC_PUSH(&profile->data, NULL);
        profile->positions.items[method] = (uint32_t)profile->methods.count;
    }
    return profile->positions.items[method] - 1;
}

static void *keep(Profile *profile, const void *items, size_t count, size_t size) {
    return items && count ? memcpy(arena_alloc(&profile->arena, count * size), items, count * size) : NULL;
}

void profile_set_data(Profile *profile, uint32_t position, const MethodData *data) {
    if (data->exclusive_weight == 0 && !data->call_count && !data->schema_count) {
        profile->data.items[position] = NULL;
        return;
    }
    MethodData copy = *data;
    SchemaElement *schema = keep(profile, data->schema, data->schema_count, sizeof *schema);
    for (uint32_t i = 0; schema && i < data->schema_count; i++)
        schema[i].values = keep(profile, schema[i].values, (size_t)schema[i].count, sizeof(int64_t));
    copy.schema = schema;
    copy.calls = keep(profile, data->calls, data->call_count, sizeof(CallWeight));
    profile->data.items[position] = keep(profile, &copy, 1, sizeof copy);
}

static ConfigEntry *find_config(const Profile *profile, const Identities *ids, Str key) {
    for (size_t i = 0; i < profile->config.count; i++)
        if (str_equal(name_text(ids, profile->config.items[i].key), key))
            return &profile->config.items[i];
    return NULL;
}

void profile_set_config(Profile *profile, Identities *ids, Str key, Str value) {
    ConfigEntry entry = {.key = ids_name(ids, key)}, *old = find_config(profile, ids, key);
    entry.value = ids_name(ids, value);
    if (old)
        *old = entry;
    else
        VEC_PUSH(&profile->config, entry);
}

Str profile_config(const Profile *profile, const Identities *ids, Str key) {
    const ConfigEntry *entry = find_config(profile, ids, key);
    return name_text(ids, entry ? entry->value : 0);
}
