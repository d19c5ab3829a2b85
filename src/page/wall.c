#include "page/job.h"

#include "analysis/starts/start_table.h"
#include "analysis/starts/waterfall.h"
#include "jobs/starts/startup.h"
#include "os/files/tree.h"
#include "page/saved_report.h"

// A longer trace is mostly of what came after the start, and following its critical path would slow the page down.
enum { LARGEST_TRACE_BYTES = 200000000, LARGEST_REPORT_MB = 64 };

// A saved report lacks what the remedies were chosen by, so its rows are shown as they stand.
static const Column saved_columns[] = {
    {"wall_ns", "Time", UNIT_NANOSECONDS, 0}, {"percent", "Share", UNIT_PERCENT, 0},
    {"cause", "Cause", UNIT_TEXT, 0},         {"name", "Name", UNIT_TEXT, COLUMN_DATA_ONLY},
    {"short_name", "From", UNIT_TEXT, 0},     {"work", "In", UNIT_TEXT, 0},
    {"remedy", "Remedy", UNIT_TEXT, 0},
};

static const Column saved_fields[] = {
    {"wall_ns", NULL, UNIT_NANOSECONDS, 0}, {"method", NULL, UNIT_TEXT, 0},   {"remedy_1", NULL, UNIT_TEXT, 0},
    {"remedy_2", NULL, UNIT_TEXT, 0},       {"remedy_3", NULL, UNIT_TEXT, 0},
};

static bool load(PageJob *job, bool is_baseline, Start *start) {
    aotkit_startup_options options = {.process = page_process(job, is_baseline),
                                      .process_name = page_process_name(job, is_baseline)};
    Input input;
    FileKind kind;
    if (!open_as(&input, is_baseline ? job->baseline : job->input.path, GIVES_EVENTS | GIVES_START_REPORT, WANTED_TRACE,
                 &kind, &job->context->error))
        return false;
    start->keeps_course = !is_baseline;
    bool loaded = load_start(job->context, &input, kind, &options, start);
    input_close(&input);
    return loaded;
}

static bool has_warned(const PageJob *job, const char *code) {
    const Warnings *warnings = &job->context->warnings;
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i].code, code) == 0)
            return true;
    return false;
}

static void write_lanes(JsonWriter *json, const Waterfall *waterfall) {
    json_open(json, "lanes", '[');
    for (size_t position = 0; position < waterfall->lanes.count; position++) {
        const WaterfallLane *lane = &waterfall->lanes.items[position];
        json_open(json, NULL, '{');
        json_put_text(json, "name", lane->name);
        json_put_text(json, "label", lane->title.size ? lane->title : lane->short_name);
        json_put_text(json, "work", lane->work);
        json_put_integer(json, "ns", lane->ns);
        PAGE_INTEGERS(json, "byCause", DELAY_COUNT, lane->by_delay[i]);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_waterfall(JsonWriter *json, const Start *start) {
    Waterfall waterfall = waterfall_of(start);
    json_open(json, "waterfall", '{');
    json_put_bool(json, "isInOrder", start->course.count);
    json_put_integer(json, "columns", WATERFALL_COLUMNS);
    PAGE_TEXTS(json, "causes", DELAY_COUNT, str_from(delay_texts[i].key));
    PAGE_TEXTS(json, "causeTitles", DELAY_COUNT, str_from(delay_texts[i].title));
    write_lanes(json, &waterfall);
    const WaterfallCell *cells = waterfall.cells.items;
    json_open(json, "cells", '{');
    PAGE_INTEGERS(json, "lane", waterfall.cells.count, cells[i].lane);
    PAGE_INTEGERS(json, "cause", waterfall.cells.count, cells[i].delay);
    PAGE_INTEGERS(json, "column", waterfall.cells.count, cells[i].column);
    PAGE_INTEGERS(json, "ns", waterfall.cells.count, cells[i].ns);
    json_close(json, '}');
    const WaterfallCompile *compiles = waterfall.compiles.items;
    // The other views count from the beginning of the trace.
    json_open(json, "compiles", '{');
    PAGE_INTEGERS(json, "lane", waterfall.compiles.count, compiles[i].lane);
    PAGE_INTEGERS(json, "from", waterfall.compiles.count, start->launch_ns + compiles[i].from_ns);
    json_close(json, '}');
    json_close(json, '}');
    waterfall_free(&waterfall);
}

// Frees the rows.
static void write_view(PageJob *job, Report *rows, const Start *start, const Start *before) {
    Report *changes = job->baseline ? report_new("diff") : NULL;
    if (changes)
        report_start_changes(changes, before, start, START_BY_BOTH);
    find_in_start(job->findings, rows, changes);
    JsonWriter json = page_part_start();
    write_waterfall(&json, start);
    page_take_table(&json, "rows", rows);
    if (changes)
        page_take_table(&json, "changes", changes);
    page_take_notes(job);
    page_part_end(&json, &job->parts[PART_DATA]);
}

static bool from_saved_report(PageJob *job, Start *start, Start *before) {
    if (!load(job, false, start) || (job->baseline && !load(job, true, before)))
        return false;
    Report *rows = saved_report_load(job->context, job->input.path, LARGEST_REPORT_MB,
                                     SAVED_FORM("startup", saved_columns, saved_fields));
    if (rows)
        write_view(job, rows, start, before);
    return rows;
}

static bool shows_a_start(PageJob *job, bool is_baseline, Start *start) {
    return load(job, is_baseline, start) && !has_warned(job, "misses_start") && start_wall_ns(start) > 0;
}

// Not every trace is of a start. The other views report whatever is wrong with the file itself.
static bool from_trace(PageJob *job, Start *start, Start *before) {
    uint64_t bytes = path_bytes(job->input.path);
    if (bytes > LARGEST_TRACE_BYTES) {
        job->baseline = NULL;
        find_trace_too_long(job->findings, bytes);
        JsonWriter json = page_part_start();
        page_part_end(&json, &job->parts[PART_DATA]);
        return true;
    }
    // A trace with gaps would only cast doubt on a start-up time that was measured.
    bool is_measured =
        page_inputs_have(job->all_inputs, FAMILY_TUNING) || page_inputs_have(job->all_inputs, FAMILY_START);
    if (!shows_a_start(job, false, start) || (is_measured && has_warned(job, "missing_events")))
        return page_leave_out(job);
    if (job->baseline && (path_bytes(job->baseline) > LARGEST_TRACE_BYTES || !shows_a_start(job, true, before))) {
        warnings_add(&job->context->warnings, "no_baseline_start", 1,
                     "%s: the page finds no start in this baseline, so it shows no change in wall time", job->baseline);
        job->context->error = (Error){0};
        job->baseline = NULL;
    }
    Report *rows = report_new("startup");
    report_start(rows, start, START_BY_BOTH);
    write_view(job, rows, start, before);
    return true;
}

bool page_wall(PageJob *job) {
    Start start = {0}, before = {0};
    bool done = (job->input.family == FAMILY_START ? from_saved_report : from_trace)(job, &start, &before);
    start_free(&start);
    start_free(&before);
    return done;
}
