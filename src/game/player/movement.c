#include "game/player/movement.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"
#include "game/player/slide_move.h"
#include "game/player/swim.h"
#include "game/player/wall_walk.h"
#include "game/queries.h"
#include "game/systems/air_assist.h"
#include "game/systems/gel.h"
#include "game/tuning.h"
#include "physics/collision/overlap.h"
#include "physics/portal/carrier.h"
#include "physics/portal/eject.h"
#include "physics/query/sweep.h"
#include "physics/tuning.h"

/* A tick's movement is cut into legs at each opening. */
#define MAX_LEGS 4

#define LANDING_REACH 0.01f
#define LEAVING_SPEED 0.1f
#define CREASE_PROBE 0.05f
#define RAMP_MIN_SPEED (1.5f * WALK_SPEED)
#define MIN_EJECT_SHARE 0.1f
#define THROWING_SLOPE_COSINE 0.49f
#define RIM_CLEARING_SPEED 1.2f

/* The top of a free flight stays within this height for at most 21 ticks. */
#define STALL_HEIGHT 0.15f
#define STALL_TICKS 30

/* Sweeps the player's box towards their feet. */
static Sweep sweep_down(const Game *game, const Player *player, float distance) {
    return sweep_player(&game->world, player->body, game->world.bodies[player->body].position,
                        vec_scale(player->up, -distance), BODY_NONE);
}

/* Where the input points, along the player's floor, with a length of at most 1. */
static vec3s wish_direction(const Player *player, const PlayerInput *input) {
    vec3s ahead = vec(trig_sin(player->yaw), 0, -trig_cos(player->yaw));
    vec3s wish =
        vec_along(vec_scale(ahead, (float)input->forward), vec(-ahead.z, 0, ahead.x), (float)input->right);
    if (player_is_on_wall(player)) {
        const Basis frame = floor_frame(player->up);
        wish = basis_apply(&frame, wish);
    }
    return vec_flush(vec_clamp_length(vec_scale(wish, 1.0f / INPUT_FULL_MOVE), 1));
}

/* Friction, then acceleration along the wished direction, as in Quake's PM_Friction and PM_Accelerate. */
static vec3s accelerate_on_ground(vec3s velocity, vec3s wish, float max_speed) {
    float speed = vec_length(velocity);
    velocity = vec_clamp_length(
        velocity, float_max(speed - float_max(speed, STOP_SPEED) * WALK_FRICTION * TICK_SECONDS, 0));
    float wished = vec_length(wish) * max_speed;
    vec3s way = vec_normalize(wish);
    float gain = float_clamp(wished - vec_dot(velocity, way), 0,
                             WALK_ACCELERATION * float_max(wished, STOP_SPEED) * TICK_SECONDS);
    return vec_flush(
        vec_clamp_length(vec_along(velocity, way, gain), float_max(vec_length(velocity), max_speed)));
}

static vec3s accelerate_in_air(vec3s velocity, vec3s up, vec3s wish, float acceleration) {
    vec3s horizontal = vec_reject(velocity, up);
    vec3s steered = vec_clamp_length(vec_along(horizontal, wish, acceleration * TICK_SECONDS),
                                     float_max(vec_length(horizontal), WALK_SPEED));
    return vec_flush(vec_along(steered, up, vec_dot(velocity, up)));
}

static vec3s accelerate_on_speed_gel(vec3s velocity, vec3s wish) {
    vec3s way = vec_normalize(wish);
    float ahead = vec_dot(velocity, way), limit = SPEED_GEL_LIMIT * vec_length(wish);
    if (ahead < WALK_SPEED * vec_length(wish) - 0.01f || limit == 0)
        return accelerate_on_ground(velocity, wish, WALK_SPEED);
    vec3s across = vec_scale(vec_reject(velocity, way), 1 - SPEED_GEL_GRIP * TICK_SECONDS);
    ahead = float_approach(ahead, limit, SPEED_GEL_ACCELERATION * TICK_SECONDS);
    return vec_flush(
        vec_clamp_length(vec_along(across, way, ahead), float_max(vec_length(velocity), SPEED_GEL_LIMIT)));
}

/* A player on a wall keeps their `up`. */
static void lose_ground(Game *game, Player *player) {
    Body *body = body_of_player(game, player);
    body->velocity = vec_add(body->velocity, player->ground_velocity);
    body->ground = BODY_NONE;
    player->ground_velocity = VEC_ZERO;
    player->grounded = false;
}

