#include "import/binary_sizes.h"

#include "base/text.h"
#include "format/native/layout.h"
#include "format/native/tables.h"
#include "os/input.h"

static void add_reason(Sizes *sizes, const char *reason, int64_t bytes) {
    if (bytes)
        sizes_add(sizes,
                  (SizeItem){.kind = SIZE_FILE, .subject = ids_name(sizes->ids, str_from(reason)), .bytes = bytes});
}

// These tables change with the methods and types of a build, and the report and the program both give their sizes.
static bool check_tables(const Sizes *sizes, Span file, Error *error) {
    static const struct {
        const char *blob;
        uint32_t type;
    } known[] = {
        {"StackTraceMethodMapping", 327}, {"Metadata", 313}, {"TypeMetadataMap", 301}, {"ReflectionInvokeMap", 306}};
    Span tables = native_tables(file);
    for (const SizeItem *item = sizes->items.items; item && item < sizes->items.items + sizes->items.count; item++) {
        for (size_t i = 0; item->kind == SIZE_BLOB && i < COUNT_OF(known); i++) {
            uint32_t bytes = native_table_bytes(tables, known[i].type);
            if (bytes && bytes != item->bytes &&
                str_equal(name_text(sizes->ids, item->subject), str_from(known[i].blob)))
                return FAIL(error, ERROR_INPUT,
                            "this program is of another build: its %s has %s bytes where the report has %s; name the "
                            "one published with the report",
                            known[i].blob, text_count(bytes).text, text_count(item->bytes).text);
        }
    }
    return true;
}

static bool account(Sizes *sizes, const NativeLayout *layout, Error *error) {
    int64_t code = 0, managed = (int64_t)layout->bytes[NATIVE_MANAGED_CODE];
    int64_t other_code = (int64_t)layout->bytes[NATIVE_OTHER_CODE], hydrated = (int64_t)layout->hydrated_bytes;
    for (const SizeItem *item = sizes->items.items; item && item < sizes->items.items + sizes->items.count; item++)
        code += item->kind == SIZE_METHOD ? item->bytes - item->gc_bytes - item->eh_bytes : 0;
    // Alignment adds a little to the methods, and a linker that folds takes a little away.
    int64_t room = managed ? managed : other_code;
    if (room < code - code / 5 || managed > code + code / 2)
        return FAIL(error, ERROR_INPUT,
                    "this program has %s of code where the report has %s; name the one published with the report",
                    text_bytes(room).text, text_bytes(code).text);
    add_reason(sizes, "native data and alignment",
               (int64_t)layout->bytes[NATIVE_DATA] + hydrated - (sizes->total - code));
    add_reason(sizes, "data that is unpacked at start-up", -hydrated);
    add_reason(sizes, "alignment of methods", managed ? managed - code : 0);
    add_reason(sizes, "code of the runtime and native libraries", managed ? other_code : other_code - code);
    static const char *const reasons[NATIVE_USE_COUNT] = {
        [NATIVE_UNWIND] = "unwind tables",        [NATIVE_RELOCATIONS] = "relocations",
        [NATIVE_SYMBOLS] = "symbols and linking", [NATIVE_DEBUG] = "debug information",
        [NATIVE_RESOURCES] = "Windows resources", [NATIVE_HEADERS] = "headers and padding",
    };
    for (NativeUse use = NATIVE_UNWIND; use < NATIVE_USE_COUNT; use++)
        add_reason(sizes, reasons[use], (int64_t)layout->bytes[use]);
    return true;
}

bool sizes_add_binary(Sizes *sizes, const char *path, Error *error) {
    Input input;
    Span file;
    NativeLayout layout;
    bool added = input_open(&input, path, error) && input_load(&input, &file, error) &&
                 native_layout(file, &layout, error) && check_tables(sizes, file, error) &&
                 account(sizes, &layout, error);
    input_close(&input);
    return added || BLAME(error, path);
}
