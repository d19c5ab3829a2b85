// Tells from the core library's methods in a recording what the app does.
#pragma once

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
