// The events of a trace, in the one form that the readers of all trace formats deliver.
#pragma once

#include "base/str.h"

typedef struct CalendarTime {
    uint16_t year, month, weekday, day, hour, minute, second, millisecond;
} CalendarTime;

typedef struct TraceHeader {
    uint32_t version;   // of the file's format
    CalendarTime start; // in UTC
    int64_t start_ticks, ticks_per_second;
    uint32_t pointer_size, processors, sample_period_ns;
    uint32_t process_id; // This is 0 if the trace is not about one process.
    bool is_system_wide; // A recorder outside the runtime may have written the trace, and may have seen any process.
    const char *system;  // This names the operating system if the format implies one, and is otherwise NULL.
} TraceHeader;

// A MachineProcess is one of the processes in a trace that lists them. Its texts are empty if the trace does not say.
typedef struct MachineProcess {
    uint32_t id;
    int64_t first_ticks, last_ticks; // Outside these times the id means another process.
    bool has_start, has_end;         // It started or ended during the trace.
    int64_t start_ticks, end_ticks;
    Str name, command_line;
    bool is_dotnet;
    Span runtime; // This is the payload for clr_runtime.
    uint64_t events, samples, compiles;
} MachineProcess;

typedef struct MachineProcesses {
    const MachineProcess *items;
    size_t count;
} MachineProcesses;

struct Schema;

// An EventType holds what all events of one definition share. It lasts until its reader is closed, and its texts are
// followed by a NUL.
typedef struct EventType {
    uint32_t index; // A reader numbers its types from 0, without gaps.
    Str provider;
    Str name; // This is the trace's name for the event, or else the one from clr_event_name, which may be empty.
    uint32_t id, version, level;
    uint64_t keywords;
    uint8_t kind;         // a ClrEvent
    uint8_t pointer_size; // within the payload

    // Each format describes payloads in its own way. `read_fields` adds the fields that `fields` describes to a
    // schema, and fails if the description is damaged. It is NULL if the trace has no description.
    Span fields;
    bool (*read_fields)(struct Schema *schema, Span fields);
} EventType;

// Events come in the order of the file, which is the order of time only within one capture thread.
typedef struct Event {
    const EventType *type;
    Span payload;
    int64_t ticks;
    uint64_t thread;         // the thread that the event is about
    uint64_t capture_thread; // the thread that wrote it, and that numbers its events in `sequence`
    uint32_t sequence, processor, process;
    uint32_t stack_id; // Only the reader knows what this number means.
    // The epoch rises at each sequence point. No event after such a point is older than an event before it.
    uint32_t epoch;
    const uint8_t *activity, *related_activity; // These are GUIDs, or NULL.
    Span labels;                                // See labels.h.
} Event;

// A reader hands out several events at a time, so that its caller pays for one call and not for one per event.
// The events, their payloads and their stacks last until the reader is asked for the next run.
typedef struct EventRun {
    const Event *events;
    size_t count;
} EventRun;

typedef struct TraceTotals {
    uint64_t events, lost_events;
    uint64_t lost_buffers; // Nothing tells how many events those held.
    uint64_t bytes;        // up to the end of the last whole block
    int64_t last_ticks;    // of the latest event
    bool truncated;        // The trace ended without its end mark.
    bool failed;           // Reading ended with an error.
} TraceTotals;

static inline bool trace_is_whole(const TraceTotals *totals) {
    return !totals->truncated && !totals->lost_events && !totals->lost_buffers;
}

// A TraceRow holds bytes that many events can refer to, such as a stack.
typedef struct TraceRow {
    Span bytes;
    uint64_t memo; // This starts as 0. One consumer may keep here what it made of the bytes.
} TraceRow;

// Converts a FILETIME, which counts steps of 100 ns since 1601.
CalendarTime calendar_of_file_time(uint64_t steps);
// Converts ticks to the time since the trace began.
int64_t trace_nanoseconds(const TraceHeader *header, int64_t ticks);
// Returns the latest tick that is not after this time, which must not be negative.
int64_t trace_last_tick(const TraceHeader *header, int64_t ns);
