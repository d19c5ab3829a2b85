// Finds out what each of the page's files is, and what to call it.
#pragma once

#include "aotkit/page.h"
#include "base/arena.h"
#include "base/buf.h"
#include "base/error.h"
#include "base/vec.h"

// Files of one family can be compared.
typedef enum Family {
    FAMILY_TRACE,
    FAMILY_MONO_LOG,
    FAMILY_SIZES,
    FAMILY_MIBC,
    FAMILY_AOTPROFILE,
    FAMILY_START,
    FAMILY_TUNING,
    FAMILY_NATIVE,
    FAMILY_COUNT
} Family;

typedef struct PageInput {
    const char *path;
    Family family;
    Str label; // the shortest end of its path that no other file of the page has
} PageInput;

// A zeroed PageInputs is empty.
typedef struct PageInputs {
    VEC(PageInput) files;
    PageInput baselines[FAMILY_COUNT]; // without a path where there is none
    Str title;
    Arena text;
} PageInputs;

// Free the inputs even after a failure.
bool page_inputs_gather(PageInputs *inputs, const char *const *files, const aotkit_page_options *options, Error *error);
bool page_inputs_have(const PageInputs *inputs, Family family);
// Adds a message. If it begins with the path of an input, the label takes the path's place.
void page_inputs_add_message(Buf *out, const PageInputs *inputs, Str message);
void page_inputs_free(PageInputs *inputs);
