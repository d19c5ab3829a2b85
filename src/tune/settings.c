#include "tune/settings.h"

#include "base/suggest.h"
#include "engine/runs.h"
#include "engine/timing.h"
#include "preload/host_files.h"
#include "tune/build.h"
#include "tune/recording.h"

// Most settings gain a few percent, which fewer rounds cannot show.
enum { DEFAULT_ROUNDS = 20 };

static const char *setting_names(Trial *trial) {
    const char *names = runtime_settings[0].name;
    for (size_t i = 1; i < RUNTIME_SETTING_COUNT; i++)
        names = TRIAL_TEXT(trial, "%s|%s", names, runtime_settings[i].name);
    return names;
}

bool read_named_settings(Tuning *tuning) {
    Trial *trial = tuning->trial;
    Error *error = &tuning->context->error;
    for (const char *const *name = tuning->options.settings; name && *name; name++) {
        int index = 0;
        if (!choose_word(*name, setting_names(trial), "the option 'settings'", &index, error))
            return false;
        if (runtime_settings[index].variable)
            return FAIL(error, ERROR_USAGE, "an app's files cannot hold the setting %s; put %s in its environment",
                        *name, runtime_settings[index].variable);
        tuning->named_settings |= 1u << index;
    }
    return (!tuning->named_settings && !tuning->options.tries_settings) || app_has_settings(&trial->app) ||
           FAIL_IN(
               error, trial->app.folder, ERROR_INPUT,
               "settings go into %s.runtimeconfig.json, which is missing or cannot be read; remove any comment in it",
               trial->app.name.data);
}

// Gives NULL on failure.
static Candidate *add_variant(Tuning *tuning, Candidate *base, SettingSet added) {
    Candidate *variant = candidate_new(tuning, base->kind);
    variant->base = base;
    variant->settings = base->settings | added;
    variant->build.name = base->build.name;
    buf_add_span(&variant->preload_list, buf_span(&base->preload_list));
    for (size_t i = 0; i < RUNTIME_SETTING_COUNT; i++) {
        if (!has_setting(added, i))
            continue;
        variant->build.name = TRIAL_TEXT(tuning->trial, "%s + %s", variant->build.name, runtime_settings[i].name);
        variant->build.variable = runtime_settings[i].variable;
    }
    return candidate_compile(tuning, variant) ? variant : NULL;
}

static void note_outcome(Tuning *tuning, size_t index, const Build *tried, const Build *delivered) {
    const RuntimeSetting *setting = &runtime_settings[index];
    SettingOutcome *outcome = &tuning->setting_outcomes[index];
    if (tried->rejection) {
        outcome->text = TRIAL_TEXT(tuning->trial, "the app behaves differently: %s", tried->rejection);
        return;
    }
    Estimate difference = timed_difference(tried, delivered);
    outcome->is_timed = true;
    outcome->gain_ns = -difference.median;
    outcome->text = describe_timed_difference(tuning->trial, tried, delivered).data;
    if (difference.high < 0)
        outcome->text = TRIAL_TEXT(tuning->trial, "%s; but %s%s%s", outcome->text, setting->cost,
                                   setting->variable ? "; set " : "", setting->variable ? setting->variable : "");
}

// Each setting is tried by itself, on top of the build that is delivered.
static bool time_with_settings(Tuning *tuning, Candidate *delivered) {
    Trial *trial = tuning->trial;
    Candidate *tried[RUNTIME_SETTING_COUNT] = {0};
    for (size_t i = 0; tuning->options.tries_settings && i < RUNTIME_SETTING_COUNT; i++)
        if (!has_setting(delivered->settings, i) && !app_has_setting(&trial->app, &runtime_settings[i]) &&
            !(tried[i] = add_variant(tuning, delivered, 1u << i)))
            return false;
    size_t rounds = tuning->options.runs             ? tuning->options.runs
                    : tuning->options.tries_settings ? DEFAULT_ROUNDS
                                                     : trial_original(trial)->timings.count;
    forget_timings(trial);
    if (!run_scenarios(trial, 1) || !time_builds(trial, rounds))
        return false;
    for (size_t i = 0; i < RUNTIME_SETTING_COUNT && !delivered->build.rejection; i++) {
        if (tried[i]) {
            note_outcome(tuning, i, &tried[i]->build, &delivered->build);
            candidate_drop(tuning, tried[i]);
        }
    }
    return true;
}

Candidate *apply_settings(Tuning *tuning, Candidate *chosen) {
    if (tuning->named_settings &&
        (!(chosen = add_variant(tuning, chosen, tuning->named_settings)) || !candidate_record(tuning, chosen)))
        return NULL;
    if ((tuning->named_settings || tuning->options.tries_settings) && !chosen->build.rejection &&
        !time_with_settings(tuning, chosen))
        return NULL;
    return chosen;
}

void summarize_settings(Tuning *tuning, Report *report) {
    for (size_t i = 0; i < RUNTIME_SETTING_COUNT; i++) {
        const RuntimeSetting *setting = &runtime_settings[i];
        SettingOutcome outcome = tuning->setting_outcomes[i];
        if (has_setting(tuning->named_settings, i))
            outcome.text = TRIAL_TEXT(tuning->trial, "applied, so %s", setting->cost);
        if (outcome.text)
            report_summarize(report, setting->key, setting->title, UNIT_TEXT,
                             cell_text(report, str_from(outcome.text)));
        if (outcome.is_timed)
            report_summarize(report, setting->gain_key, NULL, UNIT_NANOSECONDS, cell_integer(outcome.gain_ns));
    }
}
