/* What a backend reads from one player's keys, mouse or pad during one drawn frame. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* One button may stand for several actions: the session heeds those that suit what is on screen. */
typedef enum Action {
    ACTION_FORWARD,
    ACTION_BACKWARD,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_JUMP,
    ACTION_CROUCH,
    ACTION_USE,
    ACTION_FIRE_BLUE,
    ACTION_FIRE_ORANGE,
    ACTION_RESTART,
    ACTION_COLLISION_VIEW,
    ACTION_PAUSE, /* opens the pause menu, and closes it */

    ACTION_MENU_UP,
    ACTION_MENU_DOWN,
    ACTION_MENU_LEFT,
    ACTION_MENU_RIGHT,
    ACTION_MENU_ACCEPT,
    ACTION_MENU_BACK,
    ACTION_MENU_CLICK, /* at the pointer */
    ACTION_COUNT
} Action;

/* From -1 to 1, with x to the right and y up. The session applies the dead zone. */
typedef struct Stick {
    float x, y;
} Stick;

typedef struct Controls {
    bool held[ACTION_COUNT];
    uint8_t presses[ACTION_COUNT]; /* since the last frame */

    Stick move, look;       /* either one also works the menus */
    float mouse_x, mouse_y; /* counts since the last frame, to the right and down */

    bool pointer_moved;
    float pointer_x, pointer_y; /* in pixels from the top left of the picture */
} Controls;
