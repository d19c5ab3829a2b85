// GitHub's markdown. Text from inputs goes in code spans, where it cannot become markup, a link or a mention.
#include "render/readable.h"

#include "base/text.h"

static void add_code_span(Buf *out, Str text, bool in_table) {
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.size; i++) {
        run = text.data[i] == '`' ? run + 1 : 0;
        longest = MAX_OF(longest, run);
    }
    buf_repeat(out, '`', longest + 1);
    buf_text(out, longest ? " " : "");
    for (size_t i = 0; i < text.size; i++) {
        // A bar ends a cell even inside a span; a backslash before it would cancel the escape.
        if (in_table && text.data[i] == '|')
            buf_text(out, i && text.data[i - 1] == '\\' ? " \\" : "\\");
        buf_char(out, text.data[i]);
    }
    buf_text(out, longest ? " " : "");
    buf_repeat(out, '`', longest + 1);
}

static void add_value(Buf *out, Buf *scratch, const Column *column, Cell cell, bool in_table) {
    scratch->size = 0;
    add_readable(scratch, column, cell);
    if (column->unit == UNIT_TEXT && scratch->size)
        add_code_span(out, buf_str(scratch), in_table);
    else
        buf_add_str(out, buf_str(scratch));
}

static void add_rows(Sink *sink, Buf *scratch, const Report *report, const Layout *layout) {
    Buf *out = &sink->buf;
    const Column *columns = report->columns.items;
    buf_char(out, '\n');
    for (size_t i = 0; i < layout->columns.count; i++)
        buf_printf(out, "| %s ", columns[layout->columns.items[i]].title);
    buf_text(out, "|\n");
    for (size_t i = 0; i < layout->columns.count; i++)
        buf_text(out, columns[layout->columns.items[i]].unit == UNIT_TEXT ? "|---" : "|--:");
    buf_text(out, "|\n");
    for (size_t row = 0; row < layout->rows && sink_pump(sink); row++) {
        const Cell *cells = report_row(report, row);
        for (size_t i = 0; i < layout->columns.count; i++) {
            uint32_t column = layout->columns.items[i];
            buf_text(out, "| ");
            for (size_t level = layout_indent(layout, cells, column); level; level--)
                buf_text(out, "&emsp;");
            add_value(out, scratch, &columns[column], cells[column], true);
            buf_char(out, ' ');
        }
        buf_text(out, "|\n");
    }
}

void render_markdown(const Report *report, const RenderOptions *options, Sink *sink) {
    Buf scratch = {0}, *out = &sink->buf;
    for (size_t i = 0; i < report->summary.count; i++) {
        const SummaryField *field = &report->summary.items[i];
        if (!summary_is_shown(field))
            continue;
        // An indented title is a part of the one above, and bold text cannot start with a space.
        int indent = (int)strspn(field->column.title, " ");
        buf_printf(out, "%*s- **%s:** ", indent, "", field->column.title + indent);
        add_value(out, &scratch, &field->column, field->value, false);
        buf_char(out, '\n');
    }
    Layout layout = layout_of(report, options);
    if (layout.rows)
        add_rows(sink, &scratch, report, &layout);
    if (layout.rows_left_out) {
        buf_char(out, '\n');
        add_rows_left_out(out, &layout);
        buf_text(out, ".\n");
    }
    for (size_t i = 0; options->warnings && i < options->warnings->count; i++) {
        scratch.size = 0;
        buf_printable(&scratch, str_from(options->warnings->items[i].message));
        buf_text(out, "\n> **Warning:** ");
        add_code_span(out, buf_str(&scratch), false);
        buf_char(out, '\n');
    }
    VEC_FREE(&layout.columns);
    buf_free(&scratch);
}
