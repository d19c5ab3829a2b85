#include "jobs/budgets/command_gate.h"

#include "analysis/budgets/time_verdict.h"
#include "analysis/starts/start_table.h"
#include "base/text.h"

enum { USUAL_MOST_PAIRS = 300, RECORDINGS_TO_EXPLAIN = 3, PACED_RUNS = 5, MOST_CAUSES = 3 };

static bool read_command(CommandGate *gate, GatedCommand *command, const char *line) {
    if (!line)
        return true;
    if (!split_words(&command->words, &gate->launcher.arena, line) || !command->words.count)
        return FAIL(&gate->launcher.context->error, ERROR_USAGE,
                    "the command '%s' is empty, or has a quote that is not closed", line);
    VEC_PUSH(&command->words, NULL);
    command->runs.command = command->words.items;
    return true;
}

static Timings timings_of(const CommandGate *gate) {
    const Launched *change = &gate->change.runs;
    return (Timings){change->timings.items, gate->baseline.runs.timings.items, change->timings.count};
}

// Gives the first rule on time that has this verdict, or NULL.
static const Rule *rule_with(const CommandGate *gate, const Budget *budget, Verdict verdict, bool is_final) {
    for (const Rule *rule = budget->rules.items; rule < budget->rules.items + budget->rules.count; rule++)
        if (rule->subject == SUBJECT_STARTUP_TIME && judge_timings(rule, timings_of(gate), is_final).verdict == verdict)
            return rule;
    return NULL;
}

// A build that gives up early would pass for a fast one, even where failing is allowed.
static bool check_failures_are_alike(const CommandGate *gate) {
    const Launched *change = &gate->change.runs, *baseline = &gate->baseline.runs;
    return !change->failure || !baseline->command || change->statuses == baseline->statuses ||
           FAIL(&gate->launcher.context->error, ERROR_INPUT,
                "the command failed in a way that the baseline did not, so the two cannot be compared: %s",
                change->failure);
}

// The two take turns to go first, so that neither gains from following the other.
static bool time_pair(CommandGate *gate) {
    Launched *pair[] = {&gate->baseline.runs, &gate->change.runs};
    size_t first = gate->change.runs.timings.count % 2;
    return (!pair[first]->command || launcher_time(&gate->launcher, pair[first])) &&
           (!pair[!first]->command || launcher_time(&gate->launcher, pair[!first])) && check_failures_are_alike(gate);
}

static bool time_pairs(CommandGate *gate, const Budget *budget, size_t most) {
    progress_stage(0, "timing the start");
    const Launched *change = &gate->change.runs;
    do {
        if (!time_pair(gate))
            return false;
    } while (change->timings.count < most && rule_with(gate, budget, VERDICT_OPEN, false));
    const Rule *open = rule_with(gate, budget, VERDICT_OPEN, true);
    if (open) {
        Estimate estimate = judge_timings(open, timings_of(gate), true).change;
        error_set(&gate->doubt, ERROR_INPUT,
                  "after %s the %s may be anything from %s to %s, which is too noisy to show that the budget is kept; "
                  "raise the option 'runs', or use a quieter machine",
                  text_plural(change->timings.count, "run").text, rule_needs_baseline(open) ? "change" : "time",
                  text_duration(estimate.low).text, text_duration(estimate.high).text);
    }
    return true;
}

static bool record_both(CommandGate *gate, size_t count) {
    GatedCommand *commands[] = {&gate->change, &gate->baseline};
    size_t used = gate->baseline.runs.command ? 2 : 1;
    progress_stage(0, "recording the start");
    while (gate->change.runs.recordings.count < count)
        for (size_t i = 0; i < used; i++)
            if (!launcher_record(&gate->launcher, &commands[i]->runs, NULL))
                return false;
    return check_failures_are_alike(gate);
}

static bool pace_both(CommandGate *gate) {
    Launched *baseline = &gate->baseline.runs;
    for (size_t i = 0; i < PACED_RUNS; i++)
        if (!launcher_pace(&gate->launcher, &gate->change.runs) ||
            (baseline->command && !launcher_pace(&gate->launcher, baseline)))
            return false;
    return true;
}

static bool check_options(const Budget *budget, const aotkit_budget_options *options, Error *error) {
    if (options->runs && (options->runs < FEWEST_TIMINGS || options->runs > MOST_TIMINGS))
        return FAIL(error, ERROR_USAGE, "the option 'runs' must be from %d to %d", FEWEST_TIMINGS, MOST_TIMINGS);
    bool has_rule = false;
    for (const Rule *rule = budget->rules.items; rule < budget->rules.items + budget->rules.count; rule++) {
        has_rule |= subject_is_of_start(rule->subject);
        if (rule->subject == SUBJECT_STARTUP_TIME && rule_needs_baseline(rule) && !options->baseline_command_line)
            return FAIL(error, ERROR_INPUT,
                        "max_growth in %s needs the earlier build to time beside this one; give the option "
                        "'baseline_command_line'",
                        rule->key);
    }
    if (options->baseline_command_line && strcmp(options->command_line, options->baseline_command_line) == 0)
        return FAIL(error, ERROR_INPUT,
                    "the command is its own baseline, so it can never show growth; publish the earlier build to "
                    "another folder");
    return has_rule ||
           FAIL(error, ERROR_INPUT,
                "no rule applies to the command; add one such as \"startup_time\": {\"max_growth\": \"5%%\"}");
}

