#include "engine/runs.h"

#include "engine/faults.h"
#include "engine/scenarios.h"
#include "engine/watching.h"
#include "os/files/output.h"
#include "os/files/tree.h"
#include "os/threads/progress.h"

enum { OUTPUT, ERRORS, DRIVER_OUTPUT, FIRST_ANSWER };

static const char *copy_root(Trial *trial, const Build *build) { return trial_path(trial, build->home, "run"); }

// What lies in the output is removed when that is replaced.
static bool check_links_avoid_output(Trial *trial, const Listing *copy) {
    for (const Entry *entry = copy->entries.items; entry < copy->entries.items + copy->entries.count; entry++)
        if (entry->source && path_is_within(str_from(entry->source), str_from(trial->output)))
            return FAIL_IN(
                &trial->context->error, entry->source, ERROR_USAGE,
                "the app links to this, and it lies in the output, which is replaced whole; name another output");
    return true;
}

static bool list_copy(Trial *trial, Build *build, const char *path) {
    Error *error = &trial->context->error;
    build->folder = TRIAL_TEXT(trial, "%s%s", copy_root(trial, build), path);
    return path_make_folder(build->home, error) &&
           list_changed_app(&trial->app, &build->changes, &build->copy, path, error) &&
           listing_contain_links(&build->copy, trial->app.folder, path, trial->scratch, error) &&
           check_links_avoid_output(trial, &build->copy);
}

// What an earlier run wrote in the copy is undone first, so every run of every build starts from the same files.
static bool run_copy(Trial *trial, Build *build, size_t scenario, AppRun run, RunResult *result) {
    Error *error = &trial->context->error;
    if ((!build->folder && !list_copy(trial, build, "/app")) ||
        !listing_write(&build->copy, copy_root(trial, build), error))
        return false;
    Arena arena = {0};
    run.launch = scenario_launch(trial, scenario, build, &arena);
    run.plan = &trial->plan;
    run.timeout_ns = trial->request.timeout_ns;
    Snapshot before = {0};
    bool watches = trial->watches_files && !run.trace;
    bool ran = (!watches || snapshot_take(trial, build, &run.launch, &before)) &&
               run_app(trial->loop, &run, result, error) &&
               (!watches || note_written_files(trial, build, scenario, &run.launch, &before));
    snapshot_free(&before);
    progress_step();
    arena_free(&arena);
    return ran;
}

// How much a server has printed when its port opens, or on another stream than the awaited line, is a race.
static void note_texts(Trial *trial, Build *build, size_t scenario, const Transcript *transcript) {
    size_t count = FIRST_ANSWER + transcript->answers.count;
    Observation *observations = NEW_ARRAY(Observation, count);
    if (run_plan_ends_at_exit(&trial->plan)) {
        observations[OUTPUT].text = buf_str(&transcript->streams[0]);
        observations[ERRORS].text = buf_str(&transcript->streams[1]);
    } else if (!trial->plan.port) {
        observations[OUTPUT].text = (Str){transcript->streams[0].data, transcript->before_line};
    }
    observations[DRIVER_OUTPUT] = (Observation){buf_str(&transcript->driver_streams[0]), true};
    for (size_t i = 0; i < transcript->answers.count; i++)
        observations[FIRST_ANSWER + i] = (Observation){buf_str(&transcript->answers.items[i].body), true};
    behaviour_add(&build->behaviours[scenario], observations, count, str_from(build->home));
    free(observations);
}

static bool run_and_judge(Trial *trial, Build *build, size_t scenario, AppRun run, RunResult *result) {
    if (!run_copy(trial, build, scenario, run, result) || !judge_run(trial, build, scenario, result))
        return false;
    if (!run.trace && !build->rejection)
        note_texts(trial, build, scenario, &result->transcript);
    return true;
}

bool build_run(Trial *trial, Build *build, size_t scenario, int64_t *elapsed_ns) {
    RunResult result = {0};
    bool ran = run_and_judge(trial, build, scenario, (AppRun){0}, &result);
    *elapsed_ns = result.elapsed_ns;
    transcript_free(&result.transcript);
    return ran;
}

// What the app prints while it is kept busy is not compared.
bool build_measure(Trial *trial, Build *build, bool with_throughput, RunResult *result) {
    return run_copy(trial, build, 0, (AppRun){.measures_usage = true, .measures_throughput = with_throughput},
                    result) &&
           judge_run(trial, build, 0, result);
}

bool build_trace(Trial *trial, Build *build, size_t scenario, PresetKind preset) {
    Error *error = &trial->context->error;
    RunResult result = {0};
    Output output = {0};
    bool traced =
        path_make_folder(build->home, error) && output_open(&output, build->trace, error) &&
        run_and_judge(trial, build, scenario, (AppRun){.preset = preset_of(preset), .trace = &output.sink}, &result) &&
        output_commit(&output, error);
    output_discard(&output);
    transcript_free(&result.transcript);
    return traced;
}

