// The names of what `tune` adds to an app so that a second thread loads its code ahead of it. src/preload/hook has them
// too.
#pragma once

// The start-up hook, and the assembly whose references are the types and methods to load.
#define HOOK_ASSEMBLY "AotKit.Preload"
#define HOOK_FILE HOOK_ASSEMBLY ".dll"
#define PRELOAD_LIST_ASSEMBLY HOOK_ASSEMBLY ".List"
#define PRELOAD_LIST_FILE PRELOAD_LIST_ASSEMBLY ".dll"
// The image of the instantiations that no assembly of the app can hold.
#define GENERICS_ASSEMBLY HOOK_ASSEMBLY ".Generics"
#define GENERICS_FILE GENERICS_ASSEMBLY ".dll"
// With this in its environment, the hook turns that image on before Main starts, and does nothing else.
#define PRELOAD_RECORDING_VARIABLE "AOTKIT_PRELOAD=record"
// The class whose methods run only on the preloading thread.
#define PRELOAD_PLAYER HOOK_ASSEMBLY ".Player"

// Up to .NET 8, preparing a method runs the static constructor of its class. The hook is built and tested for .NET 10.
enum { FIRST_RUNTIME_THAT_PRELOADS = 10 };
