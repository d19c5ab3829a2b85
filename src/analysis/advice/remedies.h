// The one table of advice about start-up time, which `startup`, `jit` and the page share. Each remedy says which costs
// it reduces, and which apps it fits.
#pragma once

#include "model/compiles.h"
#include "model/start.h"

// A KnownWork is something costly that libraries do during a start. It is recognised by a frame on the stack.
typedef struct KnownWork {
    const char *name;
    const char *frames[4]; // Each is the start of a frame's name as the runtime records it.
} KnownWork;

// Where several are on one stack, the first in this list counts.
extern const KnownWork known_works[];
extern const size_t known_work_count;

// No frame shows this work, because it comes after the end of a trace.
#define EXIT_HANDLERS "the handlers of ProcessExit"

typedef struct Remedy {
    const char *key; // stable, for scripts
    const char *text;
    uint32_t delays;         // a bit for each Delay that it reduces
    uint32_t reasons;        // a bit for each Cause of a compile that it answers
    const char *work;        // If this is set, it reduces only the delays of that KnownWork.
    const char *spared_work; // It does not reduce the delays of this one.
    AppTraits needs, unless;
    bool needs_call;                    // It is a change to the app's own method, so there must be one.
    bool is_for_whole_app, is_fallback; // A fallback is too vague to be listed among the best remedies.
} Remedy;

// Where several fit a cost, the first in this list is the one to try first.
extern const Remedy remedies[];
extern const size_t remedy_count;

bool remedy_reduces(const Remedy *remedy, const Start *start, Charge charge);
// Gives the remedy for any delay of this one kind, or NULL if there is none.
const char *remedy_for_delay(Delay delay);
// Gives what to do about compiles that have this reason.
const char *remedy_for_compiles(Cause reason, AppTraits traits);
// Gives what to do about compiles whose reasons are not known.
const char *remedy_for_jit(AppTraits traits);
