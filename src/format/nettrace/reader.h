// A pull reader for .nettrace streams, from a file, a pipe or a socket. It holds one block at a time.
// Events come in file order, which is time order only within one capture thread.
#pragma once

#include "base/stream.h"

typedef struct TraceHeader {
    uint32_t version;
    struct {
        uint16_t year, month, weekday, day, hour, minute, second, millisecond;
    } start; // UTC
    int64_t start_ticks, ticks_per_second;
    uint32_t pointer_size, process_id, processors, sample_period_ns;
} TraceHeader;

// What a metadata record says of an event. It lasts as long as the reader.
typedef struct EventType {
    uint32_t index; // dense, from 0
    Str provider;
    Str name; // empty for the runtime's own events; see clr_event_name
    uint32_t id, version, level;
    uint64_t keywords;
    Span fields;  // the description of the payload, undecoded
    uint8_t kind; // a ClrEvent
} EventType;

// Lent until the next call of nettrace_next.
typedef struct Event {
    const EventType *type;
    Span payload;
    int64_t ticks;
    uint64_t thread, capture_thread;
    uint32_t sequence, processor, stack_id;
    const uint8_t *activity, *related_activity; // GUIDs, or NULL
} Event;

typedef struct TraceTotals {
    uint64_t events, lost_events;
    uint64_t bytes;     // up to the end of the last whole block
    int64_t last_ticks; // of the latest event
    bool truncated;     // the stream ended without its end mark
} TraceTotals;

typedef struct NettraceReader NettraceReader;

// Reads the header. `error` must outlive the reader: a later failure is stored there too.
NettraceReader *nettrace_open(Source source, Error *error);
void nettrace_close(NettraceReader *reader);

// NULL at the end, at a cut, or on failure.
const Event *nettrace_next(NettraceReader *reader);
bool nettrace_failed(const NettraceReader *reader);

const TraceHeader *nettrace_header(const NettraceReader *reader);
// Final once nettrace_next has returned NULL.
const TraceTotals *nettrace_totals(const NettraceReader *reader);
size_t nettrace_type_count(const NettraceReader *reader);
const EventType *nettrace_type(const NettraceReader *reader, size_t index);

// Time since the trace began.
int64_t trace_nanoseconds(const TraceHeader *header, int64_t ticks);
