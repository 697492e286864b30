#include "physics/collision/static_faces.h"

#include "physics/portal/carve.h"
#include "physics/tuning.h"

/* An eject volume is lined by a frame and a bottom. */
#define EJECT_FACES (OPENING_FRAME_FACES + 1)

void static_faces_begin(StaticFaceQuery *query, const World *world, const Body *body,
                        const Collider *collider, Aabb box) {
    query->world = world;
    query->body = body;
    query->collider = collider;
    query->search = collider->body == BODY_NONE
                        ? level_query_faces(world->level, box)
                        : face_cache_query(&world->near_faces[collider->body], world->level, box);
    query->next_lining = query->next_mesh = query->next_piece = 0;
    query->has_level = false;
    query->current.carrier = BODY_NONE;
    query->next_carved = OPENING_FRAME_FACES;
}

static const StaticFace *yield(StaticFaceQuery *query, Plane plane, const vec3s *points, int count) {
    query->current = (StaticFace){plane, points, count, query->current.carrier};
    return &query->current;
}

/* At the very edge of a wall the frame is all that there is, so a strip turns round for a shape that
 * reaches behind the wall from outside the hole. */
static const StaticFace *yield_strip(StaticFaceQuery *query, Plane wall, Plane plane, const vec3s *points) {
    if (plane_distance(plane, query->collider->pose.origin) >= 0 ||
        collider_depth_behind(query->collider, wall) < GRAZE_DEPTH)
        return yield(query, plane, points, 4);
    polygon_set(&query->scratch, (vec3s[]){points[3], points[2], points[1], points[0]}, 4);
    return yield(query, plane_flip(plane), query->scratch.points, 4);
}

static const StaticFace *next_eject_lining(StaticFaceQuery *query) {
    if (query->next_lining == query->body->eject_count * EJECT_FACES)
        return NULL;
    const EjectVolume *eject = &query->body->ejects[query->next_lining / EJECT_FACES];
    int side = query->next_lining++ % EJECT_FACES;
    vec3s *points = query->scratch.points;
    query->current.carrier = eject->carrier;
    if (side < OPENING_FRAME_FACES)
        return yield_strip(
            query, eject_volume_plane(eject),
            opening_frame_face(&eject->pose, eject->half_width, eject->half_height, side, points).plane,
            points);
    vec3s facing = eject->pose.basis.axis[AXIS_FACING];
    Transform bottom = {eject->pose.basis, vec_along(eject->pose.origin, facing, -eject->depth)};
    polygon_set_rectangle(&query->scratch, &bottom, eject->half_width + OPENING_REACH,
                          eject->half_height + OPENING_REACH);
    return yield(query, plane_through(bottom.origin, facing), points, 4);
}

/* A wall with a hole in it gives four pieces, one beyond each side of the hole. This cuts the scratch polygon
 * down to the next. */
static void cut_next_piece(StaticFaceQuery *query, const Transform *hole, float half_width,
                           float half_height) {
    const int piece = query->next_piece;
    for (int side = 0; side <= piece; side++) {
        vec3s corners[4];
        Plane inward = opening_frame_face(hole, half_width, half_height, side, corners).plane;
        polygon_clip(&query->scratch, side == piece ? plane_flip(inward) : inward, OPENING_PLANE_TOLERANCE);
    }
    query->next_piece = (piece + 1) % OPENING_FRAME_FACES;
}

/* Cuts the next piece of `query->face` into the scratch polygon. */
static void cut_round_ejects(StaticFaceQuery *query) {
    const Face *face = query->face;
    const vec3s *points = level_face_points(query->world->level, face);
    Polygon *polygon = &query->scratch;
    polygon_set(polygon, points, face->points.count);
    const EjectVolume *pierced = NULL;
    for (const EjectVolume *eject = query->body->ejects;
         eject < query->body->ejects + query->body->eject_count; eject++) {
        if (face_lies_in(face, points, eject_volume_plane(eject)))
            pierced = eject;
        else
            polygon_clip(polygon, eject_volume_plane(eject), OPENING_PLANE_TOLERANCE);
    }
    if (pierced)
        cut_next_piece(query, &pierced->pose, pierced->half_width, pierced->half_height);
}

/* An eject volume lasts so briefly that its faces are carved as they are asked for. */
static const StaticFace *next_round_ejects(StaticFaceQuery *query) {
    const StaticFace *lining = next_eject_lining(query);
    if (lining)
        return lining;
    query->current.carrier = BODY_NONE;
    while (query->next_piece > 0 || (query->face = face_query_next(&query->search))) {
        cut_round_ejects(query);
        if (query->scratch.count > 0)
            return yield(query, query->face->plane, query->scratch.points, query->scratch.count);
    }
    return NULL;
}

