// What in a method makes crossgen2 leave it to the JIT. Both give a phrase, or NULL where nothing is seen.
#pragma once

#include "import/assemblies.h"

const char *definition_obstacle(const Assembly *assembly, Token method);
const char *instantiation_obstacle(const Identities *ids, MethodId method);
