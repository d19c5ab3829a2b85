// Makes a long text in parts on the machine's cores, and hands the parts on in order.
#pragma once

#include "base/stream.h"

// Appends the text of one part. It runs on any thread.
typedef void MakePart(void *context, size_t part, Buf *out);
// It runs on the caller's thread, and returns false to stop.
typedef bool TakePart(void *context, size_t part, Span text);

void parts_make(size_t count, MakePart *make, TakePart *take, void *context);
// Writes the parts after what the sink holds already.
void parts_write(size_t count, MakePart *make, void *context, Sink *sink);
