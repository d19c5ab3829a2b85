#include "aotkit/trace.h"
#include "api/context.h"
#include "base/map.h"
#include "format/nettrace/clr_events.h"
#include "import/trace_file.h"

enum { PROVIDER, ID, NAME, COUNT };

static const Column columns[] = {
    {"provider", "Provider", UNIT_TEXT, 0},
    {"id", "Id", UNIT_NUMBER, 0},
    {"name", "Name", UNIT_TEXT, 0},
    {"count", "Count", UNIT_COUNT, 0},
};

// One provider and id may have several definitions: one for each version, for instance.
static void add_rows(Report *report, Identities *ids, const NettraceReader *reader, const U64Vec *counts) {
    Map rows = {0};
    for (size_t i = 0; i < counts->count; i++) {
        if (!counts->items[i])
            continue;
        const EventType *type = nettrace_type(reader, i);
        uint32_t *position = map_slot(&rows, key_pair(ids_name(ids, type->provider), type->id));
        if (!*position) {
            Cell *row = report_add_row(report);
            row[PROVIDER] = cell_text(report, type->provider);
            row[ID] = cell_integer(type->id);
            row[NAME] =
                cell_text(report, type->name.size ? type->name : str_from(clr_event_name(type->provider, type->id)));
            row[COUNT] = cell_integer(0);
            *position = (uint32_t)report_row_count(report);
        }
        report->cells.items[(*position - 1) * COUNT_OF(columns) + COUNT].integer += (int64_t)counts->items[i];
    }
    map_free(&rows);
    report_sort(report, COUNT);
}

aotkit_report *aotkit_count_events(aotkit_context *context, const char *path) {
    TraceFile trace;
    if (!trace_file_open(&trace, path, &context->error))
        return NULL;
    U64Vec counts = {0};
    for (const Event *event; (event = nettrace_next(trace.reader));) {
        if (UNLIKELY(event->type->index >= counts.count))
            VEC_EXTEND(&counts, (size_t)event->type->index + 1);
        counts.items[event->type->index]++;
    }
    const TraceTotals *totals = nettrace_totals(trace.reader);
    Report *report = report_new("events");
    report_summarize(report, "events", "Events", UNIT_COUNT, cell_count(totals->events));
    report_summarize(report, "lost_events", NULL, UNIT_COUNT, cell_count(totals->lost_events));
    report_summarize(report, "truncated", NULL, UNIT_BOOL, cell_integer(totals->truncated));
    report_add_columns(report, columns, COUNT_OF(columns));
    add_rows(report, context->ids, trace.reader, &counts);
    bool read = trace_file_finish(&trace, &context->warnings);
    VEC_FREE(&counts);
    trace_file_close(&trace);
    return report_if(read, report);
}
