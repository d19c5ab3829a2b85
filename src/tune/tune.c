#include "tune/tune.h"

#include "engine/footprint.h"
#include "engine/opening.h"
#include "tune/build.h"
#include "tune/deliver.h"
#include "tune/measure.h"
#include "tune/search.h"
#include "tune/settings.h"
#include "tune/summary.h"
#include "tune/toolchain.h"

static bool read_growth(const char *text, double *percent, Error *error) {
    char *end;
    *percent = strtod(text, &end);
    return (end != text && !end[*end == '%'] && *percent >= 0 && *percent <= 1e6) ||
           FAIL(error, ERROR_USAGE, "the option 'max_growth' takes a percentage such as 30%%, not '%s'", text);
}

static bool read_options(Tuning *tuning) {
    const char *limit = tuning->options.max_growth;
    double growth = 0;
    if (tuning->options.preload < AOTKIT_PRELOAD_AUTO || tuning->options.preload > AOTKIT_PRELOAD_NEVER)
        return FAIL(&tuning->context->error, ERROR_USAGE, "the option 'preload' takes an aotkit_preload");
    if ((limit && !read_growth(limit, &growth, &tuning->context->error)) || !trial_read_request(tuning->trial))
        return false;
    uint64_t bytes = tuning->trial->published.bytes;
    tuning->most_bytes = limit ? bytes + (uint64_t)((double)bytes * growth / 100) : UINT64_MAX;
    return read_named_settings(tuning) && toolchain_check_options(tuning);
}

// The runs that follow the choice can still reject a build, and so can a setting that the user named.
static bool check_chosen(Tuning *tuning, const Candidate *chosen) {
    return !chosen->build.rejection || FAIL_IN(&tuning->context->error, tuning->trial->app.folder, ERROR_INPUT,
                                               "'%s' does not behave as the app does, so it was not delivered: %s",
                                               chosen->build.name, chosen->build.rejection);
}

static Report *tune(Tuning *tuning) {
    if (!read_options(tuning) || !trial_begin(tuning->trial))
        return NULL;
    Candidate *chosen = search_candidates(tuning) ? measure_candidates(tuning) : NULL;
    if (!chosen || !(chosen = apply_settings(tuning, chosen)) || !measure_footprints(tuning->trial, false))
        return NULL;
    const Images *delivery = check_chosen(tuning, chosen) ? candidate_delivery(tuning, chosen) : NULL;
    if (!delivery)
        return NULL;
    Report *report = tuning_report(tuning, chosen, delivery);
    return report_if(deliver(tuning, chosen, delivery, report), report);
}

Report *tune_app(Context *context, const aotkit_tune_options *options) {
    Trial trial = {.context = context, .request = TRIAL_REQUEST_OF("tune", options)};
    Tuning tuning = {.context = context, .trial = &trial, .options = *options};
    Report *report = tune(&tuning);
    trial_stop(&trial);
    tuning_free(&tuning);
    trial_close(&trial);
    return report;
}
