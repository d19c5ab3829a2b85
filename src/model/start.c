#include "model/start.h"

const DelayText delay_texts[DELAY_COUNT] = {
    [DELAY_UNEXPLAINED] = {"unexplained", "Unexplained"},
    [DELAY_HOST] = {"host", "Host start"},
    [DELAY_RUNTIME] = {"runtime", "Runtime start"},
    [DELAY_ASSEMBLIES] = {"assembly_loading", "Assembly loading"},
    [DELAY_TYPES] = {"type_loading", "Type loading"},
    [DELAY_PREPARING] = {"preparing_code", "Preparing code"},
    [DELAY_JIT] = {"jit", "JIT"},
    [DELAY_STATICS] = {"static_constructors", "Static constructors"},
    [DELAY_GC] = {"gc", "GC"},
    [DELAY_EXCEPTIONS] = {"exceptions", "Exceptions"},
    [DELAY_REFLECTION] = {"reflection", "Reflection"},
    [DELAY_NATIVE] = {"native_code", "Native code"},
    [DELAY_COMPUTING] = {"computing", "Computing"},
    [DELAY_SHUTDOWN] = {"shutdown", "Shutdown"},
    [DELAY_FILE] = {"file", "Files"},
    [DELAY_NETWORK] = {"network", "Network"},
    [DELAY_SLEEP] = {"sleep", "Sleeps"},
    [DELAY_LOCK] = {"lock", "Locks and waits"},
    [DELAY_POOL] = {"thread_pool", "Thread pool"},
    [DELAY_CHILD] = {"child_process", "Child processes"},
    [DELAY_CLIENT] = {"client", "The client"},
    [DELAY_TRACING] = {"tracing", "Tracing"},
};

const DelayText tally_texts[TALLY_COUNT] = {
    [TALLY_ASSEMBLIES] = {"assemblies_loaded", "Assemblies loaded"},
    [TALLY_TYPES] = {"types_loaded", "Types loaded"},
    [TALLY_EXCEPTIONS] = {"exceptions_thrown", "Exceptions thrown"},
};

const char *phase_name(Phase phase) {
    static const char *const names[PHASE_COUNT] = {"host", "runtime", "main", "requests", "shutdown"};
    return names[phase];
}

uint32_t start_add(Start *start, Cost cost) {
    Charge charge = cost.charge;
    // The last field is never 0, because the quad of zeros has no id of its own.
    Quad key = {charge.call, charge.work, charge.assembly,
                (1u + charge.is_compiling) << 16 | (uint32_t)charge.phase << 8 | charge.delay};
    uint32_t id = quads_add(&start->charges, key);
    VEC_EXTEND(&start->costs, id);
    Cost *sum = &start->costs.items[id - 1];
    *sum = (Cost){charge, sum->ns + cost.ns};
    return id - 1;
}

Charge start_adopt(Start *start, const Start *from, Charge charge) {
    uint32_t *texts[] = {&charge.call, &charge.work, &charge.assembly};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = interner_add(&start->text, interner_get(&from->text, *texts[i]));
    return charge;
}

int64_t start_wall_ns(const Start *start) {
    int64_t ns = 0;
    for (size_t i = 0; i < start->costs.count; i++)
        ns += start->costs.items[i].ns;
    return ns;
}

void start_free(Start *start) {
    VEC_FREE(&start->costs);
    VEC_FREE(&start->course);
    quads_free(&start->charges);
    interner_free(&start->text);
    VEC_FREE(&start->ledger);
    *start = (Start){0};
}
