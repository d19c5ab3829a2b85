#include "cli/dotnet_pgo/verbs.h"

#include <stdio.h>

typedef struct Verb {
    const char *name, *summary;
    PgoVerb verb;
    bool (*run)(Invocation *call);
} Verb;

static const Verb verbs[] = {
    {"create-mibc", "Make a profile from a trace", VERB_CREATE, pgo_create_mibc},
    {"create-mibc-from-method-list", "Make a profile from a JSON list of methods", VERB_LIST, pgo_create_from_list},
    {"create-jittrace", "List a trace's methods for preparing them at run time", VERB_JITTRACE, pgo_create_jittrace},
    {"merge", "Add profiles together", VERB_MERGE, pgo_merge},
    {"dump", "Write a profile as JSON, and print its statistics", VERB_DUMP, pgo_dump},
    {"compare-mibc", "Compare the counts of two profiles", VERB_COMPARE, pgo_compare},
};

static bool has_word(const PathList *words, const char *wanted) {
    for (size_t i = 0; i < words->paths.count; i++)
        if (strcmp(words->paths.items[i], wanted) == 0)
            return true;
    return false;
}

static int print_help(const Verb *verb) {
    if (verb) {
        printf("%s.\n\nUsage: dotnet-pgo %s [OPTIONS]\n\nOptions:\n", verb->summary, verb->name);
        pgo_print_options(verb->verb);
        return EXIT_DONE;
    }
    puts("dotnet-pgo's command line, served by aotkit.\n\nUsage: aotkit dotnet-pgo COMMAND [OPTIONS]\n\nCommands:");
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        printf("  %-30s %s\n", verbs[i].name, verbs[i].summary);
    printf("\nExamples:\n  aotkit dotnet-pgo create-mibc --trace app.nettrace --output app.mibc\n"
           "  aotkit dotnet-pgo merge --help\n");
    return EXIT_DONE;
}

static void print_generated(const char *path) {
    Buf name = {0};
    buf_printable(&name, str_from(path));
    printf("Generated %s\n", buf_cstr(&name));
    buf_free(&name);
}

static int run_words(Invocation *call, const PathList *words) {
    const Verb *verb = NULL;
    for (size_t i = 0; words->paths.count && i < COUNT_OF(verbs); i++)
        if (strcmp(words->paths.items[0], verbs[i].name) == 0)
            verb = &verbs[i];
    if (has_word(words, "--help") || has_word(words, "-h") || has_word(words, "-?"))
        return print_help(verb);
    if (!verb && has_word(words, "--version"))
        return printf("aotkit %s\n", aotkit_version()) < 0;
    if (!verb)
        return cli_usage_error(call, "begin with create-mibc, create-mibc-from-method-list, create-jittrace, merge, "
                                     "dump or compare-mibc");
    int verbosity = 1;
    bool done = pgo_read_options(call, verb->verb, words) &&
                cli_choice(call, "verbose", "minimal|normal|detailed|diagnostic", &verbosity) && verb->run(call);
    if (done && !verbosity)
        aotkit_clear_warnings(call->context);
    int status = cli_finish(call, done);
    if (done && verbosity && cli_has(call, "output") && strcmp(cli_value(call, "output"), "-") != 0)
        print_generated(cli_value(call, "output"));
    return status;
}

static int run(Invocation *call) {
    PathList words = {0};
    int status = pgo_read_words(call, &words) ? run_words(call, &words) : cli_finish(call, false);
    path_list_free(&words);
    return status;
}

const Command command_dotnet_pgo = {
    .name = "dotnet-pgo",
    .operands = "COMMAND",
    .summary = "Run a dotnet-pgo command line",
    .examples = "aotkit dotnet-pgo create-mibc --trace app.nettrace --output app.mibc",
    .section = SECTION_REPLACE,
    .flags = IMITATES_TOOL,
    .most_operands = ANY_NUMBER,
    .run = run,
};
