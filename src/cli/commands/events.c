#include "cli/trace_options.h"

static const Option options[] = {
    {"count", 0, NULL, "count the events by provider and id instead"},
    {"provider", 0, "REGEX", "only the providers that match; may be repeated"},
    {"event", 0, "REGEX|ID", "only the events with this name or id; may be repeated"},
    SCOPE_OPTIONS,
    {"include", 0, "REGEX", "only the events whose 'PROVIDER/NAME PAYLOAD' matches; may be repeated"},
    {"exclude", 0, "REGEX", "drop the events that match; may be repeated"},
    {"field", 0, "NAME", "a payload field as a column, in place of the whole payload; may be repeated"},
    {"format", 0, "FORMAT", "table (the default), json, jsonl, csv or markdown"},
    {"nested", 0, NULL, "jsonl: write payloads as objects, as for jq, instead of as strings of JSON"},
    {"rows", 'n', "N|all", "how many rows (default: the first ones in a table, otherwise all)"},
    {"output", 'o', "FILE", "write to this file instead of standard output"},
    {0},
};

// The common options, with one more format.
static bool read_output(Invocation *call, aotkit_event_output *output) {
    enum { JSON_LINES = AOTKIT_MARKDOWN + 1 };
    int format = AOTKIT_TABLE;
    if (!cli_read_rows(call) || !cli_choice(call, "format", "table|json|csv|markdown|jsonl", &format))
        return false;
    call->format = format == JSON_LINES ? AOTKIT_JSON : (aotkit_format)format;
    *output = (aotkit_event_output){call->format, format == JSON_LINES,      cli_has(call, "nested"),
                                    call->rows,   cli_values(call, "field"), cli_value(call, "output")};
    return !cli_has(call, "count") || (!output->json_lines && !output->fields) ||
           FAIL(&call->context->error, ERROR_USAGE, "--count takes neither --field nor --format jsonl");
}

static int run(Invocation *call) {
    aotkit_event_filter filter = {.providers = cli_values(call, "provider"),
                                  .events = cli_values(call, "event"),
                                  .includes = cli_values(call, "include"),
                                  .excludes = cli_values(call, "exclude")};
    aotkit_event_output output;
    U64Vec threads = {0};
    int status;
    if (!read_output(call, &output) || !cli_trace_scope(call, &filter.scope, &threads))
        status = cli_finish(call, false);
    else if (cli_has(call, "count"))
        status = cli_report(call, aotkit_count_matching_events(call->context, call->operands[0], &filter));
    else
        status = cli_finish(call, aotkit_write_events(call->context, call->operands[0], &filter, &output));
    VEC_FREE(&threads);
    return status;
}

const Command command_events = {
    .name = "events",
    .operands = "TRACE [--count]",
    .summary = "List a trace's events with their payloads, or count them",
    .details = "Events come in the order of time. JSON Lines and CSV are streamed, and load into DuckDB or Spark.",
    .examples = "aotkit events app.nettrace --count\n"
                "aotkit events app.nettrace --event ExceptionThrown --field ExceptionType --field ExceptionMessage\n"
                "aotkit events app.nettrace --provider MyCompany --format jsonl -o events.jsonl",
    .options = options,
    .section = SECTION_READ,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
