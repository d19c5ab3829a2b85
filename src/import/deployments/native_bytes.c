#include "import/deployments/native_bytes.h"

#include "base/sort.h"
#include "format/native/identical_code.h"
#include "format/native/tables.h"
#include "import/deployments/native_names.h"

typedef struct Methods {
    NativeNames names;
    CodeMarks marks;
    uint32_t *order; // by address, and at one address the mark with the best name first
    Span stack_traces;
    Input symbol_file;
} Methods;

// Publishing moves the symbols of an ELF program into a file beside it, which has the same build id.
static void add_separate_symbols(Methods *methods, const NativeProgram *program, const char *location) {
    Buf path = {0};
    buf_printf(&path, "%s.dbg", location);
    NativeProgram symbols = {0};
    Span file, id = native_section_named(program, STR("note.gnu.build-id")).data;
    Error ignored;
    if (id.size && path_kind(buf_cstr(&path)) == PATH_FILE && input_open(&methods->symbol_file, path.data, &ignored) &&
        input_load(&methods->symbol_file, &file, &ignored) && native_open(&symbols, file, &ignored) &&
        str_equal(span_as_str(id), span_as_str(native_section_named(&symbols, STR("note.gnu.build-id")).data)))
        marks_from_symbols(&methods->marks, &symbols);
    native_close(&symbols);
    buf_free(&path);
}

static int compare_marks(const void *marks, uint32_t a, uint32_t b) {
    return COMPARE(((const CodeMark *)marks)[a].address, ((const CodeMark *)marks)[b].address);
}

// `location` is the path of the program, or NULL.
static void find_methods(Methods *methods, const NativeProgram *program, const char *location) {
    NativeTables tables = native_tables(program->file);
    uint32_t address = 0;
    methods->names.metadata = native_table(program, &tables, NATIVE_TABLE_METADATA, &address);
    methods->stack_traces = native_table(program, &tables, NATIVE_TABLE_STACK_TRACES, &address);
    marks_from_stack_traces(&methods->marks, methods->stack_traces, address);
    marks_from_symbols(&methods->marks, program);
    if (!program->symbols.size && location)
        add_separate_symbols(methods, program, location);
    marks_from_unwind_tables(&methods->marks, program);
    methods->order = sorted_indexes(methods->marks.count, compare_marks, methods->marks.items);
}

static void methods_free(Methods *methods) {
    native_names_free(&methods->names);
    VEC_FREE(&methods->marks);
    free(methods->order);
    input_close(&methods->symbol_file);
}

static bool holds_methods(const NativeProgram *program, const NativeSection *section) {
    return section->use == (program->layout.bytes[NATIVE_MANAGED_CODE] ? NATIVE_MANAGED_CODE : NATIVE_OTHER_CODE);
}

// Returns the body that starts at the mark `first` in the order, which is empty if it is not in the section. Sets
// `next` to the first mark of the following body. A method reaches to there, so it includes the alignment after it.
static CodeBody body_at(const Methods *methods, const NativeSection *section, size_t first, size_t *next) {
    const CodeMark *marks = methods->marks.items;
    uint64_t end = section->address + section->file_size;
    uint32_t address = marks[methods->order[first]].address;
    for (*next = first + 1; *next < methods->marks.count && marks[methods->order[*next]].address == address;)
        ++*next;
    uint64_t until = *next < methods->marks.count ? MIN_OF(marks[methods->order[*next]].address, end) : end;
    // Where the linker merged managed code with the rest, nothing says where the last method ends.
    bool is_inside =
        address >= section->address && address < end && (until < end || section->use == NATIVE_MANAGED_CODE);
    return (CodeBody){address, is_inside ? (uint32_t)(until - address) : 0};
}

