// When each assembly of a traced process was loaded, and by which thread.
#pragma once

#include "base/error.h"
#include "model/identity.h"

typedef struct AssemblyLoad {
    int64_t ns;
    uint64_t thread;
    NameId name;
    uint32_t process;
} AssemblyLoad;

typedef VEC(AssemblyLoad) AssemblyLoads;

// Gives no warnings: it goes with another reading of the trace, which does.
bool trace_import_loads(Identities *ids, const char *path, AssemblyLoads *loads, Error *error);
