// Divides the bytes of a native library or program among its sections, and those of a Native AOT program among its
// methods too.
#pragma once

#include "import/deployments/deployment.h"
#include "import/deployments/ledger.h"
#include "model/native_traits.h"

void native_add_bytes(Ledger *ledger, const Piece *piece);
// The piece must be a Native AOT program.
NativeTraits native_traits(const Piece *piece);
