#include "model/runtime_settings.h"

#define NAMED(name, key) name, "with_" key, key "_gain_ns", "With " name

const RuntimeSetting runtime_settings[RUNTIME_SETTING_COUNT] = {
    {NAMED("invariant-globalization", "invariant_globalization"), "System.Globalization.Invariant", .value = true,
     .cost = "text is sorted and formatted without cultures, and asking for one throws"},
    {NAMED("no-event-source", "no_event_source"), "System.Diagnostics.Tracing.EventSource.IsSupported",
     .cost = "event counters and the libraries' events are gone from traces and monitoring"},
    {NAMED("interpreted-invoke", "interpreted_invoke"), "Switch.System.Reflection.ForceInterpretedInvoke",
     .value = true, .cost = "code that keeps calling methods through reflection stays slower"},
    {NAMED("workstation-gc", "workstation_gc"), "System.GC.Server", .is_default = true,
     .cost = "an app that allocates on many cores at once does less work a second"},
    {NAMED("no-background-gc", "no_background_gc"), "System.GC.Concurrent",
     .cost = "collecting a large heap pauses the app for longer"},
    {NAMED("no-tiered-pgo", "no_tiered_pgo"), "System.Runtime.TieredPGO", .cost = "hot code is optimized less well"},
    {NAMED("no-write-xor-execute", "no_write_xor_execute"), .variable = "DOTNET_EnableWriteXorExecute=0",
     .cost = "memory that holds code stays writable, which makes an attack easier"},
};
