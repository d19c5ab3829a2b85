// The report of a tuning, and its output folder.
#include "api/tune/tuning.h"

#include "aotkit/page.h"
#include "base/text.h"
#include "export/msbuild.h"
#include "os/output.h"
#include "os/tree.h"

enum { NAME, BYTES, ADDED, JITTED, MEDIAN, LOW, HIGH, BUILD, CHOSEN, VERDICT, COLUMN_COUNT };

static const Column columns[COLUMN_COUNT] = {
    {"name", "Build", UNIT_TEXT, 0},
    {"bytes", "Size", UNIT_BYTES, COLUMN_DATA_ONLY},
    {"added_bytes", "Added", UNIT_BYTES, COLUMN_CHANGE},
    {"jitted_methods", "JITted", UNIT_COUNT, 0},
    {"median_ns", "Start-up", UNIT_NANOSECONDS, 0},
    {"low_ns", "95% from", UNIT_NANOSECONDS, 0},
    {"high_ns", "to", UNIT_NANOSECONDS, 0},
    {"build_ns", "Compiling", UNIT_NANOSECONDS, 0},
    {"chosen", "Chosen", UNIT_BOOL, COLUMN_DATA_ONLY},
    {"verdict", "Against full ReadyToRun", UNIT_TEXT, 0},
};

static Str in_words(Tuning *tuning, Estimate difference, int64_t baseline_ns) {
    if (estimate_may_be_zero(difference))
        return STR("no measurable difference");
    int64_t sign = difference.median < 0 ? -1 : 1;
    return arena_printf(&tuning->arena, "%.0f%% %s, by %s (%s to %s)",
                        100.0 * (double)(sign * difference.median) / (double)baseline_ns,
                        sign < 0 ? "faster" : "slower", text_duration(sign * difference.median).text,
                        text_duration(sign < 0 ? -difference.high : difference.low).text,
                        text_duration(sign < 0 ? -difference.low : difference.high).text);
}

static Str verdict_of(Tuning *tuning, const Candidate *candidate, const Outcome *outcome) {
    const Candidate *full = full_of(tuning);
    size_t runs = tuning->options.runs;
    if (candidate->rejection)
        return arena_printf(&tuning->arena, "rejected: %s", candidate->rejection);
    Str verdict = STR("-");
    if (candidate != full && !full->rejection)
        verdict = in_words(tuning, estimate_difference(candidate->timings.items, full->timings.items, runs),
                           estimate_median(full->timings.items, runs).median);
    return arena_printf(&tuning->arena, "%s%s", verdict.data,
                        candidate == outcome->chosen                     ? "; chosen"
                        : candidate->budgeted_bytes > tuning->most_bytes ? "; over the budget"
                                                                         : "");
}

static void add_row(Tuning *tuning, Report *report, const Candidate *candidate, const Outcome *outcome) {
    Cell *row = report_add_row(report);
    row[NAME] = cell_text(report, str_from(candidate->name));
    row[BYTES] = cell_count(candidate->bytes);
    row[ADDED] = cell_integer((int64_t)candidate->bytes - (int64_t)original_of(tuning)->bytes);
    row[BUILD] = cell_integer(candidate->build_ns);
    row[CHOSEN] = cell_integer(candidate == outcome->chosen);
    row[VERDICT] = cell_text(report, verdict_of(tuning, candidate, outcome));
    if (candidate->rejection)
        return;
    Estimate time = estimate_median(candidate->timings.items, tuning->options.runs);
    row[JITTED] = cell_count(candidate->jitted_count);
    row[MEDIAN] = cell_integer(time.median);
    row[LOW] = cell_integer(time.low);
    row[HIGH] = cell_integer(time.high);
}

Report *tuning_report(Tuning *tuning, const Outcome *outcome) {
    const Candidate *chosen = outcome->chosen, *original = original_of(tuning);
    Report *report = report_new("tune");
    report->shows_all_rows = true;
    report_summarize(report, "chosen", "Chosen", UNIT_TEXT, cell_text(report, str_from(chosen->name)));
    report_summarize(report, "median_ns", "Start-up", UNIT_NANOSECONDS, cell_integer(outcome->chosen_ns.median));
    report_summarize(report, "original_ns", NULL, UNIT_NANOSECONDS, cell_integer(outcome->original_ns.median));
    report_summarize(report, "against_original", "Against the original", UNIT_TEXT,
                     cell_text(report, in_words(tuning, outcome->against_original, outcome->original_ns.median)));
    if (!full_of(tuning)->rejection) {
        report_summarize(report, "full_ns", NULL, UNIT_NANOSECONDS, cell_integer(outcome->full_ns.median));
        report_summarize(report, "against_full", "Against full ReadyToRun", UNIT_TEXT,
                         cell_text(report, in_words(tuning, outcome->against_full, outcome->full_ns.median)));
    }
    report_summarize(report, "jitted_methods", "JITted methods", UNIT_COUNT, cell_count(chosen->jitted_count));
    report_summarize(report, "bytes", "Size", UNIT_BYTES, cell_count(chosen->bytes));
    report_summarize_as(report, (Column){"growth_percent", "Growth", UNIT_PERCENT, COLUMN_CHANGE},
                        cell_percent((double)chosen->bytes - (double)original->bytes, (double)original->bytes));
    report_summarize(report, "runs", NULL, UNIT_COUNT, cell_count(tuning->options.runs));
    report_summarize(report, "output", "Output", UNIT_TEXT, cell_text(report, str_from(tuning->options.output)));
    report_add_columns(report, columns, COLUMN_COUNT);
    for (size_t i = 0; i < tuning->candidates.count; i++)
        add_row(tuning, report, tuning->candidates.items[i], outcome);
    return report;
}

