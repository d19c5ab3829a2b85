// The trace reader on made-up streams: both header forms, losses, cuts and damage.
#include "support/testing.h"

#include "base/text.h"
#include "base/vec.h"
#include "format/nettrace/reader.h"

enum { THREADS = 3, EVENTS_PER_BLOCK = 20, BLOCKS = 6 };

typedef struct Stream {
    Buf bytes;
    U64Vec block_ends;
    uint64_t lost, checksum;
} Stream;

static void add_varint(Buf *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        buf_u8(out, (uint8_t)(value | 0x80));
    buf_u8(out, (uint8_t)value);
}

static void begin_object(Buf *out, const char *name, uint32_t version) {
    buf_text(out, "\5\5\1");
    buf_u32(out, version);
    buf_u32(out, version);
    buf_u32(out, (uint32_t)strlen(name));
    buf_printf(out, "%s\6", name);
}

static void add_block(Buf *out, const char *name, Buf *data) {
    begin_object(out, name, 2);
    buf_u32(out, (uint32_t)data->size);
    buf_align(out, 4);
    buf_add_span(out, buf_span(data));
    buf_u8(out, 6);
    buf_free(data);
}

static Buf begin_records(bool compressed) {
    Buf data = {0};
    buf_u32(&data, 20u | (uint32_t)compressed << 16);
    buf_repeat(&data, 0, 16);
    return data;
}

static void add_record(Buf *out, bool compressed, uint32_t metadata_id, const Event *event, const Event *before) {
    if (compressed) {
        const uint64_t fields[] = {
            metadata_id,        (uint32_t)(event->sequence - before->sequence - (metadata_id != 0)),
            event->thread,      UINT32_MAX,
            event->thread,      (uint64_t)(event->ticks - before->ticks),
            event->payload.size};
        buf_u8(out, 1 | 2 | 4 | 128);
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            add_varint(out, fields[i]);
    } else {
        buf_u32(out, (uint32_t)(76 + event->payload.size));
        buf_u64(out, (uint64_t)event->sequence << 32 | metadata_id);
        buf_u64(out, event->thread);
        buf_u64(out, event->thread);
        buf_u64(out, 0);
        buf_u64(out, (uint64_t)event->ticks);
        buf_repeat(out, 0, 32);
        buf_u32(out, (uint32_t)event->payload.size);
    }
    buf_add_span(out, event->payload);
    buf_align(out, compressed ? 1 : 4);
}

static void add_header(Buf *out, bool compressed, uint32_t pointer_size) {
    buf_add_str(out, STR("Nettrace\x14\0\0\0!FastSerialization.1"));
    begin_object(out, "Trace", 4);
    buf_repeat(out, 0, 24);
    buf_u64(out, 3124099);
    buf_u32(out, pointer_size);
    buf_repeat(out, 0, 12);
    buf_u8(out, 6);
    Buf definition = {0}, data = begin_records(compressed);
    buf_u32(&definition, 1);
    buf_to_utf16(&definition, STR("Provider\0"));
    buf_u32(&definition, 77);
    buf_repeat(&definition, 0, 22);
    add_record(&data, compressed, 0, &(Event){.payload = buf_span(&definition)}, &(Event){0});
    add_block(out, "MetadataBlock", &data);
    buf_free(&definition);
}

static uint64_t checksum_of(const Event *event) {
    return (uint64_t)event->ticks * 31 + event->thread * 7 + event->sequence + event->payload.size;
}

