#include "native/prospects.h"

#include "base/sort.h"
#include "base/text.h"
#include "model/groups.h"
#include "model/names.h"
#include "model/preloading.h"

static const char *const state_words[] = {"blocks", "ran", "reachable"};

// What each kind of obstacle does in the native program.
static const char *const consequences[OBSTACLE_KIND_COUNT] = {
    [OBSTACLE_EMIT] = "throws, unless the code checks first and has a fallback",
    [OBSTACLE_LOADING] = "throws, except for Assembly.LoadFrom with one of the app's own assemblies",
    [OBSTACLE_COM] = "throws",
    [OBSTACLE_INSPECTION] = "throws, except that the app's own members have their tokens",
    [OBSTACLE_LOCATION] = "gives a path beside the program, where only the app's own assemblies lie",
};

bool check_app_kind(Conversion *conversion) {
    Trial *trial = conversion->trial;
    Error *error = &conversion->context->error;
    if (trial->runtime.major < FIRST_NATIVE_RUNTIME || !trial->runtime.version.size)
        return FAIL_IN(error, trial->app.folder, ERROR_UNSUPPORTED,
                       "the app ran on .NET %u, and a native program needs .NET %d or later", trial->runtime.major,
                       FIRST_NATIVE_RUNTIME);
    if (uses_windows_desktop(conversion->context->ids, code_of(conversion)))
        return FAIL_IN(error, trial->app.folder, ERROR_INPUT,
                       "WPF and Windows Forms need COM, which a native program lacks. Use 'aotkit tune' for this app");
    const char *hooks = json_string_value(app_setting(conversion, "STARTUP_HOOKS"));
    if (hooks && strstr(hooks, HOOK_ASSEMBLY))
        return FAIL_IN(
            error, trial->app.folder, ERROR_INPUT,
            "this app has been tuned; give it as it was published without tuning, or with -p:AotKitPreload=false");
    return !hooks ||
           FAIL_IN(error, trial->app.folder, ERROR_INPUT,
                   "the app's runtimeconfig.json names a start-up hook, which a native program would not run. Call it "
                   "from Main instead, or use 'aotkit tune'");
}

static int worst_first(const void *list, uint32_t first, uint32_t second) {
    const Obstacle *a = (const Obstacle *)list + first, *b = (const Obstacle *)list + second;
    return COMPARE(key_pair(a->state, a->kind), key_pair(b->state, b->kind));
}

void survey_obstacles(Conversion *conversion) {
    Obstacles *obstacles = &conversion->obstacles, sorted = {0};
    find_obstacles(obstacles, conversion->context->ids, code_of(conversion), &conversion->usage.ran);
    uint32_t *order = sorted_indexes(obstacles->count, worst_first, obstacles->items);
    for (size_t i = 0; i < obstacles->count; i++)
        VEC_PUSH(&sorted, obstacles->items[order[i]]);
    free(order);
    VEC_FREE(obstacles);
    *obstacles = sorted;
}

static Str package_of(Conversion *conversion, const Obstacle *obstacle) {
    const AppFile *file = app_files_find(&conversion->files, obstacle->assembly->assembly->path);
    return file && file->package.size ? file->package
                                      : name_text(conversion->context->ids, obstacle->assembly->assembly->name);
}

static void add_culprit(Buf *out, Conversion *conversion, const Obstacle *obstacle) {
    if (!obstacle->assembly) {
        buf_text(out, "the runtime or its framework");
        return;
    }
    add_method_name(out, conversion->context->ids, obstacle->method, NAME_READABLE);
    buf_printf(out, " in %s", package_of(conversion, obstacle).data);
}

static size_t count_obstacles(const Conversion *conversion, ObstacleState state) {
    size_t count = 0;
    for (size_t i = 0; i < conversion->obstacles.count; i++)
        count += conversion->obstacles.items[i].state == state;
    return count;
}

