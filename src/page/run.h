// The compiles of one trace or Mono log, and the tables that the page makes of them.
#pragma once

#include "jobs/compiles/jit.h"
#include "page/job.h"

typedef struct PageRun {
    LoadedCompiles loaded;
    const char *path;
    uint32_t process;
    const char *process_name;
} PageRun;

typedef struct PageGrouping {
    const char *key;
    Grouping by;
    bool needs_trace;
} PageGrouping;

enum { PAGE_GROUPING_COUNT = 7 };
extern const PageGrouping page_groupings[PAGE_GROUPING_COUNT];

// Free `loaded` even after a failure.
bool page_run_load(PageJob *job, PageRun *run);
bool page_run_can_group(const PageRun *run, size_t grouping);
// `row_names` may be NULL. Otherwise it gets the NameId of each row.
Report *page_run_tabulate(Identities *ids, const PageRun *run, Grouping by, U32Vec *row_names);
