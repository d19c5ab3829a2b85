#include "import/published_app.h"

#include "format/ecma335/signature.h"
#include "format/r2r/image.h"
#include "import/trace_file.h"
#include "import/trace_modules.h"
#include "os/tree.h"

#include <jansson.h>

#define LARGEST_APP UINT64_C(4000000000)

static bool find_folder(PublishedApp *app, const char *const *command, Error *error) {
    if (str_equal_ignoring_case(path_stem(str_from(command[0])), STR("dotnet")))
        while (command[++app->argument] && !str_ends_with_ignoring_case(str_from(command[app->argument]), STR(".dll")))
            continue;
    const char *started = command[app->argument];
    if (!started)
        return FAIL(error, ERROR_USAGE,
                    "the command must start a published app, as 'dotnet publish/App.dll' or 'publish/App' do");
    if (path_kind(started) != PATH_FILE)
        return FAIL_IN(error, started, ERROR_INPUT,
                       "there is no such file; give the path of the published app's .dll or executable");
    Buf resolved = {0};
    bool found = path_resolve(&resolved, started, error);
    app->folder = arena_copy(&app->arena, path_folder(buf_str(&resolved))).data;
    app->started_file = arena_copy(&app->arena, path_file_name(buf_str(&resolved)));
    buf_free(&resolved);
    return found;
}

// A library of resources has no code, and one of C++/CLI has code that crossgen2 does not take.
static bool can_be_compiled(const Assembly *assembly) {
    enum { FLAGS_OFFSET = 16, IL_ONLY = 1 };
    Span flags = span_slice(pe_directory(&assembly->image, PE_CLI_HEADER), FLAGS_OFFSET, 4);
    return flags.data && ((load_u32(flags.data) & IL_ONLY) || r2r_is_present(&assembly->image)) &&
           md_row_count(&assembly->metadata, TABLE_METHOD_DEF) && md_row_count(&assembly->metadata, TABLE_ASSEMBLY) &&
           !assembly_is_reference_only(assembly);
}

static void list_assemblies(PublishedApp *app, Identities *ids, Str entry_file) {
    AssemblySet *set = assemblies_new(ids);
    PathList files = {0};
    path_list_tree(&files, app->folder);
    for (size_t i = 0; i < files.paths.count; i++) {
        Str file = str_from(files.paths.items[i] + strlen(app->folder) + 1);
        Error not_managed;
        Assembly *assembly = str_ends_with_ignoring_case(file, STR(".dll"))
                                 ? assemblies_open(set, files.paths.items[i], &not_managed)
                                 : NULL;
        if (!assembly || !can_be_compiled(assembly))
            continue;
        AppAssembly found = {arena_copy(&app->arena, file).data, assembly->name, r2r_is_present(&assembly->image),
                             path_file_name(file).size == file.size, str_equal_ignoring_case(file, entry_file)};
        app->is_self_contained |= found.name == ids->core_library && found.is_top_level;
        if (found.is_entry) {
            app->entry = found.name;
            app->has_precompiled = found.is_precompiled;
        }
        VEC_PUSH(&app->assemblies, found);
    }
    path_list_free(&files);
    assemblies_free(set);
}

bool published_app_find(PublishedApp *app, Identities *ids, const char *const *command, Error *error) {
    if (!find_folder(app, command, error))
        return false;
    // Each build is a copy of the folder, so a .dll in a home folder must not be taken for a published app.
    if (path_bytes(app->folder) > LARGEST_APP)
        return FAIL_IN(error, app->folder, ERROR_UNSUPPORTED,
                       "this folder is past the limit of 4 GB; publish the app into a folder of its own");
    bool has_extension = app->argument || str_ends_with_ignoring_case(app->started_file, STR(".exe"));
    Str entry_file = arena_printf(&app->arena, "%.*s.dll",
                                  STR_ARG(has_extension ? path_stem(app->started_file) : app->started_file));
    if (path_kind(arena_printf(&app->arena, "%s/%s", app->folder, entry_file.data).data) == PATH_FILE)
        list_assemblies(app, ids, entry_file);
    return app->entry || FAIL_IN(error, command[app->argument], ERROR_INPUT,
                                 "there is no .NET assembly %s beside it; publish the app without PublishSingleFile, "
                                 "and for a dotnet tool name its .dll in the .store folder",
                                 entry_file.data);
}

