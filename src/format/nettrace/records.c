#include "format/nettrace/records.h"

// Which fields a compressed header holds. The others repeat those of the record before.
enum {
    HAS_METADATA_ID = 1,
    HAS_CAPTURE_THREAD = 2,
    HAS_THREAD = 4,
    HAS_STACK_ID = 8,
    HAS_ACTIVITY = 16, // in format 6, a label list
    HAS_RELATED_ACTIVITY = 32,
    HAS_PAYLOAD_SIZE = 128,
};

enum { BLOCK_IS_COMPRESSED = 1, GUID_SIZE = 16 };

bool records_start(RecordReader *reader, Span block, bool is_format_6) {
    *reader = (RecordReader){.block = block.data, .in = cursor_over(block), .is_format_6 = is_format_6};
    uint16_t header_size = cursor_u16(&reader->in);
    reader->is_compressed = cursor_u16(&reader->in) & BLOCK_IS_COMPRESSED;
    return header_size >= 4 && cursor_skip(&reader->in, header_size - 4u);
}

ALWAYS_INLINE uint32_t take_guid(const RecordReader *reader, Cursor *in) {
    return (uint32_t)(cursor_bytes(in, GUID_SIZE).data - reader->block);
}

ALWAYS_INLINE void take_payload(Cursor *in, uint64_t size, Record *record) {
    record->payload = cursor_bytes(in, size).data;
    record->payload_size = (uint32_t)size;
}

ALWAYS_INLINE void take_compressed(const RecordReader *reader, Cursor *in, Record *record) {
    uint8_t fields = cursor_u8(in);
    if (fields & HAS_METADATA_ID)
        record->metadata_id = (uint32_t)cursor_varint(in);
    if (fields & HAS_CAPTURE_THREAD) {
        record->sequence += (uint32_t)cursor_varint(in);
        record->capture_thread = cursor_varint(in);
        record->processor = (uint32_t)cursor_varint(in);
    }
    record->sequence += record->metadata_id != 0;
    if (fields & HAS_THREAD)
        record->thread = cursor_varint(in);
    if (fields & HAS_STACK_ID)
        record->stack_id = (uint32_t)cursor_varint(in);
    record->ticks = (int64_t)((uint64_t)record->ticks + cursor_varint(in));
    if ((fields & HAS_ACTIVITY) && reader->is_format_6)
        record->label_list = (uint32_t)cursor_varint(in);
    else if (fields & HAS_ACTIVITY)
        record->activity = take_guid(reader, in);
    if ((fields & HAS_RELATED_ACTIVITY) && !reader->is_format_6)
        record->related_activity = take_guid(reader, in);
    take_payload(in, fields & HAS_PAYLOAD_SIZE ? cursor_varint(in) : record->payload_size, record);
}

ALWAYS_INLINE void take_plain(const RecordReader *reader, Cursor *in, Record *record) {
    cursor_u32(in);
    record->metadata_id = cursor_u32(in) & 0x7FFFFFFF;
    record->sequence = cursor_u32(in);
    record->thread = cursor_u64(in);
    record->capture_thread = cursor_u64(in);
    record->processor = cursor_u32(in);
    record->stack_id = cursor_u32(in);
    record->ticks = (int64_t)cursor_u64(in);
    if (reader->is_format_6) {
        record->label_list = cursor_u32(in);
        take_payload(in, cursor_u32(in), record);
    } else {
        record->activity = take_guid(reader, in);
        record->related_activity = take_guid(reader, in);
        take_payload(in, cursor_u32(in), record);
        cursor_skip(in, MIN_OF(align_up(record->payload_size, 4) - record->payload_size, cursor_left(in)));
    }
}

size_t records_decode(RecordReader *reader, Record *into, size_t most) {
    // Copies, which can stay in registers.
    Cursor in = reader->in;
    Record record = reader->last;
    size_t count = 0;
    while (count < most && in.at < in.end) {
        if (LIKELY(reader->is_compressed))
            take_compressed(reader, &in, &record);
        else
            take_plain(reader, &in, &record);
        __builtin_prefetch(into + MIN_OF(count + 8, most), 1);
        into[count] = record;
        count += !in.failed;
    }
    reader->in = in;
    reader->last = record;
    return count;
}
