#include "jobs/sizes/sizes.h"

#include "import/sizes/mstat_sizes.h"
#include "import/sizes/project_folder.h"
#include "import/sizes/r2r_sizes.h"
#include "jobs/sizes/on_disk.h"

static bool read_mstat(OpenSizes *sizes, Input *input, const aotkit_sizes_inputs *inputs) {
    Error *error = &sizes->context->error;
    if (inputs->traces && *inputs->traces)
        return FAIL_IN(error, sizes->name, ERROR_USAGE,
                       "the option 'traces' is for ReadyToRun images; a Native AOT program does not trace its methods");
    sizes->is_mstat = true;
    sizes->is_deferred = inputs->deferred && !inputs->binary;
    sizes->sizes.is_outline = inputs->outline || sizes->is_deferred;
    if (!report_is_current(input->name, error) || !mstat_file_adopt(&sizes->file, input, error))
        return false;
    const char *name = sizes->file.input.name;
    if (sizes->is_deferred)
        return mstat_check(&sizes->file.mstat, error) || BLAME(error, name);
    if (!mstat_import(&sizes->file.mstat, name, &sizes->sizes, &sizes->context->warnings, error))
        return BLAME(error, name);
    if (!inputs->binary)
        return true;
    if (!binary_layout_load(&sizes->sizes, inputs->binary, &sizes->layout, error))
        return false;
    sizes->report_bytes = sizes->sizes.total;
    sizes_fit_to_binary(&sizes->sizes, &sizes->layout);
    sizes->file_bytes = (uint64_t)sizes->sizes.total;
    return true;
}

// It cannot fail, because the records were checked when the report was opened.
static void import_again(OpenSizes *sizes, bool is_outline) {
    Context *context = sizes->context;
    sizes->is_deferred = false;
    sizes->sizes = (Sizes){.ids = context->ids, .is_outline = is_outline};
    if (sizes_are_on_disk(sizes))
        on_disk_import(sizes);
    else
        mstat_import(&sizes->file.mstat, sizes->file.input.name, &sizes->sizes, &context->warnings, &context->error);
}

void sizes_read_outline(OpenSizes *sizes) {
    if (sizes->is_deferred)
        import_again(sizes, true);
}

void sizes_read_names(OpenSizes *sizes) {
    Sizes outline = sizes->sizes;
    if (!outline.is_outline)
        return;
    import_again(sizes, false);
    if (sizes->file_bytes)
        sizes_fit_to_binary(&sizes->sizes, &sizes->layout);
    sizes_free(&outline);
}

bool outline_serves(const OpenSizes *sizes, const SizeView *view) {
    Grouping by = view->by;
    for (unsigned levels = view->levels; levels > 1 && by != BY_METHOD; levels--)
        by = grouping_below(by);
    bool needs_namespaces = by == BY_NAMESPACE || (view->filter.namespaces && *view->filter.namespaces);
    return (by <= BY_NAMESPACE || by >= BY_KIND) && !(needs_namespaces && sizes_are_on_disk(sizes));
}

static bool read_images(OpenSizes *sizes, const PathList *images, const aotkit_sizes_inputs *inputs) {
    Context *context = sizes->context;
    if (inputs->binary)
        return FAIL_IN(&context->error, sizes->name, ERROR_USAGE,
                       "the option 'binary' goes with a .mstat, not with an image");
    return r2r_import_sizes(&sizes->sizes, images, &(ImageRequest){inputs->references, inputs->traces},
                            &sizes->file_bytes, &context->warnings, &context->error);
}

static bool read_folder(OpenSizes *sizes, const aotkit_sizes_inputs *inputs) {
    Error *error = &sizes->context->error;
    PathList images = {0};
    Input input = {0};
    char *report = NULL, *folder = project_folder(sizes->name);
    bool read = project_find_report(sizes->name, &report, error);
    if (report)
        read = open_as(&input, report, GIVES_SIZE_REPORT, "a .mstat size report", NULL, error) &&
               read_mstat(sizes, &input, inputs);
    else if (read && (read = r2r_find_images(&images, folder, error)))
        read =
            images.paths.count ? read_images(sizes, &images, inputs) : on_disk_open(sizes, &input, FILE_MSTAT, inputs);
    input_close(&input);
    path_list_free(&images);
    free(report);
    free(folder);
    return read;
}

