// Methods that crossgen2 leaves to the JIT whatever a profile says.
#pragma once

#include "import/scan.h"

// Only a method whose definition is at hand can be judged.
bool crossgen2_declines(const Identities *ids, const Selected *selected);
