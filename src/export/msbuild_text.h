// Users' text inside the MSBuild files that aotkit writes.
#pragma once

#include "base/buf.h"

// Appends text so that it stays text in an MSBuild file.
void msbuild_escape(Buf *out, Str text);
