// The methods that a trace shows running, whether JITted or precompiled, as a profile.
#pragma once

#include "import/runtime_ids.h"
#include "import/trace_file.h"
#include "model/profile.h"

// Distinct methods that are not in the profile.
typedef struct LeftOut {
    uint64_t dynamic, unresolved;
} LeftOut;

// Reads an open trace to its end, and adds to `profile` in the order of first use. Errors name a file.
bool trace_profile_import(Identities *ids, AssemblySet *assemblies, TraceFile *trace, Profile *profile,
                          LeftOut *left_out, Warnings *warnings, Error *error);
