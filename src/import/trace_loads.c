#include "import/trace_loads.h"

#include "format/nettrace/clr_events.h"
#include "import/trace_file.h"
#include "import/trace_modules.h"

bool trace_import_loads(Identities *ids, const char *path, AssemblyLoads *loads, Error *error) {
    TraceFile trace;
    if (!trace_file_open(&trace, path, error))
        return false;
    TraceModules modules = {0};
    AssemblyLoads seen = {0}; // beside modules.modules
    for (const Event *event; (event = nettrace_next(trace.reader));) {
        trace_modules_observe(&modules, event);
        if (seen.count < modules.modules.count)
            VEC_PUSH(&seen, (AssemblyLoad){.ns = trace_nanoseconds(nettrace_header(trace.reader), event->ticks),
                                           .thread = event->thread,
                                           .process = event->process});
    }
    Warnings unheard = {0};
    bool read = trace_file_finish(&trace, &unheard);
    trace_modules_seal(&modules);
    for (size_t i = 0; read && i < seen.count; i++) {
        const TraceModule *module = &modules.modules.items[i];
        seen.items[i].name = ids_name(ids, module->name);
        if (!module->from_rundown)
            VEC_PUSH(loads, seen.items[i]);
    }
    warnings_free(&unheard);
    VEC_FREE(&seen);
    trace_modules_free(&modules);
    trace_file_close(&trace);
    return read;
}
