#include "game/player/player_view.h"

#include "base/math/trig.h"
#include "game/tuning.h"

/* An `up` with a smaller horizontal part than this is vertical. */
#define VERTICAL_SINE 2e-3f

vec3s floor_snap(vec3s up) {
    return vec_length(vec_horizontal(up)) < VERTICAL_SINE ? vec(0, float_sign(up.y), 0) : vec_normalize(up);
}

/* The rotation is about the cross product, and the half angle is that of the vectors' sum. */
Quat floor_turn(vec3s from, vec3s to) {
    const vec3s middle = vec_normalize(vec_add(from, to));
    if (vec_length(vec_add(from, to)) < VERTICAL_SINE / 2) {
        vec3s axis = fabsf(from.y) == 1 ? VEC_NORTH : vec_perpendicular(from);
        return (Quat){axis.x, axis.y, axis.z, 0};
    }
    const vec3s axis = vec_cross(from, middle);
    return quat_normalize((Quat){axis.x, axis.y, axis.z, vec_dot(from, middle)});
}

Basis floor_frame(vec3s up) {
    return up.y == 1 ? BASIS_IDENTITY : quat_to_basis(floor_turn(VEC_UP, up));
}

static bool is_identity(Quat turn) {
    return turn.x == 0 && turn.y == 0 && turn.z == 0;
}

static Basis on_floor(vec3s up, const Basis *own) {
    if (up.y == 1)
        return *own;
    const Basis frame = floor_frame(up);
    return basis_compose(&frame, own);
}

Basis player_view_to_world(const Player *player, Quat lean, const Basis *own) {
    const Basis settled = on_floor(player->up, own);
    if (is_identity(lean))
        return settled;
    const Basis lag = quat_to_basis(lean);
    return basis_compose(&lag, &settled);
}

Angles player_upright_angles(const Player *player) {
    const Angles own = {player->yaw, player->pitch, 0};
    if (!player_is_on_wall(player))
        return own;
    const Basis level = basis_from_angles(own), view = on_floor(player->up, &level);
    return basis_to_angles(&view);
}

static vec3s resting_eye(const Player *player, const Body *body) {
    return vec_scale(player->up, body->half_extents.y - PLAYER_EYE_BELOW_TOP);
}

/* In the player's own frame. */
static Basis view_basis(const Player *player) {
    return basis_from_angles((Angles){player->yaw, player->pitch + player->tilt, player->roll});
}

vec3s player_eye_from_centre(const Game *game, int player) {
    return vec_add(resting_eye(&game->players[player], player_body(game, player)),
                   game->players[player].eye_offset);
}

Transform player_eye(const Game *game, int player) {
    const Player *viewer = &game->players[player];
    const Basis view = view_basis(viewer);
    Transform centre = {player_view_to_world(viewer, viewer->lean, &view),
                        player_body(game, player)->position};
    return ray_carry(&game->world, &centre, player_eye_from_centre(game, player));
}

void player_view_set(Player *player, float yaw, float pitch) {
    yaw = float_flush(yaw >= 0 && yaw < 360 ? yaw : trig_wrap(yaw));
    yaw = yaw < 0 ? yaw + 360 : yaw;
    player->yaw = yaw < 360 ? yaw : 0;
    player->pitch = float_flush(float_clamp(pitch, -90, 90));
}

void player_look(Game *game, int player, const PlayerInput *input) {
    const int32_t whole_turn = 360 * INPUT_STEPS_PER_DEGREE;
    if (!input->looks || player >= game->player_count)
        return;
    int32_t yaw = (input->yaw % whole_turn + whole_turn) % whole_turn;
    player_view_set(&game->players[player], (float)yaw / INPUT_STEPS_PER_DEGREE,
                    (float)input->pitch / INPUT_STEPS_PER_DEGREE);
}

void player_view_begin_tick(Game *game, int index) {
    Player *player = &game->players[index];
    player->previous_roll = player->roll;
    player->previous_tilt = player->tilt;
    player->previous_lean = player->lean;
    player->previous_eye_from_centre = player_eye_from_centre(game, index);
}

