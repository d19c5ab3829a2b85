#include "tune/project_files.h"

#include "export/msbuild.h"
#include "model/preloading.h"
#include "os/files/output.h"
#include "os/files/tree.h"
#include "tune/hooking.h"

static void add_at_home(Profile *all, const Profile *some, NameId home) {
    for (size_t i = 0; i < some->methods.count; i++)
        profile_add_at_home(all, some->methods.items[i], home);
}

// The SDK gives every assembly the one profile. Each method is filed under its home, so that the framework's own
// instantiations are compiled into the entry assembly alone, and not into every image that borrows.
static bool write_profile(Tuning *tuning, const Candidate *candidate, const Images *images, const char *path) {
    Profile methods = {0};
    for (size_t i = 0; images->parts && i < images->code->assemblies.count; i++)
        add_at_home(&methods, &images->parts[i].profile, images->code->assemblies.items[i].assembly->name);
    if (has_generics_image(tuning, candidate))
        add_at_home(&methods, &tuning->generics.methods, ids_name(tuning->context->ids, STR(GENERICS_ASSEMBLY)));
    bool written = tuning_save_profile(tuning, &methods, path);
    profile_free(&methods);
    return written;
}

static void describe_parts(const Images *images, TunedProject *project) {
    for (size_t i = 0; images->parts && i < images->code->assemblies.count; i++) {
        const CodeAssembly *assembly = &images->code->assemblies.items[i];
        const Part *part = &images->parts[i];
        if (assembly->is_framework && assembly->has_initializer)
            VEC_PUSH(&project->unfit_lenders, assembly->assembly->name);
        // The SDK leaves alone what has no code or is precompiled, and knows nothing of plug-ins.
        bool is_left_out = !part->image && assembly->stored_at && assembly->can_be_compiled && !assembly->native;
        if (!assembly->is_plug_in && (is_left_out || (part->image && part->profile.methods.count)))
            VEC_PUSH(&project->assemblies,
                     (TunedAssembly){i ? path_file_name(str_from(assembly->assembly->path)).data : NULL,
                                     assembly->assembly->name, is_left_out, part->recipe, &part->profile});
    }
}

bool write_project_files(Tuning *tuning, const Candidate *candidate, const Images *images, const char *folder) {
    Error *error = &tuning->context->error;
    TunedProject project = {.precompiles = candidate->kind->precompiles || images->code->assemblies.items[0].native,
                            .is_composite = candidate->kind->is_composite,
                            .preloads = candidate_preloads(candidate),
                            .generics_lenders =
                                has_generics_image(tuning, candidate) ? &tuning->generics.lenders : NULL,
                            .settings = candidate->settings,
                            .rid = images->code->platform.rid,
                            .profile_name = PROFILE_NAME,
                            .runtime_major = tuning->trial->runtime.major};
    if (candidate->kind->precompiles)
        describe_parts(images, &project);
    Buf text = {0};
    msbuild_export(&text, tuning->context->ids, &project);
    bool written = path_make_folder(folder, error) &&
                   (!candidate_preloads(candidate) || write_hook_files(tuning, candidate, folder)) &&
                   write_profile(tuning, candidate, images, trial_path(tuning->trial, folder, PROFILE_NAME)) &&
                   output_write_file(trial_path(tuning->trial, folder, "tune.props"), buf_span(&text), error);
    buf_free(&text);
    VEC_FREE(&project.assemblies);
    VEC_FREE(&project.unfit_lenders);
    return written;
}
