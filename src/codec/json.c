#include "codec/json.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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
    if (!isfinite(value)) {
        buf_text(out, "null");
        return;
    }
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) != value)
        snprintf(digits, sizeof digits, "%.17g", value);
    // A host program may have set a locale whose decimal point is a comma.
    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    buf_text(out, digits);
}
