/* .mibc profiles: the methods that crossgen2 precompiles, and what it optimises them for. */
#ifndef AOTKIT_PROFILE_H
#define AOTKIT_PROFILE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It belongs to the context that made it. */
typedef struct aotkit_profile aotkit_profile;

/* Reads a .mibc, zipped or bare. */
AOTKIT_API aotkit_profile *aotkit_profile_open(aotkit_context *context, const char *path);
AOTKIT_API void aotkit_profile_free(aotkit_profile *profile);

/* Zero-fill it, then set what is wanted. Lists end in NULL. */
typedef struct aotkit_create_options {
    const char *const *references; /* files, folders and globs, searched before the traced paths */
} aotkit_create_options;

/* The methods that ran in these traces. The list ends in NULL; `options` may be NULL. */
AOTKIT_API aotkit_profile *aotkit_profile_create(aotkit_context *context, const char *const *traces,
                                                 const aotkit_create_options *options);

/* A path that ends in .dll gets a bare PE image, and any other a zip. The result is read back and compared with
 * the profile before it replaces the file. */
AOTKIT_API bool aotkit_profile_save(aotkit_profile *profile, const char *path);
/* Writes dotnet-pgo's JSON to a file, or with a NULL path to standard output. */
AOTKIT_API bool aotkit_profile_dump(aotkit_profile *profile, const char *path);

/* Totals, and a row for each assembly. */
AOTKIT_API aotkit_report *aotkit_profile_report(aotkit_profile *profile);
AOTKIT_API size_t aotkit_profile_methods(const aotkit_profile *profile);

/* The texts last until the next call with this profile. */
typedef struct aotkit_profile_method {
    const char *assembly;
    const char *name; /* as in a dump */
    double exclusive_weight;
    size_t callees, instrumentation_elements;
} aotkit_profile_method;

/* False past the last method. */
AOTKIT_API bool aotkit_profile_method_at(aotkit_profile *profile, size_t index, aotkit_profile_method *method);

#ifdef __cplusplus
}
#endif
#endif
