// One run of crossgen2, unless an earlier one has made the same image.
#pragma once

#include "collect/jobs.h"
#include "tune/tuning.h"

// Zero-fill it and set the first group.
typedef struct Compilation {
    const AppCode *code;
    const CodeAssembly *assembly; // it need not be one of the code's; NULL for the framework's composite image
    Recipe recipe;
    Profile profile;
    U32Vec own_lenders; // the app's assemblies from which it borrows too, as NameIds; the caller keeps them

    const char *folder; // holds the image, under its assembly's file name
    Job job;            // it has no command if the image is there already

    uint64_t key, identity;
    unsigned number;
} Compilation;

// Finds the image, or else prepares the job that makes it.
bool compilation_prepare(Tuning *tuning, Compilation *compilation);
// Call once its job has succeeded.
void compilation_keep(Tuning *tuning, const Compilation *compilation);
// The image of an assembly that was compiled, or with NULL the composite image.
const char *compilation_image(Tuning *tuning, const Compilation *compilation, const CodeAssembly *assembly);
