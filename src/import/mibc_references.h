// Nearly all of a profile is references to methods, and all of them are needed. Importing them in bulk is
// several times faster than one by one.
#pragma once

#include "import/metadata_ids.h"

// Fills the caches of a module that has imported no method yet. What cannot be decoded is left to metadata_method.
void import_method_references(MetadataIds *module);
