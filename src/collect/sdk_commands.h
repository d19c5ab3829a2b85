// Commands that seem to start an app, but start the SDK.
#pragma once

#include "base/error.h"

// Refuses `dotnet run` and its kin, whose app is a child process. `command` has a word, and ends in NULL.
bool check_starts_no_sdk(const char *const *command, Error *error);
