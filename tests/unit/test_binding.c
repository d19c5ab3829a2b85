// packaging/AotKit/Native.cs declares structs and functions of include/aotkit again. This lays its structs out as
// .NET does, and compares each field and function with the C compiler's.
#include "support/testing.h"

#include "aotkit/aotkit.h"
#include "os/files/input.h"

#define FIELD(type, name, member)                                                                                      \
    { name, offsetof(aotkit_##type, member), sizeof(((aotkit_##type *)0)->member) }
#define END(type)                                                                                                      \
    { "", sizeof(aotkit_##type), 0 }

typedef struct NativeField {
    const char *name;
    size_t offset, size;
} NativeField;

// In the order of Native.cs.
// NOLINTBEGIN(bugprone-sizeof-expression)
static const NativeField fields[] = {
    FIELD(warning, "Code", code),
    FIELD(warning, "Message", message),
    FIELD(warning, "Count", count),
    END(warning),
    FIELD(value, "Type", type),
    FIELD(value, "Integer", integer),
    FIELD(value, "Real", real),
    FIELD(value, "Text", text),
    END(value),
    FIELD(size_item, "Kind", kind),
    FIELD(size_item, "NeverRan", never_ran),
    FIELD(size_item, "Bytes", bytes),
    FIELD(size_item, "CodeBytes", code_bytes),
    FIELD(size_item, "GcBytes", gc_bytes),
    FIELD(size_item, "EhBytes", eh_bytes),
    FIELD(size_item, "SavedBytes", saved_bytes),
    FIELD(size_item, "NameSize", name_size),
    FIELD(size_item, "TypeSize", type_size),
    FIELD(size_item, "Name", name),
    FIELD(size_item, "Assembly", assembly),
    FIELD(size_item, "Namespace", name_space),
    FIELD(size_item, "Type", type),
    FIELD(size_item, "FoldedInto", folded_into),
    END(size_item),
    FIELD(sizes_inputs, "Size", size),
    FIELD(sizes_inputs, "Binary", binary),
    FIELD(sizes_inputs, "References", references),
    FIELD(sizes_inputs, "Traces", traces),
    FIELD(sizes_inputs, "Outline", outline),
    FIELD(sizes_inputs, "Deferred", deferred),
    FIELD(sizes_inputs, "View", view),
    END(sizes_inputs),
    FIELD(size_options, "Size", size),
    FIELD(size_options, "By", by),
    FIELD(size_options, "Depth", depth),
    FIELD(size_options, "Rows", rows),
    FIELD(size_options, "Includes", includes),
    FIELD(size_options, "Excludes", excludes),
    FIELD(size_options, "Assemblies", assemblies),
    FIELD(size_options, "Namespaces", namespaces),
    FIELD(size_options, "Kinds", kinds),
    FIELD(size_options, "Retained", retained),
    END(size_options),
    FIELD(diff_options, "Size", size),
    FIELD(diff_options, "By", by),
    FIELD(diff_options, "Includes", includes),
    FIELD(diff_options, "Excludes", excludes),
    FIELD(diff_options, "References", references),
    FIELD(diff_options, "Until", until),
    FIELD(diff_options, "Assemblies", assemblies),
    FIELD(diff_options, "Namespaces", namespaces),
    FIELD(diff_options, "Kinds", kinds),
    FIELD(diff_options, "Rows", rows),
    FIELD(diff_options, "LongestName", longest_name),
    FIELD(diff_options, "SkipGraph", skip_graph),
    FIELD(diff_options, "Process", process),
    FIELD(diff_options, "BaselineProcess", baseline_process),
    FIELD(diff_options, "ProcessName", process_name),
    FIELD(diff_options, "BaselineProcessName", baseline_process_name),
    FIELD(diff_options, "View", view),
    END(diff_options),
    FIELD(shrink_options, "Size", size),
    FIELD(shrink_options, "Traces", traces),
    FIELD(shrink_options, "Runtime", runtime),
    FIELD(shrink_options, "PublishArguments", publish_arguments),
    FIELD(shrink_options, "Measure", measure),
    END(shrink_options),
    FIELD(profile_method, "Assembly", assembly),
    FIELD(profile_method, "Name", name),
    FIELD(profile_method, "ExclusiveWeight", exclusive_weight),
    FIELD(profile_method, "Callees", callees),
    FIELD(profile_method, "InstrumentationElements", instrumentation_elements),
    END(profile_method),
};
// NOLINTEND(bugprone-sizeof-expression)

static void add_file(Buf *text, const char *path) {
    Input input;
    Span content = {0};
    Error error = {0};
    if (!input_open(&input, path, &error) || !input_load(&input, &content, &error))
        fail_msg("%s", error.message);
    buf_add_str(text, span_as_str(content));
    input_close(&input);
}

static bool skip_past(Str *text, Str mark) {
    ptrdiff_t at = str_find(*text, mark);
    if (at >= 0)
        *text = (Str){text->data + at + mark.size, text->size - (size_t)at - mark.size};
    return at >= 0;
}

static size_t size_in_csharp(Str type) {
    static const struct {
        const char *name;
        size_t size;
    } types[] = {
        {"bool", 1}, {"int", 4}, {"uint", 4}, {"SizeKind", 4}, {"long", 8}, {"double", 8}, {"nuint", sizeof(size_t)}};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (str_equal(type, str_from(types[i].name)))
            return types[i].size;
    if (!str_ends_with(type, STR("*")))
        fail_msg("the size of %.*s is not known", STR_ARG(type));
    return sizeof(void *);
}

static size_t aligned(size_t offset, size_t size) { return (offset + size - 1) / size * size; }

static void expect_field(size_t *index, Str name, size_t offset, size_t size) {
    assert_in_range(*index, 0, COUNT_OF(fields) - 1);
    NativeField field = fields[(*index)++];
    if (!str_equal(name, str_from(field.name)) || offset != field.offset || size != field.size)
        fail_msg("Native.cs has '%.*s' with %zu bytes at %zu, where C has '%s' with %zu at %zu", STR_ARG(name), size,
                 offset, field.name, field.size, field.offset);
}

TEST(the_structs_have_the_same_fields) {
    Buf source = {0};
    add_file(&source, SOURCE_ROOT "/packaging/AotKit/Native.cs");
    size_t index = 0;
    for (Str rest = buf_str(&source); skip_past(&rest, STR("internal struct "));) {
        size_t offset = 0, widest = 1;
        for (Str body = str_take_until(&rest, '}'); skip_past(&body, STR("public "));) {
            size_t size = size_in_csharp(str_take_until(&body, ' '));
            widest = MAX_OF(widest, size);
            for (Str names = str_take_until(&body, ';'); names.size; skip_past(&names, STR(" "))) {
                offset = aligned(offset, size);
                expect_field(&index, str_take_until(&names, ','), offset, size);
                offset += size;
            }
        }
        expect_field(&index, STR(""), aligned(offset, widest), 0);
    }
    assert_int_equal(index, COUNT_OF(fields));
    buf_free(&source);
}

// `text` starts inside the parentheses.
static size_t parameter_count(Str text) {
    Str parameters = str_take_until(&text, ')');
    size_t count = 0;
    while (parameters.size)
        count += !str_equal(str_take_until(&parameters, ','), STR("void"));
    return count;
}

TEST(the_functions_exist_with_as_many_parameters) {
    Buf source = {0}, headers = {0};
    add_file(&source, SOURCE_ROOT "/packaging/AotKit/Native.cs");
    add_file(&headers, SOURCE_ROOT "/include/aotkit/core.h");
    add_file(&headers, SOURCE_ROOT "/include/aotkit/diff.h");
    add_file(&headers, SOURCE_ROOT "/include/aotkit/profile.h");
    add_file(&headers, SOURCE_ROOT "/include/aotkit/shrink.h");
    add_file(&headers, SOURCE_ROOT "/include/aotkit/size.h");
    size_t functions = 0;
    for (Str rest = buf_str(&source); skip_past(&rest, STR(" aotkit_")); functions++) {
        Str name = str_take_until(&rest, '('), declared = buf_str(&headers);
        Str opening = {name.data - strlen("aotkit_"), strlen("aotkit_") + name.size + 1};
        if (!skip_past(&declared, opening) || parameter_count(declared) != parameter_count(rest))
            fail_msg("no header declares %.*s...) as Native.cs does", STR_ARG(opening));
    }
    assert_true(functions > 0);
    buf_free(&source);
    buf_free(&headers);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_structs_have_the_same_fields),
                                       cmocka_unit_test(the_functions_exist_with_as_many_parameters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
