/* Where the light of a face's texels is measured. */
#pragma once

#include "compiler/look/atlas.h"

typedef struct Lattice {
    const Level *level;
    const Face *face;
    const Patch *patch;
    float texel;
    Basis axes;
    Plane sides[FACE_MAX_POINTS]; /* their fronts are towards the middle */
} Lattice;

Lattice lattice_of(const Level *level, const Atlas *atlas, int face);

/* The point just above the face at (x, y) texels from its patch's first. One beyond the face's edge is
 * reached by walking there and stopping at whatever is in the way, so light never comes from behind a wall.
 */
vec3s lattice_point(const Lattice *lattice, float x, float y);
