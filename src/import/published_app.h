// A published app, found from the command that starts it, and the runtime that it ran on.
#pragma once

#include "import/assemblies.h"

typedef struct AppAssembly {
    const char *file; // below the app's folder
    NameId name;
    bool is_precompiled, is_top_level, is_entry;
} AppAssembly;

// Zero it first.
typedef struct PublishedApp {
    const char *folder; // resolved
    size_t argument;    // which word of the command names the app
    Str started_file;   // the name in that word
    bool is_self_contained, has_precompiled;
    VEC(AppAssembly) assemblies; // those with code that crossgen2 can take
    NameId entry;

    PathList frameworks; // the folders of the shared ones
    Str runtime_version, platform;
    Arena arena;
} PublishedApp;

bool published_app_find(PublishedApp *app, Identities *ids, const char *const *command, Error *error);
// Learns the runtime from a trace of the copy of the app in `copy`.
bool published_app_learn_runtime(PublishedApp *app, Identities *ids, const char *trace, const char *copy, Error *error);
void published_app_free(PublishedApp *app);
