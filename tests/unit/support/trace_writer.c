#include "support/trace_writer.h"

#include "base/text.h"
#include "codec/protobuf.h"

static void begin_object(Buf *out, const char *name, uint32_t version) {
    buf_text(out, "\5\5\1");
    buf_u32(out, version);
    buf_u32(out, version);
    buf_u32(out, (uint32_t)strlen(name));
    buf_printf(out, "%s\6", name);
}

static void write_block(TraceWriter *writer, BlockKind kind, Span data) {
    static const char *const names[] = {[BLOCK_EVENTS] = "EventBlock",
                                        [BLOCK_METADATA] = "MetadataBlock",
                                        [BLOCK_SEQUENCE_POINT] = "SPBlock",
                                        [BLOCK_STACKS] = "StackBlock"};
    Buf *out = &writer->file;
    if (writer->is_format_6) {
        buf_u32(out, (uint32_t)kind << 24 | (uint32_t)data.size);
        buf_add_span(out, data);
        return;
    }
    begin_object(out, names[kind], 2);
    buf_u32(out, (uint32_t)data.size);
    buf_align(out, 4);
    buf_add_span(out, data);
    buf_u8(out, 6);
}

Span trace_so_far(TraceWriter *writer) {
    if (writer->open_kind)
        write_block(writer, writer->open_kind, buf_span(&writer->open_block));
    writer->open_kind = BLOCK_END;
    writer->open_block.size = 0;
    return buf_span(&writer->file);
}

void trace_add_block(TraceWriter *writer, BlockKind kind, Span data) {
    trace_so_far(writer);
    write_block(writer, kind, data);
}

static void add_string(Buf *out, Str text) {
    protobuf_varint(out, text.size);
    buf_add_str(out, text);
}

TraceWriter trace_start(const TraceHeader *header, bool is_compressed) {
    TraceWriter writer = {.is_format_6 = header->version >= 6, .is_compressed = is_compressed};
    Buf *out = writer.is_format_6 ? &writer.open_block : &writer.file;
    if (writer.is_format_6) {
        buf_add_str(&writer.file, STR("Nettrace\0\0\0\0\6\0\0\0\0\0\0\0"));
        writer.open_kind = BLOCK_TRACE;
    } else {
        buf_add_str(out, STR("Nettrace\x14\0\0\0!FastSerialization.1"));
        begin_object(out, "Trace", 4);
    }
    buf_add(out, &header->start, sizeof header->start);
    buf_u64(out, (uint64_t)header->start_ticks);
    buf_u64(out, (uint64_t)header->ticks_per_second);
    buf_u32(out, header->pointer_size);
    if (writer.is_format_6) {
        buf_u32(out, 1);
        add_string(out, STR("ProcessId"));
        add_string(out, header->process_id ? STR("1") : STR("0"));
    } else {
        buf_u32(out, header->process_id);
        buf_u32(out, header->processors);
        buf_u32(out, header->sample_period_ns);
        buf_u8(out, 6);
    }
    trace_so_far(&writer);
    return writer;
}

// Whether the block is a new one.
static bool open_records(TraceWriter *writer, BlockKind kind) {
    if (writer->open_kind == kind)
        return false;
    trace_so_far(writer);
    writer->open_kind = kind;
    writer->before = (Event){0};
    buf_u32(&writer->open_block, 4u | (uint32_t)writer->is_compressed << 16);
    return true;
}

static void add_compressed_header(TraceWriter *writer, uint32_t metadata_id, const Event *event, bool is_first) {
    enum { METADATA_ID = 1, CAPTURE_THREAD = 2, THREAD = 4, STACK = 8, LABELS = 16, PAYLOAD_SIZE = 128 };
    Buf *out = &writer->open_block;
    const Event *before = &writer->before;
    bool states_type = is_first || metadata_id != writer->metadata_before;
    buf_u8(out, (uint8_t)((states_type ? METADATA_ID : 0) | (writer->is_format_6 ? LABELS : 0) | CAPTURE_THREAD |
                          THREAD | STACK | PAYLOAD_SIZE));
    if (states_type)
        protobuf_varint(out, metadata_id);
    protobuf_varint(out, (uint32_t)(event->sequence - before->sequence - (metadata_id != 0)));
    protobuf_varint(out, event->capture_thread);
    protobuf_varint(out, event->processor);
    protobuf_varint(out, event->thread);
    protobuf_varint(out, event->stack_id);
    protobuf_varint(out, (uint64_t)event->ticks - (uint64_t)before->ticks);
    if (writer->is_format_6)
        protobuf_varint(out, event->labels.size != 0);
    protobuf_varint(out, event->payload.size);
}

