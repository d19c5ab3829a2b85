#include "preload/checksum.h"

#include "base/cursor.h"

// The hook must work this out quickly, and with no library.
void add_checksum(Buf *file) {
    uint64_t sum = 1;
    while (file->size % sizeof sum)
        buf_u8(file, 0);
    for (size_t at = 0; at < file->size; at += sizeof sum)
        sum = ((sum << 29 | sum >> 35) ^ load_u64((const uint8_t *)file->data + at)) * 0x9E3779B97F4A7C15u;
    buf_u64(file, sum);
}
