// Finds where the functions of a native program start, and what they are called. A Native AOT program says so in three
// places: its symbols, its unwind tables, and the table from which it prints stack traces.
#pragma once

#include "format/native/layout.h"

// A CodeMark is the start of a function. It has a symbol, or a record for stack traces, or neither.
typedef struct CodeMark {
    uint32_t address;
    uint32_t owner, name, signature; // as stored; see import/deployments/native_names.h
    Str symbol;
} CodeMark;

typedef VEC(CodeMark) CodeMarks;

// Adds the functions in the symbol table of an ELF or Mach-O file.
void marks_from_symbols(CodeMarks *marks, const NativeProgram *program);
// Adds the managed methods in the unwind tables, and in a PE file some other functions too. A method's exception
// handlers count as part of it.
void marks_from_unwind_tables(CodeMarks *marks, const NativeProgram *program);
// Adds the methods in a table of stack trace data, which lies at `address`. The table is written by
// StackTraceMethodMappingNode.cs in dotnet/runtime.
void marks_from_stack_traces(CodeMarks *marks, Span table, uint32_t address);
