#include "analysis/budgets/budget_check.h"

#include "analysis/budgets/time_verdict.h"
#include "analysis/selection/name_pattern.h"
#include "analysis/sizes/size_groups.h"
#include "base/text.h"

enum { RESULT, RULE, LIMIT_TEXT, ACTUAL_TEXT, OVER_TEXT, FILE_NAME, NAME, BROKEN, UNIT, LIMIT, ACTUAL, BASELINE };

typedef struct Grouped {
    const Sizes *sizes;
    Grouping by;
    Groups groups;
} Grouped;

typedef struct Checker {
    const BudgetCheck *check;
    Report *report;
    int64_t checks, broken;
    Buf name;
    VEC(Grouped) grouped;
} Checker;

void measured_take_tallies(Measured *measured, const Start *start) {
    measured->has_tallies = true;
    measured->how_to_count =
        start->traits & APP_IS_ON_FRAMEWORK
            ? ".NET Framework reports no type loads, and its exceptions can be counted only if there are some"
            : ADVICE_OR(start->advice, for_starts, "record the whole start with 'aotkit record --profile wall'");
    for (size_t i = 0; i < TALLY_COUNT; i++)
        measured->tallies[i] = start->has_tally[i] ? cell_integer(start->tallies[i]) : (Cell){0};
}

static bool suits(const Measured *file, Subject subject) {
    return subject_is_size(subject)          ? file->sizes != NULL
           : subject_is_tally(subject)       ? file->has_tallies
           : subject == SUBJECT_STARTUP_TIME ? file->timing_count > 0
                                             : file->run.compiles != NULL;
}

static Cell tally_of(const Measured *file, Subject subject) {
    return file->tallies[subject - SUBJECT_ASSEMBLIES_LOADED];
}

static ShortText amount_text(Subject subject, int64_t amount) {
    return subject_is_size(subject)   ? text_bytes(amount)
           : subject_is_time(subject) ? text_duration(amount)
                                      : text_count(amount);
}

// A project refers to these assemblies by names that only forward to them, and that no program has code under.
static bool fits_by_facade(Str assembly, NamePattern *pattern) {
    static const struct {
        const char *facade, *implementation;
    } facades[] = {
        {"System.Xml", "System.Private.Xml"},
        {"System.Xml.ReaderWriter", "System.Private.Xml"},
        {"System.Xml.Serialization", "System.Private.Xml"},
        {"System.Xml.XmlDocument", "System.Private.Xml"},
        {"System.Xml.XmlSerializer", "System.Private.Xml"},
        {"System.Xml.XPath", "System.Private.Xml"},
        {"System.Xml.Linq", "System.Private.Xml.Linq"},
        {"System.Xml.XDocument", "System.Private.Xml.Linq"},
        {"System.Runtime.Serialization.Json", "System.Private.DataContractSerialization"},
        {"System.Runtime.Serialization.Xml", "System.Private.DataContractSerialization"},
        {"System.Data", "System.Data.Common"},
        {"System.Data.DataSetExtensions", "System.Data.Common"},
    };
    for (size_t i = 0; i < COUNT_OF(facades); i++)
        if (str_equal(assembly, str_from(facades[i].implementation)) &&
            name_pattern_fit(pattern, str_from(facades[i].facade)))
            return true;
    return false;
}

// The name under which an assembly or namespace fits, or nothing.
static Str fit_of_home(Checker *checker, const Sizes *sizes, const Group *group, const Rule *rule,
                       NamePattern *pattern) {
    checker->name.size = 0;
    add_group_name(&checker->name, sizes, group->key, &sizes->items.items[group->first_item]);
    Str name = buf_str(&checker->name);
    bool bans_assembly = rule->subject == SUBJECT_ASSEMBLY && rule->limit == LIMIT_FORBIDDEN;
    bool fits = name_pattern_fit(pattern, name) || (bans_assembly && fits_by_facade(name, pattern));
    return fits ? name : STR("");
}

// Each file is grouped once for all rules.
static const Groups *groups_of(Checker *checker, const Sizes *sizes, Grouping by) {
    for (size_t i = 0; i < checker->grouped.count; i++)
        if (checker->grouped.items[i].sizes == sizes && checker->grouped.items[i].by == by)
            return &checker->grouped.items[i].groups;
    VEC_PUSH(&checker->grouped, (Grouped){sizes, by, {.is_dense = true}});
    Groups *groups = &checker->grouped.items[checker->grouped.count - 1].groups;
    for (uint32_t i = 0; i < sizes->items.count; i++)
        groups_add(groups, sizes, i, by);
    return groups;
}

// The names that fit a rule, with their bytes.
typedef struct Found {
    Interner names;
    VEC(int64_t) bytes; // by name
    int64_t total;
} Found;

