// JSON as people write it in .NET's settings files: with comments and trailing commas, and in UTF-16 too.
#pragma once

#include "base/error.h"
#include "base/str.h"

#include <jansson.h>

// The caller releases the document. A key that comes twice is an error.
json_t *json_read(Span bytes, Error *error);
