#include "format/nettrace/reader.h"

#include "format/nettrace/blocks.h"
#include "format/nettrace/event_types.h"
#include "format/nettrace/labels.h"
#include "format/nettrace/references.h"

// Which fields a compressed event header holds. The others repeat those of the event before.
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
enum { FORGETS_THREADS = 1, FORGETS_METADATA = 2 };

struct NettraceReader {
    BlockStream stream;
    Error *error;
    TraceHeader header;
    TraceTotals totals;
    bool ended, failed;

    Block block;
    Cursor records;
    bool compressed;
    Event event; // as written: in format 6 its threads are indexes
    uint32_t metadata_id, label_list;
    Event resolved; // format 6

    EventTypes types;
    bool keeps_stacks;
    RowTable stacks, label_lists;
    ThreadTable threads;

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
    event_types_free(&reader->types);
    rows_free(&reader->stacks);
    rows_free(&reader->label_lists);
    threads_free(&reader->threads);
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
    if ((fields & HAS_ACTIVITY) && reader->stream.is_format_6)
        reader->label_list = (uint32_t)cursor_varint(in);
    else if (fields & HAS_ACTIVITY)
        event->activity = cursor_bytes(in, GUID_SIZE).data;
    if ((fields & HAS_RELATED_ACTIVITY) && !reader->stream.is_format_6)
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
    if (reader->stream.is_format_6) {
        reader->label_list = cursor_u32(in);
        event->payload = cursor_bytes(in, cursor_u32(in));
    } else {
        event->activity = cursor_bytes(in, GUID_SIZE).data;
        event->related_activity = cursor_bytes(in, GUID_SIZE).data;
        event->payload = cursor_bytes(in, cursor_u32(in));
        cursor_skip(in, MIN_OF(align_up(event->payload.size, 4) - event->payload.size, cursor_left(in)));
    }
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
    reader->event = (Event){.process = reader->header.process_id};
    reader->metadata_id = reader->label_list = 0;
    reader->last_sequence = NULL;
    return (header_size >= 4 && cursor_skip(in, header_size - 4u)) || damaged(reader, "a block's header is incomplete");
}

static bool read_metadata_block(NettraceReader *reader) {
    static const char incomplete[] = "an event's definition is incomplete";
    if (reader->stream.is_format_6)
        return event_types_add_block(&reader->types, reader->block.data) || damaged(reader, incomplete);
    bool sound = start_records(reader);
    while (sound && cursor_left(&reader->records))
        sound = read_record(reader) &&
                (event_types_add_record(&reader->types, reader->event.payload) || damaged(reader, incomplete));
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

// Returns the thread's last sequence number, brought up to date.
static uint32_t *take_thread_sequence(NettraceReader *reader, Cursor *in) {
    bool is_short = reader->stream.is_format_6;
    uint32_t *last = last_sequence_of(reader, is_short ? cursor_varint(in) : cursor_u64(in));
    uint32_t sequence = is_short ? (uint32_t)cursor_varint(in) : cursor_u32(in);
    count_gap(reader, *last, sequence);
    if ((int32_t)(sequence - *last) > 0)
        *last = sequence;
    return last;
}

static bool read_sequence_point(NettraceReader *reader, Cursor *in) {
    cursor_u64(in);
    uint32_t flags = reader->stream.is_format_6 ? cursor_u32(in) : 0;
    for (uint32_t threads = cursor_u32(in); threads && !in->failed; threads--)
        take_thread_sequence(reader, in);
    reader->totals.sequence_points++;
    rows_clear(&reader->stacks);
    rows_clear(&reader->label_lists);
    if (flags & FORGETS_THREADS) {
        threads_clear(&reader->threads);
        map_free(&reader->sequence_by_thread);
        reader->last_sequences.count = 0;
    }
    if (flags & FORGETS_METADATA)
        map_free(&reader->types.by_metadata_id);
    return !in->failed;
}

static bool read_thread_removals(NettraceReader *reader, Cursor *in) {
    while (cursor_left(in))
        *take_thread_sequence(reader, in) = 0;
    return !in->failed;
}

static bool read_block(NettraceReader *reader) {
    Span data = reader->block.data;
    Cursor in = cursor_over(data);
    switch (reader->block.kind) {
    case BLOCK_EVENTS: return start_records(reader);
    case BLOCK_METADATA: return read_metadata_block(reader);
    case BLOCK_SEQUENCE_POINT:
        return read_sequence_point(reader, &in) || damaged(reader, "a sequence point is incomplete");
    case BLOCK_STACKS:
        return !reader->keeps_stacks || rows_add_stacks(&reader->stacks, data) ||
               damaged(reader, "a stack runs past the end of its block");
    case BLOCK_THREADS: return threads_add(&reader->threads, data) || damaged(reader, "a thread's row is incomplete");
    case BLOCK_THREAD_REMOVALS:
        return read_thread_removals(reader, &in) || damaged(reader, "a list of ended threads is incomplete");
    case BLOCK_LABELS:
        return rows_add_label_lists(&reader->label_lists, data) || damaged(reader, "a list of labels is unreadable");
    default: return true;
    }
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
        read_block(reader);
    }
    return !reader->ended;
}

