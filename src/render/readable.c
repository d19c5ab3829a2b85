#include "render/readable.h"

#include "base/text.h"

Layout layout_of(const Report *report, const RenderOptions *options) {
    Layout layout = {.depth_column = -1, .indented_column = -1};
    for (int text = 0; text < 2; text++) {
        for (uint32_t i = 0; i < report->columns.count; i++) {
            const Column *column = &report->columns.items[i];
            if (column->flags & COLUMN_DEPTH) {
                layout.depth_column = (int)i;
            } else if (!(column->flags & COLUMN_DATA_ONLY) && (column->unit == UNIT_TEXT) == text) {
                VEC_PUSH(&layout.columns, i);
                layout.indented_column = text ? (int)i : -1;
            }
        }
    }
    layout.rows = MIN_OF(report_row_count(report), options->row_limit);
    layout.rows_left_out = report_row_count(report) - layout.rows + report->rows_left_out;
    return layout;
}

size_t layout_indent(const Layout *layout, const Cell *row, uint32_t column) {
    return layout->depth_column >= 0 && layout->indented_column == (int)column
               ? (size_t)row[layout->depth_column].integer
               : 0;
}

bool summary_is_shown(const SummaryField *field) {
    return field->value.present && !(field->column.flags & COLUMN_DATA_ONLY);
}

void add_readable(Buf *out, const Column *column, Cell cell) {
    if (!cell.present)
        return;
    bool is_real = column->unit == UNIT_PERCENT || column->unit == UNIT_REAL;
    if ((column->flags & COLUMN_CHANGE) && (is_real ? cell.real > 0 : cell.integer > 0))
        buf_char(out, '+');
    switch (column->unit) {
    case UNIT_TEXT: buf_printable(out, cell_str(cell)); break;
    case UNIT_BOOL: buf_text(out, cell.integer ? "yes" : "no"); break;
    case UNIT_NUMBER: buf_decimal(out, cell.integer); break;
    case UNIT_COUNT: buf_text(out, text_count(cell.integer).text); break;
    case UNIT_BYTES: buf_text(out, text_bytes(cell.integer).text); break;
    case UNIT_NANOSECONDS: buf_text(out, text_duration(cell.integer).text); break;
    case UNIT_PERCENT: buf_printf(out, "%.1f%%", cell.real); break;
    case UNIT_REAL: buf_printf(out, "%.2f", cell.real); break;
    }
}

void add_rows_left_out(Buf *out, const Layout *layout) {
    buf_printf(out, "%s; -n all shows every row", text_plural(layout->rows_left_out, "more row").text);
}
