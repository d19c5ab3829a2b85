#include "analysis/starts/stack_facts.h"

#include "analysis/advice/remedies.h"
#include "model/name_text.h"
#include "model/preloading.h"
#include "model/runtime_names.h"

// A Sign is what a frame shows whose name starts with this text. The first that fits counts.
typedef struct Sign {
    Str name_start;
    uint8_t busy, outside, halt, flags;
} Sign;

#define NAMED(text) .name_start = {text, sizeof(text) - 1}
#define THREADING(text) NAMED("System.Threading." text)
#define TRACING(text) NAMED("System.Diagnostics.Tracing." text), .flags = FACT_IS_TRACING

static const Sign signs[] = {
    {NAMED(FRAME_CUT), .flags = FACT_IS_CUT},
    {NAMED(FRAME_ABSENT), .flags = FACT_IS_ABSENT},
    {NAMED("Interop"), .flags = FACT_IS_INTEROP},

    {NAMED("System.Diagnostics.Tracing.NativeRuntimeEventSource..cctor"), .flags = FACT_STARTS_EVENTS},
    {NAMED(TRACING_SET_UP), .flags = FACT_IS_TRACING},
    {TRACING("EventSource.EnsureDescriptorsInitialized")},
    {TRACING("EventSource.WriteEvent")},
    {TRACING("ActivityTracker.On")},
    {TRACING("FrameworkEventSource.ThreadPool")},
    {THREADING("Tasks.TplEventSource.T"), .flags = FACT_IS_TRACING},
    {NAMED("System.Runtime.Loader.AssemblyLoadContext.StartAssemblyLoad"), .flags = FACT_IS_TRACING},
    {NAMED("System.Runtime.Loader.AssemblyLoadContext.StopAssemblyLoad"), .flags = FACT_IS_TRACING},

    {THREADING("TimerQueue.TimerThread"), .outside = DELAY_SLEEP, .flags = FACT_IS_SERVICE},
    {THREADING("PortableThreadPool+GateThread.GateThreadStart"), .flags = FACT_IS_SERVICE},
    {THREADING("PortableThreadPool+WaitThread.WaitThreadStart"), .outside = DELAY_LOCK, .flags = FACT_IS_SERVICE},
    {THREADING("PortableThreadPool+IOCompletionPoller.Poll"), .outside = DELAY_NETWORK, .flags = FACT_IS_SERVICE},
    {NAMED("System.Net.Sockets.SocketAsyncEngine.EventLoop"), .outside = DELAY_NETWORK, .flags = FACT_IS_SERVICE},
    {NAMED("System.IO.FileSystemWatcher+RunningInstance.ProcessEvents"), .outside = DELAY_FILE,
     .flags = FACT_IS_SERVICE},

    {THREADING("LowLevelLifoSemaphore.Wait"), .halt = HALT_IDLES},
    {THREADING("Thread.Sleep"), .halt = HALT_SLEEPS},
    {THREADING("Thread.Join"), .halt = HALT_BLOCKS},
    {THREADING("Thread.SpinWait"), .halt = HALT_BLOCKS},
    {THREADING("SpinWait.Spin"), .halt = HALT_BLOCKS},
    {THREADING("Monitor.Wait"), .halt = HALT_BLOCKS},
    // Monitor.Enter is not here. The sampler itself sends it down its slow path, and a real wait there has events.
    {THREADING("Lock.TryEnterSlow"), .halt = HALT_BLOCKS},
    {THREADING("WaitHandle.Wait"), .halt = HALT_BLOCKS},
    {THREADING("ManualResetEventSlim.Wait"), .halt = HALT_BLOCKS},
    {THREADING("SemaphoreSlim.WaitUntilCountOrTimeout("), .halt = HALT_BLOCKS},
    {THREADING("Tasks.Task.Delay"), .outside = DELAY_SLEEP},

    {NAMED("Microsoft.AspNetCore.Server.Kestrel.Transport."), .flags = FACT_IS_SERVING},
    {NAMED("System.Diagnostics.Process"), .outside = DELAY_CHILD},
    {NAMED("System.IO.Pipes."), .outside = DELAY_CHILD},
    {NAMED("System.Net."), .outside = DELAY_NETWORK},
    {NAMED("System.IO.File"), .outside = DELAY_FILE},
    {NAMED("System.IO.Directory"), .outside = DELAY_FILE},
    {NAMED("System.IO.RandomAccess."), .outside = DELAY_FILE},
    {NAMED("System.IO.Enumeration."), .outside = DELAY_FILE},
    {NAMED("System.IO.Strategies."), .outside = DELAY_FILE},
    {NAMED("System.IO.MemoryMappedFiles."), .outside = DELAY_FILE},
    {NAMED("Microsoft.Win32.SafeHandles.SafeFileHandle."), .outside = DELAY_FILE},
    {NAMED("System.ConsolePal"), .outside = DELAY_FILE},

    {NAMED("System.Environment.Exit"), .busy = DELAY_SHUTDOWN},
    {NAMED("System.AppContext.OnProcessExit"), .busy = DELAY_SHUTDOWN},
    {NAMED("System.GC.Collect"), .busy = DELAY_GC},
    {NAMED("System.Runtime.EH."), .busy = DELAY_EXCEPTIONS},
    {NAMED("System.Exception."), .busy = DELAY_EXCEPTIONS},
    {NAMED("System.Runtime.CompilerServices.InitHelpers."), .busy = DELAY_STATICS},
    {NAMED("System.Runtime.Loader."), .busy = DELAY_ASSEMBLIES},
    {NAMED("System.Reflection.RuntimeAssembly.InternalLoad"), .busy = DELAY_ASSEMBLIES},
    // These two read files, and are no part of reflection.
    {NAMED("System.Reflection.Metadata.")},
    {NAMED("System.Reflection.PortableExecutable.")},
    {NAMED("System.Reflection.Internal.")},
    {NAMED("System.Reflection."), .busy = DELAY_REFLECTION},
    {NAMED("System.RuntimeType"), .busy = DELAY_REFLECTION},
    {NAMED("System.Attribute."), .busy = DELAY_REFLECTION},
    {NAMED("System.Linq.Expressions."), .busy = DELAY_REFLECTION},
};

