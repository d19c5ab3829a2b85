// Writes the page's data: JSON, by columns, which is smaller and quicker to parse than rows. web/src/data.ts
// describes the result.
#pragma once

#include "base/stream.h"
#include "table/report.h"

// Commas are added where they belong. A NULL key is an element of an array.
typedef struct PageJson {
    Buf text;
    Sink *packed;
    bool is_first;
} PageJson;

void page_open(PageJson *json, const char *key, char bracket);
void page_close(PageJson *json, char bracket);
void page_integer(PageJson *json, const char *key, int64_t value);
void page_text(PageJson *json, const char *key, Str text);
void page_bool(PageJson *json, const char *key, bool value);
// The summary, and each column with its title, unit and values.
void page_table(PageJson *json, const char *key, const Report *report);
// The same, and frees the report.
void page_take_table(PageJson *json, const char *key, Report *report);

// An array of `value`, which is an expression of the index `i`.
#define PAGE_COLUMN(json, key, count, write, value)                                                                    \
    do {                                                                                                               \
        page_open(json, key, '[');                                                                                     \
        for (size_t i = 0; i < (count); i++)                                                                           \
            write(json, NULL, value);                                                                                  \
        page_close(json, ']');                                                                                         \
    } while (0)
#define PAGE_INTEGERS(json, key, count, value) PAGE_COLUMN(json, key, count, page_integer, (int64_t)(value))
#define PAGE_TEXTS(json, key, count, value) PAGE_COLUMN(json, key, count, page_text, value)

// Starts an object that is compressed into `packed`, which starts zeroed and stays in place until the end.
PageJson page_part_start(Sink *packed);
void page_part_end(PageJson *json);
