// pprof's profile.proto, compressed. A frame's id serves as that of its location and of its function.
#include "export/stack_formats.h"

#include "base/text.h"
#include "codec/deflate.h"
#include "codec/protobuf.h"

enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE,
    PROFILE_MAPPING,
    PROFILE_LOCATION,
    PROFILE_FUNCTION,
    PROFILE_STRING,
    PROFILE_DEFAULT_SAMPLE_TYPE = 14,
};
enum { VALUE_TYPE_NAME = 1, VALUE_TYPE_UNIT };
enum { SAMPLE_LOCATIONS = 1, SAMPLE_VALUES, SAMPLE_LABEL };
enum { LABEL_KEY = 1, LABEL_TEXT };
enum { MAPPING_ID = 1, MAPPING_HAS_FUNCTIONS = 7 };
enum { LOCATION_ID = 1, LOCATION_MAPPING, LOCATION_LINE = 4 };
enum { LINE_FUNCTION = 1 };
enum { FUNCTION_ID = 1, FUNCTION_NAME, FUNCTION_FILE = 4 };
enum { ONLY_MAPPING = 1 };

typedef struct Writer {
    const CallProfile *profile;
    Buf out;
    Interner strings; // an id is the index in the string table
    Buf message, part, text;
    bool *is_used; // by frame id
} Writer;

// Readers refuse a string that is not UTF-8.
static uint32_t string_index(Writer *writer, Str text) {
    Buf valid = {0};
    while (text.size)
        buf_code_point(&valid, utf8_take(&text));
    uint32_t index = interner_add(&writer->strings, buf_str(&valid));
    buf_free(&valid);
    return index;
}

static uint32_t label_index(Writer *writer, void (*add_label)(Buf *, const SampledThread *), size_t thread) {
    writer->text.size = 0;
    add_label(&writer->text, &writer->profile->stacks.threads.items[thread]);
    return string_index(writer, buf_str(&writer->text));
}

static void add_sample_type(Writer *writer, Str name, Str unit) {
    protobuf_number(&writer->message, VALUE_TYPE_NAME, string_index(writer, name));
    protobuf_number(&writer->message, VALUE_TYPE_UNIT, string_index(writer, unit));
    protobuf_part(&writer->out, PROFILE_SAMPLE_TYPE, &writer->message);
}

static void add_label(Writer *writer, Str key, uint32_t text) {
    protobuf_number(&writer->part, LABEL_KEY, interner_add(&writer->strings, key));
    protobuf_number(&writer->part, LABEL_TEXT, text);
    protobuf_part(&writer->message, SAMPLE_LABEL, &writer->part);
}

static void add_samples(Writer *writer) {
    const CallStacks *stacks = &writer->profile->stacks;
    U32Vec threads = {0}, processes = {0};
    for (size_t i = 0; i < stacks->threads.count; i++) {
        VEC_PUSH(&threads, label_index(writer, thread_label, i));
        VEC_PUSH(&processes, label_index(writer, process_label, i));
    }
    uint32_t other = string_index(writer, STR("waiting or native")), running = string_index(writer, STR("running"));
    for (size_t i = 0; i < stacks->runs.count && threads.items; i++) {
        const SampleRun *run = &stacks->runs.items[i];
        for (uint32_t at = run->stack; at; at = stack_node(&stacks->tree, at).caller) {
            uint32_t frame = stack_node(&stacks->tree, at).frame;
            writer->is_used[frame] = true;
            protobuf_varint(&writer->part, frame);
        }
        protobuf_part(&writer->message, SAMPLE_LOCATIONS, &writer->part);
        protobuf_varint(&writer->part, run->count);
        protobuf_varint(&writer->part, (uint64_t)run->ns);
        protobuf_part(&writer->message, SAMPLE_VALUES, &writer->part);
        add_label(writer, STR("thread"), threads.items[run->thread]);
        add_label(writer, STR("process"), processes.items[run->thread]);
        add_label(writer, STR("state"), run->is_running ? running : other);
        protobuf_part(&writer->out, PROFILE_SAMPLE, &writer->message);
    }
    VEC_FREE(&threads);
    VEC_FREE(&processes);
}

// With no system name, pprof takes the name as it is instead of simplifying it as C++.
static void add_frame(Writer *writer, uint32_t id) {
    Buf *out = &writer->out, *message = &writer->message;
    Frame frame = call_profile_frame(writer->profile, id);
    writer->text.size = 0;
    frame_label(&writer->text, frame);
    protobuf_number(message, FUNCTION_ID, id);
    protobuf_number(message, FUNCTION_NAME, string_index(writer, buf_str(&writer->text)));
    protobuf_number(message, FUNCTION_FILE, string_index(writer, frame.module));
    protobuf_part(out, PROFILE_FUNCTION, message);
    protobuf_number(message, LOCATION_ID, id);
    protobuf_number(message, LOCATION_MAPPING, ONLY_MAPPING);
    protobuf_number(&writer->part, LINE_FUNCTION, id);
    protobuf_part(message, LOCATION_LINE, &writer->part);
    protobuf_part(out, PROFILE_LOCATION, message);
}

void export_pprof(const CallProfile *profile, Sink *target) {
    Writer writer = {.profile = profile, .is_used = NEW_ARRAY(bool, call_profile_frame_limit(profile))};
    Buf *out = &writer.out;
    add_sample_type(&writer, STR("samples"), STR("count"));
    add_sample_type(&writer, STR("time"), STR("nanoseconds"));
    protobuf_number(out, PROFILE_DEFAULT_SAMPLE_TYPE, string_index(&writer, STR("time")));
    // This keeps pprof from looking for binaries to take symbols from.
    protobuf_number(&writer.message, MAPPING_ID, ONLY_MAPPING);
    protobuf_number(&writer.message, MAPPING_HAS_FUNCTIONS, true);
    protobuf_part(out, PROFILE_MAPPING, &writer.message);
    add_samples(&writer);
    for (uint32_t id = 1; id < call_profile_frame_limit(profile); id++)
        if (writer.is_used[id])
            add_frame(&writer, id);
    for (uint32_t id = 0; id < interner_limit(&writer.strings); id++)
        protobuf_bytes(out, PROFILE_STRING, str_as_span(interner_get(&writer.strings, id)));
    gzip_all(buf_span(out), &target->buf);
    buf_free(out);
    interner_free(&writer.strings);
    buf_free(&writer.message);
    buf_free(&writer.part);
    buf_free(&writer.text);
    free(writer.is_used);
}
