// The options that the views of a trace share.
#pragma once

#include "aotkit/stacks.h"
#include "cli/options.h"

// clang-format off
#define SCOPE_OPTIONS \
    {"from", 0, "TIME", "start at this time since the trace began, such as 250ms, 1.5s or 2m"}, \
    {"until", 0, "TIME", "stop at this time"}, \
    {"thread", 0, "ID", "read only the thread with this id" REPEATS}, \
    PROCESS_OPTION

#define STACK_OPTIONS \
    {"samples", 0, "managed|all|external", \
     "which samples to use: those in managed code (the default), all, or those waiting or in native code"}, \
    {"by", 0, "method|type|namespace|assembly|thread|process|module", \
     "what a frame stands for (default: method); module is the same as assembly"}, \
    {"code-kind", 0, NULL, "show a method's precompiled, unoptimised (tier 0) and optimised (tier 1) code apart"}, \
    {"sampler-frames", 0, NULL, \
     "show the runtime's PollGC frames, where threads stop to be sampled, instead of adding their time to the " \
     "caller, and those that set up tracing"}, \
    SCOPE_OPTIONS, \
    REFERENCE_OPTION("for an ETW trace, the assemblies that name its precompiled code"), \
    {"focus", 0, "REGEX", "keep only the samples whose stack has a frame that matches" REPEATS}, \
    {"ignore", 0, "REGEX", "drop the samples whose stack has a frame that matches" REPEATS}, \
    {"fold", 0, "REGEX", "give the time of the frames that match to their callers" REPEATS}, \
    {"include", 0, "REGEX", "show only the names that match" REPEATS}, \
    {"exclude", 0, "REGEX", "hide the names that match" REPEATS}
// clang-format on

// Reads the value of --launch, which may be NULL, into the form that aotkit_jit_options takes.
bool cli_launch(Invocation *call, const char *value, size_t *launch);
// Both functions make the scope point into `threads`, which the caller frees.
bool cli_trace_scope(Invocation *call, aotkit_trace_scope *scope, const char **process_name, U64Vec *threads);
bool cli_stack_options(Invocation *call, aotkit_stack_options *options, U64Vec *threads);
