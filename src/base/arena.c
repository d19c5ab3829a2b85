#include "base/arena.h"

#include "base/buf.h"
#include "base/mem.h"

enum { SMALLEST_CHUNK = 4 << 10, USUAL_CHUNK = 1 << 20, LARGEST_CHUNK = 32 << 20 };

struct ArenaChunk {
    struct ArenaChunk *previous;
    uint64_t data[];
};

void *arena_alloc(Arena *arena, size_t size) {
    size = (size_t)align_up(size, 8);
    if (UNLIKELY(size > arena->left || !arena->next)) {
        // Chunks double up to the usual size. Only a huge arena gets larger ones, which can have large pages.
        size_t room = MIN_OF(MAX_OF(arena->total, SMALLEST_CHUNK), USUAL_CHUNK);
        room = MAX_OF(size, arena->total >= LARGEST_CHUNK ? LARGEST_CHUNK : room);
        struct ArenaChunk *chunk = mem_resize(NULL, sizeof *chunk + room, 1);
        chunk->previous = arena->chunks;
        *arena = (Arena){chunk, (char *)chunk->data, room, arena->total + room};
    }
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

Str arena_copy(Arena *arena, Str text) {
    char *copy = arena_alloc(arena, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return (Str){copy, text.size};
}

Str arena_printf(Arena *arena, const char *format, ...) {
    Buf text = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    Str copy = arena_copy(arena, buf_str(&text));
    buf_free(&text);
    return copy;
}

void arena_free(Arena *arena) {
    while (arena->chunks) {
        struct ArenaChunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    *arena = (Arena){0};
}
