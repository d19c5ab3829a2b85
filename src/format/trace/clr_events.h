// Decodes the payloads of the .NET runtime's own events, which a trace does not describe. The runtime's manifest
// specifies them: https://github.com/dotnet/runtime/blob/main/src/coreclr/vm/ClrEtwAll.man
//
// Later versions of an event only add fields at its end, so one decoder serves all versions. A decoder returns false if
// the payload is too short. The texts that it gives are UTF-16, and point into the payload.
//
// A rundown is the list of all loaded modules and compiled methods that the runtime can send when a recording ends.
#pragma once

#include "base/cursor.h"
#include "format/trace/event.h"

#define CLR_RUNTIME_PROVIDER "Microsoft-Windows-DotNETRuntime"
#define CLR_RUNDOWN_PROVIDER "Microsoft-Windows-DotNETRuntimeRundown"
#define CLR_SAMPLE_PROVIDER "Microsoft-DotNETCore-SampleProfiler"
#define CLR_EVENTPIPE_PROVIDER "Microsoft-DotNETCore-EventPipe"

// A recording turns on groups of the runtime provider's events with these keywords.
#define CLR_KEYWORD_LOADER UINT64_C(0x8)
#define CLR_KEYWORD_JIT UINT64_C(0x10)
#define CLR_KEYWORD_EXCEPTION UINT64_C(0x8000)
#define CLR_KEYWORD_TYPE UINT64_C(0x80000)
#define CLR_KEYWORD_TIERING UINT64_C(0x1000000000)
#define CLR_KEYWORD_ENTRY_POINTS UINT64_C(0x2000000000)
#define CLR_KEYWORD_METHOD_DETAILS UINT64_C(0x4000000000)
#define CLR_KEYWORD_TYPE_LOADS UINT64_C(0x8000000000)
#define CLR_KEYWORD_INSTRUMENTATION UINT64_C(0x10000000000)

typedef enum ClrEvent {
    CLR_OTHER,
    CLR_BULK_TYPE,
    CLR_METHOD_DETAILS,
    CLR_JIT_STARTED,
    CLR_METHOD_LOAD,
    CLR_METHOD_LOAD_VERBOSE,
    CLR_METHOD_UNLOAD,
    CLR_METHOD_UNLOAD_VERBOSE,
    CLR_METHOD_RUNDOWN,
    CLR_METHOD_RUNDOWN_VERBOSE,
    CLR_ENTRY_POINT,
    CLR_MODULE_LOAD,
    CLR_MODULE_UNLOAD,
    CLR_MODULE_RUNDOWN,
    CLR_ASSEMBLY_LOAD,
    CLR_ASSEMBLY_RUNDOWN,
    CLR_INSTRUMENTATION,
    CLR_INSTRUMENTATION_VERBOSE,
    CLR_RUNTIME_INFORMATION,
    CLR_PROCESS_INFORMATION,
    CLR_RUNDOWN_START,
    CLR_RUNDOWN_END,
    CLR_SAMPLE,
    CLR_ASSEMBLY_UNLOAD,
    // The remaining kinds describe a whole machine. They belong to the Universal providers and the Windows kernel.
    UNIVERSAL_PROCESS,
    UNIVERSAL_MAPPING,
    UNIVERSAL_SYMBOL,
    UNIVERSAL_CPU_SAMPLE,
    UNIVERSAL_CONTEXT_SWITCH,
    WINDOWS_PROCESS,
    WINDOWS_IMAGE_LOAD,
    WINDOWS_IMAGE_END, // The image was unloaded, or was still there when the trace ended.
    WINDOWS_SAMPLE,
} ClrEvent;

ClrEvent clr_event_kind(Str provider, uint32_t id);
// Returns the event's name in the runtime's manifest, or "" if the event is not known.
const char *clr_event_name(Str provider, uint32_t id);

// Initializes a Span with text as an event has it.
#define CLR_TEXT(literal)                                                                                              \
    { (const uint8_t *)u"" literal, sizeof(u"" literal) - 2 }

typedef struct ClrMethodNames {
    Span type, method, signature;
} ClrMethodNames;

