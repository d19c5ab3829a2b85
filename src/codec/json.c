#include "codec/json.h"

#include "base/real_text.h"
#include "base/text.h"

#include <math.h>

static void escape(Buf *out, uint32_t c, Str rest) {
    (void)rest;
    if (c == '"' || c == '\\')
        buf_add(out, (char[]){'\\', (char)c}, 2);
    else
        buf_printf(out, "\\u%04x", (unsigned)c);
}

void buf_json_string(Buf *out, Str text) {
    buf_char(out, '"');
    buf_escaped(out, text, "\"\\", escape);
    buf_char(out, '"');
}

void buf_json_real(Buf *out, double value) {
    if (isfinite(value))
        buf_real(out, value);
    else
        buf_text(out, "null");
}
