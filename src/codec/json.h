// Writes JSON values. Any bytes give valid JSON: what is not UTF-8 becomes U+FFFD.
#pragma once

#include "base/buf.h"

void buf_json_string(Buf *out, Str text);
// Infinities and NaN, which JSON lacks, become null.
void buf_json_real(Buf *out, double value);
