#include "model/call_sites.h"

#include "model/order.h"

enum { IS_INTERFACE_CALL = 0x40000000, INTERFACE_THRESHOLD = 25, CLASS_THRESHOLD = 30 };

// Of equally likely handles a known one wins, and of those the first by name.
static bool wins_tie(const Identities *ids, PgoData data, int64_t a, int64_t b) {
    if (a < 0 || b < 0)
        return a > b;
    return (data == PGO_DATA_TYPE ? compare_types : compare_methods)(ids, (uint32_t)a, (uint32_t)b) < 0;
}

static void read_histogram(CallSite *site, const Identities *ids, const SchemaElement *histogram) {
    Map counts = {0};
    uint64_t total = 0, most = 0;
    for (int32_t i = 0; i < histogram->count; i++) {
        int64_t handle = histogram->values[i];
        if (!handle)
            continue;
        total++;
        uint32_t count = ++*map_slot(&counts, (uint64_t)handle);
        if (count > most || (count == most && wins_tie(ids, site->data, handle, site->likeliest))) {
            most = count;
            site->likeliest = handle;
        }
    }
    site->distinct = (uint32_t)counts.count;
    site->likelihood = total ? (uint32_t)(100 * most / total) : 0;
    map_free(&counts);
}

static int site_order(const void *a, const void *b) { return compare_call_sites(a, b); }

void find_call_sites(CallSites *sites, const Identities *ids, const MethodData *data) {
    sites->count = 0;
    Map seen = {0};
    for (uint32_t i = 0; data && i < data->schema_count; i++) {
        const SchemaElement *element = &data->schema[i];
        CallSite site = {.il_offset = element->il_offset, .data = pgo_data(element->kind)};
        if (!pgo_holds_handles(element->kind) || !element->values ||
            ++*map_slot(&seen, key_pair(site.data, (uint32_t)site.il_offset)) > 1)
            continue;
        read_histogram(&site, ids, element);
        if (element->kind == PGO_LIKELY_CLASS || element->kind == PGO_LIKELY_METHOD)
            site.likelihood = (uint8_t)element->other;
        site.devirtualizes =
            site.likeliest > 0 &&
            site.likelihood >= (element->other & IS_INTERFACE_CALL ? INTERFACE_THRESHOLD : CLASS_THRESHOLD);
        VEC_PUSH(sites, site);
    }
    map_free(&seen);
    if (sites->count)
        qsort(sites->items, sites->count, sizeof *sites->items, site_order);
}
