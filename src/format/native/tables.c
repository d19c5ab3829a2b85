#include "format/native/tables.h"

#include "base/cursor.h"

// The header is a signature, a version, flags, and the number, size and form of the rows. A row is a type, flags, and
// the addresses of the table's start and end, or else a type, a length and the address of the start.
enum { HEADER_SIZE = 16, ROW_COUNT = 12, ROW_SIZE = 14, ROW_FORM = 15, USUAL_FORM = 1 };
enum { FIRST_TYPE = 200, LAST_TYPE = 399, ROW_LENGTH = 4, ROW_START = 8, SMALLEST_ROW = 12, LARGEST_ROW = 24 };
enum { MOST_ROWS = LAST_TYPE - FIRST_TYPE + 1, LARGEST_FLAGS = 1 };

// Both forms can have 16 bytes, so the second word tells them apart.
static bool check_rows(NativeTables *tables) {
    Span rows = tables->rows;
    for (size_t at = 0; at < rows.size; at += tables->row_size) {
        if (load_u32(rows.data + at) < FIRST_TYPE || load_u32(rows.data + at) > LAST_TYPE)
            return false;
        tables->has_lengths |= load_u32(rows.data + at + ROW_LENGTH) > LARGEST_FLAGS;
    }
    tables->has_lengths = tables->row_size == SMALLEST_ROW || (tables->has_lengths && tables->row_size < LARGEST_ROW);
    return rows.size;
}

NativeTables native_tables(Span file) {
    // It is late among the data, and after any program that is embedded as a resource.
    for (size_t end = file.size & ~(size_t)3; end >= HEADER_SIZE; end -= 4) {
        const uint8_t *header = file.data + end - HEADER_SIZE;
        if (memcmp(header, "RTR", 4) != 0 || header[ROW_FORM] != USUAL_FORM)
            continue;
        size_t count = load_u16(header + ROW_COUNT), size = header[ROW_SIZE];
        NativeTables tables = {.rows = span_slice(file, end, count * size), .row_size = size};
        if (count <= MOST_ROWS && size >= SMALLEST_ROW && size <= LARGEST_ROW && size % 4 == 0 && check_rows(&tables))
            return tables;
    }
    return (NativeTables){0};
}

static const uint8_t *row_of(const NativeTables *tables, uint32_t type) {
    for (size_t at = 0; at < tables->rows.size; at += tables->row_size)
        if (load_u32(tables->rows.data + at) == type)
            return tables->rows.data + at;
    return NULL;
}

static size_t end_column(const NativeTables *tables) { return ROW_START + (tables->row_size - ROW_START) / 2; }

uint32_t native_table_bytes(const NativeTables *tables, uint32_t type) {
    const uint8_t *row = row_of(tables, type);
    if (!row || tables->has_lengths)
        return row ? load_u32(row + ROW_LENGTH) : 0;
    // Only the low halves, because Mach-O keeps its chain of fix-ups in the high ones.
    uint32_t end = load_u32(row + end_column(tables));
    return end ? end - load_u32(row + ROW_START) : 0;
}

// Some linkers leave a pointer zero in the file, and give its value only in the relocation that the loader applies.
static uint32_t pointer_at(const NativeProgram *program, const uint8_t *place) {
    enum { RELOCATION_SIZE = 24, ADDEND = 16 };
    Span relocations = native_section_named(program, STR("rela.dyn")).data;
    NativeSection data = native_section_named(program, STR("data"));
    uint32_t address = data.data.data ? data.address + (uint32_t)(place - data.data.data) : 0;
    for (size_t at = 0; !load_u32(place) && at + RELOCATION_SIZE <= relocations.size; at += RELOCATION_SIZE)
        if (load_u32(relocations.data + at) == address)
            return load_u32(relocations.data + at + ADDEND);
    return load_u32(place);
}

Span native_table(const NativeProgram *program, const NativeTables *tables, uint32_t type, uint32_t *address) {
    const uint8_t *row = row_of(tables, type);
    if (!row)
        return (Span){0};
    *address = pointer_at(program, row + ROW_START);
    return span_slice(native_bytes_from(program, *address), 0,
                      tables->has_lengths ? load_u32(row + ROW_LENGTH)
                                          : pointer_at(program, row + end_column(tables)) - *address);
}
