/* Light bridges. Each piece of the beam is a thin kinematic body. A piece beyond a moving link moves with the
 * link's drift, and carries what stands on it. */
#include "game/entity_class.h"
#include "game/systems/beam.h"
#include "game/systems/cargo.h"
#include "physics/portal/carrier.h"
#include "physics/portal/collider.h"

/* A player who is deeper than this in a new piece passes through it until clear, and is not thrown out. */
#define CAUGHT_DEPTH 0.1f

/* A shorter piece, as where a bridge meets an opening at a slant, is left out. */
#define MIN_LENGTH 0.02f

/* A piece that is traced again this near to its old line is the same piece, and has only moved. */
#define SAME_LINE_DISTANCE 0.25f
#define SAME_LINE_COSINE 0.99f

/* A dynamic body rests on a piece that has moved unless it is deeper in it than this. */
#define RESTING_DEPTH 0.04f

/* Returns the id of the first body. */
static BodyId add_bodies(Game *game, const Entity *entity, int count) {
    Body piece = {.type = BODY_KINEMATIC,
                  .surface = SURFACE_DARK,
                  .is_bridge = true,
                  .entity = entity_id(game, entity)};
    BodyId first = game->world.body_count;
    for (int i = 0; i < count; i++)
        world_add_body(&game->world, &piece);
    return first;
}

static void spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)def;
    entity->beam = beam_create(arena, game->capacity.bridge_pieces.granted);
    entity->body = add_bodies(game, entity, BRIDGE_BASE_PIECES);
}

static int late_body_count(const LevelCapacity *capacity) {
    return capacity->bridge_pieces.granted - BRIDGE_BASE_PIECES;
}

static void spawn_late(Game *game, Entity *entity) {
    entity->bridge.extra_bodies = add_bodies(game, entity, late_body_count(&game->capacity));
}

static BodyId piece_body(const Entity *entity, int index) {
    return index < BRIDGE_BASE_PIECES ? entity->body + index
                                      : entity->bridge.extra_bodies + index - BRIDGE_BASE_PIECES;
}

/* `depth` is how deep a dynamic body may be in the piece and still be borne by it. */
static void release_overlapping_bodies(World *world, BodyId piece, float depth) {
    FOR_EACH_MOVABLE_BODY (world, id) {
        Body *body = &world->bodies[id];
        if (!body_is_within(world, id, &world->colliders[piece], 0))
            continue;
        world_wake(world, id);
        if (body_is_within(world, id, &world->colliders[piece],
                           body->type == BODY_DYNAMIC ? -depth : -CAUGHT_DEPTH))
            body_ignore(body, piece);
    }
}

static bool is_on_same_line(const Collider *old, const Basis *basis, vec3s centre) {
    const vec3s *axis = old->pose.basis.axis;
    return vec_dot(axis[AXIS_FACING], basis->axis[AXIS_FACING]) > SAME_LINE_COSINE &&
           vec_dot(axis[AXIS_UP], basis->axis[AXIS_UP]) > SAME_LINE_COSINE &&
           vec_length(vec_reject(vec_sub(centre, old->pose.origin), axis[AXIS_FACING])) < SAME_LINE_DISTANCE;
}

static void place_piece(World *world, BodyId id, const BeamPiece *piece) {
    Body *body = &world->bodies[id];
    float length = piece ? vec_distance(piece->from, piece->to) : 0;
    if (!piece || length < MIN_LENGTH) {
        if (body->present)
            world_remove_body(world, id);
        return;
    }
    Basis basis = basis_facing(beam_piece_direction(piece), piece->up);
    vec3s centre = vec_flush(
        vec_along(vec_lerp(piece->from, piece->to, 0.5f), basis.axis[AXIS_UP], -BRIDGE_THICKNESS / 2));
    if (body->present && vec_distance(body->position, centre) == 0 && body->half_extents.z == length / 2)
        return;
    const bool has_moved =
        world->has_carriers && body->present && is_on_same_line(&world->colliders[id], &basis, centre);
    const Twist twist = body_twist(body);
    if (body->present)
        world_remove_body(world, id);
    body->half_extents = vec(BRIDGE_HALF_WIDTH, BRIDGE_THICKNESS / 2, length / 2);
    world_put_body(world, id, centre, quat_from_basis(&basis));
    if (has_moved) {
        body->velocity = twist_velocity_at(&twist, centre);
        body->angular_velocity = twist.angular;
    }
    release_overlapping_bodies(world, id, has_moved ? RESTING_DEPTH : 0);
}

/* The beam as a whole is like a rigid body that is at rest at the emitter and reaches through each link. */
static void follow_carriers(Game *game, Entity *entity) {
    World *world = &game->world;
    const Beam *beam = entity->beam;
    Twist twist = twist_at_rest(VEC_ZERO);
    for (int i = 1; i < beam->count; i++) {
        const Opening *entry = beam_piece_entry(world, beam, i);
        twist.linear = twist_velocity_at(&twist, beam->pieces[i - 1].to);
        twist.origin = beam->pieces[i - 1].to;
        twist = entry ? link_carry_twist(world, entry, twist) : twist_at_rest(twist.origin);
        const BodyId id = piece_body(entity, i);
        const Body *body = &world->bodies[id];
        if (!body->present)
            continue;
        const vec3s velocity =
            vec_clamp_length(twist_chord_velocity_at(&twist, body->position, TICK_SECONDS), SPEED_LIMIT);
        if (vec_length_squared(twist.angular) == 0 && vec_distance(velocity, body->velocity) > 0)
            cargo_take_along(world, id, body->velocity, velocity);
        world_swing_body(world, id, velocity, twist.angular);
    }
}

static void post_physics(Game *game, Entity *entity, const EntityDef *def) {
    beam_trace_from_emitter(&game->world, entity, def);
    for (int i = 0; i < entity->beam->capacity; i++)
        place_piece(&game->world, piece_body(entity, i),
                    i < entity->beam->count ? &entity->beam->pieces[i] : NULL);
}

const EntityClass bridge_class = {.needs = {.bodies = BRIDGE_BASE_PIECES},
                                  .follows = ENTITY_PORTAL,
                                  .spawn = spawn,
                                  .late_body_count = late_body_count,
                                  .spawn_late = spawn_late,
                                  .follow_carriers = follow_carriers,
                                  .post_physics = post_physics};
