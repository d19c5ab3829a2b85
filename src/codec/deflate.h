// Raw deflate data, with no header or checksum, all in memory.
#pragma once

#include "base/buf.h"

// Appends to `out`, favouring speed.
void deflate_all(Span content, Buf *out);
// Appends what `packed` expands to. False unless that is exactly `size` bytes.
bool inflate_all(Span packed, uint64_t size, Buf *out);
uint32_t crc32_of(Span content);
