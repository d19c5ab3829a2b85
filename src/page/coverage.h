// Sets the page's profiles against the compiles of one trace.
#pragma once

#include "model/compiles.h"
#include "page/job.h"

// Writes PART_COVERAGE. Compiles that were imported without their causes have no identities, and so no coverage.
bool page_coverage(PageJob *job, const Compiles *compiles, bool has_causes);
