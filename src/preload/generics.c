#include "preload/generics.h"

#include "export/library.h"
#include "format/ecma335/il.h"
#include "model/groups.h"
#include "model/preloading.h"

// What the image may take from an assembly.
typedef enum Use { USE_NOTHING = 1, USE_TYPES, USE_CODE } Use;

typedef struct Chooser {
    Identities *ids;
    const AppCode *code;
    MethodGroups groups;
    Map uses, is_source; // by an assembly's NameId
} Chooser;

// Inlining changes who calls a method, and src/preload/early_binding.h explains the second danger.
static bool minds_inlining(const CodeAssembly *assembly) {
    Str names = span_as_str(assembly->assembly->metadata.strings);
    return !assembly->is_framework &&
           (str_find(names, STR("GetCallingAssembly")) >= 0 || str_find(names, STR("SuppressGCTransition")) >= 0);
}

static bool is_fit_to_lend(const Chooser *chooser, const CodeAssembly *assembly) {
    if (assembly->has_initializer || minds_inlining(assembly))
        return false;
    for (uint32_t row = 1; row <= md_row_count(&assembly->assembly->metadata, TABLE_ASSEMBLY_REF); row++) {
        const CodeAssembly *used =
            app_code_named(chooser->code, assembly_reference_name(chooser->ids, assembly->assembly, row));
        if (used && minds_inlining(used))
            return false;
    }
    return true;
}

// The hook must vouch for type arguments too: the runtime does not notice that an enum has grown, or that a struct now
// travels in other registers. It tells builds apart by their stamps, and a project's changes with every commit, which
// would take the whole image out of use.
static Use find_use(const Chooser *chooser, const CodeAssembly *assembly) {
    if (!assembly || assembly->is_plug_in ||
        (!assembly->is_framework && (assembly->is_project || !pe_build_stamp(&assembly->assembly->image))))
        return USE_NOTHING;
    return is_fit_to_lend(chooser, assembly) ? USE_CODE : USE_TYPES;
}

static Use use_of(Chooser *chooser, NameId name) {
    uint32_t *use = map_slot(&chooser->uses, name);
    if (!*use)
        *use = find_use(chooser, app_code_named(chooser->code, name));
    return (Use)*use;
}

static void add_source(Chooser *chooser, Generics *generics, NameId name) {
    if (app_code_named(chooser->code, name)->is_framework || ++*map_slot(&chooser->is_source, name) > 1)
        return;
    VEC_PUSH(&generics->sources, name);
    if (use_of(chooser, name) == USE_CODE)
        VEC_PUSH(&generics->lenders, name);
}

static void consider(Chooser *chooser, Generics *generics, MethodId method) {
    Identities *ids = chooser->ids;
    if (!method_is_instantiation(ids, method) || use_of(chooser, method_assembly(ids, method)) != USE_CODE)
        return;
    uint32_t group = method_group(&chooser->groups, ids, method);
    Str assemblies = interner_get(&chooser->groups.names, group);
    for (Str rest = assemblies; rest.size;)
        if (use_of(chooser, ids_name(ids, str_take_until(&rest, ';'))) == USE_NOTHING)
            return;
    for (Str rest = assemblies; rest.size;)
        add_source(chooser, generics, ids_name(ids, str_take_until(&rest, ';')));
    profile_add_at_home(&generics->methods, method, ids_name(ids, STR(GENERICS_ASSEMBLY)));
}

// The runtime finds a method in the image only if the assembly's own metadata refers to the method's type arguments.
// The SDK compiles only an assembly that has some IL.
static bool write_library(Generics *generics, Identities *ids, Error *error) {
    Library library;
    library_begin(&library, ids);
    library.references.is_for_runtime = true;
    for (size_t i = 0; i < generics->methods.methods.count; i++)
        reference_method(&library.references, generics->methods.methods.items[i]);
    library_add_method(&library, STR("Nothing"), (Span){(const uint8_t[]){IL_RET}, 1});
    return library_finish(&library, STR(GENERICS_ASSEMBLY), &generics->library, error);
}

bool generics_choose(Generics *generics, Identities *ids, const AppCode *code, const Profile *jitted, Error *error) {
    Chooser chooser = {.ids = ids, .code = code};
    for (size_t i = 0; i < jitted->methods.count; i++)
        consider(&chooser, generics, jitted->methods.items[i]);
    method_groups_free(&chooser.groups);
    map_free(&chooser.uses);
    map_free(&chooser.is_source);
    return !generics->methods.methods.count || write_library(generics, ids, error);
}

void generics_free(Generics *generics) {
    profile_free(&generics->methods);
    VEC_FREE(&generics->sources);
    VEC_FREE(&generics->lenders);
    buf_free(&generics->library);
    *generics = (Generics){0};
}
