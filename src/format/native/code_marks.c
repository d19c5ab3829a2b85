#include "format/native/code_marks.h"

#include "format/r2r/native_format.h"

static Str symbol_name(const NativeProgram *program, uint32_t offset) {
    enum { LONGEST_SYMBOL = 4096 };
    Cursor in = cursor_over(program->symbol_names);
    cursor_skip(&in, offset);
    Str rest = span_as_str(cursor_bytes(&in, MIN_OF(cursor_left(&in), LONGEST_SYMBOL)));
    return str_take_until(&rest, '\0');
}

// In a Mach-O file each exception handler has a symbol, such as _fram1_Method.
static bool names_handler(Str name) {
    const Str prefix = STR("fram");
    return name.size > prefix.size && str_starts_with(name, prefix) && name.data[prefix.size] >= '1' &&
           name.data[prefix.size] <= '9';
}

void marks_from_symbols(CodeMarks *marks, const NativeProgram *program) {
    enum { ELF_TYPE_MASK = 0xF, ELF_FUNCTION = 2, MACH_O_TYPE_MASK = 0xEE, MACH_O_IN_SECTION = 0xE };
    bool is_narrow_elf = program->is_elf && !program->is_wide;
    size_t size = program->is_elf && program->is_wide ? 24 : 16;
    for (size_t at = 0; at + size <= program->symbols.size; at += size) {
        const uint8_t *symbol = program->symbols.data + at;
        uint8_t type = symbol[is_narrow_elf ? 12 : 4];
        if (program->is_elf ? (type & ELF_TYPE_MASK) != ELF_FUNCTION : (type & MACH_O_TYPE_MASK) != MACH_O_IN_SECTION)
            continue;
        Str name = symbol_name(program, load_u32(symbol));
        if (!program->is_elf && str_starts_with(name, STR("_")))
            name = (Str){name.data + 1, name.size - 1};
        // The lowest bit of a 32-bit ARM address marks Thumb code.
        uint32_t address = is_narrow_elf ? load_u32(symbol + 4) & ~1u : load_u32(symbol + 8);
        if (!names_handler(name))
            VEC_PUSH(marks, (CodeMark){.address = address, .symbol = name});
    }
}

// The compiler gives each of its frames a block of its own data, whose first byte says whether it is a handler.
static void add_frame(CodeMarks *marks, const NativeProgram *program, uint32_t start, uint32_t block_address) {
    enum { HANDLER_KINDS = 3 };
    Span block = native_bytes_from(program, block_address);
    if (block.size && !(block.data[0] & HANDLER_KINDS))
        VEC_PUSH(marks, (CodeMark){.address = start});
}

static void add_elf_frames(CodeMarks *marks, const NativeProgram *program) {
    enum { START = 4, EXTRA_SIZE = 12, EXTRA = 13 };
    NativeSection section = native_section_named(program, STR("eh_frame"));
    for (Cursor in = cursor_over(section.data); cursor_left(&in);) {
        Span frame = cursor_bytes(&in, cursor_u32(&in));
        if (frame.size < EXTRA + sizeof(uint32_t) || !load_u32(frame.data) || frame.data[EXTRA_SIZE] != 4)
            continue;
        uint32_t here = section.address + (uint32_t)(frame.data - section.data.data);
        add_frame(marks, program, here + START + load_u32(frame.data + START),
                  here + EXTRA + load_u32(frame.data + EXTRA));
    }
}

// The linker lists every function that has such a block, as Apple's <mach-o/compact_unwind_encoding.h> declares.
static void add_mach_o_frames(CodeMarks *marks, const NativeProgram *program) {
    enum { INDEX_FIELDS = 20, INDEX_ROW = 12, LIST_COLUMN = 8, LIST_ROW = 8 };
    Span section = native_section_named(program, STR("unwind_info")).data;
    Cursor in = cursor_over(section);
    cursor_skip(&in, INDEX_FIELDS);
    uint32_t offset = cursor_u32(&in);
    Span index = span_slice(section, offset, (uint64_t)cursor_u32(&in) * INDEX_ROW);
    if (!index.size)
        return;
    uint32_t start = load_u32(index.data + LIST_COLUMN);
    Span list = span_slice(section, start, load_u32(index.data + index.size - INDEX_ROW + LIST_COLUMN) - start);
    for (size_t at = 0; at + LIST_ROW <= list.size; at += LIST_ROW)
        add_frame(marks, program, load_u32(list.data + at), load_u32(list.data + at + 4));
}

// The block follows Windows' own record of the frame. See CoffNativeCodeManager.cpp in dotnet/runtime.
static uint32_t windows_record_size(Processor processor, Span record) {
    enum { X64_HAS_ROUTINE = 3 << 3, ARM64_HAS_ROUTINE = 1 << 20, ARM64_HAS_ONE_EPILOG = 1 << 21 };
    Cursor in = cursor_over(record);
    uint32_t header = cursor_u32(&in);
    if (processor == PROCESSOR_X64) {
        uint32_t size = 4 + 2 * (header >> 16 & 0xFF);
        return header & X64_HAS_ROUTINE ? (uint32_t)align_up(size, 4) + 4 : size;
    }
    if (processor == PROCESSOR_X86)
        return 4;
    bool is_long = !(header >> 22);
    uint32_t more = cursor_u32(&in), codes = is_long ? more >> 16 & 0xFF : header >> 27;
    uint32_t epilogs = header & ARM64_HAS_ONE_EPILOG ? 0 : is_long ? more & 0xFFFF : header >> 22 & 0x1F;
    return 4 * (1 + is_long + codes + epilogs + ((header & ARM64_HAS_ROUTINE) != 0));
}

static void add_pe_frames(CodeMarks *marks, const NativeProgram *program) {
    size_t row_size = program->processor == PROCESSOR_ARM64 ? 8 : 12;
    Span table = program->processor ? native_section_named(program, STR("pdata")).data : (Span){0};
    for (size_t at = 0; at + row_size <= table.size; at += row_size) {
        uint32_t record = program->base + load_u32(table.data + at + row_size - 4);
        add_frame(marks, program, program->base + load_u32(table.data + at),
                  record + windows_record_size(program->processor, native_bytes_from(program, record)));
    }
}

void marks_from_unwind_tables(CodeMarks *marks, const NativeProgram *program) {
    (program->is_elf ? add_elf_frames : program->is_pe ? add_pe_frames : add_mach_o_frames)(marks, program);
}

void marks_from_stack_traces(CodeMarks *marks, Span table, uint32_t address) {
    enum { NEW_OWNER = 1, NEW_NAME = 2, NEW_SIGNATURE = 4, NEW_GENERIC_SIGNATURE = 8 };
    Cursor in = cursor_over(table);
    CodeMark mark = {0};
    for (uint32_t left = cursor_u32(&in); left && !in.failed; left--) {
        uint8_t changes = cursor_u8(&in);
        if (changes & NEW_OWNER)
            mark.owner = cursor_u32(&in);
        if (changes & NEW_NAME)
            mark.name = native_unsigned(&in);
        if (changes & (NEW_SIGNATURE | NEW_GENERIC_SIGNATURE))
            mark.signature = native_unsigned(&in);
        if (changes & NEW_GENERIC_SIGNATURE)
            native_unsigned(&in);
        mark.address = address + (uint32_t)(table.size - cursor_left(&in));
        mark.address += cursor_u32(&in);
        if (!in.failed)
            VEC_PUSH(marks, mark);
    }
}
