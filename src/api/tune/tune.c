// Checks the request, and takes a tuning through its steps.
#include "api/tune/tuning.h"

#include "base/text.h"
#include "collect/sdk_commands.h"
#include "os/progress.h"
#include "os/tree.h"

enum { DEFAULT_RUNS = 15 };
#define DEFAULT_TIMEOUT_NS INT64_C(120000000000)

void tuning_stage(Tuning *tuning, uint64_t runs, const char *format, ...) {
    Buf message = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    progress_stage(runs, "%s", buf_cstr(&message));
    if (tuning->options.progress)
        tuning->options.progress(tuning->options.progress_context, buf_cstr(&message));
    buf_free(&message);
}

const char *tuning_path(Tuning *tuning, const char *folder, const char *name) {
    return arena_printf(&tuning->arena, "%s/%s", folder, name).data;
}

// Spaces separate words, and quotes of either kind hold one together. A backslash is plain, for Windows paths.
static bool split_words(Tuning *tuning, const char *line, Words *words) {
    Buf word = {0};
    char quote = 0;
    bool in_word = false;
    for (const char *at = line; *at || in_word; at += *at != 0) {
        if (!*at || (!quote && (*at == ' ' || *at == '\t'))) {
            if (in_word)
                VEC_PUSH(words, arena_copy(&tuning->arena, buf_str(&word)).data);
            in_word = false;
            word.size = 0;
            continue;
        }
        in_word = true;
        if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
        else
            buf_char(&word, *at);
    }
    buf_free(&word);
    return !quote || FAIL(&tuning->context->error, ERROR_USAGE, "a quote is not closed in the scenario %s", line);
}

// With a NULL line, the command as it was given.
static bool add_scenario(Tuning *tuning, const char *line) {
    Words words = {0};
    for (size_t i = 0; tuning->options.command[i] && (!line || i <= tuning->app.argument); i++)
        VEC_PUSH(&words, tuning->options.command[i]);
    bool split = !line || split_words(tuning, line, &words);
    VEC_PUSH(&words, NULL);
    VEC_PUSH(&tuning->scenarios, words);
    return split;
}

static bool read_budget(Tuning *tuning) {
    const char *text = tuning->options.max_growth;
    tuning->most_bytes = UINT64_MAX;
    tuning->most_growth = -1;
    if (!text)
        return true;
    char *end;
    tuning->most_growth = strtod(text, &end);
    return (end != text && !end[*end == '%'] && tuning->most_growth >= 0 && tuning->most_growth <= 1e6) ||
           FAIL(&tuning->context->error, ERROR_USAGE, "--max-growth takes a percentage such as 30%%, not '%s'", text);
}

// crossgen2 gets paths as quoted lines of a file, and has no escape for these.
static bool check_quotable(const char *path, Error *error) {
    return !strpbrk(path, "\"*?\r\n") ||
           FAIL_IN(error, path, ERROR_UNSUPPORTED,
                   "crossgen2 cannot be given a name with \", *, ? or a line break; rename it");
}

static bool check_app(Tuning *tuning) {
    const PublishedApp *app = &tuning->app;
    Error *error = &tuning->context->error;
    const char *results = tuning_path(tuning, app->folder, RESULTS_FOLDER);
    Str entry = name_text(tuning->context->ids, app->entry);
    // It names the composite image.
    if (path_file_name(entry).size != entry.size)
        return FAIL_IN(error, app->folder, ERROR_UNSUPPORTED, "the app's assembly is named '%s', which no file can be",
                       entry.data);
    bool sound =
        check_quotable(app->folder, error) && check_quotable(entry.data, error) &&
        (path_kind(results) != PATH_FILE ||
         FAIL_IN(error, results, ERROR_INPUT, "the output needs this name for its folder of results; rename the file"));
    for (size_t i = 0; sound && i < app->assemblies.count; i++)
        sound = check_quotable(app->assemblies.items[i].file, error);
    return sound;
}

// As a full path, it can be taken neither for a program on the PATH nor for an option of dotnet.
static bool find_compiler(Tuning *tuning) {
    const char *given = tuning->options.crossgen2;
    Error *error = &tuning->context->error;
    if (path_kind(given) != PATH_FILE)
        return FAIL_IN(error, given, ERROR_SYSTEM,
                       "there is no such file; --crossgen2 takes the compiler's executable or .dll");
    Buf path = {0};
    bool found = path_resolve(&path, given, error);
    tuning->crossgen = arena_copy(&tuning->arena, buf_str(&path)).data;
    buf_free(&path);
    return found;
}

