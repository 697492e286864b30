/* A cube in hand hides a fifth of the picture, and that is where the player is looking. A slow machine leaves
 * out what is behind it, in every view. */
#pragma once

#include "game/state.h"

/* Four planes go through the eye, and the last is the cube's nearest face. */
#define BLIND_SPOT_FACE 4
#define BLIND_SPOT_PLANES 5

typedef struct BlindSpot {
    int count;                       /* 0 if there is none */
    Plane planes[BLIND_SPOT_PLANES]; /* what is before them all is hidden */
} BlindSpot;

/* That of the cube at `pose`, which `holder` has. There is none unless only air is between it and the eye, so
 * it may be drawn without a depth test. */
BlindSpot blind_spot_behind(const World *world, BodyId cube, const Transform *pose, BodyId holder, vec3s eye);

/* That of the face which the camera looks at, if it is so near that it is worth cutting out of what lies
 * behind. Other things may be before it. */
BlindSpot blind_spot_close_up(const Transform *pose, float half, const Transform *camera);

/* The same part of the picture, in a view whose camera has been taken `through` an opening. */
void blind_spot_carry(BlindSpot *carried, const BlindSpot *spot, const Transform *through);

static inline bool blind_spot_hides_ball(const BlindSpot *spot, vec3s centre, float radius) {
    for (int i = 0; i < spot->count; i++)
        if (plane_distance(spot->planes[i], centre) < radius)
            return false;
    return spot->count > 0;
}

static inline bool blind_spot_hides_box(const BlindSpot *spot, vec3s centre, vec3s half) {
    for (int i = 0; i < spot->count; i++) {
        float height = plane_distance(spot->planes[i], centre);
        if (height < 0 || height < vec_dot(vec_abs(spot->planes[i].normal), half))
            return false;
    }
    return spot->count > 0;
}
