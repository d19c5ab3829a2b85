// The columns that the reports of `tune` and `native` have for each build, and that the page reads back from them.
#pragma once

#include "table/report.h"

// clang-format off
#define BUILD_NAME_COLUMN {"name", "Build", UNIT_TEXT, 0}
#define BUILD_TIME_COLUMNS {"median_ns", "Start-up", UNIT_NANOSECONDS, 0}, \
                           {"low_ns", "95% from", UNIT_NANOSECONDS, 0}, \
                           {"high_ns", "to", UNIT_NANOSECONDS, 0}
#define BUILD_SIZE_COLUMN(flags) {"bytes", "Size", UNIT_BYTES, flags}
#define BUILD_ADDED_COLUMN {"added_bytes", "Added", UNIT_BYTES, COLUMN_CHANGE}
#define BUILD_PROCESSOR_COLUMN {"processor_ns", "Processor", UNIT_NANOSECONDS, 0}
#define BUILD_MEMORY_COLUMN {"peak_memory_bytes", "Memory", UNIT_BYTES, 0}
#define BUILD_THROUGHPUT_COLUMN {"requests_per_second", "Requests/s", UNIT_COUNT, 0}
#define BUILD_JITTED_COLUMN {"jitted_methods", "JITted", UNIT_COUNT, 0}
#define BUILD_COMPILING_COLUMN(flags) {"build_ns", "Build time", UNIT_NANOSECONDS, flags}
#define BUILD_CHOSEN_COLUMN {"chosen", "Chosen", UNIT_BOOL, COLUMN_DATA_ONLY}
#define BUILD_VERDICT_COLUMN {"verdict", "Against full ReadyToRun", UNIT_TEXT, 0}
// clang-format on
