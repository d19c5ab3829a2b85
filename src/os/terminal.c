#include "os/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

bool stderr_is_terminal(void) { return uv_guess_handle(2) == UV_TTY; }

bool colour_is_welcome(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}
