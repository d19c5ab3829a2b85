#include "codec/gzip_writer.h"

#include "base/mem.h"
#include "codec/deflate.h"

typedef struct GzipWriter {
    Sink sink; // first, so that a pointer to it is one to the whole
    Sink *target;
} GzipWriter;

Sink *gzip_writer_start(Sink *target) {
    GzipWriter *writer = NEW(GzipWriter);
    writer->target = target;
    return &writer->sink;
}

void gzip_writer_finish(Sink *sink) {
    GzipWriter *writer = (GzipWriter *)sink;
    gzip_all(buf_span(&sink->buf), &writer->target->buf);
    buf_free(&sink->buf);
    free(writer);
}
