#include "api/sizes.h"

#include "import/binary_sizes.h"
#include "import/mstat_sizes.h"
#include "import/r2r_sizes.h"
#include "model/names.h"

_Static_assert((int)AOTKIT_SIZE_FILE == (int)SIZE_FILE, "the public kinds mirror the internal ones");

static bool read_mstat(OpenSizes *sizes, Input *input, const aotkit_sizes_inputs *inputs) {
    Error *error = &sizes->context->error;
    if (inputs->traces && *inputs->traces)
        return FAIL_IN(error, sizes->name, ERROR_USAGE,
                       "--trace is for ReadyToRun images; a Native AOT program does not trace its methods");
    sizes->is_mstat = true;
    sizes->sizes.is_outline = inputs->outline;
    if (!mstat_file_adopt(&sizes->file, input, error))
        return false;
    const char *name = sizes->file.input.name;
    if (!mstat_import(&sizes->file.mstat, name, &sizes->sizes, &sizes->context->warnings, error))
        return BLAME(error, name);
    if (inputs->binary && !sizes_add_binary(&sizes->sizes, inputs->binary, error))
        return false;
    sizes->file_bytes = inputs->binary ? (uint64_t)sizes->sizes.total : 0;
    return true;
}

void sizes_read_names(OpenSizes *sizes) {
    Sizes outline = sizes->sizes;
    if (!outline.is_outline)
        return;
    Context *context = sizes->context;
    sizes->sizes = (Sizes){.ids = outline.ids};
    // It cannot fail, because the outline was made from the same records.
    mstat_import(&sizes->file.mstat, sizes->file.input.name, &sizes->sizes, &context->warnings, &context->error);
    for (size_t i = 0; i < outline.items.count; i++)
        if (outline.items.items[i].kind == SIZE_FILE)
            sizes_add(&sizes->sizes, outline.items.items[i]);
    sizes_free(&outline);
}

bool outline_serves(const char *name, unsigned levels) {
    Grouping by = BY_ASSEMBLY;
    grouping_parse(name, &by, &(Error){0});
    for (; levels > 1 && by != BY_METHOD; levels--)
        by = grouping_below(by);
    return by <= BY_NAMESPACE || by == BY_KIND;
}

static bool read_images(OpenSizes *sizes, const PathList *images, const aotkit_sizes_inputs *inputs) {
    Context *context = sizes->context;
    if (inputs->binary)
        return FAIL_IN(&context->error, sizes->name, ERROR_USAGE, "--binary goes with a .mstat, not with an image");
    return r2r_import_sizes(&sizes->sizes, images, &(ImageRequest){inputs->references, inputs->traces},
                            &sizes->file_bytes, &context->warnings, &context->error);
}

static bool read_folder(OpenSizes *sizes, const aotkit_sizes_inputs *inputs) {
    Error *error = &sizes->context->error;
    PathList images = {0};
    Input input = {0};
    char *report = NULL;
    bool read = mstat_find_in_folder(sizes->name, &report, error);
    if (report)
        read = open_as(&input, report, KIND(FILE_MSTAT), "a .mstat size report", NULL, error) &&
               read_mstat(sizes, &input, inputs);
    else if (read && (read = r2r_find_images(&images, sizes->name, error)))
        read = images.paths.count
                   ? read_images(sizes, &images, inputs)
                   : FAIL_IN(error, sizes->name, ERROR_INPUT,
                             "this folder holds no size report and no ReadyToRun image; publish with "
                             "-p:PublishAot=true -p:IlcGenerateMstatFile=true -p:IlcGenerateDgmlFile=true");
    input_close(&input);
    path_list_free(&images);
    free(report);
    return read;
}

static bool read_image(OpenSizes *sizes, Input *input, FileKind kind, const aotkit_sizes_inputs *inputs) {
    Error *error = &sizes->context->error;
    if (!input->is_file || strcmp(sizes->name, "-") == 0)
        return FAIL_IN(error, input->name, ERROR_UNSUPPORTED, "an image is read with its folder; name the file");
    PathList images = {0};
    path_list_add(&images, str_from(sizes->name));
    bool read = read_images(sizes, &images, inputs);
    path_list_free(&images);
    if (!read && kind == FILE_NATIVE_PE && error->code == ERROR_UNSUPPORTED)
        refuse_file(input, FILE_NATIVE_UNIX, "a size report or a ReadyToRun image", error);
    return read;
}

