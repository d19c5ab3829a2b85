// Builds ECMA-335 metadata. A zeroed MetadataBuilder is empty. Rows are written in the order they were added.
#pragma once

#include "base/buf.h"
#include "base/error.h"
#include "base/interner.h"
#include "format/ecma335/schema.h"

enum { LARGEST_HEAP = 1 << 29 };

typedef struct BlobHeap {
    Buf bytes;
    Interner values;
    U32Vec offsets; // by id in `values`
} BlobHeap;

typedef struct MetadataBuilder {
    U32Vec cells[TABLE_COUNT];
    Buf strings, guids;
    BlobHeap blobs, user_strings;
} MetadataBuilder;

// Each returns the value for a cell. Equal blobs are stored once; callers have ids for their strings, and
// share those themselves.
uint32_t builder_string(MetadataBuilder *builder, Str text);
uint32_t builder_blob(MetadataBuilder *builder, Span bytes);
uint32_t builder_guid(MetadataBuilder *builder, const uint8_t *guid);
// The operand for an ldstr of this text.
Token builder_user_string(MetadataBuilder *builder, Str text);

// A cell that refers to a row takes its token; columns left out are 0.
Token builder_add_row(MetadataBuilder *builder, Table table, const uint32_t cells[MOST_COLUMNS]);
#define BUILDER_ADD_ROW(builder, table, ...)                                                                           \
    builder_add_row(builder, table, (const uint32_t[MOST_COLUMNS]){__VA_ARGS__})

// Appends the metadata to empty `out`. Fails when a table or heap is past what the format can index.
bool builder_write(const MetadataBuilder *builder, Buf *out, Error *error);
void builder_free(MetadataBuilder *builder);
