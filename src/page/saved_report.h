// Reads back the JSON that a command of aotkit has saved.
#pragma once

#include "context/context.h"

#include <jansson.h>

typedef struct SavedForm {
    const char *command;
    const Column *columns; // Each row must have the first.
    size_t column_count;
    const Column *fields; // of the summary
    size_t field_count;
} SavedForm;

#define SAVED_FORM(command, columns, fields)                                                                           \
    ((SavedForm){command, columns, COUNT_OF(columns), fields, COUNT_OF(fields)})

// The caller releases the document.
json_t *saved_report_parse(const char *path, const char *command, unsigned largest_mb, Error *error);
// Takes the form's columns and fields from a document, and adds its warnings to the context's. A NULL document stands
// for a failure to parse, and gives NULL.
Report *saved_report_read(Context *context, const char *path, const json_t *root, SavedForm form);
// Does both, for a report that must have rows.
Report *saved_report_load(Context *context, const char *path, unsigned largest_mb, SavedForm form);