// Text that goes into a path and a project file.
static Str plain_word(PublishedApp *app, Str text) {
    size_t size = 0;
    Str word = arena_copy(&app->arena, text);
    while (size < word.size && word.data[size] && strchr("abcdefghijklmnopqrstuvwxyz0123456789.-", word.data[size]))
        size++;
    return arena_copy(&app->arena, (Str){word.data, size});
}

// The core library's informational version is the runtime's, then "+" and a commit.
static Str version_of(PublishedApp *app, const Metadata *metadata) {
    for (uint32_t row = 0; (row = md_find_row(metadata, TABLE_CUSTOM_ATTRIBUTE, CUSTOM_ATTRIBUTE_PARENT,
                                              token_of(TABLE_ASSEMBLY, 1), row));) {
        if (!md_type_is_named(metadata, md_attribute_type(metadata, row), STR("System.Reflection"),
                              STR("AssemblyInformationalVersionAttribute")))
            continue;
        Cursor value = cursor_over(md_blob(metadata, TABLE_CUSTOM_ATTRIBUTE, row, CUSTOM_ATTRIBUTE_VALUE));
        cursor_u16(&value);
        Str version = span_as_str(cursor_bytes(&value, cursor_compressed(&value)));
        bool is_release = str_find(version, STR("-servicing")) >= 0 || str_find(version, STR("-rtm")) >= 0;
        return plain_word(app, is_release ? str_take_until(&version, '-') : version);
    }
    return STR("");
}

// A runtime's .deps.json names its target as ".NETCoreApp,Version=v10.0/linux-x64".
static Str platform_of(PublishedApp *app, Str runtime_folder, const Identities *ids) {
    const char *path = arena_printf(&app->arena, "%.*s/%s.deps.json", STR_ARG(runtime_folder),
                                    app->is_self_contained ? name_text(ids, app->entry).data : "Microsoft.NETCore.App")
                           .data;
    Input input;
    Span text;
    Error unreadable;
    json_t *document = input_open(&input, path, &unreadable) && input_load(&input, &text, &unreadable)
                           ? json_loadb((const char *)text.data, text.size, 0, NULL)
                           : NULL;
    const char *target = json_string_value(json_object_get(json_object_get(document, "runtimeTarget"), "name"));
    Str platform = target && strchr(target, '/') ? plain_word(app, path_file_name(str_from(target))) : STR("");
    json_decref(document);
    input_close(&input);
    return platform;
}

static bool learn_core_library(PublishedApp *app, Identities *ids, Str path, Error *error) {
    AssemblySet *set = assemblies_new(ids);
    Assembly *core = assemblies_open(set, path.data, error);
    if (core) {
        app->runtime_version = version_of(app, &core->metadata);
        app->platform = platform_of(app, path_folder(path), ids);
    }
    assemblies_free(set);
    return core != NULL;
}

static bool learn_modules(PublishedApp *app, Identities *ids, const TraceModules *modules, const char *copy,
                          Error *error) {
    Interner seen = {0};
    bool learnt = true;
    for (size_t i = 0; learnt && i < modules->modules.count; i++) {
        const TraceModule *module = &modules->modules.items[i];
        if (!app->runtime_version.size && str_equal(module->name, name_text(ids, ids->core_library)))
            learnt = learn_core_library(app, ids, module->path, error);
        Str folder = path_folder(module->path);
        if (path_is_within(folder, str_from(copy)) || interner_find(&seen, folder))
            continue;
        interner_add(&seen, folder);
        // A shared framework lies in NAME/VERSION, with NAME.deps.json.
        if (path_kind(arena_printf(&app->arena, "%.*s/%.*s.deps.json", STR_ARG(folder),
                                   STR_ARG(path_file_name(path_folder(folder))))
                          .data) == PATH_FILE)
            path_list_add(&app->frameworks, folder);
    }
    interner_free(&seen);
    return learnt;
}

bool published_app_learn_runtime(PublishedApp *app, Identities *ids, const char *path, const char *copy, Error *error) {
    TraceFile trace;
    if (!trace_file_open(&trace, path, error))
        return false;
    TraceModules modules = {0};
    for (const Event *event; (event = nettrace_next(trace.reader));)
        trace_modules_observe(&modules, event);
    trace_modules_seal(&modules);
    bool learnt = !nettrace_failed(trace.reader) && learn_modules(app, ids, &modules, copy, error);
    trace_modules_free(&modules);
    trace_file_close(&trace);
    return learnt;
}

void published_app_free(PublishedApp *app) {
    VEC_FREE(&app->assemblies);
    path_list_free(&app->frameworks);
    arena_free(&app->arena);
}
