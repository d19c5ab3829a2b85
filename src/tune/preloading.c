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

// Gives a build that is not compiled yet, or NULL on failure.
static Candidate *add_candidate(Tuning *tuning, Candidate *base, const PreloadPlan *plan, Watching watching) {
    Candidate *candidate = candidate_new(tuning, base->kind);
    candidate->base = base;
    candidate->build.name = TRIAL_TEXT(tuning->trial, "%s + preloading", base->build.name);
    ListSettings settings = {tuning->trial->runtime.major, watching == WATCHES_LIST, &tuning->generics};
    return preload_list_write(&candidate->preload_list, tuning->context->ids, &tuning->code, plan, settings,
                              &tuning->context->error)
               ? candidate
               : NULL;
}

// The events of type loads slow the app down, so the build's own recording does not have them, and is kept.
static bool record_plan(Tuning *tuning, Build *build, PreloadPlan *plan) {
    Context *context = tuning->context;
    const char *kept = build->trace;
    const char *trace = build->trace = trial_path(tuning->trial, build->home, "loads.nettrace");
    LoadOrder order = {0};
    trial_stage(tuning->trial, 0, "recording what '%s' loads", build->name);
    bool done = build_trace(tuning->trial, build, 0, PRESET_NATIVE) &&
                (build->rejection || load_order_read(&order, context->ids, &tuning->code, trace, &context->error));
    build->trace = kept;
    preload_plan_make(plan, context->ids, &tuning->code, &order);
    VEC_FREE(&order.loads);
    return done;
}

// The precompiled generics touch other things than the JIT's code does, so the plan must be recorded with them.
static bool record_plan_with_generics(Tuning *tuning, Candidate *base, PreloadPlan *plan) {
    Candidate *recorded = add_candidate(tuning, base, &(PreloadPlan){0}, WATCHES_NOTHING);
    if (!recorded)
        return false;
    recorded->build.variable = PRELOAD_RECORDING_VARIABLE;
    bool done = candidate_compile(tuning, recorded) && record_plan(tuning, &recorded->build, plan);
    candidate_drop(tuning, recorded);
    return done;
}

static void describe(Tuning *tuning, const PreloadPlan *plan, Watching watching) {
    tuning->preloading =
        TRIAL_TEXT(tuning->trial, "%s types and methods%s", text_count((int64_t)plan->steps.count).text,
                   watching == WATCHES_LIST ? "; the app lists its assemblies, so it loads its own itself" : "");
}

// Sets `made` unless the recording gives too few steps.
static bool try_preloading(Tuning *tuning, Candidate *base, Watching watching, Candidate **made) {
    PreloadPlan plan = {0};
    bool done = tuning->generics.library.size ? record_plan_with_generics(tuning, base, &plan)
                                              : record_plan(tuning, &base->build, &plan);
    *made = NULL;
    if (done && plan.steps.count >= (tuning->options.preload == AOTKIT_PRELOAD_ALWAYS ? 1 : FEWEST_STEPS)) {
        describe(tuning, &plan, watching);
        *made = add_candidate(tuning, base, &plan, watching);
        done = *made && candidate_compile(tuning, *made) && candidate_record(tuning, *made);
    }
    preload_plan_free(&plan);
    return done;
}

bool add_preloading_candidate(Tuning *tuning) {
    Candidate *base = choose_candidate(tuning);
    Watching watching = app_watching(tuning->context->ids, &original_of(tuning)->ran);
    tuning->why_no_preloading = tuning->options.preload == AOTKIT_PRELOAD_NEVER
                                    ? "it was turned off"
                                    : obstacle_to_preloading(tuning, base, watching);
    if (tuning->why_no_preloading)
        return true;
    Candidate *made;
    if (!generics_choose(&tuning->generics, tuning->context->ids, &tuning->code, &base->jitted,
                         &tuning->context->error) ||
        !try_preloading(tuning, base, watching, &made))
        return false;
    // It may be only the generics that do not fit the size limit, or do not work.
    if (tuning->generics.library.size && choose_candidate(tuning) != made) {
        if (made)
            candidate_drop(tuning, made);
        generics_free(&tuning->generics);
        if (!try_preloading(tuning, base, watching, &made))
            return false;
    }
    tuning->why_no_preloading = made ? NULL : "the app loads too little to gain from it";
    return true;
}
