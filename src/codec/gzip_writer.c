#include "codec/gzip_writer.h"

#include "base/mem.h"

#define ZLIB_CONST
#include <zlib.h>

typedef struct GzipWriter {
    Sink sink, *target;
    z_stream stream;
    gz_header header;
} GzipWriter;

static bool deflate_all(GzipWriter *writer, Span bytes, int flush) {
    enum { STEP = 64 << 10 };
    z_stream *stream = &writer->stream;
    stream->next_in = bytes.data;
    stream->avail_in = (uInt)bytes.size;
    do {
        stream->next_out = (Bytef *)buf_reserve(&writer->target->buf, STEP);
        stream->avail_out = STEP;
        deflate(stream, flush);
        writer->target->buf.size += STEP - stream->avail_out;
    } while (stream->avail_out == 0);
    return sink_pump(writer->target);
}

static bool write_compressed(void *context, Span bytes, Error *error) {
    GzipWriter *writer = context;
    if (deflate_all(writer, bytes, Z_NO_FLUSH))
        return true;
    *error = writer->target->error;
    return false;
}

Sink *gzip_writer_start(Sink *target) {
    enum { WINDOW_WITH_GZIP_HEADER = 15 + 16, MEMORY_LEVEL = 8, UNIX = 3 };
    GzipWriter *writer = NEW(GzipWriter);
    writer->sink.write = write_compressed;
    writer->sink.context = writer;
    writer->target = target;
    if (deflateInit2(&writer->stream, Z_BEST_SPEED, Z_DEFLATED, WINDOW_WITH_GZIP_HEADER, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        mem_exhausted();
    // zlib would name the system that it runs on, and the same input must give the same bytes.
    writer->header.os = UNIX;
    deflateSetHeader(&writer->stream, &writer->header);
    return &writer->sink;
}

void gzip_writer_finish(Sink *sink) {
    GzipWriter *writer = sink->context;
    deflate_all(writer, buf_span(&sink->buf), Z_FINISH);
    deflateEnd(&writer->stream);
    buf_free(&sink->buf);
    free(writer);
}
