// The part of tune.props that publishes the preloading hook, its list and the image of generics.
#pragma once

#include "base/buf.h"
#include "base/vec.h"
#include "model/profile.h"

// `generics_lenders` is NULL if the build has no image of generics.
void msbuild_add_preloading(Buf *out, const Identities *ids, const U32Vec *generics_lenders);
