// Options that several commands take, so that each has one name and one wording. `note` is "" or says where the
// option applies, as "traces: " does.
#pragma once

#include "cli/command.h"

#define REPEATS "; may be repeated"

// clang-format off
#define OUTPUT_OPTION {"output", 'o', "FILE", "write to this file instead of standard output"}
#define NAME_FILTER_OPTIONS(things) \
    {"include", 0, "REGEX", "keep only the " things " that match" REPEATS}, \
    {"exclude", 0, "REGEX", "drop the " things " that match" REPEATS}
#define REFERENCE_OPTION(which) {"reference", 'r', "PATH", which ": a file, folder, glob or @list" REPEATS}
#define UNTIL_OPTION(note) \
    {"until", 0, "TIME|REGEX", note "stop at this time, such as 500ms, or at the first method that matches"}
#define PROCESS_OPTION {"process", 0, "PID", "only this process, in a trace of several"}
#define COMPARED_PROCESS_OPTIONS(baseline) \
    PROCESS_OPTION, \
    {"baseline-process", 0, "PID", "the process in " baseline " (default: the same id)"}
// clang-format on

// Each gives 0 without --process.
bool cli_process(Invocation *call, uint32_t *process);
bool cli_compared_processes(Invocation *call, uint32_t *process, uint32_t *baseline_process);
