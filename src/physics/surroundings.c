#include "physics/surroundings.h"

#include "physics/carve.h"

/* A recess is lined by a frame and a bottom. */
#define RECESS_FACES (OPENING_FRAME_FACES + 1)

void surroundings_begin(Surroundings *around, const World *world, const Body *body,
                        const Presence *presence) {
    around->world = world;
    around->body = body;
    around->presence = presence;
    around->search = level_search(world->level, presence->bounds);
    around->next_lining = 0;
    around->next_carved = OPENING_FRAME_FACES;
}

static const Facet *yield(Surroundings *around, Plane plane, const vec3s *points, int count) {
    around->facet = (Facet){plane, points, count};
    return &around->facet;
}

static const Facet *next_recess_lining(Surroundings *around) {
    if (around->next_lining == around->body->recess_count * RECESS_FACES)
        return NULL;
    const Recess *recess = &around->body->recesses[around->next_lining / RECESS_FACES];
    int side = around->next_lining++ % RECESS_FACES;
    vec3s *points = around->scratch.points;
    if (side < OPENING_FRAME_FACES)
        return yield(
            around,
            opening_frame_face(&recess->pose, recess->half_width, recess->half_height, side, points).plane,
            points, 4);
    vec3s facing = recess->pose.basis.axis[AXIS_FACING];
    Transform bottom = {recess->pose.basis, vec_along(recess->pose.origin, facing, -recess->depth)};
    polygon_set_rectangle(&around->scratch, &bottom, recess->half_width + OPENING_REACH,
                          recess->half_height + OPENING_REACH);
    return yield(around, plane_through(bottom.origin, facing), points, 4);
}

/* A recess needs no hole cut: its frame holds the occupant in, so the wall can go altogether. */
static const Facet *next_round_recess(Surroundings *around) {
    const Facet *lining = next_recess_lining(around);
    if (lining)
        return lining;
    Polygon *polygon = &around->scratch;
    for (const Face *face; (face = level_next_face(&around->search));) {
        polygon_set(polygon, level_face_points(around->world->level, face), face->points.count);
        for (int i = 0; i < around->body->recess_count; i++) {
            const Transform *pose = &around->body->recesses[i].pose;
            polygon_clip(polygon, plane_through(pose->origin, pose->basis.axis[AXIS_FACING]),
                         OPENING_PLANE_TOLERANCE);
        }
        if (polygon->count > 0)
            return yield(around, face->plane, polygon->points, polygon->count);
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
            return yield(around, face->plane, mesh->points + face->points.first, face->points.count);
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
