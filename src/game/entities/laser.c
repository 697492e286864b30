/* Lasers, which prisms redirect, and the catchers and relays that lasers light. */
#include "game/entities/sensing.h"
#include "game/entity_class.h"
#include "game/player/movement.h"
#include "game/player/player_view.h"
#include "game/systems/beam.h"
#include "game/tuning.h"
#include "physics/portal/collider.h"

/* Line of sight to a receiver is tested from this far back along the beam, clear of what the beam ends on. */
#define SIGHT_BACKOFF 0.01f

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)def;
    entity->beam = beam_create(arena, game->capacity.laser_pieces.granted);
}

/* Whether a piece of `ray` passes near a receiver, with nothing between that stops a laser. */
static bool reaches(const Game *game, const Ray *ray, const BeamPiece *piece, EntityId receiver) {
    vec3s at = game->level->entities[receiver].at,
          nearest = segment_closest_point(piece->from, piece->to, at);
    if (vec_distance(nearest, at) > CATCHER_RADIUS)
        return false;
    vec3s viewpoint =
        vec_add(nearest, vec_clamp_length(vec_flush(vec_sub(piece->from, nearest)), SIGHT_BACKOFF));
    return device_is_exposed(game, receiver, at, viewpoint, *ray);
}

/* Returns whether a catcher has ended the beam in this piece. */
static bool light_receivers(Game *game, const Ray *ray, BeamPiece *piece) {
    vec3s direction = beam_piece_direction(piece);
    EntityId caught = ENTITY_NONE;
    FOR_EACH_ENTITY (game, id, ENTITY_CATCHER) {
        const EntityDef *def = &game->level->entities[id];
        if (vec_dot(direction, def->facing) < 0 && reaches(game, ray, piece, id)) {
            piece->to = segment_closest_point(piece->from, piece->to, def->at);
            caught = id;
        }
    }
    FOR_EACH_ENTITY (game, id, ENTITY_RELAY)
        game->entities[id].receiver.is_lit |= reaches(game, ray, piece, id);
    if (caught != ENTITY_NONE)
        game->entities[caught].receiver.is_lit = true;
    return caught != ENTITY_NONE;
}

static bool has_passed_prism(const Beam *beam, const Body *prism) {
    for (int i = 1; i < beam->count; i++)
        if (vec_distance(beam->pieces[i].from, prism->position) == 0)
            return true;
    return false;
}

/* Traces the beam from prism to prism. It ends at a prism that it has been through, since it would only
 * repeat itself from there. */
static void trace(Game *game, Beam *beam, const EntityDef *def) {
    Transform pose = entity_pose(def);
    Ray ray = ray_make(def->at, pose.basis.axis[AXIS_FACING], RAY_UNLIMITED, SURFACES_STOP_SIGHT,
                       1U << BODY_DYNAMIC | RAY_MEETS_OVERLAPS);
    while (beam->count < beam->capacity) {
        RayPath path;
        int first = beam->count;
        beam_extend(&game->world, beam, &ray, pose.basis.axis[AXIS_UP], &path);
        for (int i = first; i < beam->count; i++) {
            if (light_receivers(game, &ray, &beam->pieces[i])) {
                beam->count = i + 1;
                beam->hit = false;
                return;
            }
        }
        if (path.body == BODY_NONE)
            return;
        const Body *body = &game->world.bodies[path.body];
        if (game->level->entities[body->entity].type == ENTITY_TURRET)
            game->entities[body->entity].turret.is_lit = true;
        if (game->level->entities[body->entity].type != ENTITY_PRISM || has_passed_prism(beam, body))
            return;
        ray.ignored = path.body;
        pose = body_pose(body);
        ray.from = body->position;
        ray.direction = vec_negate(pose.basis.axis[AXIS_FACING]);
        /* A prism that rests or is held slightly tilted still sends its beam horizontally. */
        if (fabsf(ray.direction.y) < PRISM_HORIZONTAL_SINE)
            ray.direction = vec_normalize(vec_horizontal(ray.direction));
    }
}

/* The box of a player who is in a portal may reach through the wall, into a beam on the other side. */
static bool is_beyond_wall(const World *world, BodyId player, vec3s point) {
    Plane planes[MAX_TOUCHED_OPENINGS];
    for (int i = collider_clip_planes(world, &world->colliders[player], NULL, planes) - 1; i >= 0; i--)
        if (plane_distance(planes[i], point) < -OPENING_PLANE_TOLERANCE)
            return true;
    return false;
}

/* The fraction of `motion` at which a ray enters a player's box; over 1 if it does not. */
static float box_entry(const Body *body, vec3s from, vec3s motion) {
    Aabb box = aabb_around(body->position, body->half_extents);
    if (!body_is_turned(body))
        return aabb_ray_entry(&box, from, motion);
    const Transform pose = body_pose(body);
    box = aabb_around(VEC_ZERO, body->half_extents);
    return aabb_ray_entry(&box, vec_flush(transform_apply_inverse(&pose, from)),
                          vec_flush(basis_apply_inverse(&pose.basis, motion)));
}

static void push_aside(Game *game, Player *player, const BeamPiece *piece) {
    Body *body = body_of_player(game, player);
    vec3s motion = vec_sub(piece->to, piece->from);
    float entry = box_entry(body, piece->from, motion);
    if (entry > 1 || is_beyond_wall(&game->world, player->body, vec_along(piece->from, motion, entry)))
        return;
    vec3s along = vec_normalize(vec_reject(motion, player->up));
    vec3s aside =
        vec_normalize(vec_reject(vec_reject(vec_sub(body->position, piece->from), player->up), along));
    if (vec_length_squared(aside) == 0)
        aside = vec_length_squared(along) > 0 ? vec_cross(along, player->up)
                                              : vec_negate(floor_frame(player->up).axis[AXIS_FACING]);
    float closing = -vec_dot(body->velocity, aside);
    if (closing > IMPACT_MIN_SPEED)
        game_emit_at_body(game, EVENT_DAMAGED, player->body, closing);
    /* A run or a fling carries a player through the beam. */
    if (closing > LASER_PUSH_SPEED)
        return;
    body->velocity = vec_flush(vec_along(body->velocity, aside, float_max(closing, 0)));
    movement_shove(game, player, vec_scale(aside, LASER_PUSH_SPEED * TICK_SECONDS), BODY_NONE);
    world_update_body_colliders(&game->world, player->body);
}

static void pre_physics(Game *game, Entity *entity, const EntityDef *def) {
    (void)def;
    for (int player = 0; player < game->player_count; player++)
        for (int i = 0; i < entity->beam->count; i++)
            push_aside(game, &game->players[player], &entity->beam->pieces[i]);
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->beam->count = 0;
    if (entity->active && !entity->is_buried)
        trace(game, entity->beam, def);
}

const EntityClass laser_class = {
    .follows = ENTITY_PORTAL, .spawn = spawn, .pre_physics = pre_physics, .post_physics = post_physics};

static void receiver_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    (void)def;
    entity->on = entity->receiver.is_lit;
    entity->receiver.is_lit = false;
}

static void receiver_serialize(Serializer *serializer, Entity *entity) {
    serialize_entity(serializer, entity, (EntitySlots){.flags[2] = &entity->receiver.is_lit});
}

const EntityClass catcher_class = {
    .follows = ENTITY_LASER, .post_physics = receiver_post_physics, .serialize = receiver_serialize};
const EntityClass relay_class = {
    .follows = ENTITY_LASER, .post_physics = receiver_post_physics, .serialize = receiver_serialize};
