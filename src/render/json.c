#include "render/render.h"

#include "codec/json.h"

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

static void add_member(Buf *out, size_t index, const Column *column, Cell cell) {
    buf_text(out, index ? ", \"" : "\"");
    buf_text(out, column->key);
    buf_text(out, "\": ");
    render_json_cell(out, column->unit, cell);
}

static void add_warnings(Buf *out, const Warnings *warnings) {
    for (size_t i = 0; warnings && i < warnings->count; i++) {
        const Warning *warning = &warnings->items[i];
        buf_printf(out, "%s\n  {\"code\": \"%s\", \"message\": ", i ? "," : "", warning->code);
        buf_json_string(out, str_from(warning->message));
        buf_text(out, ", \"count\": ");
        buf_decimal(out, (int64_t)warning->count);
        buf_char(out, '}');
    }
}

void render_json(const Report *report, const RenderOptions *options, Sink *sink) {
    Buf *out = &sink->buf;
    buf_printf(out, "{\"schema\": 1, \"command\": \"%s\",\n \"summary\": {", report->command);
    for (size_t i = 0; i < report->summary.count; i++)
        add_member(out, i, &report->summary.items[i].column, report->summary.items[i].value);
    buf_text(out, "},\n \"rows\": [");
    size_t rows = MIN_OF(report_row_count(report), options->row_limit);
    for (size_t row = 0; row < rows && sink_pump(sink); row++) {
        buf_text(out, row ? ",\n  {" : "\n  {");
        for (size_t i = 0; i < report->columns.count; i++)
            add_member(out, i, &report->columns.items[i], report_row(report, row)[i]);
        buf_char(out, '}');
    }
    buf_text(out, "],\n \"warnings\": [");
    add_warnings(out, options->warnings);
    buf_text(out, "]}\n");
}