OpenSizes *sizes_adopt(Context *context, const char *path, Input *input, FileKind kind,
                       const aotkit_sizes_inputs *inputs) {
    OpenSizes *sizes = NEW(OpenSizes);
    *sizes = (OpenSizes){.context = context, .name = mem_copy_text(path), .sizes.ids = context->ids};
    sizes->names.sizes = &sizes->sizes;
    inputs = inputs ? inputs : &(aotkit_sizes_inputs){0};
    bool read = !input->name         ? read_folder(sizes, inputs)
                : kind == FILE_MSTAT ? read_mstat(sizes, input, inputs)
                                     : read_image(sizes, input, kind, inputs);
    input_close(input);
    if (read)
        return sizes;
    aotkit_sizes_free(sizes);
    return NULL;
}

aotkit_sizes *aotkit_sizes_open(aotkit_context *context, const char *path, const aotkit_sizes_inputs *inputs) {
    Input input = {0};
    FileKind kind = FILE_MSTAT;
    if (path_kind(path) != PATH_FOLDER &&
        !open_as(&input, path, KIND(FILE_MSTAT) | IMAGE_KINDS, "a .mstat size report or a ReadyToRun image", &kind,
                 &context->error))
        return NULL;
    return sizes_adopt(context, path, &input, kind, inputs);
}

void aotkit_sizes_free(aotkit_sizes *sizes) {
    if (!sizes)
        return;
    node_names_free(&sizes->names);
    sizes_free(&sizes->sizes);
    mstat_file_close(&sizes->file);
    buf_free(&sizes->item_text);
    free(sizes->name);
    free(sizes);
}

uint32_t aotkit_sizes_major_version(const aotkit_sizes *sizes) { return sizes->file.mstat.major; }
uint32_t aotkit_sizes_minor_version(const aotkit_sizes *sizes) { return sizes->file.mstat.minor; }
int64_t aotkit_sizes_total(const aotkit_sizes *sizes) { return sizes->sizes.total; }
size_t aotkit_sizes_count(const aotkit_sizes *sizes) { return sizes->sizes.items.count; }

// Ends one text, and returns where the next starts.
static size_t end_text(Buf *text) {
    buf_char(text, '\0');
    return text->size;
}

bool aotkit_sizes_item(aotkit_sizes *opened, size_t index, aotkit_size_item *result) {
    sizes_read_names(opened);
    const Sizes *sizes = &opened->sizes;
    if (index >= sizes->items.count)
        return false;
    const SizeItem *item = &sizes->items.items[index];
    Buf *text = &opened->item_text;
    text->size = 0;
    if (item->kind == SIZE_RESOURCE || item->kind == SIZE_BLOB || item->kind == SIZE_FILE)
        buf_add_str(text, name_text(sizes->ids, item->subject));
    else
        add_group_name(text, sizes, group_key(sizes, item, item->kind == SIZE_TYPE ? BY_TYPE : BY_METHOD), item);
    size_t type = end_text(text);
    if (item->owner)
        add_type_name(text, sizes->ids, item->owner, NAME_READABLE);
    size_t node = end_text(text);
    buf_add_str(text, size_node_name(sizes, item));
    size_t folded_into = end_text(text);
    if (item->kind == SIZE_FOLDED && item->related)
        add_method_name(text, sizes->ids, item->related, NAME_READABLE);
    end_text(text);
    bool is_method = item->kind == SIZE_METHOD;
    *result = (aotkit_size_item){
        .kind = (aotkit_size_kind)item->kind,
        .never_ran = item->never_ran,
        .bytes = item->bytes,
        .code_bytes = is_method ? item->bytes - item->gc_bytes - item->eh_bytes : 0,
        .gc_bytes = is_method ? item->gc_bytes : 0,
        .eh_bytes = item->eh_bytes,
        .saved_bytes = item->kind == SIZE_FOLDED ? item->saved_bytes : 0,
        .name = text->data,
        .assembly = name_text(sizes->ids, size_assembly(sizes, item)).data,
        .name_space = name_text(sizes->ids, type_namespace(sizes->ids, item->owner)).data,
        .type = text->data + type,
        .node = text->data + node,
        .folded_into = text->data + folded_into,
    };
    return true;
}
