// Chooses the instantiations that get an image of their own, because no assembly of the app can hold them. Most of them
// combine two of the app's assemblies. The runtime ignores that image until the start-up hook turns it on, and the hook
// does so only if the assemblies that its code depends on are unchanged. Any assembly can therefore still be replaced.
#pragma once

#include "import/apps/app_code.h"
#include "model/profile.h"

// A zeroed Generics is empty.
typedef struct Generics {
    Profile methods;
    U32Vec sources; // the app's assemblies that define the methods or their type arguments, as NameIds
    U32Vec lenders; // those of the sources whose code may be copied into the image
    Buf library;    // the assembly that is to be compiled into the image; empty if there are no methods
} Generics;

// `jitted` has the methods that the build without this image leaves to the JIT.
bool generics_choose(Generics *generics, Identities *ids, const AppCode *code, const Profile *jitted, Error *error);
// Leaves it empty.
void generics_free(Generics *generics);
