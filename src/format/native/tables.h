// Reads the header by which a Native AOT program finds the tables that it uses at run time.
// The header is ReadyToRunHeader in dotnet/runtime/src/coreclr/nativeaot/Runtime/inc/ModuleHeaders.h.
#pragma once

#include "format/native/layout.h"

typedef struct NativeTables {
    Span rows;
    size_t row_size;
    bool has_lengths; // Since .NET 11 a row has the table's length, where it used to have its end.
} NativeTables;

// There are no rows if the program has no header in a form that aotkit knows.
NativeTables native_tables(Span file);
// Returns the size of the table with this ReadyToRunSectionType. Returns 0 if the table is absent, or if its addresses
// are filled in only when the program is loaded.
uint32_t native_table_bytes(const NativeTables *tables, uint32_t type);

enum { NATIVE_TABLE_METADATA = 313, NATIVE_TABLE_STACK_TRACES = 327 };

// Returns the bytes of a table and sets its address, or returns an empty span.
Span native_table(const NativeProgram *program, const NativeTables *tables, uint32_t type, uint32_t *address);
