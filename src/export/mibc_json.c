// The keys, value forms and indentation are dotnet-pgo's.
#include "export/mibc.h"

#include "codec/json.h"
#include "model/names.h"
#include "model/order.h"

typedef struct Dump {
    const Identities *ids;
    Buf *out;
    Buf name;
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
    add_method_name(&dump->name, dump->ids, method, NAME_DOTNET_PGO);
    buf_json_string(dump->out, buf_str(&dump->name));
}

static void add_value_as_text(Dump *dump, int32_t kind, int64_t value) {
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
    buf_json_string(dump->out, buf_str(name));
}

static void add_element(Dump *dump, const SchemaElement *element) {
    Buf *out = dump->out;
    buf_text(out, "\n        {\n          \"ILOffset\": ");
    buf_decimal(out, element->il_offset);
    buf_text(out, ",\n          \"InstrumentationKind\": ");
    add_kind(out, element->kind);
    buf_text(out, ",\n          \"Other\": ");
    buf_decimal(out, element->other);
    if (element->values)
        buf_text(out, ",\n          \"Data\": ");
    if (element->values && element->count > 1) {
        for (int32_t i = 0; i < element->count; i++) {
            buf_text(out, i ? ",\n            " : "[\n            ");
            add_value_as_text(dump, element->kind, element->values[i]);
        }
        buf_text(out, "\n          ]");
    } else if (element->values && pgo_holds_handles(element->kind)) {
        add_value_as_text(dump, element->kind, element->values[0]);
    } else if (element->values) {
        buf_decimal(out, element->values[0]);
    }
    buf_text(out, "\n        }");
}

static void add_data(Dump *dump, const MethodData *data) {
    Buf *out = dump->out;
    for (uint32_t i = 0; i < data->call_count; i++) {
        buf_text(out, i ? "," : ",\n      \"CallWeights\": [");
        buf_text(out, "\n        {\n          \"Method\": ");
        add_method(dump, data->calls[i].callee);
        buf_text(out, ",\n          \"Weight\": ");
        buf_decimal(out, data->calls[i].weight);
        buf_text(out, i + 1 < data->call_count ? "\n        }" : "\n        }\n      ]");
    }
    if (data->exclusive_weight != 0) {
        buf_text(out, ",\n      \"ExclusiveWeight\": ");
        buf_json_real(out, data->exclusive_weight);
    }
    for (uint32_t i = 0; i < data->schema_count; i++) {
        buf_text(out, i ? "," : ",\n      \"InstrumentationData\": [");
        add_element(dump, &data->schema[i]);
    }
    if (data->schema_count)
        buf_text(out, "\n      ]");
}

void mibc_export_json(const Identities *ids, const Profile *profile, Sink *sink) {
    Dump dump = {.ids = ids, .out = &sink->buf};
    uint32_t *order = order_methods(ids, profile->methods.items, profile->methods.count);
    buf_text(dump.out, "{\n  \"Methods\": [");
    for (size_t i = 0; i < profile->methods.count && sink_pump(sink); i++) {
        buf_text(dump.out, i ? ",\n    {\n      \"Method\": " : "\n    {\n      \"Method\": ");
        add_method(&dump, profile->methods.items[order[i]]);
        if (profile->data.items[order[i]])
            add_data(&dump, profile->data.items[order[i]]);
        buf_text(dump.out, "\n    }");
    }
    buf_text(dump.out, profile->methods.count ? "\n  ]\n}\n" : "]\n}\n");
    free(order);
    buf_free(&dump.name);
}
