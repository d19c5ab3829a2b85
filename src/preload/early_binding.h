// The runtime looks for a native library at the first call into it. A P/Invoke with SuppressGCTransition is the
// exception: it is bound when its caller is prepared. On the player's thread that would run the app's resolver early.
// And if the library is not found, the runtime never unlocks the caller, so the app would hang.
#pragma once

#include "import/apps/app_code.h"
#include "import/metadata/definitions.h"

typedef struct EarlyBinding {
    Definitions *definitions;
    Map imports;  // the app's P/Invokes of that kind, by their assembly's name and their row
    Map harmless; // methods that are known to reach none of them
} EarlyBinding;

void early_binding_open(EarlyBinding *binding, Definitions *definitions, const AppCode *code);
void early_binding_close(EarlyBinding *binding);
// Whether the method calls such a P/Invoke, by itself or through methods that may have been inlined into it.
bool may_bind_early(EarlyBinding *binding, MethodId method);
