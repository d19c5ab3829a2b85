#include "preload/signs.h"

#include "model/groups.h"

static bool is_core_method(const Identities *ids, MethodId id, const char *type, const char *name) {
    Method method = method_get(ids, id);
    return str_equal(name_text(ids, method.name), str_from(name)) && method_assembly(ids, id) == ids->core_library &&
           str_equal(name_text(ids, type_outermost(ids, method.owner).name), str_from(type));
}

Watching app_watching(const Identities *ids, const Profile *ran) {
    Watching found = WATCHES_NOTHING;
    for (const MethodId *method = ran->methods.items; method < ran->methods.items + ran->methods.count; method++) {
        if (is_core_method(ids, *method, "AppDomain", "add_AssemblyLoad"))
            return WATCHES_LOADS;
        if (is_core_method(ids, *method, "AppDomain", "GetAssemblies") ||
            is_core_method(ids, *method, "AssemblyLoadContext", "get_Assemblies"))
            found = WATCHES_LIST;
    }
    return found;
}

bool is_collation(const Identities *ids, MethodId method) {
    return is_core_method(ids, method, "CompareInfo", "Compare") ||
           is_core_method(ids, method, "CompareInfo", "IcuGetHashCodeOfString");
}

bool may_choose_globalization(const AppCode *code) {
    static const char *const settings[] = {"Globalization.Invariant", "Globalization.PredefinedCulturesOnly",
                                           "Globalization.AppLocalIcu", "Globalization.UseNls",
                                           "DOTNET_SYSTEM_GLOBALIZATION_"};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (app_code_has_literal(code, settings[i]))
            return true;
    return false;
}
