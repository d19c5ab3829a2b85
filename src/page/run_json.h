// Writes a run's compiles in the shape of `Run` in web/src/data.ts.
#pragma once

#include "page/run.h"

void page_run_write(JsonWriter *json, const char *key, Identities *ids, const PageRun *run, bool with_groups);
