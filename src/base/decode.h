// Text files as editors and shells save them: UTF-8, with or without a byte-order mark, or UTF-16 with one.
#pragma once

#include "base/stream.h"

// The UTF-8 text of a whole file, without its mark. It is lent from `bytes`, or for UTF-16 from `storage`, which
// starts zeroed and which the caller frees.
Str decode_text(Span bytes, Buf *storage);

// The same for a stream, in constant memory. Set `bytes` and zero the rest.
typedef struct TextDecoder {
    Source bytes;
    uint8_t encoding;
    Buf undecoded, decoded;
    size_t delivered;
} TextDecoder;

// Yields UTF-8. The decoder must not move while the source is in use.
Source decoder_source(TextDecoder *decoder);
void decoder_free(TextDecoder *decoder);
