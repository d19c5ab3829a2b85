// The keys, value forms and indentation are dotnet-pgo's.
#include "export/mibc.h"

#include "codec/json.h"
#include "model/names.h"
#include "model/order.h"
#include "os/threads/parts.h"

typedef struct Dump {
    const Identities *ids;
    JsonWriter json;
    Buf name;
    OwnerName owner;
} Dump;

static const struct {
    int32_t kind;
    const char *name;
} kind_names[] = {
    {PGO_BLOCK_INT_COUNT, "BasicBlockIntCount"},
    {PGO_BLOCK_LONG_COUNT, "BasicBlockLongCount"},
    {PGO_HANDLE_LONG_COUNT, "HandleHistogramLongCount"},
    {PGO_HANDLE_INT_COUNT, "HandleHistogramIntCount"},
    {PGO_HANDLE_TYPES, "HandleHistogramTypes"},
    {PGO_HANDLE_METHODS, "HandleHistogramMethods"},
    {PGO_VERSION, "Version"},
    {PGO_RUNS, "NumRuns"},
    {PGO_EDGE_INT_COUNT, "EdgeIntCount"},
    {PGO_EDGE_LONG_COUNT, "EdgeLongCount"},
    {PGO_LIKELY_CLASS, "GetLikelyClass"},
    {PGO_LIKELY_METHOD, "GetLikelyMethod"},
    {PGO_VALUE_LONG_COUNT, "ValueHistogramLongCount"},
    {PGO_VALUE_INT_COUNT, "ValueHistogramIntCount"},
    {PGO_VALUES, "ValueHistogram"},
};

static void add_kind(Buf *out, int32_t kind) {
    for (size_t i = 0; i < COUNT_OF(kind_names); i++) {
        if (kind_names[i].kind == kind) {
            buf_json_string(out, str_from(kind_names[i].name));
            return;
        }
    }
    buf_printf(out, "\"%d\"", kind);
}

static void add_method(Dump *dump, MethodId method) {
    dump->name.size = 0;
    add_method_name_in_turn(&dump->name, &dump->owner, dump->ids, method, NAME_DOTNET_PGO);
    json_put_text(&dump->json, "Method", buf_str(&dump->name));
}

static void add_value_as_text(Dump *dump, const char *key, int32_t kind, int64_t value) {
    Buf *name = &dump->name;
    name->size = 0;
    if (!pgo_holds_handles(kind))
        buf_decimal(name, value);
    else if (value == 0)
        buf_text(name, "null");
    else if (value < 0)
        buf_printf(name, "UnknownType(%d)", (int)-value);
    else
        (pgo_data(kind) == PGO_DATA_TYPE ? add_type_name : add_method_name)(name, dump->ids, (uint32_t)value,
                                                                            NAME_DOTNET_PGO);
    json_put_text(&dump->json, key, buf_str(name));
}

static void add_element(Dump *dump, const SchemaElement *element) {
    JsonWriter *json = &dump->json;
    json_open(json, NULL, '{');
    json_put_integer(json, "ILOffset", element->il_offset);
    add_kind(json_put_raw(json, "InstrumentationKind"), element->kind);
    json_put_integer(json, "Other", element->other);
    if (element->values && element->count > 1) {
        json_open(json, "Data", '[');
        for (int32_t i = 0; i < element->count; i++)
            add_value_as_text(dump, NULL, element->kind, element->values[i]);
        json_close(json, ']');
    } else if (element->values && pgo_holds_handles(element->kind)) {
        add_value_as_text(dump, "Data", element->kind, element->values[0]);
    } else if (element->values) {
        json_put_integer(json, "Data", element->values[0]);
    }
    json_close(json, '}');
}

static void add_data(Dump *dump, const MethodData *data) {
    JsonWriter *json = &dump->json;
    if (data->call_count) {
        json_open(json, "CallWeights", '[');
        for (uint32_t i = 0; i < data->call_count; i++) {
            json_open(json, NULL, '{');
            add_method(dump, data->calls[i].callee);
            json_put_integer(json, "Weight", data->calls[i].weight);
            json_close(json, '}');
        }
        json_close(json, ']');
    }
    if (data->exclusive_weight != 0)
        json_put_real(json, "ExclusiveWeight", data->exclusive_weight);
    if (data->schema_count) {
        json_open(json, "InstrumentationData", '[');
        for (uint32_t i = 0; i < data->schema_count; i++)
            add_element(dump, &data->schema[i]);
        json_close(json, ']');
    }
}

typedef struct Methods {
    const Identities *ids;
    const Profile *profile;
    uint32_t *order;
    U32Vec part_starts; // in `order`, and then its end
    JsonWriter json;    // as it stands before the first method
} Methods;

static void add_methods(void *context, size_t part, Buf *out) {
    const Methods *methods = context;
    const Profile *profile = methods->profile;
    Dump dump = {.ids = methods->ids, .json = methods->json};
    dump.json.out = out;
    dump.json.place = part ? JSON_AFTER_VALUE : dump.json.place;
    uint32_t *order = methods->order + methods->part_starts.items[part];
    size_t count = methods->part_starts.items[part + 1] - methods->part_starts.items[part];
    order_within_owners(dump.ids, profile->methods.items, order, count);
    for (size_t i = 0; i < count; i++) {
        json_open(&dump.json, NULL, '{');
        add_method(&dump, profile->methods.items[order[i]]);
        if (profile->data.items[order[i]])
            add_data(&dump, profile->data.items[order[i]]);
        json_close(&dump.json, '}');
    }
    buf_free(&dump.name);
    buf_free(&dump.owner.text);
}

void mibc_export_json(const Identities *ids, const Profile *profile, Sink *sink) {
    enum { METHODS_IN_A_PART = 512 };
    size_t count = profile->methods.count;
    Methods methods = {ids, profile, order_by_owner(ids, profile->methods.items, count),
                       .json = {.out = &sink->buf, .style = JSON_STYLE_INDENTED}};
    VEC_PUSH(&methods.part_starts, 0);
    for (size_t at = 0; at < count;) {
        at = end_of_owner(ids, profile->methods.items, methods.order, MIN_OF(at + METHODS_IN_A_PART, count) - 1, count);
        VEC_PUSH(&methods.part_starts, (uint32_t)at);
    }
    json_open(&methods.json, NULL, '{');
    json_open(&methods.json, "Methods", '[');
    parts_write(methods.part_starts.count - 1, add_methods, &methods, sink);
    methods.json.place = count ? JSON_AFTER_VALUE : methods.json.place;
    json_close(&methods.json, ']');
    json_close(&methods.json, '}');
    buf_char(&sink->buf, '\n');
    VEC_FREE(&methods.part_starts);
    free(methods.order);
}
