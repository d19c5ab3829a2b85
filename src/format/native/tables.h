// The header by which a Native AOT program finds its run-time tables: the runtime's ReadyToRunHeader.
#pragma once

#include "base/str.h"

// Its rows. Empty if the program has none in a form that is known.
Span native_tables(Span file);
// The bytes of the table with this ReadyToRunSectionType; 0 if it is absent, or its addresses are left to the loader.
uint32_t native_table_bytes(Span tables, uint32_t type);
