/* A keeper from another run, who is drawn see-through and touches nothing. */
#pragma once

#include "base/vec.h"

typedef struct Ghost {
    bool is_shown, is_crouched;
    vec3s foot;
    vec3s way; /* to `foot` from where it is known to have been, which may lead through an opening */
    float yaw, pitch;
} Ghost;
