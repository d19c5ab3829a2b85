// Samples in traces that are written here, so that every time and address is known.
#include "support/testing.h"

#include "analysis/call_tree.h"
#include "base/duration.h"
#include "base/text.h"
#include "codec/protobuf.h"
#include "export/stack_formats.h"
#include "format/nettrace/blocks.h"
#include "format/nettrace/clr_events.h"
#include "format/nettrace/payload.h"
#include "import/stopping_event.h"
#include "import/trace_stacks.h"

enum { SAMPLE = 1, LOAD, UNLOAD, RUNDOWN, NESTED };
enum { SAMPLER = 9, MS = 1000000 };

typedef struct Writer {
    Buf file, part;
    uint32_t sequences[SAMPLER + 1], stacks;
} Writer;

static void end_block(Writer *writer, BlockKind kind) {
    buf_u32(&writer->file, (uint32_t)kind << 24 | (uint32_t)writer->part.size);
    buf_add_span(&writer->file, buf_span(&writer->part));
    writer->part.size = 0;
}

static void define(Writer *writer, uint8_t metadata_id, Str provider, uint32_t id, Str fields) {
    Buf row = {0};
    buf_u8(&row, metadata_id);
    protobuf_varint(&row, provider.size);
    buf_add_str(&row, provider);
    protobuf_varint(&row, id);
    buf_u8(&row, 0);
    buf_add_str(&row, fields);
    buf_u16(&row, 0);
    buf_u16(&writer->part, (uint16_t)row.size);
    buf_add_span(&writer->part, buf_span(&row));
    buf_free(&row);
}

static Writer start_trace(void) {
    Writer writer = {0};
    buf_add_str(&writer.file, STR("Nettrace\0\0\0\0\6\0\0\0\0\0\0\0"));
    buf_repeat(&writer.part, 0, 24);
    buf_u64(&writer.part, 1000); // a tick is a millisecond
    buf_u32(&writer.part, 4);
    buf_u32(&writer.part, 0);
    end_block(&writer, BLOCK_TRACE);
    buf_u16(&writer.part, 0);
    define(&writer, SAMPLE, STR(CLR_SAMPLE_PROVIDER), 0, STR("\0\0"));
    define(&writer, LOAD, STR(CLR_RUNTIME_PROVIDER), 143, STR("\0\0"));
    define(&writer, UNLOAD, STR(CLR_RUNTIME_PROVIDER), 144, STR("\0\0"));
    define(&writer, RUNDOWN, STR(CLR_RUNDOWN_PROVIDER), 144, STR("\0\0"));
    // a: an array of { b: u16 }; r: UTF-8 at a relative place; d: u16s at an absolute one
    define(&writer, NESTED, STR("Nested"), 1, STR("\3\0\13\0\1a\23\1\1\0\3\0\1b\10\4\0\1r\30\27\4\0\1d\31\10"));
    end_block(&writer, BLOCK_METADATA);
    return writer;
}

static void add_event(Writer *writer, uint32_t type, uint64_t thread, uint32_t stack, uint64_t ms, Span payload) {
    Buf *out = &writer->part;
    uint64_t capture_thread = type == SAMPLE ? SAMPLER : thread;
    buf_u32(out, 4); // the block's header: its size, and no compression
    buf_u32(out, 0);
    buf_u32(out, type);
    buf_u32(out, ++writer->sequences[capture_thread]);
    buf_u64(out, thread);
    buf_u64(out, capture_thread);
    buf_u32(out, 0);
    buf_u32(out, stack);
    buf_u64(out, ms);
    buf_u32(out, 0);
    buf_u32(out, (uint32_t)payload.size);
    buf_add_span(out, payload);
    end_block(writer, BLOCK_EVENTS);
}

static void add_code(Writer *writer, uint32_t type, uint64_t ms, char name, uint64_t address, uint32_t size) {
    Buf payload = {0};
    buf_u64(&payload, (uint64_t)name);
    buf_u64(&payload, 0);
    buf_u64(&payload, address);
    buf_u32(&payload, size);
    buf_u64(&payload, 0);
    buf_to_utf16(&payload, (Str){(char[]){0, name, 0, 0}, 4});
    add_event(writer, type, 1, 0, ms, buf_span(&payload));
    buf_free(&payload);
}

