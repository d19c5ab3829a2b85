#include "import/compiles/trace_compiles.h"

#include "base/text.h"
#include "format/trace/clr_events.h"
#include "import/compiles/compile_order.h"
#include "import/metadata/async_bodies.h"
#include "import/traces/machine_processes.h"
#include "import/traces/trace_scope.h"
#include "import/traces/traced_app.h"
#include "model/preloading.h"

#include <ctype.h>

// A compile that throws never ends, so a thread's stack is not searched all the way down.
enum { DEEPEST_SEARCH = 64 };

// A dynamic method's signature gives types by their addresses, which differ from run to run.
static void add_without_addresses(Buf *out, Str parameters) {
    const Str address = STR("pMT: 0x");
    for (ptrdiff_t at; (at = str_find(parameters, address)) >= 0;) {
        buf_add(out, parameters.data, (size_t)at);
        buf_char(out, '?');
        size_t end = (size_t)at + address.size;
        while (end < parameters.size && isxdigit((unsigned char)parameters.data[end]))
            end++;
        parameters = (Str){parameters.data + end, parameters.size - end};
    }
    buf_add_str(out, parameters);
}

// As the runtime's other tools spell it: Type.Method(parameters). A signature is "RETURN  (PARAMETERS)".
static Str spell_name(TraceImporter *importer, const ClrMethodNames *names) {
    Buf *name = &importer->name, *signature = &importer->signature;
    name->size = signature->size = 0;
    buf_from_utf16(name, names->type);
    importer->type_size = name->size;
    if (name->size)
        buf_char(name, '.');
    buf_from_utf16(name, names->method);
    buf_from_utf16(signature, names->signature);
    ptrdiff_t gap = str_find(buf_str(signature), STR("  ("));
    Str parameters = gap >= 0 ? (Str){signature->data + gap + 2, signature->size - (size_t)gap - 2} : STR("");
    (clr_names_are_dynamic(names) ? add_without_addresses : buf_add_str)(name, parameters);
    return buf_str(name);
}

static void name_method(TraceImporter *importer, uint32_t method, NameId name, const ClrMethodNames *names) {
    importer->compiles->methods.items[method].name = name;
    importer->compiles->methods.items[method].type_size = (uint32_t)importer->type_size;
    importer->traced.items[method].is_dynamic |= clr_names_are_dynamic(names);
    if (importer->runtime) {
        importer->traced.items[method].use.name_hash = runtime_name_hash(names->method);
        importer->traced.items[method].traced_tasks = traced_tasks(names->signature);
    }
}

// The runtime gives the pointer of a freed dynamic method to the next one.
static uint32_t method_of(TraceImporter *importer, TracedMethod seen, const ClrMethodNames *names) {
    NameId name = names->method.size ? ids_name(importer->import->ids, spell_name(importer, names)) : 0;
    uint32_t *position = map_slot(&importer->process->method_by_pointer, seen.use.method);
    const TracedMethod *known = *position ? &importer->traced.items[*position - 1] : NULL;
    if (!known || known->token != seen.token || known->module != seen.module ||
        (name && importer->compiles->methods.items[*position - 1].name != name)) {
        VEC_PUSH(&importer->traced, seen);
        VEC_PUSH(&importer->process_of, (uint32_t)(importer->process - importer->processes.items));
        VEC_PUSH(&importer->compiles->methods, (CompiledMethod){0});
        *position = (uint32_t)importer->traced.count;
        if (name)
            name_method(importer, *position - 1, name, names);
    }
    return *position - 1;
}

static uint32_t thread_of(TraceImporter *importer, uint64_t id) {
    uint32_t *position = map_slot(&importer->thread_by_id, id);
    if (!*position) {
        VEC_PUSH(&importer->threads, (JitThread){.runs_app = id == importer->process->main_thread});
        VEC_PUSH(&importer->compiles->threads, id);
        *position = (uint32_t)importer->threads.count;
    }
    return *position - 1;
}

static Compile *add_compile(TraceImporter *importer, const Event *event, uint32_t method) {
    uint32_t thread = thread_of(importer, event->thread);
    VEC_PUSH(
        &importer->compiles->list,
        (Compile){.start_ns = trace_nanoseconds(importer->header, event->ticks), .method = method, .thread = thread});
    return &importer->compiles->list.items[importer->compiles->list.count - 1];
}

static void note_first_call(TraceImporter *importer, const Event *event, const ClrMethodNames *names) {
    static const Span player = CLR_TEXT(PRELOAD_PLAYER);
    tracing_work_on_method(&importer->process->tracing, event, names);
    if (str_equal(span_as_str(names->type), span_as_str(player))) {
        uint32_t thread = thread_of(importer, event->thread);
        importer->threads.items[thread].preloads = true;
    }
}

