// Writes the view of the builds that `tune` or `native` measured.
#pragma once

#include "page/job.h"
#include "page/saved_report.h"

typedef void BuildFindings(Report *findings, const Report *builds, const Report *before);

// Reads the job's input and its baseline, which the command wrote, and takes these fields from their summaries.
bool page_builds(PageJob *job, const char *command, const Column *fields, size_t field_count, BuildFindings *find);