void movement_leave_ground(Game *game, Player *player) {
    lose_ground(game, player);
    wall_walk_let_go(game, player);
}

/* A player who is thrown out of a slope also gets enough speed up it to clear the lower rim. The rim would
 * otherwise stop the throw, and the player would bob between two such portals for ever. */
static vec3s exit_velocity(const Opening *exit, const Body *body) {
    vec3s facing = opening_facing(exit);
    vec3s velocity = opening_exit_velocity(exit, body->velocity, body->half_extents, PLAYER_MIN_EXIT_SPEED);
    if (facing.y < THROWING_SLOPE_COSINE || opening_faces_up(exit) ||
        vec_distance(velocity, body->velocity) == 0)
        return velocity;
    vec3s uphill = vec_normalize(vec_reject(VEC_UP, facing));
    return vec_along(velocity, uphill, float_max(RIM_CLEARING_SPEED - vec_dot(velocity, uphill), 0));
}

/* Portal crossing for a player: takes the body, its velocity and the view to the far side. */
static void cross_portal(Game *game, Player *player, OpeningId id, vec3s arrival) {
    World *world = &game->world;
    Body *body = body_of_player(game, player);
    const Opening *entry = &world->openings[id];
    const vec3s up = basis_apply(&entry->through.basis, player->up);
    const bool was_grounded = player->grounded;
    if (up.y < HORIZONTAL_COSINE || link_is_moving(world, entry))
        lose_ground(game, player);
    player->ground_velocity = vec_flush(basis_apply(&entry->through.basis, player->ground_velocity));
    world_cross_portal(world, player->body, id);
    const vec3s mapped = body->position;
    player_view_cross(player, body, &entry->through.basis, vec_sub(arrival, mapped));
    body->position = arrival;
    if (wall_walk_cross(game, player, up, mapped)) {
        player->grounded = was_grounded;
        player->ground_normal = player->up;
        return;
    }
    overlaps_ignore_arrival(world, player->body);
    const Opening *exit = &world->openings[entry->partner];
    const vec3s carried = opening_velocity_at(world, exit, arrival);
    body->velocity = vec_sub(body->velocity, carried);
    body->velocity = exit_velocity(exit, body);
    bool rises = opening_faces_up(exit);
    player->bobbing = rises && opening_faces_up(entry) && body->velocity.y < BOBBING_SPEED;
    body->velocity = vec_add(body->velocity, carried);
    if (rises)
        movement_leave_ground(game, player);
}

void movement_shove(Game *game, Player *player, vec3s offset, BodyId ignored) {
    Body *body = body_of_player(game, player);
    SlideMove slide = {.position = body->position,
                       .velocity = vec_flush(vec_scale(offset, TICKS_PER_SECOND)),
                       .up = player->up,
                       .seconds = TICK_SECONDS,
                       .ignored = ignored};
    for (int leg = 0; leg < MAX_LEGS && slide.seconds > 0; leg++) {
        slide_move(&game->world, player->body, &slide);
        body->position = slide.position;
        if (slide.crossed == OPENING_NONE)
            return;
        cross_portal(game, player, slide.crossed, slide.arrival);
        slide.position = body->position;
        slide.up = player->up;
        slide.velocity =
            vec_flush(basis_apply(&game->world.openings[slide.crossed].through.basis, slide.velocity));
    }
}

static vec3s after_falling(vec3s velocity, vec3s up, float seconds) {
    return vec_clamp_length(vec_along(velocity, up, -GRAVITY * seconds), SPEED_LIMIT);
}

/* A falling player who presses against a wall may be stopped by the top of a lip that the wall keeps them
 * off. This lets them fall on, or they would hang there with no ground under them. */
static void slip_off_lip(Game *game, const Player *player, SlideMove *slide, const SlideMove *start) {
    float rising = vec_dot(start->velocity, start->up);
    if (slide->crossed != OPENING_NONE || rising >= 0 ||
        vec_dot(vec_sub(slide->position, start->position), start->up) != 0)
        return;
    vec3s drop = vec_scale(start->up, rising * start->seconds);
    Sweep sweep = sweep_player(&game->world, player->body, slide->position, drop, BODY_NONE);
    if (sweep.hit || sweep.crossed != OPENING_NONE)
        return;
    slide->position = vec_flush(vec_add(slide->position, drop));
    slide->velocity = vec_along(vec_reject(slide->velocity, start->up), start->up, rising);
}