static void on_started(TraceImporter *importer, const Event *event) {
    ClrJitStarted started;
    if (!clr_jit_started(event->payload, &started))
        return;
    note_first_call(importer, event, &started.names);
    TracedMethod seen = {{started.method, event->ticks, 0, started.il_size}, started.module, started.token, false, 0};
    Compile *compile = add_compile(importer, event, method_of(importer, seen, &started.names));
    JitThread *thread = &importer->threads.items[compile->thread];
    compile->il_bytes = started.il_size;
    compile->flags = COMPILE_IS_UNFINISHED;
    compile->parent = thread->innermost;
    thread->innermost = (uint32_t)importer->compiles->list.count;
    importer->has_live_events = true;
}

static Compile *finish_started(TraceImporter *importer, const Event *event, uint64_t method) {
    uint32_t index = thread_of(importer, event->thread);
    JitThread *thread = &importer->threads.items[index];
    for (uint32_t position = thread->innermost, left = DEEPEST_SEARCH; position && left; left--) {
        Compile *compile = &importer->compiles->list.items[position - 1];
        position = compile->parent;
        if (importer->traced.items[compile->method].use.method == method) {
            int64_t now = trace_nanoseconds(importer->header, event->ticks);
            uint64_t elapsed = now > compile->start_ns ? (uint64_t)now - (uint64_t)compile->start_ns : 0;
            compile->total_ns = compile->self_ns = (int64_t)MIN_OF(elapsed, (uint64_t)LONGEST_COMPILE_NS);
            compile->flags = COMPILE_IS_TIMED;
            thread->innermost = position;
            return compile;
        }
    }
    return NULL;
}

static bool is_jitted(const ClrMethodLoad *load) {
    return (load->flags & (CLR_METHOD_IS_JITTED | CLR_METHOD_IS_HELPER)) == CLR_METHOD_IS_JITTED;
}

// The names are decoded only if the start has not given them.
static void add_code(TraceImporter *importer, const Event *event, ClrMethodLoad *load, bool has_names) {
    Compile *compile = finish_started(importer, event, load->method);
    if (!compile) {
        importer->lacks_names |= !has_names;
        if (has_names && !clr_method_load(event->payload, true, load))
            load->names = (ClrMethodNames){0};
        TracedMethod seen = {{load->method, event->ticks, 0, 0}, load->module, load->token, false, 0};
        compile = add_compile(importer, event, method_of(importer, seen, &load->names));
    }
    compile->native_bytes = load->size;
    compile->tier = (uint8_t)clr_method_tier(load->flags);
    importer->traced.items[compile->method].is_dynamic |= (load->flags & CLR_METHOD_IS_DYNAMIC) != 0;
}

static void on_load(TraceImporter *importer, const Event *event, bool has_names) {
    ClrMethodLoad load;
    if (clr_method_load(event->payload, false, &load) && is_jitted(&load)) {
        add_code(importer, event, &load, has_names);
        importer->has_live_events = true;
    }
}

// Below the verbose level, loads have no names. With no JIT events at all, the rundown is the only list.
static void on_rundown(TraceImporter *importer, const Event *event) {
    ClrMethodLoad load;
    if ((importer->has_live_events && !importer->lacks_names) || !clr_method_load(event->payload, true, &load) ||
        !is_jitted(&load))
        return;
    uint32_t position = map_get(&importer->process->method_by_pointer, load.method);
    if (!importer->has_live_events && event->type->kind == CLR_METHOD_RUNDOWN_VERBOSE)
        add_code(importer, event, &load, true);
    else if (position && !importer->compiles->methods.items[position - 1].name)
        name_method(importer, position - 1, ids_name(importer->import->ids, spell_name(importer, &load.names)),
                    &load.names);
}

static void on_entry_point(TraceImporter *importer, const Event *event) {
    Compiles *compiles = importer->compiles;
    ClrEntryPoint entry;
    if (!clr_entry_point(event->payload, &entry) || !entry.address)
        return;
    note_first_call(importer, event, &entry.names);
    if (importer->runtime)
        VEC_PUSH(&importer->entry_points, (EntryPoint){entry.method, entry.address, event->ticks});
    if (!importer->import->landmark)
        return;
    int64_t now = trace_nanoseconds(importer->header, event->ticks);
    if ((!compiles->has_landmark || now < compiles->landmark_ns) &&
        regex_matches_any(importer->import->landmark,
                          spell_every_way(&importer->spellings, STR(""), spell_name(importer, &entry.names), STR("")),
                          SPELLING_COUNT)) {
        compiles->has_landmark = true;
        compiles->landmark_ns = now;
    }
}

