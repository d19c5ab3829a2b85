// The critical path of made-up timelines, the removal of overhead, the advice and the verdict on time.
#include "support/testing.h"

#include "analysis/advice/remedies.h"
#include "analysis/budgets/time_verdict.h"
#include "analysis/starts/overhead.h"
#include "analysis/starts/start_table.h"
#include "os/files/scratch.h"

#define MS INT64_C(1000000)
#define CORE "System.Private.CoreLib"

enum { MAIN, WORKER, OTHER, THREADS };

static StartTimeline timeline_until(int64_t end_ms) {
    StartTimeline timeline = {.end_ns = end_ms * MS, .has_samples = true};
    for (uint64_t id = 1; id <= THREADS; id++)
        VEC_PUSH(&timeline.threads, (ThreadLine){.id = id});
    interner_add(&timeline.own, STR("App"));
    return timeline;
}

// The frames are "Type.Method()", from the outermost, with spaces between. Those that start with System are not the
// app's.
static uint32_t stack_of(StartTimeline *timeline, const char *frames) {
    uint32_t stack = 0;
    for (Str rest = str_from(frames); rest.size;) {
        Str name = str_take_until(&rest, ' '), type = name;
        while (type.data[--type.size] != '.')
            continue;
        Frame frame = {str_starts_with(name, STR("System")) ? STR(CORE) : STR("App"), type, name, CODE_ANY};
        stack = stack_push(&timeline->profile.stacks.tree, stack, call_profile_add_frame(&timeline->profile, frame));
    }
    return stack;
}

static uint32_t moment_of(StartTimeline *timeline, const char *frames) {
    VEC_PUSH(&timeline->stacks, stack_of(timeline, frames));
    return (uint32_t)timeline->stacks.count;
}

static void sample(StartTimeline *timeline, size_t thread, int64_t from_ms, int64_t until_ms, const char *frames) {
    Sample run = {from_ms * MS, (until_ms - from_ms) * MS, stack_of(timeline, frames), (uint16_t)(until_ms - from_ms),
                  !strstr(frames, "System")};
    PAGED_PUSH(&timeline->threads.items[thread].samples, timeline->pager, run);
}

static void mark(StartTimeline *timeline, size_t thread, int64_t ms, MarkKind kind, Delay delay, uint64_t id,
                 const char *frames) {
    Mark made = {ms * MS, id, moment_of(timeline, frames), 1, (uint8_t)kind, (uint8_t)delay};
    PAGED_PUSH(&timeline->threads.items[thread].marks, timeline->pager, made);
}

static Start account(StartTimeline *timeline) {
    Start start = {0};
    account_for_start(&start, timeline, (Surroundings){0});
    assert_int_equal(start_wall_ns(&start) + start.tracing_ns, timeline->end_ns);
    start_timeline_free(timeline);
    return start;
}

static int64_t milliseconds_of(const Start *start, Delay delay, const char *call) {
    int64_t ns = 0;
    for (size_t i = 0; i < start->costs.count; i++) {
        Charge charge = start->costs.items[i].charge;
        if (charge.delay == delay && str_equal(interner_get(&start->text, charge.call), str_from(call)))
            ns += start->costs.items[i].ns;
    }
    return (ns + MS / 2) / MS;
}

#define WAITS "App.Main() System.Threading.Monitor.Wait()"

