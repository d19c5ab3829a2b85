#include "render/render.h"

#include "os/threads/parts.h"

void render_json_cell(Buf *out, Unit unit, Cell cell) {
    if (!cell.present)
        buf_text(out, "null");
    else if (unit == UNIT_TEXT)
        buf_json_string(out, cell_str(cell));
    else if (unit == UNIT_BOOL)
        buf_text(out, cell.integer ? "true" : "false");
    else if (unit == UNIT_PERCENT || unit == UNIT_REAL)
        buf_json_real(out, cell.real);
    else
        buf_decimal(out, cell.integer);
}

void render_json_warnings(JsonWriter *json, const Warnings *warnings) {
    json_new_line(json, 1);
    json_open(json, "warnings", '[');
    for (size_t i = 0; warnings && i < warnings->count; i++) {
        const Warning *warning = &warnings->items[i];
        json_new_line(json, 2);
        json_open(json, NULL, '{');
        json_put_text(json, "code", str_from(warning->code));
        json_put_text(json, "message", str_from(warning->message));
        json_put_integer(json, "count", (int64_t)warning->count);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void add_member(JsonWriter *json, const Column *column, Cell cell) {
    render_json_cell(json_put_raw(json, column->key), column->unit, cell);
}

// A column's text for the latest row, from the comma before its key to the end of its value.
typedef struct Member {
    Buf text;
    size_t key_size;
    Cell cell;
} Member;

static bool is_same_cell(Cell a, Cell b) {
    return a.present == b.present && a.integer == b.integer && a.text_size == b.text_size;
}

enum { ROWS_IN_A_PART = 512, ROWS_AHEAD = 8, CACHE_LINE = 64 };

typedef struct Rows {
    const Report *report;
    size_t count;
    JsonWriter json; // as it stands before the first row
} Rows;

// The texts of sorted rows lie all over memory.
static void prefetch_texts(const Report *report, const Cell *cells) {
    for (size_t i = 0; i < report->columns.count; i++)
        for (size_t at = 0; at < cells[i].text_size; at += CACHE_LINE)
            __builtin_prefetch(cells[i].text + at);
}

// In sorted rows most cells repeat the one above, so their text is kept.
static void add_rows(void *context, size_t part, Buf *out) {
    const Rows *rows = context;
    const Report *report = rows->report;
    JsonWriter json = {out, rows->json.style, part ? JSON_AFTER_VALUE : rows->json.place, rows->json.depth};
    Member *members = NEW_ARRAY(Member, report->columns.count);
    for (size_t i = 0; i < report->columns.count; i++) {
        JsonWriter member = {&members[i].text, json.style, i ? JSON_AFTER_VALUE : JSON_AFTER_BRACKET, json.depth};
        members[i].key_size = json_put_raw(&member, report->columns.items[i].key)->size;
    }
    size_t first = part * ROWS_IN_A_PART, end = MIN_OF(first + ROWS_IN_A_PART, rows->count);
    for (size_t row = first; row < end; row++) {
        prefetch_texts(report, report_row(report, MIN_OF(row + ROWS_AHEAD, end - 1)));
        json_new_line(&json, 2);
        json_put_raw(&json, NULL);
        buf_char(out, '{');
        const Cell *cells = report_row(report, row);
        for (size_t i = 0; i < report->columns.count; i++) {
            Member *member = &members[i];
            if (row == first || !is_same_cell(member->cell, cells[i])) {
                member->text.size = member->key_size;
                render_json_cell(&member->text, report->columns.items[i].unit, member->cell = cells[i]);
            }
            buf_add_str(out, buf_str(&member->text));
        }
        buf_char(out, '}');
    }
    for (size_t i = 0; i < report->columns.count; i++)
        buf_free(&members[i].text);
    free(members);
}

void render_json(const Report *report, const RenderOptions *options, Sink *sink) {
    JsonWriter json = {.out = &sink->buf, .style = JSON_STYLE_SPACED};
    json_open(&json, NULL, '{');
    json_put_integer(&json, "schema", 1);
    json_put_text(&json, "command", str_from(report->command));
    json_new_line(&json, 1);
    json_open(&json, "summary", '{');
    for (size_t i = 0; i < report->summary.count; i++)
        add_member(&json, &report->summary.items[i].column, report->summary.items[i].value);
    json_close(&json, '}');
    json_new_line(&json, 1);
    json_open(&json, "rows", '[');
    Rows rows = {report, MIN_OF(report_row_count(report), options->row_limit), json};
    parts_write((rows.count + ROWS_IN_A_PART - 1) / ROWS_IN_A_PART, add_rows, &rows, sink);
    json_close(&json, ']');
    render_json_warnings(&json, options->warnings);
    json_close(&json, '}');
    buf_char(json.out, '\n');
}
