// The parts of a Native AOT program that depend on its platform and version. tests/acceptance/native_programs.sh reads
// real programs.
#include "support/testing.h"

#include "format/native/code_marks.h"
#include "format/native/identical_code.h"
#include "format/native/tables.h"
#include "import/deployments/native_names.h"

enum { BODY = 16, START = 0x1000 };

static IdenticalCode identical_in(const Buf *code, Processor processor) {
    NativeProgram program = {.file = {.size = 1 << 20}, .processor = processor};
    CodeBody bodies[16];
    for (uint32_t i = 0; i < code->size / BODY; i++)
        bodies[i] = (CodeBody){START + i * BODY, BODY};
    return find_identical_code(&program, &(NativeSection){.data = buf_span(code), .address = START}, bodies,
                               code->size / BODY);
}

// Loads the address `data` and jumps to `target`.
static void add_x64(Buf *code, uint32_t data, uint32_t target) {
    buf_add_str(code, STR("\x48\x8D\x05"));
    buf_u32(code, data - (START + (uint32_t)code->size + 4));
    buf_u8(code, 0xE9);
    buf_u32(code, target - (START + (uint32_t)code->size + 4));
    buf_repeat(code, '\x90', 4);
}

static void add_arm64(Buf *code, uint32_t data, uint32_t target) {
    uint32_t here = START + (uint32_t)code->size, pages = (data >> 12) - (here >> 12);
    buf_u32(code, 0x90000000 | (pages & 3) << 29 | (pages >> 2 & 0x7FFFF) << 5);
    buf_u32(code, 0x91000000 | (data & 0xFFF) << 10);
    buf_u32(code, 0x14000000 | ((target - here - 8) / 4 & 0x3FFFFFF));
    buf_u32(code, 0);
}

TEST(methods_are_identical_if_they_lead_to_the_same_places) {
    enum { DATA = 0x9000, HELPER = 0x200 };
    for (Processor processor = PROCESSOR_X64; processor <= PROCESSOR_ARM64; processor++) {
        void (*add)(Buf *, uint32_t, uint32_t) = processor == PROCESSOR_X64 ? add_x64 : add_arm64;
        Buf code = {0};
        add(&code, DATA, HELPER);
        add(&code, DATA, HELPER);     // the same as the first
        add(&code, DATA + 8, HELPER); // other data
        add(&code, DATA, HELPER + 8); // another callee
        add(&code, DATA, START);
        add(&code, DATA, START + BODY); // the same as the one before, once the first two are one
        add(&code, DATA, START + 2 * BODY);
        IdenticalCode identical = identical_in(&code, processor);
        assert_int_equal(identical.methods, 2);
        assert_int_equal(identical.bytes, 2 * BODY);
        assert_int_equal(identical_in(&code, PROCESSOR_OTHER).methods, 0);
        buf_free(&code);
    }
}

TEST(each_form_of_the_header_gives_the_sizes_of_its_tables) {
    static const struct {
        uint8_t size;
        uint32_t words[6];
    } forms[] = {
        {24, {NATIVE_TABLE_METADATA, 1, 5000, 0, 5700, 0}},
        {16, {NATIVE_TABLE_METADATA, 1, 5000, 5700}},
        {16, {NATIVE_TABLE_METADATA, 700, 5000, 0}},
        {12, {NATIVE_TABLE_METADATA, 700, 5000}},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        Buf file = {0};
        buf_add_str(&file, STR("pad RTR\0\x10\0\0\0\0\0\0\0\1\0"));
        buf_u8(&file, forms[i].size);
        buf_u8(&file, 1);
        buf_add(&file, forms[i].words, forms[i].size);
        NativeTables tables = native_tables(buf_span(&file));
        assert_int_equal(native_table_bytes(&tables, NATIVE_TABLE_METADATA), 700);
        assert_int_equal(native_table_bytes(&tables, NATIVE_TABLE_STACK_TRACES), 0);
        buf_free(&file);
    }
}

// The program has a method at START, and its handler after it.
static void expect_only_the_method(NativeProgram program, Str name, Span table, Span blocks) {
    VEC_PUSH(&program.sections, (NativeSection){.name = name, .data = table, .address = 0x8000});
    VEC_PUSH(&program.sections, (NativeSection){.name = STR("data"), .data = blocks, .address = 0x9000});
    CodeMarks marks = {0};
    marks_from_unwind_tables(&marks, &program);
    assert_int_equal(marks.count, 1);
    for (size_t i = 0; i < marks.count; i++)
        assert_int_equal(marks.items[i].address, START);
    VEC_FREE(&marks);
    native_close(&program);
}

#define WORDS(...) ((Span){(const uint8_t *)(const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__})})

TEST(a_handler_does_not_start_a_method) {
    enum { OTHER = 0x03030303, METHOD = 0x03030304, HANDLER = 0x03030301 };
    Span three_columns = WORDS(START, 0, 0x9000, START + BODY, 0, 0x9010);
    expect_only_the_method((NativeProgram){.is_pe = true, .processor = PROCESSOR_X64}, STR(".pdata"), three_columns,
                           WORDS(0x10009, OTHER, OTHER, METHOD, 0x20001, 0, HANDLER));
    expect_only_the_method((NativeProgram){.is_pe = true, .processor = PROCESSOR_X86}, STR(".pdata"), three_columns,
                           WORDS(OTHER, METHOD, 0, 0, 0, HANDLER));
    expect_only_the_method((NativeProgram){.is_pe = true, .processor = PROCESSOR_ARM64}, STR(".pdata"),
                           WORDS(START, 0x9000, START + BODY, 0x9010),
                           WORDS(1 << 27 | 1 << 22 | 3, OTHER, OTHER, METHOD, 0, 1 << 16, 0, HANDLER));
    expect_only_the_method((NativeProgram){0}, STR("__unwind_info"),
                           WORDS(1, 0, 0, 0, 0, 28, 2, 0, 0, 52, 0, 0, 68, START, 0x9000, START + BODY, 0x9004),
                           WORDS(METHOD, HANDLER));
}

TEST(names_that_overlap_are_read_only_up_to_a_limit) {
    enum { TYPE_REFERENCE = 0x3D000003, FIRST_NAME = 10, NAMES = 100000 };
    // An assembly at 1 and a type at 3 have the name at 8. Every later byte starts a name of the longest size.
    Buf metadata = {0};
    buf_add_str(&metadata, STR("\0\0\x10\xE5\x04\x10\0\0\x02T"));
    buf_repeat(&metadata, 0x7D, 2 * (size_t)NAMES);
    NativeNames names = {.ids = ids_new(), .metadata = buf_span(&metadata)};
    uint32_t named = 0;
    for (uint32_t i = 0; i < NAMES; i++)
        named += native_method(&names, &(CodeMark){.owner = TYPE_REFERENCE, .name = FIRST_NAME + i}) != 0;
    assert_in_range(named, 16 << 10, 24 << 10);
    native_names_free(&names);
    ids_free(names.ids);
    buf_free(&metadata);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_that_overlap_are_read_only_up_to_a_limit),
                                       cmocka_unit_test(methods_are_identical_if_they_lead_to_the_same_places),
                                       cmocka_unit_test(each_form_of_the_header_gives_the_sizes_of_its_tables),
                                       cmocka_unit_test(a_handler_does_not_start_a_method)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
