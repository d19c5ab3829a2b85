#include "render/render.h"

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static void add_text(Buf *out, Str text) {
    bool formula = text.size && is_one_of(text.data[0], "=+-@\t\r"), quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        quoted |= c == ',' || c == '"' || c == ';' || c == '\n' || c == '\r' || c == '\t';
    }
    if (quoted)
        buf_char(out, '"');
    if (formula)
        buf_char(out, '\'');
    for (const char *quote; quoted && (quote = memchr(text.data, '"', text.size));) {
        size_t size = (size_t)(quote - text.data) + 1;
        buf_add(out, text.data, size);
        buf_char(out, '"');
        text = (Str){quote + 1, text.size - size};
    }
    buf_add_str(out, text);
    if (quoted)
        buf_char(out, '"');
}

void render_csv_cell(Buf *out, Unit unit, Cell cell) {
    if (unit == UNIT_TEXT)
        add_text(out, cell_str(cell));
    else if (cell.present)
        render_json_cell(out, unit, cell);
}

static void end_field(Buf *out, size_t index, size_t count) { buf_char(out, index + 1 < count ? ',' : '\n'); }

static void add_summary(Buf *out, const Report *report) {
    const SummaryField *fields = report->summary.items;
    for (size_t i = 0; i < report->summary.count; i++) {
        buf_text(out, fields[i].column.key);
        end_field(out, i, report->summary.count);
    }
    for (size_t i = 0; i < report->summary.count; i++) {
        render_csv_cell(out, fields[i].column.unit, fields[i].value);
        end_field(out, i, report->summary.count);
    }
}

void render_csv(const Report *report, const RenderOptions *options, Sink *sink) {
    Buf *out = &sink->buf;
    size_t width = report->columns.count, rows = MIN_OF(report_row_count(report), options->row_limit);
    if (width == 0)
        add_summary(out, report);
    for (size_t i = 0; i < width; i++) {
        buf_text(out, report->columns.items[i].key);
        end_field(out, i, width);
    }
    for (size_t row = 0; row < rows && sink_pump(sink); row++) {
        for (size_t i = 0; i < width; i++) {
            render_csv_cell(out, report->columns.items[i].unit, report_row(report, row)[i]);
            end_field(out, i, width);
        }
    }
}
