// Tells what the app does, from the core library's methods in a recording and from its own code.
#pragma once

#include "import/apps/app_code.h"
#include "model/profile.h"

// How an app could notice that its assemblies are loaded early.
typedef enum Watching {
    WATCHES_NOTHING,
    WATCHES_LIST,  // it asks which assemblies are loaded
    WATCHES_LOADS, // it handles the event that each load raises
} Watching;

// `ran` must come from a build that inlines nothing of the framework.
Watching app_watching(const Identities *ids, const Profile *ran);
// Whether the method compares or hashes text by a culture's rules.
bool is_collation(const Identities *ids, MethodId method);
// Whether the app's code names one of the runtime's globalization settings, and so may set it.
bool may_choose_globalization(const AppCode *code);
