#include "page/builds.h"

#include "model/runtime_settings.h"

// The page sets those that are marked as data only below the table, because they are too long to be figures.
static const Column common_fields[] = {
    {"chosen", "Chosen", UNIT_TEXT, 0},
    {"median_ns", "Start-up", UNIT_NANOSECONDS, 0},
    {"bytes", "Size", UNIT_BYTES, 0},
    {"original_ns", "Original", UNIT_NANOSECONDS, 0},
    {"full_ns", "Full ReadyToRun", UNIT_NANOSECONDS, 0},
    {"against_original", "Against the original", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"against_full", "Against full ReadyToRun", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"preloading", "Preloading", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"runs_on", "Runs on", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"suggestion", "To start faster still", UNIT_TEXT, COLUMN_DATA_ONLY},
};

bool page_tuning(PageJob *job) {
    Column fields[COUNT_OF(common_fields) + (size_t)2 * RUNTIME_SETTING_COUNT];
    memcpy(fields, common_fields, sizeof common_fields);
    Column *next = fields + COUNT_OF(common_fields);
    for (size_t i = 0; i < RUNTIME_SETTING_COUNT; i++) {
        *next++ = (Column){runtime_settings[i].key, runtime_settings[i].name, UNIT_TEXT, COLUMN_DATA_ONLY};
        *next++ = (Column){runtime_settings[i].gain_key, NULL, UNIT_NANOSECONDS, 0};
    }
    return page_builds(job, "tune", fields, COUNT_OF(fields), find_in_tuning);
}