// The addresses are leaf first, and end in 0.
static void add_sample(Writer *writer, uint64_t thread, uint64_t ms, const uint32_t *addresses) {
    uint32_t depth = 0;
    while (addresses[depth])
        depth++;
    buf_u32(&writer->part, ++writer->stacks);
    buf_u32(&writer->part, 1);
    buf_u32(&writer->part, 4 * depth);
    buf_add(&writer->part, addresses, 4 * (size_t)depth);
    end_block(writer, BLOCK_STACKS);
    add_event(writer, SAMPLE, thread, writer->stacks, ms, str_as_span(STR("\2\0\0\0")));
}

#define AT(...) ((const uint32_t[]){__VA_ARGS__, 0})

static void add_sequence_point(Writer *writer) {
    buf_repeat(&writer->part, 0, 16);
    end_block(writer, BLOCK_SEQUENCE_POINT);
    writer->stacks = 0;
}

static void free_writer(Writer *writer) {
    buf_free(&writer->file);
    buf_free(&writer->part);
}

static bool read_profile(Span file, bool keeps_timeline, CallProfile *profile) {
    Error error = {0};
    NettraceReader *reader = nettrace_open(source_over(&file), &error);
    if (!reader)
        return false;
    TraceStacks stacks;
    Warnings warnings = {0};
    PayloadDecoder decoder = {.header = nettrace_header(reader)};
    trace_stacks_start(&stacks, reader, &(SampleSelection){.keeps_timeline = keeps_timeline});
    for (const Event *event; (event = nettrace_next(reader));) {
        trace_stacks_observe(&stacks, event);
        payload_decode(&decoder, event->type, event->payload);
    }
    trace_stacks_finish(&stacks, false, "trace", profile, &warnings);
    payload_decoder_free(&decoder);
    warnings_free(&warnings);
    trace_stacks_free(&stacks);
    nettrace_close(reader);
    return true;
}

static void expect_folded(Writer *writer, bool weighs_time, const char *expected) {
    for (int keeps_timeline = 0; keeps_timeline < 2; keeps_timeline++) {
        CallProfile profile;
        Sink out = {0};
        assert_true(read_profile(buf_span(&writer->file), keeps_timeline, &profile));
        export_folded(&profile, weighs_time, &out);
        assert_string_equal(buf_cstr(&out.buf), expected);
        buf_free(&out.buf);
        call_profile_free(&profile);
    }
    free_writer(writer);
}

static Writer trace_with_reuse(void) {
    Writer writer = start_trace();
    for (uint64_t ms = 1; ms < 40; ms++) {
        add_sample(&writer, 1, ms, ms % 2 ? AT(0x110, 0x900) : AT(0x900));
        // The loads come after the samples that they explain, as another thread's events may.
        if (ms == 20) {
            add_code(&writer, UNLOAD, 4, 'A', 0x100, 0x20);
            add_code(&writer, LOAD, 4, 'B', 0x108, 0x40);
            add_code(&writer, LOAD, 10, 'C', 0x100, 0x20);
        }
        if (ms % 20 == 0)
            add_sequence_point(&writer);
    }
    add_code(&writer, LOAD, 30, 'D', 0x0F0, 0x80);
    add_sequence_point(&writer);
    add_code(&writer, RUNDOWN, 50, 'D', 0x0F0, 0x80);
    add_code(&writer, RUNDOWN, 50, 'M', 0x900, 0x10);
    return writer;
}

TEST(an_address_means_what_was_there_at_the_time) {
    Writer writer = trace_with_reuse();
    expect_folded(&writer, false, "M 19\nM;A 2\nM;B 3\nM;C 10\nM;D 5\n");
}

TEST(a_sample_lasts_until_the_next_unless_its_thread_is_passed_over) {
    Writer writer = start_trace();
    add_code(&writer, LOAD, 0, 'A', 0x100, 1);
    add_code(&writer, LOAD, 0, 'B', 0x200, 1);
    const uint64_t rounds[] = {1, 4, 5, 6, 16};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        add_sample(&writer, 1, rounds[i], AT(0x100));
        if (i == 0 || i == 4)
            add_sample(&writer, 2, rounds[i], AT(0x200));
    }
    expect_folded(&writer, true, "B 4000000\n[no managed frames] 12000000\nA 16000000\n");
}

