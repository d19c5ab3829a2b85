// What is learnt about the cost of tracing from a made-up trace, in which every time is known.
#include "support/testing.h"

#include "format/trace/clr_events.h"
#include "import/starts/trace_start.h"
#include "support/trace_writer.h"

enum { TYPE_LOAD = 1, CATCH_END, LOADS = 100, STEP_NS = 200 };

static void expect_prices(size_t cheap_events, int64_t step_ns) {
    TraceWriter writer =
        trace_start(&(TraceHeader){.version = 6, .ticks_per_second = 1000000000, .pointer_size = 8}, true);
    trace_define(&writer, TYPE_LOAD, &(EventType){.provider = STR(CLR_RUNTIME_PROVIDER), .id = 73});
    trace_define(&writer, CATCH_END, &(EventType){.provider = STR(CLR_RUNTIME_PROVIDER), .id = 251});
    Event event = {.thread = 1, .capture_thread = 1};
    for (size_t i = 0; i < LOADS + cheap_events; i++) {
        event.sequence++;
        event.ticks += (int64_t)STEPS_PER_EVENT * (i < LOADS ? STEP_NS : STEP_NS / 4);
        trace_add_event(&writer, i < LOADS ? TYPE_LOAD : CATCH_END, &event);
    }
    Span unread = trace_finish(&writer);
    Error error = {0};
    Warnings warnings = {0};
    StartTimeline timeline = {0};
    TraceFile trace = {.input.name = (char[]){"trace"}, .error = &error};
    assert_true(trace_source_open_stream(&trace.source, FILE_NETTRACE, source_over(&unread), &error));
    assert_true(trace_import_start(&(StartImport){0}, &trace, &timeline, &warnings));
    assert_int_equal(timeline.binding_step_ns, STEP_NS);
    assert_int_equal(timeline.step_ns, step_ns);
    start_timeline_free(&timeline);
    warnings_free(&warnings);
    trace_source_close(&trace.source);
    trace_writer_free(&writer);
}

TEST(a_burst_of_cheap_events_lowers_their_price_and_not_that_of_loads) {
    expect_prices(0, STEP_NS);
    expect_prices((size_t)10 * LOADS, STEP_NS / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_of_cheap_events_lowers_their_price_and_not_that_of_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
