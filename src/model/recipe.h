// How an app is precompiled. crossgen2's options and the MSBuild lines both come from this.
#pragma once

#include "base/buf.h"

typedef struct Recipe {
    bool is_partial; // only the profile's methods
    // Generic code of other assemblies is compiled into the entry assembly, and methods inline across assemblies.
    // The runtime checks each borrowed method's IL before using the code, so a patched runtime stays correct.
    bool crosses_modules;
    bool is_composite;   // one image for the app and its own runtime
    bool keeps_the_rest; // with a profile: what it lacks is compiled too, as in an app that came precompiled
    bool uses_counts;    // the profile has counts, and its weights order the methods
} Recipe;

// Appends the options that MSBuild has no property for, each followed by `separator`.
void recipe_add_options(Buf *out, Recipe recipe, Str entry_assembly, char separator);
