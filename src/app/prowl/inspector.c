#include "app/prowl/inspector.h"

#include "game/tuning.h"
#include "physics/ray.h"
#include "physics/sweep.h"

#define NO_FAULT ((Fault){FAULT_NONE, ENTITY_NONE, 0})

/* Anything that moves and comes this near a loose body may have acted on it. */
#define ACTING_DISTANCE 0.1f

/* A player who can move this far in some direction is not wedged. */
#define ELBOW_ROOM 0.03f

const char *fault_text(FaultKind kind) {
    static const char *const TEXTS[] = {
        [FAULT_NONE] = "is sound",    [FAULT_NOT_FINITE] = "is not finite",
        [FAULT_LOST] = "is lost",     [FAULT_IN_ROCK] = "is in rock",
        [FAULT_WEDGED] = "is wedged", [FAULT_ENERGY] = "gained energy",
    };
    return TEXTS[kind];
}

/* By its bits, as the N64 cannot compare a NaN. */
static bool all_finite(const float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        if ((bits >> 23 & 0xff) == 0xff)
            return false;
    }
    return true;
}

static bool is_finite(const Body *body) {
    const float rotation[] = {body->rotation.x, body->rotation.y, body->rotation.z, body->rotation.w};
    return all_finite(body->position.raw, 3) && all_finite(body->velocity.raw, 3) &&
           all_finite(body->spin.raw, 3) && all_finite(rotation, 4);
}

/* Rays meet only the fronts of faces. From air, a ray meets one, and the way back from there meets none. */
static bool looks_like_air(const Level *level, vec3s point, vec3s direction) {
    vec3s way = vec_scale(direction, 2 * bounds_half(level->bounds).y + 1);
    FaceHit out = level_cast(level, point, way, SURFACES_STOP_BODIES);
    way = vec_scale(way, out.fraction);
    return out.face && !level_cast(level, vec_add(point, way), vec_negate(way), SURFACES_STOP_BODIES).face;
}

/* The centre of a thing in an opening may be on the wall's plane, so the test is made a little before it. */
static bool is_lost(const World *world, BodyId id) {
    Plane limits[MAX_TOUCHED];
    vec3s point = world->bodies[id].position;
    for (int i = presence_limits(world, &world->presences[id], NULL, limits) - 1; i >= 0; i--)
        point = vec_along(point, limits[i].normal, INSPECTOR_ROCK_DEPTH);
    /* One ray may graze an edge. */
    return !looks_like_air(world->level, point, vec(0.31f, 1, 0.17f)) &&
           !looks_like_air(world->level, point, vec(-0.23f, -1, 0.41f));
}

static bool is_in_recess(const Body *body, vec3s point) {
    for (int i = 0; i < body->recess_count; i++) {
        const Recess *recess = &body->recesses[i];
        Bounds hole =
            bounds_around(VEC_ZERO, vec(recess->half_width, recess->half_height, INSPECTOR_ROCK_DEPTH));
        hole.min.z -= recess->depth; /* a ray from its mouth may miss a thin flap, and meet the floor below */
        if (bounds_contain(&hole, transform_unapply(&recess->pose, point)))
            return true;
    }
    return false;
}

/* A ray along an opening's plane may meet the wall that rounding has left a hair before it. */
static bool grazes_opening(const World *world, BodyId id, const Ray *ray, const RayPath *path) {
    float closing = -vec_dot(basis_apply(&path->turn, ray->direction), path->normal);
    return world->presences[id].touched_count > 0 &&
           (ray->length - path->length) * closing < OPENING_PLANE_TOLERANCE / 2;
}

/* Casts rays from the centre towards the corners. This knows nothing of carved meshes and shadows, and so
 * catches a body that they wrongly let into a wall. */
static float depth_by_rays(const World *world, BodyId id) {
    const Body *body = &world->bodies[id];
    Basis basis = quat_to_basis(body->rotation);
    vec3s reach = vec_sub(body->half, vec_splat(INSPECTOR_ROCK_DEPTH));
    reach = body->shape == SHAPE_SPHERE ? vec_limit(reach, reach.x) : reach;
    for (int corner = 0; corner < 8; corner++) {
        vec3s way = basis_apply(
            &basis, vec_mul(reach, vec(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1)));
        Ray ray = {body->position,
                   vec_normalize(way),
                   vec_length(way),
                   SURFACES_STOP_BODIES,
                   0,
                   BODY_NONE,
                   body->recess_count > 0 ? world->opening_count : 0};
        RayPath path;
        ray_cast(world, &ray, &path);
        /* A player's far copy is upright, not the continuation of its near box. */
        if (path.face && !(body->kind == BODY_PLAYER && path.count > 1) &&
            !is_in_recess(body, ray_path_end(&path)) && !grazes_opening(world, id, &ray, &path))
            return INSPECTOR_ROCK_DEPTH + ray.length - path.length;
    }
    return 0;
}

