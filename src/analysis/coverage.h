// How much of what the JIT compiled a profile lists.
#pragma once

#include "model/compiles.h"
#include "model/profile.h"
#include "table/report.h"

// A row for each assembly. Only the first compiles of methods that have an identity count: no profile could list
// the others.
void report_coverage(Report *report, Identities *ids, const Compiles *compiles, const Profile *profile);
