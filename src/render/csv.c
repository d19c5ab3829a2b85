#include "render/render.h"

#include "base/text.h"

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

// Spreadsheets may trim a cell first, and East Asian ones take the full-width signs too.
static bool looks_like_formula(Str text) {
    static const char *const wide_signs[] = {"\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
    while (text.size && text.data[0] == ' ')
        text = (Str){text.data + 1, text.size - 1};
    for (size_t i = 0; text.size && text.data[0] == '\xEF' && i < COUNT_OF(wide_signs); i++)
        if (str_starts_with(text, str_from(wide_signs[i])))
            return true;
    return text.size && is_one_of(text.data[0], "=+-@\t\r\n");
}

// CSV has no escapes and is often printed, so all but tabs and line ends are written as a table shows them.
static void escape(Buf *out, uint32_t c, Str rest) {
    if (c == '"')
        buf_text(out, "\"\"");
    else if (c == '\t' || c == '\n' || (c == '\r' && str_starts_with(rest, STR("\n"))))
        buf_char(out, (char)c);
    else
        escape_visibly(out, c, rest);
}

static void add_text(Buf *out, Str text) {
    bool quoted = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        quoted |= c == ',' || c == '"' || c == ';' || c == '\n' || c == '\t';
    }
    if (quoted)
        buf_char(out, '"');
    if (looks_like_formula(text))
        buf_char(out, '\'');
    buf_escaped(out, text, "\"\"", escape);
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
