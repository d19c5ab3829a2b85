// Reads the headers of a PE file (ECMA-335 II.25). Every span is lent from the file's bytes.
#pragma once

#include "base/error.h"
#include "base/str.h"

typedef enum PeDirectory {
    PE_EXPORTS = 0,
    PE_EXCEPTIONS = 3,
    PE_DEBUG = 6,
    PE_CLI_HEADER = 14,
} PeDirectory;

typedef struct PeImage {
    Span file;
    uint16_t machine; // ReadyToRun images for other systems than Windows disguise it
    bool is_64_bit;
    Span directories, section_headers;
} PeImage;

typedef struct PeSection {
    Str name;
    uint32_t address;
    Span data; // without padding
} PeSection;

bool pe_has_magic(Span head);
bool pe_open(PeImage *image, Span file, Error *error);

size_t pe_section_count(const PeImage *image);
PeSection pe_section(const PeImage *image, size_t index);

// Each of these gives a span with NULL data for what is absent or lies outside the file.
Span pe_section_named(const PeImage *image, Str name);
// From an address to the end of its section.
Span pe_bytes_from(const PeImage *image, uint32_t address);
Span pe_bytes(const PeImage *image, uint32_t address, uint32_t size);
Span pe_directory(const PeImage *image, PeDirectory directory);
Span pe_metadata(const PeImage *image);
// The ReadyToRun header of a precompiled assembly.
Span pe_native_header(const PeImage *image);
// From an exported symbol to the end of its section.
Span pe_export(const PeImage *image, Str name);

// The 16-byte id of the PDB made with the IL, which identifies the build; NULL without one.
const uint8_t *pe_pdb_guid(const PeImage *image);
// Whether any of the file's PDBs has this id.
bool pe_has_pdb_guid(const PeImage *image, const uint8_t *guid);
