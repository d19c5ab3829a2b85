#include "aotkit/record.h"

#include "api/context.h"
#include "base/text.h"
#include "collect/traced_launch.h"
#include "import/trace_file.h"
#include "os/output.h"
#include "os/paths.h"

_Static_assert((int)AOTKIT_RECORD_CPU == (int)PRESET_CPU, "the public profiles mirror the presets");

// Reads the trace back, so that a loss or a cut is reported while recording again is still easy.
static bool inspect(Context *context, const char *path, aotkit_recording *recording) {
    TraceFile trace;
    if (!trace_file_open(&trace, path, &context->error))
        return false;
    while (nettrace_next(trace.reader))
        recording->events++;
    recording->bytes = trace.input.size;
    bool sound = trace_file_finish(&trace, &context->warnings);
    trace_file_close(&trace);
    return sound;
}

static bool runs_the_sdk(const char *const *command) {
    static const char *const verbs[] = {"run", "test", "watch"};
    for (size_t i = 0; command[1] && i < COUNT_OF(verbs); i++)
        if (str_equal(path_stem(str_from(command[0])), STR("dotnet")) && strcmp(command[1], verbs[i]) == 0)
            return true;
    return false;
}

static bool check_options(const aotkit_record_options *options, Error *error) {
    if (!options->output || !options->command || !options->command[0] || options->profile > AOTKIT_RECORD_CPU)
        return FAIL(error, ERROR_USAGE, "recording needs an output file, a command and a known profile");
    if (strcmp(options->output, "-") == 0)
        return FAIL(error, ERROR_USAGE,
                    "standard output belongs to the program; write the trace to a file or a named pipe");
    if (runs_the_sdk(options->command))
        return FAIL(error, ERROR_USAGE,
                    "'dotnet %s' would trace the SDK, which starts the app as a child; build the app, then record "
                    "'dotnet App.dll'",
                    options->command[1]);
    return check_output_is_no_input(options->output, options->command, error);
}

bool aotkit_record(aotkit_context *context, const aotkit_record_options *options, aotkit_recording *recording) {
    *recording = (aotkit_recording){.exit_status = -1};
    Output output;
    if (!check_options(options, &context->error) || !output_open(&output, options->output, &context->error))
        return false;
    Recording run;
    bool recorded = record_program(options->command, preset_of((PresetKind)options->profile), &output.sink, &run,
                                   &context->error) &&
                    output_commit(&output, &context->error);
    output_discard(&output);
    recording->exit_status = run.exit_status;
    if (recorded && run.other_runtimes)
        warnings_add(&context->warnings, "other_runtimes", run.other_runtimes,
                     "%s started %s; only the first is in the trace", options->command[0],
                     text_plural(run.other_runtimes + 1, ".NET program").text);
    return recorded && (path_kind(options->output) != PATH_FILE || inspect(context, options->output, recording));
}
