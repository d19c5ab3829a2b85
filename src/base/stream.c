#include "base/stream.h"

static ptrdiff_t read_span(void *context, void *into, size_t size, Error *error) {
    (void)error;
    Span *bytes = context;
    size = MIN_OF(size, bytes->size);
    if (size) {
        memcpy(into, bytes->data, size);
        *bytes = (Span){bytes->data + size, bytes->size - size};
    }
    return (ptrdiff_t)size;
}

Source source_over(Span *bytes) { return (Source){read_span, bytes}; }

static bool pass_on(Sink *sink, Span bytes) {
    return sink->error.code == ERROR_NONE && (bytes.size == 0 || sink->write(sink->context, bytes, &sink->error));
}

bool sink_flush(Sink *sink) {
    if (!sink->write)
        return true;
    bool written = pass_on(sink, buf_span(&sink->buf));
    sink->buf.size = 0;
    return written;
}

bool sink_write(Sink *sink, Span bytes) {
    if (sink->write)
        return sink_flush(sink) && pass_on(sink, bytes);
    buf_add_span(&sink->buf, bytes);
    return true;
}
