// The list is an assembly with no code. Its references name the types and methods, so the runtime itself finds them,
// and still does after a rebuild or a patch. Its only stand-alone signature holds the plan, in 32-bit numbers and in
// texts that start with their size:
//
//     the version of this layout, the major version of .NET, whether to follow the app
//     whether the app may choose its globalization settings in code
//     the core library's module id, and the names of the framework's assemblies as ";NAME;NAME;"
//     whether there is an image of generics, and if so its sources, each with its file name and build stamp
//     the assemblies, each with its name, file name, references, module id and traits
//     the conditions, each a list of gates
//     the step near which the app first compares text through ICU, counted from 1, or 0
//     the steps, each with the members of `Step` in hook/PreloadList.cs
//     the homes, which are the modules whose rows the steps give: each has the token of a type in it, and its module id
//
// A list starts with its length. The file ends with a checksum.
#include "preload/list_file.h"

#include "export/library.h"
#include "model/preloading.h"
#include "preload/checksum.h"
#include "preload/signs.h"

enum { LAYOUT_VERSION = 4, MODULE_ID_SIZE = 16 };
enum { HAS_INITIALIZER = 1, IS_FRAMEWORK = 2, IS_PLUG_IN = 4 };
enum { STEP_TYPE, STEP_METHOD, STEP_VIRTUAL_METHOD };

static void add_text(Buf *out, Str text) {
    buf_u32(out, (uint32_t)text.size);
    buf_add_str(out, text);
}

static void add_module_id(Buf *out, const Assembly *assembly) {
    static const uint8_t none[MODULE_ID_SIZE];
    const uint8_t *id = assembly ? md_guid(&assembly->metadata, TABLE_MODULE, 1, MODULE_MVID) : NULL;
    buf_add(out, id ? id : none, MODULE_ID_SIZE);
}

static void add_framework_names(Buf *out, const Identities *ids, const AppCode *code) {
    Buf names = {0};
    buf_char(&names, ';');
    for (const CodeAssembly *one = code->assemblies.items; one < code->assemblies.items + code->assemblies.count; one++)
        if (one->is_framework && !one->has_initializer)
            buf_printf(&names, "%s;", name_text(ids, one->assembly->name).data);
    add_text(out, buf_str(&names));
    buf_free(&names);
}

static void add_generics(Buf *out, const AppCode *code, const Generics *generics) {
    buf_u32(out, generics->library.size != 0);
    if (generics->library.size)
        buf_u32(out, (uint32_t)generics->sources.count);
    for (size_t i = 0; i < generics->sources.count; i++) {
        const Assembly *source = app_code_named(code, generics->sources.items[i])->assembly;
        add_text(out, path_file_name(str_from(source->path)));
        buf_u32(out, pe_build_stamp(&source->image));
    }
}

static void add_assembly(Buf *out, Identities *ids, GatedAssembly gated) {
    const CodeAssembly *code = gated.code;
    Buf references = {0};
    buf_char(&references, ';');
    for (uint32_t row = 1; code && row <= md_row_count(&code->assembly->metadata, TABLE_ASSEMBLY_REF); row++)
        buf_printf(&references, "%s;", name_text(ids, assembly_reference_name(ids, code->assembly, row)).data);
    add_text(out, name_text(ids, gated.name));
    add_text(out, code ? path_file_name(str_from(code->assembly->path)) : STR(""));
    add_text(out, buf_str(&references));
    add_module_id(out, code ? code->assembly : NULL);
    buf_u32(out, !code ? IS_PLUG_IN
                       : (code->has_initializer ? HAS_INITIALIZER : 0u) | (code->is_framework ? IS_FRAMEWORK : 0u));
    buf_free(&references);
}

static void add_conditions(Buf *out, const PreloadPlan *plan) {
    buf_u32(out, (uint32_t)interner_limit(&plan->conditions));
    for (uint32_t id = 0; id < interner_limit(&plan->conditions); id++) {
        buf_u32(out, (uint32_t)(interner_get(&plan->conditions, id).size / sizeof(uint32_t)));
        buf_add_str(out, interner_get(&plan->conditions, id));
    }
}

typedef struct Homes {
    Map numbers; // by the assembly's NameId, from 1
    Buf entries;
} Homes;

// Gives the number of the step's home, or 0 if it has none.
static uint32_t home_of(Homes *homes, References *references, const PreloadStep *step) {
    if (!step->definition.row)
        return 0;
    uint32_t *number = map_slot(&homes->numbers, step->definition.assembly->name);
    if (!*number) {
        *number = (uint32_t)homes->numbers.count;
        buf_u32(&homes->entries,
                reference_type(references, step->load.type ? step->load.type
                                                           : method_get(references->ids, step->load.method).owner));
        add_module_id(&homes->entries, step->definition.assembly);
    }
    return *number;
}

static void add_steps(Buf *out, References *references, const PreloadPlan *plan) {
    Homes homes = {0};
    buf_u32(out, (uint32_t)plan->steps.count);
    for (const PreloadStep *step = plan->steps.items; step < plan->steps.items + plan->steps.count; step++) {
        buf_u32(out, step->load.type ? reference_type(references, step->load.type)
                                     : reference_method(references, step->load.method));
        buf_u32(out, home_of(&homes, references, step));
        buf_u32(out, token_of(step->load.type ? TABLE_TYPE_DEF : TABLE_METHOD_DEF, step->definition.row));
        buf_u32(out, step->load.type ? STEP_TYPE : step->is_virtual ? STEP_VIRTUAL_METHOD : STEP_METHOD);
        buf_u32(out, step->condition);
        buf_u32(out, step->wary_condition);
    }
    buf_u32(out, (uint32_t)homes.numbers.count);
    buf_add_span(out, buf_span(&homes.entries));
    buf_free(&homes.entries);
    map_free(&homes.numbers);
}

bool preload_list_write(Buf *out, Identities *ids, const AppCode *code, const PreloadPlan *plan, ListSettings settings,
                        Error *error) {
    Library library;
    library_begin(&library, ids);
    library.references.is_for_runtime = true;
    Buf data = {0};
    buf_u32(&data, LAYOUT_VERSION);
    buf_u32(&data, settings.runtime_major);
    buf_u32(&data, settings.follows_app);
    buf_u32(&data, may_choose_globalization(code));
    const CodeAssembly *core = app_code_named(code, ids->core_library);
    add_module_id(&data, core ? core->assembly : NULL);
    add_framework_names(&data, ids, code);
    add_generics(&data, code, settings.generics);
    buf_u32(&data, (uint32_t)plan->assemblies.count);
    for (size_t i = 0; i < plan->assemblies.count; i++)
        add_assembly(&data, ids, plan->assemblies.items[i]);
    add_conditions(&data, plan);
    buf_u32(&data, (uint32_t)plan->collation_step);
    add_steps(&data, &library.references, plan);
    BUILDER_ADD_ROW(&library.builder, TABLE_STAND_ALONE_SIG, builder_blob(&library.builder, buf_span(&data)));
    buf_free(&data);
    if (!library_finish(&library, STR(PRELOAD_LIST_ASSEMBLY), out, error))
        return false;
    add_checksum(out);
    return true;
}
