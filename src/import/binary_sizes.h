// Accounts for the difference between a Native AOT size report and the program that was linked from it.
#pragma once

#include "base/error.h"
#include "model/sizes.h"

// Adds SIZE_FILE items, after which the total is the file's size. Errors name the file.
bool sizes_add_binary(Sizes *sizes, const char *path, Error *error);
