#include "model/rewrite.h"

#include "model/list_builder.h"

TypeListId rewrite_list(const Rewriter *rewriter, TypeListId list) {
    TypeList old = list_get(rewriter->ids, list);
    ListBuilder rewritten;
    list_start(&rewritten, old.count);
    for (uint32_t i = 0; i < old.count; i++)
        rewritten.items[i] = rewrite_type(rewriter, old.items[i]);
    return list_finish(&rewritten, rewriter->ids);
}

SignatureId rewrite_signature(const Rewriter *rewriter, SignatureId signature) {
    Signature parts = signature_get(rewriter->ids, signature);
    parts.result = rewrite_type(rewriter, parts.result);
    parts.parameters = rewrite_list(rewriter, parts.parameters);
    return ids_signature(rewriter->ids, parts);
}

TypeId rewrite_type(const Rewriter *rewriter, TypeId type) {
    Type parts = type_get(rewriter->ids, type);
    if (parts.kind == TYPE_INSTANCE) {
        TypeId definition = rewrite_type(rewriter, parts.definition);
        return ids_instance(rewriter->ids, definition, rewrite_list(rewriter, parts.arguments));
    }
    if (parts.kind == TYPE_FUNCTION_POINTER)
        parts.signature = rewrite_signature(rewriter, parts.signature);
    else if (kind_has_element(parts.kind))
        parts.element = rewrite_type(rewriter, parts.element);
    else
        return type ? rewriter->leaf(rewriter->context, type) : 0;
    if (parts.kind == TYPE_MODIFIED)
        parts.modifier = rewrite_type(rewriter, parts.modifier);
    return ids_type(rewriter->ids, parts);
}

static Method rewrite_instantiation(const Rewriter *rewriter, MethodId method) {
    Method parts = method_get(rewriter->ids, method);
    parts.owner = rewrite_type(rewriter, parts.owner);
    parts.arguments = rewrite_list(rewriter, parts.arguments);
    return parts;
}

MethodId rewrite_method(const Rewriter *rewriter, MethodId method) {
    Method parts = rewrite_instantiation(rewriter, method);
    parts.signature = rewrite_signature(rewriter, parts.signature);
    return ids_method(rewriter->ids, parts);
}

GenericContext method_context(const Identities *ids, MethodId method) {
    Method parts = method_get(ids, method);
    return (GenericContext){type_arguments(ids, parts.owner), parts.arguments};
}

typedef struct Substitution {
    const Identities *ids;
    GenericContext context;
} Substitution;

static TypeId substitute_leaf(void *context, TypeId type) {
    const Substitution *with = context;
    Type parts = type_get(with->ids, type);
    if (parts.kind != TYPE_VARIABLE && parts.kind != TYPE_METHOD_VARIABLE)
        return type;
    TypeList arguments = list_get(with->ids, parts.kind == TYPE_VARIABLE ? with->context.type_arguments
                                                                         : with->context.method_arguments);
    return parts.index < arguments.count ? arguments.items[parts.index] : type;
}

TypeId type_substitute(Identities *ids, TypeId type, GenericContext context) {
    return rewrite_type(&(Rewriter){ids, substitute_leaf, &(Substitution){ids, context}}, type);
}

MethodId method_substitute(Identities *ids, MethodId method, GenericContext context) {
    return ids_method(ids,
                      rewrite_instantiation(&(Rewriter){ids, substitute_leaf, &(Substitution){ids, context}}, method));
}

static TypeListId canonical_arguments(Identities *ids, TypeListId list) {
    TypeList old = list_get(ids, list);
    ListBuilder shared;
    list_start(&shared, old.count);
    for (uint32_t i = 0; i < old.count; i++) {
        TypeId argument = old.items[i];
        uint32_t kind = type_get(ids, argument).kind;
        bool is_reference = kind >= TYPE_NAMED && kind <= TYPE_ARRAY && !type_is_value_type(ids, argument);
        shared.items[i] = is_reference ? TYPE_ID_CANON : type_canonical(ids, argument);
    }
    return list_finish(&shared, ids);
}

TypeId type_canonical(Identities *ids, TypeId type) {
    Type parts = type_get(ids, type);
    return parts.kind == TYPE_INSTANCE ? ids_instance(ids, parts.definition, canonical_arguments(ids, parts.arguments))
                                       : type;
}

MethodId method_canonical(Identities *ids, MethodId method) {
    Method parts = method_get(ids, method);
    parts.owner = type_canonical(ids, parts.owner);
    parts.arguments = canonical_arguments(ids, parts.arguments);
    return ids_method(ids, parts);
}

MethodId method_definition(Identities *ids, MethodId method) {
    Method parts = method_get(ids, method);
    Type owner = type_get(ids, parts.owner);
    parts.owner = owner.kind == TYPE_INSTANCE ? owner.definition : parts.owner;
    parts.arguments = 0;
    return ids_method(ids, parts);
}
