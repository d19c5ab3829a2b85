// A type's name as someone writes it in a budget. A ban that matches nothing passes, so every usual spelling must fit:
// with or without namespaces, List<T> or List<> for all instantiations, int or System.Int32, "+" or ".".
#pragma once

#include "base/buf.h"
#include "model/identity.h"

typedef struct TypePattern {
    Buf exact, in_any_namespace; // for name_fits
    Buf bare_name, plain_name;
} TypePattern;

TypePattern type_pattern(Identities *ids, Str typed);
// A readable name also fits without its arguments, and by the types around it.
bool type_pattern_fits(TypePattern *pattern, Str name);
void type_pattern_free(TypePattern *pattern);
