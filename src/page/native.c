// `native` saves three reports: of the builds that it measured, of the obstacles, and of the methods that ran.
#include "page/builds.h"

enum { LARGEST_MB = 64 };

static const Column build_fields[] = {
    {"median_ns", "Start-up", UNIT_NANOSECONDS, 0},
    {"against_original", "Against the original", UNIT_TEXT, 0},
    {"against_full", "Against full ReadyToRun", UNIT_TEXT, 0},
    {"platform", "Runs on", UNIT_TEXT, 0},
    {"runtime", "Holds .NET", UNIT_TEXT, 0},
    {"original_ns", NULL, UNIT_NANOSECONDS, 0},
    {"full_ns", NULL, UNIT_NANOSECONDS, 0},
    {"bytes", NULL, UNIT_BYTES, 0},
};

static const Column obstacle_columns[] = {
    {"state", "State", UNIT_TEXT, 0},     {"kind", "Kind", UNIT_TEXT, 0},   {"what", "Uses or loads", UNIT_TEXT, 0},
    {"package", "Package", UNIT_TEXT, 0}, {"name", "Method", UNIT_TEXT, 0},
};

static const Column obstacle_fields[] = {
    {"blockers", "Blockers", UNIT_COUNT, 0},
    {"obstacles_ran", "In methods that ran", UNIT_COUNT, 0},
    {"obstacles_reachable", "Elsewhere", UNIT_COUNT, 0},
    {"coverage", NULL, UNIT_TEXT, 0},
};

static const Column reach_columns[] = {
    {"name", "Assembly", UNIT_TEXT, 0},
    {"covered_percent", "Coverage", UNIT_PERCENT, 0},
    {"covered_methods", "Ran", UNIT_COUNT, 0},
    {"methods", "Methods", UNIT_COUNT, 0},
};

static const Column reach_fields[] = {{"covered_methods", "Methods that ran", UNIT_COUNT, 0},
                                      {"methods", "All methods", UNIT_COUNT, 0}};

static bool summarizes(const json_t *root, const char *key) {
    return json_object_get(json_object_get(root, "summary"), key);
}

static bool check_baseline(PageJob *job) {
    Error *error = &job->context->error;
    json_t *root = saved_report_parse(job->baseline, "native", LARGEST_MB, error);
    bool has_builds = root && (summarizes(root, "median_ns") ||
                               FAIL_IN(error, job->baseline, ERROR_INPUT,
                                       "this report has no timings to compare; give native.json as the baseline"));
    json_decref(root);
    return has_builds;
}

static bool write_list(PageJob *job, const json_t *root) {
    bool is_obstacles = summarizes(root, "blockers");
    if (!is_obstacles && !summarizes(root, "covered_methods"))
        return FAIL_IN(&job->context->error, job->input.path, ERROR_DAMAGED,
                       "the summary is not as 'aotkit native' writes it; run that again");
    Report *report = saved_report_read(job->context, job->input.path, root,
                                       is_obstacles ? SAVED_FORM("native", obstacle_columns, obstacle_fields)
                                                    : SAVED_FORM("native", reach_columns, reach_fields));
    if (!report)
        return false;
    job->view = is_obstacles ? "obstacles" : "reach";
    job->baseline = NULL;
    (is_obstacles ? find_in_obstacles : find_in_reach)(job->findings, report);
    JsonWriter json = page_part_start();
    page_take_table(&json, "list", report);
    page_part_end(&json, &job->parts[PART_DATA]);
    return true;
}

bool page_native(PageJob *job) {
    json_t *root = saved_report_parse(job->input.path, "native", LARGEST_MB, &job->context->error);
    bool done = root && (!job->baseline || check_baseline(job)) &&
                (summarizes(root, "median_ns")
                     ? page_builds(job, "native", build_fields, COUNT_OF(build_fields), find_in_conversion)
                     : write_list(job, root));
    json_decref(root);
    return done;
}
