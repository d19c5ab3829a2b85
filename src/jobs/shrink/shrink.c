#include "jobs/shrink/shrink.h"

#include "analysis/shrink/file_savings.h"
#include "analysis/shrink/switches.h"
#include "import/deployments/file_uses.h"
#include "import/deployments/il_graph.h"
#include "import/deployments/native_bytes.h"
#include "jobs/shrink/measure.h"
#include "jobs/sizes/own_calls.h"
#include "os/system/own_platform.h"

enum { MOST_CALLS = 8, MOST_UNSURE_CALLS = 3, LEAST_CALL_PERCENT = 2 };

static bool add_calls(OpenSizes *sizes, GraphFile *file, const Program *program, Savings *savings) {
    OwnCalls calls;
    Str names[MOST_CUTS];
    bool found = sizes_find_own_calls(sizes, file, program->walk, &calls, names, &savings->text);
    Savings all = {0};
    int64_t bytes[MOST_CUTS];
    bytes_lost(program, calls.lost, calls.count, bytes);
    bool is_sure = file->graph.has_every_cause;
    for (unsigned i = 0; found && i < calls.count; i++)
        savings_add(&all, (Saving){.name = arena_printf(&savings->text, "Do without %s", names[i].data),
                                   .kind = SAVING_CALL,
                                   .basis = is_sure ? BASIS_ESTIMATE : BASIS_AT_MOST,
                                   .bytes = bytes[i],
                                   .cost = "You must change the code"});
    savings_rank(&all);
    for (size_t i = 0; i < MIN_OF(all.list.count, is_sure ? MOST_CALLS : MOST_UNSURE_CALLS); i++)
        if (all.list.items[i].bytes >= sizes->reported->file.bytes / 100 * LEAST_CALL_PERCENT)
            savings_add(savings, all.list.items[i]);
    if (found && !is_sure)
        warnings_add(&sizes->context->warnings, "first_causes_only", 1,
                     "figures marked 'at most' can be far too high, because the graph holds only the first cause of "
                     "each thing; for close ones, add <IlcArg Include=\"--scanfulllog\" /> to an ItemGroup of the "
                     "project and publish again");
    savings_free(&all);
    free(calls.lost);
    return found;
}

static const Piece *native_program(const OpenSizes *sizes) {
    const Piece *largest = NULL, *pieces = sizes->deployment.pieces.items;
    for (size_t i = 0; i < sizes->deployment.pieces.count; i++)
        if (pieces[i].file.role == ROLE_NATIVE_AOT && (!largest || pieces[i].size > largest->size))
            largest = &pieces[i];
    // A native helper that an app ships is not the app.
    return sizes->reported ? sizes->reported : sizes->deployment.runtime_config.exists ? NULL : largest;
}

static bool add_native_switches(OpenSizes *sizes, const Piece *native, Savings *savings) {
    Context *context = sizes->context;
    sizes_read_names(sizes);
    Program program = {.sizes = &sizes->sizes,
                       .file = (uint32_t)(native - sizes->deployment.pieces.items) + 1,
                       .has_report = sizes->reported,
                       .traits = native_traits(native),
                       .runtime_config = &(RuntimeConfig){0}};
    GraphFile file = {0};
    GraphWalk walk = {0};
    if (sizes_load_best_graph(sizes, &file)) {
        walk = graph_walk(&file.graph);
        program.walk = &walk;
        program.item_tags = sizes->names.item_tags;
    } else {
        warnings_add(&context->warnings, "no_graph", 1, "calls are left out, and some figures are too low: %s",
                     context->error.message);
        context->error = (Error){0};
    }
    find_switch_savings(savings, &program);
    bool added = !program.walk || add_calls(sizes, &file, &program, savings);
    graph_walk_free(&walk);
    graph_file_close(&file);
    return added;
}

static void add_trimmer_switches(OpenSizes *sizes, Savings *savings) {
    Program program = {.sizes = &sizes->sizes, .runtime_config = &sizes->deployment.runtime_config};
    if (!program_is_trimmed(&program))
        return;
    sizes_read_names(sizes);
    il_label_items(&sizes->sizes);
    Graph graph = il_graph(&sizes->deployment, &sizes->sizes, IL_EVERY_CALL);
    GraphWalk walk = graph_walk(&graph);
    program.walk = &walk;
    find_switch_savings(savings, &program);
    graph_walk_free(&walk);
    graph_free(&graph);
}

static bool read_platform(Platform *platform, const char *asked, Error *error) {
    return (platform_read(platform, str_from(asked ? asked : own_runtime_identifier())) &&
            (!asked || strcmp(platform->rid, asked) == 0)) ||
           FAIL(error, ERROR_USAGE,
                "the option 'runtime' takes a portable runtime identifier, such as linux-x64 or win-arm64");
}

static bool advise(OpenSizes *sizes, const aotkit_shrink_options *options, const Platform *platform, Report *report) {
    Context *context = sizes->context;
    const Piece *native = native_program(sizes);
    FileUse *uses = deployment_file_uses(&sizes->deployment, options->traces, &context->warnings, &context->error);
    Savings savings = {0};
    bool advised = uses && (!native || add_native_switches(sizes, native, &savings));
    if (advised && !native)
        add_trimmer_switches(sizes, &savings);
    Cell together = {0};
    if (advised) {
        find_file_savings(&savings, &sizes->sizes, uses, platform);
        savings_rank(&savings);
        advised = !options->measure ||
                  measure_savings(context, sizes->name, options, native, sizes->sizes.total, &savings, &together);
    }
    if (advised) {
        savings_table(&savings, sizes->sizes.total, native ? native->file.bytes : sizes->sizes.total, report);
        if (native && native->file.bytes != sizes->sizes.total)
            report_summarize(report, "program_bytes", "The program alone", UNIT_BYTES,
                             cell_integer(native->file.bytes));
        if (options->measure)
            report_summarize(report, "measured_bytes", "Measured together", UNIT_BYTES, together);
        sizes_summarize_file(sizes, "file", "", report);
    }
    savings_free(&savings);
    free(uses);
    return advised;
}

Report *shrink_report(Context *context, const char *path, const aotkit_shrink_options *options) {
    Platform platform;
    if (!read_platform(&platform, options->runtime, &context->error) ||
        !check_can_measure(path, options, &context->error))
        return NULL;
    OpenSizes *sizes = sizes_open(context, path, &(aotkit_sizes_inputs){.outline = true, .view = AOTKIT_ON_DISK});
    Report *report = report_new("shrink");
    bool advised = sizes && advise(sizes, options, &platform, report);
    sizes_close(sizes);
    return report_if(advised, report);
}