static Sign sign_of(Str name) {
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_starts_with(name, signs[i].name_start))
            return signs[i];
    return (Sign){0};
}

Delay delay_of_frame(Str name) {
    Sign sign = sign_of(name);
    return sign.halt == HALT_SLEEPS   ? DELAY_SLEEP
           : sign.halt == HALT_BLOCKS ? DELAY_LOCK
           : sign.busy                ? sign.busy
           : sign.outside             ? sign.outside
                                      : DELAY_COMPUTING;
}

typedef struct FrameFacts {
    Sign sign;
    uint8_t work;
    bool is_own, is_core, is_framework, is_threading, is_nameless, is_plumbing;
} FrameFacts;

static uint8_t work_of(Str name) {
    for (size_t i = 0; i < known_work_count; i++)
        for (size_t k = 0; k < COUNT_OF(known_works[i].frames) && known_works[i].frames[k]; k++)
            if (str_starts_with(name, str_from(known_works[i].frames[k])))
                return (uint8_t)(i + 1);
    return 0;
}

static FrameFacts facts_of_frame(const StartTimeline *timeline, Frame frame) {
    FrameFacts facts = {.work = work_of(frame.name),
                        .is_own = interner_find(&timeline->own, frame.module),
                        .is_core = is_core_library(frame.module),
                        .is_threading = str_starts_with(frame.name, STR("System.Threading.")),
                        .is_nameless = !frame.type.size};
    facts.is_framework = facts.is_nameless || facts.is_core || str_equal(frame.module, STR("System")) ||
                         (!facts.is_own && str_starts_with(frame.module, STR("System.")));
    facts.sign = sign_of(frame.name);
    if (str_find(frame.name, STR("..cctor(")) >= 0)
        facts.sign.busy = DELAY_STATICS;
    if (facts.is_framework && str_find(frame.name, STR("Exception..ctor(")) >= 0)
        facts.sign.busy = DELAY_EXCEPTIONS;
    if (is_sampler_stop(frame.module, frame.name))
        facts.sign.flags |= FACT_IS_POLLING;
    facts.is_plumbing = facts.is_nameless || facts.sign.flags & FACT_IS_POLLING ||
                        str_starts_with(frame.name, STR("System.Runtime.CompilerServices.")) ||
                        str_starts_with(frame.name, STR("System.Runtime.EH."));
    // The hook in a tuned app loads code on a thread of its own, which the app never waits for.
    if (str_equal(frame.module, STR(HOOK_ASSEMBLY)))
        facts.sign.flags |= FACT_IS_SERVICE;
    return facts;
}

