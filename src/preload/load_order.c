#include "preload/load_order.h"

#include "base/sort.h"
#include "base/text.h"
#include "format/trace/clr_events.h"
#include "format/trace/clr_steps.h"
#include "import/roots/type_names.h"
#include "import/traces/runtime_ids.h"
#include "import/traces/trace_file.h"
#include "model/compiles.h"

typedef struct Seen {
    int64_t ticks;
    uint64_t method, module; // one of these two or `type_name` is set
    uint32_t type_name;
    uint32_t cause; // a position among the things seen, or 0
    bool is_final;
} Seen;

// What one thread is in the middle of loading.
typedef struct Nesting {
    U32Vec types;  // the positions of the types that have been loaded meanwhile
    U32Vec starts; // for each unfinished load, where its own types start
} Nesting;

typedef struct Reader {
    Identities *ids;
    RuntimeIds *runtime;
    VEC(Seen) seen;
    Interner type_names;
    Buf name;
    Map threads; // to a position in `nestings`, from 1
    VEC(Nesting) nestings;
} Reader;

// `is_seen` says whether the event added the last of the things seen.
static void note_nesting(Reader *reader, const Event *event, bool is_seen) {
    ClrStep step = clr_step_of(event->type);
    uint32_t *thread = map_slot(&reader->threads, event->thread + 1), last = (uint32_t)reader->seen.count - 1;
    if (!*thread) {
        VEC_PUSH(&reader->nestings, (Nesting){0});
        *thread = (uint32_t)reader->nestings.count;
    }
    Nesting *nesting = &reader->nestings.items[*thread - 1];
    if (step == STEP_TYPE_BEGIN || step == STEP_ENTRY_POINT_BEGIN || step == STEP_JIT_BEGIN)
        VEC_PUSH(&nesting->starts, (uint32_t)nesting->types.count);
    if (!nesting->starts.count ||
        !(step == STEP_TYPE_END || step == STEP_ENTRY_POINT_END || (step == STEP_JIT_END && is_seen)))
        return;
    for (uint32_t start = nesting->starts.items[--nesting->starts.count]; is_seen && nesting->types.count > start;)
        reader->seen.items[nesting->types.items[--nesting->types.count]].cause = last;
    if (is_seen && step == STEP_TYPE_END && nesting->starts.count)
        VEC_PUSH(&nesting->types, last);
}

static bool observe(void *context, const Event *event) {
    Reader *reader = context;
    ClrEvent kind = event->type->kind;
    Seen seen = {.ticks = event->ticks};
    ClrEntryPoint entry;
    ClrMethodLoad load;
    ClrModule module;
    Span name;
    runtime_ids_observe(reader->runtime, event);
    if (kind == CLR_ENTRY_POINT && clr_entry_point(event->payload, &entry) && entry.address) {
        seen.method = entry.method;
    } else if (kind == CLR_METHOD_LOAD_VERBOSE && clr_method_load(event->payload, false, &load) &&
               (load.flags & CLR_METHOD_IS_JITTED)) {
        seen.method = load.method;
        seen.is_final = clr_method_tier(load.flags) == TIER_OPTIMIZED;
    } else if (kind == CLR_MODULE_LOAD && clr_module(event->payload, &module)) {
        seen.module = module.module;
    } else if (clr_type_loaded(event, &name)) {
        reader->name.size = 0;
        buf_from_utf16(&reader->name, name);
        seen.type_name = interner_add(&reader->type_names, buf_str(&reader->name));
    }
    bool is_seen = seen.method || seen.module || seen.type_name;
    if (is_seen)
        VEC_PUSH(&reader->seen, seen);
    note_nesting(reader, event, is_seen);
    return true;
}

static int time_order(const void *seen, uint32_t a, uint32_t b) {
    return COMPARE(((const Seen *)seen)[a].ticks, ((const Seen *)seen)[b].ticks);
}

// A type's name does not say which assembly it is in, so it is looked for only among those that were loaded.
static void list_loaded(const Reader *reader, const AppCode *code, AppCode *loaded) {
    const TraceModules *modules = runtime_ids_modules(reader->runtime);
    Map names = {0};
    for (size_t i = 0; i < modules->modules.count; i++)
        map_put(&names, ids_name(reader->ids, modules->modules.items[i].name), 1);
    for (size_t i = 0; i < code->assemblies.count; i++)
        if (map_get(&names, code->assemblies.items[i].assembly->name))
            VEC_PUSH(&loaded->assemblies, code->assemblies.items[i]);
    map_free(&names);
}

static Load identify(Reader *reader, TypeNames *types, Seen seen) {
    if (seen.method)
        return (Load){.method = runtime_method(reader->runtime, (MethodUse){.method = seen.method, .ticks = seen.ticks},
                                               &(Unresolved){0}),
                      .is_final = seen.is_final};
    if (seen.type_name)
        return (Load){.type = type_named(types, interner_get(&reader->type_names, seen.type_name))};
    const TraceModule *module = trace_module(runtime_ids_modules(reader->runtime), seen.module, seen.ticks);
    return (Load){.assembly = module ? ids_name(reader->ids, module->name) : 0};
}

static void put_in_order(Reader *reader, const AppCode *code, LoadOrder *order) {
    AppCode loaded = {0};
    TypeNames types;

    list_loaded(reader, code, &loaded);
    type_names_index(&types, reader->ids, &loaded);
    uint32_t *sorted = sorted_indexes(reader->seen.count, time_order, reader->seen.items);
    uint32_t *positions = NEW_ARRAY(uint32_t, reader->seen.count + 1);
    for (uint32_t i = 0; i < reader->seen.count; i++)
        positions[sorted[i]] = i;
    for (size_t i = 0; i < reader->seen.count; i++) {
        Seen seen = reader->seen.items[sorted[i]];
        Load load = identify(reader, &types, seen);
        load.cause = seen.cause ? positions[seen.cause] : 0;
        VEC_PUSH(&order->loads, load);
    }
    free(positions);
    free(sorted);
    type_names_free(&types);
    VEC_FREE(&loaded.assemblies);
}

bool load_order_read(LoadOrder *order, Identities *ids, const AppCode *code, const char *trace, Error *error) {
    AssemblySet *assemblies = assemblies_new(ids);
    Reader reader = {.ids = ids, .runtime = runtime_ids_new(ids, assemblies, trace)};
    Warnings unheard = {0};
    TraceFile file;
    bool read = trace_file_open(&file, trace, error) && trace_file_read(&file, observe, &reader, &unheard);
    if (read) {
        runtime_ids_seal(reader.runtime);
        put_in_order(&reader, code, order);
    }
    trace_file_close(&file);
    warnings_free(&unheard);
    runtime_ids_free(reader.runtime);
    assemblies_free(assemblies);
    VEC_FREE(&reader.seen);
    for (size_t i = 0; i < reader.nestings.count; i++) {
        VEC_FREE(&reader.nestings.items[i].types);
        VEC_FREE(&reader.nestings.items[i].starts);
    }
    VEC_FREE(&reader.nestings);
    map_free(&reader.threads);
    interner_free(&reader.type_names);
    buf_free(&reader.name);
    return read;
}
