// The folder in the output of `tune` and `native` that holds their results, which are no part of the app.
#pragma once

#define RESULTS_FOLDER "aotkit"
#define RESULTS_PATH "/" RESULTS_FOLDER
