// How `diff` compares files of one family. Each file NAME.c in api/diff/ defines `const Differ differ_NAME`, and
// the build lists them.
#pragma once

#include "aotkit/diff.h"
#include "api/context.h"
#include "import/file_kind.h"

typedef struct DiffSide {
    const char *path;
    Input input; // a differ may take it over; zeroed for a folder
    FileKind kind;
} DiffSide;

typedef struct Differ {
    FileKinds kinds; // any two of these can be compared
    bool (*compare)(Context *context, DiffSide *before, DiffSide *after, const aotkit_diff_options *options,
                    Report *report);
} Differ;

// Ends in NULL.
extern const Differ *const all_differs[];
