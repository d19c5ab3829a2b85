// The hook loads the list and the image of generics only if they end with the right checksum.
#pragma once

#include "base/buf.h"

// Pads the file to a multiple of 8 bytes, and appends the sum. tune.props does the same for the image that the SDK
// compiles.
void add_checksum(Buf *file);
