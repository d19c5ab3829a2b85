#include "format/nettrace/reader.h"

#include "base/arena.h"
#include "base/cursor.h"
#include "base/map.h"
#include "base/text.h"
#include "base/vec.h"
#include "format/nettrace/blocks.h"
#include "format/nettrace/clr_events.h"

// Which fields a compressed event header holds. The others repeat those of the event before.
enum {
    HAS_METADATA_ID = 1,
    HAS_CAPTURE_THREAD = 2,
    HAS_THREAD = 4,
    HAS_STACK_ID = 8,
    HAS_ACTIVITY = 16,
    HAS_RELATED_ACTIVITY = 32,
    HAS_PAYLOAD_SIZE = 128,
};

enum { BLOCK_IS_COMPRESSED = 1, GUID_SIZE = 16 };

struct NettraceReader {
    BlockStream stream;
    Error *error;
    TraceHeader header;
    TraceTotals totals;
    bool ended, failed;

    Block block;
    Cursor records;
    bool compressed;
    Event event;
    uint32_t metadata_id;

    Arena arena;
    VEC(const EventType *) types;
    Map type_by_metadata_id; // to index + 1

    U32Vec last_sequences;
    Map sequence_by_thread;  // to index + 1
    uint32_t *last_sequence; // of the current event's capture thread
};

NettraceReader *nettrace_open(Source source, Error *error) {
    NettraceReader *reader = NEW(NettraceReader);
    reader->error = error;
    if (!blocks_open(&reader->stream, source, &reader->header, error)) {
        nettrace_close(reader);
        return NULL;
    }
    reader->totals.last_ticks = reader->header.start_ticks;
    reader->totals.bytes = reader->stream.offset;
    return reader;
}

void nettrace_close(NettraceReader *reader) {
    if (!reader)
        return;
    blocks_close(&reader->stream);
    arena_free(&reader->arena);
    VEC_FREE(&reader->types);
    map_free(&reader->type_by_metadata_id);
    VEC_FREE(&reader->last_sequences);
    map_free(&reader->sequence_by_thread);
    free(reader);
}

static bool damaged(NettraceReader *reader, const char *cause) {
    reader->ended = reader->failed = true;
    reader->records = (Cursor){0};
    return FAIL_AT(reader->error, reader->block.offset, "%s", cause);
}

ALWAYS_INLINE void read_compressed_record(NettraceReader *reader, Cursor *in) {
    Event *event = &reader->event;
    uint8_t fields = cursor_u8(in);
    if (fields & HAS_METADATA_ID) {
        reader->metadata_id = (uint32_t)cursor_varint(in);
        event->type = NULL;
    }
    if (fields & HAS_CAPTURE_THREAD) {
        event->sequence += (uint32_t)cursor_varint(in);
        uint64_t capture_thread = cursor_varint(in);
        if (capture_thread != event->capture_thread)
            reader->last_sequence = NULL;
        event->capture_thread = capture_thread;
        event->processor = (uint32_t)cursor_varint(in);
    }
    event->sequence += reader->metadata_id != 0;
    if (fields & HAS_THREAD)
        event->thread = cursor_varint(in);
    if (fields & HAS_STACK_ID)
        event->stack_id = (uint32_t)cursor_varint(in);
    event->ticks = (int64_t)((uint64_t)event->ticks + cursor_varint(in));
    if (fields & HAS_ACTIVITY)
        event->activity = cursor_bytes(in, GUID_SIZE).data;
    if (fields & HAS_RELATED_ACTIVITY)
        event->related_activity = cursor_bytes(in, GUID_SIZE).data;
    event->payload = cursor_bytes(in, fields & HAS_PAYLOAD_SIZE ? cursor_varint(in) : event->payload.size);
}

static void read_plain_record(NettraceReader *reader) {
    Cursor *in = &reader->records;
    Event *event = &reader->event;
    cursor_u32(in);
    reader->metadata_id = cursor_u32(in) & 0x7FFFFFFF;
    event->sequence = cursor_u32(in);
    event->thread = cursor_u64(in);
    event->capture_thread = cursor_u64(in);
    event->processor = cursor_u32(in);
    event->stack_id = cursor_u32(in);
    event->ticks = (int64_t)cursor_u64(in);
    event->activity = cursor_bytes(in, GUID_SIZE).data;
    event->related_activity = cursor_bytes(in, GUID_SIZE).data;
    event->payload = cursor_bytes(in, cursor_u32(in));
    cursor_skip(in, MIN_OF(align_up(event->payload.size, 4) - event->payload.size, cursor_left(in)));
    event->type = NULL;
    reader->last_sequence = NULL;
}

ALWAYS_INLINE bool read_record(NettraceReader *reader) {
    if (LIKELY(reader->compressed)) {
        Cursor in = reader->records; // a copy, which can stay in registers
        read_compressed_record(reader, &in);
        reader->records = in;
    } else {
        read_plain_record(reader);
    }
    return LIKELY(!reader->records.failed) || damaged(reader, "an event runs past the end of its block");
}

static bool start_records(NettraceReader *reader) {
    Cursor *in = &reader->records;
    *in = cursor_over(reader->block.data);
    uint16_t header_size = cursor_u16(in);
    reader->compressed = cursor_u16(in) & BLOCK_IS_COMPRESSED;
    reader->event = (Event){0};
    reader->metadata_id = 0;
    reader->last_sequence = NULL;
    return (header_size >= 4 && cursor_skip(in, header_size - 4u)) || damaged(reader, "a block's header is incomplete");
}