static Stream make_stream(uint64_t seed, bool compressed) {
    Random random = {seed};
    Stream stream = {0};
    add_header(&stream.bytes, compressed, seed % 2 ? 4 : 8);
    uint32_t sequences[THREADS] = {0};
    for (int block = 0; block < BLOCKS; block++) {
        Buf data = begin_records(compressed);
        Event before = {0};
        for (int i = 0; i < EVENTS_PER_BLOCK; i++) {
            uint32_t thread = random_below(&random, THREADS),
                     lost = random_below(&random, 10) ? 0 : random_below(&random, 500);
            Event event = {
                .thread = thread, .sequence = sequences[thread] += 1 + lost, .ticks = random_below(&random, 1u << 31)};
            event.payload = (Span){(const uint8_t *)"0123456789", random_below(&random, 10)};
            add_record(&data, compressed, 1, &event, &before);
            stream.lost += lost;
            stream.checksum += checksum_of(&event);
            before = event;
        }
        add_block(&stream.bytes, "EventBlock", &data);
        VEC_PUSH(&stream.block_ends, stream.bytes.size);
    }
    // Only a sequence point can tell of events lost after a thread's last one.
    Buf point = {0};
    buf_u64(&point, 0);
    buf_u32(&point, 1);
    buf_u64(&point, 2);
    buf_u32(&point, sequences[2] + 5);
    stream.lost += 5;
    add_block(&stream.bytes, "SPBlock", &point);
    buf_u8(&stream.bytes, 1);
    return stream;
}

static bool read_all(Span bytes, TraceTotals *totals, uint64_t *checksum) {
    Error error = {0};
    NettraceReader *reader = nettrace_open(source_over(&bytes), &error);
    *checksum = 0;
    for (const Event *event; reader && (event = nettrace_next(reader));)
        *checksum += checksum_of(event);
    bool sound = reader && !nettrace_failed(reader);
    assert_true(sound == (error.code == ERROR_NONE));
    *totals = reader ? *nettrace_totals(reader) : (TraceTotals){0};
    nettrace_close(reader);
    return sound;
}

static void stream_free(Stream *stream) {
    buf_free(&stream->bytes);
    VEC_FREE(&stream->block_ends);
}

TEST(events_and_losses_come_back) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        Stream stream = make_stream(seed, seed < 30);
        TraceTotals totals;
        uint64_t checksum;
        assert_true(read_all(buf_span(&stream.bytes), &totals, &checksum));
        assert_int_equal(totals.events, BLOCKS * EVENTS_PER_BLOCK);
        assert_int_equal(totals.lost_events, stream.lost);
        assert_int_equal(checksum, stream.checksum);
        assert_false(totals.truncated);
        stream_free(&stream);
    }
}

TEST(a_cut_at_any_byte_gives_the_whole_blocks) {
    enum { HEADER_SIZE = 102 };
    Stream stream = make_stream(1, true);
    for (size_t size = 0, whole = 0; size < stream.bytes.size; size++) {
        whole += whole < BLOCKS && size == stream.block_ends.items[whole];
        TraceTotals totals;
        uint64_t checksum;
        assert_int_equal(read_all((Span){(const uint8_t *)stream.bytes.data, size}, &totals, &checksum),
                         size >= HEADER_SIZE);
        assert_int_equal(totals.truncated, size >= HEADER_SIZE);
        assert_int_equal(totals.events, whole * EVENTS_PER_BLOCK);
    }
    stream_free(&stream);
}

TEST(damage_gives_an_error_or_events) {
    Random random = {5};
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
        Stream stream = make_stream((uint64_t)round, round % 4);
        Span damaged = random_damage(&random, buf_span(&stream.bytes));
        TraceTotals totals;
        uint64_t checksum;
        refused += !read_all(damaged, &totals, &checksum);
        free((void *)damaged.data);
        stream_free(&stream);
    }
    assert_in_range(refused, 200, 1900);
}

TEST(ticks_of_any_rate_become_nanoseconds) {
    TraceHeader header = {.start_ticks = 1000, .ticks_per_second = 3124099};
    assert_int_equal(trace_nanoseconds(&header, 1000 + INT64_C(3124099) * 86400), INT64_C(86400) * 1000000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_losses_come_back),
        cmocka_unit_test(a_cut_at_any_byte_gives_the_whole_blocks),
        cmocka_unit_test(damage_gives_an_error_or_events),
        cmocka_unit_test(ticks_of_any_rate_become_nanoseconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
