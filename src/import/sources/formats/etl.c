// Offers the ETW traces of Windows as sources of events: .etl files, and the archives that hold them.
#include "base/text.h"
#include "format/etl/reader.h"
#include "import/files/etl_files.h"
#include "import/sources/trace_format.h"
#include "os/threads/relay.h"

// Below this size, starting a thread costs more than it saves.
enum { SMALLEST_FOR_THREADS = 1 << 20 };

typedef struct EtlTrace {
    EtlFiles files;
    EtlReader *reader;
} EtlTrace;

static EtlReader *reader_of(const void *trace) { return ((const EtlTrace *)trace)->reader; }

static void close_trace(void *opened) {
    EtlTrace *trace = opened;
    if (trace->reader)
        etl_close(trace->reader);
    etl_files_close(&trace->files);
    free(trace);
}

static void *open_trace(Input *input, Error *error) {
    EtlTrace *trace = NEW(EtlTrace);
    bool opened = etl_files_open(&trace->files, input, error);
    uint64_t size = 0;
    for (size_t i = 0; i < trace->files.list.count; i++)
        size += trace->files.list.items[i].size;
    if (opened)
        trace->reader = etl_open(trace->files.list.items, trace->files.list.count,
                                 size >= SMALLEST_FOR_THREADS ? &thread_relay : NULL, error);
    if (trace->reader)
        return trace;
    close_trace(trace);
    return NULL;
}

static const TraceHeader *header(const void *trace) { return etl_header(reader_of(trace)); }
static const TraceTotals *totals(const void *trace) { return etl_totals(reader_of(trace)); }
static EventRun next(void *trace) { return etl_next(reader_of(trace)); }
static void keep_stacks(void *trace) { etl_keep_stacks(reader_of(trace)); }
static TraceRow *stack(void *trace, const Event *event) { return etl_stack(reader_of(trace), event); }
static Str thread_name(const void *trace, const Event *event) { return etl_name_of_thread(reader_of(trace), event); }
static void skip_order(void *trace) { etl_skip_order(reader_of(trace)); }
static MachineProcesses processes(void *trace) { return etl_processes(reader_of(trace)); }
static void choose(void *trace, const MachineProcess *process) { etl_choose_process(reader_of(trace), process); }
static void start_at_process(void *trace) { etl_start_at_process(reader_of(trace)); }

#define LARGER_BUFFERS "record fewer events, or give PerfView a larger /BufferSizeMB"

static void warn(const void *trace, const char *name, Warnings *warnings) {
    EtlGaps gaps = etl_gaps(reader_of(trace));
    ShortText samples = text_plural(gaps.samples, "sample");
    if (gaps.lost_buffers)
        warnings_add(warnings, "lost_buffers", gaps.lost_buffers,
                     "%s: Windows lost %s of events while recording, so results are partial; " LARGER_BUFFERS, name,
                     text_plural(gaps.lost_buffers, "whole buffer").text);
    if (gaps.messages)
        warnings_add(warnings, "wpp_messages", gaps.messages,
                     "%s: skipped %s, which only the PDB of their writer can explain", name,
                     text_plural(gaps.messages, "WPP message").text);
    if (gaps.with_bad_keys)
        warnings_add(warnings, "undefined_stack_keys", gaps.with_bad_keys,
                     "%s: callers are left out in %s of %s, because the trace has lost the definitions of cached "
                     "stacks; use the trace as it was before it was trimmed, or record without /StackCompression",
                     name, text_count((int64_t)gaps.with_bad_keys).text, samples.text);
    if (gaps.without_stacks)
        warnings_add(warnings, "missing_stacks", gaps.without_stacks,
                     "%s: Windows recorded no stack, or only the kernel's half, for %s of %s, so the totals of their "
                     "callers are too low",
                     name, text_count((int64_t)gaps.without_stacks).text, samples.text);
}

static const RecordingAdvice advice = {
    .for_compiles = "record with 'PerfView collect', or with 'wpr -start DotNET', before the app starts",
    .for_samples = "record with 'PerfView collect', or with 'wpr -start CPU -start DotNET'",
    .for_profiles =
        "record with 'PerfView collect /ClrEvents:Default+CompilationDiagnostic+MethodDiagnostic' before the "
        "app starts; .NET Framework does not have these events",
    .for_starts = "record with 'PerfView collect /ClrEvents:Default+CompilationDiagnostic+TypeDiagnostic+WaitHandle "
                  "/TplEvents:Default' before the app starts; 'wpr -start CPU -start DotNET' gives a part of that",
    .for_names = "no event and no image accounts for their addresses; record without PerfView's /NoRundown, and keep "
                 "the kernel's ImageLoad events",
    .against_loss = LARGER_BUFFERS,
};

const TraceFormat trace_format_etl = {
    .kind = FILE_ETL,
    .name = "etl",
    .open = open_trace,
    .close = close_trace,
    .header = header,
    .totals = totals,
    .next = next,
    .keep_stacks = keep_stacks,
    .stack = stack,
    .thread_name = thread_name,
    .skip_order = skip_order,
    .processes = processes,
    .choose_process = choose,
    .start_at_process = start_at_process,
    .warn = warn,
    .advice = &advice,
};
