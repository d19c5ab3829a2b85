#include "engine/scenarios.h"

#include "base/words.h"
#include "os/files/tree.h"

#define SEPARATORS "/\\"

// The part of a path that lies below the app's folder, or NULL if the path leads elsewhere.
static const char *within_app(Trial *trial, Str path) {
    Buf resolved = {0};
    const char *below = NULL;
    if (path_resolve(&resolved, arena_copy(&trial->arena, path).data, &(Error){0}) &&
        path_is_within(buf_str(&resolved), str_from(trial->app.folder)))
        below = listing_mirror_path(&trial->arena, buf_cstr(&resolved) + strlen(trial->app.folder));
    buf_free(&resolved);
    return below;
}

// How much of a path is "../../" and the like.
static size_t climbing_size(const char *path) {
    size_t size = 0;
    for (size_t part; (part = strcspn(path + size, SEPARATORS)) && part <= 2 && strspn(path + size, ".") >= part;)
        size += part + strspn(path + size + part, SEPARATORS);
    return size;
}

// The path is followed only as far as the app's folder: beyond that, a link could lead out again.
static bool enters_app(Trial *trial, const char *path, const char **in_copy) {
    for (size_t end = MAX_OF(climbing_size(path), 1);; end++) {
        if (path[end] && !strchr(SEPARATORS, path[end]) && end != climbing_size(path))
            continue;
        const char *below = within_app(trial, (Str){path, end});
        if (below) {
            const char *separator = path[end] && !strchr(SEPARATORS, path[end]) ? "/" : "";
            *in_copy = TRIAL_TEXT(trial, "%s%s%s", below, separator, path + end);
        }
        if (below || !path[end])
            return below != NULL;
    }
}

// A path is a whole word, or the value in --name=PATH. A word without a slash may as well be no path, and stays.
static Word read_word(Trial *trial, const char *text) {
    size_t name_size = strcspn(text, "=" SEPARATORS);
    const char *path = text[name_size] == '=' ? text + name_size + 1 : text;
    Word word = {arena_copy(&trial->arena, (Str){text, (size_t)(path - text)}).data, NULL};
    Str climb = {path, climbing_size(path)};
    bool climbs = str_find(climb, STR("..")) >= 0;
    bool can_enter = trial->current_folder ? climbs || path_is_rooted(path) : strpbrk(path, SEPARATORS) != NULL;
    if (can_enter && enters_app(trial, path, &word.in_copy))
        return word;
    // From the copy, the way up leads elsewhere.
    if (trial->current_folder && climbs)
        return (Word){TRIAL_TEXT(trial, "%s%s%s/%s", word.text, trial->app.folder, trial->current_folder, path), NULL};
    return (Word){arena_copy(&trial->arena, str_from(text)).data, NULL};
}

static bool add_words(Trial *trial, const char *line, Scenario *scenario) {
    Words words = {0};
    bool is_whole = split_words(&words, &trial->arena, line);
    for (size_t i = 0; i < words.count; i++)
        VEC_PUSH(&scenario->words, read_word(trial, words.items[i]));
    VEC_FREE(&words);
    return is_whole || FAIL(&trial->context->error, ERROR_USAGE, "a quote is not closed in the scenario %s", line);
}

static bool add_scenario(Trial *trial, const char *arguments) {
    const PublishedApp *app = &trial->app;
    Scenario scenario = {.arguments = arguments};
    Word started = {"", TRIAL_TEXT(trial, "/%s", app->started_file.data)};
    for (size_t i = 0; app->command.items[i] && (!arguments || i <= app->argument); i++)
        VEC_PUSH(&scenario.words, i == app->argument ? started : read_word(trial, app->command.items[i]));
    bool split = !arguments || add_words(trial, arguments, &scenario);
    VEC_PUSH(&trial->scenarios, scenario);
    return split;
}

bool scenarios_read(Trial *trial) {
    trial->current_folder = within_app(trial, STR("."));
    bool read = add_scenario(trial, NULL);
    for (const char *const *arguments = trial->request.scenarios; read && arguments && *arguments; arguments++)
        read = add_scenario(trial, *arguments);
    return read;
}

Launch scenario_launch(const Trial *trial, size_t scenario, const Build *build, Arena *arena) {
    const char *folder = build->folder;
    const Scenario *given = &trial->scenarios.items[scenario];
    const char **words = arena_alloc(arena, (given->words.count + 1) * sizeof *words);
    for (size_t i = 0; i < given->words.count; i++) {
        Word word = given->words.items[i];
        words[i] = word.in_copy ? arena_printf(arena, "%s%s%s", word.text, folder, word.in_copy).data : word.text;
    }
    words[given->words.count] = NULL;
    if (build->program) {
        words += trial->app.argument;
        *words = arena_printf(arena, "%s%s", folder, build->program).data;
    }
    const char *current =
        trial->current_folder ? arena_printf(arena, "%s%s", folder, trial->current_folder).data : NULL;
    const char *settings[] = {build->variable, NULL, NULL};
    if (current)
        settings[build->variable != NULL] = arena_printf(arena, "PWD=%s", current).data;
    return (Launch){.arguments = words,
                    .folder = current,
                    .environment = memcpy(arena_alloc(arena, sizeof settings), settings, sizeof settings)};
}
