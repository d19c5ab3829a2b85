// The format is described in dotnet/sdk's documentation/specs/runtime-configuration-file.md.
#include "import/deployments/packages.h"

#include "import/deployments/host_files.h"

// Publishing moves files, so they are matched by their names alone.
typedef struct Origins {
    Identities *ids;
    Interner names;
    VEC(SizeFile) by_name; // Only the members about the package are set.
} Origins;

static void note(Origins *origins, Str name, SizeFile origin) {
    uint32_t id = interner_add(&origins->names, name);
    VEC_EXTEND(&origins->by_name, (size_t)id + 1);
    if (id && !origins->by_name.items[id].package)
        origins->by_name.items[id] = origin;
}

static void read_library(Origins *origins, const char *key, json_t *assets, const json_t *details) {
    const Str runtime_prefix = STR("runtimepack.");
    const char *type = json_string_value(json_object_get(details, "type")), *group, *path;
    Str rest = str_from(key), name = str_take_until(&rest, '/');
    SizeFile origin = {.is_of_runtime = str_starts_with(name, runtime_prefix),
                       .is_of_project = !type || (strcmp(type, "package") != 0 && strcmp(type, "runtimepack") != 0)};
    size_t skipped = origin.is_of_runtime ? runtime_prefix.size : 0;
    origin.package = ids_name(origins->ids, (Str){name.data + skipped, name.size - skipped});
    origin.version = ids_name(origins->ids, rest);
    json_t *files, *file;
    json_object_foreach(assets, group, files) {
        if (strcmp(group, "dependencies") == 0 || strcmp(group, "compile") == 0)
            continue;
        json_object_foreach(files, path, file) {
            Str file_name = path_file_name(str_from(path));
            note(origins, file_name, origin);
            // Symbols and documentation are not listed, but share the stem of their assembly.
            if (str_ends_with_ignoring_case(file_name, STR(".dll")))
                note(origins, path_stem(file_name), origin);
        }
    }
}

static void read_dependencies(Origins *origins, json_t *document) {
    json_t *target, *assets;
    const char *target_name, *key;
    json_object_foreach(json_object_get(document, "targets"), target_name, target) {
        json_object_foreach(target, key, assets) {
            read_library(origins, key, assets, json_object_get(json_object_get(document, "libraries"), key));
        }
    }
}

void deployment_find_packages(Deployment *deployment) {
    Origins origins = {.ids = deployment->ids};
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        const Piece *piece = &deployment->pieces.items[i];
        if (!str_ends_with(piece_path(deployment, piece), STR(".deps.json")))
            continue;
        json_t *document = deployment_read_host_file(deployment, piece);
        read_dependencies(&origins, document);
        json_decref(document);
    }
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        SizeFile *file = &deployment->pieces.items[i].file;
        Str name = path_file_name(name_text(deployment->ids, file->path));
        bool goes_by_stem = file->role == ROLE_SYMBOLS || file->role == ROLE_DOCUMENTATION;
        uint32_t id = interner_find(&origins.names, goes_by_stem ? path_stem(name) : name);
        if (id && id < origins.by_name.count && file->role != ROLE_CONTAINER) {
            file->package = origins.by_name.items[id].package;
            file->version = origins.by_name.items[id].version;
            file->is_of_runtime = origins.by_name.items[id].is_of_runtime;
            file->is_of_project = origins.by_name.items[id].is_of_project;
        }
    }
    interner_free(&origins.names);
    VEC_FREE(&origins.by_name);
}
