#include "native/proving.h"

#include "engine/faults.h"
#include "engine/footprint.h"
#include "engine/runs.h"
#include "engine/timing.h"
#include "import/roots/derivations.h"
#include "native/compiler.h"
#include "tune/build.h"
#include "tune/toolchain.h"

enum { MOST_COMPILATIONS = 6, DEFAULT_ROUNDS = 10 };

// A trace also shows the exceptions that the program catches and says nothing of. A program that is built without
// EventSource support, or that dies at once, gives none.
static bool add_exceptions(Conversion *conversion, Buf *messages) {
    Trial *trial = conversion->trial;
    Error *error = &conversion->context->error;
    bool are_seen = !json_is_false(app_setting(conversion, "System.Diagnostics.Tracing.EventSource.IsSupported"));
    for (size_t scenario = 0; are_seen && scenario < trial->scenarios.count; scenario++) {
        if (!build_trace(trial, &conversion->program, scenario, PRESET_EXCEPTIONS) && error->code != ERROR_INPUT)
            return false;
        are_seen = !error->code && add_traced_exceptions(messages, conversion->program.trace, error);
    }
    *error = (Error){0};
    if (!are_seen && !conversion->program.rejection)
        warnings_add(&conversion->context->warnings, "exceptions_unseen", 1,
                     "the program could not be traced, as when the app turns EventSource off; if the app catches an "
                     "exception about missing code and goes on as usual, aotkit has not seen it");
    return true;
}

// The files outside the app's folder are the user's real ones, so a program that differs must not write them last.
static bool undo_if_rejected(Conversion *conversion) {
    Trial *trial = conversion->trial;
    for (size_t scenario = 0; conversion->program.rejection && scenario < trial->scenarios.count; scenario++)
        if (!build_run(trial, trial_original(trial), scenario, &(int64_t){0}))
            return false;
    return true;
}

// Rejects a program that lacks code, even if the app goes on as if nothing had happened.
static bool try_program(Conversion *conversion) {
    enum { LONGEST_QUOTE = 400 };
    Trial *trial = conversion->trial;
    Build *program = &conversion->program;
    Buf messages = {0};
    trial->failures.count = 0;
    build_start_afresh(trial, program);
    // The second pass shows which of the program's lines and files are the same in every run.
    bool tried = run_scenarios(trial, 0) && (program->rejection || run_scenarios(trial, 0)) &&
                 build_check_output(trial, program) && add_exceptions(conversion, &messages);
    for (size_t i = 0; i < trial->failures.count; i++)
        add_failure_log(&messages, &trial->failures.items[i]);
    Str lack = add_missing_roots(&conversion->finder, buf_str(&messages), program->rejection != NULL);
    if (lack.size && !program->rejection)
        build_reject(trial, program, 0, "it lacks code",
                     TRIAL_TEXT(trial, "it threw \"%.*s\"", (int)MIN_OF(lack.size, (size_t)LONGEST_QUOTE), lack.data));
    conversion->messages_log = tried && program->rejection && messages.size
                                   ? trial_keep_log(trial, "exceptions.log", buf_span(&messages))
                                   : NULL;
    buf_free(&messages);
    return tried && undo_if_rejected(conversion);
}

static bool check_accepted(Conversion *conversion) {
    Trial *trial = conversion->trial;
    if (!conversion->program.rejection)
        return true;
    Failure failure = {0};
    for (size_t i = trial->failures.count; i--;)
        if (trial->failures.items[i].build == conversion->program.name)
            failure = trial->failures.items[i];
    trial->failures.count = 0;
    return FAIL_IN(&conversion->context->error, trial->app.folder, ERROR_INPUT,
                   "the native program does not behave as the app does, so it was not delivered: %s%s%s. %s",
                   failure.evidence, conversion->messages_log ? "; the exceptions that it threw are in " : "",
                   conversion->messages_log ? conversion->messages_log : "",
                   conversion->options.is_lean ? "Try again without the option 'is_lean'"
                                               : "Look for the cause among the obstacles that the option 'only_checks' "
                                                 "lists, or use 'aotkit tune'");
}

static void warn_of_unrepeated_work(Trial *trial) {
    for (size_t scenario = 0; scenario < trial->scenarios.count; scenario++) {
        Str file = file_written_only_at_first(&trial_original(trial)->behaviours[scenario].files);
        if (file.size)
            warnings_add(&trial->context->warnings, "not_repeated", 1,
                         "only the app's first run wrote %s, so that work was neither recorded nor compared; if it "
                         "matters, give the app an input that it does not change",
                         path_file_name(file).data);
    }
}

bool make_working_program(Conversion *conversion) {
    size_t roots;
    do {
        roots = conversion->roots.all.count;
        if (!compile_program(conversion) || !try_program(conversion))
            return false;
    } while (conversion->roots.all.count > roots && conversion->compilations < MOST_COMPILATIONS);
    warn_of_unrepeated_work(conversion->trial);
    return check_accepted(conversion);
}

// The full build goes between the original and the program, where a tuning expects it.
static bool add_full_build(Conversion *conversion) {
    Trial *trial = conversion->trial;
    Candidate *full = candidate_new(&conversion->baselines, &build_kinds[BUILD_FULL]);
    trial->builds.items[1] = &full->build;
    trial->builds.items[2] = &conversion->program;
    return toolchain_get_compiler(&conversion->baselines) && candidate_compile(&conversion->baselines, full);
}

bool measure_program(Conversion *conversion) {
    Trial *trial = conversion->trial;
    trial->watches_files = false;
    return add_full_build(conversion) &&
           time_builds(trial, trial->request.runs ? trial->request.runs : DEFAULT_ROUNDS) &&
           measure_footprints(trial, true) && undo_if_rejected(conversion) && check_accepted(conversion);
}