static bool read_image(OpenSizes *sizes, Input *input, const aotkit_sizes_inputs *inputs) {
    Error *error = &sizes->context->error;
    if (!input->is_file || strcmp(sizes->name, "-") == 0)
        return FAIL_IN(
            error, input->name, ERROR_UNSUPPORTED,
            "a ReadyToRun image cannot be read from a pipe, because the files beside it are needed too; name the file");
    PathList images = {0};
    path_list_add(&images, str_from(sizes->name));
    bool read = read_images(sizes, &images, inputs);
    path_list_free(&images);
    return read;
}

OpenSizes *sizes_adopt(Context *context, const char *path, Input *input, FileKind kind,
                       const aotkit_sizes_inputs *inputs) {
    OpenSizes *sizes = NEW(OpenSizes);
    *sizes = (OpenSizes){.context = context, .name = mem_copy_text(path), .sizes.ids = context->ids};
    sizes->names.sizes = &sizes->sizes;
    bool read = inputs->view == AOTKIT_ON_DISK        ? on_disk_open(sizes, input, kind, inputs)
                : !input->name                        ? read_folder(sizes, inputs)
                : file_gives(kind, GIVES_SIZE_REPORT) ? read_mstat(sizes, input, inputs)
                : r2r_is_image(input)                 ? read_image(sizes, input, inputs)
                                                      : on_disk_open(sizes, input, kind, inputs);
    input_close(input);
    if (read)
        return sizes;
    sizes_close(sizes);
    return NULL;
}

const char *sizes_file(const OpenSizes *sizes) {
    return sizes->published                               ? sizes->published
           : sizes->is_mstat && !sizes_are_on_disk(sizes) ? sizes->file.input.name
                                                          : sizes->name;
}

void sizes_summarize_file(const OpenSizes *sizes, const char *key, const char *side, Report *report) {
    const char *title = arena_printf(&report->text, "%s%s", sizes->published ? "Published" : "Report", side).data;
    if (strcmp(sizes_file(sizes), sizes->name) != 0 && (sizes->published || stands_for_folder(sizes->name)))
        report_summarize(report, key, title, UNIT_TEXT, cell_text(report, str_from(sizes_file(sizes))));
}

bool open_unless_folder(Input *input, const char *path, Contents accepted, const char *wanted, FileKind *kind,
                        Error *error) {
    *input = (Input){0};
    *kind = FILE_MSTAT;
    return stands_for_folder(path) || open_as(input, path, accepted, wanted, kind, error);
}

OpenSizes *sizes_open(Context *context, const char *path, const aotkit_sizes_inputs *inputs) {
    Input input;
    FileKind kind;
    bool opened = open_unless_folder(&input, path, GIVES_SIZES, "a published app or a .mstat size report", &kind,
                                     &context->error);
    return opened ? sizes_adopt(context, path, &input, kind, inputs) : NULL;
}

void sizes_close(OpenSizes *sizes) {
    if (!sizes)
        return;
    node_names_free(&sizes->names);
    sizes_free(&sizes->sizes);
    mstat_file_close(&sizes->file);
    deployment_close(&sizes->deployment);
    free(sizes->published);
    buf_free(&sizes->item_text);
    buf_free(&sizes->node_text);
    buf_free(&sizes->owner.text);
    free(sizes->name);
    free(sizes);
}

bool sizes_are_intact(OpenSizes *sizes) {
    Error *error = &sizes->context->error;
    return input_check_unchanged(&sizes->file.input, error) && deployment_is_intact(&sizes->deployment, error);
}
