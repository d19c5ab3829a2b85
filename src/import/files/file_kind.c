#include "import/files/file_kind.h"

#include "base/decode.h"
#include "base/text.h"
#include "codec/zip.h"
#include "format/ecma335/metadata.h"
#include "format/etl/buffers.h"
#include "format/native/layout.h"

static bool starts_with(Span head, Str magic) { return str_starts_with(span_as_str(head), magic); }
static bool is_nettrace(Span head) { return starts_with(head, STR("Nettrace")); }
static bool is_netperf(Span head) { return starts_with(head, STR("\x14\0\0\0!FastSerialization.1")); }
static bool is_aotprofile(Span head) { return starts_with(head, STR("AOTPROFILE")); }

bool is_report_of(Span head, const char *command) {
    Buf storage = {0}, packed = {0}, member = {0};
    Str text = decode_text(head, &storage);
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] > ' ')
            buf_char(&packed, text.data[i]);
    buf_printf(&member, "\"command\":\"%s\"", command);
    bool is_one = str_starts_with(buf_str(&packed), STR("{")) && str_find(buf_str(&packed), buf_str(&member)) > 0;
    buf_free(&storage);
    buf_free(&packed);
    buf_free(&member);
    return is_one;
}

static bool is_start_report(Span head) { return is_report_of(head, "startup"); }

enum { TRACE_CONTENTS = GIVES_EVENTS | GIVES_COMPILES | GIVES_SAMPLES | GIVES_USED_METHODS };

static const struct {
    const char *name;
    Contents gives;
    bool (*is_head_of)(Span head); // This is NULL if the first bytes do not decide.
    bool is_precious;
    const char *advice; // This is for someone who gave the file to a command that cannot take it.
} kinds[] = {
    [FILE_UNKNOWN] = {.name = "not a kind of file that aotkit knows", .gives = GIVES_TEXT},
    [FILE_EMPTY] = {.name = "empty", .gives = GIVES_TEXT, .advice = "check that the step that writes it finished"},
    [FILE_NETTRACE] = {.name = "a .nettrace trace",
                       .gives = TRACE_CONTENTS,
                       .is_head_of = is_nettrace,
                       .is_precious = true,
                       .advice = "'aotkit jit', 'top' and 'mibc create' can read this file"},
    [FILE_NETPERF] = {.name = "a .netperf trace, the format of .NET Core 2",
                      .is_head_of = is_netperf,
                      .advice = "record the app on a current runtime with 'aotkit record'"},
    [FILE_ETL] = {.name = "a Windows .etl (ETW) trace",
                  .gives = TRACE_CONTENTS,
                  .is_head_of = etl_has_head,
                  .is_precious = true,
                  .advice = "'aotkit info', 'jit' and 'top' can read this file"},
    [FILE_MIBC] = {.name = "a .mibc profile",
                   .gives = GIVES_PROFILE,
                   .is_precious = true,
                   .advice = "'aotkit info' and 'mibc dump' can read this file"},
    [FILE_MSTAT] = {.name = "a .mstat size report",
                    .gives = GIVES_SIZE_REPORT | GIVES_SIZES,
                    .is_precious = true,
                    .advice = "'aotkit size' and 'why' can read this file"},
    [FILE_ASSEMBLY] = {.name = "a .NET assembly", .gives = GIVES_IMAGE | GIVES_SIZES, .is_precious = true},
    [FILE_NATIVE_PE] = {.name = "a native library or program", .gives = GIVES_IMAGE | GIVES_SIZES, .is_precious = true},
    [FILE_NATIVE_UNIX] =
        {.name = "a native library or program",
         .gives = GIVES_SIZES,
         .is_head_of = native_has_magic,
         .is_precious = true,
         .advice = "for a Native AOT app, publish with -p:IlcGenerateMstatFile=true and name the .mstat under obj"},
    [FILE_ZIP] = {.name = "a zip archive", .gives = GIVES_SIZES, .advice = "unpack it and name the file inside"},
    [FILE_DGML] = {.name = "a DGML dependency graph",
                   .gives = GIVES_GRAPH,
                   .is_precious = true,
                   .advice = "'aotkit why' can read this file, and 'aotkit size' can read the .mstat beside it"},
    // Any text can hold the words that mark a log, for instance in a comment.
    [FILE_JIT_LOG] = {.name = "a Mono JIT log",
                      .gives = GIVES_MONO_LOG | GIVES_COMPILES | GIVES_USED_METHODS | GIVES_TEXT,
                      .is_precious = true},
    [FILE_AOTPROFILE] = {.name = "a Mono .aotprofile",
                         .gives = GIVES_MONO_PROFILE | GIVES_USED_METHODS,
                         .is_head_of = is_aotprofile,
                         .is_precious = true},
    [FILE_START_REPORT] = {.name = "the report of a start",
                           .gives = GIVES_START_REPORT | GIVES_TEXT,
                           .is_head_of = is_start_report,
                           .advice = "'aotkit diff' and 'check' can read this file"},
    [FILE_DAMAGED_PE] = {.name = "a PE file that is damaged or cut short", .advice = "copy or make it again"},
    [FILE_DAMAGED_ZIP] = {.name = "a zip archive that is damaged or cut short", .advice = "copy or make it again"},
};