static bool refuse(Conversion *conversion, size_t blockers) {
    enum { MOST_NAMED = 3 };
    Buf causes = {0};
    for (size_t i = 0; i < MIN_OF(blockers, (size_t)MOST_NAMED); i++) {
        const Obstacle *blocker = &conversion->obstacles.items[i];
        buf_text(&causes, i ? "; " : "");
        add_culprit(&causes, conversion, blocker);
        if (blocker->kind == OBSTACLE_EMIT)
            buf_text(&causes, " generates code with Reflection.Emit, and has no fallback");
        else
            buf_printf(&causes, " loads the assembly '%s' at run time",
                       name_text(conversion->context->ids, blocker->what).data);
    }
    if (blockers > MOST_NAMED)
        buf_printf(&causes, "; the option 'only_checks' lists %zu more", blockers - MOST_NAMED);
    error_set(&conversion->context->error, ERROR_INPUT,
              "the app cannot become a native program: %s. Use 'aotkit tune' for this app", buf_cstr(&causes));
    buf_free(&causes);
    return BLAME(&conversion->context->error, conversion->trial->app.folder);
}

typedef struct Coverage {
    uint64_t ran, all;
} Coverage;

// Counts the methods that have code, for each of the app's assemblies. The caller frees the array.
static Coverage *coverage_by_assembly(Conversion *conversion) {
    Identities *ids = conversion->context->ids;
    const AppCode *code = code_of(conversion);
    Coverage *coverages = NEW_ARRAY(Coverage, code->assemblies.count);
    for (size_t i = 0; i < code->assemblies.count; i++) {
        const Metadata *metadata = &code->assemblies.items[i].assembly->metadata;
        for (uint32_t row = 1;
             assembly_is_compiled_in(&code->assemblies.items[i]) && row <= md_row_count(metadata, TABLE_METHOD_DEF);
             row++)
            coverages[i].all += md_cell(metadata, TABLE_METHOD_DEF, row, METHOD_DEF_ADDRESS) != 0;
    }
    Map counted = {0};
    for (size_t i = 0; i < conversion->usage.ran.methods.count; i++) {
        MethodId method = method_definition(ids, conversion->usage.ran.methods.items[i]);
        const CodeAssembly *home = app_code_named(code, method_assembly(ids, method));
        Coverage *coverage = home ? &coverages[home - code->assemblies.items] : NULL;
        if (coverage && coverage->ran < coverage->all)
            coverage->ran += ++*map_slot(&counted, method) == 1;
    }
    map_free(&counted);
    return coverages;
}

// Adds up the entry assembly alone, or the packages too.
static Coverage coverage_of(Conversion *conversion, bool only_entry) {
    Coverage *coverages = coverage_by_assembly(conversion), sum = {0};
    for (size_t i = 0; i < (only_entry ? 1 : code_of(conversion)->assemblies.count); i++)
        sum = (Coverage){sum.ran + coverages[i].ran, sum.all + coverages[i].all};
    free(coverages);
    return sum;
}

static Str describe_coverage(Conversion *conversion) {
    Coverage entry = coverage_of(conversion, true), whole = coverage_of(conversion, false);
    return arena_printf(&conversion->trial->arena, "%s of %s in %s, and %s of %s with its libraries",
                        text_count((int64_t)entry.ran).text, text_plural(entry.all, "method").text,
                        conversion->trial->app.entry_file, text_count((int64_t)whole.ran).text,
                        text_count((int64_t)whole.all).text);
}

static void announce_kind(Conversion *conversion, ObstacleKind kind) {
    size_t counts[OBSTACLE_REACHABLE + 1] = {0};
    Buf example = {0};
    for (const Obstacle *one = conversion->obstacles.items;
         one < conversion->obstacles.items + conversion->obstacles.count; one++) {
        counts[one->state] += one->kind == kind;
        if (one->kind == kind && !example.size)
            add_culprit(&example, conversion, one);
    }
    if (example.size)
        trial_announce(conversion->trial,
                       TRIAL_TEXT(conversion->trial,
                                  "the app has %s of %s, %zu in methods that ran, such as %s. In the native program "
                                  "that %s",
                                  text_plural(counts[OBSTACLE_RAN] + counts[OBSTACLE_REACHABLE], "use").text,
                                  obstacle_titles[kind], counts[OBSTACLE_RAN], buf_cstr(&example), consequences[kind]));
    buf_free(&example);
}

