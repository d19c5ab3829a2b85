// The executable of a single-file app (PublishSingleFile): a native host, then the app's files, then their list.
#pragma once

#include "base/buf.h"
#include "base/error.h"
#include "base/vec.h"

typedef struct BundledFile {
    Str path; // within the app
    Span stored;
    uint64_t size;
    bool is_compressed;
} BundledFile;

typedef VEC(BundledFile) BundledFiles;

// Adds the bundle's assemblies, which point into `file`. Any other file fails with ERROR_UNSUPPORTED.
bool bundle_list_assemblies(Span file, BundledFiles *assemblies, Error *error);
// The content may lie in `storage`, which starts empty and which the caller frees.
bool bundle_extract(const BundledFile *file, Buf *storage, Span *content, Error *error);
