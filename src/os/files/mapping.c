#include "os/files/mapping.h"

#include "base/vec.h"

#include <uv.h>

#ifdef _WIN32
// Windows lets nobody shorten a mapped file.
Span mapping_open(int descriptor, size_t size, const char *name) {
    (void)name;
    HANDLE mapping = CreateFileMappingW(uv_get_osfhandle(descriptor), NULL, PAGE_READONLY, 0, 0, NULL);
    if (!mapping)
        return (Span){0};
    void *view = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    CloseHandle(mapping);
    return (Span){view, size};
}

void mapping_close(Span mapping) { UnmapViewOfFile(mapping.data); }
#else
#include <pthread.h>
#include <sys/mman.h>

typedef struct Listed {
    Span bytes;
    const char *name;
} Listed;

// No thread touches a mapping while it holds the lock, so the handler of the fault may take it.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VEC(Listed) listed;

Span mapping_open(int descriptor, size_t size, const char *name) {
    void *view = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (view == MAP_FAILED)
        return (Span){0};
    pthread_mutex_lock(&lock);
    VEC_PUSH(&listed, (Listed){{view, size}, name});
    pthread_mutex_unlock(&lock);
    return (Span){view, size};
}

// The newest tends to be closed first.
static Listed *listed_at(const void *address) {
    for (size_t i = listed.count; i--;)
        if ((uintptr_t)address - (uintptr_t)listed.items[i].bytes.data < listed.items[i].bytes.size)
            return &listed.items[i];
    return NULL;
}

void mapping_close(Span mapping) {
    pthread_mutex_lock(&lock);
    Listed *entry = listed_at(mapping.data);
    if (entry)
        *entry = listed.items[--listed.count];
    if (!listed.count)
        VEC_FREE(&listed);
    pthread_mutex_unlock(&lock);
    munmap((void *)mapping.data, mapping.size);
}

const char *mapping_name_at(const void *address) {
    pthread_mutex_lock(&lock);
    const Listed *entry = listed_at(address);
    const char *name = entry ? entry->name : NULL;
    pthread_mutex_unlock(&lock);
    return name;
}
#endif