// Tells whether the names belong to a DynamicMethod or to a stub that the runtime generated.
bool clr_names_are_dynamic(const ClrMethodNames *names);
// Tells whether they belong to the method that adds a handler to AppDomain.ProcessExit.
bool clr_names_add_exit_handler(const ClrMethodNames *names);

// Runtime ids are 64 bits wide in 32-bit processes too.
typedef struct ClrIdList {
    const uint8_t *data;
    uint32_t count;
} ClrIdList;

static inline uint64_t clr_id_at(ClrIdList list, uint32_t index) { return load_u64(list.data + 8 * (size_t)index); }

enum { CLR_TYPE_IS_ARRAY = 8 };
static inline uint32_t clr_array_rank(uint32_t type_flags) { return (type_flags >> 8) & 63; }

typedef struct ClrType {
    uint64_t type, module;
    uint32_t token, flags;
    uint8_t element;
    Span name;
    ClrIdList arguments;
} ClrType;

typedef struct ClrBulkType {
    Cursor rest;
    uint32_t left;
} ClrBulkType;

ClrBulkType clr_bulk_type(Span payload);
bool clr_next_type(ClrBulkType *bulk, ClrType *type);

typedef struct ClrMethodDetails {
    uint64_t method, type;
    uint32_t token;
    ClrIdList arguments;
} ClrMethodDetails;

bool clr_method_details(Span payload, ClrMethodDetails *details);

typedef struct ClrJitStarted {
    uint64_t method, module;
    uint32_t token, il_size;
    ClrMethodNames names;
} ClrJitStarted;

bool clr_jit_started(Span payload, ClrJitStarted *started);

enum { CLR_METHOD_IS_DYNAMIC = 1, CLR_METHOD_IS_JITTED = 8, CLR_METHOD_IS_HELPER = 16 };
static inline uint32_t clr_method_tier(uint32_t method_flags) { return (method_flags >> 7) & 7; }

typedef struct ClrMethodLoad {
    uint64_t method, module, address;
    uint32_t size, token, flags;
    ClrMethodNames names;
} ClrMethodLoad;

// This serves loads, unloads and the rundown. Only the verbose events have names.
bool clr_method_load(Span payload, bool with_names, ClrMethodLoad *load);

typedef struct ClrEntryPoint {
    uint64_t method;
    ClrMethodNames names;
    uint64_t address; // This is 0 if the image has no usable code for the method.
} ClrEntryPoint;

bool clr_entry_point(Span payload, ClrEntryPoint *entry);

enum { CLR_MODULE_IS_DYNAMIC = 4, CLR_MODULE_IS_READY_TO_RUN = 0x20, CLR_MODULE_IS_PARTIAL = 0x40 };

typedef struct ClrModule {
    uint64_t module, assembly;
    uint32_t flags;
    Span path;
    uint8_t pdb_guid[16]; // This is all zeros if the assembly has no PDB.
} ClrModule;

bool clr_module(Span payload, ClrModule *module);

enum { CLR_ASSEMBLY_IS_COLLECTIBLE = 8 };

typedef struct ClrAssembly {
    uint64_t assembly;
    uint32_t flags;
    Span full_name;
} ClrAssembly;

bool clr_assembly(Span payload, uint32_t version, ClrAssembly *assembly);

// A sample's payload is one of these. An external thread is waiting or running native code.
enum { CLR_SAMPLE_IS_EXTERNAL = 1, CLR_SAMPLE_IS_MANAGED = 2 };

enum { CLR_SKU_FRAMEWORK = 1, CLR_SKU_CORECLR = 2, CLR_SKU_MONO = 4 };

typedef struct ClrRuntime {
    uint16_t sku;
    uint16_t version[4];
    Span command_line, library_path;
} ClrRuntime;

bool clr_runtime(Span payload, ClrRuntime *runtime);

typedef struct ClrProcess {
    Span command_line, os, architecture; // The last two are empty before .NET 5.
} ClrProcess;

bool clr_process(Span payload, ClrProcess *process);

// These two give false for an event of any other kind.
bool clr_type_loaded(const Event *event, Span *name);

typedef struct ClrException {
    Span type, message;
} ClrException;

bool clr_exception(const Event *event, ClrException *exception);
