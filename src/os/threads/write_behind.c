#include "os/threads/write_behind.h"

#include "os/threads/parallel.h"

#include <uv.h>

enum { BATCH_PAGES = 64 };

typedef struct Batch {
    size_t count;
    uint64_t offsets[BATCH_PAGES];
    size_t sizes[BATCH_PAGES];
    char bytes[BATCH_PAGES][PAGE_ITEMS * LARGEST_PAGED_ITEM];
} Batch;

typedef struct Writer {
    PageStore store;
    Batch *filling, *sent; // A batch that could not be written stays in `sent`, and is read from there.
    uv_thread_t thread;
    bool is_running, has_failed;
} Writer;

static void write_sent(void *context) {
    Writer *writer = context;
    const Batch *batch = writer->sent;
    for (size_t i = 0; i < batch->count && !writer->has_failed; i++)
        writer->has_failed =
            !writer->store.write(writer->store.context, batch->offsets[i], batch->bytes[i], batch->sizes[i]);
}

static void await_sent(Writer *writer) {
    if (writer->is_running)
        uv_thread_join(&writer->thread);
    writer->is_running = false;
}

static bool send_batch(Writer *writer) {
    await_sent(writer);
    if (writer->has_failed)
        return false;
    Batch *written = writer->sent;
    writer->sent = writer->filling;
    writer->filling = written;
    written->count = 0;
    writer->is_running = parallel_width() > 1 && uv_thread_create(&writer->thread, write_sent, writer) == 0;
    if (!writer->is_running)
        write_sent(writer);
    return true;
}

static bool write_later(void *context, uint64_t offset, const void *bytes, size_t size) {
    Writer *writer = context;
    if (writer->filling->count == BATCH_PAGES && !send_batch(writer))
        return false;
    Batch *batch = writer->filling;
    batch->offsets[batch->count] = offset;
    batch->sizes[batch->count] = size;
    memcpy(batch->bytes[batch->count++], bytes, size);
    return true;
}

static const char *latest_in(const Batch *batch, uint64_t offset) {
    for (size_t i = batch->count; i-- > 0;)
        if (batch->offsets[i] == offset)
            return batch->bytes[i];
    return NULL;
}

static bool read_latest(void *context, uint64_t offset, void *into, size_t size) {
    Writer *writer = context;
    const char *bytes = latest_in(writer->filling, offset);
    bytes = bytes ? bytes : latest_in(writer->sent, offset);
    if (!bytes)
        return writer->store.read(writer->store.context, offset, into, size);
    memcpy(into, bytes, size);
    return true;
}

static void close_writer(void *context) {
    Writer *writer = context;
    await_sent(writer);
    writer->store.close(writer->store.context);
    free(writer->filling);
    free(writer->sent);
    free(writer);
}

PageStore write_behind(PageStore store) {
    Writer *writer = NEW(Writer);
    *writer = (Writer){store, NEW(Batch), NEW(Batch), .is_running = false};
    return (PageStore){write_later, read_latest, close_writer, writer};
}