// A static constructor or a shutdown covers all that it calls. Reflection ends where it calls back out of the
// framework.
static uint8_t busy_below(uint8_t outer, const FrameFacts *frame) {
    if (frame->sign.busy && outer != DELAY_SHUTDOWN && (outer != DELAY_EXCEPTIONS || !frame->is_framework))
        return frame->sign.busy;
    return frame->is_framework || outer == DELAY_STATICS || outer == DELAY_SHUTDOWN ? outer : DELAY_COMPUTING;
}

static StackFacts facts_below(StackFacts facts, uint32_t id, const FrameFacts *frame) {
    const Sign *sign = &frame->sign;
    facts.busy = busy_below(facts.busy, frame);
    if (frame->is_own) {
        facts.call = id;
        facts.callee = facts.work = 0;
    } else if (facts.call && !facts.callee) {
        facts.callee = frame->is_plumbing ? facts.call : id;
    }
    if (!frame->is_nameless && (!frame->is_core || !facts.owner))
        facts.owner = id;
    if (frame->work && (!facts.work || frame->work < facts.work))
        facts.work = frame->work;
    if (!frame->is_framework)
        facts.outside = 0;
    // Pipes are built on sockets, and a service thread keeps the cause for which it exists.
    if (sign->outside && facts.outside != DELAY_CHILD && !(facts.flags & FACT_IS_SERVICE))
        facts.outside = sign->outside;
    // A wait spins and sleeps before it blocks, so the outermost way of halting counts.
    if (!frame->is_threading && !frame->is_nameless && !(sign->flags & FACT_IS_INTEROP))
        facts.halt = HALT_NONE;
    facts.halt = facts.halt ? facts.halt : sign->halt;
    if (!frame->is_nameless)
        facts.flags &= (uint8_t) ~(FACT_IS_INTEROP | FACT_IS_POLLING);
    facts.flags |= sign->flags;
    return facts;
}

StackFacts *stack_facts_of(const StartTimeline *timeline, AppTraits *traits) {
    const CallProfile *profile = &timeline->profile;
    FrameFacts *frames = NEW_ARRAY(FrameFacts, call_profile_frame_limit(profile));
    for (uint32_t id = 1; id < call_profile_frame_limit(profile); id++) {
        Frame frame = call_profile_frame(profile, id);
        frames[id] = facts_of_frame(timeline, frame);
        // `dotnet ef dbcontext optimize` gives these methods to the model that it writes.
        if (frames[id].is_own && (str_find(frame.name, STR("EntityType.Create(")) >= 0 ||
                                  str_find(frame.name, STR(".CompiledModels.")) >= 0))
            *traits |= APP_HAS_COMPILED_MODEL;
        if (str_starts_with(frame.name,
                            STR("Microsoft.EntityFrameworkCore.Infrastructure.DatabaseFacade.EnsureCreated")) ||
            str_starts_with(frame.name, STR("Microsoft.EntityFrameworkCore.Migrations.Internal.Migrator.Migrate")))
            *traits |= APP_CREATES_SCHEMA;
    }
    const StackTree *tree = &profile->stacks.tree;
    StackFacts *facts = NEW_ARRAY(StackFacts, stack_limit(tree));
    facts[0].busy = DELAY_COMPUTING;
    for (uint32_t stack = 1; stack < stack_limit(tree); stack++) {
        StackNode node = stack_node(tree, stack);
        facts[stack] = facts_below(facts[node.caller], node.frame, &frames[node.frame]);
    }
    free(frames);
    return facts;
}

// The compiler names what it generates after the method that it came from, as in <Seed>d__4 and <<Main>$>b__0_1.
static Str generated_from(Str name) {
    for (ptrdiff_t at; (at = str_find(name, STR("<"))) >= 0;) {
        name = (Str){name.data + at + 1, name.size - (size_t)at - 1};
        if (name.size && name.data[0] != '<' && name.data[0] != '>')
            return str_take_until(&name, '>');
    }
    return STR("");
}

void add_source_name(Buf *out, Frame frame) {
    Str name = without_parameters(frame.name), method = generated_from(name), type = frame.type;
    ptrdiff_t generated = str_find(type, STR("+<"));
    type.size = generated >= 0 ? (size_t)generated : type.size;
    // The type arguments of an async method's builder may be generated too.
    bool is_generated = method.size && str_find(type, STR("<")) < 0;
    Buf readable = {0};
    add_runtime_name(&readable, is_generated ? type : name, SPELLING_READABLE);
    add_without_arguments(out, buf_str(&readable));
    if (is_generated)
        buf_printf(out, ".%.*s", STR_ARG(method));
    buf_free(&readable);
}
