#include "native/compiler.h"

#include "collect/jobs.h"
#include "export/msbuild_text.h"
#include "format/pe/writer.h"
#include "native/adaptation.h"
#include "native/roots_folder.h"
#include "native/templates.h"
#include "os/files/output.h"
#include "os/files/tree.h"

static bool has_program(const char *name) {
    Buf path = {0};
    bool has = path_find_program(&path, name);
    buf_free(&path);
    return has;
}

#define WINDOWS_LINKER                                                                                                 \
    "winget install Microsoft.VisualStudio.2022.BuildTools --override \"--add "                                        \
    "Microsoft.VisualStudio.Workload.VCTools "                                                                         \
    "--includeRecommended --passive\""

static bool is_for(const Conversion *conversion, const char *system) {
    return strcmp(conversion->trial->runtime.platform.os, system) == 0;
}

// On Windows the linker is not on the PATH. The SDK looks for it, and does so before it compiles.
bool check_linker(Conversion *conversion) {
    if (is_for(conversion, "win") ||
        (is_for(conversion, "osx")
             ? has_program("clang")
             : (has_program("clang") || has_program("gcc")) && (has_program("objcopy") || has_program("llvm-objcopy"))))
        return true;
    const char *command = is_for(conversion, "osx") ? "xcode-select --install"
                          : has_program("apk")      ? "sudo apk add clang build-base zlib-dev"
                          : has_program("dnf")      ? "sudo dnf install clang zlib-devel"
                                                    : "sudo apt-get install clang zlib1g-dev";
    return FAIL(&conversion->context->error, ERROR_SYSTEM,
                "a native program needs a linker, and this machine has none; install one with: %s", command);
}

static void add_item(Buf *out, const char *type, Str identity, const char *metadata) {
    buf_printf(out, "    <%s Include=\"", type);
    msbuild_escape(out, identity);
    buf_printf(out, "\"%s />\n", metadata);
}

static void add_setting(Buf *out, Str name, Str value, bool is_switch) {
    Buf metadata = {0};
    // The compiler takes one pair of quotes off each argument, which would otherwise be the value's own.
    const char *quote = is_switch ? "" : "%22";
    buf_printf(&metadata, " Value=\"%s", quote);
    msbuild_escape(&metadata, value);
    buf_printf(&metadata, "%s\"%s", quote, is_switch ? " Trim=\"true\"" : "");
    add_item(out, "AppSetting", name, buf_cstr(&metadata));
    buf_free(&metadata);
}

// Gives the text that the host would give the app. That has 0.1, where Jansson would write 0.10000000000000001.
static const char *setting_text(Trial *trial, const json_t *value) {
    enum { FEWEST_DIGITS = 15, MOST_DIGITS = 17 };
    int digits = FEWEST_DIGITS;
    double real = json_real_value(value);
    while (digits < MOST_DIGITS && strtod(TRIAL_TEXT(trial, "%.*g", digits, real), NULL) != real)
        digits++;
    char *literal = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION((size_t)digits));
    const char *text = TRIAL_TEXT(trial, "%s", json_is_string(value) ? json_string_value(value) : literal);
    free(literal);
    return text;
}

// The compiler removes the code behind each switch that is off, as the runtime would never run it.
static bool add_settings(Buf *out, Conversion *conversion) {
    static const char *const fixed[] = {DYNAMIC_CODE_SETTING,
                                        "System.Runtime.InteropServices.BuiltInComInterop.IsSupported",
                                        "System.StartupHookProvider.IsSupported"};
    const char *name;
    json_t *value;
    json_object_foreach(app_setting(conversion, NULL), name, value) {
        bool is_fixed = false;
        for (size_t i = 0; i < COUNT_OF(fixed); i++)
            is_fixed |= strcmp(name, fixed[i]) == 0;
        const char *text = setting_text(conversion->trial, value);
        if (strpbrk(text, "\r\n") || strpbrk(name, "=\r\n"))
            return FAIL_IN(&conversion->context->error, conversion->trial->app.folder, ERROR_UNSUPPORTED,
                           "the compiler cannot be given the setting '%s' of the app's runtimeconfig.json, because of "
                           "a line break, or a = in its name",
                           name);
        if (!is_fixed)
            add_setting(out, str_from(name), str_from(text), json_is_boolean(value));
    }
    return true;
}

