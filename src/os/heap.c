#include "os/heap.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

// The first megabyte keeps small pages, so that a small job does not clear a large one.
enum { MB = 1 << 20, RESERVED = 128 * MB, SMALL_PART = MB, LARGEST_IN_HEAP = 4 * MB };

void heap_prefer_large_pages(void) {
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TOP_PAD, RESERVED);
    void *volatile block = malloc(SMALL_PART); // makes the heap grow
    char *end = sbrk(0), *start = end - RESERVED;
    if (block && (char *)block < start)
        madvise(start - (uintptr_t)start % (uintptr_t)getpagesize(), RESERVED, MADV_HUGEPAGE);
    free(block);
}
#else
void heap_prefer_large_pages(void) {}
#endif
