#include "jobs/budgets/check.h"

#include "analysis/budgets/budget_check.h"
#include "import/files/budget_file.h"
#include "import/images/shipped_types.h"
#include "import/sizes/project_folder.h"
#include "jobs/budgets/command_gate.h"
#include "jobs/compiles/jit.h"
#include "jobs/sizes/sizes.h"
#include "jobs/starts/startup.h"
#include "os/files/paths.h"

// What a Measured points into.
typedef struct Opened {
    OpenSizes *sizes;
    Sizes shipped;
    LoadedCompiles loaded;
} Opened;

typedef struct Gate {
    Context *context;
    const aotkit_budget_options *options;
    Budget budget;
    VEC(Measured) files; // the baselines come last
    VEC(Opened *) opened;
    const OpenSizes *first_sizes;
    CommandGate commands;
    Error doubt; // why the first file whose figures may be too low cannot pass
} Gate;

static bool has_ban(const Budget *budget) {
    for (size_t i = 0; i < budget->rules.count; i++)
        if (budget->rules.items[i].limit == LIMIT_FORBIDDEN)
            return true;
    return false;
}

static bool has_warned(const Gate *gate, size_t first_warning, const char *code) {
    const Warnings *warnings = &gate->context->warnings;
    for (size_t i = first_warning; i < warnings->count; i++)
        if (strcmp(warnings->items[i].code, code) == 0)
            return true;
    return false;
}

static void doubt(Gate *gate, const Measured *file, const char *cause, const char *next_step) {
    if (!gate->doubt.code)
        (void)FAIL_IN(&gate->doubt, file->name, ERROR_INPUT, "%s, so it cannot show that the budget is kept; %s", cause,
                      next_step);
}

static void doubt_compiles(Gate *gate, const Measured *file, size_t first_warning) {
    static const struct {
        const char *code;
        bool hides_only_times;
    } gaps[] = {{"truncated", false}, {"lost_events", false}, {"lost_buffers", false},   {"no_jit_events", false},
                {"cut_lines", false}, {"no_jit_times", true}, {"untimed_compiles", true}};
    bool has_gap = file->run.compiles->ends_early;
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        has_gap |= has_warned(gate, first_warning, gaps[i].code) &&
                   (!gaps[i].hides_only_times || budget_has_rule_for(&gate->budget, SUBJECT_JIT_TIME));
    if (has_gap)
        doubt(gate, file, "this recording does not hold every compile",
              ADVICE_OR(file->run.compiles->advice, for_compiles, "record it again"));
    if (file->run.compiles->misses_start)
        doubt(gate, file, "this recording began after the app had started",
              ADVICE_OR(file->run.compiles->advice, for_compiles, "record the launch with 'aotkit record'"));
}

static bool measure_jit(Gate *gate, Input *input, FileKind kind, bool is_baseline, Opened *opened, Measured *file) {
    Error *error = &gate->context->error;
    size_t first_warning = gate->context->warnings.count;
    LoadedCompiles *loaded = &opened->loaded;
    aotkit_jit_options options = {.launch = file_gives(kind, GIVES_MONO_LOG) ? AOTKIT_LAST_LAUNCH : 0,
                                  .process = is_baseline ? gate->options->baseline_process : gate->options->process,
                                  .process_name =
                                      is_baseline ? gate->options->baseline_process_name : gate->options->process_name};
    if (!load_compiles(gate->context, input, kind, &options, loaded))
        return false;
    CompileTotals totals = sum_compiles(&loaded->compiles, &loaded->chosen);
    file->run = (JitRun){file->name, &loaded->compiles, &loaded->chosen};
    file->jit_methods = (int64_t)totals.own_count;
    file->jit_ns = totals.own_ns;
    // A baseline that is too low only makes the check stricter, but one that is too high would let growth pass.
    if (!is_baseline)
        doubt_compiles(gate, file, first_warning);
    else if (has_warned(gate, first_warning, "several_processes"))
        return FAIL_IN(error, file->name, ERROR_INPUT,
                       "this baseline adds up several processes, so its figures are too high; choose one with the "
                       "option 'baseline_process'");
    return jit_run_is_ordinary(&file->run, error);
}