static Found find(Checker *checker, const Measured *file, const Rule *rule) {
    const Sizes *sizes = rule->limit == LIMIT_FORBIDDEN && file->shipped ? file->shipped : file->sizes;
    if (subject_is_tally(rule->subject))
        return (Found){.total = tally_of(file, rule->subject).integer};
    if (!rule->pattern.size)
        return (Found){.total = sizes                               ? sizes->total
                                : rule->subject == SUBJECT_JIT_TIME ? file->jit_ns
                                                                    : file->jit_methods};
    Grouping by = rule->subject == SUBJECT_ASSEMBLY ? BY_ASSEMBLY
                  : rule->subject == SUBJECT_TYPE   ? BY_TYPE
                                                    : BY_NAMESPACE;
    const Groups *groups = groups_of(checker, sizes, by);
    PatternKind kind = by == BY_ASSEMBLY ? PATTERN_ASSEMBLY : by == BY_TYPE ? PATTERN_TYPE : PATTERN_NAMESPACE;
    NamePattern pattern = name_pattern(kind, sizes->ids, rule->pattern);
    Found found = {0};
    for (size_t i = 0; i < groups->list.count; i++) {
        const Group *group = &groups->list.items[i];
        if (group_kind(group->key) > GROUP_TYPE)
            continue;
        uint32_t name = interner_add(&found.names, by == BY_TYPE ? name_pattern_fit_type(&pattern, (TypeId)group->key)
                                                                 : fit_of_home(checker, sizes, group, rule, &pattern));
        if (name) {
            VEC_EXTEND(&found.bytes, (size_t)name + 1);
            found.bytes.items[name] += group->bytes;
            found.total += group->bytes;
        }
    }
    name_pattern_free(&pattern);
    return found;
}

static void found_free(Found *found) {
    interner_free(&found->names);
    VEC_FREE(&found->bytes);
}

typedef struct Outcome {
    Str name;
    int64_t actual, limit;
    Cell baseline;
    bool is_broken;
} Outcome;

static Str limit_text(Report *report, const Rule *rule, const Outcome *outcome) {
    if (rule->limit == LIMIT_FORBIDDEN)
        return STR("forbidden");
    if (rule->limit == LIMIT_MAX)
        return arena_printf(&report->text, "%s", amount_text(rule->subject, rule->amount).text);
    ShortText baseline = amount_text(rule->subject, outcome->baseline.integer);
    return rule->limit == LIMIT_GROWTH
               ? arena_printf(&report->text, "%s + %s", baseline.text, amount_text(rule->subject, rule->amount).text)
               : arena_printf(&report->text, "%s + %g%%", baseline.text, (double)rule->amount / 1e4);
}

static void record(Checker *checker, const Measured *file, const Rule *rule, Outcome outcome) {
    checker->checks++;
    checker->broken += outcome.is_broken;
    if (!outcome.is_broken && !checker->check->lists_all)
        return;
    Report *report = checker->report;
    Cell *row = report_add_row(report);
    const char *limit = rule->limit == LIMIT_FORBIDDEN ? "" : rule->limit == LIMIT_MAX ? ".max" : ".max_growth";
    row[RESULT] = cell_text(report, outcome.is_broken ? STR("broken") : STR("ok"));
    row[RULE] = cell_text(report, arena_printf(&report->text, "%s%s", rule->key, limit));
    row[LIMIT_TEXT] = cell_text(report, limit_text(report, rule, &outcome));
    row[ACTUAL_TEXT] = cell_text(report, str_from(amount_text(rule->subject, outcome.actual).text));
    if (outcome.is_broken)
        row[OVER_TEXT] = cell_text(report, str_from(amount_text(rule->subject, outcome.actual - outcome.limit).text));
    row[FILE_NAME] = cell_text(report, str_from(file->name));
    row[NAME] = outcome.name.size ? cell_text(report, outcome.name) : (Cell){0};
    row[BROKEN] = cell_integer(outcome.is_broken);
    row[UNIT] = cell_text(report, file->sizes                       ? STR("bytes")
                                  : subject_is_time(rule->subject)  ? STR("ns")
                                  : subject_is_tally(rule->subject) ? STR("count")
                                                                    : STR("methods"));
    row[LIMIT] = cell_integer(outcome.limit);
    row[ACTUAL] = cell_integer(outcome.actual);
    row[BASELINE] = outcome.baseline;
}

