#include "format/native/layout.h"

#include "base/cursor.h"

// By the start of a section's name, less the dots and underscores in front.
static const struct {
    const char *name;
    NativeUse use;
} known_sections[] = {
    {"managed", NATIVE_MANAGED_CODE}, {"unbox", NATIVE_DATA}, // stubs, which a size report counts among its blobs
    {"eh_frame", NATIVE_UNWIND},      {"unwind_info", NATIVE_UNWIND}, {"gcc_except", NATIVE_UNWIND},
    {"pdata", NATIVE_UNWIND},         {"ARM.ex", NATIVE_UNWIND},      {"rel", NATIVE_RELOCATIONS},
    {"dyn", NATIVE_SYMBOLS},          {"symtab", NATIVE_SYMBOLS},     {"strtab", NATIVE_SYMBOLS},
    {"gnu.", NATIVE_SYMBOLS},         {"hash", NATIVE_SYMBOLS},       {"debug", NATIVE_DEBUG},
    {"rsrc", NATIVE_RESOURCES},       {"shstrtab", NATIVE_HEADERS},   {"note", NATIVE_HEADERS},
    {"comment", NATIVE_HEADERS},      {"LINKEDIT", NATIVE_SYMBOLS}, // fix-ups and the signature too
};

// Real programs have a few dozen, and each look-up of an address searches them.
enum { MOST_SECTIONS = 1000 };

static Str name_in(Span bytes) {
    Str rest = span_as_str(bytes);
    return str_take_until(&rest, '\0');
}

static Str bare(Str name) {
    while (name.size && (name.data[0] == '.' || name.data[0] == '_'))
        name = (Str){name.data + 1, name.size - 1};
    return name;
}

// No real file is this large, and sums of such sizes cannot overflow.
static uint64_t bounded(uint64_t size) { return MIN_OF(size, (uint64_t)1 << 40); }

typedef struct Extent {
    uint64_t offset, file_size, address, memory_size;
} Extent;

static void add_section(NativeProgram *program, Str full_name, Extent extent, bool is_code) {
    NativeLayout *layout = &program->layout;
    Str name = bare(full_name);
    NativeUse use = is_code ? NATIVE_OTHER_CODE : NATIVE_DATA;
    for (size_t i = 0; i < COUNT_OF(known_sections); i++)
        if (str_starts_with(name, str_from(known_sections[i].name)))
            use = known_sections[i].use;
    layout->bytes[use] += bounded(extent.file_size);
    if (str_equal(name, STR("hydrated")) && extent.memory_size > extent.file_size)
        layout->hydrated_bytes += bounded(extent.memory_size - extent.file_size);
    if (extent.file_size && program->sections.count < MOST_SECTIONS)
        VEC_PUSH(&program->sections,
                 (NativeSection){full_name, span_slice(program->file, extent.offset, extent.file_size),
                                 extent.file_size, (uint32_t)extent.address, use});
}

static Cursor cursor_at(Span file, uint64_t offset) {
    Cursor in = cursor_over(file);
    cursor_skip(&in, offset);
    return in;
}

static Processor processor_numbered(uint32_t number, uint32_t x86, uint32_t x64, uint32_t arm64) {
    return number == x86     ? PROCESSOR_X86
           : number == x64   ? PROCESSOR_X64
           : number == arm64 ? PROCESSOR_ARM64
                             : PROCESSOR_OTHER;
}

typedef struct ElfSection {
    uint32_t name, type;
    uint64_t flags, address, offset, size;
} ElfSection;

static uint64_t elf_word(Cursor *in, bool is_wide) { return is_wide ? cursor_u64(in) : cursor_u32(in); }

static ElfSection elf_section(Span table, uint64_t offset, bool is_wide) {
    Cursor in = cursor_at(table, offset);
    ElfSection section = {.name = cursor_u32(&in)};
    section.type = cursor_u32(&in);
    section.flags = elf_word(&in, is_wide);
    section.address = elf_word(&in, is_wide);
    section.offset = elf_word(&in, is_wide);
    section.size = elf_word(&in, is_wide);
    return section;
}

