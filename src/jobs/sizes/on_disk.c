#include "jobs/sizes/on_disk.h"

#include "base/text.h"
#include "codec/zip.h"
#include "import/deployments/deployment_sizes.h"
#include "import/sizes/mstat_sizes.h"
#include "import/sizes/project_folder.h"
#include "os/files/tree.h"

static bool import_report(OpenSizes *sizes, Error *error) {
    return mstat_import(&sizes->file.mstat, sizes->file.input.name, &sizes->sizes, &sizes->context->warnings, error);
}

void on_disk_import(OpenSizes *sizes) {
    if (sizes->reported) {
        import_report(sizes, &sizes->context->error);
        sizes_fit_to_binary(&sizes->sizes, &sizes->layout);
    }
    deployment_import_sizes(&sizes->deployment, sizes->reported, &sizes->sizes);
}

static const Piece *program_named_as(const Deployment *deployment, const char *report) {
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        const Piece *piece = &deployment->pieces.items[i];
        bool is_native = piece->file.role == ROLE_NATIVE_AOT || piece->file.role == ROLE_NATIVE;
        if (is_native &&
            (piece->file.is_top || str_equal(program_stem(piece_path(deployment, piece)), path_stem(str_from(report)))))
            return piece;
    }
    return NULL;
}

// A report explains more than the program itself does, but the total stands without it.
static void use_report(OpenSizes *sizes, const char *report) {
    const Piece *program = program_named_as(&sizes->deployment, report);
    if (!program)
        return;
    Input input = {0};
    Error problem;
    sizes->sizes.is_outline = true;
    sizes->is_mstat = open_as(&input, report, GIVES_SIZE_REPORT, "a .mstat size report", NULL, &problem) &&
                      mstat_file_adopt(&sizes->file, &input, &problem) && import_report(sizes, &problem) &&
                      binary_layout_read(&sizes->sizes, program->content, &sizes->layout, &problem);
    sizes_free(&sizes->sizes);
    sizes->reported = sizes->is_mstat ? program : NULL;
    if (sizes->is_mstat)
        return;
    mstat_file_close(&sizes->file);
    warnings_add(&sizes->context->warnings, "unusable_report", 1, "the size report %s was not used: %s", report,
                 problem.message);
}

static bool open_files(OpenSizes *sizes, const char *path, Input *input, const aotkit_sizes_inputs *inputs) {
    return deployment_open(&sizes->deployment, sizes->context->ids, path, input, inputs->references,
                           &sizes->context->error);
}

static bool open_folder(OpenSizes *sizes, const aotkit_sizes_inputs *inputs, char **report) {
    Error *error = &sizes->context->error;
    char *folder = project_published_folder(sizes->name);
    bool opened = !folder || open_files(sizes, folder, &(Input){0}, inputs);
    if (opened && !deployment_has_code(&sizes->deployment))
        opened = FAIL_IN(error, sizes->name, ERROR_INPUT,
                         "this folder holds no size report and no published app; publish the app, for Native AOT with "
                         "-p:IlcGenerateMstatFile=true -p:IlcGenerateDgmlFile=true, and name the project's folder or "
                         "the published one");
    if (opened)
        project_find_report(sizes->name, report, &(Error){0});
    if (folder && strcmp(folder, sizes->name) != 0)
        sizes->published = folder;
    else
        free(folder);
    return opened;
}

static bool open_program_of_report(OpenSizes *sizes, const aotkit_sizes_inputs *inputs) {
    Error *error = &sizes->context->error;
    sizes->published = inputs->binary ? mem_copy_text(inputs->binary) : program_of_report(sizes->name);
    if (!sizes->published)
        return FAIL_IN(
            error, sizes->name, ERROR_INPUT,
            "its program is not beside it; name the project's folder, or the program with the option 'binary'");
    Input input;
    return input_open(&input, sizes->published, error) && open_files(sizes, sizes->published, &input, inputs);
}

static void warn_of_problems(OpenSizes *sizes) {
    const Problems *files = &sizes->deployment.unreadable, *host_files = &sizes->deployment.host_files;
    if (files->count)
        warnings_add(&sizes->context->warnings, "unreadable_files", files->count,
                     "%s: %s could not be looked into, but the total has all bytes; the first is %s", sizes->name,
                     text_plural(files->count, "file").text, files->first.message);
    if (host_files->count)
        warnings_add(&sizes->context->warnings, "unreadable_host_files", host_files->count,
                     "%s: the packages or settings in %s are unknown; the first is %s", sizes->name,
                     text_plural(host_files->count, "file").text, host_files->first.message);
}

bool on_disk_open(OpenSizes *sizes, Input *input, FileKind kind, const aotkit_sizes_inputs *inputs) {
    Context *context = sizes->context;
    bool is_report = input->name && kind == FILE_MSTAT && !zip_has_magic(input->head);
    if (inputs->traces && *inputs->traces)
        return FAIL_IN(
            &context->error, sizes->name, ERROR_USAGE,
            "the option 'traces' is for the code of ReadyToRun images; 'aotkit shrink' takes a trace to show "
            "the files that were never loaded");
    char *report = is_report ? mem_copy_text(sizes->name) : input->is_file ? report_of_program(sizes->name) : NULL;
    bool opened = !input->name ? open_folder(sizes, inputs, &report)
                  : is_report  ? open_program_of_report(sizes, inputs)
                               : open_files(sizes, sizes->name, input, inputs);
    if (opened && inputs->binary && !is_report)
        opened = FAIL_IN(&context->error, sizes->name, ERROR_USAGE, "the option 'binary' goes with a .mstat");
    if (opened && report)
        use_report(sizes, report);
    free(report);
    if (!opened)
        return false;
    sizes->sizes = (Sizes){.ids = context->ids, .is_outline = inputs->outline || inputs->deferred};
    on_disk_import(sizes);
    warn_of_problems(sizes);
    return true;
}

uint64_t sizes_bytes_on_disk(const OpenSizes *sizes) {
    if (!sizes->is_mstat)
        return path_bytes(sizes->name);
    if (sizes->file_bytes)
        return sizes->file_bytes;
    // What is said of a report that the user named does not depend on the files around it.
    if (!stands_for_folder(sizes->name))
        return 0;
    char *folder = project_published_folder(sizes->name);
    char *program = folder ? program_in_folder(str_from(folder), sizes->file.input.name)
                           : program_of_report(sizes->file.input.name);
    bool is_its_own = program && binary_layout_load(&sizes->sizes, program, &(NativeLayout){0}, &(Error){0});
    uint64_t bytes = is_its_own ? path_bytes(program) : 0;
    free(program);
    free(folder);
    return bytes;
}
