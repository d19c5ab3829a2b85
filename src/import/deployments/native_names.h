// Names the methods of a Native AOT program that has no size report. Its stack trace data refers to records in its
// metadata, whose format is defined by Internal/Metadata/NativeFormat/Generator/SchemaDef.cs in dotnet/runtime. Its
// symbols have names that the compiler mangled.
#pragma once

#include "base/map.h"
#include "format/native/code_marks.h"
#include "model/identity.h"

// Set `ids` and `metadata`, which may be empty, and zero the rest.
typedef struct NativeNames {
    Identities *ids;
    Span metadata;

    unsigned kind_bits; // the width of the kind in a reference to a record, which .NET 10 changed
    unsigned depth;
    uint64_t bytes_read;
    Map types, signatures; // by offset
    Interner prefixes;     // with which the symbols of each assembly start
    U32Vec assemblies;     // by id in `prefixes`
} NativeNames;

// Returns 0 if the mark has no name, or if its records are damaged.
MethodId native_method(NativeNames *names, const CodeMark *mark);
void native_names_free(NativeNames *names);
