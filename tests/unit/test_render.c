// Each output format, with names that try to be more than text.
#include "support/testing.h"

#include "render/render.h"

#include <jansson.h>

static const char hostile[] = "=cmd|`x`\"<b>,\n\x1b\xff";

static Sink rendered(void (*render)(const Report *, const RenderOptions *, Sink *), size_t rows) {
    static const Column columns[] = {{"name", "Name", UNIT_TEXT, 0}, {"bytes", "Size", UNIT_BYTES, COLUMN_CHANGE}};
    Report *report = report_new("size");
    report_summarize(report, "total_bytes", "Total", UNIT_BYTES, cell_integer(5000000000));
    report_add_columns(report, columns, COUNT_OF(columns));
    const char *names[] = {"small", hostile, "large"};
    const int64_t sizes[] = {-5, 1500, 5000000000};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Cell *row = report_add_row(report);
        row[0] = cell_text(report, str_from(names[i]));
        row[1] = cell_integer(sizes[i]);
    }
    report_sort(report, 1);
    Sink sink = {0};
    render(report, &(RenderOptions){.row_limit = rows}, &sink);
    report_free(report);
    return sink;
}

static void expect_output(Sink sink, const char *expected) {
    assert_string_equal(buf_cstr(&sink.buf), expected);
    buf_free(&sink.buf);
}

TEST(a_table_says_what_it_left_out) {
    expect_output(rendered(render_table, 2), "Total  5.00 GB\n\n"
                                             "    Size  Name\n"
                                             "+5.00 GB  large\n"
                                             "+1.50 kB  =cmd|`x`\"<b>,\\x0a\\x1b\uFFFD\n"
                                             "(1 more row; -n all shows every row)\n");
}

TEST(csv_holds_no_formula) {
    expect_output(rendered(render_csv, 9),
                  "name,bytes\nlarge,5000000000\n\"'=cmd|`x`\"\"<b>,\n\x1b\xff\",1500\nsmall,-5\n");
}

TEST(markdown_holds_no_markup) {
    Sink sink = rendered(render_markdown, 9);
    assert_contains(buf_cstr(&sink.buf), "| +1.50 kB | `` =cmd\\|`x`\"<b>,\\x0a\\x1b\uFFFD `` |\n");
    buf_free(&sink.buf);
}

TEST(json_is_valid_whatever_the_names) {
    Sink sink = rendered(render_json, 9);
    json_t *document = json_loads(buf_cstr(&sink.buf), 0, NULL);
    assert_non_null(document);
    assert_int_equal(json_integer_value(json_object_get(json_object_get(document, "summary"), "total_bytes")),
                     5000000000);
    json_t *row = json_array_get(json_object_get(document, "rows"), 1);
    assert_string_equal(json_string_value(json_object_get(row, "name")), "=cmd|`x`\"<b>,\n\x1b\uFFFD");
    json_decref(document);
    buf_free(&sink.buf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_says_what_it_left_out),
        cmocka_unit_test(csv_holds_no_formula),
        cmocka_unit_test(markdown_holds_no_markup),
        cmocka_unit_test(json_is_valid_whatever_the_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
