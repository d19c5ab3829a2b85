// Decides what the preloading thread loads, and what each step must wait for.
//
// Loading a type runs no code. Preparing a method runs none either, with two exceptions: it runs the module initializer
// of an assembly that the method uses, and it calls the app's resolve handlers for an assembly that the host does not
// know. So a step has a condition, which is a list of gates that must be open.
#pragma once

#include "import/metadata/definitions.h"
#include "preload/load_order.h"

// An assembly that has gates. These are the app's own, and those of the framework that have a module initializer.
typedef struct GatedAssembly {
    NameId name;
    const CodeAssembly *code; // NULL if only the app's own code can find it
} GatedAssembly;

// The gates of the assembly at position N are numbered 2N + GATE_LOADED and 2N + GATE_INITIALIZED.
enum { GATE_LOADED, GATE_INITIALIZED, GATES_PER_ASSEMBLY };

typedef struct PreloadStep {
    Load load; // a type or a method
    // The row is quicker to find than the name. It is zeroed for an instantiation or an array, which have none.
    Definition definition;
    bool is_virtual;
    // Each is an id in `conditions`. The first has the gates that the step needed in the recording. The
    // second is for code that has changed since, and also has all the others that the step could reach.
    uint32_t condition, wary_condition;
} PreloadStep;

// A zeroed PreloadPlan is empty.
typedef struct PreloadPlan {
    VEC(GatedAssembly) assemblies;
    VEC(PreloadStep) steps; // in the order in which to play them
    Interner conditions;    // arrays of 32-bit gates
    size_t collation_step;  // near which step the app first compares text through ICU, counted from 1; or 0
} PreloadPlan;

void preload_plan_make(PreloadPlan *plan, Identities *ids, const AppCode *code, const LoadOrder *order);
void preload_plan_free(PreloadPlan *plan);
