#include "cli/command.h"

#include "os/startup.h"

#include <errno.h>
#include <getopt.h>

enum { FIRST_LONG_CODE = 256 };

static const Option report_options[] = {
    {"format", 0, "table|json|csv|markdown", "the output's format (default: table)"},
    {"rows", 'n', "N|all", "how many rows (default: the top ones in a table, all in JSON and CSV)"},
    {"output", 'o', "FILE", "write to this file instead of standard output"},
    {0},
};
static const Option help_options[] = {{"help", 'h', NULL, "show this help"}, {0}};

static GivenOption *find_option(const Invocation *call, const char *name) {
    for (size_t i = 0; i < call->options.count; i++)
        if (strcmp(call->options.items[i].option->name, name) == 0)
            return &call->options.items[i];
    return NULL;
}

// A command's own option comes before a common one of the same name.
static void offer_options(Invocation *call, const Option *options) {
    for (; options && options->name; options++)
        if (!find_option(call, options->name))
            VEC_PUSH(&call->options, (GivenOption){.option = options});
}

void cli_offer_options(Invocation *call) {
    offer_options(call, call->command->options);
    offer_options(call, call->command->flags & PRINTS_REPORT ? report_options : NULL);
    offer_options(call, help_options);
}

static void give(Invocation *call, int code, const char *value) {
    for (size_t i = 0; i < call->options.count; i++) {
        GivenOption *given = &call->options.items[i];
        if (code != given->option->letter && code != FIRST_LONG_CODE + (int)i)
            continue;
        size_t count = given->values.count ? given->values.count - 1 : 0;
        VEC_EXTEND(&given->values, count + 2);
        given->values.items[count] = value ? value : "";
    }
}

static int reject_option(Invocation *call, int code, const char *argument) {
    if (code == ':')
        return cli_usage_error(call, "%s needs a value", argument);
    if (optopt >= FIRST_LONG_CODE)
        return cli_usage_error(call, "--%s takes no value", call->options.items[optopt - FIRST_LONG_CODE].option->name);
    if (optopt)
        return cli_usage_error(call, "there is no option -%c", optopt);
    Suggestion best = {0};
    for (size_t i = 0; i < call->options.count; i++)
        suggestion_offer(&best, argument + 2, call->options.items[i].option->name);
    if (best.word)
        return cli_usage_error(call, "there is no option %s (did you mean --%s?)", argument, best.word);
    return cli_usage_error(call, "there is no option %s", argument);
}

static int read_options(Invocation *call, int count, char **arguments) {
    struct option *table = NEW_ARRAY(struct option, call->options.count + 1);
    char *letters = NEW_ARRAY(char, 2 * call->options.count + 3), *end = letters;
    if (call->command->flags & RUNS_PROGRAM)
        *end++ = '+';
    *end++ = ':';
    for (size_t i = 0; i < call->options.count; i++) {
        const Option *option = call->options.items[i].option;
        table[i] = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                   FIRST_LONG_CODE + (int)i};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->value)
            *end++ = ':';
    }
    int status = -1;
    opterr = 0;
    for (int code; status < 0 && (code = getopt_long(count, arguments, letters, table, NULL)) != -1;) {
        if (code == '?' || code == ':')
            status = reject_option(call, code, arguments[optind - 1]);
        else
            give(call, code, optarg);
    }
    free(table);
    free(letters);
    return status;
}

bool cli_read_rows(Invocation *call) {
    uint64_t rows = AOTKIT_DEFAULT_ROWS;
    const char *given_rows = cli_value(call, "rows");
    if (given_rows && strcmp(given_rows, "all") == 0)
        rows = AOTKIT_ALL_ROWS;
    else if (!cli_number(call, "rows", &rows))
        return false;
    call->rows = (size_t)rows;
    return true;
}

static bool read_report_options(Invocation *call) {
    int format = AOTKIT_TABLE;
    if (!cli_read_rows(call) || !cli_choice(call, "format", report_options[0].value, &format))
        return false;
    call->format = (aotkit_format)format;
    return true;
}

