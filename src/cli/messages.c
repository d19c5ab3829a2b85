#include "cli/command.h"

#include "base/text.h"
#include "os/terminal.h"

#include <stdio.h>

void cli_say(const char *label, const char *format, ...) {
    Buf message = {0}, line = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    buf_text(&line, "aotkit: ");
    if (label && stderr_is_terminal() && colour_is_welcome())
        buf_printf(&line, "\033[1;%dm%s:\033[0m ", strcmp(label, "error") == 0 ? 31 : 33, label);
    else if (label)
        buf_printf(&line, "%s: ", label);
    buf_printable(&line, buf_str(&message));
    buf_char(&line, '\n');
    fputs(buf_cstr(&line), stderr);
    buf_free(&message);
    buf_free(&line);
}

int cli_finish(Invocation *call, bool succeeded) {
    Context *context = call->context;
    for (size_t i = 0; i < context->warnings.count; i++)
        cli_say("warning", "%s", context->warnings.items[i].message);
    aotkit_clear_warnings(context);
    if (succeeded)
        return EXIT_DONE;
    cli_say("error", "%s", context->error.message);
    if (context->error.code != ERROR_USAGE)
        return EXIT_FAILED;
    cli_say(NULL, "see 'aotkit %s --help'", call->command->name);
    return EXIT_USAGE;
}

int cli_report(Invocation *call, Report *report) {
    bool written =
        report && aotkit_report_write(call->context, report, call->format, call->rows, cli_value(call, "output"));
    report_free(report);
    return cli_finish(call, written);
}

int cli_usage_error(Invocation *call, const char *format, ...) {
    Buf message = {0};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    error_set(&call->context->error, ERROR_USAGE, "%s", buf_cstr(&message));
    buf_free(&message);
    return cli_finish(call, false);
}
