#include "preload/early_binding.h"

#include "format/ecma335/il.h"
#include "model/rewrite.h"

// The name is an attribute's, or part of a type's name in the value of UnmanagedCallConv.
static bool suppresses_transition(const Metadata *metadata, Token method) {
    for (uint32_t row = 0; (row = md_find_row(metadata, TABLE_CUSTOM_ATTRIBUTE, CUSTOM_ATTRIBUTE_PARENT, method, row));)
        if (str_find(span_as_str(md_blob(metadata, TABLE_CUSTOM_ATTRIBUTE, row, CUSTOM_ATTRIBUTE_VALUE)),
                     STR("CallConvSuppressGCTransition")) >= 0)
            return true;
    return md_has_attribute(metadata, method, STR("System.Runtime.InteropServices"),
                            STR("SuppressGCTransitionAttribute"));
}

void early_binding_open(EarlyBinding *binding, Definitions *definitions, const AppCode *code) {
    *binding = (EarlyBinding){.definitions = definitions};
    for (const CodeAssembly *one = code->assemblies.items; one < code->assemblies.items + code->assemblies.count;
         one++) {
        const Metadata *metadata = &one->assembly->metadata;
        for (uint32_t row = 1; !one->is_framework && row <= md_row_count(metadata, TABLE_IMPL_MAP); row++) {
            Token token = md_token(metadata, TABLE_IMPL_MAP, row, IMPL_MAP_MEMBER);
            if (suppresses_transition(metadata, token))
                map_put(&binding->imports, key_pair(one->assembly->name, token_row(token)), 1);
        }
    }
}

void early_binding_close(EarlyBinding *binding) {
    map_free(&binding->imports);
    map_free(&binding->harmless);
}

static void add_callees(EarlyBinding *binding, Definition caller, U32Vec *reached, Map *seen) {
    Cursor code = cursor_over(il_method_code(&caller.assembly->image, &caller.assembly->metadata, caller.row));
    for (Instruction step; il_next(&code, &step);) {
        if (step.opcode != IL_CALL && step.opcode != IL_CALLVIRT && step.opcode != IL_NEWOBJ)
            continue;
        MethodId callee = metadata_method(&caller.assembly->tokens, instruction_token(step));
        callee = callee ? method_definition(binding->definitions->ids, callee) : 0;
        if (callee && !map_get(&binding->harmless, callee) && ++*map_slot(seen, callee) == 1)
            VEC_PUSH(reached, callee);
    }
}

// Code is inlined only within its own assembly.
bool may_bind_early(EarlyBinding *binding, MethodId method) {
    if (!binding->imports.count)
        return false;
    const Assembly *home = method_defined(binding->definitions, method).assembly;
    U32Vec reached = {0}, followed = {0};
    Map seen = {0};
    bool binds = false;
    VEC_PUSH(&reached, method);
    for (size_t i = 0; !binds && i < reached.count; i++) {
        Definition found = method_defined(binding->definitions, reached.items[i]);
        if (found.lookup != LOOKUP_FOUND)
            continue;
        binds = map_get(&binding->imports, key_pair(found.assembly->name, found.row)) != 0;
        if (found.assembly != home)
            continue;
        VEC_PUSH(&followed, reached.items[i]);
        add_callees(binding, found, &reached, &seen);
    }
    for (size_t i = 0; !binds && i < followed.count; i++)
        map_put(&binding->harmless, followed.items[i], 1);
    VEC_FREE(&reached);
    VEC_FREE(&followed);
    map_free(&seen);
    return binds;
}
