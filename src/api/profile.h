// The profile behind the public handle.
#pragma once

#include "aotkit/profile.h"
#include "api/context.h"
#include "import/trace_profile.h"

struct aotkit_profile {
    Context *context;
    Profile model;
    bool is_from_traces;
    LeftOut left_out;
    Buf name;
};

aotkit_profile *profile_handle_new(Context *context);
// Gives the profile if `succeeded`; otherwise frees it and gives NULL.
aotkit_profile *profile_if(bool succeeded, aotkit_profile *profile);
