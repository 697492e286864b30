#include "scene/views/blended_game.h"

#include <string.h>

#include "game/systems/beam.h"
#include "scene/views/camera.h"

/* A beam that meets a plane more glancingly than this keeps its length. */
#define MIN_MEETING_COSINE 0.05f

struct BlendedGame {
    Game game;
    Opening *openings;
    Collider *colliders;
    Entity *entities;
    Beam *beams; /* by EntityId; with no room for an entity that has none */
};

BlendedGame *blended_game_create(Arena *arena, const Game *game) {
    if (!game->world.has_carriers)
        return NULL;
    BlendedGame *blended = ARENA_NEW(arena, BlendedGame, 1);
    blended->openings = ARENA_NEW(arena, Opening, game->world.opening_count);
    blended->colliders = ARENA_NEW(arena, Collider, game->world.collider_capacity);
    blended->entities = ARENA_NEW(arena, Entity, game->level->entity_count);
    blended->beams = ARENA_NEW(arena, Beam, game->level->entity_count);
    for (EntityId id = 0; id < game->level->entity_count; id++)
        if (game->entities[id].beam)
            blended->beams[id].pieces = ARENA_NEW(arena, BeamPiece, game->entities[id].beam->capacity);
    return blended;
}

static bool is_moved_carrier(const Body *body) {
    return body->is_carrier &&
           (vec_distance(body->position, body->previous_position) > 0 || body_has_turned(body));
}

static void blend_openings(World *world, float blend) {
    for (BodyId id = 0; id < world->body_count; id++) {
        Collider *collider = &world->colliders[id];
        if (!is_moved_carrier(&world->bodies[id]))
            continue;
        collider->pose = body_interpolated_pose(world, &world->bodies[id], blend);
        collider->aabb = aabb_expand(aabb_of_box(&collider->pose, collider->half_extents), collider->margin);
    }
    Opening *const end = world->openings + world->opening_count;
    for (Opening *opening = world->openings; opening < end; opening++) {
        if (opening_is_carried(opening)) {
            opening->pose = transform_compose(&world->colliders[opening->carrier].pose, &opening->mount);
            opening->aabb = opening_bounds(opening);
        }
    }
    for (Opening *opening = world->openings; opening < end; opening++)
        if (opening_is_linked(opening))
            opening->through =
                opening_link_transform(&opening->pose, &world->openings[opening->partner].pose);
}

static void end_on_plane(BeamPiece *piece, vec3s direction, Plane plane) {
    const float closing = -vec_dot(direction, plane.normal);
    if (closing > MIN_MEETING_COSINE)
        piece->to =
            vec_along(piece->from, direction, float_max(plane_distance(plane, piece->from), 0) / closing);
}

/* Each piece is taken through the blended link in place of the true one, and ends where it then meets the
 * next opening or its wall. A prism starts the beam anew. */
static void blend_beam(Beam *beam, const Beam *source, const World *now, const World *blended) {
    BeamPiece *pieces = beam->pieces;
    *beam = *source;
    beam->pieces = memcpy(pieces, source->pieces, (size_t)source->count * sizeof *pieces);
    Basis turn = BASIS_IDENTITY;
    for (int i = 0; i < source->count; i++) {
        const vec3s along = basis_apply(&turn, vec_sub(source->pieces[i].to, source->pieces[i].from));
        const Opening *entry = i + 1 < source->count ? beam_piece_entry(now, source, i + 1) : NULL;
        pieces[i].to = vec_add(pieces[i].from, along);
        pieces[i].up = vec_flush(basis_apply(&turn, pieces[i].up));
        if (!entry) {
            if (i + 1 == source->count && source->hit)
                end_on_plane(&pieces[i], vec_normalize(along),
                             plane_through(source->pieces[i].to, source->normal));
            turn = BASIS_IDENTITY;
            continue;
        }
        const Opening *between = &blended->openings[entry - now->openings];
        const Basis back = basis_inverse(&entry->through.basis), before = basis_compose(&turn, &back);
        end_on_plane(&pieces[i], vec_normalize(along), opening_plane(between));
        pieces[i + 1].from = transform_apply(&between->through, pieces[i].to);
        turn = basis_compose(&between->through.basis, &before);
    }
}

const Game *blended_game_at(BlendedGame *blended, const Game *game, float blend) {
    const World *now = &game->world;
    bool has_moved = false;
    for (BodyId id = 0; blended && blend < 1 && id < now->body_count; id++)
        has_moved |= is_moved_carrier(&now->bodies[id]);
    if (!has_moved)
        return game;
    blended->game = *game;
    World *world = &blended->game.world;
    world->openings = memcpy(blended->openings, now->openings, (size_t)now->opening_count * sizeof(Opening));
    world->colliders =
        memcpy(blended->colliders, now->colliders, (size_t)now->collider_count * sizeof(Collider));
    blend_openings(world, blend);
    blended->game.entities =
        memcpy(blended->entities, game->entities, (size_t)game->level->entity_count * sizeof(Entity));
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        if (game->entities[id].beam && game->entities[id].beam->count > 1) {
            blend_beam(&blended->beams[id], game->entities[id].beam, now, world);
            blended->entities[id].beam = &blended->beams[id];
        }
    }
    return &blended->game;
}
