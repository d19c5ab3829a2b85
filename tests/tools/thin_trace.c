// Makes a trace small enough to seed a fuzzer: thin_trace TRACE OUTPUT FORMAT EACH [WORD]
// It keeps the first EACH events of every type, and the first few that mention WORD or sample managed code.
// Format 6 also gets what only
// it can hold, since no runtime writes that yet.
#include "base/text.h"
#include "base/vec.h"
#include "format/nettrace/universal.h"
#include "os/input.h"
#include "os/output.h"
#include "support/trace_writer.h"

#include <stdio.h>

enum { LONGEST_PAYLOAD = 1500, DEEPEST_STACK = 8, MENTIONS_EACH = 12, FIRST_OWN_ID = 1000 };
#define BYTES(literal) str_as_span(STR(literal))

static void add_own_event(TraceWriter *writer, uint32_t id, Str provider, Str name, Span fields, Span payload) {
    trace_define(writer, FIRST_OWN_ID + id,
                 &(EventType){.provider = provider, .name = name, .id = id, .fields = fields});
    Event event = {.thread = 1, .payload = payload, .labels = BYTES("list 1")};
    event.stack_id = trace_add_stack(writer, BYTES("\x10\1\0\0\0\0\0\0\x50\1\0\0\0\0\0\0"));
    for (event.ticks = 1; event.ticks < 3; event.ticks++)
        trace_add_event(writer, FIRST_OWN_ID + id, &event);
}

static void add_format_6_parts(TraceWriter *writer) {
    const Str system = STR(UNIVERSAL_SYSTEM_PROVIDER), events = STR(UNIVERSAL_EVENTS_PROVIDER);
    trace_add_block(writer, BLOCK_THREADS, BYTES("\x10\0\1\1\4main\2\1\3\7\4\1k\1v"));
    trace_add_block(writer, BLOCK_LABELS, BYTES("\1\0\0\0\1\0\0\0\1ghijklmnopqrstuv\5\1k\1v\6\1n\2\x8a\1"));
    add_own_event(writer, 1, system, STR("ProcessCreate"), (Span){0}, BYTES("\1\3\0app\0\0"));
    add_own_event(writer, 2, system, STR("ProcessMapping"), (Span){0}, BYTES("\1\x80\2\x80\4\0\6\0lib.so\0"));
    add_own_event(writer, 3, system, STR("ProcessSymbol"), (Span){0}, BYTES("\1\1\x80\2\xc0\2\20\0void [A] B::C(D)"));
    add_own_event(writer, 4, events, STR("cpu"), BYTES("\1\0\7\0\5Value\25"), BYTES("\1"));
    add_own_event(writer, 5, events, STR("cswitch"), (Span){0}, BYTES("\1"));
    add_own_event(writer, 6, STR("Nested"), STR(""), BYTES("\3\0\13\0\1a\23\1\1\0\3\0\1b\10\4\0\1r\30\27\4\0\1d\31\10"),
                  BYTES("\2\0\1\0\2\0\4\0\3\0\21\0\4\0hi\0\7\0\10\0"));
    trace_add_block(writer, BLOCK_THREAD_REMOVALS, BYTES("\1\2"));
}

static void copy_event(NettraceReader *reader, TraceWriter *writer, Event event, bool is_new_type) {
    EventType type = *event.type;
    type.fields.size = writer->is_format_6 ? 0 : type.fields.size;
    if (is_new_type)
        trace_define(writer, type.index + 1, &type);
    const TraceRow *stack = type.kind == CLR_SAMPLE ? nettrace_stack(reader, &event) : NULL;
    size_t most = DEEPEST_STACK * (size_t)nettrace_header(reader)->pointer_size;
    event.stack_id = stack ? trace_add_stack(writer, (Span){stack->bytes.data, MIN_OF(stack->bytes.size, most)}) : 0;
    trace_add_event(writer, type.index + 1, &event);
}

static void thin(NettraceReader *reader, TraceWriter *writer, size_t each, Str word) {
    U32Vec kept = {0}, mentions = {0};
    nettrace_keep_stacks(reader);
    for (const Event *event; (event = nettrace_next(reader));) {
        uint32_t type = event->type->index;
        VEC_EXTEND(&kept, type + 1u);
        VEC_EXTEND(&mentions, type + 1u);
        bool is_managed_sample =
            event->type->kind == CLR_SAMPLE && event->payload.size && event->payload.data[0] == CLR_SAMPLE_IS_MANAGED;
        bool is_mention = is_managed_sample || (word.size && str_find(span_as_str(event->payload), word) >= 0);
        if (event->payload.size <= LONGEST_PAYLOAD &&
            (kept.items[type] < each || (is_mention && mentions.items[type]++ < MENTIONS_EACH)))
            copy_event(reader, writer, *event, !kept.items[type]++);
    }
    trace_add_sequence_point(writer);
    VEC_FREE(&kept);
    VEC_FREE(&mentions);
}

int main(int count, char **arguments) {
    Error error = {.message = "usage: thin_trace TRACE OUTPUT FORMAT EACH [WORD]"};
    Input input = {0};
    NettraceReader *reader =
        count >= 5 && input_open(&input, arguments[1], &error) ? nettrace_open(input_source(&input), &error) : NULL;
    bool written = false;
    if (reader) {
        TraceHeader header = *nettrace_header(reader);
        header.version = (uint32_t)strtoul(arguments[3], NULL, 10);
        TraceWriter writer = trace_start(&header, true);
        if (writer.is_format_6)
            add_format_6_parts(&writer);
        Buf word = {0};
        buf_to_utf16(&word, str_from(count > 5 ? arguments[5] : ""));
        thin(reader, &writer, strtoul(arguments[4], NULL, 10), buf_str(&word));
        written = output_write_file(arguments[2], trace_finish(&writer), &error);
        buf_free(&word);
        trace_writer_free(&writer);
    }
    nettrace_close(reader);
    input_close(&input);
    if (!written)
        fprintf(stderr, "%s\n", error.message);
    return !written;
}