static void an_await_is_followed_to_its_timer_past_a_busy_thread(void **state) {
    (void)state;
    StartTimeline timeline = timeline_until(400);
    VEC_PUSH(&timeline.threads, (ThreadLine){.id = 4});
    sample(&timeline, MAIN, 0, 50, "App.Main()");
    mark(&timeline, MAIN, 50, MARK_SUSPEND, 0, 7,
         "App.Main() App+<Load>d__1.MoveNext() System.Threading.Tasks.Task.Delay()");
    mark(&timeline, MAIN, 50, MARK_AWAIT, 0, 8, "App.Main()");
    sample(&timeline, MAIN, 50, 380, WAITS);
    sample(&timeline, MAIN, 380, 400, "App.Main()");
    sample(&timeline, OTHER, 0, 400, "App.Bystander()");
    mark(&timeline, THREADS, 300, MARK_OFFER, DELAY_POOL, 9, "System.Threading.TimerQueue.TimerThread()");
    mark(&timeline, WORKER, 310, MARK_TAKE, DELAY_POOL, 9, "");
    mark(&timeline, WORKER, 310, MARK_COMPLETE, 0, 7, "");
    sample(&timeline, WORKER, 310, 380, "App+<Load>d__1.MoveNext()");
    mark(&timeline, WORKER, 380, MARK_COMPLETE, 0, 8, "");
    Start start = account(&timeline);
    assert_int_equal(milliseconds_of(&start, DELAY_SLEEP, "App.Load"), 250);
    assert_int_equal(milliseconds_of(&start, DELAY_POOL, "App.Load"), 10);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Load"), 70);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Main"), 70);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Bystander"), 0);
    start_free(&start);
}

static void a_lock_is_followed_to_its_holder_and_a_timeout_is_not_followed(void **state) {
    (void)state;
    StartTimeline timeline = timeline_until(400);
    sample(&timeline, MAIN, 0, 20, "App.Main()");
    mark(&timeline, MAIN, 10, MARK_OFFER, DELAY_COMPUTING, 5, "App.Main()");
    mark(&timeline, MAIN, 20, MARK_BEGIN, DELAY_LOCK, WORKER + 1, "App.Main()");
    mark(&timeline, MAIN, 200, MARK_END, DELAY_LOCK, 0, "");
    sample(&timeline, MAIN, 200, 210, "App.Main()");
    sample(&timeline, MAIN, 210, 390, WAITS);
    sample(&timeline, MAIN, 390, 400, "App.Main()");
    mark(&timeline, WORKER, 10, MARK_TAKE, DELAY_COMPUTING, 5, "");
    sample(&timeline, WORKER, 10, 200, "App.Hold()");
    sample(&timeline, OTHER, 0, 400, "App.Bystander()");
    Start start = account(&timeline);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Hold"), 190);
    assert_int_equal(milliseconds_of(&start, DELAY_LOCK, "App.Main"), 180);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Bystander"), 0);
    start_free(&start);
}

static void nested_work_and_other_threads_collections_get_their_own_causes(void **state) {
    (void)state;
    StartTimeline timeline = timeline_until(100);
    sample(&timeline, MAIN, 0, 100, "App.Main()");
    mark(&timeline, MAIN, 10, MARK_BEGIN, DELAY_JIT, 0, "App.Main() App.Seed()");
    mark(&timeline, MAIN, 15, MARK_BEGIN, DELAY_TYPES, 0, "App.Main() App.Seed()");
    mark(&timeline, MAIN, 20, MARK_END, DELAY_TYPES, 0, "");
    mark(&timeline, MAIN, 40, MARK_END, DELAY_JIT, 0, "");
    mark(&timeline, MAIN, 50, MARK_BEGIN, DELAY_JIT, 0, "System.Diagnostics.Tracing.EventSource.DoCommand()");
    mark(&timeline, MAIN, 60, MARK_END, DELAY_JIT, 0, "");
    PAGED_PUSH(&timeline.pauses, NULL,
               (Pause){70 * MS, 82 * MS, moment_of(&timeline, "App.Allocate()"), .is_for_gc = true});
    PAGED_PUSH(&timeline.pauses, NULL, (Pause){90 * MS, 93 * MS, .is_for_gc = false});
    Start start = account(&timeline);
    assert_int_equal(milliseconds_of(&start, DELAY_JIT, "App.Seed"), 25);
    assert_int_equal(milliseconds_of(&start, DELAY_TYPES, "App.Seed"), 5);
    assert_int_equal(milliseconds_of(&start, DELAY_GC, "App.Allocate"), 12);
    assert_int_equal(start.tracing_ns, 13 * MS);
    start_free(&start);
}