static float ease_angle(float angle) {
    return float_approach(angle, 0,
                          float_clamp(fabsf(angle) * ROLL_EASE_SHARE, ROLL_EASE_MIN, ROLL_EASE_MAX));
}

static vec3s lean_axis(Quat lean) {
    return vec_scale(vec(lean.x, lean.y, lean.z), float_sign(lean.w));
}

static float lean_degrees(Quat lean) {
    return 2 * trig_atan2(vec_length(lean_axis(lean)), fabsf(lean.w));
}

bool player_view_lags_too_far(const Player *player, vec3s up) {
    const Quat lean = quat_compose(player->lean, quat_inverse(floor_turn(player->up, up)));
    return !is_identity(player->lean) && lean_degrees(quat_normalize(lean)) > LEAN_LIMIT;
}

/* Returns the share of the lean that is left. */
static float ease_lean(Player *player) {
    const float angle = lean_degrees(player->lean);
    player->lean_speed = float_min(player->lean_speed + LEAN_ACCELERATION,
                                   float_clamp(angle * LEAN_EASE_SHARE, LEAN_EASE_MIN, LEAN_EASE_MAX));
    const float left = angle - player->lean_speed;
    if (left <= 0) {
        player->lean = QUAT_IDENTITY;
        player->lean_speed = 0;
        return 0;
    }
    player->lean = quat_normalize(quat_from_axis_angle(vec_normalize(lean_axis(player->lean)), left));
    return left / angle;
}

/* How far the lean moves the eye, by swinging it about the feet. */
static vec3s lean_swing(const Player *player) {
    const float height = (player->crouched ? PLAYER_CROUCHED_HEIGHT : PLAYER_HEIGHT) - PLAYER_EYE_BELOW_TOP;
    const Basis lag = quat_to_basis(player->lean);
    return vec_scale(vec_sub(basis_apply(&lag, player->up), player->up), height);
}

static vec3s ease_offset(vec3s offset, float least_share) {
    const float length = vec_length(offset),
                left = float_max(length * (1 - EYE_EASE_SHARE) - EYE_EASE_MIN, length * least_share);
    return left > 0 ? vec_flush(vec_clamp_length(offset, left)) : VEC_ZERO;
}

void player_view_ease(Player *player) {
    player->roll = ease_angle(player->roll);
    player->tilt = ease_angle(player->tilt);
    if (is_identity(player->lean)) {
        player->eye_offset = ease_offset(player->eye_offset, 0);
        return;
    }
    /* Round a corner the eye goes in an arc, which clears the edge, and keeps step with the view. */
    const vec3s rest = vec_sub(player->eye_offset, lean_swing(player));
    const float share = ease_lean(player);
    player->eye_offset = vec_flush(vec_add(lean_swing(player), ease_offset(rest, share)));
}

/* Sets the angles that give `view`, which is in the player's own frame. */
static void set_view_basis(Player *player, const Basis *view) {
    Angles angles = basis_to_angles(view);
    /* Near the vertical, the same view needs less roll if it is described as pitched over the top. */
    if (fabsf(angles.roll) > 90 && fabsf(angles.pitch) > 90 - TILT_RANGE)
        angles = (Angles){angles.yaw + 180, 180 * float_sign(angles.pitch) - angles.pitch,
                          trig_wrap(angles.roll - 180)};
    player_view_set(player, angles.yaw, angles.pitch);
    player->previous_tilt = player->tilt = float_flush(angles.pitch - player->pitch);
    player->previous_roll = player->roll = float_flush(angles.roll);
}

static Quat lean_through(const Basis *turn, Quat lean) {
    const vec3s axis = vec_flush(basis_apply(turn, vec(lean.x, lean.y, lean.z)));
    return (Quat){axis.x, axis.y, axis.z, lean.w};
}

