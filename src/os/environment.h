// Environment variables in UTF-8, which getenv does not give on Windows.
#pragma once

#include "base/arena.h"

// NULL if it is not set.
const char *environment_value(Arena *arena, const char *name);
