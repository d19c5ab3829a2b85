// A profile as Mono's AOT compiler wants it.
#pragma once

#include "model/profile.h"

// Mono reads only the methods, has no __Canon, and passes over a file whose config names another runtime.
Profile profile_for_mono(Identities *ids, const Profile *profile);
