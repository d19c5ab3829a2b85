#include "import/traced_images.h"

#include "format/nettrace/clr_events.h"

typedef struct ImageOpener {
    TracedImages *images;
    Identities *ids;
    AssemblySet *assemblies;
    Error *error;
} ImageOpener;

static PrecompiledImage *open_once(const ImageOpener *opener, const char *path, int64_t ticks) {
    TracedImages *images = opener->images;
    for (size_t i = 0; i < images->images.count; i++) {
        TracedImage *known = images->images.items[i];
        if (strcmp(known->image.path, path) == 0)
            return &known->image;
    }
    TracedImage *opened = NEW(TracedImage);
    opened->loaded_ticks = ticks;
    VEC_PUSH(&images->images, opened);
    return precompiled_open(&opened->image, opener->ids, opener->assemblies, path, opener->error) ? &opened->image
                                                                                                  : NULL;
}

static bool open_image_of(const ImageOpener *opener, TracedModule *module, const TraceModule *traced) {
    int64_t ticks = traced->from_rundown ? INT64_MIN : traced->ticks;
    module->image = open_once(opener, module->assembly->path, ticks);
    bool opened = module->image;
    Buf composite = {0};
    if (opened && precompiled_composite_path(module->image, &composite)) {
        bool exists = path_kind(buf_cstr(&composite)) == PATH_FILE;
        module->image = exists ? open_once(opener, composite.data, ticks) : NULL;
        opened = !exists || module->image;
    }
    buf_free(&composite);
    return opened;
}

// Self-contained apps have the framework beside them, where only the names tell it apart.
static bool is_framework(const TracedModule *module, const TraceModule *traced, Str core_folder) {
    Str shared = path_file_name(path_folder(path_folder(traced->path)));
    if (str_starts_with(shared, STR("Microsoft.")) && str_ends_with(shared, STR(".App")))
        return true;
    return !module->image->r2r.is_composite && !(module->image->r2r.flags & R2R_IS_PARTIAL) &&
           str_equal(path_folder(traced->path), core_folder) && str_starts_with(traced->name, STR("System."));
}

static bool index_instantiations(TracedImages *images, Error *error) {
    for (uint32_t i = 0; i < images->images.count; i++) {
        TracedImage *holder = images->images.items[i];
        if (!precompiled_read_instantiations(&holder->image, error))
            return false;
        for (size_t k = 0; k < holder->image.methods.count; k++) {
            uint32_t *first = map_slot(&images->image_by_instantiation, holder->image.methods.items[k].method);
            if (!*first || images->images.items[*first - 1]->loaded_ticks > holder->loaded_ticks)
                *first = i + 1;
        }
    }
    return true;
}

bool traced_images_open(TracedImages *images, Identities *ids, AssemblySet *assemblies, RuntimeIds *runtime,
                        Error *error) {
    const TraceModules *traced = runtime_ids_modules(runtime);
    size_t count = traced->modules.count;
    *images = (TracedImages){.traced = traced, .modules = NEW_ARRAY(TracedModule, count)};
    ImageOpener opener = {images, ids, assemblies, error};
    Str core_folder = {0};
    bool flags_tell = false; // they do not when ReadyToRun is off
    for (size_t i = 0; i < count; i++) {
        const TraceModule *module = &traced->modules.items[i];
        map_put(&images->module_by_address, (uintptr_t)module, (uint32_t)i + 1);
        Unresolved why;
        images->modules[i].assembly = runtime_assembly(runtime, module, &why);
        images->modules[i].uses_image = module->flags & CLR_MODULE_IS_READY_TO_RUN;
        flags_tell |= images->modules[i].uses_image;
        if (str_equal(module->name, name_text(ids, ids->core_library)))
            core_folder = path_folder(module->path);
    }
    for (size_t i = 0; i < count; i++) {
        TracedModule *module = &images->modules[i];
        module->is_il_only =
            module->assembly ? !r2r_is_present(&module->assembly->image) : flags_tell && !module->uses_image;
        if (module->assembly && !module->is_il_only && !open_image_of(&opener, module, &traced->modules.items[i]))
            return false;
        module->is_framework = module->image && is_framework(module, &traced->modules.items[i], core_folder);
    }
    return index_instantiations(images, error);
}

void traced_images_free(TracedImages *images) {
    for (size_t i = 0; i < images->images.count; i++) {
        precompiled_close(&images->images.items[i]->image);
        free(images->images.items[i]);
    }
    VEC_FREE(&images->images);
    free(images->modules);
    map_free(&images->module_by_address);
    map_free(&images->image_by_instantiation);
}

const TracedModule *traced_module(const TracedImages *images, uint64_t id, int64_t ticks) {
    uint32_t position = map_get(&images->module_by_address, (uintptr_t)trace_module(images->traced, id, ticks));
    return position ? &images->modules[position - 1] : NULL;
}

const PrecompiledImage *traced_image_with(const TracedImages *images, MethodId method, int64_t ticks) {
    uint32_t position = method ? map_get(&images->image_by_instantiation, method) : 0;
    const TracedImage *holder = position ? images->images.items[position - 1] : NULL;
    return holder && holder->loaded_ticks <= ticks ? &holder->image : NULL;
}

// The manifest has the MVID of each assembly whose exact build the code relies on, and zeros for the others.
bool traced_bubble_has(const TracedModule *module, NameId assembly) {
    static const uint8_t none[16];
    const PrecompiledImage *image = module->image;
    if (assembly == module->assembly->name)
        return true;
    Cursor mvids = cursor_over(r2r_section(&image->r2r, R2R_MANIFEST_MVIDS));
    for (uint32_t row = 1; row <= md_row_count(&image->manifest, TABLE_ASSEMBLY_REF); row++) {
        Span mvid = cursor_bytes(&mvids, sizeof none);
        if (str_equal(md_string(&image->manifest, TABLE_ASSEMBLY_REF, row, ASSEMBLY_REF_NAME),
                      name_text(image->ids, assembly)))
            return row <= (image->r2r.is_composite ? image->components.count : 0) ||
                   memcmp(mvid.data, none, mvid.size) != 0;
    }
    return false;
}
