#include "tune/preloading.h"

#include "base/text.h"
#include "engine/runs.h"
#include "model/preloading.h"
#include "preload/hook_image.h"
#include "preload/host_files.h"
#include "preload/list_file.h"
#include "preload/signs.h"
#include "tune/build.h"
#include "tune/choose.h"
#include "tune/recording.h"

// The hook costs the main thread a few milliseconds, which a shorter list does not win back.
enum { FEWEST_STEPS = 1500 };

// Gives NULL if nothing is in the way.
static const char *obstacle_to_preloading(Tuning *tuning, const Candidate *base, Watching watching) {
    Trial *trial = tuning->trial;
    if (!hook_image_size)
        return "this aotkit was built without the .NET SDK, and so lacks the start-up hook";
    if (trial->runtime.major < FIRST_RUNTIME_THAT_PRELOADS)
        return TRIAL_TEXT(trial, "it needs .NET %d or later", FIRST_RUNTIME_THAT_PRELOADS);
    if (!trial->runtime.is_tiered)
        return "tiered compilation is off";
    if (!app_takes_hooks(&trial->app))
        return "the app's runtimeconfig.json does not allow start-up hooks, as is usual after trimming";
    if (watching == WATCHES_LOADS)
        return "the app handles AppDomain.AssemblyLoad, and would get that event too early or on another thread";
    return base == original_of(tuning) || base->kind->is_partial ? "no build with full ReadyToRun can be delivered"
                                                                 : NULL;
}

// The events of type loads slow the app down, so the base's own recording does not have them, and is kept.
static bool record_plan(Tuning *tuning, Candidate *base, PreloadPlan *plan) {
    Context *context = tuning->context;
    const char *kept = base->build.trace;
    const char *trace = base->build.trace = trial_path(tuning->trial, base->build.home, "loads.nettrace");
    LoadOrder order = {0};
    trial_stage(tuning->trial, 0, "recording what '%s' loads", base->build.name);
    bool done = build_trace(tuning->trial, &base->build, 0, PRESET_NATIVE) &&
                (base->build.rejection || load_order_read(&order, context->ids, &tuning->code, trace, &context->error));
    base->build.trace = kept;
    preload_plan_make(plan, context->ids, &tuning->code, &order);
    VEC_FREE(&order.loads);
    return done;
}

static bool add_candidate(Tuning *tuning, Candidate *base, const PreloadPlan *plan, Watching watching) {
    Candidate *candidate = candidate_new(tuning, base->kind);
    candidate->base = base;
    candidate->build.name = TRIAL_TEXT(tuning->trial, "%s + preloading", base->build.name);
    tuning->preloading =
        TRIAL_TEXT(tuning->trial, "%s types and methods%s", text_count((int64_t)plan->steps.count).text,
                   watching == WATCHES_LIST ? "; the app lists its assemblies, so it loads its own itself" : "");
    return preload_list_write(&candidate->preload_list, tuning->context->ids, &tuning->code, plan,
                              (ListSettings){tuning->trial->runtime.major, watching == WATCHES_LIST},
                              &tuning->context->error) &&
           candidate_compile(tuning, candidate) && candidate_record(tuning, candidate);
}

bool add_preloading_candidate(Tuning *tuning) {
    Candidate *base = choose_candidate(tuning);
    Watching watching = app_watching(tuning->context->ids, &original_of(tuning)->ran);
    tuning->why_no_preloading = tuning->options.preload == AOTKIT_PRELOAD_NEVER
                                    ? "it was turned off"
                                    : obstacle_to_preloading(tuning, base, watching);
    if (tuning->why_no_preloading)
        return true;
    PreloadPlan plan = {0};
    bool done = record_plan(tuning, base, &plan);
    if (plan.steps.count < (tuning->options.preload == AOTKIT_PRELOAD_ALWAYS ? 1 : FEWEST_STEPS))
        tuning->why_no_preloading = "the app loads too little to gain from it";
    else
        done = done && add_candidate(tuning, base, &plan, watching);
    preload_plan_free(&plan);
    return done;
}
