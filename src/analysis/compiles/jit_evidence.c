#include "analysis/compiles/jit_evidence.h"

#include "base/map.h"

static const Compile *compile_at(const JitRun *run, size_t position) {
    return &run->compiles->list.items[run->chosen->items[position]];
}

// In an ordinary run only the methods with loops start out with counters.
bool jit_run_is_ordinary(const JitRun *run, Error *error) {
    size_t instrumented = 0;
    for (size_t i = 0; i < run->chosen->count; i++)
        instrumented += compile_at(run, i)->tier == TIER_0_INSTRUMENTED && compile_is_apps_own(compile_at(run, i));
    return !run->compiles->runs_without_images || 2 * instrumented <= run->chosen->count ||
           FAIL_IN(error, run->name, ERROR_INPUT,
                   "this run compiled every method with counters, as 'aotkit record' with the option 'profile=pgo' "
                   "does, so it does not show what an ordinary start compiles; record it without that option");
}

static NameId name_at(const JitRun *run, size_t position) {
    return compile_method(run->compiles, compile_at(run, position))->name;
}

// A log has no mark at its end. One that was cut between two compiles has nearly all of the baseline's methods up to
// some point, and next to none of a good part that follows.
static bool stops_short(const JitRun *baseline, const JitRun *run) {
    enum { NEARLY_ALL_PERCENT = 90, LEAST_MISSING = 10 };
    enum { UNMATCHED = 1, MATCHED };
    Map compiled = {0};
    for (size_t i = 0; i < run->chosen->count; i++)
        map_put(&compiled, name_at(run, i), UNMATCHED);
    size_t count = baseline->chosen->count, reached = 0, shared = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t state = map_get(&compiled, name_at(baseline, i));
        shared += state != 0;
        if (state == UNMATCHED) {
            reached = i + 1;
            map_put(&compiled, name_at(baseline, i), MATCHED);
        }
    }
    map_free(&compiled);
    return shared && count - reached >= LEAST_MISSING && 100 * reached < NEARLY_ALL_PERCENT * count &&
           100 * shared >= NEARLY_ALL_PERCENT * reached;
}

bool jit_runs_are_comparable(const JitRun *baseline, const JitRun *run, Error *error) {
    if (baseline->compiles->is_mono_log != run->compiles->is_mono_log)
        return FAIL_IN(error, baseline->name, ERROR_INPUT,
                       "it comes from a different runtime than %s; the baseline of a Mono log must be a log, and that "
                       "of a trace must be a trace",
                       run->name);
    if (baseline->compiles->runs_without_images && !run->compiles->runs_without_images)
        return FAIL_IN(error, baseline->name, ERROR_INPUT,
                       "this run used no ReadyToRun code, not even the framework's, and %s did; record the baseline "
                       "the same way, without DOTNET_ReadyToRun=0",
                       run->name);
    // Without the starts of compiles, those that tracing caused may pass for the app's.
    if (!baseline->compiles->has_times && run->compiles->has_times && baseline->chosen->count)
        return FAIL_IN(error, baseline->name, ERROR_INPUT, "it was recorded with fewer events than %s; %s", run->name,
                       ADVICE_OR(baseline->compiles->advice, for_compiles, "record both with 'aotkit record'"));
    return !run->compiles->is_mono_log || !stops_short(baseline, run) ||
           FAIL_IN(error, run->name, ERROR_INPUT,
                   "it follows %s for a while and then stops, so the log was probably cut short; record it again, or "
                   "make it the baseline if the app now does less",
                   baseline->name);
}
