#include "base/text.h"

#include "base/cursor.h"

#include <inttypes.h>
#include <stdio.h>

static bool is_surrogate(uint32_t unit) { return (unit & ~0x7FFu) == 0xD800; }

uint32_t utf8_take(Str *text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text->data;
    uint32_t code_point = bytes[0];
    size_t size = 1;
    if (code_point >= 0x80) {
        size = code_point >= 0xF0 ? 4 : code_point >= 0xE0 ? 3 : 2;
        bool valid = code_point >= 0xC0 && code_point < 0xF8 && size <= text->size;
        code_point &= 0x7Fu >> size;
        for (size_t i = 1; valid && i < size; i++) {
            valid = (bytes[i] & 0xC0) == 0x80;
            code_point = code_point << 6 | (bytes[i] & 0x3Fu);
        }
        if (!valid || code_point < smallest[size] || code_point > 0x10FFFF || is_surrogate(code_point)) {
            code_point = REPLACEMENT_CHARACTER;
            size = 1;
        }
    }
    *text = (Str){text->data + size, text->size - size};
    return code_point;
}

void buf_code_point(Buf *out, uint32_t code_point) {
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned tail = (unsigned)((code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000));
    buf_u8(out, (uint8_t)(lead[tail] | code_point >> (6 * tail)));
    while (tail--)
        buf_u8(out, (uint8_t)(0x80 | ((code_point >> (6 * tail)) & 0x3F)));
}

void buf_from_utf16(Buf *out, Span utf16) {
    size_t count = utf16.size / 2;
    // Names are nearly always ASCII, and this loop vectorises.
    char *restrict narrow = buf_reserve(out, count);
    unsigned bits = 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t unit = load_u16(utf16.data + 2 * i);
        narrow[i] = (char)unit;
        bits |= unit;
    }
    if (LIKELY(bits < 0x80)) {
        out->size += count;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t unit = load_u16(utf16.data + 2 * i);
        uint32_t next = i + 1 < count ? load_u16(utf16.data + 2 * i + 2) : 0;
        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        }
        buf_code_point(out, is_surrogate(unit) ? REPLACEMENT_CHARACTER : unit);
    }
}

void buf_to_utf16(Buf *out, Str text) {
    while (text.size) {
        uint32_t code_point = utf8_take(&text);
        if (code_point >= 0x10000) {
            buf_u16(out, (uint16_t)(0xD800 | (code_point - 0x10000) >> 10));
            code_point = 0xDC00 | (code_point & 0x3FF);
        }
        buf_u16(out, (uint16_t)code_point);
    }
}

// Printable ASCII other than the two special characters, eight bytes at a time.
static size_t plain_run(Str text, const char special[2]) {
    const uint64_t ones = 0x0101010101010101u;
    uint64_t first = ones * (uint8_t)special[0], second = ones * (uint8_t)special[1];
    for (size_t at = 0; at < text.size; at += 8) {
        uint64_t bytes = 0;
        if (LIKELY(text.size - at >= 8))
            bytes = load_u64(text.data + at);
        else if (text.size >= 8)
            bytes = load_u64(text.data + text.size - 8) >> 8 * (8 - (text.size - at));
        else
            for (size_t i = 0; i < text.size; i++)
                bytes |= (uint64_t)(uint8_t)text.data[i] << 8 * i;
        // A carry or borrow can mark a byte wrongly, but only after one that is marked rightly.
        uint64_t stops =
            bytes | (bytes + ones) | (bytes - ' ' * ones) | ((bytes ^ first) - ones) | ((bytes ^ second) - ones);
        if (stops &= ones << 7)
            return at + (size_t)__builtin_ctzll(stops) / 8;
    }
    return text.size;
}

// Controls, and what breaks a line or changes the direction of the text around it.
static bool is_unprintable(uint32_t c) {
    return c < ' ' || (c >= 0x7F && c < 0xA0) || c == 0x061C || c == 0x200E || c == 0x200F ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

void buf_escaped(Buf *out, Str text, const char special[2], Escaper *escape) {
    while (text.size) {
        size_t plain = plain_run(text, special);
        buf_add(out, text.data, plain);
        text = (Str){text.data + plain, text.size - plain};
        if (!text.size)
            break;
        uint32_t c = utf8_take(&text);
        if (c < 0x80 || is_unprintable(c))
            escape(out, c, text);
        else
            buf_code_point(out, c);
    }
}

void escape_visibly(Buf *out, uint32_t c, Str rest) {
    (void)rest;
    buf_printf(out, c < 0x100 ? "\\x%02" PRIx32 : "\\u%04" PRIx32, c);
}

void buf_printable(Buf *out, Str text) { buf_escaped(out, text, "\0", escape_visibly); }

ShortText text_count(int64_t count) {
    char digits[24];
    int size = snprintf(digits, sizeof digits, "%" PRId64, count);
    ShortText out = {{0}};
    for (int i = 0, at = 0; i < size; i++) {
        out.text[at++] = digits[i];
        if (digits[i] != '-' && i + 1 < size && (size - i - 1) % 3 == 0)
            out.text[at++] = ',';
    }
    return out;
}

ShortText text_plural(uint64_t count, const char *noun) {
    Str stem = str_from(noun);
    const char *ending = count == 1 ? "" : "s";
    if (count != 1 && str_ends_with(stem, STR("y"))) {
        stem.size--;
        ending = "ies";
    }
    ShortText out;
    snprintf(out.text, sizeof out.text, "%.30s %.*s%s", text_count((int64_t)count).text, (int)MIN_OF(stem.size, 60),
             stem.data, ending);
    return out;
}

// Three significant digits in the largest of four units, each 1,000 times the one before.
static ShortText scaled(int64_t amount, const char *const units[4]) {
    double size = amount < 0 ? -(double)amount : (double)amount;
    int unit = 0;
    for (; unit < 3 && size >= 999.5; unit++)
        size /= 1000;
    int decimals = unit == 0 || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
    ShortText out;
    snprintf(out.text, sizeof out.text, "%s%.*f %s", amount < 0 ? "-" : "", decimals, size, units[unit]);
    return out;
}

ShortText text_bytes(int64_t bytes) { return scaled(bytes, (const char *[]){"B", "kB", "MB", "GB"}); }

ShortText text_duration(int64_t nanoseconds) { return scaled(nanoseconds, (const char *[]){"ns", "us", "ms", "s"}); }

ShortText text_guid(const uint8_t *bytes) {
    ShortText out;
    snprintf(out.text, sizeof out.text, "%08" PRIx32 "-%04x-%04x-%02x%02x-%02x%02x%02x%02x%02x%02x", load_u32(bytes),
             load_u16(bytes + 4), load_u16(bytes + 6), bytes[8], bytes[9], bytes[10], bytes[11], bytes[12], bytes[13],
             bytes[14], bytes[15]);
    return out;
}
