#include "tune/deliver.h"

#include "base/text.h"
#include "engine/delivery.h"
#include "jobs/output/report_output.h"
#include "os/files/tree.h"
#include "page/page.h"
#include "tune/project_files.h"

static void warn_of_signatures(Tuning *tuning, const Images *images) {
    const CodeAssembly *first = NULL;
    size_t count = 0, compiled = 0;
    for (size_t i = 0; images->parts && i < images->code->assemblies.count; i++) {
        const CodeAssembly *assembly = &images->code->assemblies.items[i];
        compiled += images->parts[i].image != NULL;
        if (images->parts[i].image && assembly->is_signed && !count++)
            first = assembly;
    }
    if (count)
        warnings_add(&tuning->context->warnings, "signatures_removed", count,
                     "precompiling removed the Authenticode signature of %s, such as %s; if your deployment checks "
                     "signatures, sign the output again",
                     text_plural(count, "assembly").text, first->stored_at + 1);
    // A macOS bundle's seal covers all its files.
    if (compiled &&
        (listing_find(&tuning->trial->published, "/_CodeSignature") ||
         path_kind(trial_path(tuning->trial, tuning->trial->app.folder, "../_CodeSignature")) == PATH_FOLDER))
        warnings_add(&tuning->context->warnings, "signatures_removed", 1,
                     "the app is part of a signed macOS bundle; sign the bundle again once the output is in it");
}

static void write_page(Tuning *tuning, const Candidate *chosen, const char *results, const char *path) {
    const char *files[] = {trial_path(tuning->trial, results, "tune.json"), chosen->build.trace,
                           chosen->kind->is_partial ? trial_path(tuning->trial, results, PROFILE_NAME) : NULL, NULL};
    page_write_for_output(&tuning->context->warnings, files, tuning->trial->app.name.data, path);
}

static void leave_out_if_over_budget(Tuning *tuning, Listing *listing, const char *path) {
    if (listing->bytes <= tuning->most_bytes || !listing_find(listing, path))
        return;
    listing_remove(listing, path);
    warnings_add(&tuning->context->warnings, "left_out", 1, "%s is left out, to keep the output within its size limit",
                 path + 1);
}

static bool add_results(Tuning *tuning, const Candidate *chosen, const Images *images, const Report *report,
                        Listing *listing) {
    Context *context = tuning->context;
    const char *results = trial_path(tuning->trial, tuning->trial->scratch, RESULTS_FOLDER);
    if (!write_project_files(tuning, chosen, images, results) ||
        !report_write(context, report, AOTKIT_JSON, AOTKIT_ALL_ROWS, trial_path(tuning->trial, results, "tune.json")))
        return false;
    write_page(tuning, chosen, results, trial_path(tuning->trial, results, "tune.html"));
    if (!delivery_add_results(tuning->trial, results, listing))
        return false;
    leave_out_if_over_budget(tuning, listing, RESULTS_PATH "/tune.html");
    leave_out_if_over_budget(tuning, listing, RESULTS_PATH "/tune.json");
    if (!chosen->kind->precompiles) {
        leave_out_if_over_budget(tuning, listing, RESULTS_PATH "/" PROFILE_NAME);
        leave_out_if_over_budget(tuning, listing, RESULTS_PATH "/tune.props");
    }
    return listing->bytes <= tuning->most_bytes ||
           FAIL_IN(&context->error, tuning->trial->app.folder, ERROR_INPUT,
                   "the output would be %s over its size limit, %s",
                   text_bytes((int64_t)(listing->bytes - tuning->most_bytes)).text,
                   chosen->settings ? "with the settings that were named; raise the option 'max_growth'"
                                    : "because the folder grew while the app was being tuned; tune it again");
}

static void warn_of_platform(Tuning *tuning, const Images *images) {
    if (tuning_is_foreign(tuning))
        warnings_add(&tuning->context->warnings, "other_platform", 1,
                     "the output was not run on %s; test it there, and start it with 'dotnet %s', since an executable "
                     "beside that file is for the platform that published it",
                     images->code->platform.rid, tuning->trial->app.entry_file);
}

bool deliver(Tuning *tuning, const Candidate *chosen, const Images *images, const Report *report) {
    Trial *trial = tuning->trial;
    trial_stage(trial, 0, "writing the output");
    warn_of_signatures(tuning, images);
    warn_of_platform(tuning, images);
    Listing listing = {0};
    bool done = delivery_list(trial, &images->changes, &listing) &&
                add_results(tuning, chosen, images, report, &listing) &&
                delivery_check_unchanged(trial, images->code) && delivery_put_in_place(trial, &listing);
    listing_free(&listing);
    return done;
}
