#include "import/traces/traced_app.h"

#include "base/buf.h"
#include "format/trace/clr_events.h"
#include "model/call_profile.h"
#include "model/preloading.h"
#include "os/files/paths.h"

static bool is_on_framework(const TraceModules *modules) {
    bool has_mscorlib = false;
    for (size_t i = 0; i < modules->modules.count; i++) {
        if (str_equal(modules->modules.items[i].name, STR("System.Private.CoreLib")))
            return false;
        has_mscorlib |= is_core_library(modules->modules.items[i].name);
    }
    return has_mscorlib;
}

// The runtime loads the entry assembly straight after its core library, and a rundown lists them in that order too.
const TraceModule *traced_entry_module(const TraceModules *modules) {
    const TraceModule *first = NULL;
    for (size_t i = 0; i < modules->modules.count; i++) {
        const TraceModule *module = &modules->modules.items[i];
        if (!is_core_library(module->name) && !(module->flags & CLR_MODULE_IS_DYNAMIC) &&
            (!first || module->ticks < first->ticks))
            first = module;
    }
    return first;
}

static bool has_tuning_results(const TraceModule *entry) {
    Buf path = {0};
    buf_printf(&path, "%.*s/aotkit/tune.json", STR_ARG(path_folder(entry->path)));
    bool has = path_folder(entry->path).size && path_kind(buf_cstr(&path)) == PATH_FILE;
    buf_free(&path);
    return has;
}

static AppTraits traits_of_module(const TraceModule *module) {
    static const struct {
        const char *name_start;
        AppTraits traits;
    } signs[] = {
        {HOOK_ASSEMBLY, APP_IS_TUNED},
        {"Microsoft.EntityFrameworkCore", APP_NEEDS_JIT},
        {"Microsoft.AspNetCore.Mvc.Core", APP_NEEDS_JIT},
        {"System.Management.Automation", APP_NEEDS_JIT},
        {"PresentationFramework", APP_NEEDS_JIT},
        {"System.Windows.Forms", APP_NEEDS_JIT},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_starts_with(module->name, str_from(signs[i].name_start)))
            return signs[i].traits;
    // Expression trees and reflection fall back on an interpreter under Native AOT, so their assembly does not count.
    bool is_built = module->flags & CLR_MODULE_IS_DYNAMIC && !str_starts_with(module->name, STR("Anonymously Hosted"));
    return is_built ? APP_NEEDS_JIT : 0;
}

AppTraits traced_app_traits(const TraceModules *modules) {
    const TraceModule *entry = traced_entry_module(modules);
    if (!entry)
        return 0;
    if (is_on_framework(modules))
        return FRAMEWORK_TRAITS;
    AppTraits traits = APP_IGNORES_IMAGES;
    for (size_t i = 0; i < modules->modules.count; i++) {
        traits |= traits_of_module(&modules->modules.items[i]);
        if (modules->modules.items[i].flags & CLR_MODULE_IS_READY_TO_RUN)
            traits &= ~(AppTraits)APP_IGNORES_IMAGES;
    }
    return traits | (entry->flags & CLR_MODULE_IS_READY_TO_RUN ? APP_IS_PRECOMPILED : 0) |
           (has_tuning_results(entry) ? APP_IS_TUNED : 0);
}
