// Finds the methods of a linked program that have the same code, which the compiler could have folded into one.
#pragma once

#include "format/native/layout.h"

// A CodeBody is a method with the padding after it.
typedef struct CodeBody {
    uint32_t address, size;
} CodeBody;

typedef struct IdenticalCode {
    uint64_t methods, bytes; // without the one of each set that would stay
} IdenticalCode;

// The bodies must lie in `section`. Nothing is found for a processor that aotkit does not know.
IdenticalCode find_identical_code(const NativeProgram *program, const NativeSection *section, const CodeBody *bodies,
                                  size_t count);
