#include "model/profile_merge.h"

#include "model/names.h"
#include "model/schema_sum.h"

// Sums of doubles depend on their order unless they are exact, so weights are kept to 43 bits and 10 binary places.
#define WEIGHT_STEPS 1024.0
#define LARGEST_WEIGHT 0x1p42

// A method for which more than one input had data.
typedef struct MethodSum {
    uint32_t position;
    double weight;
    const MethodData *first_schema; // copied as it is if no other comes
    uint32_t schemas;
} MethodSum;

struct ProfileMerger {
    const Identities *ids;
    Profile profile;
    U32Vec sum_of; // by position, from 1
    VEC(MethodSum) sums;
    SchemaSums schemas;

    VEC(CallWeight) calls;
    VEC(SchemaElement) elements;
    Arena handles;
    Buf name;
};

ProfileMerger *merger_new(const Identities *ids) {
    ProfileMerger *merger = NEW(ProfileMerger);
    merger->ids = merger->schemas.ids = ids;
    return merger;
}

static void accumulate(ProfileMerger *merger, uint32_t index, const MethodData *data) {
    MethodSum *sum = &merger->sums.items[index];
    if (data->exclusive_weight > 0) {
        double steps = MIN_OF(data->exclusive_weight, LARGEST_WEIGHT) * WEIGHT_STEPS;
        sum->weight = MIN_OF(sum->weight + (double)(int64_t)(steps + 0.5) / WEIGHT_STEPS, LARGEST_WEIGHT);
    }
    for (uint32_t i = 0; i < data->call_count; i++)
        schema_sums_add_call(&merger->schemas, index, data->calls[i]);
    if (!data->schema_count)
        return;
    if (++sum->schemas == 1) {
        sum->first_schema = data;
        return;
    }
    if (sum->schemas == 2)
        schema_sums_add(&merger->schemas, index, sum->first_schema);
    schema_sums_add(&merger->schemas, index, data);
}

void merger_add(ProfileMerger *merger, MethodId method, const MethodData *data) {
    Profile *profile = &merger->profile;
    ptrdiff_t found = profile_find(profile, method);
    uint32_t position = found < 0 ? profile_add(profile, method) : (uint32_t)found;
    if (!data)
        return;
    if (!profile->data.items[position]) {
        profile_set_data(profile, position, data);
        return;
    }
    VEC_EXTEND(&merger->sum_of, (size_t)position + 1);
    if (!merger->sum_of.items[position]) {
        VEC_PUSH(&merger->sums, (MethodSum){.position = position});
        merger->sum_of.items[position] = (uint32_t)merger->sums.count;
        accumulate(merger, (uint32_t)merger->sums.count - 1, profile->data.items[position]);
    }
    uint32_t index = merger->sum_of.items[position] - 1;
    if (data->schema_count && !merger->sums.items[index].schemas) {
        profile_set_data(profile, position, data);
        data = profile->data.items[position];
    }
    accumulate(merger, index, data);
}

static int64_t renamed_handle(ProfileMerger *merger, const ProfileMap *map, PgoData kind, int64_t handle) {
    if (handle <= 0)
        return handle;
    uint32_t id = (uint32_t)handle, renamed = (kind == PGO_DATA_TYPE ? map->type : map->method)(map->context, id);
    if (renamed)
        return renamed;
    merger->name.size = 0;
    (kind == PGO_DATA_TYPE ? add_type_name : add_method_name)(&merger->name, merger->ids, id, NAME_DOTNET_PGO);
    return pgo_unknown_handle(hash_bytes(merger->name.data, merger->name.size));
}

static void rename_handles(ProfileMerger *merger, const ProfileMap *map, SchemaElement *element) {
    int64_t *values = arena_alloc(&merger->handles, (size_t)element->count * sizeof *values);
    for (int32_t i = 0; i < element->count; i++)
        values[i] = i && element->values[i] == element->values[i - 1]
                        ? values[i - 1]
                        : renamed_handle(merger, map, pgo_data(element->kind), element->values[i]);
    element->values = values;
}

// Two callees may get one name, and readers refuse a repeated callee.
static void rename_calls(ProfileMerger *merger, const ProfileMap *map, const MethodData *data) {
    Map positions = {0};
    merger->calls.count = 0;
    for (uint32_t i = 0; i < data->call_count; i++) {
        CallWeight call = {map->method(map->context, data->calls[i].callee), data->calls[i].weight};
        uint32_t earlier = map_get(&positions, call.callee);
        if (earlier) {
            int64_t *weight = &merger->calls.items[earlier - 1].weight;
            *weight = add_call_weights(*weight, call.weight);
        } else if (call.callee) {
            VEC_PUSH(&merger->calls, call);
            map_put(&positions, call.callee, (uint32_t)merger->calls.count);
        }
    }
    map_free(&positions);
}

static void add_renamed(ProfileMerger *merger, const ProfileMap *map, MethodId method, const MethodData *data) {
    method = map->method(map->context, method);
    if (!method)
        return;
    if (!data) {
        merger_add(merger, method, NULL);
        return;
    }
    rename_calls(merger, map, data);
    merger->elements.count = 0;
    for (uint32_t i = 0; i < data->schema_count; i++) {
        SchemaElement element = data->schema[i];
        if (pgo_holds_handles(element.kind) && element.values)
            rename_handles(merger, map, &element);
        VEC_PUSH(&merger->elements, element);
    }
    MethodData renamed = {data->exclusive_weight, merger->calls.items, merger->elements.items,
                          (uint32_t)merger->calls.count, data->schema_count};
    if (renamed.exclusive_weight == 0 && !renamed.call_count && !renamed.schema_count)
        merger_add(merger, method, NULL);
    else
        merger_add(merger, method, &renamed);
    arena_free(&merger->handles);
}

void merger_add_profile(ProfileMerger *merger, const Profile *profile, const ProfileMap *map) {
    if (!merger->profile.config.count)
        for (size_t i = 0; i < profile->config.count; i++)
            VEC_PUSH(&merger->profile.config, profile->config.items[i]);
    for (size_t i = 0; i < profile->methods.count; i++) {
        if (map)
            add_renamed(merger, map, profile->methods.items[i], profile->data.items[i]);
        else
            merger_add(merger, profile->methods.items[i], profile->data.items[i]);
    }
}

const Profile *merger_profile(const ProfileMerger *merger) { return &merger->profile; }

Profile merger_finish(ProfileMerger *merger) {
    schema_sums_seal(&merger->schemas, merger->sums.count);
    for (uint32_t index = 0; index < merger->sums.count; index++) {
        const MethodSum *sum = &merger->sums.items[index];
        MethodData *data = arena_alloc(&merger->profile.arena, sizeof *data);
        *data = schema_sums_total(&merger->schemas, index, &merger->profile.arena);
        data->exclusive_weight = sum->weight;
        if (sum->schemas == 1) {
            data->schema = sum->first_schema->schema;
            data->schema_count = sum->first_schema->schema_count;
        }
        merger->profile.data.items[sum->position] = data;
    }
    Profile profile = merger->profile;
    VEC_FREE(&merger->sum_of);
    VEC_FREE(&merger->sums);
    schema_sums_free(&merger->schemas);
    VEC_FREE(&merger->calls);
    VEC_FREE(&merger->elements);
    buf_free(&merger->name);
    free(merger);
    return profile;
}

Profile profile_renamed(const Profile *profile, const Identities *ids, const ProfileMap *map) {
    ProfileMerger *merger = merger_new(ids);
    merger_add_profile(merger, profile, map);
    return merger_finish(merger);
}
