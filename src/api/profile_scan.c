#include "api/profile.h"

#include "base/text.h"
#include "import/file_kind.h"
#include "import/path_arguments.h"
#include "import/precompile_obstacles.h"
#include "import/scan.h"
#include "model/groups.h"
#include "model/names.h"

// How much a ReadyToRun image for x64 grows with each method and each byte of its IL. tests/acceptance/profiles.sh
// measures the error against crossgen2.
enum { NATIVE_BYTES_PER_METHOD = 60, NATIVE_BYTES_PER_100_IL_BYTES = 345, MEAN_ERROR_PERCENT = 7 };

typedef struct Skipped {
    size_t count;
    const char *example;
} Skipped;

typedef struct Scanned {
    VEC(Assembly *) assemblies;
    Map by_name; // to a position, from 1
    Skipped unusable, repeated;
    bool has_managed_file;
} Scanned;

static void skip(Skipped *skipped, const char *path) {
    if (!skipped->count++)
        skipped->example = path;
}

static bool same_build(const Assembly *a, const Assembly *b) {
    const uint8_t *first = md_guid(&a->metadata, TABLE_MODULE, 1, MODULE_MVID);
    const uint8_t *second = md_guid(&b->metadata, TABLE_MODULE, 1, MODULE_MVID);
    return first && second && memcmp(first, second, 16) == 0;
}

static void take_assembly(Scanned *scanned, AssemblySet *set, Assembly *assembly) {
    uint32_t earlier = map_get(&scanned->by_name, assembly->name);
    scanned->has_managed_file = true;
    // A profile that is a bare PE has methods too, but they are data.
    if (assembly_is_reference_only(assembly) || md_find_method(&assembly->metadata, 1, STR("AssemblyDictionary"))) {
        skip(&scanned->unusable, assembly->path);
    } else if (!earlier) {
        assemblies_choose(set, assembly);
        VEC_PUSH(&scanned->assemblies, assembly);
        map_put(&scanned->by_name, assembly->name, (uint32_t)scanned->assemblies.count);
    } else if (md_row_count(&assembly->metadata, TABLE_METHOD_DEF) &&
               !same_build(assembly, scanned->assemblies.items[earlier - 1])) {
        skip(&scanned->repeated, assembly->path);
    }
}

static bool refuse_unusable(const char *path, Error *error) {
    Input input;
    if (!input_open(&input, path, error))
        return false;
    FileKind kind = file_kind(&input);
    if (kind == FILE_NATIVE_UNIX || kind == FILE_NATIVE_PE)
        (void)FAIL_IN(error, input.name, ERROR_UNSUPPORTED,
                      "this is %s, which has no IL; name the app's .dll files, or their folder", file_kind_name(kind));
    else
        refuse_file(&input, kind, "a .NET assembly", error);
    input_close(&input);
    return false;
}

// The set knows a single-file app's assemblies as APP/NAME, once the app is among its references.
static bool add_bundled(AssemblySet *set, const char *path, PathList *files) {
    Error other_file;
    BundleFile *bundle = bundle_file_open(path, &other_file);
    bool added = bundle && assemblies_add_references(set, (const char *[]){path, NULL}, &other_file);
    for (size_t i = 0; added && i < bundle->assemblies.count; i++)
        path_list_add(files, arena_printf(&files->arena, "%s/%.*s", path, STR_ARG(bundle->assemblies.items[i].path)));
    added = added && bundle->assemblies.count;
    if (bundle)
        bundle_file_close(bundle);
    return added;
}

static bool open_assemblies(Context *context, AssemblySet *set, PathList *files, Scanned *scanned) {
    for (size_t i = 0; i < files->paths.count; i++) {
        Assembly *assembly = assemblies_open(set, files->paths.items[i], &context->error);
        if (assembly)
            take_assembly(scanned, set, assembly);
        else if (context->error.code != ERROR_UNSUPPORTED)
            return false;
        else if (!add_bundled(set, files->paths.items[i], files))
            skip(&scanned->unusable, files->paths.items[i]);
    }
    if (!scanned->has_managed_file)
        return refuse_unusable(scanned->unusable.example, &context->error);
    context->error = (Error){0};
    if (scanned->unusable.count)
        warnings_add(&context->warnings, "skipped_files", scanned->unusable.count,
                     "skipped %s with no IL to compile (native libraries or reference assemblies), such as %s",
                     text_plural(scanned->unusable.count, "file").text, scanned->unusable.example);
    if (scanned->repeated.count)
        warnings_add(&context->warnings, "repeated_assemblies", scanned->repeated.count,
                     "skipped %s holding another build of an assembly that came earlier, such as %s",
                     text_plural(scanned->repeated.count, "file").text, scanned->repeated.example);
    return true;
}

