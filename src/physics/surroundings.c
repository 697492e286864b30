#include "physics/surroundings.h"

#include "physics/carve.h"
#include "physics/presence.h"
#include "physics/tuning.h"

/* A recess is lined by a frame and a bottom. */
#define RECESS_FACES (OPENING_FRAME_FACES + 1)

void surroundings_begin(Surroundings *around, const World *world, const Body *body,
                        const Presence *presence) {
    around->world = world;
    around->body = body;
    around->presence = presence;
    around->search = level_search(world->level, presence->bounds);
    around->next_lining = around->next_piece = 0;
    around->next_carved = OPENING_FRAME_FACES;
}

static const Facet *yield(Surroundings *around, Plane plane, const vec3s *points, int count) {
    around->facet = (Facet){plane, points, count};
    return &around->facet;
}

/* At a wall's very edge the frame is all that there is, so a strip turns round for a thing that reaches
 * behind the wall from outside the hole. */
static const Facet *yield_strip(Surroundings *around, Plane wall, Plane plane, const vec3s *points) {
    if (plane_distance(plane, around->presence->pose.origin) >= 0 ||
        presence_depth_behind(around->presence, wall) < GRAZE_DEPTH)
        return yield(around, plane, points, 4);
    polygon_set(&around->scratch, (vec3s[]){points[3], points[2], points[1], points[0]}, 4);
    return yield(around, plane_flip(plane), around->scratch.points, 4);
}

static const Facet *next_recess_lining(Surroundings *around) {
    if (around->next_lining == around->body->recess_count * RECESS_FACES)
        return NULL;
    const Recess *recess = &around->body->recesses[around->next_lining / RECESS_FACES];
    int side = around->next_lining++ % RECESS_FACES;
    vec3s *points = around->scratch.points;
    if (side < OPENING_FRAME_FACES)
        return yield_strip(
            around, recess_plane(recess),
            opening_frame_face(&recess->pose, recess->half_width, recess->half_height, side, points).plane,
            points);
    vec3s facing = recess->pose.basis.axis[AXIS_FACING];
    Transform bottom = {recess->pose.basis, vec_along(recess->pose.origin, facing, -recess->depth)};
    polygon_set_rectangle(&around->scratch, &bottom, recess->half_width + OPENING_REACH,
                          recess->half_height + OPENING_REACH);
    return yield(around, plane_through(bottom.origin, facing), points, 4);
}

/* Cuts the next piece of `around->face` into the scratch polygon. The wall of a recess gives four, one beyond
 * each side of the hole, and any other face gives one. */
static void cut_round_recesses(Surroundings *around) {
    const Face *face = around->face;
    const vec3s *points = level_face_points(around->world->level, face);
    Polygon *polygon = &around->scratch;
    polygon_set(polygon, points, face->points.count);
    const Recess *pierced = NULL;
    for (const Recess *recess = around->body->recesses;
         recess < around->body->recesses + around->body->recess_count; recess++) {
        if (face_lies_in(face, points, recess_plane(recess)))
            pierced = recess;
        else
            polygon_clip(polygon, recess_plane(recess), OPENING_PLANE_TOLERANCE);
    }
    int piece = around->next_piece++;
    for (int side = 0; pierced && side <= piece; side++) {
        vec3s corners[4];
        Plane inward =
            opening_frame_face(&pierced->pose, pierced->half_width, pierced->half_height, side, corners)
                .plane;
        polygon_clip(polygon, side == piece ? plane_flip(inward) : inward, OPENING_PLANE_TOLERANCE);
    }
    if (!pierced || around->next_piece == OPENING_FRAME_FACES)
        around->next_piece = 0;
}

/* A recess lasts so briefly that it is carved as it is asked for. */
static const Facet *next_round_recess(Surroundings *around) {
    const Facet *lining = next_recess_lining(around);
    if (lining)
        return lining;
    while (around->next_piece > 0 || (around->face = level_next_face(&around->search))) {
        cut_round_recesses(around);
        if (around->scratch.count > 0)
            return yield(around, around->face->plane, around->scratch.points, around->scratch.count);
    }
    return NULL;
}

/* A shadow leaves the frame and wall of its exit to the pose that casts it. */
static const Facet *next_frame(Surroundings *around) {
    const Presence *presence = around->presence;
    while (around->next_lining < presence->touched_count * OPENING_FRAME_FACES) {
        OpeningId id = presence->touched[around->next_lining / OPENING_FRAME_FACES];
        const CarvedMesh *mesh = &around->world->openings[id].mesh;
        const Face *face = &mesh->faces[around->next_lining++ % OPENING_FRAME_FACES];
        if (id != presence->exit && bounds_overlap(&face->bounds, &presence->bounds))
            return yield_strip(around, opening_plane(&around->world->openings[id]), face->plane,
                               mesh->points + face->points.first);
    }
    return NULL;
}

/* The first opening's mesh has every hole in it already, and only needs cutting off at the others' planes. */
static const Facet *next_carved(Surroundings *around) {
    const Facet *frame = next_frame(around);
    if (frame)
        return frame;
    const Presence *presence = around->presence;
    const Opening *openings = around->world->openings;
    const Opening *first = &openings[presence->touched[0]];
    while (around->next_carved < first->mesh.face_count) {
        const Face *face = &first->mesh.faces[around->next_carved++];
        const vec3s *points = first->mesh.points + face->points.first;
        if (!bounds_overlap(&face->bounds, &presence->bounds) ||
            (presence->exit != OPENING_NONE &&
             face_lies_in(face, points, opening_plane(&openings[presence->exit]))))
            continue;
        polygon_set(&around->scratch, points, face->points.count);
        bool remains = true;
        for (int i = 1; i < presence->touched_count && remains; i++)
            remains = carve_to_front(&around->scratch, face, opening_plane(&openings[presence->touched[i]]));
        if (remains)
            return yield(around, face->plane, around->scratch.points, around->scratch.count);
    }
    return NULL;
}

const Facet *surroundings_next(Surroundings *around) {
    if (around->body->recess_count > 0)
        return next_round_recess(around);
    if (around->presence->touched_count > 0)
        return next_carved(around);
    const Face *face = level_next_face(&around->search);
    return face
               ? yield(around, face->plane, level_face_points(around->world->level, face), face->points.count)
               : NULL;
}
