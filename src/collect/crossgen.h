// Gets the crossgen2 that matches a runtime.
#pragma once

#include "base/arena.h"
#include "os/loop.h"

// From NuGet's cache, after a restore in the folder `scratch` if it is not there yet. `platform` is a runtime
// identifier such as linux-x64. The path lies in `arena`.
const char *crossgen_fetch(Loop *loop, Str platform, Str version, const char *scratch, Arena *arena, Error *error);