/* Midpoint integration, which is exact under constant gravity. The move ends with the velocity of the instant
 * at which it stops, so the rest of the tick runs under the far side's gravity and no energy is made. */
static void move_in_air(Game *game, const Player *player, SlideMove *slide) {
    vec3s start = slide->velocity, middle = after_falling(start, slide->up, slide->seconds / 2);
    slide->velocity = middle;
    const SlideMove before = *slide;
    slide_move(&game->world, player->body, slide);
    slip_off_lip(game, player, slide, &before);
    slide->velocity = vec_add(
        slide->velocity, vec_sub(after_falling(start, slide->up, before.seconds - slide->seconds), middle));
}

static void note_impact(Body *body, float speed, vec3s normal) {
    body->impact_normal = speed > body->impact_speed ? normal : body->impact_normal;
    body->impact_speed = float_max(body->impact_speed, speed);
}

/* The move finds the openings where they were, so it can reach one that is drawing away faster. */
static bool is_outrun_by(const World *world, const Player *player, const Opening *entry) {
    const Body *body = &world->bodies[player->body];
    const vec3s velocity = vec_add(body->velocity, player->ground_velocity);
    return opening_is_moving(world, entry) &&
           vec_dot(vec_sub(velocity, opening_velocity_at(world, entry, body->position)),
                   opening_facing(entry)) >= 0;
}

/* What is left of the move after a crossing is relative to the exit, which the player rides for this tick. */
static void move_through_openings(Game *game, Player *player) {
    const World *world = &game->world;
    Body *body = body_of_player(game, player);
    vec3s carried = VEC_ZERO;
    float seconds = TICK_SECONDS;
    for (int leg = 0; leg < MAX_LEGS && seconds > 0; leg++) {
        SlideMove slide = {.position = body->position,
                           .velocity = vec_sub(body->velocity, carried),
                           .up = player->up,
                           .seconds = seconds,
                           .walking = player->grounded,
                           .pushes = true,
                           .ignored = BODY_NONE};
        if (player->grounded)
            player->eye_offset = vec_along(player->eye_offset, player->up,
                                           -slide_move_with_step(&game->world, player->body, &slide));
        else if (player->in_tractor || player->swimming)
            slide_move(&game->world, player->body, &slide);
        else
            move_in_air(game, player, &slide);
        body->position = slide.position;
        body->velocity = vec_flush(vec_clamp_length(vec_add(slide.velocity, carried), SPEED_LIMIT));
        note_impact(body, slide.impact, slide.impact_normal);
        seconds = slide.seconds;
        if (slide.crossed == OPENING_NONE || is_outrun_by(world, player, &world->openings[slide.crossed]))
            return;
        cross_portal(game, player, slide.crossed, slide.arrival);
        carried = opening_velocity_at(world, &world->openings[world->openings[slide.crossed].partner],
                                      body->position);
    }
}

/* A V-shaped crease between two steep faces counts as ground, so that the player can jump out of it. */
static bool is_in_crease(World *world, const Player *player) {
    const vec3s start = world->bodies[player->body].position;
    SlideMove slide = {.position = start,
                       .velocity = vec_negate(player->up),
                       .up = player->up,
                       .seconds = CREASE_PROBE,
                       .ignored = BODY_NONE};
    slide_move(world, player->body, &slide);
    return slide.crossed == OPENING_NONE &&
           vec_dot(vec_sub(start, slide.position), player->up) < CREASE_PROBE / 10;
}

static bool is_ground(World *world, const Player *player, const Sweep *sweep) {
    if (!sweep->hit || (vec_dot(sweep->normal, player->up) < WALKABLE_COSINE && !is_in_crease(world, player)))
        return false;
    const Body *ground = sweep->body == BODY_NONE ? NULL : &world->bodies[sweep->body];
    return !ground || ground->type != BODY_DYNAMIC ||
           (!ground->held && vec_length(ground->velocity) < GROUND_BODY_MAX_SPEED);
}

