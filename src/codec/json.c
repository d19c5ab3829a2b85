#include "codec/json.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

void buf_json_string(Buf *out, Str text) {
    buf_char(out, '"');
    while (text.size) {
        size_t plain = 0;
        while (plain < text.size && is_plain(text.data[plain]))
            plain++;
        buf_add(out, text.data, plain);
        text = (Str){text.data + plain, text.size - plain};
        if (!text.size)
            break;
        uint32_t c = utf8_take(&text);
        if (c == '"' || c == '\\') {
            buf_char(out, '\\');
            buf_char(out, (char)c);
        } else if (c < 0xA0 || c == 0x2028 || c == 0x2029) {
            buf_printf(out, "\\u%04x", (unsigned)c);
        } else {
            buf_code_point(out, c);
        }
    }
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