static bool read_elf(Span file, NativeProgram *program) {
    enum { NO_BITS = 8, IS_EXECUTABLE = 4, X86 = 3, X64 = 62, ARM64 = 183 };
    bool is_wide = program->is_wide = file.size > 4 && file.data[4] == 2;
    Cursor in = cursor_at(file, 18);
    program->processor = processor_numbered(cursor_u16(&in), X86, X64, ARM64);
    in = cursor_at(file, is_wide ? 40 : 32);
    uint64_t table_offset = elf_word(&in, is_wide);
    cursor_skip(&in, 10);
    uint64_t entry_size = cursor_u16(&in), count = cursor_u16(&in), names_index = cursor_u16(&in);
    Span table = span_slice(file, table_offset, entry_size * count);
    ElfSection names = elf_section(table, names_index * entry_size, is_wide);
    for (uint64_t i = 0; i < count; i++) {
        ElfSection section = elf_section(table, i * entry_size, is_wide);
        Cursor name = cursor_at(span_slice(file, names.offset, names.size), section.name);
        add_section(program, name_in(cursor_bytes(&name, MIN_OF(cursor_left(&name), 32))),
                    (Extent){section.offset, section.type == NO_BITS ? 0 : section.size, section.address, section.size},
                    section.flags & IS_EXECUTABLE);
    }
    program->symbols = native_section_named(program, STR("symtab")).data;
    program->symbol_names = native_section_named(program, STR("strtab")).data;
    return !in.failed && table.size;
}

static bool read_pe(Span file, NativeProgram *program) {
    enum { HOLDS_CODE = 0x20, PE32_PLUS = 0x20B, X86 = 0x14C, X64 = 0x8664, ARM64 = 0xAA64 };
    program->is_pe = true;
    Cursor in = cursor_at(file, 0x3C);
    in = cursor_at(file, (uint64_t)cursor_u32(&in) + 4);
    program->processor = processor_numbered(cursor_u16(&in), X86, X64, ARM64);
    uint16_t count = cursor_u16(&in);
    cursor_skip(&in, 12);
    uint16_t optional_size = cursor_u16(&in);
    cursor_u16(&in);
    Cursor optional = cursor_over(cursor_bytes(&in, optional_size));
    cursor_skip(&optional, cursor_u16(&optional) == PE32_PLUS ? 22 : 26);
    uint64_t base = program->base = cursor_u32(&optional);
    for (; count && !in.failed; count--) {
        Str name = name_in(cursor_bytes(&in, 8));
        Extent extent = {.memory_size = cursor_u32(&in)};
        extent.address = base + cursor_u32(&in);
        uint32_t padded_size = cursor_u32(&in);
        extent.file_size = MIN_OF(padded_size, extent.memory_size);
        extent.offset = cursor_u32(&in);
        cursor_skip(&in, 12);
        add_section(program, name, extent, cursor_u32(&in) & HOLDS_CODE);
    }
    return !in.failed;
}

static bool read_segment(Cursor *in, NativeProgram *program) {
    enum { TYPE_MASK = 0xFF, ZERO_FILL = 1, THREAD_ZERO_FILL = 0x12, HOLDS_CODE = 0x400 };
    Str segment = name_in(cursor_bytes(in, 16));
    cursor_skip(in, 24);
    uint64_t file_size = cursor_u64(in);
    if (str_equal(bare(segment), STR("LINKEDIT")))
        add_section(program, segment, (Extent){.offset = UINT64_MAX, .file_size = file_size}, false);
    cursor_skip(in, 8);
    uint32_t count = cursor_u32(in);
    for (cursor_u32(in); count && !in->failed; count--) {
        Str name = name_in(cursor_bytes(in, 16));
        cursor_skip(in, 16);
        uint64_t address = cursor_u64(in), size = cursor_u64(in), offset = cursor_u32(in);
        cursor_skip(in, 12);
        uint32_t flags = cursor_u32(in);
        cursor_skip(in, 12);
        bool is_empty = (flags & TYPE_MASK) == ZERO_FILL || (flags & TYPE_MASK) == THREAD_ZERO_FILL;
        add_section(program, name, (Extent){offset, is_empty ? 0 : size, address, size}, flags & HOLDS_CODE);
    }
    return !in->failed;
}

