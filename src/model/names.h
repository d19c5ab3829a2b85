// Writes identities as names, for people and for patterns. Two methods may have the same name, so join on ids instead.
#pragma once

#include "base/buf.h"
#include "model/identity.h"

typedef enum NameStyle {
    // System.Collections.Generic.List<App.Order>.Insert(int, Order)
    NAME_READABLE,
    // [S.P.CoreLib]System.Collections.Generic.List`1<App.Order>.Insert(int32,Order)
    NAME_DOTNET_PGO,
} NameStyle;

// Returns the C# keyword of a primitive type, such as "int", or empty text for any other type.
Str type_keyword(TypeId type);
// Returns the primitive type that a word such as "int", "Int32" or "System.Int32" stands for, or 0.
TypeId primitive_named(const Identities *ids, Str word);

void add_type_name(Buf *out, const Identities *ids, TypeId type, NameStyle style);
void add_method_name(Buf *out, const Identities *ids, MethodId method, NameStyle style);
// Appends a method's name without its owner, as in Insert(int, Order).
void add_member_name(Buf *out, const Identities *ids, MethodId method, NameStyle style);

// An OwnerName keeps the name of the latest type, since the members of a type tend to follow each other. A zeroed one
// is empty, and the caller frees its text. It must always be used with the same style.
typedef struct OwnerName {
    TypeId type;
    Buf text;
} OwnerName;

// The text ends in NUL, and lasts until the next call.
Str owner_name(OwnerName *latest, const Identities *ids, TypeId type, NameStyle style);
// It writes the same as add_method_name.
void add_method_name_in_turn(Buf *out, OwnerName *latest, const Identities *ids, MethodId method, NameStyle style);