static bool read_options(Tuning *tuning) {
    aotkit_tune_options *options = &tuning->options;
    Error *error = &tuning->context->error;
    options->runs = options->runs ? options->runs : DEFAULT_RUNS;
    options->timeout_ns = options->timeout_ns > 0 ? options->timeout_ns : DEFAULT_TIMEOUT_NS;
    if (!options->output || !options->command || !options->command[0])
        return FAIL(error, ERROR_USAGE, "tuning needs an output folder and a command");
    if (options->runs < FEWEST_TIMINGS || options->runs > MOST_TIMINGS)
        return FAIL(error, ERROR_USAGE, "--runs takes %d to %d; fewer cannot give a confidence interval",
                    FEWEST_TIMINGS, MOST_TIMINGS);
    if (options->crossgen2 && !find_compiler(tuning))
        return false;
    tuning->until.port = options->until_port;
    if (options->until_output && !(tuning->until.line = regex_compile(options->until_output, error)))
        return false;
    bool sound = read_budget(tuning) && check_starts_no_sdk(options->command, error) &&
                 published_app_find(&tuning->app, tuning->context->ids, options->command, error) && check_app(tuning) &&
                 add_scenario(tuning, NULL);
    for (const char *const *line = options->scenarios; sound && line && *line; line++)
        sound = add_scenario(tuning, *line);
    return sound;
}

bool check_output_folder(Tuning *tuning) {
    Error *error = &tuning->context->error;
    const char *name = tuning->options.output;
    Str output = str_from(tuning->output), input = str_from(tuning->app.folder);
    if (path_is_within(output, input) || path_is_within(input, output))
        return FAIL_IN(error, name, ERROR_USAGE,
                       "the output must lie apart from the app's folder, %s, which is never changed", input.data);
    if (path_kind(tuning->output) == PATH_ABSENT)
        return true;
    Buf current = {0};
    PathList entries = {0};
    bool usable = path_list_folder(&entries, tuning->output, error) && path_resolve(&current, ".", error);
    if (usable && path_is_within(buf_str(&current), output))
        usable = FAIL_IN(error, name, ERROR_USAGE,
                         "the output is replaced whole, so it cannot hold the current folder; name a new one");
    else if (usable && entries.paths.count && !tuning->options.replaces_output)
        usable = FAIL_IN(error, name, ERROR_INPUT, "the folder is not empty; name another, or replace it with --force");
    path_list_free(&entries);
    buf_free(&current);
    return usable;
}

// The work is done beside the output, so that the result can be moved into place.
static bool make_scratch(Tuning *tuning) {
    Error *error = &tuning->context->error;
    Buf path = {0};
    bool made = path_resolve(&path, tuning->options.output, error);
    tuning->output = arena_copy(&tuning->arena, buf_str(&path)).data;
    Str parent = arena_copy(&tuning->arena, path_folder(buf_str(&path)));
    path.size = 0;
    made = made && check_output_folder(tuning) && check_quotable(parent.data, error) &&
           path_make_folder(parent.data, error) &&
           path_make_unique_folder(&path, arena_printf(&tuning->arena, "%s/.aotkit-tune-", parent.data).data, error);
    if (made)
        tuning->scratch = arena_copy(&tuning->arena, buf_str(&path)).data;
    buf_free(&path);
    return made;
}

static Report *tune(Tuning *tuning) {
    if (!read_options(tuning) || !(tuning->loop = loop_new(&tuning->context->error)) || !make_scratch(tuning))
        return NULL;
    if (tuning->options.announce)
        tuning->options.announce(
            tuning->options.progress_context,
            arena_printf(&tuning->arena, "the command will be run many times, about %u, on copies of %s; Ctrl+C stops",
                         10 * (tuning->options.runs + 2), tuning->app.folder)
                .data);
    Outcome outcome;
    if (!search_candidates(tuning) || !measure_candidates(tuning, &outcome))
        return NULL;
    Report *report = tuning_report(tuning, &outcome);
    return report_if(deliver(tuning, outcome.chosen, report), report);
}

aotkit_report *aotkit_tune(aotkit_context *context, const aotkit_tune_options *options) {
    Tuning tuning = {.context = context, .options = *options};
    Report *report = tune(&tuning);
    loop_end_processes(tuning.loop);
    while (tuning.candidates.count)
        candidate_drop(&tuning, tuning.candidates.items[0]);
    progress_end_stage();
    if (tuning.scratch && !tuning.keeps_scratch)
        path_remove_tree(tuning.scratch);
    // Only now may an interrupt end the process.
    loop_free(tuning.loop);
    for (size_t i = 0; i < tuning.scenarios.count; i++)
        VEC_FREE(&tuning.scenarios.items[i]);
    VEC_FREE(&tuning.scenarios);
    VEC_FREE(&tuning.candidates);
    map_free(&tuning.jit_ns);
    regex_free(tuning.until.line);
    published_app_free(&tuning.app);
    arena_free(&tuning.arena);
    return report;
}
