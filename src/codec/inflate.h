// Raw deflate data, with no header or checksum.
#pragma once

#include "base/buf.h"

// Appends what `packed` expands to. False unless that is exactly `size` bytes.
bool inflate_exactly(Span packed, uint64_t size, Buf *out);
