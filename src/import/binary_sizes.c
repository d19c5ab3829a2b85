#include "import/binary_sizes.h"

#include "base/text.h"
#include "format/native/layout.h"
#include "os/input.h"

static void add_reason(Sizes *sizes, const char *reason, int64_t bytes) {
    if (bytes)
        sizes_add(sizes,
                  (SizeItem){.kind = SIZE_FILE, .subject = ids_name(sizes->ids, str_from(reason)), .bytes = bytes});
}

static bool account(Sizes *sizes, const NativeLayout *layout, Error *error) {
    int64_t code = 0, managed = (int64_t)layout->bytes[NATIVE_MANAGED_CODE];
    int64_t other_code = (int64_t)layout->bytes[NATIVE_OTHER_CODE], hydrated = (int64_t)layout->hydrated_bytes;
    for (const SizeItem *item = sizes->items.items, *end = item + sizes->items.count; item < end; item++)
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
                 native_layout(file, &layout, error) && account(sizes, &layout, error);
    input_close(&input);
    return added || BLAME(error, path);
}
