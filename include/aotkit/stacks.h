/* Reports where a traced program's time goes, from the stack samples in the trace. A pattern is a regular expression,
 * and is matched against a frame's label, such as "Module!Namespace.Type.Method(int)". */
#ifndef AOTKIT_STACKS_H
#define AOTKIT_STACKS_H

#include "trace.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum aotkit_samples {
    AOTKIT_SAMPLES_MANAGED, /* running managed code; for a kernel's samples, running any code */
    AOTKIT_SAMPLES_ALL,
    AOTKIT_SAMPLES_EXTERNAL /* waiting, or in native code */
} aotkit_samples;

typedef enum aotkit_frame_group {
    AOTKIT_FRAMES_BY_METHOD,
    AOTKIT_FRAMES_BY_TYPE,
    AOTKIT_FRAMES_BY_NAMESPACE,
    AOTKIT_FRAMES_BY_MODULE,
    AOTKIT_FRAMES_BY_THREAD,
    AOTKIT_FRAMES_BY_PROCESS
} aotkit_frame_group;

typedef struct aotkit_stack_options {
    size_t size; /* see "Options" in core.h */

    aotkit_trace_scope scope;
    aotkit_samples samples;
    aotkit_frame_group by;
    /* Show a method's precompiled, unoptimised (tier 0) and optimised (tier 1) code apart. */
    bool code_kinds;
    /* Keep only the samples that have a frame which matches `focus`, and none which matches `ignore`. */
    const char *const *focus, *const *ignore;
    /* The frames that match these patterns are removed, and their time goes to their callers. */
    const char *const *folds;
    /* These choose the names that are shown. In a tree or an export, the time of the other frames goes to their
     * callers. */
    const char *const *includes, *const *excludes;
    /* Keep the runtime's frames in which threads stop for the sampler. Their time is otherwise their callers'.
     * This also keeps the frames that set up tracing, which are otherwise shown as one. */
    bool sampler_frames;
    const char *process_name; /* chooses the process of an ETW trace by its name */
    /* These are the app's and the runtime's assemblies, which name the ReadyToRun code in an ETW trace. */
    const char *const *references;
} aotkit_stack_options;

/* Reports a row for each method or group, ranked by its own time, or with `by_total` by its time with all that it
 * calls. */
AOTKIT_API aotkit_report *aotkit_top(aotkit_context *context, const char *trace, const aotkit_stack_options *options,
                                     bool by_total);

typedef struct aotkit_tree_options {
    size_t size; /* see "Options" in core.h */

    /* Set at most one of these, to a pattern for the methods at the root. */
    const char *callers_of, *callees_of;
    /* These limits leave out the calls that take the least time. */
    double least_percent;
    size_t depth, rows;
} aotkit_tree_options;

/* Reports a row for each path of calls, with its "depth". A row is followed by the rows under it. */
AOTKIT_API aotkit_report *aotkit_tree(aotkit_context *context, const char *trace, const aotkit_stack_options *options,
                                      const aotkit_tree_options *tree);

typedef enum aotkit_stack_format {
    AOTKIT_SPEEDSCOPE,
    AOTKIT_CHROMIUM,
    AOTKIT_PPROF,
    AOTKIT_FOLDED,     /* weighed in samples */
    AOTKIT_FOLDED_TIME /* weighed in nanoseconds */
} aotkit_stack_format;

/* Writes the samples for another viewer, to a file or to standard output if `output` is NULL. */
AOTKIT_API bool aotkit_convert(aotkit_context *context, const char *trace, const aotkit_stack_options *options,
                               aotkit_stack_format format, const char *output);

#ifdef __cplusplus
}
#endif
#endif
