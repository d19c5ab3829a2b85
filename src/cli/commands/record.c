#include "aotkit/record.h"
#include "base/text.h"
#include "cli/command.h"

#define PROFILES "startup|pgo|cpu"
#define DEFAULT_OUTPUT "app.nettrace"

static int run(Invocation *call) {
    int profile = AOTKIT_RECORD_STARTUP;
    if (!cli_choice(call, "profile", PROFILES, &profile))
        return cli_finish(call, false);
    const char *output = cli_has(call, "output") ? cli_value(call, "output") : DEFAULT_OUTPUT;
    aotkit_record_options options = {
        .output = output, .command = call->operands, .profile = (aotkit_record_profile)profile};
    aotkit_recording recording;
    int status = cli_finish(call, aotkit_record(call->context, &options, &recording));
    if (status == EXIT_DONE && recording.bytes)
        cli_say(NULL, "recorded %s (%s) in %s", text_plural(recording.events, "event").text,
                text_bytes((int64_t)recording.bytes).text, output);
    return recording.exit_status > 0 ? recording.exit_status : status;
}

static const Option options[] = {
    {"output", 'o', "FILE", "the trace to write (default: " DEFAULT_OUTPUT ")"},
    {"profile", 0, PROFILES,
     "startup (the default): for profiles and JIT times; cpu adds samples; pgo adds counts too"},
    {0},
};

const Command command_record = {
    .name = "record",
    .operands = "-- COMMAND...",
    .summary = "Trace a .NET program from its first instruction",
    .details = "The program keeps its streams, and its exit status is passed on. Its children are not traced.\n"
               "Ctrl+C finishes the trace, and then reaches the program.",
    .examples = "aotkit record -o app.nettrace -- dotnet App.dll\n"
                "aotkit record --profile cpu -- ./App --input big.json",
    .options = options,
    .section = SECTION_RECORD,
    .flags = RUNS_PROGRAM,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = run,
};