static void threads_that_wait_for_each_other_do_not_stall_the_walk(void **state) {
    (void)state;
    StartTimeline timeline = timeline_until(100);
    timeline.shows_exit = true;
    mark(&timeline, MAIN, 10, MARK_BEGIN, DELAY_LOCK, WORKER + 1, WAITS);
    mark(&timeline, WORKER, 10, MARK_BEGIN, DELAY_LOCK, MAIN + 1, WAITS);
    Start start = account(&timeline);
    assert_int_equal(milliseconds_of(&start, DELAY_LOCK, "App.Main"), 90);
    start_free(&start);
}

enum { THROWING = 100, THROWN, COMPUTED, RACED };

static void add_light_run(Pace *pace, int64_t thrown_ms, int64_t computed_ms, int64_t end_ms) {
    StartTimeline light = timeline_until(end_ms);
    mark(&light, WORKER, 1, MARK_END, DELAY_JIT, RACED, "");
    mark(&light, MAIN, 50, MARK_LOAD, 0, THROWING, "");
    mark(&light, MAIN, thrown_ms, MARK_END, DELAY_JIT, THROWN, "");
    mark(&light, MAIN, computed_ms, MARK_LOAD, 0, COMPUTED, "");
    pace_add(pace, &light, (Surroundings){.host_ns = 10 * MS, .exit_ns = 5 * MS});
    start_timeline_free(&light);
}

// Tracing makes the exceptions five times as slow, and the computing hardly slower.
static Start fitted_start(int64_t untraced_ns) {
    StartTimeline timeline = timeline_until(1140);
    sample(&timeline, MAIN, 0, 500, "App.Throw()");
    sample(&timeline, MAIN, 500, 720, "App.Compute()");
    sample(&timeline, MAIN, 720, 1120, "App.Wait() System.Threading.Thread.Sleep()");
    sample(&timeline, MAIN, 1120, 1140, "App.Wait()");
    mark(&timeline, MAIN, 0, MARK_BEGIN, DELAY_EXCEPTIONS, 0, "App.Throw()");
    mark(&timeline, MAIN, 250, MARK_LOAD, 0, THROWING, "");
    mark(&timeline, MAIN, 500, MARK_END, DELAY_JIT, THROWN, "");
    mark(&timeline, MAIN, 500, MARK_CATCH, DELAY_EXCEPTIONS, 0, "");
    mark(&timeline, MAIN, 600, MARK_END, DELAY_JIT, RACED, "");
    mark(&timeline, MAIN, 720, MARK_LOAD, 0, COMPUTED, "");
    Start start = {0};
    account_for_start(&start, &timeline, (Surroundings){.host_ns = 14 * MS, .exit_ns = 25 * MS});
    start_timeline_free(&timeline);
    Pace pace = {0};
    add_light_run(&pace, 100, 300, 710);
    add_light_run(&pace, 100, 300, 710);
    add_light_run(&pace, 190, 390, 800);
    remove_overhead(&start, &pace, untraced_ns);
    pace_free(&pace);
    assert_int_equal(start_wall_ns(&start), untraced_ns);
    assert_int_equal(start.paced_ns, 725 * MS);
    return start;
}

static void overhead_comes_out_of_the_parts_that_tracing_slowed(void **state) {
    (void)state;
    Start start = fitted_start(725 * MS);
    assert_int_equal(milliseconds_of(&start, DELAY_EXCEPTIONS, "App.Throw"), 100);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Compute"), 200);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Wait"), 10);
    assert_int_equal(milliseconds_of(&start, DELAY_SLEEP, "App.Wait"), 400);
    assert_int_equal(milliseconds_of(&start, DELAY_HOST, ""), 10);
    assert_int_equal(milliseconds_of(&start, DELAY_SHUTDOWN, ""), 5);
    start_free(&start);
}

static void scaling_to_the_untraced_time_spares_waits_and_hides_no_large_gap(void **state) {
    (void)state;
    const int64_t untraced[] = {790 * MS, 660 * MS, 1125 * MS, 333333333, 7};
    for (size_t i = 0; i < COUNT_OF(untraced); i++) {
        Start start = fitted_start(untraced[i]);
        if (untraced[i] >= 660 * MS)
            assert_int_equal(milliseconds_of(&start, DELAY_SLEEP, "App.Wait"), 400);
        assert_int_equal(milliseconds_of(&start, DELAY_UNEXPLAINED, ""), untraced[i] == 1125 * MS ? 319 : 0);
        start_free(&start);
    }
}