/* A run up a ramp at more than walking pace goes on into the air, where the ground stops rising as fast. */
static bool leaves_ramp(Game *game, Player *player) {
    Body *body = body_of_player(game, player);
    vec3s run = vec_reject(body->velocity, player->up), normal = player->ground_normal;
    float flatness = vec_dot(normal, player->up);
    float climb = flatness < WALKABLE_COSINE ? 0 : -vec_dot(run, normal) / flatness;
    if (!player->grounded || climb < SKIM_SPEED || vec_length(run) < RAMP_MIN_SPEED)
        return false;
    vec3s velocity = vec_along(run, player->up, climb);
    Sweep sweep = sweep_down(game, player, LANDING_REACH);
    if (sweep.hit && vec_dot(velocity, sweep.normal) < SKIM_SPEED)
        return false;
    body->velocity = velocity;
    movement_leave_ground(game, player);
    return true;
}

/* A walking player snaps to the ground down steps and slopes. An airborne one must be landing on it. */
void movement_find_ground(Game *game, Player *player) {
    World *world = &game->world;
    Body *body = body_of_player(game, player);
    bool walking = player->grounded;
    BodyId old_ground = body->ground;
    vec3s own_velocity = body->velocity;
    lose_ground(game, player);
    if (!walking && vec_dot(body->velocity, player->up) > SKIM_SPEED)
        return;
    float reach = walking ? STEP_HEIGHT + SWEEP_SKIN : LANDING_REACH;
    Sweep sweep = sweep_down(game, player, reach);
    if (!is_ground(world, player, &sweep))
        return;
    vec3s ground_velocity = VEC_ZERO;
    if (sweep.body != BODY_NONE && world->bodies[sweep.body].type != BODY_CHARACTER)
        ground_velocity =
            vec_flush(basis_apply_inverse(&sweep.link_rotation, world->bodies[sweep.body].velocity));
    ground_velocity = vec_add(ground_velocity, sweep.drift);
    vec3s relative =
        walking && sweep.body == old_ground ? own_velocity : vec_sub(body->velocity, ground_velocity);
    /* A crease counts as flat ground, since moving off one side only leads into the other. */
    vec3s support = vec_dot(sweep.normal, player->up) < WALKABLE_COSINE ? player->up : sweep.normal;
    /* A stalled player lands whatever their velocity says, since something keeps them from leaving. */
    if (!walking && player->stall_ticks < STALL_TICKS && vec_dot(relative, support) > LEAVING_SPEED)
        return;
    if (!walking)
        note_impact(body, -vec_dot(relative, sweep.normal), sweep.normal);
    float drop = float_flush(reach * sweep.fraction);
    body->position = vec_along(body->position, player->up, -drop);
    body->velocity = vec_flush(vec_reject(relative, player->up));
    body->ground = sweep.body;
    player->eye_offset =
        vec_flush(vec_along(player->eye_offset, player->up, drop > LANDING_REACH ? drop : 0));
    player->grounded = true;
    player->bobbing = false;
    player->ground_normal = sweep.normal;
    player->ground_rotation = sweep.body == BODY_NONE ? BASIS_IDENTITY : sweep.link_rotation;
    player->ground_velocity = ground_velocity;
    player->ground_entry = sweep.is_beyond ? sweep.entry : OPENING_NONE;
}

/* Crouching moves the centre, which must not take it through an opening unnoticed. */
static bool stays_before_openings(const World *world, BodyId id, vec3s up, vec3s centre) {
    Plane planes[MAX_TOUCHED_OPENINGS];
    for (int i = collider_clip_planes(world, &world->colliders[id], NULL, planes) - 1; i >= 0; i--)
        if (fabsf(vec_dot(planes[i].normal, up)) > WALL_TILT &&
            plane_distance(planes[i], centre) < SWEEP_SKIN)
            return false;
    return true;
}

/* The level and other bodies are tested separately, or being deep in a body would excuse getting into rock. A
 * face is no obstacle to a box whose centre is behind it, so the centre must not pass one. */
static bool has_room(const World *world, BodyId id, const Body *shape) {
    vec3s centre = world->bodies[id].position;
    if (level_raycast(world->level, centre, vec_sub(shape->position, centre), SURFACES_STOP_BODIES).face)
        return false;
    const unsigned obstacles[] = {OVERLAP_LEVEL, ~OVERLAP_LEVEL};
    for (int i = 0; i < COUNT_OF(obstacles); i++)
        if (sweep_overlap(world, shape, id, obstacles[i]).separation <
            sweep_overlap(world, &world->bodies[id], id, obstacles[i]).separation - SWEEP_SKIN / 4)
            return false;
    return true;
}

