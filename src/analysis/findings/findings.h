// Describes the few largest costs in plain words, using the reports that the command line prints. Each function adds
// rows to a table of findings. The first row that is no comparison is its headline.
#pragma once

#include "model/app_traits.h"
#include "table/report.h"

typedef enum SizesOf { SIZES_OF_NATIVE_AOT, SIZES_OF_IMAGES, SIZES_ON_DISK } SizesOf;

// Makes an empty table of findings. In each row, `figure` begins a sentence and `text` ends it, `advice` says what to
// do, and `subject` names the thing that the row is about. A comparison with a baseline has a `trend`, which is "gain",
// "loss" or "same".
Report *findings_new(void);

// `start` is a report of `startup`. `changes` is a report of `diff`, and may be NULL.
void find_in_start(Report *findings, const Report *start, const Report *changes);
// Says that a trace of this size was not searched for a start.
void find_trace_too_long(Report *findings, uint64_t bytes);

// `groups` is a report of `jit`. It is grouped by reason if reasons are known, and otherwise by assembly or namespace.
void find_in_compiles(Report *findings, const Report *groups, AppTraits traits);
void find_in_compile_changes(Report *findings, const Report *changes);
// The subject of these rows is "coverage".
void find_in_coverage(Report *findings, const Report *coverage, Str profile_name);
void find_no_coverage(Report *findings, Str profile_name);
void find_in_profile(Report *findings, const Report *assemblies, const Report *changes);

// `top` and `before` are reports of the `top` command. `before` is the baseline's, and may be NULL.
void find_in_samples(Report *findings, const Report *top, const Report *before);

// `assemblies` is a report of `size`. `changes` is a report of `diff`, and may be NULL.
void find_in_sizes(Report *findings, const Report *assemblies, const Report *changes, SizesOf subject);
// Names the call through which the most new bytes came. An empty `keeper` is a root.
void find_cause_of_growth(Report *findings, int64_t bytes, Str keeper, Str entry);
// `savings` is a report of `shrink`.
void find_in_savings(Report *findings, const Report *savings);

// These take the saved reports of `tune` and `native`. `before` is the baseline's, and may be NULL.
void find_in_tuning(Report *findings, const Report *tuning, const Report *before);
void find_in_conversion(Report *findings, const Report *conversion, const Report *before);
void find_in_obstacles(Report *findings, const Report *obstacles);
void find_in_reach(Report *findings, const Report *assemblies);
