#include "page/builds.h"

static const Column columns[] = {
    {"name", "Build", UNIT_TEXT, 0},
    {"bytes", "Size", UNIT_BYTES, 0},
    {"added_bytes", "Added", UNIT_BYTES, COLUMN_CHANGE},
    {"jitted_methods", "JITted", UNIT_COUNT, 0},
    {"median_ns", "Start-up", UNIT_NANOSECONDS, 0},
    {"low_ns", "95% from", UNIT_NANOSECONDS, 0},
    {"high_ns", "to", UNIT_NANOSECONDS, 0},
    {"build_ns", "Build time", UNIT_NANOSECONDS, 0},
    {"chosen", "Chosen", UNIT_BOOL, COLUMN_DATA_ONLY},
    {"verdict", "Against full ReadyToRun", UNIT_TEXT, 0},
};

static const Column summary_fields[] = {
    {"chosen", "Chosen", UNIT_TEXT, 0},
    {"median_ns", "Start-up", UNIT_NANOSECONDS, 0},
    {"bytes", "Size", UNIT_BYTES, 0},
    {"original_ns", "Original", UNIT_NANOSECONDS, 0},
    {"full_ns", "Full ReadyToRun", UNIT_NANOSECONDS, 0},
    {"against_original", NULL, UNIT_TEXT, 0},
    {"against_full", NULL, UNIT_TEXT, 0},
};

bool page_tuning(PageJob *job) { return page_builds(job, SAVED_FORM("tune", columns, summary_fields), find_in_tuning); }