TEST(lost_samples_are_not_charged_to_the_last_stack) {
    Writer writer = start_trace();
    add_sample(&writer, 1, 1, AT(0x100));
    writer.sequences[SAMPLER] += 500;
    add_sample(&writer, 1, 501, AT(0x100));
    expect_folded(&writer, true, "[unknown] 2000000\n");
}

static Writer random_trace(Random *random, uint64_t totals[8]) {
    Writer writer = start_trace();
    for (unsigned i = 0; i < 8; i++)
        add_code(&writer, LOAD, 0, (char)('a' + i), 0x100 * (i + 1), 0x100);
    for (uint64_t ms = 1; ms < 600; ms++) {
        uint32_t addresses[12] = {0}, present = 0;
        for (size_t i = 1 + random_below(random, 11); i-- > 0;) {
            addresses[i] = 0x100 + 0x80 * random_below(random, 16);
            present |= 1u << (addresses[i] / 0x100 - 1);
        }
        for (unsigned i = 0; i < 8; i++)
            totals[i] += (present >> i) & 1;
        add_sample(&writer, 1 + random_below(random, 3), ms, addresses);
        if (random_below(random, 50) == 0)
            add_sequence_point(&writer);
    }
    return writer;
}

static void expect_roots_cost(CallTree tree, uint64_t samples) {
    uint64_t at_roots = 0, own = 0;
    for (size_t i = 0; i < tree.count; i++) {
        at_roots += tree.items[i].depth ? 0 : tree.items[i].total.samples;
        own += tree.items[i].self.samples;
    }
    assert_int_equal(at_roots, samples);
    assert_int_equal(own, samples);
    VEC_FREE(&tree);
}

TEST(every_view_counts_a_recursive_stack_once) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        uint64_t totals[8] = {0};
        Writer writer = random_trace(&(Random){seed}, totals);
        CallProfile profile;
        assert_true(read_profile(buf_span(&writer.file), false, &profile));
        FrameCost *costs = frame_costs(&profile);
        expect_roots_cost(call_tree_of(&profile), 599);
        for (unsigned i = 0; i < 8; i++) {
            uint32_t id = call_profile_add_frame(&profile, (Frame){.name = {&"abcdefgh"[i], 1}});
            bool chosen[16] = {0};
            chosen[id] = true;
            assert_int_equal(costs[id].total.samples, totals[i]);
            expect_roots_cost(call_tree_of_callers(&profile, chosen), totals[i]);
            expect_roots_cost(call_tree_of_callees(&profile, chosen), totals[i]);
        }
        free(costs);
        call_profile_free(&profile);
        free_writer(&writer);
    }
}

TEST(overlapping_ranges_agree_with_a_plain_search) {
    Random random = {7};
    AddressRanges ranges = {0};
    for (int64_t ticks = 0; ticks < 300; ticks++) {
        uint64_t start = random_below(&random, 2000);
        VEC_PUSH(&ranges.sightings,
                 (Sighting){start, start + random_below(&random, 90), ticks, random_below(&random, 2), true});
    }
    ranges_seal(&ranges);
    for (uint64_t address = 0; address < 2100; address++) {
        uint32_t ticks = random_below(&random, 300), process = random_below(&random, 2), expected = NO_RANGE;
        for (uint32_t i = 0; i < 300; i++) {
            const Sighting *seen = &ranges.sightings.items[i];
            if (seen->process == process && seen->start <= address && address <= seen->last &&
                (i <= ticks || expected == NO_RANGE))
                expected = i;
        }
        assert_int_equal(ranges_find(&ranges, process, address, ticks, &(bool){0}), expected);
    }
    ranges_free(&ranges);
}

static const char nested_payload[] = "\2\0\1\0\2\0"
                                     "\4\0\3\0"
                                     "\21\0\4\0"
                                     "hi\0\7\0\10\0";

