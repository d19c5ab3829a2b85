#include "page/inputs.h"

#include "import/files/file_kind.h"
#include "import/sizes/project_folder.h"
#include "os/files/paths.h"
#include "page/labels.h"

static Family family_of(FileKind kind) {
    static const Contents contents[FAMILY_COUNT] = {
        [FAMILY_TRACE] = GIVES_EVENTS, [FAMILY_MONO_LOG] = GIVES_MONO_LOG,       [FAMILY_SIZES] = GIVES_SIZES,
        [FAMILY_MIBC] = GIVES_PROFILE, [FAMILY_AOTPROFILE] = GIVES_MONO_PROFILE, [FAMILY_START] = GIVES_START_REPORT};
    Family family = 0;
    while (family < FAMILY_COUNT && !file_gives(kind, contents[family]))
        family++;
    return family;
}

static bool recognize(const char *path, Family *family, Error *error) {
    *family = FAMILY_SIZES;
    if (stands_for_folder(path))
        return true;
    if (path_kind(path) == PATH_OTHER || strcmp(path, "-") == 0)
        return FAIL_IN(error, path, ERROR_UNSUPPORTED,
                       "the page reads its inputs more than once, so it cannot use a pipe; save the input to a file");
    Input input;
    if (!input_open(&input, path, error))
        return false;
    *family = is_report_of(input.head, "tune")     ? FAMILY_TUNING
              : is_report_of(input.head, "native") ? FAMILY_NATIVE
                                                   : FAMILY_COUNT;
    if (*family == FAMILY_COUNT) {
        FileKind kind = file_kind(&input);
        *family = family_of(kind);
        if (*family == FAMILY_COUNT)
            refuse_file(&input, kind,
                        "a trace, a Mono log, a profile, a size report, a published app, or the JSON of startup, tune "
                        "or native",
                        error);
    }
    input_close(&input);
    return *family != FAMILY_COUNT;
}

bool page_inputs_have(const PageInputs *inputs, Family family) {
    for (size_t i = 0; i < inputs->files.count; i++)
        if (inputs->files.items[i].family == family)
            return true;
    return false;
}

static bool add_baseline(PageInputs *inputs, const char *path, Error *error) {
    Family family;
    if (!recognize(path, &family, error))
        return false;
    if (inputs->baselines[family].path)
        return FAIL_IN(error, path, ERROR_USAGE, "%s is already the baseline for this kind of file; give only one",
                       inputs->baselines[family].path);
    inputs->baselines[family] = (PageInput){path, .family = family};
    return page_inputs_have(inputs, family) ||
           FAIL_IN(error, path, ERROR_INPUT, "no input is of this baseline's kind; add one, or leave the baseline out");
}

static void name_inputs(PageInputs *inputs, const aotkit_page_options *options) {
    VEC(LabelledPath) all = {0};
    for (size_t i = 0; i < inputs->files.count; i++)
        VEC_PUSH(&all, (LabelledPath){inputs->files.items[i].path, &inputs->files.items[i].label});
    for (PageInput *baseline = inputs->baselines; baseline < inputs->baselines + FAMILY_COUNT; baseline++)
        if (baseline->path)
            VEC_PUSH(&all, (LabelledPath){baseline->path, &baseline->label});
    label_paths(all.items, all.count, options->hides_folders, &inputs->text);
    inputs->title = options->title ? str_from(options->title) : name_of_app(all.items[0].path, &inputs->text);
    VEC_FREE(&all);
}

bool page_inputs_gather(PageInputs *inputs, const char *const *files, const aotkit_page_options *options,
                        Error *error) {
    for (; files && *files; files++) {
        PageInput input = {.path = *files};
        if (!recognize(*files, &input.family, error))
            return false;
        VEC_PUSH(&inputs->files, input);
    }
    for (const char *const *path = options->baselines; path && *path; path++)
        if (!add_baseline(inputs, *path, error))
            return false;
    if (!inputs->files.count)
        return FAIL(error, ERROR_USAGE, "a page needs at least one file");
    name_inputs(inputs, options);
    return true;
}

void page_inputs_add_message(Buf *out, const PageInputs *inputs, Str message) {
    for (size_t i = 0; i < inputs->files.count + FAMILY_COUNT; i++) {
        const PageInput *input = i < FAMILY_COUNT ? &inputs->baselines[i] : &inputs->files.items[i - FAMILY_COUNT];
        Str path = str_from(input->path ? input->path : "");
        if (path.size && message.size > path.size && str_starts_with(message, path) && message.data[path.size] == ':') {
            buf_add_str(out, input->label);
            message = (Str){message.data + path.size, message.size - path.size};
            break;
        }
    }
    buf_add_str(out, message);
}

void page_inputs_free(PageInputs *inputs) {
    VEC_FREE(&inputs->files);
    arena_free(&inputs->text);
}
