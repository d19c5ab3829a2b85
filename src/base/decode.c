#include "base/decode.h"

#include "base/cursor.h"
#include "base/text.h"

typedef enum Encoding { NOT_KNOWN_YET, UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

enum { LONGEST_MARK = 3, CHUNK_SIZE = 64 << 10 };

static Encoding take_mark(Span *bytes) {
    Str text = span_as_str(*bytes);
    Encoding encoding = str_starts_with(text, STR("\xFF\xFE"))   ? UTF16_LITTLE
                        : str_starts_with(text, STR("\xFE\xFF")) ? UTF16_BIG
                                                                 : UTF8;
    size_t size = encoding != UTF8 ? 2 : str_starts_with(text, STR("\xEF\xBB\xBF")) ? LONGEST_MARK : 0;
    if (size)
        *bytes = (Span){bytes->data + size, bytes->size - size};
    return encoding;
}

static void add_utf16(Buf *out, Span units, Encoding encoding) {
    Buf swapped = {0};
    for (size_t at = 0; encoding == UTF16_BIG && at + 1 < units.size; at += 2)
        buf_u16(&swapped, __builtin_bswap16(load_u16(units.data + at)));
    buf_from_utf16(out, encoding == UTF16_BIG ? buf_span(&swapped) : units);
    buf_free(&swapped);
}

Str decode_text(Span bytes, Buf *storage) {
    Encoding encoding = take_mark(&bytes);
    if (encoding == UTF8)
        return span_as_str(bytes);
    add_utf16(storage, bytes, encoding);
    return buf_str(storage);
}

// Decodes what has been read, but for half a unit or half a surrogate pair at its end.
static void decode_pending(TextDecoder *decoder, bool is_last) {
    Span pending = buf_span(&decoder->undecoded);
    if (!decoder->encoding && pending.size < LONGEST_MARK && !is_last)
        return;
    if (!decoder->encoding)
        decoder->encoding = (uint8_t)take_mark(&pending);
    size_t size = pending.size;
    if (decoder->encoding == UTF8) {
        buf_add_span(&decoder->decoded, pending);
    } else {
        size -= size % 2;
        if (!is_last && size && (pending.data[size - (decoder->encoding == UTF16_BIG ? 2 : 1)] & 0xFC) == 0xD8)
            size -= 2;
        add_utf16(&decoder->decoded, (Span){pending.data, size}, decoder->encoding);
    }
    decoder->undecoded.size = pending.size - size;
    memmove(decoder->undecoded.data, pending.data + size, decoder->undecoded.size);
}

static ptrdiff_t read_decoded(void *context, void *into, size_t size, Error *error) {
    TextDecoder *decoder = context;
    Source bytes = decoder->bytes;
    while (decoder->delivered == decoder->decoded.size) {
        if (decoder->encoding == UTF8)
            return bytes.read(bytes.context, into, size, error);
        decoder->delivered = decoder->decoded.size = 0;
        ptrdiff_t count = bytes.read(bytes.context, buf_reserve(&decoder->undecoded, CHUNK_SIZE), CHUNK_SIZE, error);
        if (count < 0)
            return count;
        decoder->undecoded.size += (size_t)count;
        decode_pending(decoder, count == 0);
        if (count == 0 && !decoder->decoded.size)
            return 0;
    }
    size = MIN_OF(size, decoder->decoded.size - decoder->delivered);
    memcpy(into, decoder->decoded.data + decoder->delivered, size);
    decoder->delivered += size;
    return (ptrdiff_t)size;
}

Source decoder_source(TextDecoder *decoder) { return (Source){read_decoded, decoder}; }

void decoder_free(TextDecoder *decoder) {
    buf_free(&decoder->undecoded);
    buf_free(&decoder->decoded);
}
