// Gives access at any position to bytes that can only be streamed, such as those of a pipe or of a zip entry.
#pragma once

#include "base/paged.h"
#include "os/files/input.h"

// Copies the bytes to a temporary file, and opens that under `name`. The file has no path, so nothing is left behind
// however the process ends. Only input_read_at, input_seekable and input_close work on the copy.
bool input_open_copy(Input *copy, Source bytes, const char *name, Error *error);
// Keeps pages in such a file, which is made when the first is written.
PageStore scratch_page_store(void);
