#include "codec/deflate.h"

#include "base/mem.h"

#include <libdeflate.h>

enum { FASTEST_LEVEL = 1, BEST_RATIO = 1032 };

static void compress_all(Span content, Buf *out,
                         size_t (*compress)(struct libdeflate_compressor *, const void *, size_t, void *, size_t)) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FASTEST_LEVEL);
    if (!compressor)
        mem_exhausted();
    size_t room = libdeflate_gzip_compress_bound(compressor, content.size);
    char *into = buf_reserve(out, room);
    out->size += compress(compressor, content.data, content.size, into, room);
    libdeflate_free_compressor(compressor);
}

void deflate_all(Span content, Buf *out) { compress_all(content, out, libdeflate_deflate_compress); }
void gzip_all(Span content, Buf *out) { compress_all(content, out, libdeflate_gzip_compress); }

bool inflate_all(Span packed, uint64_t size, Buf *out) {
    if (size / BEST_RATIO > packed.size)
        return false;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        mem_exhausted();
    bool whole = libdeflate_deflate_decompress(decompressor, packed.data, packed.size, buf_reserve(out, (size_t)size),
                                               (size_t)size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    if (whole)
        out->size += (size_t)size;
    return whole;
}

uint32_t crc32_of(Span content) { return libdeflate_crc32(0, content.data, content.size); }
