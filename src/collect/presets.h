// What each kind of recording asks of the runtime.
#pragma once

#include "format/ipc/ipc.h"

typedef enum PresetKind {
    PRESET_STARTUP,
    PRESET_PGO,
    PRESET_CPU,
    PRESET_NATIVE,     // what roots are made from: the start-up events, and each type that is loaded
    PRESET_CAUSES,     // the stack at each exception and at each assembly that is loaded
    PRESET_EXCEPTIONS, // only the exceptions, which a Native AOT program reports too
    PRESET_LANDMARKS,  // so few events that the app runs almost as it does untraced
    PRESET_WALL,       // all that accounts for the wall time of a start
} PresetKind;

typedef struct Preset {
    IpcSession session;
    // NAME=VALUE, ending in NULL. A variable that the user has set is left as it is.
    const char *const *environment;
    // Its data is sent only when the runtime shuts down, so an interrupt must reach the program first.
    bool needs_shutdown;
} Preset;

const Preset *preset_of(PresetKind kind);
