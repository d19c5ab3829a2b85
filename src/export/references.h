// Turns identities into references in metadata that is being built, each at most once.
#pragma once

#include "format/ecma335/builder.h"
#include "model/identity.h"

// Zero-fill it and set the first two.
typedef struct References {
    const Identities *ids;
    MetadataBuilder *builder;

    U32Vec strings, assemblies; // by NameId
    U32Vec types, signatures, methods;
    U32Vec generic_members; // what MethodSpecs instantiate, by id in `generic_keys`
    QuadSet generic_keys;
    Buf blob;
} References;

// A TypeRef for a named or nested type, and otherwise a TypeSpec.
Token reference_type(References *references, TypeId type);
// A MemberRef, or a MethodSpec of one.
Token reference_method(References *references, MethodId method);
void references_free(References *references);
