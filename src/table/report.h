// A Report is the result of an analysis: a summary, and typed rows with stable keys. Every output format renders it.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

typedef enum Unit {
    UNIT_TEXT,
    UNIT_BOOL,
    UNIT_NUMBER, // an integer that names something, such as an id
    UNIT_COUNT,
    UNIT_BYTES,
    UNIT_NANOSECONDS,
    UNIT_PERCENT, // a real number; 100 is the whole
    UNIT_REAL,
} Unit;

typedef enum ColumnFlags {
    COLUMN_DATA_ONLY = 1, // in JSON and CSV, but not in what people read
    COLUMN_CHANGE = 2,    // people see its sign even when it is positive
    COLUMN_DEPTH = 4,     // a row's level in a tree: people see it as the indentation of the last text column
} ColumnFlags;

// A Column's strings are literals. Tables show the number columns first and then the text columns, each in the order
// given.
typedef struct Column {
    const char *key;
    const char *title;
    Unit unit;
    unsigned flags;
} Column;

// A zeroed Cell has no value. It is null in JSON, and blank in the other formats.
typedef struct Cell {
    union {
        int64_t integer;
        double real;
        const char *text; // ends in NUL
    };
    uint32_t text_size;
    bool present;
} Cell;

typedef struct SummaryField {
    Column column;
    Cell value;
} SummaryField;

typedef struct aotkit_report {
    const char *command;
    VEC(SummaryField) summary;
    VEC(Column) columns;
    VEC(Cell) cells;
    // This counts the rows that the analysis did not add because the caller asked for fewer.
    size_t rows_left_out;
    // Set this if the rows make sense only together. A table then shows them all, unless the user asks for fewer.
    bool shows_all_rows;
    Arena text;
} Report;

Report *report_new(const char *command);
void report_free(Report *report);

static inline Cell cell_integer(int64_t value) { return (Cell){.integer = value, .present = true}; }
static inline Cell cell_count(uint64_t value) { return cell_integer((int64_t)value); }
static inline Cell cell_real(double value) { return (Cell){.real = value, .present = true}; }
// The cell has no value if `whole` is 0.
static inline Cell cell_percent(double part, double whole) {
    return whole != 0 ? cell_real(100 * part / whole) : (Cell){0};
}
// Copies the text into the report.
Cell cell_text(Report *report, Str text);
// Does not copy the text, which must end in NUL and outlive the report.
static inline Cell cell_lent(Str text) {
    return (Cell){.text = text.data, .text_size = (uint32_t)text.size, .present = true};
}
static inline Str cell_str(Cell cell) { return cell.present ? (Str){cell.text, cell.text_size} : STR(""); }

// Adds a field to the summary. With a NULL title, the field appears only in JSON and CSV.
void report_summarize(Report *report, const char *key, const char *title, Unit unit, Cell value);
void report_summarize_as(Report *report, Column column, Cell value);
// Returns NULL if there is no such field.
const SummaryField *report_summary_field(const Report *report, const char *key);

// Add all columns before the first row.
void report_add_columns(Report *report, const Column *columns, size_t count);
// Makes room for this many more rows, which saves moving a long table as it grows.
void report_reserve_rows(Report *report, size_t rows);
// Returns the new row's empty cells, which last until the next row is added.
Cell *report_add_row(Report *report);

static inline size_t report_row_count(const Report *report) {
    return report->columns.count ? report->cells.count / report->columns.count : 0;
}

static inline const Cell *report_row(const Report *report, size_t row) {
    return &report->cells.items[row * report->columns.count];
}

// Returns the column's index, or -1.
int report_find_column(const Report *report, const char *key);
// Numbers sort largest first and text from A to Z; ties are settled by the text columns, in order.
void report_sort(Report *report, size_t column);
