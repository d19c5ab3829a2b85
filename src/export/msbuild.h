// The MSBuild file that makes `dotnet publish` precompile an app as a tuning did.
#pragma once

#include "base/vec.h"
#include "model/profile.h"
#include "model/recipe.h"
#include "model/runtime_settings.h"

// An assembly that is not simply compiled whole.
typedef struct TunedAssembly {
    const char *file; // NULL for the project's own, whatever it is called
    NameId name;
    bool is_left_out;
    Recipe recipe;
    const Profile *profile; // its methods
} TunedAssembly;

typedef struct TunedProject {
    bool precompiles, is_composite, preloads;
    const char *rid, *profile_name; // the profile lies beside the file
    unsigned runtime_major;
    SettingSet settings;
    VEC(TunedAssembly) assemblies;
    U32Vec unfit_lenders;           // the framework's assemblies that have a module initializer, as NameIds
    const U32Vec *generics_lenders; // the app's assemblies that lend to the image of generics; NULL without that image
} TunedProject;

void msbuild_export(Buf *out, const Identities *ids, const TunedProject *project);
