// A call profile for other viewers. Output is written as it is made; a failure is kept in the sink.
#pragma once

#include "base/stream.h"
#include "model/call_profile.h"

// These two need a timeline.
void export_speedscope(const CallProfile *profile, Str title, Sink *out);
// The Trace Event format of Chromium and Perfetto.
void export_chromium(const CallProfile *profile, Sink *out);

void export_pprof(const CallProfile *profile, Sink *out);
// A line for each stack, with its samples or its nanoseconds.
void export_folded(const CallProfile *profile, bool weighs_time, Sink *out);
