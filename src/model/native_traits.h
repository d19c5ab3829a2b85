// What a Native AOT program shows of itself that its size report does not.
#pragma once

#include "base/compiler.h"

typedef struct NativeTraits {
    int64_t methods;
    // These count the methods that have the same code as another, and so could be folded.
    int64_t identical_methods, identical_bytes;
    bool has_server_collector;
} NativeTraits;