// Gives the file to compile, which is the assembly's own if nothing in it needs adapting. NULL on failure.
static const char *adapted_path(Conversion *conversion, Assembly *assembly) {
    Error *error = &conversion->context->error;
    Adaptation adaptation = {.assembly = assembly};
    redirect_to_stand_ins(&adaptation);
    mark_accessors(&adaptation);
    // ReadyToRun marks every assembly as a library, and the compiler looks for Main only in a program.
    if (assembly == code_of(conversion)->assemblies.items[0].assembly && pe_is_library(&assembly->image)) {
        adaptation_begin(&adaptation);
        pe_mark_as_program(&adaptation.image, &assembly->image);
    }
    copy_back_pinned_classes(&adaptation, &conversion->finder.definitions);
    if (!adaptation.image.size)
        return assembly->path;
    conversion->keeps_assemblies |= adaptation.needs_files;
    const char *path = TRIAL_TEXT(conversion->trial, "%s/adapted/%s", conversion->project,
                                  path_file_name(str_from(assembly->path)).data);
    Buf metadata = {0};
    bool written = builder_write(&adaptation.metadata, &metadata, error) || BLAME(error, assembly->path);
    if (written)
        pe_replace_metadata(&adaptation.image, &assembly->image, buf_span(&metadata));
    written = written && output_write_file(path, buf_span(&adaptation.image), error);
    buf_free(&metadata);
    buf_free(&adaptation.image);
    builder_free(&adaptation.metadata);
    return written ? path : NULL;
}

static bool add_assembly(Buf *out, Conversion *conversion, const CodeAssembly *assembly) {
    Trial *trial = conversion->trial;
    Str name = name_text(conversion->context->ids, assembly->assembly->name);
    const char *path = assembly->assembly->path;
    add_setting(out, arena_printf(&trial->arena, "AotKit.Place.%s", name.data),
                str_from(path + strlen(trial->app.folder) + 1), false);
    path = adapted_path(conversion, assembly->assembly);
    if (path)
        add_item(out, assembly == code_of(conversion)->assemblies.items ? "AppEntry" : "AppReference", str_from(path),
                 "");
    return path != NULL;
}

static bool add_items(Buf *out, Conversion *conversion) {
    const AppCode *code = code_of(conversion);
    bool added = add_settings(out, conversion);
    for (size_t i = 0; added && i < code->assemblies.count; i++)
        added = !assembly_is_compiled_in(&code->assemblies.items[i]) ||
                add_assembly(out, conversion, &code->assemblies.items[i]);
    for (const AppFile *file = conversion->files.all.items;
         file < conversion->files.all.items + conversion->files.all.count; file++)
        if (file->kind == APP_SATELLITE && !file->is_runtimes && path_kind(file->path) == PATH_FILE)
            add_item(out, "AppSatellite", str_from(file->path), "");
    const CodeAssembly *web = app_code_named(code, ids_name(conversion->context->ids, STR("Microsoft.AspNetCore")));
    if (web && web->is_framework)
        add_item(out, "FrameworkReference", STR("Microsoft.AspNetCore.App"), "");
    return added;
}

static void add_properties(Buf *out, const Conversion *conversion) {
    const AppRuntime *runtime = &conversion->trial->runtime;
    buf_printf(out,
               "    <TargetFramework>net%u.0</TargetFramework>\n"
               "    <RuntimeFrameworkVersion>%s</RuntimeFrameworkVersion>\n"
               "    <RuntimeIdentifier>%s</RuntimeIdentifier>\n"
               "    <OutputType>%s</OutputType>\n"
               "    <IlcGenerateDgmlFile>%s</IlcGenerateDgmlFile>\n",
               runtime->major, runtime->version.data, runtime->platform.rid,
               pe_is_windowed(&code_of(conversion)->assemblies.items[0].assembly->image) ? "WinExe" : "Exe",
               conversion->options.keeps_graph ? "true" : "false");
    // This decides which collector is linked in.
    if (host_value_is_true(app_setting(conversion, "System.GC.Server")))
        buf_text(out, "    <ServerGarbageCollection>true</ServerGarbageCollection>\n");
}

