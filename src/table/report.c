#include "table/report.h"

#include "base/sort.h"

Report *report_new(const char *command) {
    Report *report = NEW(Report);
    report->command = command;
    return report;
}

void report_free(Report *report) {
    if (!report)
        return;
    VEC_FREE(&report->summary);
    VEC_FREE(&report->columns);
    VEC_FREE(&report->cells);
    arena_free(&report->text);
    free(report);
}

Cell cell_text(Report *report, Str text) {
    text.size = MIN_OF(text.size, UINT32_MAX);
    return (Cell){.text = arena_copy(&report->text, text).data, .text_size = (uint32_t)text.size, .present = true};
}

void report_summarize_as(Report *report, Column column, Cell value) {
    VEC_PUSH(&report->summary, (SummaryField){column, value});
}

void report_summarize(Report *report, const char *key, const char *title, Unit unit, Cell value) {
    report_summarize_as(report, (Column){key, title, unit, title ? 0 : COLUMN_DATA_ONLY}, value);
}

const SummaryField *report_summary_field(const Report *report, const char *key) {
    for (size_t i = 0; i < report->summary.count; i++)
        if (strcmp(report->summary.items[i].column.key, key) == 0)
            return &report->summary.items[i];
    return NULL;
}

void report_add_columns(Report *report, const Column *columns, size_t count) {
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&report->columns, columns[i]);
}

void report_reserve_rows(Report *report, size_t rows) {
    VEC_RESERVE(&report->cells, report->cells.count + rows * report->columns.count);
}

Cell *report_add_row(Report *report) {
    size_t start = report->cells.count;
    VEC_EXTEND(&report->cells, start + report->columns.count);
    return &report->cells.items[start];
}

int report_find_column(const Report *report, const char *key) {
    for (size_t i = 0; i < report->columns.count; i++)
        if (strcmp(report->columns.items[i].key, key) == 0)
            return (int)i;
    return -1;
}

typedef struct RowOrder {
    const Report *report;
    size_t column;
} RowOrder;

static int compare_cells(Unit unit, Cell a, Cell b) {
    if (unit == UNIT_TEXT)
        return str_compare(cell_str(a), cell_str(b));
    if (a.present != b.present)
        return COMPARE(b.present, a.present);
    return unit == UNIT_REAL || unit == UNIT_PERCENT ? COMPARE(b.real, a.real) : COMPARE(b.integer, a.integer);
}

static int compare_rows(const void *context, uint32_t first, uint32_t second) {
    const RowOrder *by = context;
    const Column *columns = by->report->columns.items;
    const Cell *a = report_row(by->report, first), *b = report_row(by->report, second);
    int order = compare_cells(columns[by->column].unit, a[by->column], b[by->column]);
    for (size_t i = 0; !order && i < by->report->columns.count; i++)
        if (columns[i].unit == UNIT_TEXT)
            order = compare_cells(UNIT_TEXT, a[i], b[i]);
    return order;
}

void report_sort(Report *report, size_t column) {
    size_t rows = report_row_count(report), width = report->columns.count;
    uint32_t *order = sorted_indexes(rows, compare_rows, &(RowOrder){report, column});
    Cell *sorted = mem_resize(NULL, report->cells.count, sizeof *sorted);
    for (size_t row = 0; row < rows; row++)
        memcpy(sorted + row * width, report_row(report, order[row]), width * sizeof *sorted);
    free(order);
    free(report->cells.items);
    report->cells.items = sorted;
    report->cells.capacity = report->cells.count;
}
