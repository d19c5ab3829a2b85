// Measures what each setting really saves, by publishing the project with it. Every build has its own temporary folders
// for what it makes, so nothing in the project's folder changes.
#pragma once

#include "analysis/shrink/savings.h"
#include "aotkit/shrink.h"
#include "context/context.h"

// Fails if the options ask for a measurement that `path` does not allow.
bool check_can_measure(const char *path, const aotkit_shrink_options *options, Error *error);
// Sets `measured` in each saving that is a property, and `together` to what those in the total save at once. A setting
// with which the publish fails is left without a figure, with a warning. `total_bytes` is the size of the publish that
// the savings were estimated for.
bool measure_savings(Context *context, const char *project, const aotkit_shrink_options *options, bool is_native_aot,
                     int64_t total_bytes, Savings *savings, Cell *together);
