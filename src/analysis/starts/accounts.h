// Charges the critical path of a start to causes and to the app's calls.
#pragma once

#include "model/start_timeline.h"

// Surroundings are what only the program that launched the app can know. Zeroed ones tell nothing.
typedef struct Surroundings {
    int64_t host_ns;     // from the launch until the trace began
    int64_t requests_ns; // when the client began its requests, on the trace's clock
    int64_t exit_ns;     // from the end of the trace until the process had gone
} Surroundings;

// `start` begins zeroed.
void account_for_start(Start *start, const StartTimeline *timeline, Surroundings surroundings);
// `mean` begins zeroed. The starts must have equal wall times, and the mean then has that too.
void average_starts(Start *mean, const Start *const *starts, size_t count);
