/* Turns one player's controls, which come once a frame, into input for ticks. */
#pragma once

#include "app/controls.h"
#include "game/game.h"

/* What one count of the mouse turns the view by, at a sensitivity of 1. */
#define PILOT_DEGREES_PER_COUNT 0.08f

#define STICK_DEAD_ZONE 0.18f

typedef struct LookFeel {
    float sensitivity;
    bool inverted;
} LookFeel;

typedef struct LookSettings {
    LookFeel mouse, stick;
} LookSettings;

/* A zeroed Pilot is at rest. */
typedef struct Pilot {
    /* Turning that no tick has taken yet. Being a difference, it stays right when a crossing turns the
     * player. */
    float yaw_ahead, pitch_ahead;

    bool held[ACTION_COUNT];
    uint8_t presses[ACTION_COUNT]; /* that no tick has taken yet */
    Stick move;
} Pilot;

void pilot_read(Pilot *pilot, const Player *player, const Controls *controls, LookSettings look,
                float seconds);

/* Where the view points now, which may be ahead of the last tick. */
Angles pilot_angles(const Pilot *pilot, const Player *player);

PlayerInput pilot_take_input(Pilot *pilot, const Player *player);
