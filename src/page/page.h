// Writes the offline HTML page, with each view that its inputs allow.
#pragma once

#include "aotkit/page.h"
#include "context/context.h"

// `files` ends in NULL. A NULL `output` is standard output.
bool page_write(Context *context, const char *const *files, const aotkit_page_options *options, const char *output);
// Writes the page that goes into an output folder, and names no folders in it. The output is worth delivering without
// its page, so a failure is only a warning. The page's own warnings are about scratch files, and stay in it.
void page_write_for_output(Warnings *warnings, const char *const *files, const char *title, const char *output);
