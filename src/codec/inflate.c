#include "codec/inflate.h"

#include "base/mem.h"

#define ZLIB_CONST
#include <zlib.h>

enum { BEST_DEFLATE_RATIO = 1032 };

bool inflate_exactly(Span packed, uint64_t size, Buf *out) {
    if (packed.size > INT32_MAX || size > INT32_MAX || size / BEST_DEFLATE_RATIO > packed.size)
        return false;
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size, .avail_out = (uInt)size};
    stream.next_out = (Bytef *)buf_reserve(out, (size_t)size);
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        mem_exhausted();
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out == size;
    inflateEnd(&stream);
    if (whole)
        out->size += (size_t)size;
    return whole;
}
