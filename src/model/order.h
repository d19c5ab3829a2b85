// A total order by structure and names. Ids depend on the order of arrival, so output is sorted by this.
#pragma once

#include "model/identity.h"

int compare_types(const Identities *ids, TypeId a, TypeId b);
int compare_methods(const Identities *ids, MethodId a, MethodId b);
// The positions of `methods` in the order of compare_methods. The caller frees them.
uint32_t *order_methods(const Identities *ids, const MethodId *methods, size_t count);
