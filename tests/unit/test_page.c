#include "support/testing.h"

#include "analysis/findings/wording.h"
#include "analysis/selection/heaviest.h"
#include "analysis/starts/waterfall.h"
#include "page/labels.h"

// Weights repeat and span all four digits of the search.
static int64_t *random_tree(Random *random, uint32_t *parents, size_t limit) {
    int64_t *weights = NEW_ARRAY(int64_t, limit);
    unsigned shift = random_below(random, 58);
    for (size_t node = limit; --node;) {
        parents[node] = random_below(random, node);
        int64_t own = (int64_t)random_below(random, 20) << shift | random_below(random, 3);
        weights[node] = MAX_OF(weights[node], own);
        weights[parents[node]] = MAX_OF(weights[parents[node]], weights[node]);
    }
    return weights;
}

TEST(the_heaviest_nodes_are_a_tree_that_outweighs_the_rest) {
    Random random = {9};
    for (int round = 0; round < 100; round++) {
        uint32_t parents[300];
        size_t limit = 1 + random_below(&random, COUNT_OF(parents)), most = 1 + random_below(&random, 200);
        int64_t *weights = random_tree(&random, parents, limit), lightest_kept = INT64_MAX, heaviest_left = 0;
        U32Vec chosen = heaviest_nodes(weights, limit, most);
        uint32_t *indexes = chosen_indexes(&chosen, limit);
        assert_int_equal(chosen.count - 1, MIN_OF(most, limit - 1));
        for (size_t node = 1; node < limit; node++) {
            if (indexes[node]) {
                assert_true(!parents[node] || indexes[parents[node]]);
                lightest_kept = MIN_OF(lightest_kept, weights[node]);
            } else {
                heaviest_left = MAX_OF(heaviest_left, weights[node]);
            }
        }
        assert_true(lightest_kept >= heaviest_left);
        free(indexes);
        free(weights);
        VEC_FREE(&chosen);
    }
}

static void add_leg(Start *start, const char *call, const char *assembly, Delay delay, int64_t ns) {
    Charge charge = {.call = interner_add(&start->text, str_from(call)),
                     .assembly = interner_add(&start->text, str_from(assembly)),
                     .delay = (uint8_t)delay};
    Leg leg = {start_wall_ns(start), ns, 0};
    leg.cost = start_add(start, (Cost){charge, .ns = ns});
    VEC_PUSH(&start->course, leg);
}

TEST(a_waterfall_has_each_call_where_it_ran_and_loses_no_time) {
    Start start = {0};
    add_leg(&start, "", "", DELAY_RUNTIME, 1000);
    add_leg(&start, "App.Main", "App", DELAY_JIT, 2000);
    add_leg(&start, "App.Tiny", "App", DELAY_JIT, 10);
    add_leg(&start, "", "Library", DELAY_TYPES, 3000);
    add_leg(&start, "App.Sleep", "App", DELAY_SLEEP, 9000);
    add_leg(&start, "App.Main", "App", DELAY_COMPUTING, 500);
    Waterfall waterfall = waterfall_of(&start);
    const WaterfallLane *lanes = waterfall.lanes.items;
    const int64_t expected[] = {1000, 3000, 2500, 9000, 10};
    assert_int_equal(waterfall.lanes.count, COUNT_OF(expected));
    assert_true(str_equal(lanes[1].work, STR("Library")) && str_equal(lanes[2].name, STR("App.Main")));
    const WaterfallCompile *compiles = waterfall.compiles.items;
    assert_int_equal(waterfall.compiles.count, 2);
    assert_true(compiles[0].lane == 2 && compiles[0].from_ns == 1000);
    assert_true(compiles[1].lane == 4 && compiles[1].from_ns == 3000);
    assert_int_equal(lanes[2].by_delay[DELAY_COMPUTING], 500);
    int64_t drawn[COUNT_OF(expected)] = {0};
    for (size_t i = 0; i < waterfall.cells.count; i++) {
        WaterfallCell cell = waterfall.cells.items[i];
        drawn[cell.lane] += cell.ns;
        // The sleep lasts from 6,010 to 15,010, and a column is 97 wide.
        if (cell.delay == DELAY_SLEEP)
            assert_in_range(cell.column, 61, 154);
    }
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(lanes[i].ns, expected[i]);
        assert_int_equal(drawn[i], expected[i]);
    }
    waterfall_free(&waterfall);
    start_free(&start);
}

TEST(only_the_apps_own_methods_are_to_be_made_cheaper) {
    static const char *const frames[][3] = {
        {"App", "App.Parse(string)", "make it cheaper"},
        {"", "[unknown]", "no names for this code"},
        {"", "[no managed frames]", "the runtime's own work"},
        {"System.Private.CoreLib", "System.Threading.Thread.Sleep(int)", "remove the delay"},
        {"System.Private.CoreLib", "System.Threading.LowLevelSpinWaiter.Wait(int)", "waiting or scheduling"},
        {"System.Private.CoreLib", "System.String.Concat(string, string)", "library code"},
    };
    static const Column columns[] = {{"module", "", UNIT_TEXT, 0}, {"name", "", UNIT_TEXT, 0}};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        Report *top = report_new("top"), *findings = findings_new();
        report_add_columns(top, columns, COUNT_OF(columns));
        Cell *row = report_add_row(top);
        row[0] = cell_lent(str_from(frames[i][0]));
        row[1] = cell_lent(str_from(frames[i][1]));
        find_in_samples(findings, top, NULL);
        assert_non_null(strstr(text_at(findings, 1, "advice"), frames[i][2]));
        assert_int_equal(strstr(text_at(findings, 1, "advice"), "cheaper") != NULL, i == 0);
        report_free(top);
        report_free(findings);
    }
}

TEST(files_of_one_name_get_labels_that_differ) {
    static const char *const cases[][3] = {
        {"a/bin/app.mibc", "a/bin/app.mibc", "app.mibc"},
        {"b/bin/app.mibc", "b/bin/app.mibc", "app.mibc (2)"},
        {"app.mibc", "app.mibc", "app.mibc (3)"},
        {"some/where/publish/", "publish", "publish"},
        {"some/where/publish", "publish (2)", "publish (2)"},
    };
    for (size_t hides = 0; hides < 2; hides++) {
        Arena text = {0};
        Str labels[COUNT_OF(cases)];
        LabelledPath paths[COUNT_OF(cases)];
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            paths[i] = (LabelledPath){cases[i][0], &labels[i]};
        label_paths(paths, COUNT_OF(cases), hides, &text);
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            assert_string_equal(arena_copy(&text, labels[i]).data, cases[i][1 + hides]);
        arena_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_heaviest_nodes_are_a_tree_that_outweighs_the_rest),
        cmocka_unit_test(a_waterfall_has_each_call_where_it_ran_and_loses_no_time),
        cmocka_unit_test(only_the_apps_own_methods_are_to_be_made_cheaper),
        cmocka_unit_test(files_of_one_name_get_labels_that_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