// Format 6 keeps an event's thread, process and labels in tables. A thread that they lack goes by its index.
static const Event *with_references(NettraceReader *reader) {
    Event *event = &reader->resolved;
    *event = reader->event;
    const ThreadRow *thread = threads_find(&reader->threads, event->thread);
    const ThreadRow *capture_thread = threads_find(&reader->threads, event->capture_thread);
    if (thread) {
        event->thread = thread->id;
        event->process = thread->process ? thread->process : event->process;
    }
    if (capture_thread)
        event->capture_thread = capture_thread->id;
    const TraceRow *list = reader->label_list ? rows_find(&reader->label_lists, reader->label_list) : NULL;
    if (!list)
        return event;
    event->labels = list->bytes;
    Label label;
    for (Cursor in = cursor_over(event->labels); cursor_left(&in) && label_take(&in, &label);) {
        if (label.kind == LABEL_ACTIVITY)
            event->activity = label.bytes.data;
        else if (label.kind == LABEL_RELATED_ACTIVITY)
            event->related_activity = label.bytes.data;
        else if (label.kind == LABEL_VERSION)
            event->type = event_types_with_version(&reader->types, event->type, (uint8_t)label.number);
    }
    return event;
}

const Event *nettrace_next(NettraceReader *reader) {
    if (UNLIKELY(reader->records.at == reader->records.end) && !refill(reader))
        return NULL;
    if (!read_record(reader))
        return NULL;
    Event *event = &reader->event;
    if (!event->type) {
        event->type = event_types_find(&reader->types, reader->metadata_id);
        if (UNLIKELY(!event->type)) {
            damaged(reader, "an event has no definition");
            return NULL;
        }
    }
    if (!reader->last_sequence)
        reader->last_sequence = last_sequence_of(reader, event->capture_thread);
    count_gap(reader, *reader->last_sequence, event->sequence - 1);
    *reader->last_sequence = event->sequence;
    reader->totals.events++;
    reader->totals.last_ticks = MAX_OF(reader->totals.last_ticks, event->ticks);
    return UNLIKELY(reader->stream.is_format_6) ? with_references(reader) : event;
}

void nettrace_resume(NettraceReader *reader) {
    if (reader->totals.truncated)
        reader->ended = reader->totals.truncated = false;
}

void nettrace_keep_stacks(NettraceReader *reader) { reader->keeps_stacks = true; }

TraceRow *nettrace_stack(NettraceReader *reader, const Event *event) {
    TraceRow *stack = rows_find(&reader->stacks, event->stack_id);
    return stack && stack->bytes.size >= reader->header.pointer_size ? stack : NULL;
}

Str nettrace_thread_name(const NettraceReader *reader) {
    const ThreadRow *thread = threads_find(&reader->threads, reader->event.thread);
    return thread ? thread->name : STR("");
}

bool nettrace_failed(const NettraceReader *reader) { return reader->failed; }
const TraceHeader *nettrace_header(const NettraceReader *reader) { return &reader->header; }
const TraceTotals *nettrace_totals(const NettraceReader *reader) { return &reader->totals; }
size_t nettrace_type_count(const NettraceReader *reader) { return reader->types.all.count; }
const EventType *nettrace_type(const NettraceReader *reader, size_t index) { return reader->types.all.items[index]; }
