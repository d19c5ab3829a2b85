// Writes the output folder of a trial. It appears whole or not at all.
#pragma once

#include "engine/trial.h"
#include "import/apps/app_code.h"
#include "model/results_folder.h"

// Fails if replacing the output folder would lose something that the user did not give up.
bool check_output_folder(Trial *trial);

// Lists the app with these changes as the output will hold it, and warns of links and files that cannot stay as they
// are. The runs may have left logs and caches in a build's copy, so this starts from the published folder again.
bool delivery_list(Trial *trial, const FileChanges *changes, Listing *listing);
// Adds the files of the folder `results` below RESULTS_PATH.
bool delivery_add_results(Trial *trial, const char *results, Listing *listing);
// Fails if one of the app's assemblies was published again meanwhile, since the output would mix two builds.
bool delivery_check_unchanged(Trial *trial, const AppCode *code);
// Writes the listing, and makes it the output.
bool delivery_put_in_place(Trial *trial, Listing *listing);
