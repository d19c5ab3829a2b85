#include "import/deployments/file_uses.h"

#include "import/traces/trace_file.h"
#include "import/traces/trace_modules.h"

// Only files that share a size are read.
static void find_copies(const Deployment *deployment, FileUse *uses) {
    const Piece *pieces = deployment->pieces.items;
    Map sizes = {0}, contents = {0};
    for (size_t i = 0; i < deployment->pieces.count; i++)
        ++*map_slot(&sizes, pieces[i].content.size);
    for (uint32_t i = 0; i < deployment->pieces.count; i++) {
        Span content = pieces[i].content;
        uses[i].first_equal = i;
        if (!content.size || map_get(&sizes, content.size) < 2)
            continue;
        uint32_t *first = map_slot(&contents, hash_bytes(content.data, content.size));
        *first = *first ? *first : i + 1;
        if (str_equal(span_as_str(content), span_as_str(pieces[*first - 1].content)))
            uses[i].first_equal = *first - 1;
    }
    map_free(&sizes);
    map_free(&contents);
}

// Anything that did not come from a package is taken to be in use.
static bool is_start(const Piece *piece) {
    return piece->file.is_of_project || piece->file.is_of_runtime || !piece->file.package ||
           pe_entry_point(&piece->assembly->image);
}

static void find_references(const Deployment *deployment, FileUse *uses) {
    const Piece *pieces = deployment->pieces.items;
    // The assemblies of each name are in a list through `next`, counted from 1.
    uint32_t *next = NEW_ARRAY(uint32_t, deployment->pieces.count);
    Map first = {0};
    U32Vec reached = {0};
    for (uint32_t i = 0; i < deployment->pieces.count; i++) {
        if (pieces[i].file.role != ROLE_ASSEMBLY)
            continue;
        next[i] = map_get(&first, pieces[i].file.assembly);
        map_put(&first, pieces[i].file.assembly, i + 1);
        uses[i].is_referenced = is_start(&pieces[i]);
        if (uses[i].is_referenced)
            VEC_PUSH(&reached, i);
    }
    Map followed = {0};
    for (size_t i = 0; i < reached.count; i++) {
        Assembly *assembly = pieces[reached.items[i]].assembly;
        for (uint32_t row = 1; row <= md_row_count(&assembly->metadata, TABLE_ASSEMBLY_REF); row++) {
            NameId name = metadata_name(&assembly->tokens, TABLE_ASSEMBLY_REF, row, ASSEMBLY_REF_NAME);
            for (uint32_t at = (*map_slot(&followed, name))++ ? 0 : map_get(&first, name); at; at = next[at - 1]) {
                if (!uses[at - 1].is_referenced)
                    VEC_PUSH(&reached, at - 1);
                uses[at - 1].is_referenced = true;
            }
        }
    }
    map_free(&followed);
    map_free(&first);
    VEC_FREE(&reached);
    free(next);
}

static bool observe_module(void *modules, const Event *event) {
    trace_modules_observe(modules, event);
    return true;
}

static bool read_loaded(const Deployment *deployment, const char *path, Map *loaded, Warnings *warnings, Error *error) {
    TraceFile trace;
    if (!trace_file_open(&trace, path, error))
        return false;
    TraceModules modules = {0};
    bool read = trace_file_read(&trace, observe_module, &modules, warnings), is_of_app = false;
    trace_modules_seal(&modules);
    Map own = {0};
    for (size_t i = 0; i < modules.modules.count; i++)
        map_put(&own, ids_name(deployment->ids, modules.modules.items[i].name), true);
    for (size_t i = 0; i < deployment->pieces.count; i++) {
        const Piece *piece = &deployment->pieces.items[i];
        if (piece->assembly && map_get(&own, piece->file.assembly)) {
            map_put(loaded, piece->file.assembly, true);
            is_of_app |= !piece->file.is_of_runtime;
        }
    }
    map_free(&own);
    trace_modules_free(&modules);
    trace_file_close(&trace);
    return read && (is_of_app || FAIL_IN(error, path, ERROR_INPUT,
                                         "this trace shows none of the app's assemblies being loaded; record this app "
                                         "with 'aotkit record'"));
}

FileUse *deployment_file_uses(const Deployment *deployment, const char *const *traces, Warnings *warnings,
                              Error *error) {
    Map loaded = {0};
    bool read = true;
    for (; read && traces && *traces; traces++)
        read = read_loaded(deployment, *traces, &loaded, warnings, error);
    FileUse *uses = read ? NEW_ARRAY(FileUse, deployment->pieces.count) : NULL;
    for (size_t i = 0; uses && loaded.count && i < deployment->pieces.count; i++) {
        const SizeFile *file = &deployment->pieces.items[i].file;
        uses[i].was_never_loaded = file->role == ROLE_ASSEMBLY && !map_get(&loaded, file->assembly);
    }
    if (uses) {
        find_copies(deployment, uses);
        find_references(deployment, uses);
    }
    map_free(&loaded);
    return uses;
}