const char *file_kind_name(FileKind kind) { return kinds[kind].name; }
bool file_gives(FileKind kind, Contents contents) { return kinds[kind].gives & contents; }
bool file_is_precious(FileKind kind) { return kinds[kind].is_precious; }

static FileKind kind_of_pe(Span file) {
    PeImage image;
    Metadata metadata;
    Error error;
    if (!metadata_open_image(&metadata, &image, file, &error))
        return error_is_other_kind(&error) ? FILE_NATIVE_PE : FILE_DAMAGED_PE;
    if (md_find_method(&metadata, 1, STR("AssemblyDictionary")))
        return FILE_MIBC;
    if (md_find_method(&metadata, 1, STR("Methods")) && md_find_method(&metadata, 1, STR("Blobs")))
        return FILE_MSTAT;
    return FILE_ASSEMBLY;
}

// A profile is a zip with one .dll, but so is a native app with one library. The usual name spares a look inside.
static bool may_be_profile(ZipReader *zip, size_t library) {
    enum { LARGEST_LOOKED_AT = 256 << 20 };
    Buf content = {0};
    bool is_looked_at = !str_ends_with(zip_entry(zip, library).name, STR(".mibc.dll")) &&
                        zip_extract(zip, library, LARGEST_LOOKED_AT, &content, &(Error){0});
    FileKind kind = is_looked_at && pe_has_magic(buf_span(&content)) ? kind_of_pe(buf_span(&content)) : FILE_MIBC;
    buf_free(&content);
    return kind != FILE_ASSEMBLY && kind != FILE_NATIVE_PE;
}

static FileKind kind_of_zip(Span file) {
    Error error;
    ZipReader *zip = zip_open(file, &error);
    if (!zip)
        return FILE_DAMAGED_ZIP;
    size_t libraries = 0, library = 0;
    bool is_package = false;
    FileKind kind = FILE_ZIP;
    for (size_t i = 0; i < zip_entry_count(zip); i++) {
        Str name = zip_entry(zip, i).name;
        if (str_ends_with_ignoring_case(name, STR(".dll")) && !libraries++)
            library = i;
        is_package |= str_ends_with(name, STR(".nuspec")) || str_ends_with(name, STR(".runtimeconfig.json")) ||
                      str_ends_with(name, STR("AndroidManifest.xml"));
        if (str_ends_with_ignoring_case(name, STR(".mstat")))
            kind = FILE_MSTAT;
        else if (str_ends_with_ignoring_case(name, STR(".etl")))
            kind = FILE_ETL;
    }
    if (kind == FILE_ZIP && libraries == 1 && !is_package && may_be_profile(zip, library))
        kind = FILE_MIBC;
    zip_close(zip);
    return kind;
}

