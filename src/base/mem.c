#include "base/mem.h"

#include <stdio.h>
#include <string.h>

static void (*large_block_listener)(void *block);

void mem_watch_large_blocks(void (*listener)(void *block)) { large_block_listener = listener; }

void mem_exhausted(void) {
    fputs("aotkit: error: out of memory\n", stderr);
    exit(1);
}

static void *checked(void *block, size_t bytes) {
    if (!block)
        mem_exhausted();
    if (UNLIKELY(bytes >= MEM_LARGE_BLOCK) && large_block_listener)
        large_block_listener(block);
    return block;
}

void *mem_alloc(size_t count, size_t size) { return checked(calloc(count ? count : 1, size), count * size); }

void *mem_resize(void *block, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        mem_exhausted();
    return checked(realloc(block, bytes ? bytes : 1), bytes);
}

char *mem_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(mem_resize(NULL, size, 1), text, size);
}
