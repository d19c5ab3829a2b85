#include "format/pe/image.h"

#include "base/cursor.h"

enum { SECTION_HEADER_SIZE = 40, DEBUG_ENTRY_SIZE = 28, EXPORT_TABLE_SIZE = 40 };
enum { DEBUG_CODEVIEW = 2, DEBUG_EMBEDDED_PDB = 17, PE32 = 0x10B, PE32_PLUS = 0x20B };
enum { MOST_SECTIONS = 96 }; // as in the format's specification; each look-up of an address searches them

bool pe_has_magic(Span head) { return str_starts_with(span_as_str(head), STR("MZ")); }

bool pe_open(PeImage *image, Span file, Error *error) {
    *image = (PeImage){.file = file};
    if (!pe_has_magic(file))
        return FAIL(error, ERROR_UNSUPPORTED, "this is not a PE file");
    Cursor in = cursor_over(file);
    uint32_t start = file.size >= 64 ? load_u32(file.data + 60) : 0;
    cursor_skip(&in, start);
    uint32_t signature = cursor_u32(&in);
    image->machine = cursor_u16(&in);
    uint16_t sections = cursor_u16(&in);
    cursor_skip(&in, 12);
    uint16_t optional_size = cursor_u16(&in);
    cursor_u16(&in);
    Cursor optional = cursor_over(cursor_bytes(&in, optional_size));
    image->section_headers = cursor_bytes(&in, (uint64_t)sections * SECTION_HEADER_SIZE);

    uint16_t magic = cursor_u16(&optional);
    image->is_64_bit = magic == PE32_PLUS;
    cursor_skip(&optional, image->is_64_bit ? 106 : 90);
    uint64_t directories_size = 8 * (uint64_t)cursor_u32(&optional);
    image->directories = cursor_bytes(&optional, MIN_OF(directories_size, cursor_left(&optional)));
    if (signature != 0x4550 || in.failed || optional.failed || (magic != PE32 && magic != PE32_PLUS))
        return FAIL_AT(error, start, "the PE headers are missing or cut short");
    return sections <= MOST_SECTIONS ||
           FAIL_LIMIT(
               error,
               "the PE file has %u sections, which is past the limit of %d; use the file as the compiler wrote it",
               sections, MOST_SECTIONS);
}

static const uint8_t *optional_header(const PeImage *image) {
    return image->directories.data - (image->is_64_bit ? 112 : 96);
}

uint32_t pe_loaded_size(const PeImage *image) { return load_u32(optional_header(image) + 56); }

const uint8_t *pe_characteristics(const PeImage *image) { return optional_header(image) - 2; }

uint32_t pe_build_stamp(const PeImage *image) {
    enum { STAMP_TO_CHARACTERISTICS = 14 };
    return load_u32(pe_characteristics(image) - STAMP_TO_CHARACTERISTICS);
}

bool pe_is_library(const PeImage *image) { return load_u16(pe_characteristics(image)) & PE_IS_LIBRARY; }

bool pe_is_windowed(const PeImage *image) {
    enum { SUBSYSTEM = 68, WINDOWS_GUI = 2 };
    return load_u16(optional_header(image) + SUBSYSTEM) == WINDOWS_GUI;
}

size_t pe_section_count(const PeImage *image) { return image->section_headers.size / SECTION_HEADER_SIZE; }

static inline const uint8_t *section_header(const PeImage *image, size_t index) {
    return image->section_headers.data + index * SECTION_HEADER_SIZE;
}

static inline Span section_data(const PeImage *image, const uint8_t *header) {
    uint32_t used = load_u32(header + 8), stored = load_u32(header + 16);
    return span_slice(image->file, load_u32(header + 20), MIN_OF(used, stored));
}

PeSection pe_section(const PeImage *image, size_t index) {
    const uint8_t *header = section_header(image, index);
    Str padded_name = {(const char *)header, 8};
    return (PeSection){str_take_until(&padded_name, '\0'), load_u32(header + 12), section_data(image, header)};
}

Span pe_section_named(const PeImage *image, Str name) {
    for (size_t i = 0; i < pe_section_count(image); i++)
        if (str_equal(pe_section(image, i).name, name))
            return pe_section(image, i).data;
    return (Span){0};
}

