// What the commands on size reports share.
#pragma once

#include "cli/command.h"

// clang-format off
#define SIZE_FILTER_OPTIONS(scope)                                                                                     \
    {"assembly", 0, "NAME", scope "only this assembly; * is any text; may be repeated"},                               \
    {"namespace", 0, "NAME", scope "only this namespace and those in it; * is any text; may be repeated"},             \
    {"kind", 0, "KIND", scope "only method, type, field-data, frozen-object, string, resource, blob or folded"}
// clang-format on

// -n as the library takes it, where 0 is all, so that rows which would not be shown are not made.
static inline size_t cli_rows_wanted(const Invocation *call, size_t default_for_people) {
    if (call->rows != AOTKIT_DEFAULT_ROWS)
        return call->rows == AOTKIT_ALL_ROWS ? 0 : MAX_OF(call->rows, 1);
    return call->format == AOTKIT_TABLE || call->format == AOTKIT_MARKDOWN ? default_for_people : 0;
}
