// Runs a candidate, traced or not, and holds its behaviour against the original's.
#include "api/tune/tuning.h"

#include "base/text.h"
#include "import/trace_compiles.h"
#include "os/output.h"
#include "os/progress.h"

static Words command_for(Tuning *tuning, const Candidate *candidate, size_t scenario) {
    Words command = {0};
    const Words *words = &tuning->scenarios.items[scenario];
    for (size_t i = 0; i < words->count; i++)
        VEC_PUSH(&command, i == tuning->app.argument
                               ? tuning_path(tuning, candidate->folder, tuning->app.started_file.data)
                               : words->items[i]);
    return command;
}

static Str last_line(Str text) {
    Str last = STR("nothing");
    while (text.size) {
        Str line = str_take_until(&text, '\n');
        last = line.size > 1 ? (Str){line.data, MIN_OF(line.size, 300)} : last;
    }
    return last;
}

// NULL if the run ended as it should.
static const char *fault_of(Tuning *tuning, const Behaviour *expected, const RunResult *result) {
    bool awaits_readiness = tuning->until.line || tuning->until.port;
    if (result->end == RUN_TIMED_OUT)
        return arena_printf(&tuning->arena, "it did not %s within %s", awaits_readiness ? "become ready" : "exit",
                            text_duration(tuning->options.timeout_ns).text)
            .data;
    if (result->end == RUN_READY)
        return NULL;
    if (awaits_readiness)
        return arena_printf(&tuning->arena, "it exited with status %d before it was ready", result->exit_status).data;
    if (expected->has_runs && expected->exit_status != result->exit_status)
        return arena_printf(&tuning->arena, "it exited with status %d instead of %d", result->exit_status,
                            expected->exit_status)
            .data;
    // A program that crashes at once starts very fast, and there is nothing to tune. On Windows its status is negative.
    bool has_crashed = (result->exit_status > 128 && result->exit_status < 160) || result->exit_status < -255;
    return has_crashed ? arena_printf(&tuning->arena, "it failed with status %d", result->exit_status).data : NULL;
}

static bool judge(Tuning *tuning, Candidate *candidate, size_t scenario, const RunResult *result, bool keeps_output) {
    const char *fault = fault_of(tuning, &original_of(tuning)->behaviours[scenario], result);
    if (fault && candidate == original_of(tuning))
        return FAIL_IN(&tuning->context->error, tuning->options.command[tuning->app.argument], ERROR_INPUT,
                       "cannot be timed: %s, having last printed %.*s%s", fault,
                       STR_ARG(last_line(buf_str(&result->streams[result->streams[1].size != 0]))),
                       result->end == RUN_TIMED_OUT
                           ? "; say where start-up ends with --until-output or --until-port, or raise --timeout"
                           : "");
    if (fault && !candidate->rejection)
        candidate->rejection = fault;
    Behaviour *behaviour = &candidate->behaviours[scenario];
    behaviour->has_runs = true;
    behaviour->exit_status = result->exit_status;
    // How much a server has printed when its port opens, or on another stream than the awaited line, is a race.
    size_t streams = !keeps_output || tuning->until.port ? 0 : tuning->until.line ? 1 : 2;
    for (size_t i = 0; i < streams; i++)
        stable_output_add(&behaviour->streams[i], buf_str(&result->streams[i]), str_from(candidate->folder));
    return true;
}

static bool run_scenario(Tuning *tuning, Candidate *candidate, size_t scenario, const Preset *preset, Sink *trace,
                         int64_t *elapsed_ns) {
    Words command = command_for(tuning, candidate, scenario);
    RunResult result = {0};
    AppRun run = {command.items, tuning->until, tuning->options.timeout_ns, preset, trace};
    bool ran = run_app(tuning->loop, &run, &result, &tuning->context->error) &&
               judge(tuning, candidate, scenario, &result, !preset);
    *elapsed_ns = result.elapsed_ns;
    progress_step();
    run_result_free(&result);
    VEC_FREE(&command);
    return ran;
}

bool candidate_run(Tuning *tuning, Candidate *candidate, size_t scenario, int64_t *elapsed_ns) {
    return run_scenario(tuning, candidate, scenario, NULL, NULL, elapsed_ns);
}

// An app may need files from outside its folder, and then no copy of it is a result.
bool check_copy_works(Tuning *tuning) {
    int status = original_of(tuning)->behaviours[0].exit_status;
    if (status == 0 || tuning->until.line || tuning->until.port)
        return true;
    Error *error = &tuning->context->error;
    RunResult result = {0};
    bool works =
        run_app(tuning->loop, &(AppRun){.command = tuning->options.command, .timeout_ns = tuning->options.timeout_ns},
                &result, error) &&
        (result.exit_status == status || FAIL_IN(error, tuning->app.folder, ERROR_INPUT,
                                                 "a copy of this folder exits with status %d, and the app itself with "
                                                 "%d; it must not need files from outside its folder",
                                                 status, result.exit_status));
    if (works)
        warnings_add(&tuning->context->warnings, "app_fails", 1,
                     "the command exits with status %d; check that this is the run to speed up", status);
    run_result_free(&result);
    return works;
}

