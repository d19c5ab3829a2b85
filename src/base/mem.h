// Heap allocation. Running out of memory ends the process with a message, so none of these returns NULL.
// Decoders check every count against the bytes left before they allocate.
#pragma once

#include "base/compiler.h"

#include <stdlib.h>

// Returns memory that is filled with zeros.
__attribute__((returns_nonnull, malloc)) void *mem_alloc(size_t count, size_t size);
// Added bytes are not initialised.
__attribute__((returns_nonnull)) void *mem_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *mem_copy_text(const char *text);
_Noreturn void mem_exhausted(void);

// Has `listener` called with each block of at least MEM_LARGE_BLOCK bytes that is allocated from now on. Only a
// program's main may set it, before it starts a thread.
enum { MEM_LARGE_BLOCK = 4 << 20 };
void mem_watch_large_blocks(void (*listener)(void *block));

#define NEW(type) ((type *)mem_alloc(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)mem_alloc(count, sizeof(type)))
