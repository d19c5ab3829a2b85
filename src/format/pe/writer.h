// Writes an IL-only library that is read but never run: one section, with no imports or relocations.
#pragma once

#include "base/buf.h"

// Where the first method body lies: after the section's CLI header.
enum { PE_FIRST_BODY_ADDRESS = 0x2048 };

// `out` must be empty.
void pe_write_library(Buf *out, Span method_bodies, Span metadata);
