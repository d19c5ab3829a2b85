// The statistics and the comparison of outputs behind `tune`.
#include "support/testing.h"

#include "analysis/stable_output.h"
#include "analysis/timings.h"
#include "api/tune/tuning.h"
#include "export/msbuild.h"

TEST(intervals_match_the_sign_tests_table) {
    static const size_t ranks[][2] = {{6, 1}, {9, 2}, {15, 4}, {20, 6}, {50, 18}, {100, 40}};
    int64_t values[100];
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        for (size_t value = 0; value < ranks[i][0]; value++)
            values[value] = (int64_t)(ranks[i][0] - value);
        Estimate estimate = estimate_median(values, ranks[i][0]);
        assert_int_equal(estimate.low, ranks[i][1]);
        assert_int_equal(estimate.high, ranks[i][0] + 1 - ranks[i][1]);
    }
}

TEST(noise_is_rarely_called_a_difference_and_a_shift_under_drift_is) {
    Random random = {6};
    int false_alarms = 0, found = 0;
    for (int trial = 0; trial < 1000; trial++) {
        int64_t a[15], same[15], slower[15];
        for (size_t round = 0; round < COUNT_OF(a); round++) {
            int64_t drift = random_below(&random, 100000);
            a[round] = drift + random_below(&random, 1000);
            same[round] = drift + random_below(&random, 1000);
            slower[round] = drift + random_below(&random, 1000) + 800;
        }
        false_alarms += !estimate_may_be_zero(estimate_difference(a, same, COUNT_OF(a)));
        found += estimate_difference(a, slower, COUNT_OF(a)).high < 0;
    }
    assert_in_range(false_alarms, 10, 55);
    assert_in_range(found, 990, 1000);
}

typedef struct Build {
    uint64_t bytes;
    int64_t choosing_ms, fresh_ms;
} Build;

// Of the original, the full build and a profiled one.
static ptrdiff_t delivered(const Build builds[3], uint64_t most_bytes) {
    enum { RUNS = 6 };
    Tuning tuning = {.options.runs = RUNS, .most_bytes = most_bytes};
    Candidate candidates[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        candidates[i].bytes = candidates[i].budgeted_bytes = builds[i].bytes;
        for (size_t run = 0; run < 2 * (size_t)RUNS; run++) {
            int64_t noise = run % 3 == i ? 3 : 0;
            VEC_PUSH(&candidates[i].timings, (run < RUNS ? builds[i].choosing_ms : builds[i].fresh_ms) + noise);
        }
        VEC_PUSH(&tuning.candidates, &candidates[i]);
    }
    Outcome outcome = {.chosen = choose_candidate(&tuning)};
    settle_outcome(&tuning, &outcome);
    for (size_t i = 0; i < 3; i++)
        VEC_FREE(&candidates[i].timings);
    VEC_FREE(&tuning.candidates);
    return outcome.chosen - candidates;
}

TEST(the_smallest_of_the_fastest_builds_within_the_budget_is_delivered) {
    assert_int_equal(delivered((Build[]){{10, 500, 500}, {30, 300, 300}, {15, 200, 200}}, 100), 2);
    assert_int_equal(delivered((Build[]){{10, 500, 500}, {30, 300, 300}, {15, 301, 301}}, 100), 2);
    assert_int_equal(delivered((Build[]){{10, 500, 500}, {30, 300, 300}, {15, 400, 400}}, 100), 1);
    assert_int_equal(delivered((Build[]){{10, 500, 500}, {30, 300, 300}, {15, 400, 400}}, 20), 2);
}

TEST(a_winner_by_chance_gives_way_to_a_baseline) {
    assert_int_equal(delivered((Build[]){{10, 500, 500}, {30, 300, 300}, {15, 200, 400}}, 100), 1);
    assert_int_equal(delivered((Build[]){{10, 500, 500}, {30, 300, 300}, {15, 200, 600}}, 20), 0);
}

static size_t first_difference(Str first, Str second, Str candidate) {
    StableOutput original = {0}, other = {0};
    stable_output_add(&original, first, STR("/copies/1"));
    stable_output_add(&original, second, STR("/copies/1"));
    stable_output_add(&other, candidate, STR("/copies/2"));
    size_t line = stable_output_differs(&original, &other);
    stable_output_free(&original);
    stable_output_free(&other);
    return line;
}

TEST(only_stable_lines_count) {
    assert_int_equal(
        first_difference(STR("1 ms\nin /copies/1\n"), STR("2 ms\nin /copies/1\n"), STR("3 ms\nin /copies/2\n")), 0);
    assert_int_equal(first_difference(STR("1 ms\n42\n"), STR("2 ms\n42\n"), STR("3 ms\n43\n")), 2);
    assert_int_equal(first_difference(STR("a\nb\n"), STR("a\nb\n"), STR("a\n")), 2);
    assert_int_equal(first_difference(STR(""), STR(""), STR("trouble\n")), 1);
}

TEST(where_lines_come_and_go_the_stable_beginning_counts) {
    assert_int_equal(first_difference(STR("a\n"), STR("a\nb\n"), STR("c\n")), 1);
    assert_int_equal(first_difference(STR("a\nb\n"), STR("a\n"), STR("a\n")), 0);
    assert_int_equal(first_difference(STR("a\n"), STR("a\nb\n"), STR("a\nc\nd\n")), 0);
    assert_int_equal(first_difference(STR("a\nz\nz\n"), STR("a\nb\nz\nz\n"), STR("a\nb\nb\nz\nz\n")), 0);
    assert_int_equal(first_difference(STR("a\nb\n"), STR("a\nb\nc\n"), STR("a\n")), 2);
}

TEST(a_profile_that_adds_to_a_full_build_is_not_partial) {
    Buf out = {0};
    msbuild_export(&out, (Recipe){.is_partial = true, .crosses_modules = true, .keeps_the_rest = true}, STR("App"),
                   "app.mibc", NULL, 0);
    assert_contains(buf_cstr(&out), "ExtraArgs>--opt-cross-module:*;");
    assert_contains(buf_cstr(&out), "app.mibc");
    buf_free(&out);
}

TEST(names_stay_text_in_msbuild) {
    Buf out = {0};
    msbuild_export(&out, (Recipe){.is_partial = true, .crosses_modules = true}, STR("A$(B)"), "app.mibc",
                   (const char *[]){"x\"<*>;.dll"}, 1);
    assert_contains(buf_cstr(&out), "--non-local-generics-module:\"A%24(B)\";");
    assert_contains(buf_cstr(&out), "Include=\"x%22%3C%2A%3E%3B.dll\"");
    buf_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_match_the_sign_tests_table),
        cmocka_unit_test(noise_is_rarely_called_a_difference_and_a_shift_under_drift_is),
        cmocka_unit_test(the_smallest_of_the_fastest_builds_within_the_budget_is_delivered),
        cmocka_unit_test(a_winner_by_chance_gives_way_to_a_baseline),
        cmocka_unit_test(only_stable_lines_count),
        cmocka_unit_test(where_lines_come_and_go_the_stable_beginning_counts),
        cmocka_unit_test(a_profile_that_adds_to_a_full_build_is_not_partial),
        cmocka_unit_test(names_stay_text_in_msbuild),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
