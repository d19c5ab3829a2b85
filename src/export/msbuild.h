// The MSBuild file that makes `dotnet publish` precompile an app by a recipe.
#pragma once

#include "model/recipe.h"

// The profile lies beside the file. `excluded` are the files to leave as they are.
void msbuild_export(Buf *out, Recipe recipe, Str entry_assembly, const char *profile_name, const char *const *excluded,
                    size_t excluded_count);