static void the_cost_of_each_event_comes_out_of_the_time_before_it(void **state) {
    (void)state;
    StartTimeline timeline = timeline_until(100);
    timeline.step_ns = 3 * MS;
    timeline.binding_step_ns = 4 * MS;
    sample(&timeline, MAIN, 0, 100, "App.Main()");
    mark(&timeline, MAIN, 10, MARK_BEGIN, DELAY_TYPES, 0, "App.Main()");
    mark(&timeline, MAIN, 20, MARK_END, DELAY_TYPES, 0, "");
    Start start = account(&timeline);
    assert_int_equal(milliseconds_of(&start, DELAY_TYPES, "App.Main"), 6);
    assert_int_equal(start.tracing_ns, 7 * MS);
    start_free(&start);
}

// Two workers hand work to each other, and far fewer pages stay in memory than that fills.
static void a_timeline_need_not_fit_in_memory(void **state) {
    (void)state;
    enum { HOPS = 3000 };
    StartTimeline timeline = timeline_until(10 * (int64_t)HOPS);
    timeline.pager = pager_new(scratch_page_store(), 2);
    for (int64_t hop = 0; hop < HOPS; hop++) {
        size_t thread = hop % 2 ? WORKER : OTHER;
        const char *frames = hop % 2 ? "App.Odd()" : "App.Even()";
        mark(&timeline, thread, 10 * hop, MARK_TAKE, DELAY_POOL, hash_u64((uint64_t)hop), "");
        sample(&timeline, thread, 10 * hop, 10 * hop + 10, frames);
        mark(&timeline, thread, 10 * hop + (hop % 2 ? 9 : 7), MARK_OFFER, DELAY_POOL, hash_u64((uint64_t)hop + 1),
             frames);
    }
    mark(&timeline, MAIN, 10 * (int64_t)HOPS - 1, MARK_TAKE, DELAY_POOL, hash_u64(HOPS), "");
    sample(&timeline, MAIN, 10 * (int64_t)HOPS - 1, 10 * (int64_t)HOPS, "App.Main()");
    Start start = account(&timeline);
    assert_int_equal(milliseconds_of(&start, DELAY_COMPUTING, "App.Even"), 7 * HOPS / 2);
    assert_int_equal(milliseconds_of(&start, DELAY_POOL, "App.Even"), 3 * HOPS / 2);
    start_free(&start);
}

static bool is_advised(AppTraits traits, const char *key) {
    Start start = {.traits = traits};
    Charge charge = {.work = interner_add(&start.text, STR("EF Core's model building")), .delay = DELAY_JIT};
    start_add(&start, (Cost){charge, .ns = 100 * MS});
    Report *report = report_new("startup");
    report_start(report, &start, START_BY_REMEDY);
    bool is_listed = false;
    for (size_t row = 0; row < report_row_count(report); row++)
        is_listed |= strcmp(report_row(report, row)[report_find_column(report, "remedy_key")].text, key) == 0;
    report_free(report);
    start_free(&start);
    return is_listed;
}

static void an_app_is_not_advised_what_it_has_or_cannot_use(void **state) {
    (void)state;
    assert_true(is_advised(0, "tune") && is_advised(0, "native") && is_advised(0, "compiled_model"));
    assert_false(is_advised(APP_IS_TUNED, "tune") || is_advised(APP_IS_UNTIERED, "tune"));
    assert_false(is_advised(APP_NEEDS_JIT, "native") || is_advised(APP_HAS_COMPILED_MODEL, "compiled_model"));
    assert_true(is_advised(FRAMEWORK_TRAITS, "ngen") && !is_advised(FRAMEWORK_TRAITS, "tune") &&
                !is_advised(0, "ngen"));
    assert_non_null(strstr(remedy_for_jit(FRAMEWORK_TRAITS), "ngen"));
    assert_non_null(strstr(remedy_for_jit(APP_IS_TUNED), "tuned already"));
    for (Cause reason = 0; reason < CAUSE_COUNT; reason++) {
        assert_non_null(remedy_for_compiles(reason, 0));
        assert_null(strstr(remedy_for_compiles(reason, APP_IS_TUNED), "run 'aotkit tune'"));
    }
}

