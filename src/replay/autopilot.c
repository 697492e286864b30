#include "replay/autopilot.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"
#include "game/tuning.h"

#define ARRIVAL_RADIUS 0.1f

/* Coasting is good enough when it would end this near the goal. */
#define COAST_RADIUS 0.04f

/* Nearer than this the walker keeps its heading and eases off, or it would spin round the goal. */
#define CLOSE_RADIUS 0.3f

/* A goal that is this near the plane of the player's floor is on it. */
#define SAME_FLOOR_HEIGHT 0.3f

/* This near to being above or below its goal, the walker goes straight on. */
#define CORNER_RADIUS 0.6f

static vec3s to_own_frame(const Player *player, vec3s direction) {
    const Basis frame = floor_frame(player->up);
    return player_is_on_wall(player) ? vec_flush(basis_apply_inverse(&frame, direction)) : direction;
}

static void look(PlayerInput *input, float yaw, float pitch) {
    input->looks = true;
    input->yaw = float_round(yaw * INPUT_STEPS_PER_DEGREE);
    input->pitch = float_round(pitch * INPUT_STEPS_PER_DEGREE);
}

void autopilot_aim(const Game *game, int player, vec3s target, PlayerInput *input) {
    vec3s way =
        vec_sub(target, vec_add(player_body(game, player)->position, player_eye_from_centre(game, player)));
    if (game->paint.has_sticky) {
        const Basis frame =
            player_view_to_world(&game->players[player], game->players[player].lean, &BASIS_IDENTITY);
        way = vec_flush(basis_apply_inverse(&frame, way));
    }
    Angles angles = angles_towards(way);
    look(input, vec_length(vec_horizontal(way)) > 1e-3f ? angles.yaw : game->players[player].yaw,
         angles.pitch);
}

/* Friction is proportional to speed down to STOP_SPEED, and constant below it. */
static float coasting_distance(float speed) {
    float slow = float_min(speed, STOP_SPEED);
    return (speed - slow) / WALK_FRICTION + slow * slow / (2 * STOP_SPEED * WALK_FRICTION) -
           speed * TICK_SECONDS / 2;
}

/* `way` is in the player's own frame, and level in it. */
static bool arrive(const Game *game, int player, vec3s way, PlayerInput *input) {
    const Player *walker = &game->players[player];
    vec3s velocity = vec_horizontal(to_own_frame(walker, player_body(game, player)->velocity));
    float speed = vec_length(velocity), distance = vec_length(way);
    input->forward = input->right = 0;
    if (distance <= ARRIVAL_RADIUS && speed == 0)
        return true;
    float yaw = distance > CLOSE_RADIUS ? angles_towards(way).yaw : walker->yaw;
    look(input, yaw, walker->pitch);
    vec3s missing = vec_along(way, vec_normalize(velocity), -coasting_distance(speed));
    if (vec_length(missing) > COAST_RADIUS) {
        vec3s ahead = vec(trig_sin(yaw), 0, -trig_cos(yaw));
        vec3s wish = vec_scale(vec_clamp_length(vec_scale(missing, 1 / CLOSE_RADIUS), 1), INPUT_FULL_MOVE);
        input->forward = float_round(vec_dot(wish, ahead));
        input->right = float_round(vec_dot(wish, vec(-ahead.z, 0, ahead.x)));
    }
    return false;
}

bool autopilot_walk(const Game *game, int player, float x, float z, PlayerInput *input) {
    const Player *walker = &game->players[player];
    const vec3s foot = player_foot(game, player), up = walker->up;
    vec3s way = vec(x - foot.x, 0, z - foot.z);
    if (!player_is_on_wall(walker))
        return arrive(game, player, way, input);
    /* A slope or a ceiling has a point at that x and z. On a wall the player keeps their height. */
    way.y = fabsf(up.y) > WALL_TILT ? -vec_dot(way, up) / up.y : 0;
    return autopilot_walk_to(game, player, vec_add(foot, way), input);
}

bool autopilot_walk_to(const Game *game, int player, vec3s goal, PlayerInput *input) {
    const Player *walker = &game->players[player];
    const vec3s way = to_own_frame(walker, vec_sub(goal, player_foot(game, player)));
    if (fabsf(way.y) < SAME_FLOOR_HEIGHT)
        return arrive(game, player, vec_horizontal(way), input);
    /* The goal is round a corner, which a player who braked above or below it would never turn. */
    bool is_near = vec_length(vec_horizontal(way)) < CORNER_RADIUS;
    look(input, is_near ? walker->yaw : angles_towards(way).yaw, walker->pitch);
    input->forward = INPUT_FULL_MOVE;
    input->right = 0;
    return false;
}
