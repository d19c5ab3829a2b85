// Takes the cost of tracing out of a recorded start.
#pragma once

#include "analysis/starts/pace.h"

// Shrinks each section of the start to the time that it took in the light recordings, and keeps the sum of those times
// in `paced_ns`. It then scales the costs so that they add up to the untraced time.
void remove_overhead(Start *start, const Pace *pace, int64_t untraced_ns);
