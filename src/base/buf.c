#include "base/buf.h"

#include "base/vec.h"

#include <stdio.h>

char *buf_grow(Buf *buf, size_t extra) {
    if (extra > SIZE_MAX / 2 - buf->size)
        mem_exhausted();
    buf->data = vec_grow(buf->data, &buf->capacity, MAX_OF(buf->size + extra, 64), 1);
    return buf->data + buf->size;
}

void buf_free(Buf *buf) {
    free(buf->data);
    *buf = (Buf){0};
}

void buf_repeat(Buf *buf, char c, size_t count) {
    memset(buf_reserve(buf, count), c, count);
    buf->size += count;
}

void buf_align(Buf *buf, size_t alignment) {
    buf_repeat(buf, '\0', (size_t)align_up(buf->size, alignment) - buf->size);
}

void buf_decimal(Buf *buf, int64_t value) {
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        buf_char(buf, '-');
    buf_add(buf, digits + start, sizeof digits - start);
}

void buf_vprintf(Buf *buf, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buf_reserve(buf, 64);
    size_t room = buf->capacity - buf->size;
    int size = vsnprintf(end, room, format, arguments);
    if (size > 0 && (size_t)size >= room)
        vsnprintf(buf_reserve(buf, (size_t)size + 1), (size_t)size + 1, format, again);
    va_end(again);
    buf->size += (size_t)MAX_OF(size, 0);
}

void buf_printf(Buf *buf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(buf, format, arguments);
    va_end(arguments);
}
