#include "model/schema_sum.h"

#include "base/sort.h"
#include "model/order.h"

typedef enum Rule { RULE_CALL, RULE_COUNT, RULE_HISTOGRAM, RULE_RUNS, RULE_GREATEST } Rule;

// A key is the method, the IL offset, a rank and what else tells elements apart. The rank is a kind followed by a
// Rule, so that a histogram's count, which takes the histogram's kind, sorts just before it as the JIT requires.
enum { RULE_BITS = 3, TALLIES_IN_A_CHAIN = 8 };

typedef struct Total {
    union {
        int64_t sum;           // of a histogram, its number of slots
        const int64_t *values; // RULE_GREATEST
    };
    int32_t kind, other, count;
    uint32_t tallies; // the head of a chain, from 1
} Total;

// How often one value occurs in a histogram.
typedef struct Tally {
    int64_t value;
    uint32_t count, next;
} Tally;

static int64_t add_saturating(int64_t a, int64_t b, int64_t limit) { return b > limit - a ? limit : a + b; }

int64_t add_call_weights(int64_t a, int64_t b) {
    return add_saturating(MIN_OF(MAX_OF(a, 0), INT32_MAX), MAX_OF(b, 0), INT32_MAX);
}

// Inputs mostly list a method's elements in the same order, so the key after the last one is tried first.
static uint32_t key_id(SchemaSums *sums, Quad key) {
    uint32_t id = sums->last_key + 1;
    if (id >= quads_limit(&sums->keys) || memcmp(&sums->keys.values.items[id - 1], &key, sizeof key) != 0) {
        id = quads_add(&sums->keys, key);
        VEC_EXTEND(&sums->totals, (size_t)id + 1);
    }
    return sums->last_key = id;
}

static uint32_t rank(int32_t kind, Rule rule) { return (uint32_t)kind << RULE_BITS | rule; }
static Rule rule_of(Quad key) { return (Rule)(key.c & ((1 << RULE_BITS) - 1)); }

static Total *total_for(SchemaSums *sums, Quad key) {
    uint32_t id = key_id(sums, key);
    return &sums->totals.items[id];
}

void schema_sums_add_call(SchemaSums *sums, uint32_t method, CallWeight call) {
    Total *total = total_for(sums, (Quad){method, 0, RULE_CALL, call.callee});
    total->sum = add_call_weights(total->sum, call.weight);
}

static bool is_histogram(int32_t kind) {
    return kind == PGO_HANDLE_TYPES || kind == PGO_HANDLE_METHODS || kind == PGO_VALUES;
}

// The 64-bit kind for a counter of either width; 0 for anything else.
static int32_t wide_kind(int32_t kind) {
    switch (kind) {
    case PGO_BLOCK_INT_COUNT:
    case PGO_BLOCK_LONG_COUNT: return PGO_BLOCK_LONG_COUNT;
    case PGO_EDGE_INT_COUNT:
    case PGO_EDGE_LONG_COUNT: return PGO_EDGE_LONG_COUNT;
    case PGO_HANDLE_INT_COUNT:
    case PGO_HANDLE_LONG_COUNT: return PGO_HANDLE_LONG_COUNT;
    case PGO_VALUE_INT_COUNT:
    case PGO_VALUE_LONG_COUNT: return PGO_VALUE_LONG_COUNT;
    default: return 0;
    }
}

static void keep_larger_flags(Total *total, int32_t other) {
    total->other = (int32_t)MAX_OF((uint32_t)total->other, (uint32_t)other);
}

static void add_count(SchemaSums *sums, uint32_t method, const SchemaElement *element, const SchemaElement *next) {
    int32_t wide = wide_kind(element->kind);
    bool heads_histogram = next && next->il_offset == element->il_offset && is_histogram(next->kind) &&
                           wide == (next->kind == PGO_VALUES ? PGO_VALUE_LONG_COUNT : PGO_HANDLE_LONG_COUNT);
    Total *total = total_for(sums, (Quad){method, (uint32_t)element->il_offset,
                                          rank(heads_histogram ? next->kind : wide, RULE_COUNT),
                                          wide == PGO_EDGE_LONG_COUNT ? (uint32_t)element->other : 0});
    total->sum = add_saturating(total->sum, pgo_count(element), INT64_MAX);
    total->kind = total->kind == wide || total->sum > INT32_MAX ? wide : element->kind;
    keep_larger_flags(total, element->other);
}

