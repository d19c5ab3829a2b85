#include "format/r2r/native_format.h"

enum { BLOCK_SIZE = 16, HAS_LOW_HALF = 1, HAS_HIGH_HALF = 2 };

// The number of low bits that are set is the number of bytes that follow. `bits` is the width of the value.
static uint32_t read_integer(Cursor *in, unsigned *bits) {
    uint32_t value = cursor_u8(in);
    unsigned more = (unsigned)__builtin_ctz(~value);
    *bits = more < 4 ? 7 * (more + 1) : 32;
    if (more > 4)
        cursor_fail(in);
    if (more >= 4)
        return cursor_u32(in);
    for (unsigned i = 1; i <= more; i++)
        value |= (uint32_t)cursor_u8(in) << (8 * i);
    return value >> (more + 1);
}

uint32_t native_unsigned(Cursor *in) {
    unsigned bits;
    return read_integer(in, &bits);
}

static int64_t native_signed(Cursor *in) {
    unsigned bits;
    int64_t value = read_integer(in, &bits);
    return value >> (bits - 1) ? value - ((int64_t)1 << bits) : value;
}

static Cursor cursor_at(Span bytes, uint64_t offset) {
    Cursor in = cursor_over(bytes);
    cursor_skip(&in, offset);
    return in;
}

// An entry of the offsets that start an array or a table. `width` is the logarithm of their size.
static uint64_t offset_at(Span offsets, unsigned width, uint64_t index) {
    Cursor in = cursor_at(offsets, index << width);
    uint32_t offset = width == 0 ? cursor_u8(&in) : width == 1 ? cursor_u16(&in) : cursor_u32(&in);
    return in.failed ? UINT64_MAX : offset;
}

NativeArray native_array(Span section) {
    Cursor in = cursor_over(section);
    uint32_t header = native_unsigned(&in);
    Span nodes = cursor_bytes(&in, cursor_left(&in));
    return (NativeArray){nodes, (uint32_t)MIN_OF(header >> 2, BLOCK_SIZE * (uint64_t)nodes.size), header & 3};
}

// Each block of 16 elements is a binary tree, in which a subtree with one element is cut short to a leaf.
bool native_array_at(const NativeArray *array, uint32_t index, Cursor *element) {
    if (index >= array->count)
        return false;
    Cursor in = cursor_at(array->nodes, offset_at(array->nodes, array->index_width, index / BLOCK_SIZE));
    for (uint32_t bit = BLOCK_SIZE / 2; bit; bit /= 2) {
        Cursor node = in;
        uint32_t value = native_unsigned(&in);
        if (index & bit && value & HAS_HIGH_HALF) {
            in = node;
            cursor_skip(&in, value >> 2);
        } else if (index & bit || !(value & HAS_LOW_HALF)) {
            if (value != index % BLOCK_SIZE << 2)
                return false;
            break;
        }
    }
    *element = in;
    return !in.failed;
}

// Buckets lie one after another, so the entries run from the first one's start to the last one's end.
NativeTableWalk native_table_walk(Span section) {
    NativeTableWalk walk = {.entries = cursor_over((Span){0})};
    if (!section.size)
        return walk;
    unsigned width = section.data[0] & 3;
    walk.table = (Span){section.data + 1, section.size - 1};
    uint64_t buckets = (uint64_t)1 << MIN_OF(section.data[0] >> 2, 32);
    uint64_t start = offset_at(walk.table, width, 0), end = offset_at(walk.table, width, buckets);
    Span entries = span_slice(walk.table, start, end - start);
    walk.entries = cursor_over(entries);
    walk.entries.failed = !entries.data;
    return walk;
}

bool native_table_next(NativeTableWalk *walk, Cursor *element) {
    if (!cursor_left(&walk->entries))
        return false;
    cursor_u8(&walk->entries); // a part of the hash
    int64_t position = walk->entries.at - walk->table.data;
    *element = cursor_at(walk->table, (uint64_t)(position + native_signed(&walk->entries)));
    if (element->failed)
        cursor_fail(&walk->entries);
    return !walk->entries.failed;
}