// An app may need files from outside its folder, and then no copy of it is a result. To tell, a copy is run among links
// to all that lies around the app's folder.
static bool check_copy_works(Trial *trial, int status) {
    Error *error = &trial->context->error;
    Build *surrounded = &(Build){0};
    trial_add_build(trial, surrounded, trial_original(trial)->name);
    RunResult result = {0};
    bool works = list_copy(trial, surrounded, listing_mirror_path(&trial->arena, trial->app.folder));
    listing_add_neighbours(&surrounded->copy, trial->app.folder);
    works =
        works && run_copy(trial, surrounded, 0, (AppRun){0}, &result) &&
        (result.exit_status == status || FAIL_IN(error, trial->app.folder, ERROR_INPUT,
                                                 "a copy of this folder exits with status %d, and the app itself with "
                                                 "%d; it must not need files from outside its folder",
                                                 status, result.exit_status));
    if (works)
        warnings_add(&trial->context->warnings, "app_fails", 1,
                     "the command exits with status %d; check that this is the run to speed up", status);
    transcript_free(&result.transcript);
    trial_remove_build(trial, surrounded);
    return works;
}

// The app may know its real folder from a setting, and would then write there on every run.
static bool check_untouched(Trial *trial, const Listing *before) {
    Error *error = &trial->context->error;
    Listing after = {0};
    const char *changed;
    bool untouched = listing_add(&after, trial->app.folder, "", error) &&
                     (!(changed = listing_difference(before, &after)) ||
                      FAIL_IN(error, TRIAL_TEXT(trial, "%s%s", trial->app.folder, changed), ERROR_INPUT,
                              "this changed while a copy of the app ran, so the command or another program writes to "
                              "the app's own folder; copy the folder elsewhere, and use that copy"));
    listing_free(&after);
    return untouched;
}

bool try_original(Trial *trial) {
    bool works = true;
    for (size_t scenario = 0; works && scenario < trial->scenarios.count; scenario++) {
        Listing before = {0};
        RunResult result = {0};
        works = listing_add(&before, trial->app.folder, "", &trial->context->error) &&
                run_and_judge(trial, trial_original(trial), scenario, (AppRun){0}, &result) &&
                check_untouched(trial, &before) &&
                (scenario || result.end != RUN_EXITED || !result.exit_status || trial->request.allows_failure ||
                 check_copy_works(trial, result.exit_status));
        transcript_free(&result.transcript);
        listing_free(&before);
    }
    return works;
}

bool run_scenarios(Trial *trial, size_t first) {
    size_t count = trial->builds.count;
    if (first < trial->scenarios.count)
        trial_stage(trial, 0, "checking the scenarios");
    for (size_t scenario = first; scenario < trial->scenarios.count; scenario++)
        for (size_t i = 1; i <= count; i++)
            if (!trial->builds.items[i % count]->rejection &&
                !build_run(trial, trial->builds.items[i % count], scenario, &(int64_t){0}))
                return false;
    return true;
}

static const char *difference_in_texts(Trial *trial, const Behaviour *original, const Behaviour *other) {
    size_t observation, line = behaviour_differs(original, other, &observation);
    if (!line)
        return NULL;
    if (observation < DRIVER_OUTPUT)
        return TRIAL_TEXT(trial, "line %zu of its %s differs", line, observation == ERRORS ? "errors" : "output");
    if (observation == DRIVER_OUTPUT)
        return "the driver's output differs";
    return TRIAL_TEXT(trial, "its answer to %s differs", request_name(trial, observation - FIRST_ANSWER));
}

static const char *with_lines(Trial *trial, const Build *build, size_t scenario, const char *difference) {
    const Behaviour *original = &trial_original(trial)->behaviours[scenario], *other = &build->behaviours[scenario];
    size_t observation, line = behaviour_differs(original, other, &observation);
    return !line ? difference
                 : TRIAL_TEXT(trial, "%s: \"%.*s\" instead of \"%.*s\"", difference,
                              STR_ARG(behaviour_line(other, observation, line)),
                              STR_ARG(behaviour_line(original, observation, line)));
}

// Gives NULL if the build does what the original does.
static const char *find_difference(Trial *trial, const Build *build, size_t scenario) {
    static const char *const verbs[] = {[FILE_NOT_WRITTEN] = "does not write",
                                        [FILE_ALSO_WRITTEN] = "also writes",
                                        [FILE_DIFFERS] = "writes something else to",
                                        [FEWER_FILES] = "writes fewer files than the original, which wrote"};
    const Behaviour *original = &trial_original(trial)->behaviours[scenario], *other = &build->behaviours[scenario];
    const char *difference = difference_in_texts(trial, original, other);
    Str path;
    FileDifference files = difference ? FILES_AGREE : written_files_compare(&original->files, &other->files, &path);
    const char *doubt = files == FILE_ALSO_WRITTEN ? " (if another program wrote that file, try again without it)" : "";
    return files == FILES_AGREE ? difference : TRIAL_TEXT(trial, "it %s %s%s", verbs[files], path.data, doubt);
}

// A line that varies may have been the same in the original's few runs by chance, so the original is run more first.
bool build_check_output(Trial *trial, Build *build) {
    enum { MOST_FURTHER_RUNS = 8 };
    for (size_t scenario = 0; scenario < trial->scenarios.count && !build->rejection; scenario++) {
        const char *difference;
        while ((difference = find_difference(trial, build, scenario)) &&
               trial->scenarios.items[scenario].further_runs++ < MOST_FURTHER_RUNS)
            if (!build_run(trial, trial_original(trial), scenario, &(int64_t){0}))
                return false;
        if (difference)
            build_reject(trial, build, scenario, difference, with_lines(trial, build, scenario, difference));
    }
    return true;
}
