#include "jobs/stacks/call_profiles.h"

#include "analysis/stacks/stack_filters.h"
#include "base/text.h"
#include "events/trace_scope.h"
#include "import/symbols/precompiled_names.h"
#include "import/traces/machine_processes.h"
#include "import/traces/trace_stacks.h"

static Grouping grouping_of(aotkit_frame_group group) {
    switch (group) {
    case AOTKIT_FRAMES_BY_TYPE: return BY_TYPE;
    case AOTKIT_FRAMES_BY_NAMESPACE: return BY_NAMESPACE;
    case AOTKIT_FRAMES_BY_MODULE: return BY_ASSEMBLY;
    case AOTKIT_FRAMES_BY_THREAD: return BY_THREAD;
    case AOTKIT_FRAMES_BY_PROCESS: return BY_PROCESS;
    default: return BY_METHOD;
    }
}

static bool read_samples(Context *context, TraceFile *trace, const SampleSelection *selection,
                         const aotkit_stack_options *options, AssemblySet *assemblies, CallProfile *profile) {
    TraceStacks stacks;
    trace_stacks_gather(&stacks, &trace->source, selection);
    PrecompiledNames *names = precompiled_names_new(context->ids, assemblies, trace->input.name);
    stacks.precompiled = precompiled_namer(names);
    bool read = trace_file_finish(trace, &context->warnings);
    if (read)
        trace_stacks_finish(&stacks, options->code_kinds, trace->input.name, profile, &context->warnings);
    precompiled_names_finish(names, &context->warnings);
    trace_stacks_free(&stacks);
    return read &&
           (profile->stacks.threads.count ||
            FAIL_IN(&context->error, trace->input.name, ERROR_INPUT, "the trace has no stack samples%s; %s",
                    trace->source.format->processes && trace->source.header->process_id ? " of this process" : "",
                    TRACE_ADVICE(&trace->source, for_samples,
                                 "record one with 'aotkit record' and the option 'profile=cpu'")));
}

static bool read_profile(Context *context, const char *path, const SampleSelection *selection,
                         const aotkit_stack_options *options, CallProfile *profile) {
    TraceFile trace = {0};
    AssemblySet *assemblies = assemblies_new(context->ids);
    bool read = assemblies_add_references(assemblies, options->references, &context->error) &&
                trace_file_open_for(&trace, path, GIVES_SAMPLES, &context->error) &&
                trace_choose_process(&trace, options->scope.process, options->process_name,
                                     options->by == AOTKIT_FRAMES_BY_PROCESS ? ALL_PROCESSES : THE_DOTNET_PROCESS,
                                     &context->warnings) &&
                read_samples(context, &trace, selection, options, assemblies, profile);
    trace_file_close(&trace);
    assemblies_free(assemblies);
    return read;
}

static void narrow(Context *context, const char *path, const aotkit_stack_options *options, const NameFilter *through,
                   const NameFilter *unfolded, CallProfile *profile) {
    if (options->samples != AOTKIT_SAMPLES_ALL)
        stacks_keep_state(profile, options->samples == AOTKIT_SAMPLES_MANAGED);
    if (!options->sampler_frames) {
        stacks_drop_sampler_frames(profile);
        stacks_fold_tracing_set_up(profile);
    }
    bool only_waits = options->samples == AOTKIT_SAMPLES_MANAGED && !profile->running_samples && profile->other_samples;
    stacks_keep_passing_through(profile, through);
    if (only_waits)
        warnings_add(
            &context->warnings, "no_samples_shown", 1,
            "%s: no sample is in managed code; the option 'samples=all' shows the %s waiting or in native code", path,
            text_plural(profile->other_samples, "sample").text);
    else if (!profile->stacks.runs.count)
        warnings_add(&context->warnings, "no_samples_shown", 1,
                     "%s: no sample passes the filters; to list the threads, run 'aotkit top' with the option "
                     "'by=thread' and the option 'samples=all'",
                     path);
    stacks_keep_frames(profile, unfolded);
    stacks_group_frames(profile, grouping_of(options->by));
}

bool load_call_profile(Context *context, const char *path, const aotkit_stack_options *options, bool keeps_timeline,
                       CallProfile *profile) {
    *profile = (CallProfile){0};
    SampleSelection selection = {.only_running = options->samples == AOTKIT_SAMPLES_MANAGED,
                                 .keeps_timeline = keeps_timeline};
    NameFilter through = {0}, unfolded = {0};
    bool loaded = scope_from_public(&options->scope, &selection.scope, &context->error) &&
                  name_filter_compile(&through, options->focus, options->ignore, &context->error) &&
                  name_filter_compile(&unfolded, NULL, options->folds, &context->error) &&
                  read_profile(context, path, &selection, options, profile);
    if (loaded)
        narrow(context, strcmp(path, "-") == 0 ? "standard input" : path, options, &through, &unfolded, profile);
    name_filter_free(&through);
    name_filter_free(&unfolded);
    return loaded;
}