static Str read_name(NettraceReader *reader, Cursor *in) {
    Buf text = {0};
    buf_from_utf16(&text, cursor_utf16z(in));
    Str name = arena_copy(&reader->arena, buf_str(&text));
    buf_free(&text);
    return name;
}

static bool add_event_type(NettraceReader *reader, Span definition) {
    Cursor in = cursor_over(definition);
    EventType *type = arena_alloc(&reader->arena, sizeof *type);
    uint32_t metadata_id = cursor_u32(&in);
    type->index = (uint32_t)reader->types.count;
    type->provider = read_name(reader, &in);
    type->id = cursor_u32(&in);
    type->name = read_name(reader, &in);
    type->keywords = cursor_u64(&in);
    type->version = cursor_u32(&in);
    type->level = cursor_u32(&in);
    if (in.failed)
        return damaged(reader, "an event's definition is incomplete");
    type->fields = str_as_span(arena_copy(&reader->arena, span_as_str(cursor_bytes(&in, cursor_left(&in)))));
    type->kind = (uint8_t)clr_event_kind(type->provider, type->id);
    VEC_PUSH(&reader->types, type);
    map_put(&reader->type_by_metadata_id, metadata_id, type->index + 1);
    return true;
}

static bool read_metadata_block(NettraceReader *reader) {
    bool sound = start_records(reader);
    while (sound && cursor_left(&reader->records))
        sound = read_record(reader) && add_event_type(reader, reader->event.payload);
    return sound;
}

static uint32_t *last_sequence_of(NettraceReader *reader, uint64_t thread) {
    uint32_t *slot = map_slot(&reader->sequence_by_thread, thread);
    if (!*slot) {
        VEC_PUSH(&reader->last_sequences, 0);
        *slot = (uint32_t)reader->last_sequences.count;
    }
    return &reader->last_sequences.items[*slot - 1];
}

// Each thread numbers the events that it tries to write, so a gap is a loss. Numbers wrap, and fall back
// when a new thread takes an old one's id.
static inline void count_gap(NettraceReader *reader, uint32_t last_seen, uint32_t last_written) {
    int32_t gap = (int32_t)(last_written - last_seen);
    if (UNLIKELY(gap > 0))
        reader->totals.lost_events += (uint64_t)gap;
}

static bool read_sequence_point(NettraceReader *reader) {
    Cursor in = cursor_over(reader->block.data);
    cursor_u64(&in);
    uint32_t threads = cursor_u32(&in);
    if (in.failed || threads > cursor_left(&in) / 12)
        return damaged(reader, "a sequence point is incomplete");
    while (threads--) {
        uint32_t *last = last_sequence_of(reader, cursor_u64(&in));
        uint32_t sequence = cursor_u32(&in);
        count_gap(reader, *last, sequence);
        if ((int32_t)(sequence - *last) > 0)
            *last = sequence;
    }
    return true;
}

// Reads blocks until one has events.
static bool refill(NettraceReader *reader) {
    while (!reader->ended && reader->records.at == reader->records.end) {
        reader->block = blocks_next(&reader->stream, reader->error);
        BlockKind kind = reader->block.kind;
        reader->failed = kind == BLOCK_FAILED;
        reader->totals.truncated = kind == BLOCK_CUT;
        reader->ended = kind == BLOCK_END || kind == BLOCK_CUT || kind == BLOCK_FAILED;
        if (kind != BLOCK_CUT)
            reader->totals.bytes = reader->stream.offset;
        if (kind == BLOCK_EVENTS)
            start_records(reader);
        else if (kind == BLOCK_METADATA)
            read_metadata_block(reader);
        else if (kind == BLOCK_SEQUENCE_POINT)
            read_sequence_point(reader);
    }
    return !reader->ended;
}

const Event *nettrace_next(NettraceReader *reader) {
    if (UNLIKELY(reader->records.at == reader->records.end) && !refill(reader))
        return NULL;
    if (!read_record(reader))
        return NULL;
    Event *event = &reader->event;
    if (!event->type) {
        uint32_t position = map_get(&reader->type_by_metadata_id, reader->metadata_id);
        if (UNLIKELY(!position)) {
            damaged(reader, "an event has no definition");
            return NULL;
        }
        event->type = reader->types.items[position - 1];
    }
    if (!reader->last_sequence)
        reader->last_sequence = last_sequence_of(reader, event->capture_thread);
    count_gap(reader, *reader->last_sequence, event->sequence - 1);
    *reader->last_sequence = event->sequence;
    reader->totals.events++;
    reader->totals.last_ticks = MAX_OF(reader->totals.last_ticks, event->ticks);
    return event;
}

bool nettrace_failed(const NettraceReader *reader) { return reader->failed; }
const TraceHeader *nettrace_header(const NettraceReader *reader) { return &reader->header; }
const TraceTotals *nettrace_totals(const NettraceReader *reader) { return &reader->totals; }
size_t nettrace_type_count(const NettraceReader *reader) { return reader->types.count; }
const EventType *nettrace_type(const NettraceReader *reader, size_t index) { return reader->types.items[index]; }

int64_t trace_nanoseconds(const TraceHeader *header, int64_t ticks) {
    enum { SECOND = 1000000000 };
    int64_t elapsed = (int64_t)((uint64_t)ticks - (uint64_t)header->start_ticks);
    if (header->ticks_per_second == SECOND)
        return elapsed;
    return (int64_t)(__extension__(__int128) elapsed * SECOND / header->ticks_per_second);
}