static bool check_operands(Invocation *call) {
    const Command *command = call->command;
    Error *error = &call->context->error;
    if (call->operand_count < command->fewest_operands)
        return FAIL(error, ERROR_USAGE, "something is missing: aotkit %s %s", command->name, command->operands);
    if (call->operand_count > command->most_operands)
        return FAIL(error, ERROR_USAGE, "'%s' is one argument too many: aotkit %s %s",
                    call->operands[command->most_operands], command->name, command->operands);
    return (command->flags & MAY_OVERWRITE_INPUT) ||
           check_output_is_no_input(cli_value(call, "output"), call->operands, error);
}

// As in a Unix shell, a pattern that matches nothing stays as it is.
static void expand_operands(Invocation *call) {
    PathList *list = &call->expanded_operands;
    for (const char *const *operand = call->operands; *operand; operand++)
        if (!strpbrk(*operand, "*?") || !path_list_glob(list, *operand))
            path_list_add(list, str_from(*operand));
    call->operand_count = list->paths.count;
    VEC_PUSH(&list->paths, NULL);
    call->operands = list->paths.items;
}

int cli_parse(Invocation *call, int count, char **arguments) {
    const Command *command = call->command;
    call->rows = AOTKIT_DEFAULT_ROWS;
    int first_operand = 1;
    if (!(command->flags & IMITATES_TOOL)) {
        cli_offer_options(call);
        int status = read_options(call, count, arguments);
        if (status >= 0)
            return status;
        first_operand = optind;
    }
    call->operands = (const char *const *)arguments + first_operand;
    call->operand_count = (size_t)(count - first_operand);
    if (!shell_expands_globs() && !(command->flags & (IMITATES_TOOL | RUNS_PROGRAM)))
        expand_operands(call);
    if (cli_has(call, "help")) {
        cli_print_help(call);
        return EXIT_DONE;
    }
    bool sound = (command->flags & IMITATES_TOOL) ||
                 (check_operands(call) && (!(command->flags & PRINTS_REPORT) || read_report_options(call)));
    return sound ? -1 : cli_finish(call, false);
}

void cli_release(Invocation *call) {
    for (size_t i = 0; i < call->options.count; i++)
        VEC_FREE(&call->options.items[i].values);
    VEC_FREE(&call->options);
    path_list_free(&call->expanded_operands);
}

const char *const *cli_values(const Invocation *call, const char *name) {
    const GivenOption *given = find_option(call, name);
    return given ? given->values.items : NULL;
}

const char *cli_value(const Invocation *call, const char *name) {
    const GivenOption *given = find_option(call, name);
    return given && given->values.count ? given->values.items[given->values.count - 2] : NULL;
}

bool cli_require(Invocation *call, const char *name) {
    const Option *option = find_option(call, name)->option;
    return cli_has(call, name) ||
           FAIL(&call->context->error, ERROR_USAGE, "--%s %s is needed: %s", name, option->value, option->help);
}

bool cli_choice(Invocation *call, const char *name, const char *choices, int *index) {
    const char *value = cli_value(call, name);
    Str rest = str_from(choices);
    for (int i = 0; value && rest.size; i++) {
        if (str_equal_ignoring_case(str_take_until(&rest, '|'), str_from(value))) {
            *index = i;
            return true;
        }
    }
    return !value || FAIL(&call->context->error, ERROR_USAGE, "--%s takes %s, not '%s'", name, choices, value);
}

bool cli_number(Invocation *call, const char *name, uint64_t *number) {
    const char *value = cli_value(call, name);
    if (!value)
        return true;
    char *end;
    errno = 0;
    *number = strtoull(value, &end, 10);
    return (*value >= '0' && *value <= '9' && !*end && errno == 0) ||
           FAIL(&call->context->error, ERROR_USAGE, "--%s takes a whole number, not '%s'", name, value);
}
