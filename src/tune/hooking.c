#include "tune/hooking.h"

#include "model/preloading.h"
#include "os/files/output.h"
#include "os/files/tree.h"
#include "preload/hook_image.h"
#include "preload/host_files.h"
#include "tune/compilation.h"

bool write_hook_files(Tuning *tuning, const Candidate *candidate, const char *folder) {
    Error *error = &tuning->context->error;
    return output_write_file(trial_path(tuning->trial, folder, HOOK_FILE), (Span){hook_image, hook_image_size},
                             error) &&
           output_write_file(trial_path(tuning->trial, folder, PRELOAD_LIST_FILE), buf_span(&candidate->preload_list),
                             error);
}

// The hook runs before Main, so it should not have to wait for the JIT. It works as IL too, if crossgen2 fails.
static const char *precompile_hook(Tuning *tuning, const AppCode *code, const char *path) {
    Error *error = &tuning->context->error;
    const CodeAssembly *core = app_code_named(code, tuning->context->ids->core_library);
    CodeAssembly hook = {.assembly = assemblies_open(code->set, path, error),
                         .fingerprint = hash_bytes(hook_image, hook_image_size) + (core ? core->fingerprint : 0)};
    Compilation compilation = {.code = code, .assembly = &hook};
    bool ran = hook.assembly && compilation_prepare(tuning, &compilation) &&
               (!compilation.job.command || run_jobs(tuning->trial->loop, &compilation.job, 1, error));
    if (ran && compilation.job.exit_status)
        warnings_add(&tuning->context->warnings, "not_compiled", 1,
                     HOOK_FILE ": left as it is, because crossgen2 failed: %.*s",
                     STR_ARG(job_complaint(&compilation.job)));
    buf_free(&compilation.job.output);
    if (!ran || compilation.job.exit_status)
        return ran ? path : NULL;
    if (compilation.job.command)
        compilation_keep(tuning, &compilation);
    return compilation_image(tuning, &compilation, &hook);
}

// Frees the text. Empty text means that the app has no such file.
static bool replace_host_file(Tuning *tuning, Images *images, const char *folder, const char *kind, Buf *text) {
    const char *name = TRIAL_TEXT(tuning->trial, "/%s.%s.json", tuning->trial->app.name.data, kind);
    const char *path = trial_path(tuning->trial, folder, name + 1);
    bool written = !text->size || output_write_file(path, buf_span(text), &tuning->context->error);
    if (text->size)
        VEC_PUSH(&images->changes, (FileChange){.path = name, .content = path});
    buf_free(text);
    return written;
}

static bool add_hook_files(Tuning *tuning, const Candidate *candidate, Images *images, const char *folder) {
    Trial *trial = tuning->trial;
    const char *hook;
    if (!write_hook_files(tuning, candidate, folder) ||
        !(hook = precompile_hook(tuning, images->code, trial_path(trial, folder, HOOK_FILE))))
        return false;
    VEC_PUSH(&images->changes, (FileChange){.path = "/" HOOK_FILE, .content = hook});
    VEC_PUSH(&images->changes,
             (FileChange){.path = "/" PRELOAD_LIST_FILE, .content = trial_path(trial, folder, PRELOAD_LIST_FILE)});
    Buf dependencies = {0};
    write_hooked_dependencies(&dependencies, &trial->app);
    return replace_host_file(tuning, images, folder, "deps", &dependencies);
}

bool add_hook_changes(Tuning *tuning, const Candidate *candidate, Images *images) {
    Trial *trial = tuning->trial;
    bool preloads = candidate_preloads(candidate);
    if (!preloads && listing_find(&trial->published, "/" PRELOAD_LIST_FILE))
        VEC_PUSH(&images->changes, (FileChange){.path = "/" PRELOAD_LIST_FILE});
    if (!candidate->base)
        return true;
    const char *folder = trial_folder(trial, ++trial->folders_made);
    if (!path_make_folder(folder, &tuning->context->error) ||
        (preloads && !add_hook_files(tuning, candidate, images, folder)))
        return false;
    Buf settings = {0};
    write_changed_settings(&settings, &trial->app, preloads ? &images->code->platform : NULL, candidate->settings);
    return replace_host_file(tuning, images, folder, "runtimeconfig", &settings);
}