static Fault check_body(const World *world, BodyId id) {
    const Body *body = &world->bodies[id];
    if (!is_finite(body))
        return (Fault){FAULT_NOT_FINITE, body->entity, 0};
    if (!body->present || body->asleep || body->kind == BODY_MACHINE)
        return NO_FAULT;
    if (is_lost(world, id))
        return (Fault){FAULT_LOST, body->entity, 0};
    Gap gap = body->kind == BODY_PLAYER ? presence_overlap_with_level(world, body, &world->presences[id])
                                        : body_overlap_with_level(world, id);
    float depth = float_max(-gap.width, depth_by_rays(world, id));
    return depth > INSPECTOR_ROCK_DEPTH ? (Fault){FAULT_IN_ROCK, body->entity, depth} : NO_FAULT;
}

static Sweep probe(const World *world, BodyId player, vec3s way) {
    return sweep_player(world, player, world->bodies[player].position, vec_scale(way, ELBOW_ROOM), BODY_NONE);
}

/* A slope can be walked up, and a body overhead shouldered off. */
static bool is_barred(const World *world, BodyId player, vec3s way) {
    Sweep sweep = probe(world, player, way);
    bool is_loose = sweep.body != BODY_NONE && world->bodies[sweep.body].kind == BODY_LOOSE;
    return sweep.hit && sweep.normal.y < WALKABLE_COSINE &&
           !(is_loose && way.y == 0 && sweep.normal.y < -WALKABLE_COSINE);
}

/* Either hanging where there is no ground to jump from, or hemmed in on every side. A body that the partner
 * holds is no ground, but can be taken away. */
static bool is_stuck(const Game *game, int index) {
    static const vec3s WAYS[] = {{{1, 0, 0}}, {{-1, 0, 0}}, {{0, 0, 1}}, {{0, 0, -1}}, {{0, 1, 0}}};
    const World *world = &game->world;
    const Player *player = &game->players[index];
    const Body *body = player_body(game, index);
    if (!player->alive || vec_distance(body->position, body->previous_position) > 1e-4f)
        return false;
    if (!player->grounded && !player->in_tractor) {
        BodyId under = probe(world, player->body, VEC_DOWN).body;
        return under == BODY_NONE || !world->bodies[under].held;
    }
    for (int i = 0; i < COUNT_OF(WAYS); i++)
        if (!is_barred(world, player->body, WAYS[i]))
            return false;
    return true;
}

static bool may_be_acted_on(const World *world, const Presence *loose) {
    const Body *body = &world->bodies[loose->body];
    if (body->held || body->was_pushed || body->recess_count > 0 || body->crossed != OPENING_NONE)
        return true;
    for (const Presence *other = world->presences;
         other < world->presences + world->presence_count && !body->asleep; other++) {
        const Body *actor = &world->bodies[other->body];
        float travel = vec_distance(actor->position, actor->previous_position);
        if (actor->kind == BODY_LOOSE || (actor->kind == BODY_MACHINE && travel == 0))
            continue;
        Bounds near = bounds_grow(other->bounds, ACTING_DISTANCE + travel);
        if (bounds_overlap(&near, &loose->bounds))
            return true;
    }
    return false;
}

static bool energy_may_change(const Game *game) {
    for (int i = 0; i < game->event_count; i++)
        if (game->events[i].type == EVENT_SPAWNED || game->events[i].type == EVENT_DISSOLVED ||
            game->events[i].type == EVENT_SPLASHED || game->events[i].type == EVENT_PORTAL_CLOSED ||
            game->events[i].type == EVENT_TURRET_BURNT || game->events[i].type == EVENT_DROPPED)
            return true;
    const World *world = &game->world;
    for (const Presence *presence = world->presences; presence < world->presences + world->presence_count;
         presence++)
        if (world->bodies[presence->body].kind == BODY_LOOSE && may_be_acted_on(world, presence))
            return true;
    return false;
}

/* Height counts from the lowest point of the level. */
static float loose_energy(const World *world) {
    float energy = 0;
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++)
        if (body->present && body->kind == BODY_LOOSE)
            energy += GRAVITY * (body->position.y - world->level->bounds.min.y) + body_kinetic_energy(body);
    return energy;
}

static Fault check_energy(Inspector *inspector, const Game *game) {
    float energy = loose_energy(&game->world);
    bool left_alone = !energy_may_change(game);
    if (!left_alone || !inspector->was_left_alone)
        inspector->energy = energy + world_spring_energy(&game->world);
    inspector->was_left_alone = left_alone;
    if (energy <= inspector->energy * (1 + INSPECTOR_ENERGY_RISE))
        return NO_FAULT;
    return (Fault){FAULT_ENERGY, ENTITY_NONE, energy / float_max(inspector->energy, FLOAT_TINY) - 1};
}

Fault inspector_check(Inspector *inspector, const Game *game) {
    for (BodyId id = 0; id < game->world.body_count; id++) {
        Fault fault = check_body(&game->world, id);
        if (fault.kind != FAULT_NONE)
            return fault;
    }
    for (int player = 0; player < game->player_count; player++) {
        inspector->wedged_ticks[player] = is_stuck(game, player) ? inspector->wedged_ticks[player] + 1 : 0;
        if (inspector->wedged_ticks[player] >= INSPECTOR_WEDGED_TICKS)
            return (Fault){FAULT_WEDGED, game->players[player].entity, 0};
    }
    return check_energy(inspector, game);
}
