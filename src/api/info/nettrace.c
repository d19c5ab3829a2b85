#include "api/info.h"

#include "base/text.h"
#include "format/nettrace/clr_events.h"
#include "import/trace_file.h"

static void add_header(Report *report, const TraceHeader *header, const TraceTotals *totals) {
    report_summarize(report, "format", "Format", UNIT_TEXT, cell_text(report, STR("nettrace")));
    report_summarize(report, "version", "Version", UNIT_NUMBER, cell_integer(header->version));
    Str started = arena_printf(&report->text, "%04u-%02u-%02uT%02u:%02u:%02u.%03uZ", header->start.year,
                               header->start.month, header->start.day, header->start.hour, header->start.minute,
                               header->start.second, header->start.millisecond);
    report_summarize(report, "started", "Started", UNIT_TEXT, cell_text(report, started));
    report_summarize(report, "duration_ns", "Duration", UNIT_NANOSECONDS,
                     cell_integer(trace_nanoseconds(header, totals->last_ticks)));
    report_summarize(report, "process_id", "Process", UNIT_NUMBER, cell_integer(header->process_id));
    report_summarize(report, "pointer_size", "Pointer size", UNIT_BYTES, cell_integer(header->pointer_size));
    report_summarize(report, "events", "Events", UNIT_COUNT, cell_count(totals->events));
    report_summarize(report, "lost_events", "Lost events", UNIT_COUNT, cell_count(totals->lost_events));
    report_summarize(report, "truncated", "Cut short", UNIT_BOOL, cell_integer(totals->truncated));
}

static bool describe(Context *context, Input *input, Report *report) {
    TraceFile trace;
    if (!trace_file_adopt(&trace, input, &context->error))
        return false;
    Buf command_line = {0};
    for (const Event *event; (event = nettrace_next(trace.reader));) {
        ClrProcess process;
        if (event->type->kind == CLR_PROCESS_INFORMATION && !command_line.size && clr_process(event->payload, &process))
            buf_from_utf16(&command_line, process.command_line);
    }
    add_header(report, nettrace_header(trace.reader), nettrace_totals(trace.reader));
    report_summarize(report, "command_line", "Command line", UNIT_TEXT,
                     command_line.size ? cell_text(report, buf_str(&command_line)) : (Cell){0});
    bool read = trace_file_finish(&trace, &context->warnings);
    buf_free(&command_line);
    trace_file_close(&trace);
    return read;
}

const Describer describer_nettrace = {KIND(FILE_NETTRACE), describe};
