// A CallProfile holds sampled stacks whose frames have names. `top`, `tree` and `convert` work from it. A zeroed
// CallProfile is empty.
#pragma once

#include "base/buf.h"
#include "base/interner.h"
#include "model/call_stacks.h"

// From CODE_JITTED on, the kinds are in the order of the runtime's tier numbers.
typedef enum CodeKind {
    CODE_ANY, // kinds are not told apart
    CODE_NATIVE,
    CODE_PRECOMPILED,
    CODE_JITTED,
    CODE_MINIMAL,
    CODE_OPTIMIZED,
    CODE_TIER_0,
    CODE_TIER_1,
    CODE_TIER_1_OSR,
    CODE_TIER_0_INSTRUMENTED,
    CODE_TIER_1_INSTRUMENTED,
} CodeKind;

// Returns a name such as "tier 1", or empty text for CODE_ANY.
const char *code_kind_name(CodeKind kind);

typedef struct Frame {
    Str module;
    Str type; // empty unless the frame is a managed method or type
    Str name; // "Namespace.Type.Method(int32)"; see runtime_names.h
    CodeKind kind;
} Frame;

// These are the names of the frames that are not methods.
#define FRAME_CUT "[stack cut at 100 frames]"
#define FRAME_ABSENT "[no managed frames]"
#define FRAME_UNKNOWN "[unknown]"
#define FRAME_TRACING "[setting up tracing]"
#define FRAME_NATIVE "[native code]"
#define FRAME_PRECOMPILED "[precompiled code]"

static inline bool is_core_library(Str assembly) {
    return str_equal(assembly, STR("System.Private.CoreLib")) || str_equal(assembly, STR("mscorlib"));
}

// The runtime samples a thread only where it can suspend it. A busy loop therefore appears as the helper that it calls
// to check for suspension, and this function recognises that helper.
static inline bool is_sampler_stop(Str assembly, Str method) {
    return str_equal(assembly, STR("System.Private.CoreLib")) && str_find(method, STR("PollGC")) >= 0;
}

// An event source reflects over all its events when a recording turns it on, in the method whose name starts like this.
#define TRACING_SET_UP "System.Diagnostics.Tracing.EventSource.DoCommand("

typedef struct CallProfile {
    CallStacks stacks; // its nodes' frames are ids in `frames`
    QuadSet frames;
    Interner text;
    // These count the samples of the chosen threads and time range, before any other filter.
    uint64_t running_samples, other_samples;
} CallProfile;

// Equal frames get one id, counted from 1. The text is copied.
uint32_t call_profile_add_frame(CallProfile *profile, Frame frame);
Frame call_profile_frame(const CallProfile *profile, uint32_t id);
static inline size_t call_profile_frame_limit(const CallProfile *profile) { return quads_limit(&profile->frames); }
// Gives managed frames their readable names in place of the recorded ones, and keeps their ids. Call it once, after
// the last filter or grouping. Exports do not call it, so that their names stay those of dotnet-trace.
void call_profile_respell(CallProfile *profile);
void call_profile_free(CallProfile *profile);

// Appends a label such as "Module!Namespace.Type.Method(int32) [tier 1]".
void frame_label(Buf *out, Frame frame);
// Appends a label such as "Thread 12 (worker)".
void thread_label(Buf *out, const SampledThread *thread);
// Appends a label such as "Process 12 (app)".
void process_label(Buf *out, const SampledThread *thread);
bool call_profile_has_several_processes(const CallProfile *profile);