// A type's full name among the namespaces, or the reverse, would match nothing and pass.
static bool check_ban_is_in_its_list(Checker *checker, const Measured *file, const Rule *rule, Error *error) {
    if (rule->subject == SUBJECT_ASSEMBLY || str_find(rule->pattern, STR(".")) < 0 ||
        str_find(rule->pattern, STR("*")) >= 0)
        return true;
    bool is_type = rule->subject == SUBJECT_TYPE;
    Rule other = *rule;
    other.subject = is_type ? SUBJECT_NAMESPACE : SUBJECT_TYPE;
    Found found = find(checker, file, &other);
    bool is_other = found.bytes.count;
    found_free(&found);
    return !is_other ||
           FAIL(error, ERROR_INPUT, "'%s' in %s is a %s of %s; move it to forbidden_%ss", rule->pattern.data, rule->key,
                is_type ? "namespace" : "type", file->name, is_type ? "namespace" : "type");
}

static bool apply_ban(Checker *checker, const Measured *file, const Rule *rule, Error *error) {
    Found found = find(checker, file, rule);
    for (uint32_t name = 1; name < found.bytes.count; name++)
        record(
            checker, file, rule,
            (Outcome){.name = interner_get(&found.names, name), .actual = found.bytes.items[name], .is_broken = true});
    bool is_absent = !found.bytes.count;
    if (is_absent)
        record(checker, file, rule, (Outcome){.name = rule->pattern});
    found_free(&found);
    return !is_absent || check_ban_is_in_its_list(checker, file, rule, error);
}

static void apply_time_limit(Checker *checker, const Measured *file, const Measured *baseline, const Rule *rule) {
    TimeVerdict time =
        judge_timings(rule, (Timings){file->timings, baseline ? baseline->timings : NULL, file->timing_count}, true);
    Outcome outcome = {.name = rule->pattern,
                       .actual = time.actual_ns,
                       .limit = time.limit_ns,
                       .is_broken = time.verdict == VERDICT_BROKEN};
    if (baseline)
        outcome.baseline = cell_integer(time.baseline_ns);
    record(checker, file, rule, outcome);
}

static bool check_tally_is_known(const Measured *file, const Rule *rule, Error *error) {
    return !file || !subject_is_tally(rule->subject) || tally_of(file, rule->subject).present ||
           FAIL_IN(error, file->name, ERROR_INPUT, "this does not show all the %s; %s", rule->key, file->how_to_count);
}

// Returns whether the rule's name is in the file or the baseline.
static bool apply_limit(Checker *checker, const Measured *file, const Measured *baseline, const Rule *rule) {
    Found now = find(checker, file, rule), before = baseline ? find(checker, baseline, rule) : (Found){0};
    Outcome outcome = {.name = rule->pattern, .actual = now.total, .limit = rule_limit(rule, before.total)};
    if (baseline)
        outcome.baseline = cell_integer(before.total);
    outcome.is_broken = outcome.actual > outcome.limit;
    record(checker, file, rule, outcome);
    bool matches = !rule->pattern.size || now.bytes.count || before.bytes.count;
    found_free(&now);
    found_free(&before);
    return matches;
}

static size_t count_suitable(const Measured *files, size_t count, Subject subject) {
    size_t suitable = 0;
    for (size_t i = 0; i < count; i++)
        suitable += suits(&files[i], subject);
    return suitable;
}

// NULL past the last.
static const Measured *nth_suitable(const Measured *files, size_t count, Subject subject, size_t n) {
    for (size_t i = 0; i < count; i++)
        if (suits(&files[i], subject) && !n--)
            return &files[i];
    return NULL;
}

