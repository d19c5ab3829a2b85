// A published app, found from the command that starts it.
#pragma once

#include "codec/json_reader.h"
#include "os/files/paths.h"

// Zero it first.
typedef struct PublishedApp {
    VEC(const char *) command; // as given, but a dotnet tool's launcher becomes `dotnet TOOL.dll`; ends in NULL
    size_t argument;           // which of its words names the app
    const char *folder;        // resolved
    Str started_file;          // the name in that word
    const char *entry_file;    // the assembly that has Main
    Str name;                  // that file's, without .dll
    bool is_self_contained;
    Arena arena;
} PublishedApp;

bool published_app_find(PublishedApp *app, const char *const *command, Error *error);
void published_app_free(PublishedApp *app);

// Reads FOLDER/NAME.KIND.json, where KIND is "deps" or "runtimeconfig". NULL if that is absent or unreadable. The
// caller releases it.
json_t *host_file_read(Str folder, Str name, const char *kind);
// Accepts what the host does: comments, a byte order mark, or a key that is given twice.
json_t *host_file_parse(Span text, Error *error);
// The host hands each setting to the runtime as text, so "true" is as good as true.
bool host_value_is_true(const json_t *value);
// Gives the runtime identifier for which a .deps.json says that the app was published. It is empty for a portable app.
Str host_file_rid(const json_t *dependencies);
