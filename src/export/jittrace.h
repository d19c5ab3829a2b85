// Writes a .jittrace: a line for each method, from which a program can prepare it through reflection.
#pragma once

#include "base/buf.h"
#include "model/profile.h"

typedef struct JitTraceStyle {
    bool sorted, shows_times;
} JitTraceStyle;

// `first_use_ns` runs beside the profile's methods. Returns how many methods reflection has no name for.
size_t jittrace_export(Buf *out, const Identities *ids, const Profile *profile, const int64_t *first_use_ns,
                       JitTraceStyle style);
