#include "support/image_writer.h"

#include "format/ecma335/il.h"
#include "format/pe/writer.h"

uint32_t image_string(ImageWriter *writer, const char *text) {
    return builder_string(&writer->metadata, str_from(text));
}

ImageWriter image_start(const char *name) {
    ImageWriter writer = {0};
    BUILDER_ADD_ROW(&writer.metadata, TABLE_MODULE, 0, image_string(&writer, name));
    BUILDER_ADD_ROW(&writer.metadata, TABLE_ASSEMBLY, 0, 2, 2, [ASSEMBLY_NAME] = image_string(&writer, name));
    BUILDER_ADD_ROW(&writer.metadata, TABLE_TYPE_DEF, 0, image_string(&writer, "<Module>"), 0, 0, 1, 1);
    return writer;
}

void image_add_operands(ImageWriter *writer, const int64_t *operands) {
    for (; *operands >= 0; operands++) {
        Table table = token_table((Token)*operands);
        if (table == TABLE_MODULE || table == TABLE_ASSEMBLY_REF)
            il_add_integer(&writer->code, *operands);
        else
            il_add_token(&writer->code, table == TABLE_USER_STRING ? IL_LDSTR : IL_LDTOKEN, (Token)*operands);
    }
}

uint32_t image_end_body(ImageWriter *writer) {
    uint32_t address = PE_FIRST_BODY_ADDRESS + il_add_body(&writer->bodies, buf_span(&writer->code), 8);
    writer->code.size = 0;
    return address;
}

Token image_end_method(ImageWriter *writer, const char *name) {
    return BUILDER_ADD_ROW(&writer->metadata, TABLE_METHOD_DEF, image_end_body(writer), 0, 0,
                           image_string(writer, name), BLOB(&writer->metadata, 0, 0, 1));
}

static void add_names_section(Buf *file, Str names) {
    PeImage image;
    pe_open(&image, buf_span(file), &(Error){0});
    size_t header = (size_t)(image.section_headers.data - image.file.data) + image.section_headers.size;
    file->data[load_u32(file->data + 0x3C) + 6]++;
    memcpy(file->data + header, ".names\0", 8);
    const uint32_t fields[] = {(uint32_t)names.size, 0x10000000, (uint32_t)names.size, (uint32_t)file->size};
    memcpy(file->data + header + 8, fields, sizeof fields);
    buf_add_str(file, names);
}

Buf image_finish(ImageWriter *writer, Str names) {
    Buf metadata = {0}, file = {0};
    if (!builder_write(&writer->metadata, &metadata, &(Error){0}))
        abort();
    pe_write_library(&file, buf_span(&writer->bodies), buf_span(&metadata));
    if (names.size)
        add_names_section(&file, names);
    buf_free(&metadata);
    buf_free(&writer->bodies);
    buf_free(&writer->code);
    builder_free(&writer->metadata);
    return file;
}
