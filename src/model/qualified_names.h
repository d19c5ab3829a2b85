// Types as reflection names them: Ns.Outer+Inner`1[[System.Int32, System.Private.CoreLib]][], App
#pragma once

#include "base/buf.h"
#include "model/identity.h"

// False for a type that has no such name: a variable or a function pointer.
bool add_qualified_name(Buf *out, const Identities *ids, TypeId type);
// 0 for text that is no type name, or lacks its assembly. An argument without one lies in the core library.
TypeId parse_qualified_name(Identities *ids, Str text);
