#include "format/mibc/mibc.h"

#include "codec/zip.h"

// About 20 million methods.
#define LARGEST_IMAGE ((uint64_t)1 << 30)

bool mibc_unpack(Span file, Buf *storage, Span *image, Error *error) {
    *image = file;
    if (!zip_has_magic(file))
        return true;
    ZipReader *zip = zip_open(file, error);
    if (!zip)
        return false;
    size_t entry = 0, count = zip_entry_count(zip);
    while (entry < count && !str_ends_with_ignoring_case(zip_entry(zip, entry).name, STR(".dll")))
        entry++;
    bool found = entry < count
                     ? zip_extract(zip, entry, LARGEST_IMAGE, storage, error)
                     : FAIL(error, ERROR_UNSUPPORTED, "the zip archive holds no .dll, so it is not a .mibc profile");
    zip_close(zip);
    *image = buf_span(storage);
    return found;
}

bool mibc_pack(Buf *out, Str file_name, Span image, Error *error) {
    Buf entry = {0};
    buf_printf(&entry, "%.*s.dll", STR_ARG(file_name));
    bool packed = zip_write_single(out, buf_cstr(&entry), image, error);
    buf_free(&entry);
    return packed;
}
