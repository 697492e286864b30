/* Flying is only a camera: the player waits, and the game goes on as it would. Landing is a teleport. */
#include "app/pilot.h"
#include "desktop/workshop/workshop.h"

#define FLYING_SPEED 9.0f
#define HASTE 3.0f

/* A place is looked for this many steps to each side, and twice as many up and down. */
#define SEARCH_STEP 0.25f
#define SEARCH_STEPS 3

static int32_t in_steps(float value, int steps_per_unit) {
    return float_round(value * (float)steps_per_unit);
}

static bool try_place(Stage *stage, int player, vec3s foot, Angles angles) {
    Spot spot = {.looks = true,
                 .yaw = in_steps(angles.yaw, INPUT_STEPS_PER_DEGREE),
                 .pitch = in_steps(angles.pitch, INPUT_STEPS_PER_DEGREE)};
    for (int axis = 0; axis < 3; axis++)
        spot.steps[axis] = in_steps(foot.raw[axis], SPOT_STEPS_PER_METRE);
    return stage_teleport(stage, player, &spot);
}

/* Nearest first, and up before down. */
bool workshop_place_player(Workshop *workshop, int player, vec3s foot, Angles angles) {
    for (int reach = 0; reach <= 4 * SEARCH_STEPS; reach++)
        for (int i = 0; i < (2 * SEARCH_STEPS + 1) * (2 * SEARCH_STEPS + 1); i++) {
            int x = i % (2 * SEARCH_STEPS + 1) - SEARCH_STEPS, z = i / (2 * SEARCH_STEPS + 1) - SEARCH_STEPS;
            int y = reach - abs(x) - abs(z);
            for (int sign = 1; sign >= -1 && y >= 0 && y <= 2 * SEARCH_STEPS + 1; sign -= 2)
                if (try_place(workshop_stage(workshop), player,
                              vec_along(foot, vec((float)x, (float)(sign * y), (float)z), SEARCH_STEP),
                              angles))
                    return true;
        }
    return false;
}

void workshop_toggle_flight(Workshop *workshop) {
    Glider *glider = &workshop->glider;
    vec3s foot = vec_along(glider->camera.origin, VEC_DOWN, PLAYER_HEIGHT - PLAYER_EYE_BELOW_TOP);
    if (!glider->is_flying) {
        Angles angles = angles_towards(vec_negate(workshop->view.basis.axis[AXIS_FACING]));
        *glider = (Glider){true, angles, {basis_from_angles(angles), workshop->view.origin}};
        workshop_say(workshop, "Flying. Jump and crouch go up and down, Shift is faster, and F2 lands.");
    } else if (workshop_place_player(workshop, 0, foot, glider->angles)) {
        glider->is_flying = false;
        workshop_say(workshop, "Landed");
    } else {
        glider->is_flying = false;
        workshop_say(workshop, "There is no room to land there, so you are back where you stood.");
    }
    session_set_camera(workshop->shell->session, glider->is_flying ? &glider->camera : NULL);
}

static float axis_of(const Controls *controls, Action more, Action less) {
    return (float)(controls->held[more] - controls->held[less]);
}

/* As fast as the player's own view, and as inverted. */
static void turn(Angles *angles, const Controls *controls, const Settings *settings) {
    float degrees = PILOT_DEGREES_PER_COUNT * settings_number(settings, SETTING_MOUSE_SPEED);
    float down = settings_is_on(settings, SETTING_MOUSE_INVERSION) ? -controls->mouse_y : controls->mouse_y;
    angles->yaw = fmodf(angles->yaw + controls->mouse_x * degrees, 360);
    angles->pitch = float_clamp(angles->pitch - down * degrees, -90, 90);
}

void workshop_fly(Workshop *workshop, Controls *controls, float seconds) {
    Glider *glider = &workshop->glider;
    turn(&glider->angles, controls, session_settings(workshop->shell->session));
    glider->camera.basis = basis_from_angles(glider->angles);

    vec3s own_way = vec(axis_of(controls, ACTION_RIGHT, ACTION_LEFT), 0,
                        -axis_of(controls, ACTION_FORWARD, ACTION_BACKWARD));
    vec3s way = vec_along(basis_apply(&glider->camera.basis, own_way), VEC_UP,
                          axis_of(controls, ACTION_JUMP, ACTION_CROUCH));
    float speed = FLYING_SPEED * (SDL_GetModState() & KMOD_SHIFT ? HASTE : 1);
    Bounds all = workshop_stage(workshop)->game->level->bounds;
    all = bounds_grow(all, vec_distance(all.min, all.max));
    glider->camera.origin =
        bounds_nearest(&all, vec_along(glider->camera.origin, vec_limit(way, 1), speed * seconds));
    session_set_camera(workshop->shell->session, &glider->camera);

    Controls rest = {.scheme = controls->scheme};
    rest.presses[ACTION_PAUSE] = controls->presses[ACTION_PAUSE];
    rest.presses[ACTION_COLLISION_VIEW] = controls->presses[ACTION_COLLISION_VIEW];
    *controls = rest;
}