static void read_symbol_table(Cursor *in, NativeProgram *program) {
    enum { SYMBOL_SIZE = 16 };
    uint64_t offset = cursor_u32(in), count = cursor_u32(in), names = cursor_u32(in);
    program->symbols = span_slice(program->file, offset, count * SYMBOL_SIZE);
    program->symbol_names = span_slice(program->file, names, cursor_u32(in));
}

static bool read_mach_o(Span file, NativeProgram *program) {
    enum { SYMBOL_TABLE = 2, SEGMENT = 0x19, X86 = 7, X64 = 0x1000007, ARM64 = 0x100000C };
    Cursor in = cursor_at(file, 4);
    program->processor = processor_numbered(cursor_u32(&in), X86, X64, ARM64);
    in = cursor_at(file, 16);
    uint32_t count = cursor_u32(&in);
    for (cursor_skip(&in, 12); count && !in.failed; count--) {
        uint32_t kind = cursor_u32(&in);
        Cursor command = cursor_over(cursor_bytes(&in, (uint64_t)cursor_u32(&in) - 8));
        if (kind == SYMBOL_TABLE)
            read_symbol_table(&command, program);
        if (kind == SEGMENT && !read_segment(&command, program))
            return false;
    }
    return !in.failed;
}

static bool is_elf(Span head) { return str_starts_with(span_as_str(head), STR("\177ELF")); }
static bool is_mach_o(Span head) { return str_starts_with(span_as_str(head), STR("\xCF\xFA\xED\xFE")); }

bool native_has_magic(Span head) { return is_elf(head) || is_mach_o(head); }

bool native_open(NativeProgram *program, Span file, Error *error) {
    *program = (NativeProgram){.file = file, .is_elf = is_elf(file)};
    NativeLayout *layout = &program->layout;
    if (!native_has_magic(file) && !str_starts_with(span_as_str(file), STR("MZ")))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "this is not an ELF, PE or single-architecture Mach-O program; name the file that was published");
    bool sound = (is_elf(file) ? read_elf : is_mach_o(file) ? read_mach_o : read_pe)(file, program);
    uint64_t rest = file.size;
    for (NativeUse use = 0; use < NATIVE_USE_COUNT; use++) {
        sound &= layout->bytes[use] <= rest;
        rest -= layout->bytes[use];
    }
    layout->bytes[NATIVE_HEADERS] += rest;
    return sound || FAIL(error, ERROR_DAMAGED,
                         "the program's section table is missing, damaged or cut short; copy or publish it again");
}

void native_close(NativeProgram *program) { VEC_FREE(&program->sections); }

bool native_layout(Span file, NativeLayout *layout, Error *error) {
    NativeProgram program;
    bool sound = native_open(&program, file, error);
    *layout = program.layout;
    native_close(&program);
    return sound;
}

NativeSection native_section_named(const NativeProgram *program, Str name) {
    for (size_t i = 0; i < program->sections.count; i++)
        if (str_equal(bare(program->sections.items[i].name), name))
            return program->sections.items[i];
    return (NativeSection){0};
}

Span native_bytes_from(const NativeProgram *program, uint32_t address) {
    for (size_t i = 0; i < program->sections.count; i++) {
        const NativeSection *section = &program->sections.items[i];
        uint32_t offset = address - section->address;
        if (section->address && offset < section->data.size)
            return (Span){section->data.data + offset, section->data.size - offset};
    }
    return (Span){0};
}
