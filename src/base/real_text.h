// A real number as text that reads back as the same number, with a point whatever the locale.
#pragma once

#include "base/buf.h"

// As "%.15g" where that is enough, and else as "%.17g". The value must be finite.
void buf_real(Buf *out, double value);
