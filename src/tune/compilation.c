#include "tune/compilation.h"

#include "import/profiles/mibc.h"
#include "os/files/output.h"
#include "os/files/tree.h"
#include "tune/parts.h"

const char *compilation_image(Tuning *tuning, const Compilation *compilation, const CodeAssembly *assembly) {
    return assembly
               ? trial_path(tuning->trial, compilation->folder, path_file_name(str_from(assembly->assembly->path)).data)
               : TRIAL_TEXT(tuning->trial, "%s/%s.r2r.dll", compilation->folder, tuning->trial->app.name.data);
}

static bool is_input(const Compilation *compilation, const CodeAssembly *assembly) {
    return compilation->assembly ? assembly == compilation->assembly : joins_composite(assembly);
}

static bool takes_framework_profile(const Tuning *tuning, const Compilation *compilation) {
    return tuning->framework_profile && !compilation->recipe.is_partial &&
           (!compilation->assembly || compilation->assembly->is_framework);
}

// The code for another platform may lack it.
static void add_lender(Buf *out, const CodeAssembly *lender) {
    if (lender)
        buf_printf(out, LENDER_OPTION "\"%.*s\"\n", STR_ARG(path_stem(str_from(lender->assembly->path))));
}

// Those that name no path.
static void add_options(Buf *out, const Tuning *tuning, const Compilation *compilation) {
    const AppCode *code = compilation->code;
    buf_printf(out, "-O\n--targetos:%s\n--targetarch:%s\n",
               strcmp(code->platform.os, "win") == 0 ? "windows" : code->platform.os, code->platform.processor);
    if (!compilation->assembly)
        buf_text(out, "--composite\n");
    if (tuning->trial->runtime.major >= FIRST_RUNTIME_THAT_FINDS_CYCLES)
        buf_text(out, tuning->trial->runtime.major < FIRST_RUNTIME_THAT_ALWAYS_FINDS_CYCLES ? FIND_CYCLES_OPTION
                          "\n" CYCLE_DEPTH_OPTION "\n"
                                                                                            : CYCLE_DEPTH_OPTION "\n");
    if (takes_framework_profile(tuning, compilation))
        buf_text(out, "--embed-pgo-data\n");
    if (compilation->recipe.is_partial)
        buf_text(out, PARTIAL_OPTION "\n");
    if (!compilation->recipe.borrows)
        return;
    buf_text(out, BORROW_OPTION "\n");
    for (size_t i = 0; i < code->assemblies.count; i++)
        if (can_lend(tuning, &code->assemblies.items[i]))
            add_lender(out, &code->assemblies.items[i]);
    for (size_t i = 0; i < compilation->own_lenders.count; i++)
        add_lender(out, app_code_named(code, compilation->own_lenders.items[i]));
}

// Of two references of one name crossgen2 takes the first, so a plug-in's neighbours come before the app's assemblies.
static void add_references(Buf *out, const Compilation *compilation) {
    const CodeAssembly *user = compilation->assembly;
    for (int wants_plug_ins = user && user->is_plug_in; wants_plug_ins >= 0; wants_plug_ins--) {
        for (size_t i = 0; i < compilation->code->assemblies.count; i++) {
            const CodeAssembly *other = &compilation->code->assemblies.items[i];
            const char *path = other->assembly->path;
            if (other->is_plug_in == wants_plug_ins && !is_input(compilation, other) &&
                (!wants_plug_ins ||
                 str_equal(path_folder(str_from(path)), path_folder(str_from(user->assembly->path)))))
                buf_printf(out, "-r:\"%s\"\n", path);
        }
    }
}

// All that decides the image but for which methods its profile has. No path is part of it, so a second checkout or a
// new publish folder finds the same images.
static uint64_t key_of(Tuning *tuning, const Compilation *compilation, Str options) {
    const CodeAssembly *assembly =
        compilation->assembly ? compilation->assembly : &compilation->code->assemblies.items[0];
    uint64_t framework = 0;
    for (size_t i = 0; !compilation->assembly && i < compilation->code->assemblies.count; i++)
        framework += is_input(compilation, &compilation->code->assemblies.items[i])
                         ? compilation->code->assemblies.items[i].fingerprint
                         : 0;
    Str name = path_file_name(str_from(assembly->assembly->path));
    const uint64_t facts[] = {tuning->crossgen_hash, compilation->assembly ? assembly->fingerprint : framework,
                              hash_bytes(name.data, name.size), hash_bytes(options.data, options.size),
                              compilation->profile.methods.count != 0};
    return hash_bytes(facts, sizeof facts);
}

