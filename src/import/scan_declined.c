#include "import/scan_declined.h"

#include "import/precompile_obstacles.h"

enum { TYPE_IS_BEFORE_FIELD_INIT = 0x100000 };

static bool mentions_canon(const Identities *ids, TypeId type) {
    TypeList arguments = list_get(ids, type_arguments(ids, type));
    for (uint32_t i = 0; arguments.items && i < arguments.count; i++)
        if (mentions_canon(ids, arguments.items[i]))
            return true;
    return type == TYPE_ID_CANON;
}

// Without beforefieldinit, a constructor must first run its class's initializer. Shared code finds the exact
// class through the constructor's own handle, which ReadyToRun code has no way to load.
static bool needs_own_handle(const Identities *ids, const Selected *selected) {
    Method method = method_get(ids, selected->method);
    if (!mentions_canon(ids, method.owner) || type_is_value_type(ids, method.owner) ||
        !str_equal(name_text(ids, method.name), STR(".ctor")))
        return false;
    const Metadata *metadata = &selected->assembly->metadata;
    uint32_t type = md_declaring_type(metadata, token_of(TABLE_METHOD_DEF, selected->row));
    return !(md_cell(metadata, TABLE_TYPE_DEF, type, TYPE_DEF_FLAGS) & TYPE_IS_BEFORE_FIELD_INIT);
}

bool crossgen2_declines(const Identities *ids, const Selected *selected) {
    Token method = token_of(TABLE_METHOD_DEF, selected->row);
    return selected->assembly && (needs_own_handle(ids, selected) ||
                                  (selected->may_be_declined && definition_obstacle(selected->assembly, method)));
}