/* The feet stay where they are, in the air too, so crouching adds nothing to a jump. */
static void set_crouch(Game *game, Player *player, bool crouched) {
    Body *body = body_of_player(game, player);
    if (crouched == player->crouched || player_box_is_askew(player, body))
        return;
    Body changed = *body;
    changed.half_extents.y = (crouched ? PLAYER_CROUCHED_HEIGHT : PLAYER_HEIGHT) / 2;
    float rise = changed.half_extents.y - body->half_extents.y;
    changed.position = vec_along(changed.position, player->up, rise);
    changed.previous_position = vec_along(changed.previous_position, player->up, rise);
    /* A lower box needs room only for its portal image, which moves in a tilted opening. */
    bool needs_room = !crouched || game->world.colliders[player->body].touched_count > 0;
    if (!stays_before_openings(&game->world, player->body, player->up, changed.position) ||
        (needs_room && !has_room(&game->world, player->body, &changed)))
        return;
    *body = changed;
    player->crouched = crouched;
    player->eye_offset = vec_along(player->eye_offset, player->up, -2 * rise);
    player->previous_eye_from_centre = vec_along(player->previous_eye_from_centre, player->up, -rise);
}

/* Moves a player whom the level walls into an eject volume to the nearest place with room, crouched if need
 * be. The eye stays where it was, and eases after the body. */
static void move_to_nearest_room(Game *game, Player *player) {
    Body *body = body_of_player(game, player), placed = *body;
    /* The eject volumes must not count in the search, or they would hide a flap that the player is in. */
    body->eject_count = 0;
    if (!sweep_find_room(&game->world, player->body, &placed)) {
        body->eject_count = placed.eject_count;
        return;
    }
    vec3s shift = vec_sub(placed.position, body->position);
    vec3s eye_shift = vec_along(shift, player->up, placed.half_extents.y - body->half_extents.y);
    player->eye_offset = vec_flush(vec_sub(player->eye_offset, eye_shift));
    player->crouched |= placed.half_extents.y < body->half_extents.y;
    *body = placed;
    overlaps_ignore_arrival(&game->world, player->body);
    movement_leave_ground(game, player);
}

/* Something may stand nearer to a portal than a player is wide, so that one who is left there when the portal
 * goes would be walled in. The player passes through a kinematic body until clear of it, and is moved round
 * rock. */
static void eject_from_closed_portal(Game *game, Player *player) {
    Body *body = body_of_player(game, player);
    if (body->eject_count == 0)
        return;
    vec3s start = body->position, way = vec_flush(vec_scale(eject_velocity(body), TICK_SECONDS));
    movement_shove(game, player, way, BODY_NONE);
    if (vec_dot(vec_sub(body->position, start), way) < MIN_EJECT_SHARE * vec_length_squared(way)) {
        BodyId blocker = sweep_player(&game->world, player->body, body->position, way, BODY_NONE).body;
        if (blocker == BODY_NONE) {
            move_to_nearest_room(game, player);
        } else if (game->world.bodies[blocker].type == BODY_KINEMATIC) {
            body_ignore(body, blocker);
            movement_shove(game, player, way, BODY_NONE);
        }
    }
    eject_update(&game->world, player->body);
}

/* The sill of an opening has no paint, and must not brake a run on speed gel. */
static Gel gel_underfoot(const Game *game, const Player *player) {
    if (!player->grounded)
        return GEL_NONE;
    bool on_sill = player->ground_gel == GEL_SPEED && game->world.colliders[player->body].touched_count > 0;
    return on_sill ? GEL_SPEED : gel_touched(game, player->body, player->ground_normal);
}

static void jump(Game *game, Player *player, Gel gel) {
    Body *body = body_of_player(game, player);
    body->velocity =
        vec_along(vec_reject(body->velocity, player->up), player->up, sqrtf(2 * GRAVITY * JUMP_HEIGHT));
    if (gel == GEL_BOUNCE && !player->crouched)
        gel_bounce(game, player->body, player->ground_normal, 0);
    movement_leave_ground(game, player);
    game_emit_at_body(game, EVENT_JUMPED, player->body, 0);
}

