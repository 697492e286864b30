/* Carving: builds each opening's local copy of the level, with holes cut in it by convex polygon clipping.
 * The level itself never changes. */
#pragma once

#include "physics/world.h"

/* Allocates the mesh, with room for the faces round `fixed`, or round any place if that is NULL. */
void carve_reserve(Arena *arena, const Level *level, Opening *opening, const Transform *fixed);

bool carve_has_room(const Level *level, const Opening *opening, const Transform *pose);

/* Carves the mesh of one linked opening. */
void carve_opening(const World *world, Opening *opening);

/* Carves the mesh of every linked opening that has `first` or `second` in range, those two included. */
void carve_around(World *world, const Opening *first, const Opening *second);

/* Whether `face` is part of the wall that lies in `plane`. */
bool face_lies_in(const Face *face, const vec3s *points, Plane plane);

/* Clips `polygon`, a piece of `face`, to the front of `plane`, but keeps a wall that lies in the plane.
 * Returns whether anything is left. */
bool carve_to_front(Polygon *polygon, const Face *face, Plane plane);

/* Finds the face of a kinematic body's box on which a flat thing at `pose` lies, if there is one. */
bool kinematic_face_at(const Collider *panel, const Transform *pose, Polygon *face);
