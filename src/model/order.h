// Orders identities by their structure and names. Output is sorted this way, because ids depend on the order of
// arrival.
#pragma once

#include "model/identity.h"

int compare_types(const Identities *ids, TypeId a, TypeId b);
int compare_methods(const Identities *ids, MethodId a, MethodId b);
// Returns the positions of `methods` in the order of compare_methods. The caller frees the array.
uint32_t *order_methods(const Identities *ids, const MethodId *methods, size_t count);

// These are the two steps of order_methods. Threads can share the second, if each takes whole owners.
uint32_t *order_by_owner(const Identities *ids, const MethodId *methods, size_t count);
void order_within_owners(const Identities *ids, const MethodId *methods, uint32_t *positions, size_t count);
// Returns the first index after `at` whose method has another owner, or `count`.
size_t end_of_owner(const Identities *ids, const MethodId *methods, const uint32_t *positions, size_t at, size_t count);
