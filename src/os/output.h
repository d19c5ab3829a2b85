// A file that appears whole or not at all: it is written beside its target and renamed into place.
// Standard output, pipes and devices are written directly.
#pragma once

#include "base/stream.h"

typedef struct Output {
    Sink sink;
    char *name; // for messages
    bool is_terminal;

    int descriptor;
    char *target, *temporary;
} Output;

// NULL or "-" is standard output. The Output must not move until it is closed. Errors name the file.
bool output_open(Output *output, const char *path, Error *error);
// Flushes, closes and renames. On failure the old file is intact.
bool output_commit(Output *output, Error *error);
// Closes and leaves the old file. Does nothing after output_commit, or to a zeroed Output.
void output_discard(Output *output);

bool output_write_file(const char *path, Span content, Error *error);

// For a program's main: when a signal or exit() ends the process, unfinished files are removed first.
void output_clean_up_on_exit(void);
