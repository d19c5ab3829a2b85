// Finds out which files of a deployment are copies, which are referred to, and which were loaded.
#pragma once

#include "import/deployments/deployment.h"

// Returns an element for each piece, which the caller frees, or NULL if a trace cannot be read. `traces` ends in NULL,
// and may be NULL.
FileUse *deployment_file_uses(const Deployment *deployment, const char *const *traces, Warnings *warnings,
                              Error *error);
