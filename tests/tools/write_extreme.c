// Writes a small file that is past a limit, or that would take a careless reader any amount of time or memory:
//   write_extreme KIND FILE
#include "base/text.h"
#include "codec/zip.h"
#include "format/bundle/bundle.h"
#include "format/ecma335/il.h"
#include "format/ecma335/signature.h"
#include "format/mibc/mibc.h"
#include "format/pe/writer.h"
#include "format/r2r/image.h"
#include "format/trace/clr_events.h"
#include "os/files/output.h"
#include "support/image_writer.h"
#include "support/runtime_trace.h"

#include <stdio.h>

enum { MANY = 30000 };

static Str repeated(Buf *storage, char c, size_t count) {
    storage->size = 0;
    buf_repeat(storage, c, count);
    return buf_str(storage);
}

static void add_class(Buf *signature, uint8_t element, Token type) {
    buf_u8(signature, element);
    buf_compressed(signature, coded_from_token(CODED_TYPE_DEF_OR_REF, type));
}

// Empties `signature`.
static uint32_t take_blob(ImageWriter *writer, Buf *signature) {
    uint32_t blob = builder_blob(&writer->metadata, buf_span(signature));
    buf_free(signature);
    return blob;
}

static Token add_type_reference(ImageWriter *writer, const char *assembly, size_t name_size) {
    Buf name = {0};
    Token scope =
        BUILDER_ADD_ROW(&writer->metadata, TABLE_ASSEMBLY_REF, [ASSEMBLY_REF_NAME] = image_string(writer, assembly));
    Token type = BUILDER_ADD_ROW(&writer->metadata, TABLE_TYPE_REF, scope,
                                 builder_string(&writer->metadata, repeated(&name, 'T', name_size)));
    buf_free(&name);
    return type;
}

// Each level is an instance with `width` arguments, all of them the level below.
static Token add_nested_instances(ImageWriter *writer, size_t name_size, int levels, uint8_t width) {
    Token definition = add_type_reference(writer, "App", name_size), type = definition;
    for (Buf signature = {0}; levels--;) {
        buf_u8(&signature, ELEMENT_INSTANCE);
        add_class(&signature, ELEMENT_CLASS, definition);
        buf_u8(&signature, width);
        for (uint8_t i = 0; i < width; i++)
            add_class(&signature, ELEMENT_CLASS, type);
        type = BUILDER_ADD_ROW(&writer->metadata, TABLE_TYPE_SPEC, take_blob(writer, &signature));
    }
    return type;
}

// Each parameter is the owner's first argument.
static Token add_member(ImageWriter *writer, Token owner, uint32_t parameters) {
    Buf signature = {0};
    buf_u8(&signature, 0);
    buf_compressed(&signature, parameters);
    for (buf_u8(&signature, 1); parameters--;)
        buf_u16(&signature, ELEMENT_TYPE_VARIABLE);
    return BUILDER_ADD_ROW(&writer->metadata, TABLE_MEMBER_REF, owner, image_string(writer, "Run"),
                           take_blob(writer, &signature));
}

// One record, after whatever is in `code`, in as many groups as asked.
static Buf finish_profile(ImageWriter *writer, Token method, size_t tag_size, int records, int groups) {
    Buf tag = {0};
    Token text = builder_user_string(&writer->metadata, repeated(&tag, 't', tag_size));
    buf_free(&tag);
    while (records--) {
        IMAGE_ADD(writer, method, text);
        buf_u8(&writer->code, IL_POP);
    }
    for (uint32_t body = image_end_body(writer); groups--;) {
        IMAGE_ADD(writer, text, BUILDER_ADD_ROW(&writer->metadata, TABLE_METHOD_DEF, body));
        buf_u8(&writer->code, IL_POP);
    }
    image_end_method(writer, MIBC_DICTIONARY);
    return image_finish(writer, STR(""));
}

static Buf profile_of_type(size_t name_size, int levels, uint8_t width, uint32_t parameters) {
    ImageWriter writer = image_start("app");
    return finish_profile(
        &writer, add_member(&writer, add_nested_instances(&writer, name_size, levels, width), parameters), 1, 1, 1);
}

