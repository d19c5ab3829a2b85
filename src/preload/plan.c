#include "preload/plan.h"

#include "import/metadata/constraints.h"
#include "model/groups.h"
#include "model/preloading.h"
#include "preload/early_binding.h"
#include "preload/signs.h"

// How a step depends on an assembly.
enum { MAY_REACH = 1, NAMES = 2 };

typedef struct Planner {
    PreloadPlan *plan;
    Identities *ids;
    const AppCode *code;
    Definitions definitions;
    EarlyBinding binding;
    Map positions;      // a NameId to its position in the plan's assemblies, from 1
    uint8_t **reaches;  // by position in the code's assemblies: how it depends on each gated assembly
    uint8_t *is_open;   // by gate, at the current point of the recording
    uint8_t *is_needed; // by gated assembly, for the current step
    U32Vec gates;
} Planner;

static const CodeAssembly *known_to_host(const Planner *planner, NameId name) {
    const CodeAssembly *assembly = app_code_named(planner->code, name);
    return assembly && !assembly->is_plug_in ? assembly : NULL;
}

static bool is_our_own(const Planner *planner, NameId name) {
    return str_starts_with(name_text(planner->ids, name), STR(HOOK_ASSEMBLY));
}

static void add_gated(Planner *planner, NameId name) {
    const CodeAssembly *assembly = known_to_host(planner, name);
    if (map_get(&planner->positions, name) || is_our_own(planner, name) ||
        (assembly && assembly->is_framework && !assembly->has_initializer))
        return;
    VEC_PUSH(&planner->plan->assemblies, (GatedAssembly){name, assembly});
    map_put(&planner->positions, name, (uint32_t)planner->plan->assemblies.count);
}

// Marks the gated assemblies that this one refers to, directly or not, and itself.
static const uint8_t *reach_of(Planner *planner, const CodeAssembly *start) {
    const AppCode *code = planner->code;
    uint8_t **reach = &planner->reaches[start - code->assemblies.items];
    if (*reach)
        return *reach;
    *reach = NEW_ARRAY(uint8_t, planner->plan->assemblies.count + 1);
    Map seen = {0};
    U32Vec names = {0};
    VEC_PUSH(&names, start->assembly->name);
    for (size_t i = 0; i < names.count; i++) {
        uint32_t position = map_get(&planner->positions, names.items[i]);
        const CodeAssembly *user = known_to_host(planner, names.items[i]);
        if (position)
            (*reach)[position - 1] = i ? (*reach)[position - 1] | MAY_REACH : NAMES;
        for (uint32_t row = 1; user && row <= md_row_count(&user->assembly->metadata, TABLE_ASSEMBLY_REF); row++) {
            NameId name = assembly_reference_name(planner->ids, user->assembly, row);
            if (++*map_slot(&seen, name) == 1)
                VEC_PUSH(&names, name);
        }
    }
    map_free(&seen);
    VEC_FREE(&names);
    return *reach;
}

static bool note_types(Planner *planner, TypeListId list);

// Notes the assemblies that a type may need. Fails for a type that the player cannot or must not load.
static bool note_type(Planner *planner, TypeId id) {
    if (id == TYPE_ID_CANON)
        return true;
    Type type = type_get(planner->ids, id);
    if (kind_has_element(type.kind))
        return note_type(planner, type.element);
    NameId name = type_definition(planner->ids, id) ? type_assembly(planner->ids, id) : 0;
    const CodeAssembly *assembly = known_to_host(planner, name);
    if (!assembly || is_our_own(planner, name))
        return false;
    const uint8_t *reach = reach_of(planner, assembly);
    for (size_t i = 0; i < planner->plan->assemblies.count; i++)
        planner->is_needed[i] |= reach[i];
    return note_types(planner, type_arguments(planner->ids, id));
}

static bool note_types(Planner *planner, TypeListId list) {
    TypeList types = list_get(planner->ids, list);
    for (uint32_t i = 0; i < types.count; i++)
        if (!note_type(planner, types.items[i]))
            return false;
    return true;
}

