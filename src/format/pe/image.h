// Reads the headers of a PE file, the container of .NET assemblies, as ECMA-335 specifies them in section II.25. Every
// span points into the file's bytes.
#pragma once

#include "base/error.h"
#include "base/str.h"

typedef enum PeDirectory {
    PE_EXPORTS = 0,
    PE_WINDOWS_RESOURCES = 2,
    PE_EXCEPTIONS = 3,
    PE_CERTIFICATES = 4,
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

enum { PE_IS_LIBRARY = 0x2000 };
// Gives the flags of the COFF header, in the file's bytes.
const uint8_t *pe_characteristics(const PeImage *image);
// Gives the COFF header's time stamp, which a deterministic compiler makes from the content. crossgen2 keeps it.
uint32_t pe_build_stamp(const PeImage *image);
bool pe_is_library(const PeImage *image);
// Whether the file is a Windows program that opens no console.
bool pe_is_windowed(const PeImage *image);
// Returns how many bytes of addresses the image takes once it is loaded.
uint32_t pe_loaded_size(const PeImage *image);

size_t pe_section_count(const PeImage *image);
PeSection pe_section(const PeImage *image, size_t index);

// Each of the functions below returns a span with NULL data for something that is absent or lies outside the file.
Span pe_section_named(const PeImage *image, Str name);
// Returns the bytes from an address to the end of its section.
Span pe_bytes_from(const PeImage *image, uint32_t address);
Span pe_bytes(const PeImage *image, uint32_t address, uint32_t size);
Span pe_directory(const PeImage *image, PeDirectory directory);
Span pe_metadata(const PeImage *image);
// Returns the block that holds the assembly's embedded resources.
Span pe_managed_resources(const PeImage *image);
// Returns the Authenticode signature, which lies outside the sections.
Span pe_certificates(const PeImage *image);
// Returns the compressed PDB that is embedded in the file.
Span pe_embedded_pdb(const PeImage *image);
// Returns the token of the method at which the program starts, or 0 for a library.
uint32_t pe_entry_point(const PeImage *image);
// Returns the ReadyToRun header of a precompiled assembly.
Span pe_native_header(const PeImage *image);
// Returns the bytes from an exported symbol to the end of its section.
Span pe_export(const PeImage *image, Str name);

// Returns the 16-byte id of the PDB that was made with the IL, which identifies the build, or NULL if there is none.
const uint8_t *pe_pdb_guid(const PeImage *image);
// Tells whether any of the file's PDBs has this id.
bool pe_has_pdb_guid(const PeImage *image, const uint8_t *guid);