bool command_gate_run(CommandGate *gate, Context *context, const Budget *budget, const aotkit_budget_options *options) {
    gate->launcher = (Launcher){context, options->timeout_ns, .allows_failure = options->allows_failure};
    bool ran = check_options(budget, options, &context->error) &&
               read_command(gate, &gate->change, options->command_line) &&
               read_command(gate, &gate->baseline, options->baseline_command_line) &&
               launcher_open(&gate->launcher, &RUN_DESCRIPTION_OF(options)) &&
               (!budget_has_rule_for(budget, SUBJECT_STARTUP_TIME) ||
                time_pairs(gate, budget, options->runs ? options->runs : USUAL_MOST_PAIRS)) &&
               (!budget_has_tally(budget) || record_both(gate, 1));
    progress_end_stage();
    return ran;
}

Measured command_measured(const GatedCommand *command, const char *name) {
    const Launched *runs = &command->runs;
    Measured measured = {.name = name, .timings = runs->timings.items, .timing_count = runs->timings.count};
    if (runs->recordings.count)
        measured_take_tallies(&measured, &runs->recordings.items[0]);
    return measured;
}

static Str text_in(const Report *report, size_t row, const char *key) {
    return cell_str(report_row(report, row)[report_find_column(report, key)]);
}

// The first column of both reports is the time by which their rows are sorted.
static void name_causes(Report *report, const Report *causes, bool is_growth) {
    static const char *const keys[MOST_CAUSES] = {"cause_1", "cause_2", "cause_3"};
    size_t named = 0;
    int64_t least_ns = 0;
    for (size_t row = 0; row < report_row_count(causes) && named < MOST_CAUSES; row++) {
        int64_t ns = report_row(causes, row)[0].integer;
        if (ns <= least_ns || str_equal(text_in(causes, row, "cause"), str_from(delay_texts[DELAY_UNEXPLAINED].key)))
            continue;
        least_ns = MAX_OF(least_ns, ns / 3);
        Str name = text_in(causes, row, "name"), work = text_in(causes, row, "work");
        Str text = arena_printf(&report->text, "%s%s of %s%s%s%s%s", is_growth ? "+" : "", text_duration(ns).text,
                                text_in(causes, row, "cause").data, work.size ? " in " : "", work.data,
                                name.size ? ", from " : "", name.data);
        const char *title = named ? "" : is_growth ? "What grew" : "Largest costs";
        report_summarize(report, keys[named++], title, UNIT_TEXT, cell_lent(text));
    }
}

bool command_gate_explain(CommandGate *gate, const Budget *budget, Report *report) {
    size_t runs = gate->change.runs.timings.count;
    if (!runs)
        return true;
    bool has_baseline = gate->baseline.runs.command;
    report_summarize(report, "runs", has_baseline ? "Timed pairs" : "Timed runs", UNIT_COUNT, cell_count(runs));
    if (has_baseline) {
        Estimate change = estimate_difference(timings_of(gate).ns, timings_of(gate).baseline_ns, runs);
        Str text = arena_printf(&report->text, "%s%s (%s to %s)", change.median > 0 ? "+" : "",
                                text_duration(change.median).text, text_duration(change.low).text,
                                text_duration(change.high).text);
        report_summarize(report, "time_change", "Change in time", UNIT_TEXT, cell_lent(text));
        report_summarize(report, "delta_ns", NULL, UNIT_NANOSECONDS, cell_integer(change.median));
    }
    if (!rule_with(gate, budget, VERDICT_BROKEN, true))
        return true;
    Context *context = gate->launcher.context;
    bool recorded = record_both(gate, RECORDINGS_TO_EXPLAIN) && pace_both(gate);
    progress_end_stage();
    // A program that cannot be traced, such as a Native AOT one, is over its budget all the same.
    if (!recorded && context->error.code == ERROR_INPUT) {
        warnings_add(&context->warnings, "no_cause", 0, "the cause is not known: %s", context->error.message);
        context->error = (Error){0};
        return true;
    }
    if (!recorded)
        return false;
    Report *causes = report_new("check");
    launched_start(&gate->change.runs, &gate->change.start);
    if (has_baseline) {
        launched_start(&gate->baseline.runs, &gate->baseline.start);
        report_start_changes(causes, &gate->baseline.start, &gate->change.start, START_BY_BOTH);
    } else {
        report_start(causes, &gate->change.start, START_BY_BOTH);
    }
    name_causes(report, causes, has_baseline);
    report_free(causes);
    return true;
}

void command_gate_free(CommandGate *gate) {
    GatedCommand *commands[] = {&gate->change, &gate->baseline};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        VEC_FREE(&commands[i]->words);
        launched_free(&commands[i]->runs);
        start_free(&commands[i]->start);
    }
    launcher_close(&gate->launcher);
}
