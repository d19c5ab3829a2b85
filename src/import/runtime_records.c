#include "import/runtime_records.h"

#include "format/nettrace/clr_events.h"

static bool says_the_same(const RuntimeRecords *records, const Description *known, const Description *given,
                          ClrIdList arguments) {
    return known->pointer == given->pointer && known->home == given->home && known->token == given->token &&
           known->flags == given->flags && known->argument_count == arguments.count &&
           (!arguments.count ||
            memcmp(records->arguments.items + known->first_argument, arguments.data, 8 * (size_t)arguments.count) == 0);
}

// `*latest` is the position, from 1, of the description that this one may repeat.
static void note(RuntimeRecords *records, Descriptions *descriptions, uint32_t *latest, Description given,
                 ClrIdList arguments, int64_t ticks) {
    if (!*latest || !says_the_same(records, &descriptions->distinct.items[*latest - 1], &given, arguments)) {
        given.first_argument = (uint32_t)records->arguments.count;
        given.argument_count = arguments.count;
        for (uint32_t i = 0; i < arguments.count; i++)
            VEC_PUSH(&records->arguments, clr_id_at(arguments, i));
        VEC_PUSH(&descriptions->distinct, given);
        *latest = (uint32_t)descriptions->distinct.count;
    }
    VEC_PUSH(&descriptions->sighted, *latest - 1);
    VEC_PUSH(&descriptions->sighted_at, ticks);
}

void runtime_records_observe(RuntimeRecords *records, const Event *event) {
    ClrMethodDetails details;
    if (event->type->kind == CLR_BULK_TYPE) {
        ClrBulkType bulk = clr_bulk_type(event->payload);
        for (ClrType type; clr_next_type(&bulk, &type);)
            note(records, &records->types, map_slot(&records->types.latest, type.type),
                 (Description){.pointer = type.type,
                               .home = type.module,
                               .token = type.token,
                               .flags = type.flags,
                               .element = type.element},
                 type.arguments, event->ticks);
    } else if (event->type->kind == CLR_METHOD_DETAILS && clr_method_details(event->payload, &details)) {
        // A method's repeats follow each other, at the start and the end of its compile.
        uint32_t previous = (uint32_t)records->methods.distinct.count;
        note(records, &records->methods, &previous,
             (Description){.pointer = details.method, .home = details.type, .token = details.token}, details.arguments,
             event->ticks);
    } else if (event->type->kind == CLR_MODULE_UNLOAD) {
        VEC_PUSH(&records->unloadings, event->ticks);
    }
}

// How many unloadings came before this time.
static uint32_t period_at(const RuntimeRecords *records, int64_t ticks) {
    size_t low = 0, high = records->unloadings.count;
    if (!high || ticks <= records->unloadings.items[0])
        return 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (records->unloadings.items[middle] < ticks)
            low = middle + 1;
        else
            high = middle;
    }
    return (uint32_t)low;
}

static void seal(const RuntimeRecords *records, Descriptions *descriptions) {
    uint32_t *entered_in = NEW_ARRAY(uint32_t, descriptions->distinct.count); // the period + 1
    for (size_t i = 0; i < descriptions->sighted.count; i++) {
        uint32_t position = descriptions->sighted.items[i],
                 period = period_at(records, descriptions->sighted_at.items[i]);
        if (entered_in[position] == period + 1)
            continue;
        entered_in[position] = period + 1;
        // From the period's start, since another thread may have seen the pointer a little earlier.
        aliases_add(&descriptions->aliases, descriptions->distinct.items[position].pointer,
                    period ? records->unloadings.items[period - 1] + 1 : INT64_MIN);
        VEC_PUSH(&descriptions->entries, position);
    }
    aliases_seal(&descriptions->aliases);
    free(entered_in);
    VEC_FREE(&descriptions->sighted);
    VEC_FREE(&descriptions->sighted_at);
    map_free(&descriptions->latest);
}

static int ascending(const void *a, const void *b) { return COMPARE(*(const int64_t *)a, *(const int64_t *)b); }

void runtime_records_seal(RuntimeRecords *records) {
    if (records->unloadings.count)
        qsort(records->unloadings.items, records->unloadings.count, sizeof(int64_t), ascending);
    seal(records, &records->types);
    seal(records, &records->methods);
}

static void descriptions_free(Descriptions *descriptions) {
    VEC_FREE(&descriptions->distinct);
    VEC_FREE(&descriptions->sighted);
    VEC_FREE(&descriptions->sighted_at);
    map_free(&descriptions->latest);
    aliases_free(&descriptions->aliases);
    VEC_FREE(&descriptions->entries);
}

void runtime_records_free(RuntimeRecords *records) {
    descriptions_free(&records->types);
    descriptions_free(&records->methods);
    VEC_FREE(&records->arguments);
    VEC_FREE(&records->unloadings);
}