static Buf profile_of_records(size_t tag_size, int records, int groups) {
    ImageWriter writer = image_start("app");
    return finish_profile(&writer, add_member(&writer, add_type_reference(&writer, "App", 1), 0), tag_size, records,
                          groups);
}

static Buf deep_type(void) { return profile_of_type(1, 250, 1, 0); }
static Buf large_type(void) { return profile_of_type(1, 60, 2, 0); }
static Buf long_name(void) { return profile_of_type(17000, 0, 0, 0); }
// Within the limits, though written out in full its name would take ten terabytes.
static Buf doubling_name(void) { return profile_of_type(10000, 15, 2, MANY); }
static Buf long_tag(void) { return profile_of_records(1000000, MANY, 1); }
static Buf shared_records(void) { return profile_of_records(1, MANY, MANY); }

static Buf zipped_shared_records(void) {
    Buf image = shared_records(), file = {0};
    mibc_pack(&file, STR("app.mibc"), buf_span(&image), &(Error){0});
    buf_free(&image);
    return file;
}

static Buf shared_signature(void) {
    ImageWriter writer = image_start("app");
    Token method = add_member(&writer, add_type_reference(&writer, "App", 1), 0);
    Buf signature = {0};
    buf_u8(&signature, SIGNATURE_INSTANTIATION);
    buf_compressed(&signature, 3 * MANY);
    buf_repeat(&signature, 8, 3 * MANY);
    uint32_t arguments = take_blob(&writer, &signature);
    Token last = 0;
    for (int i = 0; i < MANY; i++)
        last = BUILDER_ADD_ROW(&writer.metadata, TABLE_METHOD_SPEC, method, arguments);
    return finish_profile(&writer, last, 1, 1, 1);
}

static Buf many_settings(void) {
    ImageWriter writer = image_start("app");
    for (uint64_t i = 0; i < MANY; i++) {
        Token key = builder_user_string(&writer.metadata, str_from(text_plural(i, "key").text));
        IMAGE_ADD(&writer, key, key);
        buf_repeat(&writer.code, IL_POP, 2);
    }
    image_end_method(&writer, MIBC_CONFIG);
    return finish_profile(&writer, 0, 1, 0, 0);
}

static Buf many_sections(void) {
    Buf file = profile_of_records(1, 1000, 1);
    file.data[load_u32(file.data + 0x3C) + 6] = 97;
    return file;
}

static Buf finish_report(ImageWriter *writer, Token method, size_t blob_name_size) {
    Buf name = {0};
    IMAGE_ADD(writer, method, 10, 0, 0, 0);
    image_end_method(writer, "Methods");
    image_end_method(writer, "Types");
    IMAGE_ADD(writer, builder_user_string(&writer->metadata, repeated(&name, 'b', blob_name_size)), 5);
    image_end_method(writer, "Blobs");
    buf_free(&name);
    return image_finish(writer, STR("\3Run"));
}

static Buf doubling_report(void) {
    ImageWriter writer = image_start("app");
    return finish_report(&writer, add_member(&writer, add_nested_instances(&writer, 10000, 15, 2), MANY), 1);
}

static Buf report_with_blob(size_t name_size) {
    ImageWriter writer = image_start("app");
    return finish_report(&writer, add_member(&writer, add_type_reference(&writer, "App", 1), 0), name_size);
}

static Buf small_report(void) { return report_with_blob(1); }
static Buf long_blob_name(void) { return report_with_blob(5000); }

static Token add_type(ImageWriter *writer, const char *name, uint32_t flags, Token base, uint32_t first_method) {
    return BUILDER_ADD_ROW(&writer->metadata, TABLE_TYPE_DEF, flags, image_string(writer, name), 0, base, 1,
                           first_method);
}

static Token add_empty_method(ImageWriter *writer, const char *name) {
    buf_u8(&writer->code, IL_RET);
    return image_end_method(writer, name);
}

