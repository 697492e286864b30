/* Where landmarks stand, what they are made of, and how they are lit. The desktop draws their models, and the
 * N64 pictures of them. */
#pragma once

#include "assets/assets.h"
#include "assets/daylight.h"

/* A landmark has a body, and may have one part that turns while its `when` holds. Only the fine assets have
 * these meshes. */
typedef struct LandmarkShape {
    MeshId body, part;
    vec3s pivot;
    int axis;
    float degrees_per_second;
    bool part_is_light; /* and so is translucent, and shows only after sunset */
} LandmarkShape;

LandmarkShape landmark_shape(const Landmark *landmark);

/* From a model's space to the world. The basis includes the landmark's scale. */
Transform landmark_transform(const Level *level, const Landmark *landmark, float sea_level);

/* The same for its part, after turning for so long. */
Transform landmark_part_transform(const Transform *body, const LandmarkShape *shape, float seconds);

/* A vertex's colour in the daylight and the haze. A `lamp` burns while the landmark is on, and what is `dyed`
 * is a window, which also waits for sunset. */
Rgba landmark_shade(const Daylight *daylight, const Landmark *landmark, const Basis *basis,
                    const MeshVertex *vertex, bool is_on);
