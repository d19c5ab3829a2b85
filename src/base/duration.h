// Lengths of time as people type them.
#pragma once

#include "base/error.h"

// "250ms", "1.5s", "2m" and so on from ns to h; a bare number of seconds; or a clock's "hh:mm:ss" and "dd:hh:mm:ss".
// `what` names the value in the error, as in "--from". NULL text leaves the result alone.
bool duration_parse(const char *text, const char *what, int64_t *nanoseconds, Error *error);
