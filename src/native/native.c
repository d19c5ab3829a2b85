#include "native/native.h"

#include "base/suggest.h"
#include "engine/delivery.h"
#include "engine/opening.h"
#include "import/roots/derivations.h"
#include "jobs/output/report_output.h"
#include "native/compiler.h"
#include "native/layout.h"
#include "native/prospects.h"
#include "native/proving.h"
#include "native/rehearsal.h"
#include "native/roots_folder.h"
#include "native/summary.h"
#include "os/files/tree.h"
#include "page/page.h"
#include "tune/search.h"

static bool check_host_options(Trial *trial) {
    for (size_t i = 1; i < trial->app.argument; i++)
        if (choice_index(str_from(trial->app.command.items[i]),
                         "--runtimeconfig|--depsfile|--additional-deps|--additionalprobingpath") >= 0)
            return FAIL(
                &trial->context->error, ERROR_USAGE,
                "a native program is made from the files in the app's folder alone; start the app without dotnet's %s",
                trial->app.command.items[i]);
    return true;
}

static bool study_app(Conversion *conversion) {
    Trial *trial = conversion->trial;
    if (!trial_read_request(trial) || !check_host_options(trial) ||
        !read_root_sources(conversion->context, conversion->options.roots, (const char *[]){trial->app.folder, NULL},
                           &conversion->usage, &conversion->roots, NULL) ||
        !trial_begin(trial) || !add_original(&conversion->baselines))
        return false;
    conversion->settings = host_file_read(str_from(trial->app.folder), trial->app.name, "runtimeconfig");
    const Entry *unread =
        listing_find(&trial->published, TRIAL_TEXT(trial, "/%s.runtimeconfig.json", trial->app.name.data));
    if (!conversion->settings && unread)
        return FAIL_IN(&conversion->context->error, unread->source, ERROR_DAMAGED,
                       "these settings cannot be read; remove any comment, and any key that comes twice");
    conversion->settings = conversion->settings ? conversion->settings : json_object();
    app_files_list(&conversion->files, &trial->app, &trial->runtime.platform);
    if (!check_app_kind(conversion) || !(conversion->options.only_checks || check_linker(conversion)) ||
        !rehearse(conversion))
        return false;
    int64_t started = clock_nanoseconds();
    survey_obstacles(conversion);
    conversion->analysis_ns += clock_nanoseconds() - started;
    return true;
}

static bool prepare_program(Conversion *conversion) {
    Trial *trial = conversion->trial;
    int64_t started = clock_nanoseconds();
    trial_stage(trial, 0, "finding what reflection needs");
    finder_open(&conversion->finder, conversion->context->ids, code_of(conversion), &conversion->usage,
                &conversion->roots);
    conversion->finder.is_lean = conversion->options.is_lean;
    add_foreseen_roots(&conversion->finder, &trial->app);
    conversion->results = trial_path(trial, trial->scratch, RESULTS_FOLDER);
    conversion->project = trial_path(trial, trial->scratch, "project");
    trial_add_build(trial, &conversion->program, "Native AOT");
    bool prepared = write_project(conversion) && lay_out_program(conversion);
    conversion->analysis_ns += clock_nanoseconds() - started;
    return prepared;
}

static bool keep_compiled(Conversion *conversion, const char *ending) {
    Trial *trial = conversion->trial;
    return path_move(compiled_file(conversion, ending),
                     TRIAL_TEXT(trial, "%s/%s%s", conversion->results, trial->app.name.data, ending),
                     &conversion->context->error);
}

// The reports are also the inputs of the page.
static bool write_results(Conversion *conversion, const Report *report) {
    Trial *trial = conversion->trial;
    Report *obstacles = obstacles_report(conversion), *coverage = coverage_report(conversion);
    const Report *reports[] = {report, obstacles, coverage};
    const char *files[] = {trial_path(trial, conversion->results, "native.json"),
                           trial_path(trial, conversion->results, "obstacles.json"),
                           trial_path(trial, conversion->results, "coverage.json"),
                           TRIAL_TEXT(trial, "%s/%s.mstat", conversion->results, trial->app.name.data), NULL};
    bool written = true;
    for (size_t i = 0; written && i < COUNT_OF(reports); i++)
        written = report_write(conversion->context, reports[i], AOTKIT_JSON, AOTKIT_ALL_ROWS, files[i]);
    if (written)
        page_write_for_output(&conversion->context->warnings, files, trial->app.name.data,
                              trial_path(trial, conversion->results, "native.html"));
    report_free(obstacles);
    report_free(coverage);
    return written;
}

static bool deliver(Conversion *conversion, const Report *report) {
    Trial *trial = conversion->trial;
    trial_stage(trial, 0, "writing the output");
    Listing listing = {0};
    bool done = delivery_list(trial, &conversion->program.changes, &listing) && keep_compiled(conversion, ".mstat") &&
                (!conversion->options.keeps_graph || keep_compiled(conversion, ".scan.dgml.xml")) &&
                write_results(conversion, report) && delivery_add_results(trial, conversion->results, &listing) &&
                delivery_check_unchanged(trial, code_of(conversion)) && delivery_put_in_place(trial, &listing);
    listing_free(&listing);
    return done;
}

static Report *convert(Conversion *conversion) {
    if (!study_app(conversion))
        return NULL;
    if (conversion->options.only_checks)
        return obstacles_report(conversion);
    if (!check_nothing_blocks(conversion) || !prepare_program(conversion) || !make_working_program(conversion) ||
        !measure_program(conversion))
        return NULL;
    Report *report = conversion_report(conversion);
    return report_if(deliver(conversion, report), report);
}

Report *convert_app(Context *context, const aotkit_native_options *options) {
    Trial trial = {.context = context, .request = TRIAL_REQUEST_OF("native", options), .watches_files = true};
    trial.request.has_no_output = options->only_checks;
    Conversion conversion = {.context = context,
                             .trial = &trial,
                             .options = *options,
                             .baselines = {.context = context, .trial = &trial, .most_bytes = UINT64_MAX}};
    Report *report = convert(&conversion);
    trial_stop(&trial);
    // The logs of runs that led to a working program are of no use to anyone.
    if (report && trial.logs && !trial.failures.count)
        path_remove_tree(trial.logs);
    if (conversion.program.name)
        trial_remove_build(&trial, &conversion.program);
    finder_close(&conversion.finder);
    tuning_free(&conversion.baselines);
    trial_close(&trial);
    json_decref(conversion.settings);
    app_files_free(&conversion.files);
    usage_free(&conversion.usage);
    roots_free(&conversion.roots);
    VEC_FREE(&conversion.obstacles);
    return report;
}
