#include "game/movement.h"

#include "base/trig.h"
#include "game/events.h"
#include "game/player.h"
#include "game/slide.h"
#include "game/tuning.h"
#include "game/view.h"
#include "physics/recess.h"
#include "physics/sweep.h"
#include "physics/tuning.h"

/* A tick's movement is cut into legs at each opening. */
#define MAX_LEGS 4

#define LANDING_REACH 0.01f
#define LEAVING_SPEED 0.1f
#define CRADLE_PROBE 0.05f

/* An opening whose facing has less of the vertical than this is on a wall. */
#define WALL_TILT 0.01f

static void leave_ground(Game *game, Player *player) {
    Body *body = body_of_player(game, player);
    body->velocity = vec_add(body->velocity, player->ground_velocity);
    body->ground = BODY_NONE;
    player->ground_velocity = VEC_ZERO;
    player->grounded = false;
}

static void cross(Game *game, Player *player, OpeningId id, vec3s arrival) {
    World *world = &game->world;
    Body *body = body_of_player(game, player);
    const Opening *entry = &world->openings[id];
    if (entry->through.basis.axis[1].y < LEVEL_COSINE)
        leave_ground(game, player);
    player->ground_velocity = vec_flush(basis_apply(&entry->through.basis, player->ground_velocity));
    world_cross(world, player->body, id);
    view_cross(player, body, &entry->through.basis, vec_sub(arrival, body->position));
    body->position = arrival;
    body_keep_exit_speed(body, &world->openings[entry->partner], PLAYER_LEAST_EXIT_SPEED);
    if (opening_faces_up(&world->openings[entry->partner]))
        leave_ground(game, player);
}

void movement_shove(Game *game, Player *player, vec3s offset, BodyId ignored) {
    Body *body = body_of_player(game, player);
    Slide slide = {.position = body->position,
                   .velocity = vec_flush(vec_scale(offset, TICKS_PER_SECOND)),
                   .seconds = TICK_SECONDS,
                   .ignored = ignored};
    for (int leg = 0; leg < MAX_LEGS && slide.seconds > 0; leg++) {
        slide_run(&game->world, player->body, &slide);
        body->position = slide.position;
        if (slide.crossed == OPENING_NONE)
            return;
        cross(game, player, slide.crossed, slide.arrival);
        slide.position = body->position;
        slide.velocity =
            vec_flush(basis_apply(&game->world.openings[slide.crossed].through.basis, slide.velocity));
    }
}

static vec3s after_falling(vec3s velocity, float seconds) {
    return vec_limit(vec_along(velocity, VEC_DOWN, GRAVITY * seconds), SPEED_LIMIT);
}

/* A flight moves at the velocity of its midpoint, which is exact. It ends with the velocity of the instant at
 * which it stops, so the rest of the tick runs under the far side's gravity and no energy is made. */
static void fly(Game *game, const Player *player, Slide *slide) {
    vec3s start = slide->velocity, middle = after_falling(start, slide->seconds / 2);
    float seconds = slide->seconds;
    slide->velocity = middle;
    slide_run(&game->world, player->body, slide);
    slide->velocity =
        vec_add(slide->velocity, vec_sub(after_falling(start, seconds - slide->seconds), middle));
}

static void travel(Game *game, Player *player) {
    Body *body = body_of_player(game, player);
    float seconds = TICK_SECONDS;
    for (int leg = 0; leg < MAX_LEGS && seconds > 0; leg++) {
        Slide slide = {.position = body->position,
                       .velocity = body->velocity,
                       .seconds = seconds,
                       .walking = player->grounded,
                       .pushes = true,
                       .ignored = BODY_NONE};
        if (player->grounded)
            player->eye_offset.y -= slide_with_step(&game->world, player->body, &slide);
        else
            fly(game, player, &slide);
        body->position = slide.position;
        body->velocity = vec_flush(vec_limit(slide.velocity, SPEED_LIMIT));
        body->impact = float_max(body->impact, player->grounded ? 0 : slide.impact);
        seconds = slide.seconds;
        if (slide.crossed != OPENING_NONE)
            cross(game, player, slide.crossed, slide.arrival);
    }
}

/* Between two steep faces there is nowhere to slide to, and the player must be able to jump out. */
static bool is_cradled(World *world, BodyId id) {
    Slide slide = {.position = world->bodies[id].position,
                   .velocity = VEC_DOWN,
                   .seconds = CRADLE_PROBE,
                   .ignored = BODY_NONE};
    slide_run(world, id, &slide);
    return slide.crossed == OPENING_NONE &&
           world->bodies[id].position.y - slide.position.y < CRADLE_PROBE / 10;
}

static bool gives_footing(World *world, BodyId id, const Sweep *sweep) {
    if (!sweep->hit || (sweep->normal.y < WALKABLE_COSINE && !is_cradled(world, id)))
        return false;
    const Body *ground = sweep->body == BODY_NONE ? NULL : &world->bodies[sweep->body];
    return !ground || ground->kind != BODY_LOOSE ||
           (!ground->held && vec_length(ground->velocity) < FOOTING_SPEED);
}