// Most histograms hold a few values, which a short walk finds. The rest are hashed.
static void add_to_tally(SchemaSums *sums, uint32_t key, int64_t value, uint32_t count) {
    Total *total = &sums->totals.items[key];
    uint32_t at = total->tallies, last = 0, walked = 0;
    for (; at && walked < TALLIES_IN_A_CHAIN; last = at, at = sums->tallies.items[at - 1].next, walked++) {
        if (sums->tallies.items[at - 1].value == value) {
            sums->tallies.items[at - 1].count += count;
            return;
        }
    }
    if (walked == TALLIES_IN_A_CHAIN) {
        uint32_t id = quads_add(&sums->crowded_tallies, (Quad){key, (uint32_t)value, (uint32_t)(value >> 32), 0});
        VEC_EXTEND(&sums->crowded_positions, (size_t)id + 1);
        if (sums->crowded_positions.items[id]) {
            sums->tallies.items[sums->crowded_positions.items[id] - 1].count += count;
            return;
        }
        sums->crowded_positions.items[id] = (uint32_t)sums->tallies.count + 1;
    }
    VEC_PUSH(&sums->tallies, (Tally){value, count, at});
    *(last ? &sums->tallies.items[last - 1].next : &total->tallies) = (uint32_t)sums->tallies.count;
}

static void add_histogram(SchemaSums *sums, uint32_t method, const SchemaElement *element) {
    uint32_t key = key_id(sums, (Quad){method, (uint32_t)element->il_offset, rank(element->kind, RULE_HISTOGRAM), 0});
    Total *total = &sums->totals.items[key];
    total->kind = element->kind;
    keep_larger_flags(total, element->other);
    // No file can hold this many slots, so the writer refuses the result.
    if (!element->values || element->count > INT32_MAX - total->sum)
        return;
    total->sum += element->count;
    for (int32_t start = 0, end; start < element->count; start = end) {
        for (end = start + 1; end < element->count && element->values[end] == element->values[start];)
            end++;
        add_to_tally(sums, key, element->values[start], (uint32_t)(end - start));
    }
}

static int compare_values(const Identities *ids, int32_t kind, int64_t a, int64_t b) {
    if (a <= 0 || b <= 0 || !pgo_holds_handles(kind))
        return COMPARE(a, b);
    return (pgo_data(kind) == PGO_DATA_TYPE ? compare_types : compare_methods)(ids, (uint32_t)a, (uint32_t)b);
}

// A likely class keeps its likelihood in the low byte.
static uint32_t likelihood_first(int32_t kind, int32_t other) {
    uint32_t bits = (uint32_t)other;
    return kind == PGO_LIKELY_CLASS || kind == PGO_LIKELY_METHOD ? bits << 24 | bits >> 8 : bits;
}

static void keep_greatest(SchemaSums *sums, uint32_t method, const SchemaElement *element) {
    size_t known_keys = quads_limit(&sums->keys);
    Total *total = total_for(sums, (Quad){method, (uint32_t)element->il_offset, rank(element->kind, RULE_GREATEST),
                                          (uint32_t)element->kind});
    int order = quads_limit(&sums->keys) > known_keys ? 1
                                                      : COMPARE(likelihood_first(element->kind, element->other),
                                                                likelihood_first(element->kind, total->other));
    if (!order)
        order = COMPARE(element->count, total->count);
    for (int32_t i = 0; !order && element->values && total->values && i < element->count; i++)
        order = compare_values(sums->ids, element->kind, element->values[i], total->values[i]);
    if (order <= 0)
        return;
    size_t size = element->values ? (size_t)element->count * sizeof(int64_t) : 0;
    *total = (Total){.values = size ? memcpy(arena_alloc(&sums->kept_values, size), element->values, size) : NULL,
                     .kind = element->kind,
                     .other = element->other,
                     .count = element->count};
}

void schema_sums_add(SchemaSums *sums, uint32_t method, const MethodData *data) {
    int64_t runs = 0;
    for (uint32_t i = 0; i < data->schema_count; i++) {
        const SchemaElement *element = &data->schema[i];
        if (wide_kind(element->kind) && element->count == 1)
            add_count(sums, method, element, i + 1 < data->schema_count ? element + 1 : NULL);
        else if (is_histogram(element->kind))
            add_histogram(sums, method, element);
        else if (element->kind == PGO_RUNS)
            runs += MAX_OF(element->other, 1);
        else
            keep_greatest(sums, method, element);
    }
    Total *total = total_for(sums, (Quad){method, 0, rank(PGO_RUNS, RULE_RUNS), 0});
    total->kind = PGO_RUNS;
    total->other = (int32_t)add_saturating(total->other, MAX_OF(runs, 1), INT32_MAX);
}

