// Narrows a call profile in place. Patterns are matched against a frame's label, such as "Module!Type.Method(int)", in
// each spelling of model/runtime_names.h.
#pragma once

#include "codec/regex.h"
#include "model/call_profile.h"
#include "model/grouping.h"

void stacks_keep_state(CallProfile *profile, bool running);
// A thread stops for the sampler inside one of the runtime's helpers. This gives the time in those helpers to the code
// that called them.
void stacks_drop_sampler_frames(CallProfile *profile);
// Gives one frame all the time in which the app was only turning on the events that were recorded.
void stacks_fold_tracing_set_up(CallProfile *profile);
// Keeps the samples that have a frame matching the includes, if there are any, and no frame matching the excludes.
void stacks_keep_passing_through(CallProfile *profile, const NameFilter *filter);
// Removes the frames that do not pass, and gives their time to their callers. A sample with no frame left goes to
// "[other]".
void stacks_keep_frames(CallProfile *profile, const NameFilter *filter);

// Replaces each frame by its group. Calls within a group vanish.
void stacks_group_frames(CallProfile *profile, Grouping by);

// Returns whether each frame passes, indexed by frame id. The caller frees the array.
bool *frames_passing(const CallProfile *profile, const NameFilter *filter);
