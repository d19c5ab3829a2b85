#include "engine/footprint.h"

#include "engine/runs.h"
#include "engine/timing.h"

enum { RUNS = 3, MOST_RUNS = 8 };

// On a busy machine a short run may be over before its memory has been read once.
static bool measure_footprint(Trial *trial, Build *build, bool with_throughput) {
    int64_t memories[RUNS], times[RUNS];
    size_t count = 0;
    bool measured = true;
    for (int run = 0; measured && !build->rejection && count < RUNS && run < MOST_RUNS; run++) {
        RunResult result = {0};
        measured = build_measure(trial, build, with_throughput && !run, &result);
        build->footprint.requests_per_second = MAX_OF(build->footprint.requests_per_second, result.requests_per_second);
        memories[count] = (int64_t)result.usage.peak_memory;
        times[count] = result.usage.processor_ns;
        count += result.usage.peak_memory != 0;
        transcript_free(&result.transcript);
    }
    if (count) {
        build->footprint.peak_memory = (uint64_t)estimate_median(memories, count).median;
        build->footprint.processor_ns = estimate_median(times, count).median;
    }
    return measured;
}

bool measure_footprints(Trial *trial, bool with_throughput) {
    with_throughput &= trial->plan.requests.count != 0;
    trial_stage(trial, RUNS * trial->builds.count, "measuring memory%s", with_throughput ? " and throughput" : "");
    for (size_t i = 0; i < trial->builds.count; i++)
        if (!measure_footprint(trial, trial->builds.items[i], with_throughput))
            return false;
    return true;
}