// Two recordings of one app differ by a few methods, since whether an await has to wait is a matter of timing. Those
// are not worth compiling a whole assembly again. A partial image must be exact, because its size is what counts.
static bool serves(Tuning *tuning, const Compilation *compilation) {
    const Profile *wanted = &compilation->profile;
    Profile had = {0};
    size_t missing = 0;
    if (wanted->methods.count)
        mibc_load(tuning->context->ids, trial_path(tuning->trial, compilation->folder, PROFILE_NAME), &had,
                  &(Error){0});
    for (size_t i = 0; i < wanted->methods.count; i++)
        missing += profile_find(&had, wanted->methods.items[i]) < 0;
    bool is_close = compilation->recipe.is_partial ? !missing && had.methods.count == wanted->methods.count
                                                   : missing <= 3 + wanted->methods.count / 30;
    profile_free(&had);
    return is_close;
}

// The arguments go in a file: there are more than a Windows command line holds.
static bool prepare_job(Tuning *tuning, Compilation *compilation, Str options) {
    const int64_t minute = INT64_C(60000000000);
    Error *error = &tuning->context->error;
    const char *profile = trial_path(tuning->trial, compilation->folder, PROFILE_NAME);
    const char *file = TRIAL_TEXT(tuning->trial, "@%s.rsp", compilation->folder);
    Buf arguments = {0};
    size_t bytes = 0;
    const AppCode *code = compilation->code;
    for (size_t i = 0; i < (compilation->assembly ? 1 : code->assemblies.count); i++) {
        const CodeAssembly *assembly = compilation->assembly ? compilation->assembly : &code->assemblies.items[i];
        if (is_input(compilation, assembly)) {
            buf_printf(&arguments, "\"%s\"\n", assembly->assembly->path);
            bytes += assembly->assembly->image.file.size;
        }
    }
    buf_printf(&arguments, "-o:\"%s\"\n%.*s", compilation_image(tuning, compilation, compilation->assembly),
               STR_ARG(options));
    if (compilation->profile.methods.count)
        buf_printf(&arguments, "-m:\"%s\"\n", profile);
    if (takes_framework_profile(tuning, compilation))
        buf_printf(&arguments, "-m:\"%s\"\n", tuning->framework_profile);
    add_references(&arguments, compilation);
    bool written = path_make_folder(compilation->folder, error) &&
                   output_write_file(file + 1, buf_span(&arguments), error) &&
                   (!compilation->profile.methods.count || tuning_save_profile(tuning, &compilation->profile, profile));
    buf_free(&arguments);
    const char *words[] = {"dotnet", tuning->crossgen, file, NULL};
    const char **command = memcpy(arena_alloc(&tuning->trial->arena, sizeof words), words, sizeof words);
    compilation->job.command = command + !str_ends_with_ignoring_case(str_from(tuning->crossgen), STR(".dll"));
    // Some thirty times what it needs, for a compiler that goes round in a circle.
    compilation->job.timeout_ns = (int64_t)(1 + bytes / 500000) * minute;
    return written;
}

bool compilation_prepare(Tuning *tuning, Compilation *compilation) {
    Buf options = {0};
    add_options(&options, tuning, compilation);
    compilation->identity = compilation->key = key_of(tuning, compilation, buf_str(&options));
    for (size_t i = 0; i < compilation->profile.methods.count; i++)
        compilation->identity += hash_u64(compilation->profile.methods.items[i]);
    uint32_t made = map_get(&tuning->compiled, compilation->identity);
    compilation->number = made ? made : ++tuning->trial->folders_made;
    compilation->folder = trial_folder(tuning->trial, compilation->number);
    bool prepared = true;
    if (!made && image_cache_take(&tuning->cache, compilation->key, compilation->folder) &&
        serves(tuning, compilation)) {
        map_put(&tuning->compiled, compilation->identity, compilation->number);
        tuning->images_reused++;
    } else if (!made) {
        path_remove_tree(compilation->folder);
        prepared = prepare_job(tuning, compilation, buf_str(&options));
    }
    buf_free(&options);
    return prepared;
}

void compilation_keep(Tuning *tuning, const Compilation *compilation) {
    map_put(&tuning->compiled, compilation->identity, compilation->number);
    image_cache_keep(&tuning->cache, compilation->key, compilation->folder);
    tuning->images_compiled++;
}
