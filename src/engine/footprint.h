// Measures the memory, the processor time and the throughput of a trial's builds.
#pragma once

#include "engine/trial.h"

// Sets the footprint of each build that is not rejected. Throughput needs requests, and takes six seconds a build.
bool measure_footprints(Trial *trial, bool with_throughput);