TEST(arrays_may_lie_elsewhere_in_the_payload) {
    Writer writer = start_trace();
    add_event(&writer, NESTED, 1, 0, 1, (Span){(const uint8_t *)nested_payload, sizeof nested_payload - 1});
    Span file = buf_span(&writer.file);
    Error error = {0};
    NettraceReader *reader = nettrace_open(source_over(&file), &error);
    PayloadDecoder decoder = {.header = nettrace_header(reader)};
    const Event *event = nettrace_next(reader);
    assert_true(payload_decode(&decoder, event->type, event->payload));
    assert_string_equal(buf_cstr(&decoder.json), "{\"a\":[{\"b\":1},{\"b\":2}],\"r\":\"hi\",\"d\":[7,8]}");
    assert_false(payload_decode(&decoder, event->type, (Span){event->payload.data, 8}));
    assert_string_equal(buf_cstr(&decoder.json), "{\"a\":[{\"b\":1},{\"b\":2}],\"_undecoded\":\"0400\"}");
    payload_decoder_free(&decoder);
    nettrace_close(reader);
    free_writer(&writer);
}

TEST(damaged_traces_still_give_consistent_views) {
    Writer writer = trace_with_reuse();
    add_event(&writer, NESTED, 1, 0, 1, (Span){(const uint8_t *)nested_payload, sizeof nested_payload - 1});
    Random random = {11};
    for (int round = 0; round < 3000; round++) {
        Span damaged = random_damage(&random, buf_span(&writer.file));
        CallProfile profile;
        if (read_profile(damaged, round % 2, &profile)) {
            Sink out = {0};
            expect_roots_cost(call_tree_of(&profile), profile.running_samples + profile.other_samples);
            export_speedscope(&profile, STR("trace"), &out);
            export_chromium(&profile, &out);
            buf_free(&out.buf);
            call_profile_free(&profile);
        }
        free((void *)damaged.data);
    }
    free_writer(&writer);
}

TEST(a_stopping_event_is_seen_however_the_stream_is_split) {
    Writer writer = trace_with_reuse();
    size_t seen_after = 0;
    for (size_t piece = 1; piece < 200; piece += 11) {
        StoppingEvent watch;
        StoppingRule rule = {CLR_RUNTIME_PROVIDER, "Method/LoadVerbose", "MethodName:D,MethodSize:128", NULL};
        assert_true(stopping_event_start(&watch, rule, &(Error){0}));
        size_t fed = 0;
        for (; fed < writer.file.size && !watch.is_seen; fed += piece)
            stopping_event_feed(&watch, span_slice(buf_span(&writer.file), fed, MIN_OF(piece, writer.file.size - fed)));
        seen_after = piece == 1 ? fed : seen_after;
        assert_true(watch.is_seen);
        assert_in_range(fed, MAX_OF(seen_after, writer.file.size * 3 / 4), seen_after + piece - 1);
        stopping_event_free(&watch);
    }
    free_writer(&writer);
}

TEST(durations) {
    static const struct {
        const char *text;
        int64_t ms;
    } good[] = {{"250ms", 250}, {"1.5s", 1500},      {"2", 2000},
                {"2m", 120000}, {"00:01:30", 90000}, {"01:00:00:01", 86401000}};
    Error error;
    int64_t ns;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(duration_parse(good[i].text, "--from", &ns, &error));
        assert_int_equal(ns, good[i].ms * MS);
    }
    const char *const bad[] = {"", "ms", "-1s", "1,5s", "1:30", "1:2:3:", "1:2:3:4:5", "1e9", "99999999999h"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(duration_parse(bad[i], "--from", &ns, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_means_what_was_there_at_the_time),
        cmocka_unit_test(a_sample_lasts_until_the_next_unless_its_thread_is_passed_over),
        cmocka_unit_test(lost_samples_are_not_charged_to_the_last_stack),
        cmocka_unit_test(every_view_counts_a_recursive_stack_once),
        cmocka_unit_test(overlapping_ranges_agree_with_a_plain_search),
        cmocka_unit_test(arrays_may_lie_elsewhere_in_the_payload),
        cmocka_unit_test(damaged_traces_still_give_consistent_views),
        cmocka_unit_test(a_stopping_event_is_seen_however_the_stream_is_split),
        cmocka_unit_test(durations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
