#include "model/profile.h"

void profile_free(Profile *profile) {
    VEC_FREE(&profile->config);
    VEC_FREE(&profile->methods);
    VEC_FREE(&profile->data);
    VEC_FREE(&profile->positions);
    map_free(&profile->homes);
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

void profile_add_at_home(Profile *profile, MethodId method, NameId home) {
    profile_add(profile, method);
    map_put(&profile->homes, method, home);
}

void profile_add_all(Profile *profile, const Profile *other) {
    for (size_t i = 0; i < other->methods.count; i++)
        profile_add(profile, other->methods.items[i]);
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

static int compare_keys(Str a, Str b) {
    static const char *const usual[] = {"FormatVersion", "Os", "Arch", "Runtime"};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (str_equal(a, str_from(usual[i])) || str_equal(b, str_from(usual[i])))
            return str_equal(a, str_from(usual[i])) ? -1 : 1;
    return str_compare(a, b);
}

void profile_sort_config(Profile *profile, const Identities *ids) {
    ConfigEntry *entries = profile->config.items;
    for (size_t i = 1; i < profile->config.count; i++) {
        ConfigEntry entry = entries[i];
        size_t at = i;
        for (; at && compare_keys(name_text(ids, entry.key), name_text(ids, entries[at - 1].key)) < 0; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

void add_config_text(Buf *out, const Identities *ids, const Profile *profile) {
    for (size_t i = 0; i < profile->config.count; i++)
        buf_printf(out, "%s%s=%s", i ? ", " : "", name_text(ids, profile->config.items[i].key).data,
                   name_text(ids, profile->config.items[i].value).data);
}

void profile_keep(Profile *profile, bool (*keeps)(void *context, MethodId method), void *context) {
    uint32_t kept = 0;
    for (size_t i = 0; i < profile->methods.count; i++) {
        MethodId method = profile->methods.items[i];
        profile->methods.items[kept] = method;
        profile->data.items[kept] = profile->data.items[i];
        profile->positions.items[method] = keeps(context, method) ? ++kept : 0;
    }
    profile->methods.count = profile->data.count = kept;
}

bool profile_has_counts(const Profile *profile) {
    for (size_t i = 0; i < profile->data.count; i++)
        if (profile->data.items[i] && profile->data.items[i]->schema_count)
            return true;
    return false;
}