// A type that is nested in itself, one that derives from itself, and one that is forwarded to where it is.
static Buf cycles(void) {
    enum { IS_NESTED = 2 };
    ImageWriter writer = image_start("App");
    MetadataBuilder *md = &writer.metadata;
    Token heir = add_type(&writer, "Heir", 0, token_of(TABLE_TYPE_DEF, 2), 1);
    il_add_token(&writer.code, IL_CALL, add_member(&writer, heir, 0));
    il_add_token(&writer.code, IL_CALL, add_member(&writer, add_type_reference(&writer, "App", 1), 0));
    Token own_argument = BUILDER_ADD_ROW(md, TABLE_TYPE_SPEC, BLOB(md, ELEMENT_VECTOR, ELEMENT_CLASS, 1 << 2 | 2));
    il_add_token(&writer.code, IL_CALL, add_member(&writer, own_argument, 0));
    add_empty_method(&writer, "Main");
    Token nested = add_type(&writer, "Nested", IS_NESTED, 0, 2);
    add_empty_method(&writer, "Run");
    BUILDER_ADD_ROW(md, TABLE_NESTED_CLASS, nested, nested);
    BUILDER_ADD_ROW(md, TABLE_EXPORTED_TYPE, 0, 0, image_string(&writer, "T"), 0, token_of(TABLE_ASSEMBLY_REF, 1));
    return image_finish(&writer, STR(""));
}

static Buf wide_type(void) {
    ImageWriter writer = image_start("App");
    add_type(&writer, "Wide", 0, 0, 1);
    for (uint64_t i = 0; i < 2 * MANY; i++)
        add_empty_method(&writer, text_plural(i, "Run").text);
    return image_finish(&writer, STR(""));
}

// Each digit of an overload's number chooses a primitive type for one parameter.
static Buf many_overloads(void) {
    enum { OVERLOADS = 200000, DIGITS = 6, FIRST_PRIMITIVE = 2 };
    ImageWriter writer = image_start("App");
    add_type(&writer, "Wide", 0, 0, 1);
    buf_u8(&writer.code, IL_RET);
    uint32_t body = image_end_body(&writer), name = image_string(&writer, "Run");
    for (uint32_t i = 0; i < OVERLOADS; i++) {
        Buf signature = {0};
        buf_add(&signature, (uint8_t[]){0, DIGITS, 1}, 3);
        for (uint32_t digit = 0, rest = i; digit < DIGITS; digit++, rest /= 10)
            buf_u8(&signature, (uint8_t)(FIRST_PRIMITIVE + rest % 10));
        BUILDER_ADD_ROW(&writer.metadata, TABLE_METHOD_DEF,
                        body, [METHOD_DEF_NAME] = name, [METHOD_DEF_SIGNATURE] = take_blob(&writer, &signature));
    }
    return image_finish(&writer, STR(""));
}

static Buf shared_methods(void) {
    ImageWriter writer = image_start("App");
    for (uint32_t i = 0; i < MANY; i++) {
        add_type(&writer, "Type", 0, 0, i % 2 ? MANY : 1);
        add_empty_method(&writer, "Run");
    }
    return image_finish(&writer, STR(""));
}

static Buf shared_body(void) {
    ImageWriter writer = image_start("App");
    for (int i = 0; i < MANY; i++)
        il_add_integer(&writer.code, INT64_MAX);
    uint32_t body = image_end_body(&writer);
    for (uint64_t i = 0; i < MANY / 10; i++)
        BUILDER_ADD_ROW(&writer.metadata, TABLE_METHOD_DEF, body, 0, 0,
                        image_string(&writer, text_plural(i, "Run").text), BLOB(&writer.metadata, 0, 0, 1));
    return image_finish(&writer, STR(""));
}

static Buf unsorted_table(void) {
    ImageWriter writer = image_start("App");
    for (uint32_t i = 0; i < MANY; i++)
        BUILDER_ADD_ROW(&writer.metadata, TABLE_METHOD_PTR, MANY - i);
    return image_finish(&writer, STR(""));
}

// Grow<T> calls Grow<A<T>>, Grow<B<T>> and so on, where each of those is a struct.
static Buf growing_generics(size_t branches) {
    ImageWriter writer = image_start("App");
    MetadataBuilder *md = &writer.metadata;
    Token grow = token_of(TABLE_METHOD_DEF, 1);
    add_type(&writer, "Tree", 0, 0, 1);
    for (size_t branch = 1; branch <= branches; branch++) {
        Buf signature = {0};
        buf_add(&signature, (uint8_t[]){SIGNATURE_INSTANTIATION, 1, ELEMENT_INSTANCE}, 3);
        add_class(&signature, ELEMENT_VALUE_TYPE, add_type_reference(&writer, "Structs", branch));
        buf_add(&signature, (uint8_t[]){1, ELEMENT_METHOD_VARIABLE, 0}, 3);
        il_add_token(&writer.code, IL_CALL,
                     BUILDER_ADD_ROW(md, TABLE_METHOD_SPEC, grow, take_blob(&writer, &signature)));
    }
    BUILDER_ADD_ROW(md, TABLE_METHOD_DEF, image_end_body(&writer), 0, 0, image_string(&writer, "Grow"),
                    BLOB(md, SIGNATURE_IS_GENERIC, 1, 0, 1));
    BUILDER_ADD_ROW(md, TABLE_GENERIC_PARAM, 0, 0, grow, image_string(&writer, "T"));
    return image_finish(&writer, STR(""));
}

