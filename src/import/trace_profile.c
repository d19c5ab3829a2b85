#include "import/trace_profile.h"

#include "base/text.h"
#include "format/nettrace/clr_events.h"

typedef struct Scan {
    RuntimeIds *runtime;
    VEC(MethodUse) uses;
    bool has_jit_starts;
    uint64_t dynamic_methods;
    Buf os, architecture;
    bool is_mono;
} Scan;

static void note_use(Scan *scan, const Event *event, uint64_t method, const ClrMethodNames *names, uint32_t il_size) {
    VEC_PUSH(&scan->uses,
             (MethodUse){method, event->ticks, names->method.size ? runtime_name_hash(names->method) : 0, il_size});
}

// A trace below the verbose level has only load events. With both kinds, the start of a compile stands for it.
static void note_load(Scan *scan, const Event *event) {
    ClrMethodLoad load;
    if (!clr_method_load(event->payload, event->type->kind == CLR_METHOD_LOAD_VERBOSE && !scan->has_jit_starts,
                         &load) ||
        (load.flags & CLR_METHOD_IS_HELPER))
        return;
    if (load.flags & CLR_METHOD_IS_DYNAMIC)
        scan->dynamic_methods++;
    else if (!scan->has_jit_starts || !(load.flags & CLR_METHOD_IS_JITTED))
        note_use(scan, event, load.method, &load.names, 0);
}

static void observe(Scan *scan, const Event *event) {
    ClrJitStarted started;
    ClrEntryPoint entry;
    ClrProcess process;
    ClrRuntime runtime;
    switch (event->type->kind) {
    case CLR_OTHER:
    case CLR_SAMPLE:
    case CLR_METHOD_RUNDOWN_VERBOSE: break;
    case CLR_JIT_STARTED:
        scan->has_jit_starts = true;
        if (clr_jit_started(event->payload, &started) && !clr_names_are_dynamic(&started.names))
            note_use(scan, event, started.method, &started.names, started.il_size);
        break;
    case CLR_ENTRY_POINT:
        if (clr_entry_point(event->payload, &entry) && !clr_names_are_dynamic(&entry.names))
            note_use(scan, event, entry.method, &entry.names, 0);
        break;
    case CLR_METHOD_LOAD:
    case CLR_METHOD_LOAD_VERBOSE: note_load(scan, event); break;
    case CLR_PROCESS_INFORMATION:
        if (!scan->os.size && clr_process(event->payload, &process)) {
            buf_from_utf16(&scan->os, process.os);
            buf_from_utf16(&scan->architecture, process.architecture);
        }
        break;
    case CLR_RUNTIME_INFORMATION:
        scan->is_mono |= clr_runtime(event->payload, &runtime) && runtime.sku == CLR_SKU_MONO;
        break;
    default: runtime_ids_observe(scan->runtime, event);
    }
}

static void set_config(Identities *ids, Profile *profile, const Scan *scan) {
    profile_set_config(profile, ids, STR("FormatVersion"), STR("1.0"));
    profile_set_config(profile, ids, STR("Os"), buf_str(&scan->os));
    profile_set_config(profile, ids, STR("Arch"), buf_str(&scan->architecture));
    profile_set_config(profile, ids, STR("Runtime"), scan->is_mono ? STR("Mono") : STR("CoreClr"));
}

// Returns how many of the uses resolved.
static size_t add_methods(Scan *scan, Profile *profile, LeftOut *left_out) {
    Map counted = {0};
    size_t resolved = 0;
    left_out->dynamic += scan->dynamic_methods;
    for (size_t i = 0; i < scan->uses.count; i++) {
        Unresolved why;
        MethodId method = runtime_method(scan->runtime, scan->uses.items[i], &why);
        if (method) {
            profile_add(profile, method);
            resolved++;
        } else if (!map_get(&counted, scan->uses.items[i].method)) {
            map_put(&counted, scan->uses.items[i].method, 1);
            ++*(why == UNRESOLVED_DYNAMIC ? &left_out->dynamic : &left_out->unresolved);
        }
    }
    map_free(&counted);
    return resolved;
}

static bool import_scan(Identities *ids, Scan *scan, TraceFile *trace, Profile *profile, LeftOut *left_out,
                        Warnings *warnings, Error *error) {
    const char *name = trace->input.name;
    if (!scan->uses.count || !runtime_ids_are_recorded(scan->runtime))
        return FAIL_IN(error, name, ERROR_INPUT,
                       "the trace lacks the method and type events that a profile is made from; record with 'aotkit "
                       "record -- COMMAND', or give "
                       "dotnet-trace '--providers " CLR_RUNTIME_PROVIDER ":0x1F000080018:5'");
    runtime_ids_seal(scan->runtime);
    LeftOut here = {0};
    size_t resolved = add_methods(scan, profile, &here);
    if (!runtime_ids_finish(scan->runtime, warnings, error))
        return false;
    if (!resolved)
        return FAIL_IN(error, name, ERROR_INPUT,
                       "none of its methods could be resolved; name the app's and the runtime's assemblies with -r");
    if (here.dynamic)
        warnings_add(warnings, "dynamic_methods", here.dynamic,
                     "%s: skipped %s: what is generated at run time cannot be precompiled", name,
                     text_plural(here.dynamic, "dynamic method").text);
    left_out->dynamic += here.dynamic;
    left_out->unresolved += here.unresolved;
    set_config(ids, profile, scan);
    return true;
}

bool trace_profile_import(Identities *ids, AssemblySet *assemblies, TraceFile *trace, Profile *profile,
                          LeftOut *left_out, Warnings *warnings, Error *error) {
    Scan scan = {.runtime = runtime_ids_new(ids, assemblies, trace->input.name)};
    for (const Event *event; (event = nettrace_next(trace->reader));)
        observe(&scan, event);
    bool imported =
        trace_file_finish(trace, warnings) && import_scan(ids, &scan, trace, profile, left_out, warnings, error);
    runtime_ids_free(scan.runtime);
    VEC_FREE(&scan.uses);
    buf_free(&scan.os);
    buf_free(&scan.architecture);
    return imported;
}