static void doubt_deployment(Gate *gate, const Measured *file, const OpenSizes *sizes, bool needs_names) {
    const Deployment *deployment = &sizes->deployment;
    if (needs_names && deployment->unreadable.count)
        doubt(gate, file, "some of its files could not be looked into", "publish it again, or limit only its total");
    if (needs_names && !deployment_has_code(deployment))
        doubt(gate, file, "it holds no assembly", "name the published app");
    for (size_t i = 0; needs_names && i < deployment->pieces.count; i++) {
        const Piece *piece = &deployment->pieces.items[i];
        bool is_native_aot = piece->file.role == ROLE_NATIVE_AOT ||
                             (piece->file.role == ROLE_NATIVE && piece->file.is_top && deployment->pieces.count == 1);
        if (is_native_aot && piece != sizes->reported)
            doubt(gate, file, "without a size report, not all of a native program can be named",
                  "publish with -p:IlcGenerateMstatFile=true, and name the project's folder");
    }
}

// Images hold only what was precompiled. The rest of the app is beside them as IL, and ships just the same.
static bool add_shipped_types(Gate *gate, Opened *opened, Measured *file) {
    const Sizes *native = &opened->sizes->sizes;
    opened->shipped.ids = native->ids;
    for (size_t i = 0; i < native->items.count; i++)
        sizes_add(&opened->shipped, native->items.items[i]);
    file->shipped = &opened->shipped;
    if (sizes_are_on_disk(opened->sizes)) {
        for (size_t i = 0; i < native->files.count; i++)
            VEC_PUSH(&opened->shipped.files, native->files.items[i]);
        sizes_add_shipped_instantiations(&opened->shipped, opened->sizes->deployment.assemblies);
        return true;
    }
    char *folder = project_folder(opened->sizes->name);
    bool added = sizes_add_shipped_types(&opened->shipped, folder ? folder : file->name, &gate->context->error);
    free(folder);
    return added;
}

static bool measure_sizes(Gate *gate, Input *input, FileKind kind, bool is_baseline, Opened *opened, Measured *file) {
    const Budget *budget = &gate->budget;
    size_t first_warning = gate->context->warnings.count;
    aotkit_sizes_inputs inputs = {.references = gate->options->references,
                                  .view = gate->options->view,
                                  .outline = !budget_has_rule_for(budget, SUBJECT_TYPE)};
    OpenSizes *sizes = opened->sizes = sizes_adopt(gate->context, file->name, input, kind, &inputs);
    if (!sizes)
        return false;
    if (sizes_are_on_disk(sizes) && budget_has_rule_for(budget, SUBJECT_NAMESPACE))
        sizes_read_names(sizes);
    gate->first_sizes = gate->first_sizes ? gate->first_sizes : sizes;
    file->sizes = &sizes->sizes;
    file->name = sizes_file(sizes);
    bool needs_names = budget_has_rule_for(budget, SUBJECT_ASSEMBLY) ||
                       budget_has_rule_for(budget, SUBJECT_NAMESPACE) || budget_has_rule_for(budget, SUBJECT_TYPE);
    if (!is_baseline && needs_names && has_warned(gate, first_warning, "unnamed_precompiled_methods"))
        doubt(gate, file, "some of its code could not be named",
              "name the framework's folder with the option 'references'");
    if (!is_baseline && sizes_are_on_disk(sizes))
        doubt_deployment(gate, file, sizes, needs_names);
    return sizes_are_comparable(gate->first_sizes, sizes) &&
           (is_baseline || sizes->is_mstat || !has_ban(budget) || add_shipped_types(gate, opened, file));
}

static bool measure_tallies(Gate *gate, Input *input, FileKind kind, bool is_baseline, Measured *file) {
    aotkit_startup_options options = {.process = is_baseline ? gate->options->baseline_process : gate->options->process,
                                      .process_name = is_baseline ? gate->options->baseline_process_name
                                                                  : gate->options->process_name};
    Start start = {0};
    bool loaded = load_start(gate->context, input, kind, &options, &start);
    measured_take_tallies(file, &start);
    start_free(&start);
    return loaded;
}

// A trace serves the rules for the JIT and those for a start's counts, and is read once for each.
static bool measure_trace(Gate *gate, Input *input, FileKind kind, bool is_baseline, Opened *opened, Measured *file) {
    const Budget *budget = &gate->budget;
    bool counts = budget_has_tally(budget) && !gate->options->command_line;
    if (!counts || budget_has_rule_for(budget, SUBJECT_JIT_METHODS) || budget_has_rule_for(budget, SUBJECT_JIT_TIME)) {
        if (counts && !input->is_file)
            return FAIL_IN(&gate->context->error, file->name, ERROR_UNSUPPORTED,
                           "this budget reads the trace twice, so it cannot use a pipe; save the trace to a file");
        bool measured = measure_jit(gate, input, kind, is_baseline, opened, file);
        input_close(input);
        if (!measured || !counts)
            return measured;
        if (!input_open(input, file->name, &gate->context->error))
            return false;
    }
    return measure_tallies(gate, input, kind, is_baseline, file);
}

