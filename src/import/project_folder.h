// A folder, or a project file, stands for the size report that was published in it.
#pragma once

#include "base/error.h"

// The folder that the path stands for, which the caller frees; NULL for any other file.
char *project_folder(const char *path);
bool stands_for_folder(const char *path);

// The one report under an "obj", where the compiler writes it, or else the one anywhere below. Among a project's
// files that would be a saved copy, such as a baseline, and does not count. `*found` is its path, which the caller
// frees, or NULL if there is none. Several are an error that lists them.
bool project_find_report(const char *folder, char **found, Error *error);