static Buf deep_generics(void) { return growing_generics(1); }
static Buf endless_generics(void) { return growing_generics(8); }

enum { NATIVE_HEADER_ENTRY = 0x200 + 64 };

// `tables` lies at PE_FIRST_BODY_ADDRESS, and is all of the one section that the ReadyToRun header lists.
static Buf ready_to_run(R2rSection section, Buf *tables, uint32_t size) {
    ImageWriter writer = image_start("App");
    writer.bodies = *tables;
    buf_align(&writer.bodies, 4);
    uint32_t address = PE_FIRST_BODY_ADDRESS + (uint32_t)writer.bodies.size;
    const uint32_t header[] = {0x525452, 9, 0, 2, section, PE_FIRST_BODY_ADDRESS, size, R2R_RUNTIME_FUNCTIONS,
                               address,  8};
    buf_add(&writer.bodies, header, sizeof header);
    Buf file = image_finish(&writer, STR(""));
    buf_patch_u32(&file, NATIVE_HEADER_ENTRY, address);
    buf_patch_u32(&file, NATIVE_HEADER_ENTRY + 4, sizeof header);
    return file;
}

static Buf empty_image(void) { return ready_to_run(R2R_INSTANCE_ENTRY_POINTS, &(Buf){0}, 0); }

// Its header is followed by 300 empty sections.
static Buf many_image_sections(void) {
    enum { COUNT = 300, HEADER_SIZE = 16 + 12 * COUNT };
    Buf tables = {0};
    buf_add(&tables, (uint32_t[]){0x525452, 9, 0, COUNT}, 16);
    buf_repeat(&tables, 0, 12 * COUNT);
    Buf file = ready_to_run(R2R_COMPONENTS, &tables, 0);
    buf_patch_u32(&file, NATIVE_HEADER_ENTRY, PE_FIRST_BODY_ADDRESS);
    buf_patch_u32(&file, NATIVE_HEADER_ENTRY + 4, HEADER_SIZE);
    return file;
}

// Every entry of the table of instantiations leads to one long signature.
static Buf shared_instantiation(void) {
    enum { ENTRY_SIZE = 6, FIVE_BYTES = 15 };
    Buf table = {0};
    buf_u8(&table, 2); // one bucket, whose offsets have 32 bits
    buf_u32(&table, 8);
    buf_u32(&table, 8 + ENTRY_SIZE * MANY);
    for (uint32_t left = MANY; left; left--) {
        buf_u16(&table, FIVE_BYTES << 8);
        buf_u32(&table, ENTRY_SIZE * left - 1);
    }
    buf_add(&table, (uint8_t[]){R2R_METHOD_HAS_ARGUMENTS, 1}, 2);
    buf_compressed(&table, 3 * MANY);
    buf_repeat(&table, 8, 3 * MANY);
    buf_u8(&table, 0);
    return ready_to_run(R2R_INSTANCE_ENTRY_POINTS, &table, (uint32_t)table.size);
}

// Every component of a composite image has the same long table of methods.
static Buf shared_components(void) {
    enum { ENTRY_SIZE = 16, HEADER = PE_FIRST_BODY_ADDRESS + ENTRY_SIZE * MANY };
    Buf tables = {0};
    for (int i = 0; i < MANY; i++)
        buf_add(&tables, (uint32_t[]){0, 0, HEADER, 20}, ENTRY_SIZE);
    buf_add(&tables, (uint32_t[]){0, 1, R2R_METHOD_DEF_ENTRY_POINTS, HEADER + 20, MANY}, 20);
    buf_u8(&tables, 15);
    buf_u32(&tables, 16 * MANY << 2);
    buf_repeat(&tables, 0, MANY);
    return ready_to_run(R2R_COMPONENTS, &tables, ENTRY_SIZE * MANY);
}

