#include "os/system/heap.h"

#include "base/mem.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

// The first megabyte keeps small pages, so that a small job does not clear a large one.
enum { MB = 1 << 20, RESERVED = 128 * MB, SMALL_PART = MB };

static bool is_unlimited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

// The advice covers whole pages, because the allocator cannot move a mapping that advice has split in two.
static void advise(char *start, size_t size) {
    size_t before = (uintptr_t)start % (uintptr_t)getpagesize();
    madvise(start - before, before + size, MADV_HUGEPAGE);
}

// A large block that the heap has no room for gets a mapping of its own.
static void advise_block(void *block) { advise(block, malloc_usable_size(block)); }

void heap_prefer_large_pages(void) {
    if (!is_unlimited(RLIMIT_AS) || !is_unlimited(RLIMIT_DATA)) // what is reserved would count
        return;
    mallopt(M_MMAP_THRESHOLD, MEM_LARGE_BLOCK);
    mallopt(M_TOP_PAD, RESERVED);
    void *volatile block = malloc(SMALL_PART); // makes the heap grow
    char *end = sbrk(0), *start = end - RESERVED;
    if (block && (char *)block < start)
        advise(start, RESERVED);
    mallopt(M_TOP_PAD, block ? RESERVED : 0);
    free(block);
    mem_watch_large_blocks(advise_block);
}
#else
void heap_prefer_large_pages(void) {}
#endif
