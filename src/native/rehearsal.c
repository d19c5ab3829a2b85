#include "native/rehearsal.h"

#include "engine/faults.h"
#include "engine/runs.h"
#include "import/obstacles/blockers.h"
#include "os/files/output.h"
#include "os/files/tree.h"

static bool turn_off_dynamic_code(Conversion *conversion, Build *build) {
    Trial *trial = conversion->trial;
    Error *error = &conversion->context->error;
    json_t *settings = json_deep_copy(conversion->settings);
    json_t *change = json_pack("{s:{s:{s:b}}}", "runtimeOptions", "configProperties", DYNAMIC_CODE_SETTING, false);
    json_object_update_recursive(settings, change);
    char *text = json_dumps(settings, 0);
    const char *name = TRIAL_TEXT(trial, "/%s.runtimeconfig.json", trial->app.name.data);
    const char *path = TRIAL_TEXT(trial, "%s%s", build->home, name);
    VEC_PUSH(&build->changes, (FileChange){.path = name, .content = path});
    bool written = path_make_folder(build->home, error) && output_write_file(path, str_as_span(str_from(text)), error);
    free(text);
    json_decref(change);
    json_decref(settings);
    return written;
}

// Stacks make a recording slow, so they are taken only once there is something to explain.
static bool find_blockers(Conversion *conversion, Build *build) {
    Trial *trial = conversion->trial;
    trial_stage(trial, 0, "finding out what stands in the way");
    conversion->obstacles.count = 0;
    for (size_t scenario = 0; scenario < trial->scenarios.count; scenario++)
        if (!build_trace(trial, build, scenario, PRESET_CAUSES) ||
            (!read_blockers(&conversion->obstacles, conversion->context->ids, code_of(conversion), build->trace,
                            &conversion->context->error) &&
             !build->rejection))
            return false;
    return true;
}

// Warnings about our own traces would name files that the user never sees.
static bool read_trace(Conversion *conversion, const Build *build) {
    Context *context = conversion->context;
    Warnings unheard = {0};
    int64_t started = clock_nanoseconds();
    bool read = usage_add_trace(&conversion->usage, context->ids, build->trace, NULL, &unheard, &context->error) &&
                read_blockers(&conversion->obstacles, context->ids, code_of(conversion), build->trace, &context->error);
    conversion->analysis_ns += clock_nanoseconds() - started;
    warnings_free(&unheard);
    return read;
}

static bool record(Conversion *conversion, Build *build) {
    Trial *trial = conversion->trial;
    trial_stage(trial, 0, "recording the app without dynamic code");
    for (size_t scenario = 0; scenario < trial->scenarios.count; scenario++)
        if (!build_trace(trial, build, scenario, PRESET_NATIVE) ||
            (!read_trace(conversion, build) && !build->rejection))
            return false;
    return build->rejection || conversion->obstacles.count ||
           (run_scenarios(trial, 0) && build_check_output(trial, build));
}

// An app that dies of an exception loses the end of its trace, but prints the stack.
static void find_blockers_in_log(Conversion *conversion, const Failure *failure) {
    Identities *ids = conversion->context->ids;
    Buf log = {0};
    Obstacles calls = {0};
    add_failure_log(&log, failure);
    if (str_find(buf_str(&log), STR(" System.Reflection.Emit.")) >= 0)
        find_obstacles(&calls, ids, code_of(conversion), &(Profile){0});
    for (Obstacle *call = calls.items; call < calls.items + calls.count; call++) {
        Method method = method_get(ids, call->method);
        Str frame =
            arena_printf(&conversion->trial->arena, "%s.%s", name_text(ids, type_get(ids, method.owner).name).data,
                         name_text(ids, method.name).data);
        call->state = OBSTACLE_BLOCKS;
        call->what = ids_name(ids, str_from(obstacle_titles[OBSTACLE_EMIT]));
        if (call->kind == OBSTACLE_EMIT && str_find(buf_str(&log), frame) >= 0)
            obstacles_add(&conversion->obstacles, *call);
    }
    VEC_FREE(&calls);
    buf_free(&log);
}

static bool explain(Conversion *conversion, Build *build, size_t first_failure) {
    Trial *trial = conversion->trial;
    if (!build->rejection && !conversion->obstacles.count)
        return true;
    const char *failure = build->rejection ? trial->failures.items[first_failure].evidence : NULL;
    if (!find_blockers(conversion, build))
        return false;
    if (failure)
        find_blockers_in_log(conversion, &trial->failures.items[first_failure]);
    // An app that went on as usual after Reflection.Emit was refused has a fallback.
    size_t kept = 0;
    for (size_t i = 0; i < conversion->obstacles.count; i++)
        if (failure || conversion->obstacles.items[i].kind != OBSTACLE_EMIT)
            conversion->obstacles.items[kept++] = conversion->obstacles.items[i];
    conversion->obstacles.count = kept;
    if (kept && trial->logs)
        path_remove_tree(trial->logs);
    return kept || !failure ||
           FAIL_IN(&conversion->context->error, trial->app.folder, ERROR_INPUT,
                   "a native program cannot generate code at run time, and without that the app acts differently: %s. "
                   "Use 'aotkit tune' for this app",
                   failure);
}

bool rehearse(Conversion *conversion) {
    Trial *trial = conversion->trial;
    size_t failures = trial->failures.count;
    Build build = {0};
    trial_add_build(trial, &build, "without dynamic code");
    bool done = turn_off_dynamic_code(conversion, &build) && record(conversion, &build) &&
                explain(conversion, &build, failures);
    trial->failures.count = failures;
    trial_remove_build(trial, &build);
    return done;
}
