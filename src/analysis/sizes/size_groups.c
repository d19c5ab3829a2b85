#include "analysis/sizes/size_groups.h"

#include "model/names.h"
#include "model/rewrite.h"

// These stand for what has no generic definition, and for ReadyToRun code whose methods could not be named.
enum { NOT_GENERIC = SIZE_KIND_COUNT, UNNAMED_METHODS };

static const struct {
    const char *name, *rest;
} kinds[UNNAMED_METHODS + 1] = {
    [SIZE_METHOD] = {"method", "(methods of no type)"},
    [SIZE_TYPE] = {"type", "(function pointers)"},
    [SIZE_FIELD_DATA] = {"field-data", "(field data)"},
    [SIZE_FROZEN_OBJECT] = {"frozen-object", "(frozen objects)"},
    [SIZE_STRING] = {"string", "(string literals)"},
    [SIZE_RESOURCE] = {"resource", "(resources)"},
    [SIZE_BLOB] = {"blob", "(runtime data)"},
    [SIZE_FOLDED] = {"folded", "(folded methods of no type)"},
    [SIZE_FILE] = {"file", "(headers and padding)"},
    [SIZE_IL] = {"il", "(IL of no type)"},
    [SIZE_METADATA] = {"metadata", "(shared metadata)"},
    [SIZE_PRECOMPILED] = {"precompiled", "(tables of precompiled code)"},
    [SIZE_SATELLITE] = {"satellite", "(satellite assemblies)"},
    [SIZE_NATIVE] = {"native", "(native code and data)"},
    [SIZE_SYMBOLS] = {"symbols", "(symbols)"},
    [SIZE_DOCUMENTATION] = {"documentation", "(documentation)"},
    [SIZE_CONTENT] = {"content", "(other files)"},
    [NOT_GENERIC] = {NULL, "(not generic)"},
    [UNNAMED_METHODS] = {NULL, "(unnamed methods)"},
};

Grouping grouping_below(Grouping by) {
    switch (by) {
    case BY_KIND:
    case BY_PACKAGE: return BY_ASSEMBLY;
    case BY_FILE: return BY_NAMESPACE;
    case BY_GENERIC: return BY_TYPE;
    default: return by < BY_METHOD ? by + 1 : BY_METHOD;
    }
}

// Any two ids as one.
static uint32_t pair_id(const Sizes *sizes, uint32_t first, uint32_t second) {
    return ids_list(sizes->ids, (uint32_t[]){first, second}, 2);
}

static GroupKey part_key(const Sizes *sizes, SizeFile file, NameId part) {
    return key_pair(GROUP_PART, pair_id(sizes, 1 + (file.is_top ? 0 : file.path), 1 + part));
}

static GroupKey own_key(const Sizes *sizes, const SizeItem *item) {
    if (item->is_part)
        return part_key(sizes, size_file(sizes, item), item->subject);
    switch (item->kind) {
    case SIZE_METHOD:
    case SIZE_IL:
    case SIZE_PRECOMPILED:
    case SIZE_FOLDED: return key_pair(GROUP_METHOD, item->subject);
    case SIZE_METADATA:
    case SIZE_TYPE: return key_pair(GROUP_TYPE_DATA, item->subject);
    case SIZE_FIELD_DATA: return key_pair(GROUP_FIELD_DATA, item->subject);
    case SIZE_RESOURCE: return key_pair(GROUP_RESOURCE, pair_id(sizes, item->related, item->subject));
    case SIZE_BLOB: return key_pair(GROUP_BLOB, item->subject);
    case SIZE_FILE: return key_pair(GROUP_FILE, item->subject);
    default:
        // The objects of a static constructor are numbered as they are allocated, which is no identity.
        if (item->owner)
            return key_pair(GROUP_STATIC_OBJECTS, pair_id(sizes, item->owner, item->subject));
        return key_pair(item->kind == SIZE_STRING ? GROUP_STRING : GROUP_FROZEN_OBJECT,
                        ids_name(sizes->ids, size_node_name(sizes, item)));
    }
}

static GroupKey generic_key(const Sizes *sizes, const SizeItem *item) {
    Type owner = type_get(sizes->ids, item->owner);
    if (owner.kind == TYPE_INSTANCE)
        return key_pair(GROUP_GENERIC_TYPE, owner.definition);
    // A definition has data of its own, and in an assembly it has all of the IL.
    if ((item->kind == SIZE_TYPE || item->kind == SIZE_METADATA || item->kind == SIZE_IL) &&
        (owner.kind == TYPE_NAMED || owner.kind == TYPE_NESTED)) {
        for (Type part = owner;; part = type_get(sizes->ids, part.enclosing)) {
            if (strchr(name_text(sizes->ids, part.name).data, '`'))
                return key_pair(GROUP_GENERIC_TYPE, item->owner);
            if (part.kind != TYPE_NESTED)
                break;
        }
    }
    if (size_is_method(item) && method_get(sizes->ids, item->subject).arguments)
        return key_pair(GROUP_GENERIC_METHOD, method_definition(sizes->ids, item->subject));
    return key_pair(GROUP_REST, NOT_GENERIC);
}

