#include "tune/hooking.h"

#include "model/preloading.h"
#include "os/files/input.h"
#include "os/files/output.h"
#include "os/files/tree.h"
#include "preload/checksum.h"
#include "preload/hook_image.h"
#include "preload/host_files.h"
#include "tune/compilation.h"

bool write_hook_files(Tuning *tuning, const Candidate *candidate, const char *folder) {
    Error *error = &tuning->context->error;
    return output_write_file(trial_path(tuning->trial, folder, HOOK_FILE), (Span){hook_image, hook_image_size},
                             error) &&
           output_write_file(trial_path(tuning->trial, folder, PRELOAD_LIST_FILE), buf_span(&candidate->preload_list),
                             error) &&
           (!has_generics_image(tuning, candidate) ||
            output_write_file(trial_path(tuning->trial, folder, GENERICS_FILE), buf_span(&tuning->generics.library),
                              error));
}

// Gives the image of an assembly of ours, or NULL on failure. The app works with the IL too, if crossgen2 fails.
static const char *precompile(Tuning *tuning, Compilation compilation, const char *path, uint64_t dependencies_hash) {
    Error *error = &tuning->context->error;
    CodeAssembly ours = {.assembly = assemblies_open(compilation.code->set, path, error)};
    if (!ours.assembly)
        return NULL;
    ours.fingerprint = hash_bytes(ours.assembly->image.file.data, ours.assembly->image.file.size) + dependencies_hash;
    compilation.assembly = &ours;
    bool ran = compilation_prepare(tuning, &compilation) &&
               (!compilation.job.command || run_jobs(tuning->trial->loop, &compilation.job, 1, error));
    if (ran && compilation.job.exit_status)
        warnings_add(&tuning->context->warnings, "not_compiled", 1, "%s: left as it is, because crossgen2 failed: %.*s",
                     path_file_name(str_from(path)).data, STR_ARG(job_complaint(&compilation.job)));
    buf_free(&compilation.job.output);
    if (!ran || compilation.job.exit_status)
        return ran ? path : NULL;
    if (compilation.job.command)
        compilation_keep(tuning, &compilation);
    return compilation_image(tuning, &compilation, &ours);
}

// The hook runs before Main, so it should not have to wait for the JIT.
static bool add_hook(Tuning *tuning, Images *images, const char *folder) {
    const CodeAssembly *core = app_code_named(images->code, tuning->context->ids->core_library);
    const char *image = precompile(tuning, (Compilation){.code = images->code},
                                   trial_path(tuning->trial, folder, HOOK_FILE), core ? core->fingerprint : 0);
    if (image)
        VEC_PUSH(&images->changes, (FileChange){.path = "/" HOOK_FILE, .content = image});
    return image;
}

static bool copy_with_checksum(const char *from, const char *to, Error *error) {
    Input input;
    if (!input_open(&input, from, error))
        return false;
    Span content;
    Buf copy = {0};
    bool copied = input_load(&input, &content, error);
    if (copied) {
        buf_add_span(&copy, content);
        add_checksum(&copy);
        copied = output_write_file(to, buf_span(&copy), error);
    }
    buf_free(&copy);
    input_close(&input);
    return copied;
}

static bool add_generics(Tuning *tuning, Images *images, const char *folder) {
    uint64_t all_code = 0;
    for (size_t i = 0; i < images->code->assemblies.count; i++)
        all_code += images->code->assemblies.items[i].fingerprint;
    Compilation compilation = {.code = images->code,
                               .recipe = {.is_partial = true, .borrows = true},
                               .profile = tuning->generics.methods,
                               .own_lenders = tuning->generics.lenders};
    const char *image = precompile(tuning, compilation, trial_path(tuning->trial, folder, GENERICS_FILE), all_code);
    const char *checked = trial_path(tuning->trial, folder, "checked-" GENERICS_FILE);
    VEC_PUSH(&images->changes, (FileChange){.path = "/" GENERICS_FILE, .content = checked});
    return image && copy_with_checksum(image, checked, &tuning->context->error);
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
    if (!write_hook_files(tuning, candidate, folder) || !add_hook(tuning, images, folder) ||
        (has_generics_image(tuning, candidate) && !add_generics(tuning, images, folder)))
        return false;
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
    if (!has_generics_image(tuning, candidate) && listing_find(&trial->published, "/" GENERICS_FILE))
        VEC_PUSH(&images->changes, (FileChange){.path = "/" GENERICS_FILE});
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
