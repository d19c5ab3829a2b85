// A pull reader for .nettrace streams, from a file, a pipe or a socket. It holds a few blocks at a time.
// Events come in file order, which is time order only within one capture thread.
#pragma once

#include "base/relay.h"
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
    Span fields;  // the description of the payload, undecoded; see payload.h
    uint8_t kind; // a ClrEvent
} EventType;

// Lent until the next call of nettrace_next.
typedef struct Event {
    const EventType *type;
    Span payload;
    int64_t ticks;
    uint64_t thread, capture_thread;
    uint32_t sequence, processor, stack_id;
    uint32_t process; // format 6 may hold several
    uint32_t epoch;   // rises at each sequence point: no event after one is older than an event before it
    const uint8_t *activity, *related_activity; // GUIDs, or NULL
    Span labels;                                // format 6; see labels.h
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
// Before the first event: has threads read the same bytes from `file` instead. The reader cannot then be resumed.
void nettrace_read_ahead(NettraceReader *reader, SeekableSource file, const RelayFunctions *relay);

// NULL at the end, at a cut, or on failure.
const Event *nettrace_next(NettraceReader *reader);
// For a stream that is still growing: goes on from a cut, once the source has more.
void nettrace_resume(NettraceReader *reader);
bool nettrace_failed(const NettraceReader *reader);

const TraceHeader *nettrace_header(const NettraceReader *reader);
// Final once nettrace_next has returned NULL.
const TraceTotals *nettrace_totals(const NettraceReader *reader);
const EventType *nettrace_type(const NettraceReader *reader, size_t index);

typedef struct TraceRow {
    Span bytes;
    uint64_t memo; // 0 at first; one consumer may keep here what it made of the bytes
} TraceRow;

// Stacks are skipped unless this is called before the first event.
void nettrace_keep_stacks(NettraceReader *reader);
// The addresses, leaf first and each of the pointer size; NULL for an event that has none. Lent as the event is.
TraceRow *nettrace_stack(NettraceReader *reader, const Event *event);
// Of the current event's thread: empty unless the trace names it, as format 6 can. It lasts as long as the reader.
Str nettrace_thread_name(const NettraceReader *reader);

// Time since the trace began.
int64_t trace_nanoseconds(const TraceHeader *header, int64_t ticks);
// The latest tick that is not after this time, which must not be negative.
int64_t trace_last_tick(const TraceHeader *header, int64_t ns);