// Returns 0 where the item is grouped as it would be outside a deployment.
static GroupKey key_in_file(const Sizes *sizes, const SizeItem *item, Grouping by) {
    SizeFile file = size_file(sizes, item);
    if (by == BY_ASSEMBLY && file.assembly)
        return key_pair(GROUP_ASSEMBLY, file.assembly);
    if (!item->is_part || by == BY_GENERIC)
        return 0;
    // A program that is all or most of a deployment would otherwise be a single row.
    if (by >= BY_TYPE || file.role == ROLE_NATIVE_AOT || (file.is_top && file.role != ROLE_ASSEMBLY))
        return own_key(sizes, item);
    // Outside Windows, an app's launcher has the very name of its assembly.
    if (by == BY_ASSEMBLY && file.role == ROLE_NATIVE)
        return part_key(sizes, file, ids_name(sizes->ids, STR("native")));
    return by == BY_ASSEMBLY ? key_pair(GROUP_PATH, file.path) : key_pair(GROUP_REST, item->kind);
}

GroupKey group_key(const Sizes *sizes, const SizeItem *item, Grouping by) {
    if (by == BY_KIND)
        return key_pair(GROUP_SIZE_KIND, item->kind);
    if (by == BY_PACKAGE)
        return key_pair(GROUP_PACKAGE, size_file(sizes, item).package);
    if (by == BY_FILE)
        return key_pair(GROUP_PATH, size_file(sizes, item).path);
    if (item->is_part && !item->file)
        return key_pair(GROUP_REST, UNNAMED_METHODS);
    GroupKey key = item->file ? key_in_file(sizes, item, by) : 0;
    if (key)
        return key;
    if (by == BY_METHOD || (item->kind == SIZE_FILE && !item->is_part))
        return own_key(sizes, item);
    if (by == BY_GENERIC)
        return generic_key(sizes, item);
    if (by == BY_TYPE && item->owner)
        return key_pair(GROUP_TYPE, item->owner);
    if (by == BY_TYPE && (item->kind == SIZE_BLOB || item->kind == SIZE_RESOURCE))
        return own_key(sizes, item);
    if (by == BY_ASSEMBLY && item->kind == SIZE_RESOURCE)
        return key_pair(GROUP_ASSEMBLY, item->related);
    Type home = type_outermost(sizes->ids, item->owner);
    if (home.kind != TYPE_NAMED)
        return key_pair(GROUP_REST, item->kind);
    return by == BY_ASSEMBLY ? key_pair(GROUP_ASSEMBLY, home_assembly(sizes->ids, home))
                             : key_pair(GROUP_NAMESPACE, home.name_space);
}

// The compiler keeps a literal's first characters, made safe for a linker, and adds a SHA-256 if that changed it.
static void add_literal(Buf *out, Str node) {
    enum { HASH_SIZE = 1 + 64, HASH_SHOWN = 1 + 8 };
    const Str prefix = STR(LITERAL_MARK);
    ptrdiff_t start = str_find(node, prefix);
    Str text = start < 0 ? node : (Str){node.data + start + prefix.size, node.size - (size_t)start - prefix.size};
    size_t kept = text.size >= HASH_SIZE ? text.size - HASH_SIZE : text.size;
    buf_printf(out, "\"%.*s\"", (int)kept, text.data);
    if (kept < text.size)
        buf_printf(out, " #%.*s", HASH_SHOWN - 1, text.data + kept + 1);
}

static void add_part(Buf *out, const Identities *ids, TypeList path_and_part) {
    Str path = name_text(ids, path_and_part.items[0] - 1), part = name_text(ids, path_and_part.items[1] - 1);
    if (!path.size)
        buf_printf(out, "(file: %s)", part.size ? part.data : "content");
    else
        buf_printf(out, part.size ? "%s (%s)" : "%s%s", path.data, part.data);
}

