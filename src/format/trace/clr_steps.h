// Decodes the events that tell where the runtime's work and a thread's waits begin and end, and how work passes from
// one thread to another. The runtime's manifest specifies its own (see clr_events.h). The two EventSources are
// TplEventSource.cs and FrameworkEventSource.cs in System.Private.CoreLib.
#pragma once

#include "format/trace/event.h"

#define CLR_TASK_PROVIDER "System.Threading.Tasks.TplEventSource"
#define CLR_FRAMEWORK_PROVIDER "System.Diagnostics.Eventing.FrameworkEventSource"

#define CLR_KEYWORD_GC UINT64_C(0x1)
#define CLR_KEYWORD_BINDER UINT64_C(0x4)
#define CLR_KEYWORD_CONTENTION UINT64_C(0x4000)
#define CLR_KEYWORD_THREADING UINT64_C(0x10000)
#define CLR_KEYWORD_WAIT_HANDLES UINT64_C(0x40000000000)
// These are TaskTransfer, AsyncCausalityOperation and AsyncCausalitySynchronousWork.
#define CLR_TASK_KEYWORDS UINT64_C(0x29)
#define CLR_FRAMEWORK_KEYWORD_POOL UINT64_C(0x2)

typedef enum ClrStep {
    STEP_NONE,
    STEP_JIT_BEGIN,
    STEP_JIT_END,
    STEP_TYPE_BEGIN,
    STEP_TYPE_END,
    STEP_ENTRY_POINT_BEGIN,
    STEP_ENTRY_POINT_END,
    STEP_ASSEMBLY_BEGIN,
    STEP_ASSEMBLY_END,
    STEP_MODULE_LOAD,
    STEP_SUSPENSION_BEGIN,
    STEP_SUSPENSION_END,
    STEP_COLLECTION_REASON,
    STEP_THROW,
    STEP_CATCH,
    STEP_CONTENTION_BEGIN,
    STEP_WAIT_BEGIN,
    STEP_WAIT_END,
    STEP_THREAD_CREATING,
    STEP_THREAD_RUNNING,
    STEP_ENQUEUE,
    STEP_DEQUEUE,
    STEP_TASK_CREATED,
    STEP_TASK_WAIT,
    STEP_TASK_WORK_BEGIN,
    STEP_TASK_WORK_END,
    STEP_COUNT
} ClrStep;

// This compares names, so call it once for each type.
ClrStep clr_step_of(const EventType *type);

typedef struct ClrStepDetails {
    // This is the type that was loaded, the thread that holds a lock, the new thread, the work item or the task. For an
    // await it is the task that will go on afterwards. It is 0 if the event does not say.
    uint64_t id;
    // The suspension is for a collection, the wait for a task blocks its thread, or the task's work is to tell others
    // that it has ended.
    bool is_special;
} ClrStepDetails;

ClrStepDetails clr_step_details(ClrStep step, const Event *event);
