#include "import/apps/published_app.h"

#include "format/ecma335/metadata.h"
#include "os/files/environment.h"
#include "os/files/input.h"
#include "os/files/tree.h"

static const char *beside(PublishedApp *app, const char *file) {
    return arena_printf(&app->arena, "%s/%s", app->folder, file).data;
}

static bool locate(PublishedApp *app, const char *started, Error *error) {
    Buf resolved = {0};
    bool found = path_resolve(&resolved, started, error);
    app->folder = arena_copy(&app->arena, path_folder(buf_str(&resolved))).data;
    app->started_file = arena_copy(&app->arena, path_file_name(buf_str(&resolved)));
    bool has_extension = app->argument || str_ends_with_ignoring_case(app->started_file, STR(".exe"));
    app->name = arena_copy(&app->arena, has_extension ? path_stem(app->started_file) : app->started_file);
    app->entry_file = app->argument ? app->started_file.data : arena_printf(&app->arena, "%s.dll", app->name.data).data;
    buf_free(&resolved);
    return found;
}

// The launcher of a dotnet tool holds the path from its own folder to the tool's assembly.
static const char *launched_assembly(PublishedApp *app) {
    Input input = {0};
    Span bytes = {0};
    const char *assembly = NULL;
    if (input_open(&input, beside(app, app->started_file.data), &(Error){0}))
        input_load(&input, &bytes, &(Error){0});
    Str rest = span_as_str(bytes);
    for (ptrdiff_t at; !assembly && (at = str_find(rest, STR(".store"))) >= 0;) {
        rest = (Str){rest.data + at, rest.size - (size_t)at};
        Str path = str_take_until(&rest, 0);
        if (str_ends_with_ignoring_case(path, STR(".dll")))
            assembly = beside(app, arena_copy(&app->arena, path).data);
    }
    input_close(&input);
    return assembly && path_kind(assembly) == PATH_FILE ? assembly : NULL;
}

// A launcher takes its runtime from DOTNET_ROOT, so the `dotnet` there comes first.
static void start_through_dotnet(PublishedApp *app, const char *assembly) {
    const char *root = environment_value(&app->arena, "DOTNET_ROOT");
    VEC_PUSH(&app->command, NULL);
    memmove(app->command.items + 1, app->command.items, (app->command.count - 1) * sizeof *app->command.items);
    app->command.items[0] = root && *root ? arena_printf(&app->arena, "%s/dotnet", root).data : "dotnet";
    app->command.items[app->argument = 1] = assembly;
}

static bool is_assembly(const char *path) {
    Input input = {0};
    Span bytes;
    Error unreadable;
    bool is_one = input_open(&input, path, &unreadable) && input_load(&input, &bytes, &unreadable) &&
                  metadata_open_image(&(Metadata){0}, &(PeImage){0}, bytes, &unreadable);
    input_close(&input);
    return is_one;
}

static const char *started_file(PublishedApp *app, const char *word) {
    Buf found = {0};
    if (!app->argument && path_find_program(&found, word))
        word = arena_copy(&app->arena, buf_str(&found)).data;
    buf_free(&found);
    return word;
}

bool published_app_find(PublishedApp *app, const char *const *command, Error *error) {
    VEC_PUSH(&app->command, command[0]);
    for (size_t i = 1; command[i]; i++)
        VEC_PUSH(&app->command, command[i]);
    VEC_PUSH(&app->command, NULL);
    if (str_equal_ignoring_case(path_stem(str_from(command[0])), STR("dotnet")))
        while (command[++app->argument] && !str_ends_with_ignoring_case(str_from(command[app->argument]), STR(".dll")))
            continue;
    if (!command[app->argument])
        return FAIL(error, ERROR_USAGE,
                    "the command must start a published app, as 'dotnet publish/App.dll' or 'publish/App' do");
    const char *started = started_file(app, command[app->argument]), *tool;
    if (path_kind(started) != PATH_FILE)
        return FAIL_IN(error, started, ERROR_INPUT,
                       "there is no such file; give the path of the published app's .dll or executable");
    if (!locate(app, started, error))
        return false;
    if (!app->argument && !is_assembly(beside(app, app->entry_file)) && (tool = launched_assembly(app))) {
        start_through_dotnet(app, tool);
        if (!locate(app, tool, error))
            return false;
    }
    app->is_self_contained = path_kind(beside(app, "System.Private.CoreLib.dll")) == PATH_FILE;
    return is_assembly(beside(app, app->entry_file)) ||
           FAIL_IN(error, started, ERROR_INPUT,
                   "there is no .NET assembly %s beside it; publish the app without PublishSingleFile",
                   app->entry_file);
}

void published_app_free(PublishedApp *app) {
    VEC_FREE(&app->command);
    arena_free(&app->arena);
}

// The host accepts a key that comes twice, which json_read does not.
json_t *host_file_parse(Span text, Error *error) {
    json_t *document = json_loadb((const char *)text.data, text.size, 0, NULL);
    return document ? document : json_read(text, error);
}

json_t *host_file_read(Str folder, Str name, const char *kind) {
    Arena arena = {0};
    Input input = {0};
    Span text;
    Error unreadable;
    json_t *document = NULL;
    if (input_open(&input, arena_printf(&arena, "%.*s/%.*s.%s.json", STR_ARG(folder), STR_ARG(name), kind).data,
                   &unreadable) &&
        input_load(&input, &text, &unreadable))
        document = host_file_parse(text, &unreadable);
    input_close(&input);
    arena_free(&arena);
    return document;
}

// Its target is named as in ".NETCoreApp,Version=v10.0/linux-x64".
Str host_file_rid(const json_t *dependencies) {
    const char *target = json_string_value(json_object_get(json_object_get(dependencies, "runtimeTarget"), "name"));
    return target && strchr(target, '/') ? path_file_name(str_from(target)) : STR("");
}

bool host_value_is_true(const json_t *value) {
    return json_is_true(value) ||
           (json_is_string(value) && str_equal_ignoring_case(str_from(json_string_value(value)), STR("true")));
}