/* One who is walking keeps to the ground down steps and slopes. One who is not must be landing on it. */
void player_find_footing(Game *game, Player *player) {
    World *world = &game->world;
    Body *body = body_of_player(game, player);
    bool walking = player->grounded;
    BodyId old_ground = body->ground;
    vec3s own_velocity = body->velocity;
    leave_ground(game, player);
    if (!walking && body->velocity.y > SKIM_SPEED)
        return;
    float reach = walking ? STEP_HEIGHT + SWEEP_SKIN : LANDING_REACH;
    Sweep sweep = sweep_player(world, player->body, body->position, vec(0, -reach, 0), BODY_NONE);
    if (!gives_footing(world, player->body, &sweep))
        return;
    vec3s ground_velocity = VEC_ZERO;
    if (sweep.body != BODY_NONE && world->bodies[sweep.body].kind != BODY_PLAYER)
        ground_velocity = vec_flush(basis_unapply(&sweep.turn, world->bodies[sweep.body].velocity));
    vec3s relative =
        walking && sweep.body == old_ground ? own_velocity : vec_sub(body->velocity, ground_velocity);
    if (!walking && vec_dot(relative, sweep.normal) > LEAVING_SPEED)
        return;
    if (!walking)
        body->impact = float_max(body->impact, -relative.y);
    float drop = float_flush(reach * sweep.fraction);
    body->position.y -= drop;
    body->velocity = vec_flush(vec_level(relative));
    body->ground = sweep.body;
    player->eye_offset.y = float_flush(player->eye_offset.y + (drop > LANDING_REACH ? drop : 0));
    player->grounded = true;
    player->ground_normal = sweep.normal;
    player->ground_turn = sweep.body == BODY_NONE ? BASIS_IDENTITY : sweep.turn;
    player->ground_velocity = ground_velocity;
}

/* Crouching moves the centre, which must not take it through an opening unnoticed. */
static bool is_in_tilted_opening(const World *world, BodyId id) {
    const Presence *presence = &world->presences[id];
    Plane limits[MAX_TOUCHED];
    for (int i = presence_limits(world, presence, NULL, limits) - 1; i >= 0; i--)
        if (fabsf(limits[i].normal.y) > WALL_TILT && presence_depth_behind(presence, limits[i]) > SWEEP_SKIN)
            return true;
    return false;
}

/* The feet stay where they are, in the air too, so crouching adds nothing to a jump. */
static void set_crouch(Game *game, Player *player, bool crouched) {
    Body *body = body_of_player(game, player);
    if (crouched == player->crouched || is_in_tilted_opening(&game->world, player->body))
        return;
    Body changed = *body;
    changed.half.y = (crouched ? PLAYER_CROUCHED_HEIGHT : PLAYER_HEIGHT) / 2;
    float rise = changed.half.y - body->half.y;
    changed.position.y += rise;
    changed.previous_position.y += rise;
    if (!crouched && sweep_overlap(&game->world, &changed, player->body, ~0U).width <
                         sweep_overlap(&game->world, body, player->body, ~0U).width - SWEEP_SKIN / 4)
        return;
    *body = changed;
    player->crouched = crouched;
    player->eye_offset.y -= 2 * rise;
    player->previous_eye_reach.y -= rise;
}

/* Where the input points, level, with a length of at most 1. */
static vec3s wish_of(const Player *player, const PlayerInput *input) {
    vec3s ahead = vec(trig_sin(player->yaw), 0, -trig_cos(player->yaw));
    vec3s wish =
        vec_along(vec_scale(ahead, (float)input->forward), vec(-ahead.z, 0, ahead.x), (float)input->right);
    return vec_flush(vec_limit(vec_scale(wish, 1.0f / INPUT_FULL_MOVE), 1));
}

static vec3s walk(vec3s velocity, vec3s wish, float pace) {
    float speed = vec_length(velocity);
    velocity = vec_limit(velocity,
                         float_max(speed - float_max(speed, STOP_SPEED) * WALK_FRICTION * TICK_SECONDS, 0));
    float wished = vec_length(wish) * pace;
    vec3s way = vec_normalize(wish);
    float gain = float_clamp(wished - vec_dot(velocity, way), 0,
                             WALK_ACCELERATION * float_max(wished, STOP_SPEED) * TICK_SECONDS);
    return vec_limit(vec_along(velocity, way, gain), float_max(vec_length(velocity), pace));
}

static vec3s steer(vec3s velocity, vec3s wish) {
    vec3s level = vec_level(velocity);
    vec3s steered = vec_limit(vec_along(level, wish, AIR_ACCELERATION * TICK_SECONDS),
                              float_max(vec_length(level), WALK_SPEED));
    return vec_length_squared(wish) > 0 ? vec(steered.x, velocity.y, steered.z) : velocity;
}

static void ease_out_of_recess(Game *game, Player *player) {
    Body *body = body_of_player(game, player);
    if (body->recess_count == 0)
        return;
    movement_shove(game, player, vec_scale(recess_ease_velocity(body), TICK_SECONDS), BODY_NONE);
    recess_follow(&game->world, player->body);
}

void movement_run(Game *game, Player *player, const PlayerInput *input) {
    Body *body = body_of_player(game, player);
    set_crouch(game, player, input->crouch);
    ease_out_of_recess(game, player);
    if (player->grounded && input->jump) {
        body->velocity.y = sqrtf(2 * GRAVITY * JUMP_HEIGHT);
        leave_ground(game, player);
        game_report_body(game, EVENT_JUMPED, player->body, 0);
    }
    vec3s wish = wish_of(player, input);
    body->velocity =
        vec_flush(player->grounded ? walk(body->velocity, wish, player->crouched ? CROUCH_SPEED : WALK_SPEED)
                                   : steer(body->velocity, wish));
    travel(game, player);
    player_find_footing(game, player);
    recess_follow(&game->world, player->body);
}
