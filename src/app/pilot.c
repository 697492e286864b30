#include "app/pilot.h"

#include "base/trig.h"

#define STICK_YAW_SPEED 190.0f /* degrees a second */
#define STICK_PITCH_SPEED 120.0f

/* Presses beyond these are dropped, or a stalled game would go on acting long after the player had. */
#define MOST_WAITING_PRESSES 3

/* Rises from nothing at the edge of the dead zone. `eased` squares it, for fine aim near the centre. */
static Stick shape_stick(Stick stick, bool eased) {
    float reach = vec_length(vec(stick.x, stick.y, 0));
    if (reach <= STICK_DEAD_ZONE)
        return (Stick){0, 0};
    float amount = float_flush((float_min(reach, 1) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE));
    float scale = (eased ? amount * amount : amount) / reach;
    return (Stick){float_flush(stick.x * scale), float_flush(stick.y * scale)};
}

static float pitch_gain(LookFeel feel) {
    return feel.inverted ? -feel.sensitivity : feel.sensitivity;
}

static void turn(Pilot *pilot, const Player *player, const Controls *controls, LookSettings look,
                 float seconds) {
    Stick stick = shape_stick(controls->look, true);
    float right = controls->mouse_x * PILOT_DEGREES_PER_COUNT * look.mouse.sensitivity +
                  stick.x * STICK_YAW_SPEED * seconds * look.stick.sensitivity;
    float up = stick.y * STICK_PITCH_SPEED * seconds * pitch_gain(look.stick) -
               controls->mouse_y * PILOT_DEGREES_PER_COUNT * pitch_gain(look.mouse);
    pilot->yaw_ahead = trig_wrap(pilot->yaw_ahead + right);
    pilot->pitch_ahead = float_clamp(pilot->pitch_ahead + up, -90 - player->pitch, 90 - player->pitch);
}

void pilot_read(Pilot *pilot, const Player *player, const Controls *controls, LookSettings look,
                float seconds) {
    for (int action = 0; action < ACTION_COUNT; action++) {
        pilot->held[action] = controls->held[action];
        pilot->presses[action] =
            (uint8_t)int_min(pilot->presses[action] + controls->presses[action], MOST_WAITING_PRESSES);
    }
    pilot->move = shape_stick(controls->move, false);
    if (player->alive)
        turn(pilot, player, controls, look, seconds);
}

Angles pilot_angles(const Pilot *pilot, const Player *player) {
    return (Angles){.yaw = trig_wrap(player->yaw + pilot->yaw_ahead),
                    .pitch = float_clamp(player->pitch + pilot->pitch_ahead, -90, 90)};
}

static bool take_press(Pilot *pilot, Action action) {
    bool pressed = pilot->presses[action] > 0;
    pilot->presses[action] -= pressed;
    return pressed;
}

/* A tap that began and ended between two ticks still counts for one. */
static bool take_hold(Pilot *pilot, Action action) {
    bool tapped = pilot->presses[action] > 0;
    pilot->presses[action] = 0;
    return tapped || pilot->held[action];
}

static int32_t take_axis(Pilot *pilot, Action positive, Action negative, float stick) {
    int keys = take_hold(pilot, positive) - take_hold(pilot, negative);
    return float_round(float_clamp((float)keys + stick, -1, 1) * INPUT_FULL_MOVE);
}

/* Input holds whole steps. What is left of one waits for a later tick. */
static void take_look(Pilot *pilot, const Player *player, PlayerInput *input) {
    const float step = 1.0f / INPUT_STEPS_PER_DEGREE;
    if (fabsf(pilot->yaw_ahead) < step && fabsf(pilot->pitch_ahead) < step)
        return;
    Angles angles = pilot_angles(pilot, player);
    input->looks = true;
    input->yaw = float_round(angles.yaw * INPUT_STEPS_PER_DEGREE);
    input->pitch = float_round(angles.pitch * INPUT_STEPS_PER_DEGREE);
    pilot->yaw_ahead = float_flush(angles.yaw - (float)input->yaw / INPUT_STEPS_PER_DEGREE);
    pilot->pitch_ahead = float_flush(angles.pitch - (float)input->pitch / INPUT_STEPS_PER_DEGREE);
}

PlayerInput pilot_take_input(Pilot *pilot, const Player *player) {
    PlayerInput input = {0};
    take_look(pilot, player, &input);
    input.forward = take_axis(pilot, ACTION_FORWARD, ACTION_BACKWARD, pilot->move.y);
    input.right = take_axis(pilot, ACTION_RIGHT, ACTION_LEFT, pilot->move.x);
    input.crouch = take_hold(pilot, ACTION_CROUCH);
    input.jump = take_press(pilot, ACTION_JUMP);
    input.use = take_press(pilot, ACTION_USE);
    input.fire[PORTAL_BLUE] = take_press(pilot, ACTION_FIRE_BLUE);
    input.fire[PORTAL_ORANGE] = take_press(pilot, ACTION_FIRE_ORANGE);
    return input;
}
