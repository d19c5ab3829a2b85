// Compresses what is written to a sink. The stream holds no clock time, so equal content gives equal bytes.
#pragma once

#include "base/stream.h"

// Returns the sink to write to.
Sink *gzip_writer_start(Sink *target);
// Ends the stream, and frees the sink.
void gzip_writer_finish(Sink *sink);
