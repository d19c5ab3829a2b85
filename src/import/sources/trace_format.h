// A TraceFormat connects the reader of one format of traces to the rest of aotkit.
//
// Each file NAME.c in import/sources/formats/ defines `const TraceFormat trace_format_NAME`, and the build lists them.
// Only those files know a format's own headers.
#pragma once

#include "base/warnings.h"
#include "format/trace/event.h"
#include "import/files/file_kind.h"
#include "model/recording_advice.h"

typedef struct TraceFormat {
    FileKind kind;
    const char *name; // `info` reports this as the format.

    // Reads the header and returns a reader, or NULL. The input and the error outlive the reader, which stores a later
    // failure in the same error.
    void *(*open)(Input *input, Error *error);
    void (*close)(void *reader);
    // Both results last as long as the reader, which keeps the totals up to date.
    const TraceHeader *(*header)(const void *reader);
    const TraceTotals *(*totals)(const void *reader);
    // The run is empty at the end of the trace, at a cut, and after a failure.
    EventRun (*next)(void *reader);

    // A reader may skip stacks unless this is called before the first event.
    void (*keep_stacks)(void *reader);
    // Takes an event of the latest run, and returns its addresses, or NULL if it has none. The innermost frame comes
    // first, and each address has the header's pointer size.
    TraceRow *(*stack)(void *reader, const Event *event);
    // Takes an event of the latest run. The name is empty if the trace has none, and lasts as long as the reader.
    Str (*thread_name)(const void *reader, const Event *event);

    // The remaining members may be NULL.

    // Called before the first event, this says that the caller only counts the events of each type.
    void (*skip_order)(void *reader);
    // A format that lists the processes of a machine has these three, which are for use before the first event. Once a
    // process from the list is chosen, the reader leaves out the events of the others, and can count from its start.
    MachineProcesses (*processes)(void *reader);
    void (*choose_process)(void *reader, const MachineProcess *process);
    void (*start_at_process)(void *reader);
    // Warns of the gaps in what has been read, other than those that the totals show.
    void (*warn)(const void *reader, const char *trace_name, Warnings *warnings);
    const RecordingAdvice *advice; // Without this, messages advise 'aotkit record'.

    // Only a format that can be read while it is being recorded has these two. `resume` goes on from a cut.
    void *(*open_stream)(Source bytes, Error *error);
    void (*resume)(void *reader);
} TraceFormat;

// The list ends in NULL.
extern const TraceFormat *const all_trace_formats[];