void candidate_check_output(Tuning *tuning, Candidate *candidate) {
    for (size_t i = 0; i < 2 * tuning->scenarios.count && !candidate->rejection; i++) {
        size_t line = stable_output_differs(&original_of(tuning)->behaviours[i / 2].streams[i % 2],
                                            &candidate->behaviours[i / 2].streams[i % 2]);
        if (line)
            candidate->rejection =
                arena_printf(&tuning->arena, "line %zu of its %s differs", line, i % 2 ? "errors" : "output").data;
    }
}

static bool record_scenario(Tuning *tuning, Candidate *candidate, size_t scenario, PresetKind kind, const char *path) {
    Output output;
    int64_t elapsed_ns;
    bool recorded = output_open(&output, path, &tuning->context->error) &&
                    run_scenario(tuning, candidate, scenario, preset_of(kind), &output.sink, &elapsed_ns) &&
                    output_commit(&output, &tuning->context->error);
    output_discard(&output);
    return recorded;
}

// Warnings about our own traces would name files that the user never sees.
static bool read_methods(Tuning *tuning, const char *path, bool only_methods, Profile *profile) {
    Context *context = tuning->context;
    AssemblySet *assemblies = assemblies_new(context->ids);
    Warnings unheard = {0};
    TraceFile trace;
    TraceProfile read = {0};
    bool done = trace_file_open(&trace, path, &context->error) &&
                trace_profile_read(context->ids, assemblies, &trace, &(TraceChoice){.only_methods = only_methods},
                                   &read, &unheard, &context->error);
    for (size_t i = 0; i < read.profile.config.count; i++)
        profile_set_config(profile, context->ids, name_text(context->ids, read.profile.config.items[i].key),
                           name_text(context->ids, read.profile.config.items[i].value));
    for (size_t i = 0; i < read.profile.methods.count; i++) {
        uint32_t position = profile_add(profile, read.profile.methods.items[i]);
        if (read.profile.data.items[i])
            profile_set_data(profile, position, read.profile.data.items[i]);
    }
    trace_profile_free(&read);
    trace_file_close(&trace);
    warnings_free(&unheard);
    assemblies_free(assemblies);
    return done;
}

static void note_compile(Tuning *tuning, Candidate *candidate, const Compiles *compiles, const Compile *compile) {
    MethodId method = compile_method(compiles, compile)->identity;
    if (!method)
        return;
    profile_add(&candidate->jitted, method);
    // A thread that is put aside during a compile inflates its time, so the shortest seen is the best guess.
    uint32_t *known = map_slot(&tuning->jit_ns, method),
             spent = (uint32_t)MAX_OF(MIN_OF(compile_foreground_ns(compile), INT32_MAX), 1);
    *known = *known ? MIN_OF(*known, spent) : spent;
}

static bool read_compiles(Tuning *tuning, Candidate *candidate) {
    Context *context = tuning->context;
    CompileImport import = {.ids = context->ids, .assemblies = assemblies_new(context->ids)};
    Warnings unheard = {0};
    TraceFile trace;
    Compiles compiles = {0};
    bool done = trace_file_open(&trace, candidate->trace, &context->error) &&
                trace_import_compiles(&import, &trace, &compiles, &unheard);
    candidate->jitted_count = 0;
    for (size_t i = 0; i < compiles.list.count; i++) {
        if (compiles.list.items[i].flags & COMPILE_REPLACES_CODE)
            continue;
        candidate->jitted_count++;
        note_compile(tuning, candidate, &compiles, &compiles.list.items[i]);
    }
    compiles_free(&compiles);
    trace_file_close(&trace);
    warnings_free(&unheard);
    assemblies_free(import.assemblies);
    return done;
}

// The timed scenario goes last, so that its trace and its count are the ones that stay.
bool candidate_record(Tuning *tuning, Candidate *candidate) {
    tuning_stage(tuning, 0, "recording '%s'", candidate->name);
    for (size_t scenario = tuning->scenarios.count; scenario-- && !candidate->rejection;) {
        if (!record_scenario(tuning, candidate, scenario, PRESET_STARTUP, candidate->trace))
            return false;
        if (!candidate->rejection &&
            !(read_methods(tuning, candidate->trace, true, &candidate->ran) && read_compiles(tuning, candidate)))
            return false;
    }
    return true;
}

bool record_counts(Tuning *tuning, Profile *counted) {
    const char *path = tuning_path(tuning, tuning->scratch, "counts.nettrace");
    // With counters the app is several times slower, which is no fault of the original's.
    Behaviour behaviour = {0};
    Candidate instrumented = {.folder = original_of(tuning)->folder, .behaviours = &behaviour};
    return record_scenario(tuning, &instrumented, 0, PRESET_PGO, path) &&
           (instrumented.rejection || read_methods(tuning, path, false, counted));
}
