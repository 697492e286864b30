/* The player of another run, who is drawn see-through and touches nothing. */
#pragma once

#include "base/math/transform.h"

typedef struct GhostPose {
    bool is_shown, is_crouched;
    vec3s foot;
    vec3s displacement; /* to `foot` from where it is known to have been, which may lead through an opening */
    float yaw, pitch;
    bool is_on_wall;
    Quat floor; /* on a wall, the frame that the yaw and pitch are in */
} GhostPose;

static inline Basis ghost_frame(const GhostPose *ghost) {
    return ghost->is_on_wall ? quat_to_basis(ghost->floor) : BASIS_IDENTITY;
}
