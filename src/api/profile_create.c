#include "api/profile.h"

static bool add_trace(aotkit_profile *profile, const char *path, const aotkit_create_options *options) {
    Context *context = profile->context;
    // Each trace has its own set, since two may have run different builds of one assembly.
    AssemblySet *assemblies = assemblies_new(context->ids);
    TraceFile trace = {0};
    bool added = assemblies_add_references(assemblies, options->references, &context->error) &&
                 trace_file_open(&trace, path, &context->error) &&
                 trace_profile_import(context->ids, assemblies, &trace, &profile->model, &profile->left_out,
                                      &context->warnings, &context->error);
    trace_file_close(&trace);
    assemblies_free(assemblies);
    return added;
}

aotkit_profile *aotkit_profile_create(aotkit_context *context, const char *const *traces,
                                      const aotkit_create_options *options) {
    aotkit_profile *profile = profile_handle_new(context);
    profile->is_from_traces = true;
    bool created = true;
    for (; created && *traces; traces++)
        created = add_trace(profile, *traces, options ? options : &(aotkit_create_options){0});
    return profile_if(created, profile);
}
