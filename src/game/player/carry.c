#include "game/player/carry.h"

#include "game/entity_class.h"
#include "game/player/player_view.h"
#include "game/tuning.h"
#include "physics/portal/carrier.h"
#include "physics/query/route.h"

/* A carried body is steered to pass a rim by this much. */
#define RIM_CLEARANCE 0.08f

/* When a rim turns the route aside by more than this, the body heads for the opening, not for its place. */
#define DETOUR_DISTANCE 0.01f

static Route route_from(const Game *game, const Body *body, vec3s to) {
    RouteQuery query = {
        body->position,       to,
        HOLD_REACH,           vec_add(body->half_extents, vec_splat(RIM_CLEARANCE)),
        SURFACES_STOP_BODIES, .near_faces = &game->world.near_faces[body - game->world.bodies]};
    return route_find(&game->world, &query);
}

/* The velocity that moving links between the two give a held body whose holder stands still. */
static vec3s drift_from_holder(const Game *game, int player, const Body *body) {
    const World *world = &game->world;
    if (!world->has_carriers)
        return VEC_ZERO;
    Twist twist = twist_at_rest(player_body(game, player)->position);
    const Route route = route_from(game, body, twist.origin);
    for (int i = route.link_count - 1; i >= 0; i--)
        twist = link_carry_twist(world, &world->openings[world->openings[route.entries[i]].partner], twist);
    return twist_velocity_at(&twist, body->position);
}

void carry_drop(Game *game, int player) {
    BodyId id = game->players[player].holding;
    if (id == BODY_NONE)
        return;
    Body *body = &game->world.bodies[id];
    vec3s own_velocity = vec_add(player_body(game, player)->velocity, game->players[player].ground_velocity);
    body->held = false;
    body->velocity =
        vec_clamp_length(body->velocity, vec_length(own_velocity) +
                                             vec_length(drift_from_holder(game, player, body)) + THROW_SPEED);
    game->players[player].holding = BODY_NONE;
    game_emit_at_body(game, EVENT_DROPPED, id, 0);
}

static void take_from_hands(Game *game, BodyId id) {
    for (int player = 0; player < game->player_count; player++)
        if (game->players[player].holding == id)
            carry_drop(game, player);
}

void carry_destroy(Game *game, BodyId body, EventType how) {
    take_from_hands(game, body);
    game_emit_at_body(game, how, body, vec_length(game->world.bodies[body].velocity));
    world_remove_body(&game->world, body);
}

static void pick_up(Game *game, int player, BodyId id) {
    take_from_hands(game, id);
    Body *body = &game->world.bodies[id];
    body->held = true;
    const BodyId holder = game->players[player].body;
    Body before = *body;
    body->ignored_count = 0;
    body_ignore(body, holder);
    for (int i = 0; i < before.ignored_count; i++)
        body_ignore(body, before.ignored[i]);
    world_wake(&game->world, id);
    /* A held body never supports its holder. */
    if (player_body(game, player)->ground == id) {
        game->world.bodies[holder].ground = BODY_NONE;
        game->players[player].grounded = false;
    }
    game->players[player].holding = id;
    game->players[player].hold_strain_ticks = 0;
    game_emit_at_body(game, EVENT_PICKED_UP, id, 0);
}

static bool can_be_used(const Game *game, EntityId id) {
    BodyId body = game->entities[id].body;
    if (body != BODY_NONE)
        return game->world.bodies[body].type == BODY_DYNAMIC && game->world.bodies[body].present;
    return entity_class(&game->level->entities[id])->use != NULL;
}

/* By how much `path` misses a usable entity that can be reached from the path; or FLOAT_HUGE. */
static float miss_distance(const Game *game, const RayPath *path, EntityId id) {
    const Body *body =
        game->entities[id].body == BODY_NONE ? NULL : &game->world.bodies[game->entities[id].body];
    vec3s handle = body ? body->position : entity_top(&game->level->entities[id]);
    float least = FLOAT_HUGE, size = body ? body->half_extents.x : SWITCH_HALF_WIDTH;
    for (const RaySegment *segment = path->segments; segment < path->segments + path->count; segment++) {
        vec3s nearest = segment_closest_point(segment->from, segment->to, handle);
        float miss = vec_distance(nearest, handle) - size;
        if (miss > USE_FORGIVENESS || (segment == path->segments + path->count - 1 &&
                                       vec_distance(nearest, segment->to) < FLOAT_TINY * 1e3f))
            continue;
        RayPath between;
        ray_cast_between(&game->world, nearest, handle,
                         (Ray){.stops = SURFACES_STOP_BODIES, .ignored = BODY_NONE}, &between);
        if (!between.hit || (between.face && between.face->owner == id))
            least = float_min(least, miss);
    }
    return least;
}

