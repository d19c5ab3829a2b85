#include "render/page.h"

void render_page_start(Sink *out) {
    buf_printf(&out->buf,
               "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
               "script-src 'unsafe-inline'; style-src 'unsafe-inline'\">\n"
               "<link rel=\"icon\" href=\"data:,\">\n<title>aotkit report</title>\n<style>%s</style>\n</head>\n<body>\n"
               "<noscript>This report needs JavaScript. Save it and open it in a browser.</noscript>\n",
               (const char *)page_style);
}

static void add_base64(Buf *out, Span bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *at = buf_reserve(out, bytes.size / 3 * 4 + 4);
    for (size_t i = 0; i < bytes.size; i += 3, at += 4) {
        size_t left = bytes.size - i;
        uint32_t bits = (uint32_t)bytes.data[i] << 16 | (left > 1 ? (uint32_t)bytes.data[i + 1] << 8 : 0) |
                        (left > 2 ? bytes.data[i + 2] : 0);
        for (size_t digit = 0; digit < 4; digit++)
            at[digit] = (char)(digit <= left ? digits[bits >> (18 - 6 * digit) & 63] : '=');
    }
    out->size = (size_t)(at - out->data);
}

void render_page_part(Sink *out, const char *name, size_t number, Span packed) {
    buf_printf(&out->buf, "<script type=\"application/gzip\" id=\"%s-%zu\">", name, number);
    add_base64(&out->buf, packed);
    buf_text(&out->buf, "</script>\n");
    sink_pump(out);
}

void render_page_end(Sink *out) {
    buf_printf(&out->buf, "<script>%s</script>\n</body>\n</html>\n", (const char *)page_script);
}
