// What an app has or does already, which decides the advice that fits it.
#pragma once

#include <stdint.h>

enum {
    APP_IS_TUNED = 1 << 0,
    APP_IS_PRECOMPILED = 1 << 1, // its entry assembly has ReadyToRun code
    APP_IGNORES_IMAGES = 1 << 2, // the runtime used no ReadyToRun code at all
    APP_IS_UNTIERED = 1 << 3,    // the JIT optimizes each method at its first call
    APP_NEEDS_JIT = 1 << 4,      // it builds assemblies as it runs, or uses a library that Native AOT cannot serve
    APP_HAS_COMPILED_MODEL = 1 << 5,
    APP_CREATES_SCHEMA = 1 << 6,  // EF Core then builds its whole model, even if there is a compiled one
    APP_IS_ON_FRAMEWORK = 1 << 7, // It runs on .NET Framework, for which aotkit compiles nothing.
    FRAMEWORK_TRAITS = APP_IS_ON_FRAMEWORK | APP_NEEDS_JIT,
};

// A set of the APP_ flags.
typedef uint32_t AppTraits;