/* Whether something other than ground keeps a player from falling, as when a laser shoves them back up a
 * steep face. A stalled player may jump. A partner's held body does not count, or two players could lift each
 * other. */
static bool is_stalled(Game *game, Player *player) {
    float height = vec_dot(body_of_player(game, player)->position, player->up);
    if (player->grounded || player->in_tractor || player->swimming ||
        fabsf(height - player->stall_height) > STALL_HEIGHT) {
        player->stall_height = height;
        player->stall_ticks = 0;
    }
    player->stall_ticks = int_min(player->stall_ticks + 1, STALL_TICKS);
    if (player->stall_ticks < STALL_TICKS)
        return false;
    BodyId under = sweep_down(game, player, STALL_HEIGHT).body;
    return under == BODY_NONE || !game->world.bodies[under].held;
}

/* A player who steers is not drawn to the beam's axis, and so can get out. Crouching lets go. */
static void ride_tractor(Game *game, Player *player, vec3s wish, bool lets_go) {
    Body *body = body_of_player(game, player);
    vec3s steering = vec_scale(wish, TRACTOR_STEERING), velocity = vec_sub(body->velocity, steering);
    player->in_tractor = !lets_go && tractor_steer(game, body->position, PLAYER_HALF_WIDTH,
                                                   vec_length_squared(wish) == 0, &velocity);
    if (player->in_tractor) {
        movement_leave_ground(game, player);
        body->velocity = vec_flush(vec_add(velocity, steering));
    }
}

static void steer_in_air(Game *game, Player *player, vec3s wish) {
    Body *body = body_of_player(game, player);
    if (player->in_tractor || player->swimming || game->entities[player->entity].guided)
        return;
    if (vec_length_squared(wish) > 0) {
        body->velocity = accelerate_in_air(body->velocity, player->up, wish,
                                           player->bobbing ? BOBBING_ACCELERATION : AIR_ACCELERATION);
    } else if (body->velocity.y < 0) {
        vec3s gaze = vec_negate(basis_from_angles((Angles){player->yaw, player->pitch, 0}).axis[AXIS_FACING]);
        air_assist_funnel(game, player->body, &gaze);
    }
}

static void bounce_off_gel(Game *game, Player *player) {
    const Body *body = body_of_player(game, player);
    if (body->impact_speed <= BOUNCE_MIN_IMPACT || player->crouched || body->crossed != OPENING_NONE ||
        gel_touched(game, player->body, body->impact_normal) != GEL_BOUNCE)
        return;
    movement_leave_ground(game, player);
    gel_bounce(game, player->body, body->impact_normal, body->impact_speed);
}

void movement_run(Game *game, Player *player, const PlayerInput *input) {
    Body *body = body_of_player(game, player);
    player->ground_entry = OPENING_NONE;
    const bool ducks =
        player_is_on_wall(player) && wall_walk_must_duck(game, player, wish_direction(player, input));
    set_crouch(game, player, (input->crouch || ducks) && !player->swimming);
    eject_from_closed_portal(game, player);
    vec3s wish = wish_direction(player, input);
    ride_tractor(game, player, wish, input->crouch);
    swim_steer(game, player, wish);
    if (player->swimming)
        movement_leave_ground(game, player);
    Gel gel = player->ground_gel = gel_underfoot(game, player);
    if ((is_stalled(game, player) || player->grounded) && input->jump)
        jump(game, player, gel);
    if (!player->grounded)
        steer_in_air(game, player, wish);
    else if (gel == GEL_SPEED && !player->crouched)
        body->velocity = accelerate_on_speed_gel(body->velocity, wish);
    else
        body->velocity = accelerate_on_ground(body->velocity, wish,
                                              (player->crouched ? CROUCH_SPEED : WALK_SPEED) *
                                                  swim_wading_share(game, player));
    move_through_openings(game, player);
    if (!player->in_tractor && !swim_is_borne(game, player) && !leaves_ramp(game, player))
        movement_find_ground(game, player);
    if (wall_walk_update(game, player, wish))
        movement_find_ground(game, player);
    bounce_off_gel(game, player);
    eject_update(&game->world, player->body);
}
