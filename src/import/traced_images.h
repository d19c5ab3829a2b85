// The ReadyToRun images of a traced process.
#pragma once

#include "import/r2r_image.h"
#include "import/runtime_ids.h"

typedef struct TracedModule {
    Assembly *assembly;            // NULL if the traced build was not found
    const PrecompiledImage *image; // the one with its code, which may be composite; or NULL
    bool is_il_only;               // known to have no precompiled code
    bool uses_image;               // the runtime accepted the image as a whole
    bool is_framework;             // it came precompiled with .NET, apart from the app
} TracedModule;

typedef struct TracedImage {
    PrecompiledImage image;
    int64_t loaded_ticks;
} TracedImage;

typedef struct TracedImages {
    const TraceModules *traced;
    TracedModule *modules;
    Map module_by_address; // of a TraceModule, from 1
    VEC(TracedImage *) images;
    Map image_by_instantiation; // the first loaded, from 1
} TracedImages;

// `runtime` is sealed. Free the result even after a failure.
bool traced_images_open(TracedImages *images, Identities *ids, AssemblySet *assemblies, RuntimeIds *runtime,
                        Error *error);
void traced_images_free(TracedImages *images);

// NULL for a module that the trace does not describe.
const TracedModule *traced_module(const TracedImages *images, uint64_t id, int64_t ticks);
// An image that had been loaded by then and has code for this canonical instantiation, or NULL.
const PrecompiledImage *traced_image_with(const TracedImages *images, MethodId method, int64_t ticks);
// Whether the module's image may depend on the inside of this assembly.
bool traced_bubble_has(const TracedModule *module, NameId assembly);
