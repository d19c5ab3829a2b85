#include "import/deployments/host_files.h"

#include "import/apps/published_app.h"
#include "import/deployments/containers.h"

json_t *deployment_read_host_file(Deployment *deployment, const Piece *piece) {
    enum { LARGEST_MIB = 32 };
    Error problem;
    json_t *document = NULL;
    if (piece->content.size > (size_t)LARGEST_MIB << 20)
        error_set_past_limit(&problem, "it is past the limit of %d MiB", LARGEST_MIB);
    else
        document = host_file_parse(piece->content, &problem);
    // A piece that could not be unpacked has been counted already.
    if (!document && !piece->part)
        deployment_note_problem(deployment, &deployment->host_files, piece_path(deployment, piece), &problem);
    return document;
}

// The helpers that an app ships in its subfolders have such files too.
static const Piece *topmost_runtime_config(const Deployment *deployment) {
    const Piece *topmost = NULL;
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        Str path = piece_path(deployment, &deployment->pieces.items[i]);
        size_t folder_size = path.size - path_file_name(path).size;
        if (str_ends_with(path, STR(".runtimeconfig.json")) && folder_size < shortest) {
            topmost = &deployment->pieces.items[i];
            shortest = folder_size;
        }
    }
    return topmost;
}

void deployment_read_runtime_config(Deployment *deployment) {
    const Piece *piece = topmost_runtime_config(deployment);
    if (!piece)
        return;
    RuntimeConfig *config = &deployment->runtime_config;
    json_t *document = deployment_read_host_file(deployment, piece), *value;
    const json_t *options = json_object_get(document, "runtimeOptions");
    config->exists = true;
    config->is_self_contained = json_object_get(options, "includedFrameworks");
    const char *name;
    json_object_foreach(json_object_get(options, "configProperties"), name, value) {
        interner_add(&config->switches,
                     arena_printf(&deployment->text, "%s=%s", name, host_value_is_true(value) ? "true" : "false"));
    }
    json_decref(document);
}