EntityId carry_find_usable(const Game *game, int player) {
    Transform eye = player_eye(game, player);
    Ray ray = ray_from_view(&eye, USE_RANGE, SURFACES_STOP_BODIES, 1U << BODY_DYNAMIC);
    RayPath path;
    ray_cast(&game->world, &ray, &path);
    EntityId struck = path.body != BODY_NONE ? game->world.bodies[path.body].entity
                      : path.face            ? path.face->owner
                                             : ENTITY_NONE;
    if (struck != ENTITY_NONE && can_be_used(game, struck))
        return struck;
    EntityId nearest = ENTITY_NONE;
    float least = USE_FORGIVENESS;
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        float miss = can_be_used(game, id) ? miss_distance(game, &path, id) : FLOAT_HUGE;
        if (miss < least) {
            least = miss;
            nearest = id;
        }
    }
    return nearest;
}

void carry_use(Game *game, int player) {
    if (game->players[player].holding != BODY_NONE) {
        carry_drop(game, player);
        return;
    }
    EntityId id = carry_find_usable(game, player);
    if (id == ENTITY_NONE)
        game_emit_at_body(game, EVENT_USE_FAILED, game->players[player].body, 0);
    else if (game->entities[id].body != BODY_NONE)
        pick_up(game, player, game->entities[id].body);
    else
        entity_class(&game->level->entities[id])->use(game, &game->entities[id], &game->level->entities[id]);
}

static bool passes_through(const Game *game, int player, OpeningId opening) {
    if (game->players[player].holding == BODY_NONE)
        return false;
    Route route = route_from(game, &game->world.bodies[game->players[player].holding],
                             player_body(game, player)->position);
    for (int i = 0; i < route.link_count; i++)
        if (route.entries[i] == opening || route.entries[i] == game->world.openings[opening].partner)
            return true;
    return false;
}

void carry_drop_through(Game *game, OpeningId opening) {
    for (int player = 0; player < game->player_count; player++)
        if (passes_through(game, player, opening))
            carry_drop(game, player);
}

/* Where the held body belongs, and the rotation from the holder's directions to those there. */
static Transform hold_place(const Game *game, int player, const Body *body) {
    const Player *holder = &game->players[player];
    Transform eye = ray_carry(&game->world, &(Transform){BASIS_IDENTITY, player_body(game, player)->position},
                              player_eye_from_centre(game, player));
    Basis view = basis_from_angles((Angles){holder->yaw, float_max(holder->pitch, HOLD_LOWEST_PITCH), 0});
    view = player_view_to_world(holder, holder->lean, &view);
    Ray ray = ray_make(eye.origin, vec_negate(basis_apply(&eye.basis, view.axis[AXIS_FACING])), HOLD_DISTANCE,
                       SURFACES_STOP_BODIES, 0);
    RayPath path;
    ray_cast(&game->world, &ray, &path);
    Transform place = {basis_compose(&path.rotation, &eye.basis), ray_path_end(&path)};
    if (path.hit) {
        /* Against a wall the body is lowered as it comes nearer, to stay out of the holder's face. */
        vec3s down = player_is_on_wall(holder) ? basis_apply(&place.basis, vec_negate(holder->up)) : VEC_DOWN;
        vec3s sink = vec_scale(vec_reject(down, path.normal), (HOLD_DISTANCE - path.length) * 0.7f);
        vec3s shift = vec_along(sink, path.normal, body->half_extents.x);
        FaceHit blocked = level_raycast(game->level, place.origin, shift, SURFACES_STOP_BODIES);
        place.origin = vec_along(place.origin, shift, blocked.face ? blocked.fraction / 2 : 1);
    }
    return place;
}