// Only a method whose definition is at hand can be judged.
static bool crossgen2_declines(const Identities *ids, const Selected *selected) {
    Token method = token_of(TABLE_METHOD_DEF, selected->row);
    return selected->assembly && (constructor_obstacle(ids, selected->method, selected->assembly, method) ||
                                  (selected->may_be_declined && definition_obstacle(selected->assembly, method)));
}

// Their helpers and callees have been selected by now, and stay.
static void drop_declined(const Identities *ids, Selection *selection) {
    size_t kept = 0;
    for (size_t i = 0; i < selection->methods.count; i++)
        if (!crossgen2_declines(ids, &selection->methods.items[i]))
            selection->methods.items[kept++] = selection->methods.items[i];
    selection->declined_methods = selection->methods.count - kept;
    selection->methods.count = kept;
}

static void warn_of_selection(Warnings *warnings, const Selection *selection, const ScanRules *rules) {
    if (!selection->methods.count)
        warnings_add(warnings, "no_methods", 1, "no method matched, so the profile is empty%s",
                     rules->xaml ? "; without XAML, select methods with --attribute, --include or --all" : "");
    if (selection->damaged_methods)
        warnings_add(warnings, "damaged_methods", selection->damaged_methods,
                     "left out %s whose metadata cannot be decoded",
                     text_plural(selection->damaged_methods, "method").text);
    if (selection->oversized_instantiations)
        warnings_add(warnings, "deep_instantiations", selection->oversized_instantiations,
                     "left out %s over very deeply nested types, as a method that instantiates itself makes",
                     text_plural(selection->oversized_instantiations, "instantiation").text);
}

static int64_t native_estimate(const Selected *selected) {
    return selected->assembly
               ? NATIVE_BYTES_PER_METHOD + (int64_t)selected->il_size * NATIVE_BYTES_PER_100_IL_BYTES / 100
               : 0;
}

enum { NAME, ASSEMBLY, RULE, METHODS, IL_BYTES, NATIVE_BYTES, COLUMN_COUNT };

static void add_columns(Report *report, aotkit_scan_grouping by) {
    bool has_assembly = by != AOTKIT_SCAN_BY_RULE, has_rule = by != AOTKIT_SCAN_BY_ASSEMBLY;
    const Column columns[COLUMN_COUNT] = {
        {"name", "Method", UNIT_TEXT, by == AOTKIT_SCAN_BY_METHOD ? 0 : COLUMN_DATA_ONLY},
        {"assembly", "Assembly", UNIT_TEXT, has_assembly && by != AOTKIT_SCAN_BY_METHOD ? 0 : COLUMN_DATA_ONLY},
        {"rule", "Rule", UNIT_TEXT, has_rule ? 0 : COLUMN_DATA_ONLY},
        {"methods", "Methods", UNIT_COUNT, by == AOTKIT_SCAN_BY_METHOD ? COLUMN_DATA_ONLY : 0},
        {"il_bytes", "IL", UNIT_BYTES, 0},
        {"estimated_native_bytes", "Native (est.)", UNIT_BYTES, 0},
    };
    report_add_columns(report, columns, COLUMN_COUNT);
}

static void start_row(Report *report, const Identities *ids, const Selected *selected, aotkit_scan_grouping by) {
    static const char *const rules[SCAN_RULE_LIMIT] = {"",    "xaml",      "attribute",     "include",
                                                       "all", "generated", "instantiation", "called"};
    Cell *row = report_add_row(report);
    if (by != AOTKIT_SCAN_BY_RULE)
        row[ASSEMBLY] = cell_text(report, name_text(ids, method_assembly(ids, selected->method)));
    if (by != AOTKIT_SCAN_BY_ASSEMBLY)
        row[RULE] = cell_text(report, str_from(rules[selected->rule]));
    row[NAME] = row[by == AOTKIT_SCAN_BY_RULE ? RULE : ASSEMBLY];
    row[METHODS] = cell_integer(0);
    if (by == AOTKIT_SCAN_BY_METHOD) {
        Buf name = {0};
        add_method_name(&name, ids, selected->method, NAME_READABLE);
        row[NAME] = cell_text(report, buf_str(&name));
        buf_free(&name);
    }
}