static Buf finish_trace(RuntimeTrace *trace) {
    trace_finish(&trace->writer);
    buf_free(&trace->writer.open_block);
    return trace->writer.file;
}

static Buf large_block(void) {
    RuntimeTrace trace = runtime_trace_start(4, true);
    trace_so_far(&trace.writer);
    buf_add_str(&trace.writer.file, STR("\5\5\1\2\0\0\0\2\0\0\0\7\0\0\0SPBlock\6\xff\xff\xff\x7f\0\0\0\0"));
    return finish_trace(&trace);
}

static Buf stack_of(uint32_t frames) {
    RuntimeTrace trace = runtime_trace_start(4, true);
    uint32_t *addresses = NEW_ARRAY(uint32_t, frames + 1);
    for (uint32_t i = 0; i < frames; i++)
        addresses[i] = 0x100 + i % 2;
    runtime_trace_add_method(&trace, LOAD, 1, 0, (TracedMethod){1, 0x100, 1, .name = STR("Even")});
    runtime_trace_add_method(&trace, LOAD, 1, 0, (TracedMethod){2, 0x101, 1, .name = STR("Odd")});
    for (uint64_t ms = 1; ms < 3; ms++)
        runtime_trace_add_sample(&trace, 1, ms, addresses);
    free(addresses);
    return finish_trace(&trace);
}

static Buf deepest_stack(void) { return stack_of(4096); }
static Buf deep_stack(void) { return stack_of(10 * MANY); }

static Buf overlapping_code(void) {
    RuntimeTrace trace = runtime_trace_start(4, true);
    for (uint32_t i = 1; i <= MANY; i++)
        runtime_trace_add_method(&trace, LOAD, 1, i, (TracedMethod){i, i, 2 * MANY, .name = STR("Run")});
    runtime_trace_add_sample(&trace, 1, MANY + 1, (const uint32_t[]){MANY + 1, 0});
    return finish_trace(&trace);
}

static Buf nested_compiles(void) {
    RuntimeTrace trace = runtime_trace_start(4, true);
    for (uint64_t i = 1; i <= 2 * MANY; i++) {
        TracedMethod method = {
            .id = i <= MANY ? i : 2 * MANY + 1 - i, .flags = CLR_METHOD_IS_JITTED, .name = STR("Run")};
        runtime_trace_add_method(&trace, i <= MANY ? JIT_START : LOAD, 1, i, method);
    }
    return finish_trace(&trace);
}

// Arrays of 65,535 arrays of 65,535 and so on, of objects that take no bytes.
static Buf nested_fields(int levels) {
    enum { OBJECT = 1, FIXED_ARRAY = 22 };
    RuntimeTrace trace = runtime_trace_start(6, true);
    Buf fields = {0};
    buf_u16(&fields, 1);
    buf_u16(&fields, (uint16_t)(5 + 3 * levels));
    buf_text(&fields, "\1a");
    buf_repeat(&fields, FIXED_ARRAY, (size_t)levels);
    buf_add(&fields, (uint8_t[]){OBJECT, 0, 0}, 3);
    buf_repeat(&fields, '\xff', 2 * (size_t)levels);
    trace_define(&trace.writer, FIRST_FREE_EVENT, &(EventType){.provider = STR("Nested"), .fields = buf_span(&fields)});
    runtime_trace_add(&trace, FIRST_FREE_EVENT, 1, 1, str_as_span(STR("*")));
    buf_free(&fields);
    return finish_trace(&trace);
}

static Buf deep_fields(void) { return nested_fields(20000); }
static Buf empty_fields(void) { return nested_fields(8); }

// Each of 16,000 arrays is the whole payload.
static Buf shared_payload(void) {
    RuntimeTrace trace = runtime_trace_start(6, true);
    Span fields = str_as_span(STR("\1\0\5\0\1a\23\31\6"));
    trace_define(&trace.writer, FIRST_FREE_EVENT, &(EventType){.provider = STR("Shared"), .fields = fields});
    Buf payload = {0};
    buf_u16(&payload, 16000);
    while (payload.size < 64000)
        buf_u32(&payload, 64000u << 16);
    runtime_trace_add(&trace, FIRST_FREE_EVENT, 1, 1, buf_span(&payload));
    buf_free(&payload);
    return finish_trace(&trace);
}