static void on_runtime(TraceImporter *importer, const Event *event) {
    ClrRuntime runtime;
    if (clr_runtime(event->payload, &runtime))
        importer->promotes_on_pool = runtime.version[0] < 6;
    // The runtime announces its start from the main thread. The rundown repeats it from another.
    if (str_equal(event->type->provider, STR(CLR_RUNTIME_PROVIDER))) {
        importer->process->main_thread = event->thread;
        importer->process->has_start = true;
        tracing_work_on_start(&importer->process->tracing, event);
    }
}

static void enter_process(TraceImporter *importer, uint32_t id) {
    if (LIKELY(importer->process && importer->process->id == id))
        return;
    uint32_t *position = map_slot(&importer->process_by_id, id);
    if (!*position) {
        VEC_PUSH(&importer->processes, (JitProcess){.id = id, .main_thread = id});
        *position = (uint32_t)importer->processes.count;
    }
    importer->process = &importer->processes.items[*position - 1];
}

static const TraceModules *modules_of(const TraceImporter *importer, uint32_t process) {
    return importer->runtime ? runtime_ids_modules(importer->runtime) : &importer->processes.items[process].modules;
}

static void observe_definitions(TraceImporter *importer, const Event *event) {
    uint32_t process = (uint32_t)(importer->process - importer->processes.items);
    const TraceModules *modules = modules_of(importer, process);
    size_t known = modules->modules.count;
    if (importer->runtime)
        runtime_ids_observe(importer->runtime, event);
    else
        trace_modules_observe(&importer->process->modules, event);
    if (modules->modules.count > known)
        VEC_PUSH(&importer->seen_modules, (SeenModule){event->thread, process, (uint32_t)known});
}

static bool observe(void *context, const Event *event) {
    TraceImporter *importer = context;
    ClrEvent kind = event->type->kind;
    if (!describes_code(event->type) || !process_choice_takes(&importer->choice, event))
        return true;
    enter_process(importer, event->process);
    switch (kind) {
    case CLR_JIT_STARTED: on_started(importer, event); break;
    case CLR_METHOD_LOAD: on_load(importer, event, false); break;
    case CLR_METHOD_LOAD_VERBOSE: on_load(importer, event, true); break;
    case CLR_METHOD_UNLOAD_VERBOSE:
    case CLR_METHOD_RUNDOWN_VERBOSE: on_rundown(importer, event); break;
    case CLR_RUNTIME_INFORMATION: on_runtime(importer, event); break;
    case CLR_ENTRY_POINT: on_entry_point(importer, event); break;
    case CLR_MODULE_LOAD: tracing_work_on_module(&importer->process->tracing, event); break;
    default: break;
    }
    observe_definitions(importer, event);
    return true;
}

static void list_loads(TraceImporter *importer) {
    for (size_t i = 0; i < importer->seen_modules.count; i++) {
        SeenModule seen = importer->seen_modules.items[i];
        const TraceModule *module = &modules_of(importer, seen.process)->modules.items[seen.position];
        if (!module->from_rundown)
            VEC_PUSH(&importer->compiles->loads,
                     (AssemblyLoad){trace_nanoseconds(importer->header, module->ticks), seen.thread,
                                    ids_name(importer->import->ids, module->name)});
    }
}

static void describe_run(TraceImporter *importer) {
    Compiles *compiles = importer->compiles;
    compiles->runs_without_images = importer->seen_modules.count;
    for (size_t i = 0; i < importer->seen_modules.count; i++) {
        SeenModule seen = importer->seen_modules.items[i];
        if (modules_of(importer, seen.process)->modules.items[seen.position].flags & CLR_MODULE_IS_READY_TO_RUN)
            compiles->runs_without_images = false;
    }
    for (size_t i = 0; i < importer->processes.count; i++)
        compiles->misses_start |= !importer->processes.items[i].has_start;
    if (importer->processes.count == 1)
        compiles->traits = traced_app_traits(modules_of(importer, 0));
    // .NET Framework has no ReadyToRun code to turn off.
    compiles->runs_without_images &= !(compiles->traits & APP_IS_ON_FRAMEWORK);
}

// Returns how many methods the trace does not name.
static size_t complete_methods(TraceImporter *importer) {
    Identities *ids = importer->import->ids;
    size_t unnamed = 0;
    for (size_t i = 0; i < importer->traced.count; i++) {
        TracedMethod *traced = &importer->traced.items[i];
        CompiledMethod *method = &importer->compiles->methods.items[i];
        const TraceModules *modules = modules_of(importer, importer->process_of.items[i]);
        const TraceModule *module = trace_module(modules, traced->module, traced->use.ticks);
        method->assembly = module ? ids_name(ids, module->name) : 0;
        traced->is_dynamic |= module && module->flags & CLR_MODULE_IS_DYNAMIC;
        if (method->name)
            continue;
        importer->name.size = 0;
        buf_printf(&importer->name, "[%s method 0x%08X]", module ? name_text(ids, method->assembly).data : "unknown",
                   traced->token);
        method->name = ids_name(ids, buf_str(&importer->name));
        unnamed++;
    }
    return unnamed;
}

