// Writes the list that the start-up hook plays.
#pragma once

#include "preload/generics.h"
#include "preload/plan.h"

typedef struct ListSettings {
    unsigned runtime_major;
    bool follows_app; // the player must load none of the app's assemblies itself
    const Generics *generics;
} ListSettings;

// `out` must be empty.
bool preload_list_write(Buf *out, Identities *ids, const AppCode *code, const PreloadPlan *plan, ListSettings settings,
                        Error *error);
