#include "model/groups.h"

#include "base/sort.h"

NameId method_assembly(const Identities *ids, MethodId method) {
    TypeId definition = type_definition(ids, method_get(ids, method).owner);
    return definition && definition != TYPE_ID_CANON ? type_assembly(ids, definition) : ids->core_library;
}

bool method_is_instantiation(const Identities *ids, MethodId method) {
    return method_get(ids, method).arguments || type_arguments(ids, method_get(ids, method).owner);
}

static void collect(U32Vec *assemblies, const Identities *ids, TypeId type);

static void collect_list(U32Vec *assemblies, const Identities *ids, TypeListId list) {
    TypeList types = list_get(ids, list);
    for (uint32_t i = 0; i < types.count; i++)
        collect(assemblies, ids, types.items[i]);
}

static void collect(U32Vec *assemblies, const Identities *ids, TypeId type) {
    if (type <= TYPE_ID_CANON && type != TYPE_ID_STRING && type != TYPE_ID_OBJECT && type != TYPE_ID_TYPED_REFERENCE)
        return;
    Type parts = type_get(ids, type);
    if (kind_has_element(parts.kind)) {
        collect(assemblies, ids, parts.element);
    } else if (parts.kind == TYPE_FUNCTION_POINTER) {
        collect(assemblies, ids, signature_get(ids, parts.signature).result);
        collect_list(assemblies, ids, signature_get(ids, parts.signature).parameters);
    } else if (type_definition(ids, type)) {
        VEC_PUSH(assemblies, type_assembly(ids, type));
        collect_list(assemblies, ids, type_arguments(ids, type));
    }
}

static int name_order(const void *ids, uint32_t a, uint32_t b) {
    return str_compare(name_text(ids, a), name_text(ids, b));
}

static void add_name(Buf *text, const Identities *ids, NameId assembly) {
    buf_add_str(text, name_text(ids, assembly));
    buf_char(text, ';');
}

static uint32_t name_group(MethodGroups *groups, const Identities *ids, MethodId method) {
    U32Vec *others = &groups->others;
    others->count = groups->text.size = 0;
    collect(others, ids, method_get(ids, method).owner);
    collect_list(others, ids, method_get(ids, method).arguments);
    sort_ids(others->items, others->count, name_order, ids);
    NameId defining = method_assembly(ids, method);
    add_name(&groups->text, ids, defining);
    for (size_t i = 0; i < others->count; i++)
        if (others->items[i] != defining && (i == 0 || others->items[i] != others->items[i - 1]))
            add_name(&groups->text, ids, others->items[i]);
    return interner_add(&groups->names, buf_str(&groups->text));
}

uint32_t method_group(MethodGroups *groups, const Identities *ids, MethodId method) {
    Method parts = method_get(ids, method);
    if (parts.arguments)
        return name_group(groups, ids, method);
    VEC_EXTEND(&groups->by_owner, (size_t)parts.owner + 1);
    if (!groups->by_owner.items[parts.owner])
        groups->by_owner.items[parts.owner] = name_group(groups, ids, method);
    return groups->by_owner.items[parts.owner];
}

uint32_t assembly_group(MethodGroups *groups, const Identities *ids, NameId assembly) {
    groups->text.size = 0;
    add_name(&groups->text, ids, assembly);
    return interner_add(&groups->names, buf_str(&groups->text));
}

void method_groups_free(MethodGroups *groups) {
    interner_free(&groups->names);
    VEC_FREE(&groups->by_owner);
    VEC_FREE(&groups->others);
    buf_free(&groups->text);
}
