#include "import/sizes/binary_sizes.h"

#include "base/text.h"
#include "format/native/tables.h"
#include "os/files/input.h"

// These tables change with the methods and types of a build, and the report and the program both give their sizes.
static bool check_tables(const Sizes *sizes, Span file, Error *error) {
    static const struct {
        const char *blob;
        uint32_t type;
    } known[] = {{"StackTraceMethodMapping", NATIVE_TABLE_STACK_TRACES},
                 {"Metadata", NATIVE_TABLE_METADATA},
                 {"TypeMetadataMap", 301},
                 {"ReflectionInvokeMap", 306}};
    NativeTables tables = native_tables(file);
    for (const SizeItem *item = sizes->items.items; item && item < sizes->items.items + sizes->items.count; item++) {
        for (size_t i = 0; item->kind == SIZE_BLOB && i < COUNT_OF(known); i++) {
            uint32_t bytes = native_table_bytes(&tables, known[i].type);
            if (bytes && bytes != item->bytes &&
                str_equal(name_text(sizes->ids, item->subject), str_from(known[i].blob)))
                return FAIL(error, ERROR_INPUT,
                            "this program comes from another build than the report: its %s has %s bytes where the "
                            "report has %s; name the "
                            "one published with the report",
                            known[i].blob, text_count(bytes).text, text_count(item->bytes).text);
        }
    }
    return true;
}

static bool is_blob(const Sizes *sizes, const SizeItem *item, Str name) {
    return item->kind == SIZE_BLOB && str_equal(name_text(sizes->ids, item->subject), name);
}

typedef enum Part { CODE, PACKED_DATA, UNPACKED_DATA, ANY_DATA } Part;

static int64_t bytes_in(const Sizes *sizes, const SizeItem *item, Part part) {
    switch (part) {
    case CODE: return item->kind == SIZE_METHOD ? item->bytes - item->gc_bytes - item->eh_bytes : 0;
    case PACKED_DATA: return is_blob(sizes, item, STR("DehydratedData")) ? item->bytes : 0;
    case UNPACKED_DATA: {
        bool is_object = item->kind == SIZE_STRING || item->kind == SIZE_FROZEN_OBJECT ||
                         is_blob(sizes, item, STR("ArrayOfFrozenObjects"));
        return is_object || item->kind == SIZE_TYPE ? item->bytes : 0;
    }
    default: return item->kind == SIZE_METHOD || item->kind == SIZE_FILE ? 0 : item->bytes;
    }
}

static int64_t sum_of(const Sizes *sizes, Part part) {
    int64_t sum = 0;
    for (size_t i = 0; i < sizes->items.count; i++)
        sum += bytes_in(sizes, &sizes->items.items[i], part);
    return sum;
}

// Shrinks the items of a part in proportion, and returns the bytes that it did not have.
static int64_t take_from(Sizes *sizes, Part part, int64_t wanted) {
    int64_t left = wanted > 0 ? sum_of(sizes, part) : 0;
    for (size_t i = 0; left > 0 && wanted > 0; i++) {
        SizeItem *item = &sizes->items.items[i];
        int64_t has = bytes_in(sizes, item, part);
        int64_t share = has == left ? wanted : (int64_t)((double)wanted * (double)has / (double)left);
        share = MIN_OF(MAX_OF(share, wanted - (left - has)), MIN_OF(has, wanted));
        item->bytes -= share;
        sizes->total -= share;
        wanted -= share;
        left -= has;
    }
    return wanted;
}

static void add_reason(Sizes *sizes, const char *reason, int64_t bytes) {
    if (bytes > 0)
        sizes_add(sizes,
                  (SizeItem){.kind = SIZE_FILE, .subject = ids_name(sizes->ids, str_from(reason)), .bytes = bytes});
}

// Where the program has less room than the report lists, the listed things shrink to fit.
static void fill(Sizes *sizes, Part part, int64_t spare, const char *reason) {
    add_reason(sizes, reason, spare);
    take_from(sizes, CODE, take_from(sizes, part, -spare));
}

void sizes_fit_to_binary(Sizes *sizes, const NativeLayout *layout) {
    // The report counts data that is unpacked at start-up twice, and the file holds only the packed copy. No record
    // says how well each thing packs, so they share the packed bytes.
    take_from(sizes, UNPACKED_DATA, take_from(sizes, PACKED_DATA, (int64_t)layout->hydrated_bytes));
    int64_t code = sum_of(sizes, CODE), data = sizes->total - code;
    int64_t managed = (int64_t)layout->bytes[NATIVE_MANAGED_CODE], other = (int64_t)layout->bytes[NATIVE_OTHER_CODE];
    if (managed)
        fill(sizes, CODE, managed - code, "alignment of methods");
    fill(sizes, CODE, managed ? other : other - code, "code of the runtime and native libraries");
    fill(sizes, ANY_DATA, (int64_t)layout->bytes[NATIVE_DATA] - data, "native data and alignment");
    static const char *const reasons[NATIVE_USE_COUNT] = {
        [NATIVE_UNWIND] = "unwind tables",        [NATIVE_RELOCATIONS] = "relocations",
        [NATIVE_SYMBOLS] = "symbols and linking", [NATIVE_DEBUG] = "debug information",
        [NATIVE_RESOURCES] = "Windows resources", [NATIVE_HEADERS] = "headers and padding",
    };
    for (NativeUse use = NATIVE_UNWIND; use < NATIVE_USE_COUNT; use++)
        add_reason(sizes, reasons[use], (int64_t)layout->bytes[use]);
}

// Alignment adds a little to the methods, and a linker that folds takes a little away.
static bool check_code(const Sizes *sizes, const NativeLayout *layout, Error *error) {
    int64_t code = sum_of(sizes, CODE), managed = (int64_t)layout->bytes[NATIVE_MANAGED_CODE];
    int64_t room = managed ? managed : (int64_t)layout->bytes[NATIVE_OTHER_CODE];
    return (room >= code - code / 5 && managed <= code + code / 2) ||
           FAIL(error, ERROR_INPUT,
                "this program has %s of code where the report has %s; name the one published with the report",
                text_bytes(room).text, text_bytes(code).text);
}

bool binary_layout_read(const Sizes *sizes, Span file, NativeLayout *layout, Error *error) {
    return native_layout(file, layout, error) && check_tables(sizes, file, error) && check_code(sizes, layout, error);
}

bool binary_layout_load(const Sizes *sizes, const char *path, NativeLayout *layout, Error *error) {
    Input input;
    Span file;
    bool loaded = input_open(&input, path, error) && input_load(&input, &file, error) &&
                  binary_layout_read(sizes, file, layout, error);
    input_close(&input);
    return loaded || BLAME(error, path);
}