void player_view_cross(Player *player, const Body *body, const Basis *turn, vec3s shift) {
    vec3s eye = basis_apply(turn, vec_add(resting_eye(player, body), player->eye_offset));
    Basis own = view_basis(player), before = on_floor(player->up, &own), after = basis_compose(turn, &before);
    player->up = VEC_UP;
    player->eye_offset = vec_flush(vec_sub(vec_sub(eye, shift), resting_eye(player, body)));
    player->previous_eye_from_centre = vec_flush(basis_apply(turn, player->previous_eye_from_centre));
    player->lean = lean_through(turn, player->lean);
    player->previous_lean = lean_through(turn, player->previous_lean);
    set_view_basis(player, &after);
}

/* Parallel transport: the heading goes round the corner with the floor, and the lean takes that turn back. */
static void follow_corner(Player *player, vec3s up) {
    const Quat turn = floor_turn(player->up, up), back = quat_inverse(turn);
    const Basis rotation = quat_to_basis(turn), from = floor_frame(player->up), to = floor_frame(up);
    const vec3s heading = basis_apply(&from, vec(trig_sin(player->yaw), 0, -trig_cos(player->yaw)));
    const vec3s own = vec_flush(basis_apply_inverse(&to, basis_apply(&rotation, heading)));
    player_view_set(player, angles_towards(own).yaw, player->pitch);
    player->lean = quat_normalize(quat_compose(player->lean, back));
    player->previous_lean = quat_normalize(quat_compose(player->previous_lean, back));
}

void player_view_change_floor(Player *player, const Body *before, const Body *after, vec3s up,
                              ViewTurn turn) {
    const vec3s eye = vec_add(vec_sub(before->position, after->position),
                              vec_add(resting_eye(player, before), player->eye_offset));
    if (turn == VIEW_FOLLOWS) {
        follow_corner(player, up);
    } else if (vec_distance(player->up, up) > 0) {
        const Basis own = view_basis(player), view = on_floor(player->up, &own);
        const Basis frame = floor_frame(up), back = basis_inverse(&frame), kept = basis_compose(&back, &view);
        set_view_basis(player, &kept);
    }
    player->up = up;
    player->eye_offset = vec_flush(vec_sub(eye, resting_eye(player, after)));
}

/* An eye that lags far behind a turn may lose sight of the body behind an edge, and would be pulled past that
 * edge at a stroke. So it hurries once that is foreseen. */
static void hurry_past_edges(const Game *game, Player *player) {
    const Body *body = &game->world.bodies[player->body];
    const vec3s way = vec_flush(vec_scale(body->velocity, EYE_FORESIGHT_SECONDS));
    const float share = level_raycast(game->level, body->position, way, SURFACES_STOP_BODIES).face ? 0 : 1;
    for (int step = 0; step < EYE_HURRY_STEPS; step++) {
        const vec3s back = vec_along(vec_add(resting_eye(player, body), player->eye_offset), way, -share);
        const Ray ray = ray_make(vec_along(body->position, way, share), vec_normalize(back),
                                 vec_length(back) + EYE_CLEARANCE, SURFACES_STOP_BODIES, 0);
        RayPath path;
        ray_cast(&game->world, &ray, &path);
        if (!path.hit)
            return;
        player->eye_offset =
            vec_flush(vec_sub(player->eye_offset, vec_clamp_length(player->eye_offset, EYE_HURRY_STEP)));
    }
}

void player_view_keep_out_of_walls(const Game *game, Player *player) {
    const Body *body = &game->world.bodies[player->body];
    if (vec_length_squared(player->eye_offset) == 0 && !player_box_is_askew(player, body))
        return;
    if (!is_identity(player->lean))
        hurry_past_edges(game, player);
    vec3s eye = vec_add(resting_eye(player, body), player->eye_offset);
    Ray ray = ray_make(body->position, vec_normalize(eye), vec_length(eye) + EYE_CLEARANCE,
                       SURFACES_STOP_BODIES, 0);
    RayPath path;
    ray_cast(&game->world, &ray, &path);
    if (path.hit)
        player->eye_offset = vec_flush(vec_sub(
            vec_scale(ray.direction, float_max(path.length - EYE_CLEARANCE, 0)), resting_eye(player, body)));
}
