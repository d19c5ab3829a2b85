#include "format/trace/clr_steps.h"

#include "format/trace/clr_events.h"

static ClrStep runtime_step(uint32_t id) {
    switch (id) {
    case 3: return STEP_SUSPENSION_END;
    case 9: return STEP_SUSPENSION_BEGIN;
    case 35: return STEP_COLLECTION_REASON;
    case 70: return STEP_THREAD_CREATING;
    case 71: return STEP_THREAD_RUNNING;
    case 73: return STEP_TYPE_BEGIN;
    case 74: return STEP_TYPE_END;
    case 80: return STEP_THROW;
    case 81: return STEP_CONTENTION_BEGIN;
    case 91:
    case 302: return STEP_WAIT_END;
    case 141:
    case 143: return STEP_JIT_END;
    case 145: return STEP_JIT_BEGIN;
    case 152: return STEP_MODULE_LOAD;
    case 159: return STEP_ENTRY_POINT_END;
    case 160: return STEP_ENTRY_POINT_BEGIN;
    case 250: return STEP_CATCH;
    case 290: return STEP_ASSEMBLY_BEGIN;
    case 291: return STEP_ASSEMBLY_END;
    case 301: return STEP_WAIT_BEGIN;
    default: return STEP_NONE;
    }
}

static ClrStep task_step(uint32_t id) {
    switch (id) {
    case 10: return STEP_TASK_WAIT;
    case 14: return STEP_TASK_CREATED;
    case 17: return STEP_TASK_WORK_BEGIN;
    case 18: return STEP_TASK_WORK_END;
    default: return STEP_NONE;
    }
}

ClrStep clr_step_of(const EventType *type) {
    if (str_equal(type->provider, STR(CLR_RUNTIME_PROVIDER)))
        return runtime_step(type->id);
    if (str_equal(type->provider, STR(CLR_TASK_PROVIDER)))
        return task_step(type->id);
    if (str_equal(type->provider, STR(CLR_FRAMEWORK_PROVIDER)))
        return type->id == 30 ? STEP_ENQUEUE : type->id == 31 ? STEP_DEQUEUE : STEP_NONE;
    return STEP_NONE;
}

static ClrStepDetails task_wait(Cursor *in) {
    enum { SYNCHRONOUS = 1 };
    cursor_skip(in, 8); // the scheduler and the task that is running
    uint32_t awaited = cursor_u32(in), behaviour = cursor_u32(in), continued = cursor_u32(in);
    return (ClrStepDetails){behaviour == SYNCHRONOUS ? awaited : continued, behaviour == SYNCHRONOUS};
}

ClrStepDetails clr_step_details(ClrStep step, const Event *event) {
    enum { FOR_GC = 1, FOR_GC_PREPARATION = 6, COMPLETION_NOTIFICATION = 0 };
    Cursor in = cursor_over(event->payload);
    size_t pointer_size = event->type->pointer_size == 4 ? 4 : 8;
    uint32_t first;
    switch (step) {
    case STEP_TYPE_END: cursor_skip(&in, 8); return (ClrStepDetails){.id = cursor_u64(&in)};
    case STEP_CONTENTION_BEGIN: cursor_skip(&in, 3 + 2 * pointer_size); return (ClrStepDetails){.id = cursor_u64(&in)};
    case STEP_THREAD_CREATING:
    case STEP_THREAD_RUNNING: return (ClrStepDetails){.id = pointer_size == 4 ? cursor_u32(&in) : cursor_u64(&in)};
    case STEP_ENQUEUE:
    case STEP_DEQUEUE: return (ClrStepDetails){.id = cursor_u64(&in)};
    case STEP_TASK_CREATED: return (ClrStepDetails){.id = cursor_u32(&in)};
    case STEP_TASK_WAIT: return task_wait(&in);
    case STEP_TASK_WORK_BEGIN:
        first = cursor_u32(&in);
        return (ClrStepDetails){first, cursor_u32(&in) == COMPLETION_NOTIFICATION};
    case STEP_SUSPENSION_BEGIN:
        first = cursor_u32(&in);
        return (ClrStepDetails){.is_special = first == FOR_GC || first == FOR_GC_PREPARATION};
    default: return (ClrStepDetails){0};
    }
}
