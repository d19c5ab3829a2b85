#include "os/threads/parts.h"

#include "os/threads/relay.h"

// Fewer parts than this do not repay starting a thread.
enum { FEWEST_SHARED = 4 };

typedef struct Parts {
    size_t count;
    MakePart *make;
    void *context;
    Buf texts[RELAY_SLOTS];
    uint64_t numbers[RELAY_SLOTS];
} Parts;

static void make_in_slot(void *context, size_t slot, uint64_t part) {
    Parts *parts = context;
    // A copy, because threads that wrote to neighbouring slots would share cache lines.
    Buf text = {.data = parts->texts[slot].data, .capacity = parts->texts[slot].capacity};
    if (part < parts->count)
        parts->make(parts->context, (size_t)part, &text);
    parts->texts[slot] = text;
    parts->numbers[slot] = part;
}

static bool has_more(void *context, size_t slot) {
    const Parts *parts = context;
    return parts->numbers[slot] + 1 < parts->count;
}

static void leave_as_made(void *context, size_t slot) {
    (void)context;
    (void)slot;
}

static void run(Parts *parts, TakePart *take, void *taker) {
    RelayJob job = {make_in_slot, has_more, leave_as_made, parts};
    Relay *relay = parts->count >= FEWEST_SHARED ? thread_relay.start(job) : NULL;
    for (size_t part = 0; part < parts->count; part++) {
        if (!relay)
            make_in_slot(parts, 0, part);
        if (!take(taker, part, buf_span(&parts->texts[relay ? thread_relay.take(relay) : 0])))
            break;
    }
    if (relay)
        thread_relay.stop(relay);
    for (size_t slot = 0; slot < RELAY_SLOTS; slot++)
        buf_free(&parts->texts[slot]);
}

void parts_make(size_t count, MakePart *make, TakePart *take, void *context) {
    run(&(Parts){.count = count, .make = make, .context = context}, take, context);
}

static bool write_part(void *sink, size_t part, Span text) {
    (void)part;
    return sink_write(sink, text);
}

void parts_write(size_t count, MakePart *make, void *context, Sink *sink) {
    run(&(Parts){.count = count, .make = make, .context = context}, write_part, sink);
}