Span pe_bytes_from(const PeImage *image, uint32_t address) {
    for (size_t i = 0; address && i < pe_section_count(image); i++) {
        const uint8_t *header = section_header(image, i);
        uint32_t start = load_u32(header + 12);
        Span data = section_data(image, header);
        if (address >= start && address - start < data.size)
            return (Span){data.data + (address - start), data.size - (address - start)};
    }
    return (Span){0};
}

Span pe_bytes(const PeImage *image, uint32_t address, uint32_t size) {
    return span_slice(pe_bytes_from(image, address), 0, size);
}

// Follows an (address, size) pair that stands at `offset` in `holder`.
static Span follow(const PeImage *image, Span holder, size_t offset) {
    Span entry = span_slice(holder, offset, 8);
    return entry.data ? pe_bytes(image, load_u32(entry.data), load_u32(entry.data + 4)) : entry;
}

Span pe_directory(const PeImage *image, PeDirectory directory) {
    return follow(image, image->directories, 8 * (size_t)directory);
}
Span pe_metadata(const PeImage *image) { return follow(image, pe_directory(image, PE_CLI_HEADER), 8); }
Span pe_native_header(const PeImage *image) { return follow(image, pe_directory(image, PE_CLI_HEADER), 64); }
Span pe_managed_resources(const PeImage *image) { return follow(image, pe_directory(image, PE_CLI_HEADER), 24); }

Span pe_certificates(const PeImage *image) {
    Span entry = span_slice(image->directories, 8 * (size_t)PE_CERTIFICATES, 8);
    return entry.data ? span_slice(image->file, load_u32(entry.data), load_u32(entry.data + 4)) : entry;
}

Span pe_embedded_pdb(const PeImage *image) {
    Span entries = pe_directory(image, PE_DEBUG);
    for (size_t at = 0; at + DEBUG_ENTRY_SIZE <= entries.size; at += DEBUG_ENTRY_SIZE)
        if (load_u32(entries.data + at + 12) == DEBUG_EMBEDDED_PDB)
            return pe_bytes(image, load_u32(entries.data + at + 20), load_u32(entries.data + at + 16));
    return (Span){0};
}

uint32_t pe_entry_point(const PeImage *image) {
    Span token = span_slice(pe_directory(image, PE_CLI_HEADER), 20, 4);
    return token.data ? load_u32(token.data) : 0;
}

Span pe_export(const PeImage *image, Str name) {
    Span table = span_slice(pe_directory(image, PE_EXPORTS), 0, EXPORT_TABLE_SIZE);
    if (!table.data)
        return table;
    Cursor addresses = cursor_over(pe_bytes_from(image, load_u32(table.data + 28)));
    Cursor names = cursor_over(pe_bytes_from(image, load_u32(table.data + 32)));
    Cursor ordinals = cursor_over(pe_bytes_from(image, load_u32(table.data + 36)));
    for (uint32_t left = load_u32(table.data + 24); left && !names.failed; left--) {
        Span text = pe_bytes(image, cursor_u32(&names), (uint32_t)name.size + 1);
        uint16_t ordinal = cursor_u16(&ordinals);
        if (text.data && !text.data[name.size] && str_starts_with(span_as_str(text), name)) {
            cursor_skip(&addresses, 4 * (uint64_t)ordinal);
            return pe_bytes_from(image, cursor_u32(&addresses));
        }
    }
    return (Span){0};
}

// The last CodeView GUID, among those equal to `wanted` if that is given. crossgen2 puts the entry for its
// native PDB before the one that it copies from the IL.
static const uint8_t *last_pdb_guid(const PeImage *image, const uint8_t *wanted) {
    Span entries = pe_directory(image, PE_DEBUG);
    const uint8_t *found = NULL;
    for (size_t at = 0; at + DEBUG_ENTRY_SIZE <= entries.size; at += DEBUG_ENTRY_SIZE) {
        const uint8_t *entry = entries.data + at;
        Span record = pe_bytes(image, load_u32(entry + 20), load_u32(entry + 16));
        if (load_u32(entry + 12) != DEBUG_CODEVIEW || record.size < 24 || memcmp(record.data, "RSDS", 4) != 0)
            continue;
        if (!wanted || memcmp(record.data + 4, wanted, 16) == 0)
            found = record.data + 4;
    }
    return found;
}

const uint8_t *pe_pdb_guid(const PeImage *image) { return last_pdb_guid(image, NULL); }
bool pe_has_pdb_guid(const PeImage *image, const uint8_t *guid) { return last_pdb_guid(image, guid) != NULL; }
