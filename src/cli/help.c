#include "cli/command.h"

#include <stdio.h>

const char *const section_titles[SECTION_COUNT] = {
    "Run an app",   "Read traces and other files", "Make and keep profiles",
    "Explain size", "Other tools' command lines",  "Set up a shell",
};

void cli_print_commands(const char *prefix, bool is_error) {
    FILE *out = is_error ? stderr : stdout;
    fputs("aotkit: the start-up time and size of .NET apps\n\nUsage: aotkit COMMAND [OPTIONS]\n", out);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        bool titled = false;
        for (const Command *const *command = all_commands; *command; command++) {
            if ((*command)->section != section || !str_starts_with(str_from((*command)->name), str_from(prefix)))
                continue;
            if (!titled)
                fprintf(out, "\n%s:\n", section_titles[section]);
            titled = true;
            fprintf(out, "  %-14s %s\n", (*command)->name, (*command)->summary);
        }
    }
    fputs("\n'aotkit COMMAND --help' shows a command's options, with examples.\n", out);
}

static void print_option(const Option *option) {
    enum { HELP_COLUMN = 30 };
    int width =
        option->letter ? printf("  -%c, --%s", option->letter, option->name) : printf("      --%s", option->name);
    if (option->value)
        width += printf(" %s", option->value);
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

void cli_print_help(const Invocation *call) {
    const Command *command = call->command;
    printf("%s.\n\nUsage: aotkit %s [OPTIONS] %s\n", command->summary, command->name, command->operands);
    if (command->details)
        printf("\n%s\n", command->details);
    puts("\nOptions:");
    for (size_t i = 0; i < call->options.count; i++)
        print_option(call->options.items[i].option);
    puts("\nExamples:");
    for (Str rest = str_from(command->examples); rest.size;) {
        Str line = str_take_until(&rest, '\n');
        printf("  %.*s\n", STR_ARG(line));
    }
}

static size_t edit_distance(Str a, Str b) {
    size_t *row = NEW_ARRAY(size_t, b.size + 1);
    for (size_t j = 0; j <= b.size; j++)
        row[j] = j;
    for (size_t i = 0; i < a.size; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.size; j++) {
            size_t replaced = diagonal + (a.data[i] != b.data[j]), shifted = MIN_OF(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = MIN_OF(replaced, shifted);
        }
    }
    size_t distance = row[b.size];
    free(row);
    return distance;
}

void suggestion_offer(Suggestion *best, const char *typed, const char *word) {
    Str rest = str_from(typed);
    Str name = str_take_until(&rest, '=');
    size_t distance = edit_distance(name, str_from(word));
    if (distance <= 2 && distance < name.size && (!best->word || distance < best->distance))
        *best = (Suggestion){word, distance};
}
