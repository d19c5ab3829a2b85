// The assemblies that a published app loads as code on one platform, with those of its frameworks. Other files may be
// assemblies too, for a browser or for another system, and are no part of this.
#pragma once

#include "import/apps/app_runtime.h"
#include "import/metadata/assemblies.h"

// The precompiled code that an assembly came with.
typedef enum NativeCode {
    NATIVE_NONE,
    NATIVE_FOREIGN,  // for another platform
    NATIVE_OUTDATED, // for another version of the runtime
    NATIVE_PARTIAL,  // only some of its methods
    NATIVE_WHOLE,
    NATIVE_COMPOSITE, // it lies in an image of several assemblies
} NativeCode;

typedef struct CodeAssembly {
    Assembly *assembly;
    // Where its bytes lie in the app's folder, as "/NAME/NAME.dll". NULL in a shared framework, and for one that the
    // folder only links to.
    const char *stored_at;
    NativeCode native;
    bool is_framework;    // Microsoft's runtime, shared or in a self-contained app
    bool is_project;      // it is the entry assembly, or .deps.json says that it was built with the app
    bool is_plug_in;      // the app loads it by path, perhaps into a load context of its own
    bool can_be_compiled; // it has methods, and all are IL
    bool has_initializer; // code that must run before any other of its own
    bool is_signed;       // with Authenticode
    // Changes with its bytes, and with those of all the assemblies that it refers to, directly or not.
    uint64_t fingerprint;
} CodeAssembly;

// Zero it first.
typedef struct AppCode {
    Platform platform;
    VEC(CodeAssembly) assemblies; // the entry assembly comes first
    AssemblySet *set;
    Map by_name; // a NameId to the position, from 1, of the one that the runtime loads by that name
    Arena arena;
} AppCode;

// `frameworks` are those for the platform, which need not be the one that the app ran on.
bool app_code_read(AppCode *code, const PublishedApp *app, const AppRuntime *runtime, const Platform *platform,
                   const SharedFrameworks *frameworks, Identities *ids, Error *error);
void app_code_free(AppCode *code);

// Gives the name in a row of the assembly's AssemblyRef table.
NameId assembly_reference_name(Identities *ids, const Assembly *assembly, uint32_t row);

// Whether a string literal of the app or of its packages contains this ASCII text.
bool app_code_has_literal(const AppCode *code, const char *text);

// NULL if there is none.
static inline const CodeAssembly *app_code_named(const AppCode *code, NameId name) {
    uint32_t position = map_get(&code->by_name, name);
    return position ? &code->assemblies.items[position - 1] : NULL;
}

// Whether a native program holds the assembly as part of the app, rather than of the framework or not at all.
static inline bool assembly_is_compiled_in(const CodeAssembly *assembly) {
    return !assembly->is_framework && !assembly->is_plug_in;
}
