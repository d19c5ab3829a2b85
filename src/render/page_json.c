#include "render/page_json.h"

#include "codec/deflate.h"
#include "codec/json.h"
#include "render/render.h"

static Buf *start_value(PageJson *json, const char *key) {
    Buf *out = &json->text;
    if (!json->is_first)
        buf_char(out, ',');
    json->is_first = false;
    if (key)
        buf_printf(out, "\"%s\":", key);
    return out;
}

void page_open(PageJson *json, const char *key, char bracket) {
    buf_char(start_value(json, key), bracket);
    json->is_first = true;
}

void page_close(PageJson *json, char bracket) {
    buf_char(&json->text, bracket);
    json->is_first = false;
}

void page_integer(PageJson *json, const char *key, int64_t value) { buf_decimal(start_value(json, key), value); }
void page_text(PageJson *json, const char *key, Str text) { buf_json_string(start_value(json, key), text); }
void page_bool(PageJson *json, const char *key, bool value) {
    buf_text(start_value(json, key), value ? "true" : "false");
}

static void open_column(PageJson *json, const Column *column) {
    static const char *const units[] = {
        [UNIT_TEXT] = "text",   [UNIT_BOOL] = "bool",      [UNIT_NUMBER] = "number",   [UNIT_COUNT] = "count",
        [UNIT_BYTES] = "bytes", [UNIT_NANOSECONDS] = "ns", [UNIT_PERCENT] = "percent", [UNIT_REAL] = "real"};
    page_open(json, NULL, '{');
    page_text(json, "key", str_from(column->key));
    page_text(json, "title", str_from(column->title ? column->title : ""));
    page_text(json, "unit", str_from(units[column->unit]));
    page_bool(json, "shown", column->title && !(column->flags & COLUMN_DATA_ONLY));
    page_bool(json, "signed", column->flags & COLUMN_CHANGE);
}

void page_table(PageJson *json, const char *key, const Report *report) {
    size_t rows = report_row_count(report);
    page_open(json, key, '{');
    page_integer(json, "rows", (int64_t)rows);
    page_integer(json, "leftOut", (int64_t)report->rows_left_out);
    page_open(json, "summary", '[');
    for (size_t i = 0; i < report->summary.count; i++) {
        const SummaryField *field = &report->summary.items[i];
        open_column(json, &field->column);
        render_json_cell(start_value(json, "value"), field->column.unit, field->value);
        page_close(json, '}');
    }
    page_close(json, ']');
    page_open(json, "columns", '[');
    for (size_t i = 0; i < report->columns.count; i++) {
        open_column(json, &report->columns.items[i]);
        page_open(json, "values", '[');
        for (size_t row = 0; row < rows; row++)
            render_json_cell(start_value(json, NULL), report->columns.items[i].unit, report_row(report, row)[i]);
        page_close(json, ']');
        page_close(json, '}');
    }
    page_close(json, ']');
    page_close(json, '}');
}

void page_take_table(PageJson *json, const char *key, Report *report) {
    page_table(json, key, report);
    report_free(report);
}

PageJson page_part_start(Sink *packed) {
    PageJson json = {.packed = packed, .is_first = true};
    page_open(&json, NULL, '{');
    return json;
}

void page_part_end(PageJson *json) {
    page_close(json, '}');
    gzip_all(buf_span(&json->text), &json->packed->buf);
    buf_free(&json->text);
}