// The runtime's events name a type without its assembly, so an argument may have been taken for a namesake. The
// runtime would throw if that breaks a constraint.
static bool is_sound(Planner *planner, TypeId id) {
    Type type = type_get(planner->ids, id);
    TypeList arguments = list_get(planner->ids, type_arguments(planner->ids, id));
    for (uint32_t i = 0; i < arguments.count; i++)
        if (!is_sound(planner, arguments.items[i]))
            return false;
    return kind_has_element(type.kind) ? is_sound(planner, type.element)
                                       : !arguments.count || type_meets_constraints(&planner->definitions, id);
}

// Preparing a platform call could look for its native library, through a resolver of the app's. And final code that is
// made early keeps its checks for static constructors that have not run yet, which could slow a hot loop of the app's.
static bool can_be_prepared(Planner *planner, Load load) {
    Definition definition = method_defined(&planner->definitions, load.method);
    return (!load.is_final || known_to_host(planner, method_assembly(planner->ids, load.method))->is_framework) &&
           definition.lookup == LOOKUP_FOUND &&
           md_cell(&definition.assembly->metadata, TABLE_METHOD_DEF, definition.row, METHOD_DEF_ADDRESS) &&
           !may_bind_early(&planner->binding, load.method);
}

static bool note_load(Planner *planner, Load load) {
    memset(planner->is_needed, 0, planner->plan->assemblies.count);
    if (load.type)
        return note_type(planner, load.type) && is_sound(planner, load.type);
    Method method = method_get(planner->ids, load.method);
    return note_type(planner, method.owner) && note_types(planner, method.arguments) && can_be_prepared(planner, load);
}

// The player loads an assembly when it meets its gate. Even a wary condition therefore leaves out the assemblies that
// the recording had not loaded yet, unless they are a danger. A method always waits for the initializers of the
// assemblies that it names, because the runtime may JIT an instantiation that the recording found precompiled.
static uint32_t condition_of(Planner *planner, Load load, bool is_wary) {
    planner->gates.count = 0;
    for (uint32_t i = 0; i < planner->plan->assemblies.count; i++) {
        const CodeAssembly *assembly = planner->plan->assemblies.items[i].code;
        uint32_t loaded = GATES_PER_ASSEMBLY * i + GATE_LOADED, initialized = GATES_PER_ASSEMBLY * i + GATE_INITIALIZED;
        if (!planner->is_needed[i])
            continue;
        if (planner->is_open[loaded] || (is_wary && !assembly))
            VEC_PUSH(&planner->gates, loaded);
        if (load.method && assembly && assembly->has_initializer &&
            (is_wary || planner->is_open[initialized] || (planner->is_needed[i] & NAMES)))
            VEC_PUSH(&planner->gates, initialized);
    }
    return interner_add(&planner->plan->conditions,
                        (Str){(const char *)planner->gates.items, planner->gates.count * sizeof(uint32_t)});
}

static bool may_need_plug_in(const Planner *planner) {
    for (size_t i = 0; i < planner->plan->assemblies.count; i++)
        if (planner->is_needed[i] && !planner->plan->assemblies.items[i].code &&
            planner->is_open[GATES_PER_ASSEMBLY * i + GATE_LOADED])
            return true;
    return false;
}

static void open_gate(Planner *planner, NameId assembly, unsigned gate) {
    uint32_t position = map_get(&planner->positions, assembly);
    if (position)
        planner->is_open[GATES_PER_ASSEMBLY * (position - 1) + gate] = true;
}

static PreloadStep step_of(Planner *planner, Load load) {
    PreloadStep step = {.load = load,
                        .condition = condition_of(planner, load, false),
                        .wary_condition = condition_of(planner, load, true)};
    if (load.method) {
        Definition found = method_defined(&planner->definitions, load.method);
        step.definition = method_is_instantiation(planner->ids, load.method) ? (Definition){0} : found;
        step.is_virtual =
            md_cell(&found.assembly->metadata, TABLE_METHOD_DEF, found.row, METHOD_DEF_FLAGS) & METHOD_IS_VIRTUAL;
    } else if (type_definition(planner->ids, load.type) == load.type) {
        step.definition = type_defined(&planner->definitions, load.type);
    }
    return step;
}

