// Unicode conversion, and numbers and names as people read them. All text inside aotkit is UTF-8.
#pragma once

#include "base/buf.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Takes one character from the front of non-empty `text`. A byte that is not UTF-8 yields U+FFFD.
uint32_t utf8_take(Str *text);
void buf_code_point(Buf *out, uint32_t code_point);
// Little-endian UTF-16 in, UTF-8 out. A lone surrogate becomes U+FFFD.
void buf_from_utf16(Buf *out, Span utf16);
// UTF-8 in, little-endian UTF-16 out, with no NUL.
void buf_to_utf16(Buf *out, Str text);

// Writes one character in a format's own way. `rest` is what follows it.
typedef void Escaper(Buf *out, uint32_t character, Str rest);
// Appends valid UTF-8. Control and direction characters, and the two `special` ones, go through `escape`.
void buf_escaped(Buf *out, Str text, const char special[2], Escaper *escape);
// As \x1b or \u202e.
Escaper escape_visibly;
// Text that is safe on a terminal: control and direction characters are written as escapes.
void buf_printable(Buf *out, Str text);

// A short piece of text held by value, so that it can be formatted inside a printf call.
typedef struct ShortText {
    char text[96];
} ShortText;

// "1,234"
ShortText text_count(int64_t count);
// "1 method", "1,234 methods". A final "y" becomes "ies".
ShortText text_plural(uint64_t count, const char *noun);
// "512 B", "1.25 MB": powers of 1,000.
ShortText text_bytes(int64_t bytes);
// "850 ns", "12.3 ms", "1.20 s"
ShortText text_duration(int64_t nanoseconds);
// A GUID from its 16 bytes, in the usual form.
ShortText text_guid(const uint8_t *bytes);