static bool apply(Checker *checker, const Rule *rule, Error *error) {
    const BudgetCheck *check = checker->check;
    const char *wanted = subject_is_size(rule->subject)          ? "size report"
                         : rule->subject == SUBJECT_STARTUP_TIME ? "command"
                         : subject_is_tally(rule->subject)       ? "start"
                                                                 : "trace";
    size_t files = count_suitable(check->files, check->file_count, rule->subject);
    size_t baselines = count_suitable(check->baselines, check->baseline_count, rule->subject);
    if (!files)
        return FAIL(error, ERROR_INPUT, "the rule for %s needs a %s, and none was given; give one or remove the rule",
                    rule->key, wanted);
    if (!baselines && rule_needs_baseline(rule))
        return FAIL(error, ERROR_INPUT,
                    "max_growth in %s needs a baseline to compare with; name a %s with the option 'baselines'",
                    rule->key, wanted);
    if (baselines > 1 && baselines != files)
        return FAIL(error, ERROR_USAGE,
                    "there are %zu baselines for %s; give one baseline, or one for each file in the same order",
                    baselines, text_plural(files, wanted).text);
    bool matches = rule->limit == LIMIT_FORBIDDEN || !rule->pattern.size;
    for (size_t i = 0; i < files; i++) {
        const Measured *file = nth_suitable(check->files, check->file_count, rule->subject, i);
        const Measured *baseline =
            nth_suitable(check->baselines, check->baseline_count, rule->subject, baselines > 1 ? i : 0);
        bool is_of_jit = !subject_is_size(rule->subject) && !subject_is_of_start(rule->subject);
        if ((is_of_jit && rule_needs_baseline(rule) && !jit_runs_are_comparable(&baseline->run, &file->run, error)) ||
            !check_tally_is_known(file, rule, error) ||
            (rule_needs_baseline(rule) && !check_tally_is_known(baseline, rule, error)))
            return false;
        if (rule->subject == SUBJECT_STARTUP_TIME)
            apply_time_limit(checker, file, baseline, rule);
        else if (rule->limit != LIMIT_FORBIDDEN)
            matches |= apply_limit(checker, file, baseline, rule);
        else if (!apply_ban(checker, file, rule, error))
            return false;
    }
    const char *by = rule->subject == SUBJECT_ASSEMBLY ? "assembly" : "namespace";
    return matches || FAIL(error, ERROR_INPUT,
                           "'%s' in %s matches nothing; 'aotkit size' with the option 'by=%s' lists the names, and "
                           "what must stay out "
                           "belongs in forbidden_%s",
                           rule->pattern.data, rule->key, by, rule->key);
}

static bool check_every_file_has_a_rule(const BudgetCheck *check, Error *error) {
    for (size_t i = 0; i < check->file_count; i++) {
        bool has_rule = false;
        for (size_t j = 0; j < check->budget->rules.count; j++)
            has_rule |= suits(&check->files[i], check->budget->rules.items[j].subject);
        if (!has_rule)
            return FAIL(error, ERROR_INPUT, "no rule applies to %s; add a rule for it or leave the file out",
                        check->files[i].name);
    }
    return true;
}

static void summarize_files(Report *report, const char *key, const char *title, const Measured *files, size_t count) {
    Buf names = {0};
    for (size_t i = 0; i < count; i++)
        buf_printf(&names, "%s%s", i ? ", " : "", files[i].name);
    report_summarize(report, key, count ? title : NULL, UNIT_TEXT,
                     count ? cell_text(report, buf_str(&names)) : (Cell){0});
    buf_free(&names);
}

bool budget_check(const BudgetCheck *check, Report *report, Error *error) {
    Column columns[] = {
        {"result", "Result", UNIT_TEXT, 0},
        {"rule", "Rule", UNIT_TEXT, 0},
        {"limit_text", "Limit", UNIT_TEXT, 0},
        {"actual_text", "Actual", UNIT_TEXT, 0},
        {"over_text", "Over by", UNIT_TEXT, 0},
        {"file", "File", UNIT_TEXT, check->file_count > 1 ? 0 : COLUMN_DATA_ONLY},
        {"name", "Name", UNIT_TEXT, 0},
        {"broken", "Broken", UNIT_BOOL, COLUMN_DATA_ONLY},
        {"unit", "Unit", UNIT_TEXT, COLUMN_DATA_ONLY},
        {"limit", "Limit", UNIT_COUNT, COLUMN_DATA_ONLY},
        {"actual", "Actual", UNIT_COUNT, COLUMN_DATA_ONLY},
        {"baseline", "Baseline", UNIT_COUNT, COLUMN_DATA_ONLY},
    };
    columns[NAME].flags = COLUMN_DATA_ONLY;
    for (size_t i = 0; i < check->budget->rules.count; i++)
        if (check->budget->rules.items[i].pattern.size)
            columns[NAME].flags = 0;
    report_add_columns(report, columns, COUNT_OF(columns));
    Checker checker = {.check = check, .report = report};
    bool applied = true;
    for (size_t i = 0; applied && i < check->budget->rules.count; i++)
        applied = apply(&checker, &check->budget->rules.items[i], error);
    buf_free(&checker.name);
    for (size_t i = 0; i < checker.grouped.count; i++)
        groups_free(&checker.grouped.items[i].groups);
    VEC_FREE(&checker.grouped);
    report_summarize(report, "passed", "Within budget", UNIT_BOOL, cell_integer(!checker.broken));
    report_summarize(report, "checks", "Checks", UNIT_COUNT, cell_integer(checker.checks));
    report_summarize(report, "broken", "Broken", UNIT_COUNT, cell_integer(checker.broken));
    summarize_files(report, "files", "Measured", check->files, check->file_count);
    summarize_files(report, "baselines", "Baseline", check->baselines, check->baseline_count);
    report_sort(report, RESULT);
    return (applied && check_every_file_has_a_rule(check, error)) || BLAME(error, check->budget_name);
}