/* During a step a carried face may come into the query's box from anywhere. */
static bool may_meet(const StaticFaceQuery *query, const Opening *opening, const Face *face) {
    return aabb_overlaps(&face->bounds, &query->search.box) ||
           (query->world->is_sweeping && opening_is_carried(opening));
}

/* An image skips the frame of its exit, because the collider that it is an image of meets the same frame
 * at the entry. */
static const StaticFace *next_frame(StaticFaceQuery *query) {
    const Collider *collider = query->collider;
    while (query->next_lining < collider->touched_count * OPENING_FRAME_FACES) {
        OpeningId id = collider->touched[query->next_lining / OPENING_FRAME_FACES];
        const Opening *opening = &query->world->openings[id];
        const Face *face = &opening->mesh.faces[query->next_lining++ % OPENING_FRAME_FACES];
        query->current.carrier = opening->carrier;
        if (id != collider->exit && may_meet(query, opening, face))
            return yield_strip(query, opening_plane(opening), face->plane,
                               opening->mesh.points + face->points.first);
    }
    return NULL;
}

/* Clips the scratch polygon at the planes of all the collider's openings but `own`, whose mesh it is from. */
static bool clip_to_other_openings(StaticFaceQuery *query, const Face *face, OpeningId own) {
    const Collider *collider = query->collider;
    for (int i = 0; i < collider->touched_count; i++)
        if (collider->touched[i] != own &&
            !carve_to_front(&query->scratch, face,
                            opening_plane(&query->world->openings[collider->touched[i]])))
            return false;
    return true;
}

static bool is_wall_of_exit(const StaticFaceQuery *query, const Face *face, const vec3s *points) {
    const OpeningId exit = query->collider->exit;
    return exit != OPENING_NONE && face_lies_in(face, points, opening_plane(&query->world->openings[exit]));
}

/* A mesh has every hole in it already, and only needs clipping at the other openings' planes. */
static const StaticFace *next_in_mesh(StaticFaceQuery *query, OpeningId id) {
    const Opening *opening = &query->world->openings[id];
    query->current.carrier = opening->carrier;
    while (query->next_carved < opening->mesh.face_count) {
        const Face *face = &opening->mesh.faces[query->next_carved++];
        const vec3s *points = opening->mesh.points + face->points.first;
        if (!may_meet(query, opening, face) || is_wall_of_exit(query, face, points) ||
            (opening_is_carried(opening) && id != query->collider->exit && face_is_cap_of(face, opening)))
            continue;
        polygon_set(&query->scratch, points, face->points.count);
        if (clip_to_other_openings(query, face, id))
            return yield(query, face->plane, query->scratch.points, query->scratch.count);
    }
    return NULL;
}

/* The level's faces for a collider that is only in carried openings, whose meshes have none. A floor that a
 * carrier lies flush in is cut round the hole. */
static const StaticFace *next_round_carried(StaticFaceQuery *query) {
    const Collider *collider = query->collider;
    query->current.carrier = BODY_NONE;
    while (query->next_piece > 0 || (query->face = face_query_next(&query->search))) {
        const Face *face = query->face;
        const vec3s *points = level_face_points(query->world->level, face);
        if (is_wall_of_exit(query, face, points))
            continue;
        polygon_set(&query->scratch, points, face->points.count);
        for (int i = 0; i < collider->touched_count; i++) {
            const Opening *hole = &query->world->openings[collider->touched[i]];
            if (face_lies_in(face, points, opening_plane(hole))) {
                cut_next_piece(query, &hole->pose, hole->half_width, hole->half_height);
                break;
            }
        }
        if (query->scratch.count > 0 && clip_to_other_openings(query, face, OPENING_NONE))
            return yield(query, face->plane, query->scratch.points, query->scratch.count);
    }
    return NULL;
}

/* Each carried opening has faces of its own, but the first fixed one has all that the level gives. */
static const StaticFace *next_carved(StaticFaceQuery *query) {
    const StaticFace *face = next_frame(query);
    while (!face && query->next_mesh < query->collider->touched_count) {
        const OpeningId id = query->collider->touched[query->next_mesh];
        const bool is_fixed = !opening_is_carried(&query->world->openings[id]);
        face = is_fixed && query->has_level ? NULL : next_in_mesh(query, id);
        if (!face) {
            query->has_level |= is_fixed;
            query->next_mesh++;
            query->next_carved = OPENING_FRAME_FACES;
        }
    }
    return face || query->has_level ? face : next_round_carried(query);
}

const StaticFace *static_faces_next(StaticFaceQuery *query) {
    if (query->body->eject_count > 0)
        return next_round_ejects(query);
    if (query->collider->touched_count > 0)
        return next_carved(query);
    const Face *face = face_query_next(&query->search);
    return face ? yield(query, face->plane, level_face_points(query->world->level, face), face->points.count)
                : NULL;
}