static bool write_text(Conversion *conversion, const char *name, Str text) {
    return output_write_file(trial_path(conversion->trial, conversion->project, name), str_as_span(text),
                             &conversion->context->error);
}

// The compiler counts a method as hot if its profile gives it a weight.
static bool write_profile(Conversion *conversion) {
    enum { FIRST_RUNTIME_THAT_ORDERS = 10 };
    Profile hot = {0};
    for (size_t i = 0; i < conversion->usage.ran.methods.count; i++)
        profile_set_data(&hot, profile_add(&hot, conversion->usage.ran.methods.items[i]),
                         &(MethodData){.exclusive_weight = 1});
    bool written = conversion->trial->runtime.major < FIRST_RUNTIME_THAT_ORDERS ||
                   tuning_save_profile(&conversion->baselines, &hot,
                                       trial_path(conversion->trial, conversion->project, "ran.mibc"));
    profile_free(&hot);
    return written;
}

bool write_project(Conversion *conversion) {
    Buf props = {0};
    buf_text(&props, "<Project>\n  <PropertyGroup>\n");
    add_properties(&props, conversion);
    buf_text(&props, "  </PropertyGroup>\n  <ItemGroup>\n");
    bool written =
        path_make_folder(trial_path(conversion->trial, conversion->project, "adapted"), &conversion->context->error) &&
        add_items(&props, conversion);
    buf_text(&props, "  </ItemGroup>\n</Project>\n");
    written = written && write_text(conversion, "app.props", buf_str(&props)) &&
              write_text(conversion, "app.csproj", str_from(template_app_csproj)) &&
              write_text(conversion, "StandIns.cs", str_from(template_standins_cs)) &&
              write_text(conversion, "Tables.cs", str_from(template_tables_cs)) &&
              write_text(conversion, "tables.c", str_from(template_tables_c_in)) && write_profile(conversion);
    buf_free(&props);
    return written;
}

const char *compiled_file(Conversion *conversion, const char *ending) {
    return TRIAL_TEXT(conversion->trial, "%s/native/" STAND_INS_ASSEMBLY "%s", conversion->project, ending);
}

bool compile_program(Conversion *conversion) {
    Trial *trial = conversion->trial;
    Error *error = &conversion->context->error;
    trial_stage(trial, 0,
                conversion->compilations++ ? "compiling again, with what was missing" : "compiling with Native AOT");
    const char *project = trial_path(trial, conversion->project, "app.csproj");
    Job job = {.command = (const char *[]){"dotnet", "publish", project, "--configuration", "Release",
                                           "--disable-build-servers", "-noAutoResponse", NULL}};
    int64_t started = clock_nanoseconds();
    bool compiled =
        write_roots_folder(conversion->context, &conversion->roots, conversion->options.is_lean, conversion->results) &&
        run_jobs(trial->loop, &job, 1, error);
    conversion->compiling_ns += clock_nanoseconds() - started;
    if (compiled && job.exit_status) {
        const char *log = trial_keep_log(trial, "compiler.log", buf_span(&job.output));
        compiled =
            FAIL_IN(error, trial->app.folder, ERROR_INPUT, "the Native AOT compiler failed: %.*s%s%s%s",
                    STR_ARG(job_complaint(&job)), log ? "; the whole log is " : "", log ? log : "",
                    is_for(conversion, "win") ? ". If the linker is missing, install it with: " WINDOWS_LINKER : "");
    }
    buf_free(&job.output);
    return compiled;
}
