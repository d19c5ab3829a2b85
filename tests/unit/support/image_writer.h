// Writes made-up assemblies, profiles and size reports: PE images whose methods' IL is given operand by operand.
#pragma once

#include "format/ecma335/builder.h"

typedef struct ImageWriter {
    MetadataBuilder metadata;
    Buf bodies;
    Buf code; // of the next method
} ImageWriter;

#define BLOB(builder, ...)                                                                                             \
    builder_blob(builder, (Span){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

// With version 2.2, and a first type that takes the methods.
ImageWriter image_start(const char *name);
uint32_t image_string(ImageWriter *writer, const char *text);
// Adds to `code`. -1 ends the operands. Those with a table in their top byte are tokens, as a size report has them.
void image_add_operands(ImageWriter *writer, const int64_t *operands);
#define IMAGE_ADD(writer, ...) image_add_operands(writer, (const int64_t[]){__VA_ARGS__, -1})
// Makes `code` a body, and returns its address.
uint32_t image_end_body(ImageWriter *writer);
// Makes `code` the body of a method without parameters.
Token image_end_method(ImageWriter *writer, const char *name);
// Frees the writer. `names`, unless it is empty, becomes the .names section.
Buf image_finish(ImageWriter *writer, Str names);