// A run takes up to `noise` percent longer than it would alone, and one in ten meets a burst of other work.
static int64_t noisy_time(uint64_t *seed, int64_t ms, uint64_t noise) {
    uint64_t dice = *seed = hash_u64(*seed + 1);
    return ms * MS / 100 * (int64_t)(100 + dice % noise + ((dice >> 32) % 10 ? 0 : 100));
}

static size_t count_verdicts(Verdict wanted, int64_t ms, uint64_t noise) {
    enum { GATES = 40, MOST = 300 };
    const Rule rule = {.subject = SUBJECT_STARTUP_TIME, .limit = LIMIT_GROWTH_PERCENT, .amount = 50000};
    uint64_t seed = 1;
    size_t count = 0;
    for (size_t gate = 0; gate < GATES; gate++) {
        int64_t before[MOST], after[MOST];
        Verdict verdict = VERDICT_OPEN;
        for (size_t i = 0; i < MOST && verdict == VERDICT_OPEN; i++) {
            before[i] = noisy_time(&seed, 100, noise);
            after[i] = noisy_time(&seed, ms, noise);
            verdict = judge_timings(&rule, (Timings){after, before, i + 1}, i + 1 == MOST).verdict;
        }
        count += verdict == wanted;
    }
    return count;
}

static void the_time_gate_sees_through_noise_or_says_that_it_cannot(void **state) {
    (void)state;
    assert_in_range(count_verdicts(VERDICT_BROKEN, 110, 60), 38, 40);
    assert_in_range(count_verdicts(VERDICT_HOLDS, 100, 60), 38, 40);
    assert_in_range(count_verdicts(VERDICT_HOLDS, 130, 2000), 0, 4);
}

static void the_time_gate_does_not_pass_what_may_be_a_tenth_slower(void **state) {
    (void)state;
    const Rule rule = {.subject = SUBJECT_STARTUP_TIME, .limit = LIMIT_GROWTH_PERCENT, .amount = 50000};
    int64_t before[] = {100 * MS, 100 * MS, 100 * MS, 100 * MS, 100 * MS, 100 * MS};
    int64_t after[] = {99 * MS, 109 * MS, 110 * MS, 110 * MS, 111 * MS, 112 * MS};
    assert_int_equal(judge_timings(&rule, (Timings){after, before, COUNT_OF(after)}, true).verdict, VERDICT_OPEN);
}

static void making_an_exception_counts_with_throwing_it(void **state) {
    (void)state;
    StartTimeline timeline = timeline_until(100);
    sample(&timeline, MAIN, 0, 100, "App.Main() System.FormatException..ctor() System.SR.GetResourceString()");
    Start start = account(&timeline);
    assert_int_equal(milliseconds_of(&start, DELAY_EXCEPTIONS, "App.Main"), 100);
    start_free(&start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_await_is_followed_to_its_timer_past_a_busy_thread),
        cmocka_unit_test(a_lock_is_followed_to_its_holder_and_a_timeout_is_not_followed),
        cmocka_unit_test(nested_work_and_other_threads_collections_get_their_own_causes),
        cmocka_unit_test(threads_that_wait_for_each_other_do_not_stall_the_walk),
        cmocka_unit_test(overhead_comes_out_of_the_parts_that_tracing_slowed),
        cmocka_unit_test(scaling_to_the_untraced_time_spares_waits_and_hides_no_large_gap),
        cmocka_unit_test(the_cost_of_each_event_comes_out_of_the_time_before_it),
        cmocka_unit_test(a_timeline_need_not_fit_in_memory),
        cmocka_unit_test(an_app_is_not_advised_what_it_has_or_cannot_use),
        cmocka_unit_test(making_an_exception_counts_with_throwing_it),
        cmocka_unit_test(the_time_gate_does_not_pass_what_may_be_a_tenth_slower),
        cmocka_unit_test(the_time_gate_sees_through_noise_or_says_that_it_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
