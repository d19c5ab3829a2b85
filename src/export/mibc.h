// Writes a profile as the PE image of a .mibc, and as the JSON of `dotnet-pgo dump`. Both list the methods in the
// order of compare_methods, so the bytes do not depend on the order in which they were added.
#pragma once

#include "base/stream.h"
#include "model/profile.h"

// `image` must be empty.
bool mibc_export(const Identities *ids, const Profile *profile, Str assembly_name, Buf *image, Error *error);
void mibc_export_json(const Identities *ids, const Profile *profile, Sink *out);
