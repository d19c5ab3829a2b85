// Reads and writes Mono's .aotprofile: the methods that an app ran, by name, with their types and assemblies.
#pragma once

#include "base/buf.h"
#include "base/error.h"
#include "base/vec.h"

typedef enum AotKind { AOT_END, AOT_IMAGE, AOT_TYPE, AOT_INSTANCE, AOT_METHOD } AotKind;

// Records refer to earlier ones by their position in the profile, from 1; 0 is none. Text is lent from the file.
typedef struct AotRecord {
    AotKind kind;
    uint32_t owner;    // a type's image, or a method's type
    uint32_t instance; // the generic arguments of a type or method
    uint32_t count;    // of a method's parameters, or of an instance's types
    uint32_t first;    // an instance's types, in `arguments`
    uint32_t weight;   // the bytes of its name when written out in full, roughly
    uint8_t depth;
    Str name;
    Str detail; // an image's MVID, or a method's signature: "void(int,string)"
} AotRecord;

typedef struct AotProfile {
    VEC(AotRecord) records;
    U32Vec arguments;
    size_t counts[AOT_METHOD + 1]; // by kind
    bool truncated;                // it stops before its end record
} AotProfile;

// Free the profile even after a failure.
bool aotprofile_read(AotProfile *profile, Span file, Error *error);
void aotprofile_free(AotProfile *profile);

static inline const AotRecord *aot_record(const AotProfile *profile, uint32_t position) {
    return &profile->records.items[position - 1];
}

// `keep` has a truth for each position, and one spare at 0. What the kept records refer to is added to it.
void aotprofile_write(const AotProfile *profile, bool *keep, Buf *out);

// As Mono's aprofutil lists them: "Ns.List`1<System.Int32>" and "void Ns.List`1<System.Int32>:Add (int)".
void aot_add_type_name(Buf *out, const AotProfile *profile, const AotRecord *type);
void aot_add_method_name(Buf *out, const AotProfile *profile, const AotRecord *method);
// "<A, B>", or nothing for position 0.
void aot_add_arguments(Buf *out, const AotProfile *profile, uint32_t instance);
