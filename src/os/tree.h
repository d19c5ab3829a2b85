// Making, copying and moving whole folders. Errors name the path.
#pragma once

#include "base/buf.h"
#include "base/error.h"

// Appends the absolute path, with links resolved. Its last parts need not exist.
bool path_resolve(Buf *out, const char *path, Error *error);
// Whether one resolved path is the other or lies below it.
bool path_is_within(Str path, Str folder);

// With its missing parents.
bool path_make_folder(const char *path, Error *error);
// Makes a new folder whose name starts with `prefix`, and appends its path.
bool path_make_unique_folder(Buf *out, const char *prefix, Error *error);
// `to` must not exist. Links become copies of what they lead to, so that nothing in the copy can change the original.
bool path_copy_tree(const char *from, const char *to, Error *error);
bool path_move(const char *from, const char *to, Error *error);
// Of a file, or of all the files in a folder and below it.
uint64_t path_bytes(const char *path);