static Buf doubling_aotprofile(void) {
    Buf file = {0};
    buf_add_str(&file, STR("AOTPROFILE\0\0\1\0"
                           "\1\0\0\0\0\1\0\0\0A\0\0\0\0"));
    for (uint32_t id = 1; id < 120; id += 2) {
        buf_u8(&file, 2);
        buf_u32(&file, id);
        buf_u8(&file, ELEMENT_CLASS);
        buf_add(&file, (uint32_t[]){0, id > 1 ? id - 1 : UINT32_MAX, 4, 0x54542E41}, 16);
        buf_u8(&file, 3);
        buf_add(&file, (uint32_t[]){id + 1, 2, id, id}, 16);
    }
    return file;
}

static Buf zip_of_zeros(const char *entry) {
    Buf zeros = {0}, file = {0};
    zip_write_single(&file, entry, str_as_span(repeated(&zeros, 0, 40 << 20)), &(Error){0});
    buf_free(&zeros);
    return file;
}

static Buf profile_bomb(void) { return zip_of_zeros("app.dll"); }
static Buf large_profile(void) {
    enum { SIZE_IN_DIRECTORY = 24 };
    Buf file = {0};
    zip_write_single(&file, "app.dll", str_as_span(STR("MZ")), &(Error){0});
    buf_patch_u32(&file, (size_t)str_find(buf_str(&file), STR("PK\1\2")) + SIZE_IN_DIRECTORY, INT32_MAX);
    return file;
}

static Buf report_bomb(void) { return zip_of_zeros("app.mstat"); }

// A single-file app whose one assembly is said to expand to a gigabyte.
static Buf bundle_bomb(void) {
    enum { HOST_SIZE = 44, SETTINGS_SIZE = 41 };
    Buf file = {0};
    buf_text(&file, "\177ELF");
    buf_u64(&file, HOST_SIZE);
    buf_add_str(&file, STR(BUNDLE_MARKER));
    buf_add(&file, (uint32_t[]){6, 0, 1}, 12);
    buf_repeat(&file, 0, SETTINGS_SIZE);
    buf_add(&file, (uint64_t[]){0, 1 << 30, HOST_SIZE}, 24);
    buf_text(&file, "\1\7App.dll");
    return file;
}

#define KIND(name)                                                                                                     \
    { #name, name }
static const struct {
    const char *name;
    Buf (*write)(void);
} kinds[] = {
    KIND(deep_type),
    KIND(large_type),
    KIND(long_name),
    KIND(doubling_name),
    KIND(long_tag),
    KIND(shared_records),
    KIND(zipped_shared_records),
    KIND(shared_signature),
    KIND(many_sections),
    KIND(doubling_report),
    KIND(small_report),
    KIND(long_blob_name),
    KIND(cycles),
    KIND(wide_type),
    KIND(many_overloads),
    KIND(shared_methods),
    KIND(shared_body),
    KIND(unsorted_table),
    KIND(deep_generics),
    KIND(endless_generics),
    KIND(empty_image),
    KIND(shared_instantiation),
    KIND(shared_components),
    KIND(large_block),
    KIND(deepest_stack),
    KIND(deep_stack),
    KIND(overlapping_code),
    KIND(nested_compiles),
    KIND(deep_fields),
    KIND(empty_fields),
    KIND(doubling_aotprofile),
    KIND(profile_bomb),
    KIND(report_bomb),
    KIND(large_profile),
    KIND(many_settings),
    KIND(many_image_sections),
    KIND(shared_payload),
    KIND(bundle_bomb),
};

int main(int count, char **arguments) {
    for (size_t i = 0; count == 3 && i < COUNT_OF(kinds); i++) {
        if (strcmp(arguments[1], kinds[i].name) == 0) {
            Buf file = kinds[i].write();
            bool written = output_write_file(arguments[2], buf_span(&file), &(Error){0});
            buf_free(&file);
            return !written;
        }
    }
    fputs("usage: write_extreme KIND FILE\n", stderr);
    return 2;
}