bool check_nothing_blocks(Conversion *conversion) {
    size_t blockers = count_obstacles(conversion, OBSTACLE_BLOCKS);
    if (blockers)
        return refuse(conversion, blockers);
    trial_announce(conversion->trial,
                   TRIAL_TEXT(conversion->trial, "the recordings ran %s", describe_coverage(conversion).data));
    for (ObstacleKind kind = 0; kind < OBSTACLE_KIND_COUNT; kind++)
        announce_kind(conversion, kind);
    return true;
}

void summarize_prospects(Conversion *conversion, Report *report) {
    Coverage whole = coverage_of(conversion, false);
    report_summarize(report, "coverage", "The recordings ran", UNIT_TEXT,
                     cell_text(report, describe_coverage(conversion)));
    report_summarize(report, "covered_methods", NULL, UNIT_COUNT, cell_count(whole.ran));
    report_summarize(report, "methods", NULL, UNIT_COUNT, cell_count(whole.all));
    size_t blockers = count_obstacles(conversion, OBSTACLE_BLOCKS);
    report_summarize(report, "blockers", conversion->options.only_checks ? "Obstacles that block" : NULL, UNIT_COUNT,
                     cell_count(blockers));
    report_summarize(report, "obstacles_ran", "Obstacles in methods that ran", UNIT_COUNT,
                     cell_count(count_obstacles(conversion, OBSTACLE_RAN)));
    report_summarize(report, "obstacles_reachable", "Obstacles elsewhere", UNIT_COUNT,
                     cell_count(count_obstacles(conversion, OBSTACLE_REACHABLE)));
}

Report *obstacles_report(Conversion *conversion) {
    enum { STATE, KIND, WHAT, PACKAGE, METHOD, COLUMN_COUNT };
    static const Column columns[COLUMN_COUNT] = {{"state", "State", UNIT_TEXT, 0},
                                                 {"kind", "Kind", UNIT_TEXT, 0},
                                                 {"what", "Uses or loads", UNIT_TEXT, 0},
                                                 {"package", "Package", UNIT_TEXT, 0},
                                                 {"name", "Method", UNIT_TEXT, 0}};
    const Identities *ids = conversion->context->ids;
    Report *report = report_new("native");
    summarize_prospects(conversion, report);
    report_add_columns(report, columns, COLUMN_COUNT);
    Buf name = {0};
    for (const Obstacle *one = conversion->obstacles.items;
         one < conversion->obstacles.items + conversion->obstacles.count; one++) {
        Cell *row = report_add_row(report);
        row[STATE] = cell_text(report, str_from(state_words[one->state]));
        row[KIND] = cell_text(report, str_from(obstacle_keys[one->kind]));
        row[WHAT] = cell_text(report, name_text(ids, one->what));
        if (!one->assembly)
            continue;
        name.size = 0;
        add_method_name(&name, ids, one->method, NAME_READABLE);
        row[PACKAGE] = cell_text(report, package_of(conversion, one));
        row[METHOD] = cell_text(report, buf_str(&name));
    }
    buf_free(&name);
    return report;
}

Report *coverage_report(Conversion *conversion) {
    enum { NAME, RAN, METHODS, PERCENT, COLUMN_COUNT };
    static const Column columns[COLUMN_COUNT] = {{"name", "Assembly", UNIT_TEXT, 0},
                                                 {"covered_methods", "Ran", UNIT_COUNT, 0},
                                                 {"methods", "Methods", UNIT_COUNT, 0},
                                                 {"covered_percent", "Coverage", UNIT_PERCENT, 0}};
    const AppCode *code = code_of(conversion);
    Coverage whole = coverage_of(conversion, false), *coverages = coverage_by_assembly(conversion);
    Report *report = report_new("native");
    report_summarize_as(report, columns[RAN], cell_count(whole.ran));
    report_summarize_as(report, columns[METHODS], cell_count(whole.all));
    report_add_columns(report, columns, COLUMN_COUNT);
    for (size_t i = 0; i < code->assemblies.count; i++) {
        if (!coverages[i].all)
            continue;
        Cell *row = report_add_row(report);
        row[NAME] = cell_text(report, name_text(conversion->context->ids, code->assemblies.items[i].assembly->name));
        row[RAN] = cell_count(coverages[i].ran);
        row[METHODS] = cell_count(coverages[i].all);
        row[PERCENT] = cell_percent((double)coverages[i].ran, (double)coverages[i].all);
    }
    report_sort(report, METHODS);
    free(coverages);
    return report;
}
