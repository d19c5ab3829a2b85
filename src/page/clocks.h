// `startup` counts from a process's launch, and the other views count from the beginning of its trace.
#pragma once

#include "page/job.h"

// Gives the launch on the trace's clock. It is 0 except in a trace of a whole machine.
int64_t page_launch_ns(const PageJob *job);
