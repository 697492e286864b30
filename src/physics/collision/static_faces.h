/* The static geometry that a collider can meet: the level's faces from its BVH, or a carved mesh's while
 * the collider is in an opening or is being ejected. */
#pragma once

#include "physics/collision/distance.h"
#include "physics/world.h"

/* Visits the faces within a box, which is the collider's AABB or a part of it:
 *
 *     StaticFaceQuery query;
 *     static_faces_begin(&query, world, body, collider, collider->aabb);
 *     for (const StaticFace *face; (face = static_faces_next(&query));) ...
 *
 * Each face is valid until the next call. */
typedef struct StaticFaceQuery {
    const World *world;
    const Body *body;
    const Collider *collider;
    FaceQuery search;
    const Face *face;
    int next_lining, next_mesh, next_carved, next_piece;
    bool has_level; /* one of the meshes so far has had the level's faces in it */
    Polygon scratch;
    StaticFace current;
} StaticFaceQuery;

void static_faces_begin(StaticFaceQuery *query, const World *world, const Body *body,
                        const Collider *collider, Aabb box);
const StaticFace *static_faces_next(StaticFaceQuery *query);
