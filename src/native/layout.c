#include "native/layout.h"

#include "native/compiler.h"
#include "os/files/tree.h"

static const char *in_app(const Conversion *conversion, const char *path) {
    return path + strlen(conversion->trial->app.folder);
}

static void leave_out(Conversion *conversion, const char *path) {
    VEC_PUSH(&conversion->program.changes, (FileChange){.path = path});
}

static void leave_out_assembly(Conversion *conversion, const char *path) {
    leave_out(conversion, path);
    leave_out(conversion, TRIAL_TEXT(conversion->trial, "%.*s.pdb", (int)(strlen(path) - strlen(".dll")), path));
}

// The host finds a package's native libraries through .deps.json. A native program looks only beside itself.
static void place_native_library(Conversion *conversion, const AppFile *file) {
    Trial *trial = conversion->trial;
    const char *at_top = trial_path(trial, "", path_file_name(str_from(file->path)).data);
    Buf real = {0};
    if (!listing_find(&trial->published, at_top) && path_kind(file->path) == PATH_FILE &&
        path_resolve(&real, file->path, &(Error){0}))
        VEC_PUSH(&conversion->program.changes,
                 (FileChange){.path = at_top, .content = TRIAL_TEXT(trial, "%s", buf_cstr(&real))});
    buf_free(&real);
}

// An app without a .deps.json offers all its files, of which only some are assemblies.
static bool is_compiled_in(const Conversion *conversion, const AppFile *file) {
    if (file->kind != APP_ASSEMBLY || file->package.size)
        return file->kind == APP_ASSEMBLY || file->kind == APP_SATELLITE;
    const AppCode *code = code_of(conversion);
    for (size_t i = 0; i < code->assemblies.count; i++)
        if (strcmp(code->assemblies.items[i].assembly->path, file->path) == 0)
            return true;
    return false;
}

// Another program in the folder may need any of its files.
static bool holds_other_program(const Trial *trial) {
    size_t programs = 0;
    for (const Entry *entry = trial->published.entries.items;
         entry < trial->published.entries.items + trial->published.entries.count; entry++)
        programs += str_ends_with(str_from(entry->path), STR(".runtimeconfig.json")) && !strchr(entry->path + 1, '/');
    return programs > 1;
}

static void place_listed_files(Conversion *conversion) {
    bool keeps_all = holds_other_program(conversion->trial);
    // Code that lists "*.dll" in the app's folder would silently find nothing there.
    conversion->keeps_assemblies |= keeps_all || app_code_has_literal(code_of(conversion), "*.dll");
    const AppFiles *files = &conversion->files;
    for (const AppFile *file = files->all.items; file < files->all.items + files->all.count; file++) {
        bool is_needless =
            file->is_runtimes || !file->is_used || (is_compiled_in(conversion, file) && !conversion->keeps_assemblies);
        if (is_needless && !keeps_all)
            (file->kind == APP_ASSEMBLY ? leave_out_assembly : leave_out)(conversion, in_app(conversion, file->path));
        else if (!is_needless && file->kind == APP_NATIVE)
            place_native_library(conversion, file);
    }
}

bool lay_out_program(Conversion *conversion) {
    Trial *trial = conversion->trial;
    const char *ending = strcmp(trial->runtime.platform.os, "win") == 0 ? ".exe" : "";
    const char *program = TRIAL_TEXT(trial, "/%s%s", trial->app.name.data, ending);
    const Entry *rival = listing_find(&trial->published, program);
    if (rival && rival->kind == ENTRY_FOLDER)
        return FAIL_IN(&conversion->context->error, rival->source, ERROR_INPUT,
                       "the native program needs this name; rename the folder");
    conversion->program.program = program;
    place_listed_files(conversion);
    if (!conversion->keeps_assemblies) {
        leave_out(conversion, TRIAL_TEXT(trial, "/%s.runtimeconfig.json", trial->app.name.data));
        leave_out(conversion, TRIAL_TEXT(trial, "/%s.deps.json", trial->app.name.data));
    }
    VEC_PUSH(&conversion->program.changes, (FileChange){program, compiled_file(conversion, ending), true});
    return true;
}
