#include "export/mibc.h"

#include "export/library.h"
#include "format/ecma335/il.h"
#include "format/mibc/mibc.h"
#include "model/groups.h"
#include "model/order.h"

typedef struct Writer {
    Library library;
    Token tags[4];
} Writer;

typedef enum Tag { TAG_WEIGHT, TAG_CALLS, TAG_SCHEMA_START, TAG_SCHEMA_END } Tag;

static void add_tag(Writer *writer, Buf *code, Tag tag) {
    static const char *const texts[] = {MIBC_EXCLUSIVE_WEIGHT, MIBC_CALL_WEIGHTS, MIBC_SCHEMA_START, MIBC_SCHEMA_END};
    if (!writer->tags[tag])
        writer->tags[tag] = builder_user_string(&writer->library.builder, str_from(texts[tag]));
    il_add_token(code, IL_LDSTR, writer->tags[tag]);
}

static void add_weight(Buf *code, double weight) {
    if (weight >= INT32_MIN && weight <= INT32_MAX && weight == (int32_t)weight) {
        il_add_integer(code, (int32_t)weight);
    } else {
        buf_u8(code, IL_LDC_R8);
        buf_add(code, &weight, sizeof weight);
    }
}

static void add_element(Writer *writer, Buf *code, const SchemaElement *element) {
    const int32_t fields[] = {MIBC_HAS_ALL, element->il_offset, element->kind, element->count, element->other};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        il_add_integer(code, fields[i]);
    for (int32_t i = 0; element->values && i < element->count; i++) {
        int64_t value = element->values[i];
        if (!pgo_holds_handles(element->kind))
            il_add_integer(code, value);
        else if (value <= 0)
            il_add_integer(code, -value);
        else
            il_add_token(code, IL_LDTOKEN,
                         (pgo_data(element->kind) == PGO_DATA_TYPE ? reference_type : reference_method)(
                             &writer->library.references, (uint32_t)value));
    }
}

static void add_data(Writer *writer, Buf *code, const MethodData *data) {
    if (data->exclusive_weight != 0) {
        add_tag(writer, code, TAG_WEIGHT);
        add_weight(code, data->exclusive_weight);
    }
    if (data->call_count) {
        add_tag(writer, code, TAG_CALLS);
        il_add_integer(code, data->call_count);
    }
    for (uint32_t i = 0; i < data->call_count; i++) {
        il_add_token(code, IL_LDTOKEN, reference_method(&writer->library.references, data->calls[i].callee));
        il_add_integer(code, MIN_OF(data->calls[i].weight, INT32_MAX)); // readers take no wider number here
    }
    if (data->schema_count) {
        add_tag(writer, code, TAG_SCHEMA_START);
        for (uint32_t i = 0; i < data->schema_count; i++)
            add_element(writer, code, &data->schema[i]);
        add_tag(writer, code, TAG_SCHEMA_END);
    }
}

static void add_config(Writer *writer, const Profile *profile) {
    const Identities *ids = writer->library.references.ids;
    Buf code = {0};
    for (size_t i = 0; i < profile->config.count; i++) {
        il_add_token(&code, IL_LDSTR,
                     builder_user_string(&writer->library.builder, name_text(ids, profile->config.items[i].key)));
        il_add_token(&code, IL_LDSTR,
                     builder_user_string(&writer->library.builder, name_text(ids, profile->config.items[i].value)));
        buf_repeat(&code, IL_POP, 2);
    }
    buf_u8(&code, IL_RET);
    library_add_method(&writer->library, STR(MIBC_CONFIG), buf_span(&code));
    buf_free(&code);
}

// Neither a group nor the dictionary ends in ret: Mono's compiler asserts on one.
static void add_groups(Writer *writer, const Profile *profile) {
    const Identities *ids = writer->library.references.ids;
    MethodGroups groups = {0};
    VEC(Buf) codes = {0};
    uint32_t *order = order_methods(ids, profile->methods.items, profile->methods.count);
    for (size_t i = 0; i < profile->methods.count; i++) {
        MethodId method = profile->methods.items[order[i]];
        NameId home = map_get(&profile->homes, method);
        uint32_t group = home ? assembly_group(&groups, ids, home) : method_group(&groups, ids, method);
        VEC_EXTEND(&codes, (size_t)group + 1);
        Buf *code = &codes.items[group];
        il_add_token(code, IL_LDTOKEN, reference_method(&writer->library.references, method));
        if (profile->data.items[order[i]])
            add_data(writer, code, profile->data.items[order[i]]);
        buf_u8(code, IL_POP);
    }
    Buf dictionary = {0}, name = {0};
    for (uint32_t group = 1; group < codes.count; group++) {
        if (!codes.items[group].size)
            continue;
        Str assemblies = interner_get(&groups.names, group);
        name.size = 0;
        buf_printf(&name, "Assemblies_%.200s_%u", assemblies.data, group);
        il_add_token(&dictionary, IL_LDSTR, builder_user_string(&writer->library.builder, assemblies));
        il_add_token(&dictionary, IL_LDTOKEN,
                     library_add_method(&writer->library, buf_str(&name), buf_span(&codes.items[group])));
        buf_u8(&dictionary, IL_POP);
        buf_free(&codes.items[group]);
    }
    library_add_method(&writer->library, STR(MIBC_DICTIONARY), buf_span(&dictionary));
    buf_free(&dictionary);
    buf_free(&name);
    VEC_FREE(&codes);
    method_groups_free(&groups);
    free(order);
}

static bool config_fits(const Identities *ids, const Profile *profile) {
    for (size_t i = 0; i < profile->config.count; i++)
        if (name_text(ids, profile->config.items[i].key).size > MIBC_LONGEST_TEXT ||
            name_text(ids, profile->config.items[i].value).size > MIBC_LONGEST_TEXT)
            return false;
    return profile->config.count <= MIBC_MOST_SETTINGS;
}

bool mibc_export(const Identities *ids, const Profile *profile, Str assembly_name, Buf *image, Error *error) {
    if (!config_fits(ids, profile))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "the profile's settings, such as its system and runtime, pass the limits of 1,000 entries and "
                    "4,096 bytes each");
    Writer writer = {0};
    library_begin(&writer.library, ids);
    if (profile->config.count)
        add_config(&writer, profile);
    add_groups(&writer, profile);
    return library_finish(&writer.library, assembly_name, image, error);
}