static void warn_of_gaps(const Compiles *compiles, size_t unfinished, size_t unnamed, const TraceFile *trace,
                         Warnings *warnings) {
    const char *file = trace->input.name;
    const char *advice = TRACE_ADVICE(&trace->source, for_compiles,
                                      "record with 'aotkit record', or give dotnet-trace "
                                      "--providers Microsoft-Windows-DotNETRuntime:0x6000080018:5");
    size_t untimed = 0;
    for (size_t i = 0; i < compiles->list.count; i++)
        untimed += !(compiles->list.items[i].flags & COMPILE_IS_TIMED);
    if (!compiles->list.count && !unfinished)
        warnings_add(warnings, "no_jit_events", 0, "%s: the trace shows no compiles; if there were some, %s", file,
                     advice);
    else if (untimed && !compiles->has_times)
        warnings_add(warnings, "no_jit_times", untimed,
                     "%s: the trace has no MethodJittingStarted events, so it lists %s without times; %s", file,
                     text_plural(untimed, "compile").text, advice);
    else if (untimed)
        warnings_add(warnings, "untimed_compiles", untimed,
                     "%s: the trace lacks the start of %s, so the time spent there is not counted", file,
                     text_plural(untimed, "compile").text);
    if (unfinished)
        warnings_add(warnings, "unfinished_compiles", unfinished,
                     "%s: left out %s that failed, or had not ended when the trace stopped", file,
                     text_plural(unfinished, "compile").text);
    if (unnamed)
        warnings_add(warnings, "unnamed_methods", unnamed,
                     "%s: the trace has no names for %s, so metadata tokens are shown instead; %s", file,
                     text_plural(unnamed, "method").text, advice);
}

static bool finish(TraceImporter *importer, TraceFile *trace, Warnings *warnings) {
    Compiles *compiles = importer->compiles;
    size_t started = compiles->list.count;
    // Several processes are added up, but one set of runtime ids cannot serve them.
    if (!process_choice_check(&importer->choice, importer->runtime ? "reasons are found" : NULL, trace->input.name,
                              warnings, trace->error))
        return false;
    if (!arrange_compiles(importer, trace->error))
        return BLAME(trace->error, trace->input.name);
    if (importer->runtime)
        runtime_ids_seal(importer->runtime);
    for (size_t i = 0; i < importer->processes.count; i++)
        trace_modules_seal(&importer->processes.items[i].modules);
    list_loads(importer);
    describe_run(importer);
    compiles->advice = trace->source.format->advice;
    size_t unnamed = complete_methods(importer);
    warn_of_gaps(compiles, started - compiles->list.count, unnamed, trace, warnings);
    if (!importer->runtime)
        return true;
    const CompileImport *import = importer->import;
    CauseSources sources = {import->ids,     import->assemblies, importer->runtime,
                            import->profile, trace->input.name,  &importer->entry_points};
    return find_causes(&sources, importer->traced.items, compiles, warnings, trace->error);
}

bool trace_import_compiles(const CompileImport *import, TraceFile *trace, Compiles *compiles, Warnings *warnings) {
    if (!trace_choose_process(trace, import->process, import->process_name, THE_DOTNET_PROCESS, warnings))
        return false;
    TraceImporter importer = {
        .import = import, .header = trace->source.header, .compiles = compiles, .choice.wanted = import->process};
    VEC_RESERVE(&importer.process_of, 1);
    VEC_RESERVE(&importer.processes, 1);
    if (import->assemblies)
        importer.runtime = runtime_ids_new(import->ids, import->assemblies, trace->input.name);
    bool imported = trace_file_read(trace, observe, &importer, warnings) && finish(&importer, trace, warnings);
    if (importer.runtime)
        runtime_ids_free(importer.runtime);
    for (size_t i = 0; i < importer.processes.count; i++) {
        trace_modules_free(&importer.processes.items[i].modules);
        map_free(&importer.processes.items[i].method_by_pointer);
    }
    process_choice_free(&importer.choice);
    VEC_FREE(&importer.processes);
    VEC_FREE(&importer.process_of);
    VEC_FREE(&importer.seen_modules);
    VEC_FREE(&importer.traced);
    VEC_FREE(&importer.entry_points);
    VEC_FREE(&importer.threads);
    map_free(&importer.process_by_id);
    map_free(&importer.thread_by_id);
    buf_free(&importer.name);
    buf_free(&importer.signature);
    spellings_free(&importer.spellings);
    return imported;
}
