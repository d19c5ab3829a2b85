// Refuses, before any work is done, a command line that parses but would lose a file or do another job than was meant.
// Each sets the call's error.
#pragma once

#include "cli/command.h"

// The output must be no operand, and no file that an option names.
bool check_output(Invocation *call);
// For a command that runs a program. `is_set_apart` says that "--" came before it.
bool check_program(Invocation *call, bool is_set_apart);
