#include "preload/generics.h"

#include "export/library.h"
#include "format/ecma335/il.h"
#include "model/groups.h"
#include "model/preloading.h"

enum { UNFIT = 1, FIT };

typedef struct Chooser {
    Identities *ids;
    const AppCode *code;
    MethodGroups groups;
    Map fitness; // by an assembly's NameId
} Chooser;

// Inlining changes who calls a method, and src/preload/early_binding.h explains the second danger.
static bool minds_inlining(const CodeAssembly *assembly) {
    Str names = span_as_str(assembly->assembly->metadata.strings);
    return !assembly->is_framework &&
           (str_find(names, STR("GetCallingAssembly")) >= 0 || str_find(names, STR("SuppressGCTransition")) >= 0);
}

// The hook tells builds apart by their stamps. That of a project changes with every commit, which would take the whole
// image out of use.
static bool is_fit_to_lend(const Chooser *chooser, const CodeAssembly *assembly) {
    if (assembly->has_initializer || assembly->is_framework)
        return !assembly->has_initializer;
    if (assembly->is_project || !pe_build_stamp(&assembly->assembly->image) || minds_inlining(assembly))
        return false;
    for (uint32_t row = 1; row <= md_row_count(&assembly->assembly->metadata, TABLE_ASSEMBLY_REF); row++) {
        const CodeAssembly *used =
            app_code_named(chooser->code, assembly_reference_name(chooser->ids, assembly->assembly, row));
        if (used && minds_inlining(used))
            return false;
    }
    return true;
}

static bool is_known_to_host(Chooser *chooser, MethodId method) {
    uint32_t group = method_group(&chooser->groups, chooser->ids, method);
    for (Str rest = interner_get(&chooser->groups.names, group); rest.size;) {
        const CodeAssembly *named = app_code_named(chooser->code, ids_name(chooser->ids, str_take_until(&rest, ';')));
        if (!named || named->is_plug_in)
            return false;
    }
    return true;
}

static void consider(Chooser *chooser, Generics *generics, MethodId method) {
    if (!method_is_instantiation(chooser->ids, method) || !is_known_to_host(chooser, method))
        return;
    NameId name = method_assembly(chooser->ids, method);
    uint32_t *fitness = map_slot(&chooser->fitness, name);
    if (!*fitness) {
        const CodeAssembly *lender = app_code_named(chooser->code, name);
        *fitness = is_fit_to_lend(chooser, lender) ? FIT : UNFIT;
        if (*fitness == FIT && !lender->is_framework)
            VEC_PUSH(&generics->lenders, name);
    }
    if (*fitness == FIT)
        profile_add_at_home(&generics->methods, method, ids_name(chooser->ids, STR(GENERICS_ASSEMBLY)));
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
    map_free(&chooser.fitness);
    return !generics->methods.methods.count || write_library(generics, ids, error);
}

void generics_free(Generics *generics) {
    profile_free(&generics->methods);
    VEC_FREE(&generics->lenders);
    buf_free(&generics->library);
    *generics = (Generics){0};
}
