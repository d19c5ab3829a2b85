#include "page/saved_report.h"

#include "codec/json_reader.h"
#include "os/files/input.h"

json_t *saved_report_parse(const char *path, const char *command, unsigned largest_mb, Error *error) {
    Input input;
    if (!input_open(&input, path, error))
        return NULL;
    Span bytes;
    json_t *root = NULL;
    if ((input.size <= (uint64_t)largest_mb << 20 ||
         FAIL_IN(error, path, ERROR_UNSUPPORTED, "the file is over %u MB, so 'aotkit %s' did not write it", largest_mb,
                 command)) &&
        input_load(&input, &bytes, error) && !(root = json_read(bytes, error)))
        (void)BLAME(error, path);
    input_close(&input);
    return root;
}

// False for a value of the wrong type, or one so large that sums could overflow.
static bool read_cell(Report *report, Unit unit, const json_t *value, Cell *cell) {
    const double largest = 1e18, number = json_number_value(value);
    if (unit == UNIT_TEXT && json_is_string(value))
        *cell = cell_text(report, str_from(json_string_value(value)));
    else if (unit == UNIT_BOOL && json_is_boolean(value))
        *cell = cell_integer(json_is_true(value));
    else if (unit != UNIT_TEXT && json_is_number(value) && number > -largest && number < largest)
        *cell = unit == UNIT_PERCENT || unit == UNIT_REAL ? cell_real(number) : cell_integer((int64_t)number);
    return cell->present || !value || json_is_null(value);
}

static bool read_rows(Report *report, const json_t *rows, SavedForm form, Error *error) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        Cell *row = report_add_row(report);
        for (size_t j = 0; j < form.column_count; j++) {
            const Column *column = &form.columns[j];
            if (!read_cell(report, column->unit, json_object_get(json_array_get(rows, i), column->key), &row[j]) ||
                !row[0].present)
                return FAIL(error, ERROR_DAMAGED, "'%s' of row %zu is not as 'aotkit %s' writes it; run that again",
                            column->key, i + 1, form.command);
        }
    }
    return true;
}

Report *saved_report_read(Context *context, const char *path, const json_t *root, SavedForm form) {
    if (!root)
        return NULL;
    Report *report = report_new(form.command);
    report_add_columns(report, form.columns, form.column_count);
    for (const Column *field = form.fields; field < form.fields + form.field_count; field++) {
        Cell value = {0};
        if (read_cell(report, field->unit, json_object_get(json_object_get(root, "summary"), field->key), &value))
            report_summarize_as(report, *field, value);
    }
    const json_t *warnings = json_object_get(root, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        const char *message = json_string_value(json_object_get(json_array_get(warnings, i), "message"));
        if (message)
            warnings_add(&context->warnings, form.command, 1, "%s", message);
    }
    bool read = read_rows(report, json_object_get(root, "rows"), form, &context->error) || BLAME(&context->error, path);
    return report_if(read, report);
}

Report *saved_report_load(Context *context, const char *path, unsigned largest_mb, SavedForm form) {
    json_t *root = saved_report_parse(path, form.command, largest_mb, &context->error);
    Report *report = saved_report_read(context, path, root, form);
    json_decref(root);
    return report_if(
        report && (report_row_count(report) || FAIL_IN(&context->error, path, ERROR_DAMAGED,
                                                       "the file has no rows; run 'aotkit %s' again", form.command)),
        report);
}
