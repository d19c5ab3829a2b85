#include "collect/presets.h"

#include "format/trace/clr_events.h"
#include "format/trace/clr_steps.h"

#define STARTUP_KEYWORDS                                                                                               \
    (CLR_KEYWORD_LOADER | CLR_KEYWORD_JIT | CLR_KEYWORD_TYPE | CLR_KEYWORD_TIERING | CLR_KEYWORD_ENTRY_POINTS |        \
     CLR_KEYWORD_METHOD_DETAILS)

enum {
    VERBOSE = 5,
    // The runtime takes only what a burst needs, and drops events once this is full. A 32-bit one takes no more.
    BUFFER_MEGABYTES = 2048,
};

static const IpcProvider sampled[] = {{CLR_RUNTIME_PROVIDER, STARTUP_KEYWORDS, VERBOSE, NULL},
                                      {CLR_SAMPLE_PROVIDER, 0, VERBOSE, NULL}};
static const IpcProvider instrumented[] = {
    {CLR_RUNTIME_PROVIDER, STARTUP_KEYWORDS | CLR_KEYWORD_INSTRUMENTATION, VERBOSE, NULL},
    {CLR_SAMPLE_PROVIDER, 0, VERBOSE, NULL}};

static const IpcProvider loads[] = {{CLR_RUNTIME_PROVIDER, STARTUP_KEYWORDS | CLR_KEYWORD_TYPE_LOADS, VERBOSE, NULL}};
static const IpcProvider causes[] = {{CLR_RUNTIME_PROVIDER, CLR_KEYWORD_LOADER | CLR_KEYWORD_EXCEPTION, VERBOSE, NULL}};
static const IpcProvider exceptions[] = {{CLR_RUNTIME_PROVIDER, CLR_KEYWORD_EXCEPTION, VERBOSE, NULL}};

#define WALL_KEYWORDS                                                                                                  \
    (CLR_KEYWORD_GC | CLR_KEYWORD_BINDER | CLR_KEYWORD_LOADER | CLR_KEYWORD_JIT | CLR_KEYWORD_CONTENTION |             \
     CLR_KEYWORD_EXCEPTION | CLR_KEYWORD_THREADING | CLR_KEYWORD_ENTRY_POINTS | CLR_KEYWORD_TYPE_LOADS |               \
     CLR_KEYWORD_WAIT_HANDLES)

static const IpcProvider wall[] = {{CLR_RUNTIME_PROVIDER, WALL_KEYWORDS, VERBOSE, NULL},
                                   {CLR_SAMPLE_PROVIDER, 0, VERBOSE, NULL},
                                   {CLR_TASK_PROVIDER, CLR_TASK_KEYWORDS, VERBOSE, NULL},
                                   {CLR_FRAMEWORK_PROVIDER, CLR_FRAMEWORK_KEYWORD_POOL, VERBOSE, NULL}};

static const IpcProvider landmarks[] = {{CLR_RUNTIME_PROVIDER, CLR_KEYWORD_LOADER | CLR_KEYWORD_JIT, VERBOSE, NULL}};

static const char *const unchanged[] = {NULL};
// Every method is JITted with counters, and stays at that tier.
static const char *const count_everything[] = {
    "DOTNET_TieredCompilation=1",
    "DOTNET_TieredPGO=1",
    "DOTNET_TieredPGO_InstrumentOnlyHotCode=0",
    "DOTNET_TC_CallCounting=0",
    "DOTNET_TC_QuickJitForLoops=1",
    "DOTNET_ReadyToRun=0",
    NULL,
};

const Preset *preset_of(PresetKind kind) {
    static const Preset presets[] = {
        [PRESET_STARTUP] = {{sampled, 1, BUFFER_MEGABYTES, .rundown = true}, unchanged, false},
        [PRESET_PGO] = {{instrumented, 2, BUFFER_MEGABYTES, .rundown = true, .stacks = true}, count_everything, true},
        [PRESET_CPU] = {{sampled, 2, BUFFER_MEGABYTES, .rundown = true, .stacks = true}, unchanged, false},
        [PRESET_NATIVE] = {{loads, 1, BUFFER_MEGABYTES, .rundown = true}, unchanged, false},
        [PRESET_CAUSES] = {{causes, 1, BUFFER_MEGABYTES, .rundown = true, .stacks = true}, unchanged, false},
        [PRESET_EXCEPTIONS] = {{exceptions, 1, BUFFER_MEGABYTES, .rundown = false}, unchanged, false},
        [PRESET_WALL] = {{wall, COUNT_OF(wall), BUFFER_MEGABYTES, .rundown = true, .stacks = true}, unchanged, false},
        [PRESET_LANDMARKS] = {{landmarks, 1, BUFFER_MEGABYTES, .rundown = false}, unchanged, false},
    };
    return &presets[kind];
}
