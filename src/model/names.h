// Identities as text. Names are for people and for patterns; two methods may share one, so join on ids.
#pragma once

#include "base/buf.h"
#include "model/identity.h"

typedef enum NameStyle {
    // System.Collections.Generic.List<App.Order>.Insert(int, Order)
    NAME_READABLE,
    // [S.P.CoreLib]System.Collections.Generic.List`1<App.Order>.Insert(int32,Order)
    NAME_DOTNET_PGO,
} NameStyle;

// What readable names call a primitive inside another name, such as "int". Empty for any other type.
Str type_keyword(TypeId type);
// The primitive that "int", "Int32" or "System.Int32" stands for, or 0.
TypeId primitive_named(const Identities *ids, Str word);

void add_type_name(Buf *out, const Identities *ids, TypeId type, NameStyle style);
void add_method_name(Buf *out, const Identities *ids, MethodId method, NameStyle style);
// Without its owner: Insert(int, Order)
void add_member_name(Buf *out, const Identities *ids, MethodId method, NameStyle style);
