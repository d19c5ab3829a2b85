// Providers as dotnet-trace's command line names them. A zeroed ProviderList is empty.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/vec.h"
#include "format/ipc/ipc.h"

typedef struct ProviderList {
    VEC(IpcProvider) providers;
    Arena text;
} ProviderList;

// A provider that is named twice gets the keywords of both and the higher level. The text is not copied.
void providers_add(ProviderList *list, IpcProvider provider);
// "Name[:Keywords[:Level[:key=value;...]]],..."; by default every keyword, at the verbose level.
bool providers_parse(ProviderList *list, const char *text, Error *error);
// "jit+loader": the runtime's keywords by name. `level` may be NULL, for informational.
bool providers_parse_runtime_events(ProviderList *list, const char *provider, const char *names, const char *level,
                                    Error *error);
// NULL if the list lacks it. Names ignore case, as the runtime's do.
IpcProvider *providers_find(const ProviderList *list, const char *name);
void providers_free(ProviderList *list);
