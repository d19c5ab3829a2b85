// A made-up trace of the runtime's compiles and samples, in a 32-bit process whose tick is a millisecond.
#pragma once

#include "support/trace_writer.h"

typedef enum RuntimeEvent { SAMPLE = 1, LOAD, UNLOAD, RUNDOWN, JIT_START, FIRST_FREE_EVENT } RuntimeEvent;
enum { SAMPLER = 9 }; // the capture thread of samples; other threads have lower ids

typedef struct RuntimeTrace {
    TraceWriter writer;
    uint32_t sequences[SAMPLER + 1];
} RuntimeTrace;

RuntimeTrace runtime_trace_start(uint32_t format, bool is_compressed);
void runtime_trace_add(RuntimeTrace *trace, uint32_t type, uint64_t thread, uint64_t ms, Span payload);

typedef struct TracedMethod {
    uint64_t id, address;
    uint32_t size, flags;
    Str type, name;
} TracedMethod;

// `type` is any but SAMPLE. For JIT_START, the size is that of the IL.
void runtime_trace_add_method(RuntimeTrace *trace, RuntimeEvent type, uint64_t thread, uint64_t ms,
                              TracedMethod method);
// Of managed code. The addresses are leaf first, and end in 0.
void runtime_trace_add_sample(RuntimeTrace *trace, uint64_t thread, uint64_t ms, const uint32_t *addresses);