static bool measure(Gate *gate, const char *path, bool is_baseline) {
    Input input;
    FileKind kind;
    if (!open_unless_folder(&input, path, GIVES_COMPILES | GIVES_SIZES | GIVES_START_REPORT,
                            "a published app, size report, trace or JIT log", &kind, &gate->context->error))
        return false;
    Measured file = {.name = path};
    Opened *opened = NEW(Opened);
    VEC_PUSH(&gate->opened, opened);
    bool measured = file_gives(kind, GIVES_START_REPORT) ? measure_tallies(gate, &input, kind, is_baseline, &file)
                    : file_gives(kind, GIVES_EVENTS)     ? measure_trace(gate, &input, kind, is_baseline, opened, &file)
                    : file_gives(kind, GIVES_COMPILES)   ? measure_jit(gate, &input, kind, is_baseline, opened, &file)
                                                       : measure_sizes(gate, &input, kind, is_baseline, opened, &file);
    input_close(&input);
    VEC_PUSH(&gate->files, file);
    return measured;
}

static bool measure_all(Gate *gate, const char *const *paths, bool are_baselines) {
    for (; paths && *paths; paths++)
        if (!measure(gate, *paths, are_baselines))
            return false;
    return true;
}

static bool check_no_file_is_its_baseline(const Gate *gate, size_t file_count) {
    bool measures_growth = false;
    for (size_t i = 0; i < gate->budget.rules.count; i++)
        measures_growth |= rule_needs_baseline(&gate->budget.rules.items[i]);
    const Measured *files = gate->files.items;
    for (size_t i = 0; measures_growth && i < file_count; i++)
        for (size_t k = file_count; k < gate->files.count; k++)
            if (strcmp(files[i].name, files[k].name) == 0 || path_same_file(files[i].name, files[k].name))
                return FAIL_IN(
                    &gate->context->error, files[k].name, ERROR_INPUT,
                    "this file is its own baseline, so it can never show growth; copy the baseline elsewhere before "
                    "building again");
    return true;
}

static bool measure_command(Gate *gate) {
    const aotkit_budget_options *options = gate->options;
    if (!options->command_line)
        return !(options->baseline_command_line || options->until_output || options->until_port || options->requests ||
                 options->drive || options->runs) ||
               FAIL(&gate->context->error, ERROR_USAGE,
                    "the options for a run need the command that starts the app; give the option 'command_line'");
    if (!command_gate_run(&gate->commands, gate->context, &gate->budget, options))
        return false;
    VEC_PUSH(&gate->files, command_measured(&gate->commands.change, options->command_line));
    if (!gate->doubt.code)
        gate->doubt = gate->commands.doubt;
    return true;
}

static bool run_gate(Gate *gate, const char *const *files, const char *budget, Report *report) {
    Error *error = &gate->context->error;
    if (!budget_load(&gate->budget, budget, error) || !measure_all(gate, files, false) || !measure_command(gate))
        return false;
    size_t count = gate->files.count;
    if (!count)
        return FAIL(error, ERROR_USAGE, "there is no file to check");
    if (!measure_all(gate, gate->options->baselines, true) || !check_no_file_is_its_baseline(gate, count))
        return false;
    if (gate->options->baseline_command_line)
        VEC_PUSH(&gate->files, command_measured(&gate->commands.baseline, gate->options->baseline_command_line));
    BudgetCheck check = {.budget = &gate->budget,
                         .budget_name = budget,
                         .files = gate->files.items,
                         .file_count = count,
                         .baselines = gate->files.items + count,
                         .baseline_count = gate->files.count - count,
                         .lists_all = gate->options->list_all};
    if (!budget_check(&check, report, error) || !command_gate_explain(&gate->commands, &gate->budget, report))
        return false;
    // Figures that are too low can prove a breach, but not its absence.
    if (!gate->doubt.code || report_summary_field(report, "broken")->value.integer)
        return true;
    *error = gate->doubt;
    return false;
}

Report *check_budget(Context *context, const char *const *files, const char *budget,
                     const aotkit_budget_options *options) {
    Gate gate = {.context = context, .options = options};
    Report *report = report_new("check");
    bool checked = run_gate(&gate, files, budget, report);
    for (size_t i = 0; i < gate.opened.count; i++) {
        Opened *opened = gate.opened.items[i];
        sizes_close(opened->sizes);
        sizes_free(&opened->shipped);
        loaded_compiles_free(&opened->loaded);
        free(opened);
    }
    VEC_FREE(&gate.opened);
    VEC_FREE(&gate.files);
    command_gate_free(&gate.commands);
    budget_free(&gate.budget);
    return report_if(checked, report);
}
