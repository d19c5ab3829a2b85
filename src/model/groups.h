// A profile lists its methods in groups, named after the assemblies that a compiler needs in order to compile
// them: "Defining;OtherA;OtherB;". crossgen2 reads only the groups whose assemblies it is compiling together.
#pragma once

#include "base/buf.h"
#include "model/identity.h"

// A zeroed MethodGroups is empty.
typedef struct MethodGroups {
    Interner names; // a group's id is its name's
    U32Vec by_owner, others;
    Buf text;
} MethodGroups;

// Returns the method's group. Its name lists the owner's assembly, and then those of all generic arguments in sorted
// order. Primitives and __Canon add no assembly.
uint32_t method_group(MethodGroups *groups, const Identities *ids, MethodId method);
// Returns the group that crossgen2 reads whenever it compiles this assembly, whatever else the methods in it name.
uint32_t assembly_group(MethodGroups *groups, const Identities *ids, NameId assembly);
void method_groups_free(MethodGroups *groups);
// Tells whether the method or its owner has type arguments.
bool method_is_instantiation(const Identities *ids, MethodId method);
// Returns the assembly that defines the method's owner. That assembly's image would hold the method's code.
NameId method_assembly(const Identities *ids, MethodId method);
