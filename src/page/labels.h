// Names files and apps for people, from their paths.
#pragma once

#include "base/arena.h"

typedef struct LabelledPath {
    const char *path;
    Str *label;
} LabelledPath;

// Sets each label to the shortest end of its path that tells it from the others. Where that cannot be done, or where
// folders are hidden, later labels get a number. `text` holds them.
void label_paths(const LabelledPath *paths, size_t count, bool hides_folders, Arena *text);
// Gives the name of the one project or app in a folder, and otherwise that of the folder or file itself.
Str name_of_app(const char *path, Arena *text);