// Gives a step for each load, which is zeroed if the player must leave that load to the app. What comes before the
// app's first method is over by the time that the player starts.
static PreloadStep *possible_steps(Planner *planner, const LoadOrder *order) {
    PreloadStep *steps = NEW_ARRAY(PreloadStep, order->loads.count + 1);
    bool has_begun = false;
    for (size_t i = 0; i < order->loads.count; i++) {
        Load load = order->loads.items[i];
        if (load.assembly)
            open_gate(planner, load.assembly, GATE_LOADED);
        if (load.method) {
            // No method of an assembly comes before its initializer, which is the first of them.
            NameId owner = method_assembly(planner->ids, load.method);
            open_gate(planner, owner, GATE_INITIALIZED);
            has_begun |= owner == planner->code->assemblies.items[0].assembly->name;
        }
        if (has_begun && (load.type || load.method) && note_load(planner, load) && !may_need_plug_in(planner))
            steps[i] = step_of(planner, load);
    }
    return steps;
}

static bool is_step(const PreloadStep *step) { return step->load.type || step->load.method; }

// A type needs no step of its own if another step loads it. Most types are like that.
static void add_steps(Planner *planner, const LoadOrder *order) {
    PreloadPlan *plan = planner->plan;
    PreloadStep *steps = possible_steps(planner, order);
    bool *is_implied = NEW_ARRAY(bool, order->loads.count + 1);
    for (size_t i = order->loads.count; i--;) {
        uint32_t cause = order->loads.items[i].cause;
        is_implied[i] = cause && (is_step(&steps[cause]) || is_implied[cause]);
    }
    Map known = {0};
    for (size_t i = 0; i < order->loads.count; i++) {
        if (!is_step(&steps[i]) || is_implied[i] ||
            ++*map_slot(&known, key_pair(steps[i].load.type, steps[i].load.method)) > 1)
            continue;
        VEC_PUSH(&plan->steps, steps[i]);
        if (!plan->collation_step && steps[i].load.method && is_collation(planner->ids, steps[i].load.method))
            plan->collation_step = plan->steps.count;
    }
    map_free(&known);
    free(is_implied);
    free(steps);
}

void preload_plan_make(PreloadPlan *plan, Identities *ids, const AppCode *code, const LoadOrder *order) {
    Planner planner = {.plan = plan, .ids = ids, .code = code, .definitions = {.ids = ids, .assemblies = code->set}};
    for (size_t i = 0; i < order->loads.count; i++)
        if (order->loads.items[i].assembly)
            add_gated(&planner, order->loads.items[i].assembly);
    for (size_t i = 0; i < code->assemblies.count; i++)
        add_gated(&planner, code->assemblies.items[i].assembly->name);
    planner.reaches = NEW_ARRAY(uint8_t *, code->assemblies.count);
    planner.is_open = NEW_ARRAY(uint8_t, GATES_PER_ASSEMBLY * plan->assemblies.count + 1);
    planner.is_needed = NEW_ARRAY(uint8_t, plan->assemblies.count + 1);
    early_binding_open(&planner.binding, &planner.definitions, code);
    add_steps(&planner, order);
    early_binding_close(&planner.binding);
    for (size_t i = 0; i < code->assemblies.count; i++)
        free(planner.reaches[i]);
    free(planner.reaches);
    free(planner.is_open);
    free(planner.is_needed);
    VEC_FREE(&planner.gates);
    map_free(&planner.positions);
    definitions_free(&planner.definitions);
}

void preload_plan_free(PreloadPlan *plan) {
    VEC_FREE(&plan->assemblies);
    VEC_FREE(&plan->steps);
    interner_free(&plan->conditions);
}
