// New identities from old ones. Each gives 0 where a part of the result is 0 or past the limits.
#pragma once

#include "model/identity.h"

// Replaces each leaf: a named or nested type, or a variable.
typedef struct Rewriter {
    Identities *ids;
    TypeId (*leaf)(void *context, TypeId type);
    void *context;
} Rewriter;

TypeId rewrite_type(const Rewriter *rewriter, TypeId type);
TypeListId rewrite_list(const Rewriter *rewriter, TypeListId list);
SignatureId rewrite_signature(const Rewriter *rewriter, SignatureId signature);
MethodId rewrite_method(const Rewriter *rewriter, MethodId method);

// What !n and !!n stand for. A variable past the end of its list stays.
typedef struct GenericContext {
    TypeListId type_arguments, method_arguments;
} GenericContext;

GenericContext method_context(const Identities *ids, MethodId method);
TypeId type_substitute(Identities *ids, TypeId type, GenericContext context);
// In the owner and the arguments; the signature is the definition's, and stays.
MethodId method_substitute(Identities *ids, MethodId method, GenericContext context);

// The form whose code the runtime shares: every reference type among the arguments becomes __Canon. The
// arguments must have come from a signature or a definition, which tell value types apart.
TypeId type_canonical(Identities *ids, TypeId type);
MethodId method_canonical(Identities *ids, MethodId method);
// With no arguments, on the owner's definition.
MethodId method_definition(Identities *ids, MethodId method);
