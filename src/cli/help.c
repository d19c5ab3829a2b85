#include "cli/command.h"

#include <stdio.h>

const char *const section_titles[SECTION_COUNT] = {
    "Run an app",     "Read traces and other files", "Make and keep profiles",
    "Explain size",   "Compare, gate and share",     "Other tools' command lines",
    "Set up a shell",
};

static const char first_steps[] =
    "\nTo begin:\n"
    "  aotkit tune -o out -- dotnet publish/App.dll      make an app start faster\n"
    "  aotkit diff main.mstat .                          find what made a Native AOT binary grow\n"
    "  aotkit check . app.nettrace --budget budget.json  hold size and start-up to a budget\n";

static int longest_name(void) {
    size_t longest = 0;
    for (const Command *const *command = all_commands; *command; command++)
        longest = MAX_OF(longest, strlen((*command)->name));
    return (int)longest;
}

void cli_print_commands(const char *prefix, bool is_error) {
    FILE *out = is_error ? stderr : stdout;
    fputs("aotkit: the start-up time and size of .NET apps\n\nUsage: aotkit COMMAND [OPTIONS]\n", out);
    fputs(*prefix ? "" : first_steps, out);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        bool titled = false;
        for (const Command *const *command = all_commands; *command; command++) {
            if ((*command)->section != section || !str_starts_with(str_from((*command)->name), str_from(prefix)))
                continue;
            if (!titled)
                fprintf(out, "\n%s:\n", section_titles[section]);
            titled = true;
            fprintf(out, "  %-*s  %s\n", longest_name(), (*command)->name, (*command)->summary);
        }
    }
    fputs("\n'aotkit COMMAND --help' shows a command's options, with examples.\n", out);
}

static void print_option(const Option *option) {
    enum { HELP_COLUMN = 30, LINE_WIDTH = 100 };
    int width =
        option->letter ? printf("  -%c, --%s", option->letter, option->name) : printf("      --%s", option->name);
    if (option->value)
        width += printf(" %s", option->value);
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    for (Str rest = str_from(option->help); rest.size;) {
        Str word = str_take_until(&rest, ' ');
        if (width + 1 + (int)word.size > LINE_WIDTH) {
            putchar('\n');
            width = 0;
        }
        width += printf("%*s%.*s", MAX_OF(HELP_COLUMN - width, 1), "", STR_ARG(word));
    }
    putchar('\n');
}

void cli_print_help(const Invocation *call) {
    const Command *command = call->command;
    printf("%s.\n\nUsage: aotkit %s [OPTIONS]%s%s\n", command->summary, command->name, *command->operands ? " " : "",
           command->operands);
    if (command->details)
        printf("\n%s\n", command->details);
    if (call->options.count)
        puts("\nOptions:");
    for (size_t i = 0; i < call->options.count; i++)
        print_option(call->options.items[i].option);
    puts("\nExamples:");
    for (Str rest = str_from(command->examples); rest.size;) {
        Str line = str_take_until(&rest, '\n');
        printf("  %.*s\n", STR_ARG(line));
    }
}