// Looks for the words in the encoding that the file's byte-order mark gives.
static bool mentions(Span file, const char *words) {
    Str text = span_as_str(file);
    if (!str_starts_with(text, STR("\xFF\xFE")) && !str_starts_with(text, STR("\xFE\xFF")))
        return str_find(text, str_from(words)) >= 0;
    Buf wide = {0};
    buf_to_utf16(&wide, str_from(words));
    wide.size--; // so that it is found in either byte order
    bool found = str_find(text, buf_str(&wide)) >= 0;
    buf_free(&wide);
    return found;
}

static bool mentions_graph(Span file) { return mentions(file, "<DirectedGraph") || mentions(file, ":DirectedGraph"); }

FileKind file_kind(Input *input) {
    if (!input->head.size)
        return FILE_EMPTY;
    for (unsigned kind = 0; kind < COUNT_OF(kinds); kind++)
        if (kinds[kind].is_head_of && kinds[kind].is_head_of(input->head))
            return (FileKind)kind;
    bool is_pe = pe_has_magic(input->head), is_zip = zip_has_magic(input->head);
    if (!is_pe && !is_zip && mentions_graph(input->head))
        return FILE_DGML;
    Span file;
    Error error;
    if (is_pe || is_zip ? !input_load(input, &file, &error) : !input_peek(input, 16 << 20, &file, &error))
        return FILE_UNKNOWN;
    if (is_pe || is_zip)
        return is_pe ? kind_of_pe(file) : kind_of_zip(file);
    // A log may start with any amount of other output, and a graph with a comment.
    if (mentions(input->head, "<!--") && mentions_graph(file))
        return FILE_DGML;
    return mentions(file, "JIT method ") ? FILE_JIT_LOG : FILE_UNKNOWN;
}

static void refuse(Input *input, FileKind kind, const char *wanted, const char *advice, Error *error) {
    Span file;
    Error cause;
    // A pipe that could not be loaded fails again, and says why.
    if (kind == FILE_UNKNOWN && input->loaded.data && !input_load(input, &file, error))
        return;
    bool has_cause = kind == FILE_DAMAGED_PE && input_load(input, &file, &cause) &&
                     !metadata_open_image(&(Metadata){0}, &(PeImage){0}, file, &cause);
    if (has_cause && cause.is_past_limit)
        *error = cause;
    else if (has_cause)
        error_set(error, ERROR_DAMAGED, "this is %s (%.1000s), but %s is needed; %s", kinds[kind].name, cause.message,
                  wanted, advice);
    else if (kind == FILE_UNKNOWN)
        error_set(error, ERROR_UNSUPPORTED, "aotkit does not know this kind of file; %s is needed%s", wanted,
                  memchr(input->head.data, '\0', MIN_OF(input->head.size, 4)) ? "; if it is text, save it as UTF-8"
                                                                              : "");
    else
        error_set(error, kind == FILE_DAMAGED_ZIP ? ERROR_DAMAGED : ERROR_UNSUPPORTED,
                  "this is %s, but %s is needed%s%s", kinds[kind].name, wanted, advice ? "; " : "",
                  advice ? advice : "");
    error_name_file(error, input->name);
}

void refuse_file(Input *input, FileKind kind, const char *wanted, Error *error) {
    refuse(input, kind, wanted, kinds[kind].advice, error);
}

bool open_as(Input *input, const char *path, Contents accepted, const char *wanted, FileKind *kind, Error *error) {
    if (!input_open(input, path, error))
        return false;
    FileKind found = file_kind(input);
    if (kind)
        *kind = found;
    if (file_gives(found, accepted))
        return true;
    bool is_app_to_trace = found == FILE_ASSEMBLY && (accepted & TRACE_CONTENTS);
    refuse(input, found, wanted,
           is_app_to_trace ? "to trace an app, run 'aotkit record -- dotnet App.dll'" : kinds[found].advice, error);
    input_close(input);
    return false;
}
