// A Profile lists the methods that are worth precompiling, and what is known of how they ran. A zeroed Profile is
// empty.
#pragma once

#include "base/buf.h"
#include "base/map.h"
#include "model/identity.h"

// These are the kinds of instrumentation, with the runtime's numbers. The low four bits give the type of the data.
enum {
    PGO_BLOCK_INT_COUNT = 65,
    PGO_BLOCK_LONG_COUNT = 66,
    PGO_HANDLE_LONG_COUNT = 130,
    PGO_HANDLE_INT_COUNT = 177,
    PGO_HANDLE_TYPES = 195,
    PGO_HANDLE_METHODS = 196,
    PGO_VERSION = 256,
    PGO_RUNS = 320,
    PGO_EDGE_INT_COUNT = 385,
    PGO_EDGE_LONG_COUNT = 386,
    PGO_LIKELY_CLASS = 451,
    PGO_LIKELY_METHOD = 452,
    PGO_VALUE_LONG_COUNT = 514,
    PGO_VALUE_INT_COUNT = 561,
    PGO_VALUES = 578,
};

typedef enum PgoData { PGO_DATA_NONE, PGO_DATA_INT32, PGO_DATA_INT64, PGO_DATA_TYPE, PGO_DATA_METHOD } PgoData;

static inline PgoData pgo_data(int32_t kind) { return (PgoData)(kind & 15); }
static inline bool pgo_holds_handles(int32_t kind) {
    return pgo_data(kind) == PGO_DATA_TYPE || pgo_data(kind) == PGO_DATA_METHOD;
}

typedef struct SchemaElement {
    int32_t il_offset, kind, count, other;
    // There are `count` values, or NULL for a kind that has no data. A value that is a handle is a TypeId or a
    // MethodId, 0 for null, or a negative number for an unknown type or method.
    const int64_t *values;
} SchemaElement;

// Returns the value of a counter. A 32-bit counter is unsigned, because that is how the JIT reads it.
static inline int64_t pgo_count(const SchemaElement *element) {
    int64_t value = element->values ? element->values[0] : 0;
    return value >= 0 ? value : pgo_data(element->kind) == PGO_DATA_INT32 ? (uint32_t)value : 0;
}

// Makes a handle for a type or method that has no identity. Equal hashes give equal handles.
static inline int64_t pgo_unknown_handle(uint64_t hash) { return -(int64_t)(0x800000 | (hash & 0x7FFFFF)); }

typedef struct CallWeight {
    MethodId callee;
    int64_t weight;
} CallWeight;

typedef struct MethodData {
    double exclusive_weight;
    const CallWeight *calls;
    const SchemaElement *schema;
    uint32_t call_count, schema_count;
} MethodData;

typedef struct ConfigEntry {
    NameId key, value;
} ConfigEntry;

typedef struct Profile {
    VEC(ConfigEntry) config;
    VEC(MethodId) methods;        // each once, in order of arrival
    VEC(const MethodData *) data; // beside `methods`; NULL where only the method is known
    U32Vec positions;             // by MethodId, from 1
    Map homes;                    // optional: a MethodId to the NameId of the one assembly that is to compile it
    Arena arena;                  // holds the data
} Profile;

void profile_free(Profile *profile);

// Adds the method unless it is there already, and returns its position.
uint32_t profile_add(Profile *profile, MethodId method);
// Also names the one assembly that is to compile it.
void profile_add_at_home(Profile *profile, MethodId method, NameId home);
// Adds the methods of `other`, without their data.
void profile_add_all(Profile *profile, const Profile *other);
// Returns the method's position, or -1.
static inline ptrdiff_t profile_find(const Profile *profile, MethodId method) {
    return method < profile->positions.count ? (ptrdiff_t)profile->positions.items[method] - 1 : -1;
}
// Replaces a method's data with a deep copy of this.
void profile_set_data(Profile *profile, uint32_t position, const MethodData *data);

void profile_set_config(Profile *profile, Identities *ids, Str key, Str value);
// Returns the value of a setting, or empty text if the key is absent.
Str profile_config(const Profile *profile, const Identities *ids, Str key);
// Sorts the settings in dotnet-pgo's order, and then by key.
void profile_sort_config(Profile *profile, const Identities *ids);
// Appends the settings as text such as "Os=Linux, Arch=x64".
void add_config_text(Buf *out, const Identities *ids, const Profile *profile);

// Removes the methods for which `keeps` returns false. The data of the remaining methods may still mention them.
void profile_keep(Profile *profile, bool (*keeps)(void *context, MethodId method), void *context);
bool profile_has_counts(const Profile *profile);