void add_group_name(Buf *out, const Sizes *sizes, GroupKey key, const SizeItem *item) {
    const Identities *ids = sizes->ids;
    uint32_t id = (uint32_t)key;
    switch (group_kind(key)) {
    case GROUP_NAMESPACE: buf_add_str(out, id ? name_text(ids, id) : STR("(global namespace)")); break;
    case GROUP_TYPE:
    case GROUP_GENERIC_TYPE: add_type_name(out, ids, id, NAME_READABLE); break;
    case GROUP_METHOD:
    case GROUP_GENERIC_METHOD: add_method_name(out, ids, id, NAME_READABLE); break;
    case GROUP_TYPE_DATA:
        add_type_name(out, ids, id, NAME_READABLE);
        buf_text(out, item->kind == SIZE_METADATA ? " (metadata)" : " (type data)");
        break;
    case GROUP_FIELD_DATA:
        add_type_name(out, ids, item->owner, NAME_READABLE);
        buf_printf(out, ".%s (field data)", name_text(ids, field_get(ids, id).name).data);
        break;
    case GROUP_STATIC_OBJECTS:
        add_type_name(out, ids, item->owner, NAME_READABLE);
        buf_text(out, " (frozen ");
        add_type_name(out, ids, item->subject, NAME_READABLE);
        buf_char(out, ')');
        break;
    case GROUP_FROZEN_OBJECT:
        buf_printf(out, "%s (frozen ", name_text(ids, id).data);
        add_type_name(out, ids, item->subject, NAME_READABLE);
        buf_char(out, ')');
        break;
    case GROUP_STRING: add_literal(out, name_text(ids, id)); break;
    case GROUP_RESOURCE: buf_printf(out, "%s (resource)", name_text(ids, item->subject).data); break;
    case GROUP_BLOB: buf_printf(out, "%s (runtime data)", name_text(ids, id).data); break;
    case GROUP_FILE: buf_printf(out, "(file: %s)", name_text(ids, id).data); break;
    case GROUP_SIZE_KIND: buf_text(out, kinds[id].name); break;
    case GROUP_REST: buf_text(out, kinds[id].rest); break;
    case GROUP_PART: add_part(out, ids, list_get(ids, id)); break;
    case GROUP_PACKAGE: buf_add_str(out, id ? name_text(ids, id) : STR("(no package)")); break;
    case GROUP_PATH:
    case GROUP_ASSEMBLY: buf_add_str(out, name_text(ids, id)); break;
    }
}

const char *group_kind_name(GroupKey key) {
    static const char *const names[] = {
        [GROUP_ASSEMBLY] = "assembly",
        [GROUP_NAMESPACE] = "namespace",
        [GROUP_TYPE] = "type",
        [GROUP_METHOD] = "method",
        [GROUP_GENERIC_TYPE] = "generic-type",
        [GROUP_GENERIC_METHOD] = "generic-method",
        [GROUP_TYPE_DATA] = "type-data",
        [GROUP_FIELD_DATA] = "field-data",
        [GROUP_STATIC_OBJECTS] = "frozen-object",
        [GROUP_FROZEN_OBJECT] = "frozen-object",
        [GROUP_STRING] = "string",
        [GROUP_RESOURCE] = "resource",
        [GROUP_BLOB] = "blob",
        [GROUP_FILE] = "file",
        [GROUP_PART] = "part",
        [GROUP_PATH] = "path",
        [GROUP_PACKAGE] = "package",
        [GROUP_SIZE_KIND] = "kind",
        [GROUP_REST] = "other",
    };
    return names[group_kind(key)];
}

NameId group_assembly(const Sizes *sizes, GroupKey key, const SizeItem *item) {
    GroupKind kind = group_kind(key);
    if (kind == GROUP_PATH)
        return size_file(sizes, item).assembly;
    return kind == GROUP_NAMESPACE || kind >= GROUP_SIZE_KIND ? 0 : size_assembly(sizes, item);
}

uint32_t groups_add(Groups *groups, const Sizes *sizes, uint32_t item, Grouping by) {
    enum { ITEMS_AHEAD = 16 };
    if (groups->is_dense && by != BY_METHOD && item + ITEMS_AHEAD < sizes->items.count)
        type_prefetch(sizes->ids, sizes->items.items[item + ITEMS_AHEAD].owner);
    GroupKey key = group_key(sizes, &sizes->items.items[item], by);
    U32Vec *dense = &groups->dense_positions[group_kind(key)];
    if (groups->is_dense)
        VEC_EXTEND(dense, (size_t)(uint32_t)key + 1);
    uint32_t *position = groups->is_dense ? &dense->items[(uint32_t)key] : map_slot(&groups->positions, key);
    if (!*position) {
        VEC_PUSH(&groups->list, (Group){.key = key, .first_item = item});
        *position = (uint32_t)groups->list.count;
    }
    Group *group = &groups->list.items[*position - 1];
    group->bytes += sizes->items.items[item].bytes;
    group->item_count++;
    return *position - 1;
}

void groups_free(Groups *groups) {
    VEC_FREE(&groups->list);
    map_free(&groups->positions);
    for (size_t kind = 0; kind < COUNT_OF(groups->dense_positions); kind++)
        VEC_FREE(&groups->dense_positions[kind]);
}

void shorten_name(Buf *text, size_t start, size_t longest) {
    const Str gap = STR("...");
    if (longest <= 2 * gap.size || text->size - start <= longest)
        return;
    size_t head = start + longest / 2 - gap.size, tail = text->size - longest / 2;
    while (head > start && (text->data[head] & 0xC0) == 0x80)
        head--;
    while (tail < text->size && (text->data[tail] & 0xC0) == 0x80)
        tail++;
    memcpy(text->data + head, gap.data, gap.size);
    memmove(text->data + head + gap.size, text->data + tail, text->size - tail);
    text->size -= tail - head - gap.size;
}