/* The rotation that makes an aimed body face as `frame` does, by the shorter way. */
static vec3s facing_error(const Body *body, const Basis *frame) {
    Quat turn = quat_compose(quat_from_basis(frame), quat_inverse(body->rotation));
    return vec_scale(vec(turn.x, turn.y, turn.z), 4 * float_sign(turn.w));
}

/* The rotation that makes a cube square with `frame`, by whichever of its symmetries is nearest. */
static vec3s squaring_error(const Body *body, const Basis *frame) {
    Basis own = quat_to_basis(body->rotation);
    vec3s error = VEC_ZERO;
    for (int i = 0; i < 3 && body->shape == SHAPE_BOX; i++) {
        vec3s local = basis_apply_inverse(frame, own.axis[i]);
        int k = vec_largest_axis(vec_abs(local));
        error = vec_along(error, vec_cross(own.axis[i], frame->axis[k]), float_sign(local.raw[k]));
    }
    return error;
}

static void turn_in_hand(const Game *game, Body *body, const Basis *frame) {
    bool is_aimed = entity_traits[game->level->entities[body->entity].type].is_aimed;
    vec3s error = is_aimed ? facing_error(body, frame) : squaring_error(body, frame);
    vec3s change = vec_sub(vec_clamp_length(vec_flush(vec_scale(error, HOLD_TURN_GAIN)), HOLD_TURN_SPEED),
                           body->angular_velocity);
    body->angular_velocity = vec_flush(vec_add(
        body->angular_velocity, vec_clamp_length(vec_flush(change), HOLD_TURN_ACCELERATION * TICK_SECONDS)));
}

/* The velocity that keeps the body at `place`, which moves at `drift`. When the straight way there misses an
 * opening that it must pass, the body slides along the wall to the hole first. */
static vec3s wanted_velocity(const World *world, const Body *body, const Route *route, vec3s place,
                             vec3s drift) {
    if (route->link_count > 0) {
        const Opening *entry = &world->openings[route->entries[0]];
        vec3s facing = opening_facing(entry);
        if (vec_distance(segment_closest_point(body->position, place, route->gate), route->gate) >
            DETOUR_DISTANCE) {
            place = vec_along(route->gate, facing,
                              float_min(plane_distance(opening_plane(entry), place), -body->half_extents.x));
            drift = vec_scale(facing, float_min(vec_dot(drift, facing), 0));
        }
    }
    vec3s error = vec_along(vec_sub(place, body->position), drift, -TICK_SECONDS);
    return vec_add(drift, vec_clamp_length(vec_scale(error, HOLD_GAIN), HOLD_SPEED));
}

void carry_pull(Game *game, int player) {
    Player *holder = &game->players[player];
    if (holder->holding == BODY_NONE)
        return;
    Body *body = &game->world.bodies[holder->holding];
    Transform place = hold_place(game, player, body);
    Route route = route_from(game, body, place.origin);
    holder->hold_strain_ticks =
        route.length > HOLD_STRAIN_DISTANCE || !route.found ? holder->hold_strain_ticks + 1 : 0;
    if (holder->hold_strain_ticks > HOLD_STRAIN_TICKS) {
        carry_drop(game, player);
        return;
    }
    /* The body coasts while the route is lost, as when its place lies right in an opening's plane. */
    if (route.length > HOLD_REACH)
        return;
    place = transform_compose(&route.back, &place);
    vec3s drift =
        basis_apply(&place.basis, vec_add(player_body(game, player)->velocity, holder->ground_velocity));
    /* The holder has moved in this tick already, but the links have not. */
    const vec3s link_drift = drift_from_holder(game, player, body);
    place.origin = vec_along(place.origin, link_drift, TICK_SECONDS);
    drift = vec_add(drift, link_drift);
    vec3s change = vec_sub(wanted_velocity(&game->world, body, &route, place.origin, drift), body->velocity);
    body->velocity = vec_flush(vec_clamp_length(
        vec_add(body->velocity, vec_clamp_length(vec_flush(change), HOLD_ACCELERATION * TICK_SECONDS)),
        SPEED_LIMIT));
    Basis heading = basis_from_angles((Angles){holder->yaw, 0, 0});
    heading = player_view_to_world(holder, holder->lean, &heading);
    Basis frame = basis_compose(&place.basis, &heading);
    turn_in_hand(game, body, &frame);
}