static const char *path_in(Tuning *tuning, const char *folder, const char *name) {
    return arena_printf(&tuning->arena, "%s/%s", folder, name).data;
}

// The runs may have left logs and caches in the candidate's folder, so the output starts from the input again.
static bool assemble_app(Tuning *tuning, const Candidate *chosen, const char *folder) {
    Error *error = &tuning->context->error;
    const char *composite =
        arena_printf(&tuning->arena, "%s.r2r.dll", name_text(tuning->context->ids, tuning->app.entry).data).data;
    bool done = path_copy_tree(tuning->app.folder, folder, error) &&
                (!chosen->recipe.is_composite ||
                 path_copy_tree(path_in(tuning, chosen->folder, composite), path_in(tuning, folder, composite), error));
    for (size_t i = 0; done && i < tuning->app.assemblies.count; i++) {
        const char *file = tuning->app.assemblies.items[i].file;
        if (!chosen->is_compiled[i])
            continue;
        path_remove_tree(path_in(tuning, folder, file));
        done = path_copy_tree(path_in(tuning, chosen->folder, file), path_in(tuning, folder, file), error);
    }
    return done;
}

static bool write_msbuild(Tuning *tuning, const Candidate *chosen, const char *path) {
    Words excluded = {0};
    for (size_t i = 0; i < tuning->app.assemblies.count; i++)
        if (!chosen->is_compiled[i] && !tuning->app.assemblies.items[i].is_precompiled &&
            tuning->app.assemblies.items[i].is_top_level)
            VEC_PUSH(&excluded, tuning->app.assemblies.items[i].file);
    Buf text = {0};
    msbuild_export(&text, chosen->recipe, name_text(tuning->context->ids, tuning->app.entry), PROFILE_NAME,
                   excluded.items, excluded.count);
    bool written = output_write_file(path, buf_span(&text), &tuning->context->error);
    buf_free(&text);
    VEC_FREE(&excluded);
    return written;
}

static void leave_out_if_over_budget(Tuning *tuning, const char *folder, const char *path) {
    if (path_bytes(folder) <= tuning->most_bytes)
        return;
    path_remove_tree(path);
    tuning_say(tuning, "%s is left out: it would pass the budget", path + strlen(folder) + 1);
}

// The app is worth delivering without its page. The page's own warnings are about our scratch files, and stay in it.
static void write_page(Tuning *tuning, const Candidate *chosen, const char *json, const char *path) {
    Context *context = aotkit_context_new();
    const char *files[] = {json, chosen->trace, chosen->profile ? chosen->profile_path : NULL, NULL};
    if (!aotkit_write_page(context, files,
                           &(aotkit_page_options){.title = name_text(tuning->context->ids, tuning->app.entry).data},
                           path))
        warnings_add(&tuning->context->warnings, "no_page", 1, "tune.html was not written: %s", context->error.message);
    aotkit_context_free(context);
}

static bool add_results(Tuning *tuning, const Candidate *chosen, const Report *report, const char *folder) {
    Context *context = tuning->context;
    const char *results = path_in(tuning, folder, RESULTS_FOLDER), *json = path_in(tuning, results, "tune.json");
    const char *page = path_in(tuning, results, "tune.html");
    bool done =
        path_make_folder(results, &context->error) &&
        (!chosen->profile || aotkit_profile_save(chosen->profile, path_in(tuning, results, PROFILE_NAME))) &&
        (chosen == original_of(tuning) || write_msbuild(tuning, chosen, path_in(tuning, results, "tune.props"))) &&
        aotkit_report_write(context, report, AOTKIT_JSON, AOTKIT_ALL_ROWS, json);
    if (!done)
        return false;
    write_page(tuning, chosen, json, page);
    leave_out_if_over_budget(tuning, folder, page);
    leave_out_if_over_budget(tuning, folder, json);
    return true;
}

// The old output is moved aside only once the new one is whole, and comes back if that cannot take its place.
bool deliver(Tuning *tuning, const Candidate *chosen, const Report *report) {
    Error *error = &tuning->context->error;
    const char *folder = path_in(tuning, tuning->scratch, "output"),
               *old = path_in(tuning, tuning->scratch, "replaced");
    bool exists = path_kind(tuning->output) != PATH_ABSENT;
    if (!assemble_app(tuning, chosen, folder) || !add_results(tuning, chosen, report, folder) ||
        !check_output_folder(tuning) || (exists && !path_move(tuning->output, old, error)))
        return false;
    if (path_move(folder, tuning->output, error))
        return true;
    if (exists)
        path_move(old, tuning->output, &(Error){0});
    return false;
}
