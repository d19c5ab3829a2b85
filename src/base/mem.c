#include "base/mem.h"

#include <stdio.h>
#include <string.h>

void mem_exhausted(void) {
    fputs("aotkit: error: out of memory\n", stderr);
    exit(1);
}

void *mem_alloc(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block)
        mem_exhausted();
    return block;
}

void *mem_resize(void *block, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        mem_exhausted();
    block = realloc(block, bytes ? bytes : 1);
    if (!block)
        mem_exhausted();
    return block;
}

char *mem_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(mem_resize(NULL, size, 1), text, size);
}
