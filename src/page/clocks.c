#include "page/clocks.h"

#include "import/traces/machine_processes.h"

// Whatever is wrong with the trace has been reported by the job that read its start.
int64_t page_launch_ns(const PageJob *job) {
    TraceFile trace;
    Error error = {0};
    if (!trace_file_open(&trace, job->input.path, &error))
        return 0;
    const TraceSource *source = &trace.source;
    TraceHeader whole = *source->header;
    Warnings warnings = {0};
    if (source->format->start_at_process &&
        trace_choose_process(&trace, page_process(job, false), page_process_name(job, false), THE_DOTNET_PROCESS,
                             &warnings))
        source->format->start_at_process(source->reader);
    int64_t launch_ns = trace_nanoseconds(&whole, source->header->start_ticks);
    warnings_free(&warnings);
    trace_file_close(&trace);
    return launch_ns;
}