static Report *describe(const Identities *ids, const Scanned *scanned, const Selection *selection,
                        aotkit_scan_grouping by) {
    Report *report = report_new("mibc scan");
    add_columns(report, by);
    Map rows = {0};
    int64_t il_bytes = 0, native_bytes = 0, unmeasured = 0;
    for (size_t i = 0; i < selection->methods.count; i++) {
        const Selected *selected = &selection->methods.items[i];
        NameId assembly = selected->assembly ? selected->assembly->name : method_assembly(ids, selected->method);
        uint32_t *position =
            map_slot(&rows, by == AOTKIT_SCAN_BY_METHOD ? i
                                                        : key_pair(by == AOTKIT_SCAN_BY_RULE ? 0 : assembly,
                                                                   by == AOTKIT_SCAN_BY_ASSEMBLY ? 0 : selected->rule));
        if (!*position) {
            start_row(report, ids, selected, by);
            *position = (uint32_t)report_row_count(report);
        }
        Cell *row = &report->cells.items[(size_t)(*position - 1) * COLUMN_COUNT];
        row[METHODS].integer++;
        if (selected->assembly) {
            row[IL_BYTES] = cell_integer(row[IL_BYTES].integer + selected->il_size);
            row[NATIVE_BYTES] = cell_integer(row[NATIVE_BYTES].integer + native_estimate(selected));
        }
        il_bytes += selected->il_size;
        native_bytes += native_estimate(selected);
        unmeasured += !selected->assembly;
    }
    map_free(&rows);
    report_sort(report, NATIVE_BYTES);
    report_summarize(report, "assemblies", "Assemblies scanned", UNIT_COUNT, cell_count(scanned->assemblies.count));
    report_summarize(report, "methods", "Methods", UNIT_COUNT, cell_count(selection->methods.count));
    report_summarize(report, "unmeasured_methods", unmeasured ? "In assemblies not given" : NULL, UNIT_COUNT,
                     cell_integer(unmeasured));
    report_summarize(report, "declined_methods",
                     selection->declined_methods ? "Left out, as crossgen2 declines them" : NULL, UNIT_COUNT,
                     cell_count(selection->declined_methods));
    report_summarize(report, "il_bytes", "IL", UNIT_BYTES, cell_integer(il_bytes));
    report_summarize(report, "estimated_native_bytes", "Native code (estimate)", UNIT_BYTES,
                     cell_integer(native_bytes));
    report_summarize(report, "estimate_error_percent", native_bytes ? "Its usual error" : NULL, UNIT_PERCENT,
                     cell_real(MEAN_ERROR_PERCENT));
    return report;
}

aotkit_profile *aotkit_profile_scan(aotkit_context *context, const char *const *assemblies,
                                    const aotkit_scan_options *given, aotkit_report **report) {
    aotkit_scan_options options = given ? *given : (aotkit_scan_options){0};
    ScanRules rules = {.all = options.all,
                       .attributes = options.attributes && *options.attributes ? options.attributes : NULL,
                       .depth = (int32_t)MIN_OF(options.depth, INT32_MAX / 2)};
    Definitions definitions = {.ids = context->ids, .assemblies = assemblies_new(context->ids)};
    PathList files = {0};
    Scanned scanned = {0};
    aotkit_profile *profile = NULL;
    if (report)
        *report = NULL;
    if (name_filter_compile(&rules.filter, options.includes, options.excludes, &context->error) &&
        expand_paths(&files, assemblies, (const char *const[]){".dll", ".exe", NULL}, &context->error) &&
        assemblies_add_references(definitions.assemblies, options.references, &context->error) &&
        open_assemblies(context, definitions.assemblies, &files, &scanned)) {
        rules.xaml = options.xaml || !(rules.all || rules.attributes || rules.filter.includes.count);
        Selection selection = scan_assemblies(&definitions, scanned.assemblies.items, scanned.assemblies.count, &rules);
        warn_of_selection(&context->warnings, &selection, &rules);
        if (!options.keep_declined)
            drop_declined(context->ids, &selection);
        profile = profile_handle_new(context);
        for (size_t i = 0; i < selection.methods.count; i++)
            profile_add(&profile->model, selection.methods.items[i].method);
        if (report)
            *report = describe(context->ids, &scanned, &selection, options.by);
        VEC_FREE(&selection.methods);
    }
    VEC_FREE(&scanned.assemblies);
    map_free(&scanned.by_name);
    path_list_free(&files);
    name_filter_free(&rules.filter);
    assemblies_free(definitions.assemblies);
    definitions_free(&definitions);
    return profile;
}
