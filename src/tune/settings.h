// Applies the runtime settings that the user named, and measures what each of the others would gain.
#pragma once

#include "tune/tuning.h"

// Sets `named_settings` from the options.
bool read_named_settings(Tuning *tuning);
// Gives the build to deliver, which is `chosen` with the named settings. It may be rejected. NULL on failure.
Candidate *apply_settings(Tuning *tuning, Candidate *chosen);
void summarize_settings(Tuning *tuning, Report *report);
