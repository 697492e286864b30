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
    query->next_lining = query->next_piece = 0;
    query->next_carved = OPENING_FRAME_FACES;
}

static const StaticFace *yield(StaticFaceQuery *query, Plane plane, const vec3s *points, int count) {
    query->current = (StaticFace){plane, points, count};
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

/* Cuts the next piece of `query->face` into the scratch polygon. The wall of an eject volume gives four
 * pieces, one beyond each side of the hole, and any other face gives one. */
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
    int piece = query->next_piece++;
    for (int side = 0; pierced && side <= piece; side++) {
        vec3s corners[4];
        Plane inward =
            opening_frame_face(&pierced->pose, pierced->half_width, pierced->half_height, side, corners)
                .plane;
        polygon_clip(polygon, side == piece ? plane_flip(inward) : inward, OPENING_PLANE_TOLERANCE);
    }
    if (!pierced || query->next_piece == OPENING_FRAME_FACES)
        query->next_piece = 0;
}

/* An eject volume lasts so briefly that its faces are carved as they are asked for. */
static const StaticFace *next_round_ejects(StaticFaceQuery *query) {
    const StaticFace *lining = next_eject_lining(query);
    if (lining)
        return lining;
    while (query->next_piece > 0 || (query->face = face_query_next(&query->search))) {
        cut_round_ejects(query);
        if (query->scratch.count > 0)
            return yield(query, query->face->plane, query->scratch.points, query->scratch.count);
    }
    return NULL;
}

/* An image skips the frame of its exit, because the collider that it is an image of meets the same frame
 * at the entry. */
static const StaticFace *next_frame(StaticFaceQuery *query) {
    const Collider *collider = query->collider;
    while (query->next_lining < collider->touched_count * OPENING_FRAME_FACES) {
        OpeningId id = collider->touched[query->next_lining / OPENING_FRAME_FACES];
        const CarvedMesh *mesh = &query->world->openings[id].mesh;
        const Face *face = &mesh->faces[query->next_lining++ % OPENING_FRAME_FACES];
        if (id != collider->exit && aabb_overlaps(&face->bounds, &query->search.box))
            return yield_strip(query, opening_plane(&query->world->openings[id]), face->plane,
                               mesh->points + face->points.first);
    }
    return NULL;
}

/* The first opening's mesh has every hole in it already, and only needs clipping at the other openings'
 * planes. */
static const StaticFace *next_carved(StaticFaceQuery *query) {
    const StaticFace *frame = next_frame(query);
    if (frame)
        return frame;
    const Collider *collider = query->collider;
    const Opening *openings = query->world->openings;
    const Opening *first = &openings[collider->touched[0]];
    while (query->next_carved < first->mesh.face_count) {
        const Face *face = &first->mesh.faces[query->next_carved++];
        const vec3s *points = first->mesh.points + face->points.first;
        if (!aabb_overlaps(&face->bounds, &query->search.box) ||
            (collider->exit != OPENING_NONE &&
             face_lies_in(face, points, opening_plane(&openings[collider->exit]))))
            continue;
        polygon_set(&query->scratch, points, face->points.count);
        bool remains = true;
        for (int i = 1; i < collider->touched_count && remains; i++)
            remains = carve_to_front(&query->scratch, face, opening_plane(&openings[collider->touched[i]]));
        if (remains)
            return yield(query, face->plane, query->scratch.points, query->scratch.count);
    }
    return NULL;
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
