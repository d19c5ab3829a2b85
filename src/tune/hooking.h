// Makes the files that add the start-up hook, its list and the runtime settings to a build.
#pragma once

#include "tune/tuning.h"

// Adds them to the changes of the images. For a build that does not preload, it removes any list that the app came
// with.
bool add_hook_changes(Tuning *tuning, const Candidate *candidate, Images *images);
// Writes the hook as IL, and the candidate's list, for `dotnet publish`.
bool write_hook_files(Tuning *tuning, const Candidate *candidate, const char *folder);
