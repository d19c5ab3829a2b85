// Reads from a trace the order in which an app loaded its assemblies, types and methods.
#pragma once

#include "import/apps/app_code.h"

// At most one of the first three members is set. None is if the trace names something that cannot be found.
typedef struct Load {
    NameId assembly;
    TypeId type;
    MethodId method;
    bool is_final; // the JIT optimized the method at its first call, and never replaces that code
    // For a type, the position of the type or method for whose sake the runtime loaded it. It is 0 if running code
    // asked for the type.
    uint32_t cause;
} Load;

// A zeroed LoadOrder is empty.
typedef struct LoadOrder {
    // Each thing comes at the time when it was complete, so whatever it needed comes before it. It may come again.
    VEC(Load) loads;
} LoadOrder;

// The trace must be of a build of `code`, and have the events of type loads. Errors name the file.
bool load_order_read(LoadOrder *order, Identities *ids, const AppCode *code, const char *trace, Error *error);
