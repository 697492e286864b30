/* Each straight piece of a beam is a copy, clipped at the openings that it runs between. It is drawn longer
 * than it is there, so that a wide beam that meets an opening at a slant reaches it with both edges. */
#include "scene/planner.h"

/* An end this near to an opening's plane is in it. */
#define IN_PLANE 0.02f

/* Bounds how much longer a beam that grazes an opening is drawn. */
#define LEAST_COSINE 0.15f

#define LEAST_LENGTH 0.005f

/* The opening that a beam leaves along `way` from `point`, or OPENING_NONE. */
static OpeningId opening_at(const World *world, vec3s point, vec3s way) {
    for (OpeningId id = 0; id < world->opening_count; id++) {
        const Opening *opening = &world->openings[id];
        if (!opening_is_linked(opening) || vec_dot(way, opening_facing(opening)) <= 0)
            continue;
        vec3s local = vec_abs(transform_unapply(&opening->pose, point));
        if (local.z < IN_PLANE && local.x < opening->half_width + IN_PLANE &&
            local.y < opening->half_height + IN_PLANE)
            return id;
    }
    return OPENING_NONE;
}

/* If `end` is in an opening, moves it back against `way` and clips the copy there. Returns how far it moved.
 */
static float reach_through(const World *world, vec3s *end, vec3s way, float radius, Copy *copy) {
    OpeningId id = opening_at(world, *end, way);
    if (id == OPENING_NONE)
        return 0;
    copy->touched[copy->touched_count++] = id;
    vec3s facing = opening_facing(&world->openings[id]);
    float overhang = (radius * vec_length(vec_reject(way, facing)) + IN_PLANE) /
                     float_max(vec_dot(way, facing), LEAST_COSINE);
    *end = vec_along(*end, way, -overhang);
    return overhang;
}

static void add_beam(Scene *scene, EntityId id) {
    const World *world = &scene->game->world;
    const Beam *beam = scene->game->entities[id].beam;
    ThingList *things = &scene->frame.things;
    float radius = beam_radius((EntityType)scene->game->level->entities[id].type), run = 0;
    for (int i = 0; i < beam->count && scene->copy_count < scene->copy_capacity; i++) {
        BeamPiece piece = beam->pieces[i];
        float length = vec_distance(piece.from, piece.to);
        if (length < LEAST_LENGTH)
            continue;
        vec3s way = vec_normalize(vec_sub(piece.to, piece.from));
        Copy copy = {.things.first = things->count};
        float start = run - reach_through(world, &piece.from, way, radius, &copy);
        reach_through(world, &piece.to, vec_negate(way), radius, &copy);
        looks_add_beam(scene->looks, id, &piece, start, scene->request.blend, things);
        copy.things.count = things->count - copy.things.first;
        scene->copies[scene->copy_count++] = copy;
        run += length;
    }
}

void beams_gather(Scene *scene) {
    for (EntityId id = 0; id < scene->game->level->entity_count; id++)
        if (scene->game->entities[id].beam)
            add_beam(scene, id);
}
