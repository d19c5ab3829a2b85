#include "model/order.h"

#include "base/sort.h"

static int compare_names(const Identities *ids, NameId a, NameId b) {
    return a == b ? 0 : str_compare(name_text(ids, a), name_text(ids, b));
}

static int compare_lists(const Identities *ids, TypeListId first, TypeListId second) {
    if (first == second)
        return 0;
    TypeList a = list_get(ids, first), b = list_get(ids, second);
    for (uint32_t i = 0; i < a.count && i < b.count; i++)
        if (a.items[i] != b.items[i])
            return compare_types(ids, a.items[i], b.items[i]);
    return COMPARE(a.count, b.count);
}

static int compare_signatures(const Identities *ids, SignatureId first, SignatureId second) {
    Signature a = signature_get(ids, first), b = signature_get(ids, second);
    if (a.parameters != b.parameters)
        return compare_lists(ids, a.parameters, b.parameters);
    if (a.result != b.result)
        return compare_types(ids, a.result, b.result);
    return a.header != b.header ? COMPARE(a.header, b.header) : COMPARE(a.generic_count, b.generic_count);
}

int compare_types(const Identities *ids, TypeId first, TypeId second) {
    if (first == second)
        return 0;
    Type a = type_get(ids, first), b = type_get(ids, second);
    if (a.kind != b.kind)
        return COMPARE(a.kind, b.kind);
    if (a.kind == TYPE_VARIABLE || a.kind == TYPE_METHOD_VARIABLE)
        return COMPARE(a.index, b.index);
    if (a.kind == TYPE_FUNCTION_POINTER)
        return compare_signatures(ids, a.signature, b.signature);
    if (a.element != b.element)
        return a.kind == TYPE_NAMED ? compare_names(ids, a.assembly, b.assembly)
                                    : compare_types(ids, a.element, b.element);
    switch (a.kind) {
    case TYPE_INSTANCE: return compare_lists(ids, a.arguments, b.arguments);
    case TYPE_ARRAY: return a.rank != b.rank ? COMPARE(a.rank, b.rank) : compare_names(ids, a.shape, b.shape);
    case TYPE_MODIFIED:
        return a.modifier != b.modifier ? compare_types(ids, a.modifier, b.modifier)
                                        : COMPARE(a.is_required, b.is_required);
    default:
        return a.name_space != b.name_space ? compare_names(ids, a.name_space, b.name_space)
                                            : compare_names(ids, a.name, b.name);
    }
}

int compare_methods(const Identities *ids, MethodId first, MethodId second) {
    Method a = method_get(ids, first), b = method_get(ids, second);
    if (a.owner != b.owner)
        return compare_types(ids, a.owner, b.owner);
    if (a.name != b.name)
        return compare_names(ids, a.name, b.name);
    return a.signature != b.signature ? compare_signatures(ids, a.signature, b.signature)
                                      : compare_lists(ids, a.arguments, b.arguments);
}

typedef struct MethodOrder {
    const Identities *ids;
    const MethodId *methods;
} MethodOrder;

static int type_order(const void *ids, uint32_t a, uint32_t b) { return compare_types(ids, a, b); }

static int position_order(const void *context, uint32_t a, uint32_t b) {
    const MethodOrder *by = context;
    return compare_methods(by->ids, by->methods[a], by->methods[b]);
}

uint32_t *order_by_owner(const Identities *ids, const MethodId *methods, size_t count) {
    uint32_t *ends = NEW_ARRAY(uint32_t, ids_type_limit(ids)), *positions = NEW_ARRAY(uint32_t, count);
    U32Vec owners = {0};
    for (size_t i = 0; i < count; i++) {
        TypeId owner = method_get(ids, methods[i]).owner;
        if (ends[owner]++ == 0)
            VEC_PUSH(&owners, owner);
    }
    sort_ids(owners.items, owners.count, type_order, ids);
    for (uint32_t i = 0, start = 0; i < owners.count; i++) {
        uint32_t size = ends[owners.items[i]];
        ends[owners.items[i]] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        positions[ends[method_get(ids, methods[i]).owner]++] = i;
    VEC_FREE(&owners);
    free(ends);
    return positions;
}

size_t end_of_owner(const Identities *ids, const MethodId *methods, const uint32_t *positions, size_t at,
                    size_t count) {
    TypeId owner = method_get(ids, methods[positions[at]]).owner;
    while (++at < count && method_get(ids, methods[positions[at]]).owner == owner)
        continue;
    return at;
}

void order_within_owners(const Identities *ids, const MethodId *methods, uint32_t *positions, size_t count) {
    for (size_t start = 0, end; start < count; start = end) {
        end = end_of_owner(ids, methods, positions, start, count);
        sort_ids(positions + start, end - start, position_order, &(MethodOrder){ids, methods});
    }
}

// Comparing types is the slow part, so each owner is sorted once and methods only within their owner.
uint32_t *order_methods(const Identities *ids, const MethodId *methods, size_t count) {
    uint32_t *positions = order_by_owner(ids, methods, count);
    order_within_owners(ids, methods, positions, count);
    return positions;
}
