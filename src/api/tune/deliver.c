// The output folder of a tuning.
#include "api/tune/tuning.h"

#include "aotkit/page.h"
#include "base/text.h"
#include "export/msbuild.h"
#include "os/input.h"
#include "os/output.h"
#include "os/tree.h"

static bool have_same_bytes(const char *first, const char *second) {
    Input inputs[2] = {0};
    Span bytes[2];
    Error unreadable;
    bool same = input_open(&inputs[0], first, &unreadable) && input_load(&inputs[0], &bytes[0], &unreadable) &&
                input_open(&inputs[1], second, &unreadable) && input_load(&inputs[1], &bytes[1], &unreadable) &&
                str_equal(span_as_str(bytes[0]), span_as_str(bytes[1]));
    input_close(&inputs[0]);
    input_close(&inputs[1]);
    return same;
}

// If the app was published again meanwhile, the output would mix two builds.
static bool check_unchanged(Tuning *tuning, const char *copy) {
    for (size_t i = 0; i < tuning->app.assemblies.count; i++) {
        const char *file = tuning->app.assemblies.items[i].file;
        if (!have_same_bytes(tuning_path(tuning, copy, file), tuning_path(tuning, original_of(tuning)->folder, file)))
            return FAIL_IN(&tuning->context->error, tuning_path(tuning, tuning->app.folder, file), ERROR_INPUT,
                           "it changed while the app was being tuned; tune it again");
    }
    return true;
}

// The runs may have left logs and caches in the candidate's folder, so the output starts from the input again.
static bool assemble_app(Tuning *tuning, const Candidate *chosen, const char *folder) {
    Error *error = &tuning->context->error;
    const char *composite =
        arena_printf(&tuning->arena, "%s.r2r.dll", name_text(tuning->context->ids, tuning->app.entry).data).data;
    bool done = path_copy_tree(tuning->app.folder, folder, error) && check_unchanged(tuning, folder) &&
                (!chosen->recipe.is_composite || path_copy_tree(tuning_path(tuning, chosen->folder, composite),
                                                                tuning_path(tuning, folder, composite), error));
    for (size_t i = 0; done && i < tuning->app.assemblies.count; i++) {
        const char *file = tuning->app.assemblies.items[i].file;
        if (!chosen->is_compiled[i])
            continue;
        path_remove_tree(tuning_path(tuning, folder, file));
        done = path_copy_tree(tuning_path(tuning, chosen->folder, file), tuning_path(tuning, folder, file), error);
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
    // The profile of an app that came precompiled lists only what that left to the JIT.
    Recipe recipe = chosen->recipe;
    recipe.keeps_the_rest = tuning->app.has_precompiled && !recipe.is_composite;
    msbuild_export(&text, recipe, name_text(tuning->context->ids, tuning->app.entry), PROFILE_NAME, excluded.items,
                   excluded.count);
    bool written = output_write_file(path, buf_span(&text), &tuning->context->error);
    buf_free(&text);
    VEC_FREE(&excluded);
    return written;
}

static void leave_out_if_over_budget(Tuning *tuning, const char *folder, const char *path) {
    if (path_bytes(folder) <= tuning->most_bytes)
        return;
    path_remove_tree(path);
    warnings_add(&tuning->context->warnings, "left_out", 1, "%s is left out: it would pass the budget",
                 path + strlen(folder) + 1);
}

// The app is worth delivering without its page. The page's own warnings are about our scratch files, and stay in it.
static void write_page(Tuning *tuning, const Candidate *chosen, const char *json, const char *path) {
    Context *context = aotkit_context_new();
    const char *files[] = {json, chosen->trace, chosen->profile ? chosen->profile_path : NULL, NULL};
    aotkit_page_options options = {.title = name_text(tuning->context->ids, tuning->app.entry).data,
                                   .hides_folders = true};
    if (!aotkit_write_page(context, files, &options, path))
        warnings_add(&tuning->context->warnings, "no_page", 1, "tune.html was not written: %s", context->error.message);
    aotkit_context_free(context);
}

static bool add_results(Tuning *tuning, const Candidate *chosen, const Report *report, const char *folder) {
    Context *context = tuning->context;
    const char *results = tuning_path(tuning, folder, RESULTS_FOLDER),
               *json = tuning_path(tuning, results, "tune.json");
    const char *page = tuning_path(tuning, results, "tune.html");
    bool done =
        path_make_folder(results, &context->error) &&
        (!chosen->profile || aotkit_profile_save(chosen->profile, tuning_path(tuning, results, PROFILE_NAME))) &&
        (chosen == original_of(tuning) || write_msbuild(tuning, chosen, tuning_path(tuning, results, "tune.props"))) &&
        aotkit_report_write(context, report, AOTKIT_JSON, AOTKIT_ALL_ROWS, json);
    if (!done)
        return false;
    write_page(tuning, chosen, json, page);
    leave_out_if_over_budget(tuning, folder, page);
    leave_out_if_over_budget(tuning, folder, json);
    // Only the app itself can have added bytes since it was measured.
    uint64_t bytes = path_bytes(folder);
    return bytes <= tuning->most_bytes ||
           FAIL_IN(&context->error, tuning->app.folder, ERROR_INPUT,
                   "it grew while the app was being tuned, and the output would be %s over the budget; run tune from "
                   "another folder if the app writes to the current one",
                   text_bytes((int64_t)(bytes - tuning->most_bytes)).text);
}

// The old output is moved aside only once the new one is whole, and comes back if that cannot take its place.
bool deliver(Tuning *tuning, const Candidate *chosen, const Report *report) {
    Error *error = &tuning->context->error;
    const char *folder = tuning_path(tuning, tuning->scratch, "output"),
               *old = tuning_path(tuning, tuning->scratch, "replaced");
    tuning_stage(tuning, 0, "writing the output");
    if (!assemble_app(tuning, chosen, folder) || !add_results(tuning, chosen, report, folder) ||
        !check_output_folder(tuning))
        return false;
    bool exists = path_kind(tuning->output) != PATH_ABSENT;
    if (exists && !path_move(tuning->output, old, error))
        return false;
    if (path_move(folder, tuning->output, error))
        return true;
    tuning->keeps_scratch = exists && !path_move(old, tuning->output, &(Error){0});
    if (tuning->keeps_scratch)
        warnings_add(&tuning->context->warnings, "old_output", 1, "the old output is now in %s", old);
    return false;
}
