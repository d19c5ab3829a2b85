#include "collect/sdk_commands.h"

#include "base/suggest.h"

bool check_starts_no_sdk(const char *const *command, Error *error) {
    return !str_equal_ignoring_case(path_stem(str_from(command[0])), STR("dotnet")) || !command[1] ||
           choice_index(str_from(command[1]), "run|test|watch") < 0 ||
           FAIL(error, ERROR_USAGE,
                "'dotnet %s' is the SDK, which starts the app as a child; after 'dotnet publish -o publish', run "
                "'dotnet publish/App.dll'",
                command[1]);
}
