// Works out from a native program's section table what its bytes are used for. It reads ELF as <elf.h> declares it,
// Mach-O as Apple's <mach-o/loader.h> declares it, and PE as ECMA-335 describes it in section II.25.
#pragma once

#include "base/error.h"
#include "base/str.h"
#include "base/vec.h"

typedef enum NativeUse {
    NATIVE_MANAGED_CODE, // 0 where the linker merged it with the other code
    NATIVE_OTHER_CODE,
    NATIVE_DATA,
    NATIVE_UNWIND,
    NATIVE_RELOCATIONS,
    NATIVE_SYMBOLS,
    NATIVE_DEBUG,
    NATIVE_RESOURCES,
    NATIVE_HEADERS, // and whatever else lies in no section
    NATIVE_USE_COUNT,
} NativeUse;

typedef struct NativeLayout {
    uint64_t bytes[NATIVE_USE_COUNT]; // they add up to the file's size
    uint64_t hydrated_bytes;          // data that is unpacked at start-up, and takes no room in the file
} NativeLayout;

typedef struct NativeSection {
    Str name;  // as the file spells it
    Span data; // NULL if the section lies outside the file
    uint64_t file_size;
    uint32_t address; // Only the low half is kept, because Mach-O puts fix-ups in the high half of a pointer.
    NativeUse use;
} NativeSection;

typedef enum Processor { PROCESSOR_OTHER, PROCESSOR_X86, PROCESSOR_X64, PROCESSOR_ARM64 } Processor;

// A NativeProgram points into the file's bytes. A zeroed one may be freed.
typedef struct NativeProgram {
    Span file;
    NativeLayout layout;
    VEC(NativeSection) sections;
    bool is_elf, is_pe, is_wide;
    Processor processor;
    uint32_t base;              // The offsets in the tables of a PE file count from this address.
    Span symbols, symbol_names; // an ELF or Mach-O file's table of symbols, if it has one
} NativeProgram;

bool native_has_magic(Span head);
// Free the program even after a failure.
bool native_open(NativeProgram *program, Span file, Error *error);
void native_close(NativeProgram *program);
// `name` has no dots or underscores in front. Returns a zeroed section if there is none.
NativeSection native_section_named(const NativeProgram *program, Str name);
// Returns the bytes from an address to the end of its section, or an empty span.
Span native_bytes_from(const NativeProgram *program, uint32_t address);
bool native_layout(Span file, NativeLayout *layout, Error *error);