static void add_plain_header(TraceWriter *writer, uint32_t metadata_id, const Event *event) {
    Buf *out = &writer->open_block;
    buf_u32(out, (uint32_t)((writer->is_format_6 ? 48 : 76) + event->payload.size));
    buf_u32(out, metadata_id);
    buf_u32(out, event->sequence);
    buf_u64(out, event->thread);
    buf_u64(out, event->capture_thread);
    buf_u32(out, event->processor);
    buf_u32(out, event->stack_id);
    buf_u64(out, (uint64_t)event->ticks);
    if (writer->is_format_6)
        buf_u32(out, event->labels.size != 0);
    else
        buf_repeat(out, 0, 32);
    buf_u32(out, (uint32_t)event->payload.size);
}

static void add_record(TraceWriter *writer, BlockKind kind, uint32_t metadata_id, const Event *event) {
    bool is_first = open_records(writer, kind);
    if (writer->is_compressed)
        add_compressed_header(writer, metadata_id, event, is_first);
    else
        add_plain_header(writer, metadata_id, event);
    buf_add_span(&writer->open_block, event->payload);
    buf_align(&writer->open_block, writer->is_compressed || writer->is_format_6 ? 1 : 4);
    writer->before = *event;
    writer->metadata_before = metadata_id;
}

void trace_add_event(TraceWriter *writer, uint32_t metadata_id, const Event *event) {
    add_record(writer, BLOCK_EVENTS, metadata_id, event);
}

static void define_in_format_4(TraceWriter *writer, uint32_t metadata_id, const EventType *type, Buf *row) {
    buf_u32(row, metadata_id);
    buf_to_utf16(row, type->provider);
    buf_u16(row, 0);
    buf_u32(row, type->id);
    buf_to_utf16(row, type->name);
    buf_u16(row, 0);
    buf_u64(row, type->keywords);
    buf_u32(row, type->version);
    buf_u32(row, type->level);
    buf_add_span(row, type->fields.size ? type->fields : str_as_span(STR("\0\0\0\0")));
    add_record(writer, BLOCK_METADATA, 0, &(Event){.payload = buf_span(row)});
}

static void define_in_format_6(TraceWriter *writer, uint32_t metadata_id, const EventType *type, Buf *row) {
    enum { VERSION_OPTION = 9 };
    buf_u32(row, 0); // the block's empty header, and the row's size
    protobuf_varint(row, metadata_id);
    add_string(row, type->provider);
    protobuf_varint(row, type->id);
    add_string(row, type->name);
    buf_add_span(row, type->fields.size ? type->fields : str_as_span(STR("\0\0")));
    buf_add(row, (uint8_t[]){2, 0, VERSION_OPTION, (uint8_t)type->version}, 4);
    buf_patch_u32(row, 0, (uint32_t)(row->size - 4) << 16);
    trace_add_block(writer, BLOCK_METADATA, buf_span(row));
}

void trace_define(TraceWriter *writer, uint32_t metadata_id, const EventType *type) {
    Buf row = {0};
    (writer->is_format_6 ? define_in_format_6 : define_in_format_4)(writer, metadata_id, type, &row);
    buf_free(&row);
}

uint32_t trace_add_stack(TraceWriter *writer, Span addresses) {
    trace_so_far(writer);
    writer->open_kind = BLOCK_STACKS;
    buf_u32(&writer->open_block, ++writer->stacks);
    buf_u32(&writer->open_block, 1);
    buf_u32(&writer->open_block, (uint32_t)addresses.size);
    buf_add_span(&writer->open_block, addresses);
    return writer->stacks;
}

void trace_add_sequence_point(TraceWriter *writer) {
    static const uint8_t no_threads[16];
    trace_add_block(writer, BLOCK_SEQUENCE_POINT, (Span){no_threads, writer->is_format_6 ? 16 : 12});
    writer->stacks = 0;
}

Span trace_finish(TraceWriter *writer) {
    trace_so_far(writer);
    buf_add_str(&writer->file, writer->is_format_6 ? STR("\0\0\0\0") : STR("\1"));
    return buf_span(&writer->file);
}

void trace_writer_free(TraceWriter *writer) {
    buf_free(&writer->file);
    buf_free(&writer->open_block);
}