static void add_methods(Ledger *ledger, Methods *methods, const NativeSection *section) {
    const CodeMark *marks = methods->marks.items;
    for (size_t i = 0, next; i < methods->marks.count; i = next) {
        CodeBody body = body_at(methods, section, i, &next);
        MethodId method = 0;
        for (size_t k = i; body.size && k < next && !method; k++)
            method = native_method(&methods->names, &marks[methods->order[k]]);
        if (method)
            ledger_add(ledger,
                       (SizeItem){.kind = SIZE_METHOD,
                                  .subject = method,
                                  .owner = method_get(ledger->sizes->ids, method).owner},
                       body.size);
    }
}

static void add_table(Ledger *ledger, const NativeSection *section, Span table, Str name) {
    if (table.size && section->data.size && table.data >= section->data.data &&
        table.data < section->data.data + section->data.size)
        ledger_add_part(ledger, SIZE_NATIVE, name, table.size);
}

static void add_section(Ledger *ledger, Methods *methods, const NativeProgram *program, const NativeSection *section) {
    Ledger own = *ledger;
    own.left = MIN_OF(own.left, section->file_size);
    ledger->left -= own.left;
    if (holds_methods(program, section))
        add_methods(&own, methods, section);
    add_table(&own, section, methods->names.metadata, STR("metadata for reflection and stack traces"));
    add_table(&own, section, methods->stack_traces, STR("stack trace table"));
    if (str_equal(section->name, STR("__LINKEDIT")))
        ledger_add_part(&own, SIZE_SYMBOLS, STR("symbol table"), program->symbols.size + program->symbol_names.size);
    bool is_symbols = section->use == NATIVE_DEBUG || section->data.data == program->symbols.data ||
                      section->data.data == program->symbol_names.data;
    Buf name = {0};
    buf_printf(&name, "section %.*s", STR_ARG(section->name));
    ledger_add_part(&own, is_symbols && section->data.data ? SIZE_SYMBOLS : SIZE_NATIVE, buf_str(&name), own.left);
    buf_free(&name);
}

void native_add_bytes(Ledger *ledger, const Piece *piece) {
    NativeProgram program;
    Methods methods = {.names.ids = ledger->sizes->ids};
    bool has_sections = native_open(&program, piece->content, &(Error){0});
    if (has_sections && piece->file.role == ROLE_NATIVE_AOT)
        find_methods(&methods, &program, piece->location);
    for (size_t i = 0; has_sections && i < program.sections.count; i++)
        add_section(ledger, &methods, &program, &program.sections.items[i]);
    ledger_add_part(ledger, SIZE_NATIVE, has_sections ? STR("headers and padding") : STR("native code"), ledger->left);
    methods_free(&methods);
    native_close(&program);
}

static void add_identical_code(NativeTraits *traits, const Methods *methods, const NativeProgram *program,
                               const NativeSection *section) {
    VEC(CodeBody) bodies = {0};
    for (size_t i = 0, next; i < methods->marks.count; i = next) {
        CodeBody body = body_at(methods, section, i, &next);
        if (body.size)
            VEC_PUSH(&bodies, body);
    }
    IdenticalCode identical = find_identical_code(program, section, bodies.items, bodies.count);
    traits->methods = (int64_t)bodies.count;
    traits->identical_methods = (int64_t)identical.methods;
    traits->identical_bytes = (int64_t)identical.bytes;
    VEC_FREE(&bodies);
}

NativeTraits native_traits(const Piece *piece) {
    // Only the server's collector has this name for its threads.
    NativeTraits traits = {.has_server_collector = str_find(span_as_str(piece->content), STR(".NET Server GC")) >= 0};
    NativeProgram program;
    Methods methods = {0};
    const NativeSection *largest = NULL;
    if (native_open(&program, piece->content, &(Error){0}))
        find_methods(&methods, &program, NULL);
    for (size_t i = 0; i < program.sections.count; i++) {
        const NativeSection *section = &program.sections.items[i];
        if (holds_methods(&program, section) && section->data.size > (largest ? largest->data.size : 0))
            largest = section;
    }
    if (largest)
        add_identical_code(&traits, &methods, &program, largest);
    methods_free(&methods);
    native_close(&program);
    return traits;
}