void schema_sums_seal(SchemaSums *sums, size_t method_count) {
    uint32_t *ends = sums->method_ends = NEW_ARRAY(uint32_t, method_count + 2);
    sums->by_method = NEW_ARRAY(uint32_t, quads_limit(&sums->keys));
    for (uint32_t id = 1; id < quads_limit(&sums->keys); id++)
        ends[quads_get(&sums->keys, id).a + 2]++;
    for (size_t i = 2; i < method_count + 2; i++)
        ends[i] += ends[i - 1];
    for (uint32_t id = 1; id < quads_limit(&sums->keys); id++)
        sums->by_method[ends[quads_get(&sums->keys, id).a + 1]++] = id;
}

// Calls come first.
static int key_order(const void *context, uint32_t first, uint32_t second) {
    const SchemaSums *sums = context;
    Quad a = quads_get(&sums->keys, first), b = quads_get(&sums->keys, second);
    if (a.c == RULE_CALL || b.c == RULE_CALL)
        return a.c == b.c ? compare_methods(sums->ids, a.d, b.d) : COMPARE(a.c, b.c);
    if (a.b != b.b)
        return COMPARE((int32_t)a.b, (int32_t)b.b);
    return a.c != b.c ? COMPARE(a.c, b.c) : COMPARE((int32_t)a.d, (int32_t)b.d);
}

typedef struct TallyOrder {
    const SchemaSums *sums;
    int32_t kind;
} TallyOrder;

// The commonest come first, because the JIT looks at only so many distinct values.
static int tally_order(const void *context, uint32_t first, uint32_t second) {
    const TallyOrder *by = context;
    Tally a = by->sums->tallies.items[first - 1], b = by->sums->tallies.items[second - 1];
    return a.count != b.count ? COMPARE(b.count, a.count) : compare_values(by->sums->ids, by->kind, a.value, b.value);
}

static void spell_out_histogram(SchemaSums *sums, const Total *total, int64_t *values) {
    sums->scratch.count = 0;
    for (uint32_t at = total->tallies; at; at = sums->tallies.items[at - 1].next)
        VEC_PUSH(&sums->scratch, at);
    sort_ids(sums->scratch.items, sums->scratch.count, tally_order, &(TallyOrder){sums, total->kind});
    for (size_t i = 0; i < sums->scratch.count; i++) {
        Tally tally = sums->tallies.items[sums->scratch.items[i] - 1];
        while (tally.count--)
            *values++ = tally.value;
    }
}

static SchemaElement total_element(SchemaSums *sums, uint32_t id, Arena *arena) {
    Quad key = quads_get(&sums->keys, id);
    const Total *total = &sums->totals.items[id];
    Rule rule = rule_of(key);
    int32_t count = rule == RULE_HISTOGRAM ? (int32_t)total->sum : rule == RULE_GREATEST ? total->count : 1;
    SchemaElement element = {(int32_t)key.b, total->kind, count, total->other, NULL};
    if (rule == RULE_RUNS || count <= 0 || (rule == RULE_GREATEST && !total->values))
        return element;
    int64_t *values = arena_alloc(arena, (size_t)count * sizeof *values);
    if (rule == RULE_HISTOGRAM)
        spell_out_histogram(sums, total, values);
    else
        memcpy(values, rule == RULE_COUNT ? &total->sum : total->values, (size_t)count * sizeof *values);
    element.values = values;
    return element;
}

MethodData schema_sums_total(SchemaSums *sums, uint32_t method, Arena *arena) {
    uint32_t *keys = sums->by_method + sums->method_ends[method];
    uint32_t count = sums->method_ends[method + 1] - sums->method_ends[method], call_count = 0;
    sort_ids(keys, count, key_order, sums);
    while (call_count < count && quads_get(&sums->keys, keys[call_count]).c == RULE_CALL)
        call_count++;
    CallWeight *calls = arena_alloc(arena, call_count * sizeof *calls);
    for (uint32_t i = 0; i < call_count; i++)
        calls[i] = (CallWeight){quads_get(&sums->keys, keys[i]).d, sums->totals.items[keys[i]].sum};
    SchemaElement *schema = arena_alloc(arena, (count - call_count) * sizeof *schema);
    for (uint32_t i = call_count; i < count; i++)
        schema[i - call_count] = total_element(sums, keys[i], arena);
    return (MethodData){0, calls, schema, call_count, count - call_count};
}

void schema_sums_free(SchemaSums *sums) {
    quads_free(&sums->keys);
    VEC_FREE(&sums->totals);
    VEC_FREE(&sums->tallies);
    quads_free(&sums->crowded_tallies);
    VEC_FREE(&sums->crowded_positions);
    arena_free(&sums->kept_values);
    free(sums->by_method);
    free(sums->method_ends);
    VEC_FREE(&sums->scratch);
}
