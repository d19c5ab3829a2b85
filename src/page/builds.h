// Writes the view of the builds that `tune` or `native` measured.
#pragma once

#include "page/job.h"
#include "page/saved_report.h"

typedef void BuildFindings(Report *findings, const Report *builds, const Report *before);

// Reads the job's input and its baseline in this form.
bool page_builds(PageJob *job, SavedForm form, BuildFindings *find);
