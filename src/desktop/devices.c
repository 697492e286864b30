#include "desktop/devices.h"

#include "base/scalar.h"

#define AXIS_RANGE 32767.0f

/* A trigger lets go later than it takes hold, so that a trembling finger fires once. */
#define TRIGGER_PULLED 0.45f
#define TRIGGER_RELEASED 0.3f

typedef enum Source { SOURCE_KEY, SOURCE_MOUSE, SOURCE_BUTTON, SOURCE_TRIGGER } Source;

typedef struct Binding {
    Source source;
    int code;
    Action in_game, in_menu; /* either may be NO_ACTION */
} Binding;

#define NO_ACTION ACTION_COUNT

/* Keys go by their place, not their letter, so that W, A, S and D lie together on any layout. */
static const Binding bindings[] = {
    {SOURCE_KEY, SDL_SCANCODE_W, ACTION_FORWARD, ACTION_MENU_UP},
    {SOURCE_KEY, SDL_SCANCODE_S, ACTION_BACKWARD, ACTION_MENU_DOWN},
    {SOURCE_KEY, SDL_SCANCODE_A, ACTION_LEFT, ACTION_MENU_LEFT},
    {SOURCE_KEY, SDL_SCANCODE_D, ACTION_RIGHT, ACTION_MENU_RIGHT},
    {SOURCE_KEY, SDL_SCANCODE_UP, ACTION_FORWARD, ACTION_MENU_UP},
    {SOURCE_KEY, SDL_SCANCODE_DOWN, ACTION_BACKWARD, ACTION_MENU_DOWN},
    {SOURCE_KEY, SDL_SCANCODE_LEFT, ACTION_LEFT, ACTION_MENU_LEFT},
    {SOURCE_KEY, SDL_SCANCODE_RIGHT, ACTION_RIGHT, ACTION_MENU_RIGHT},
    {SOURCE_KEY, SDL_SCANCODE_SPACE, ACTION_JUMP, ACTION_MENU_ACCEPT},
    {SOURCE_KEY, SDL_SCANCODE_LCTRL, ACTION_CROUCH, NO_ACTION},
    {SOURCE_KEY, SDL_SCANCODE_RCTRL, ACTION_CROUCH, NO_ACTION},
    {SOURCE_KEY, SDL_SCANCODE_C, ACTION_CROUCH, NO_ACTION},
    {SOURCE_KEY, SDL_SCANCODE_E, ACTION_USE, ACTION_MENU_ACCEPT},
    {SOURCE_KEY, SDL_SCANCODE_R, ACTION_RESTART, NO_ACTION},
    {SOURCE_KEY, SDL_SCANCODE_F3, ACTION_COLLISION_VIEW, NO_ACTION},
    {SOURCE_KEY, SDL_SCANCODE_ESCAPE, ACTION_PAUSE, ACTION_MENU_BACK},
    {SOURCE_KEY, SDL_SCANCODE_RETURN, NO_ACTION, ACTION_MENU_ACCEPT},
    {SOURCE_KEY, SDL_SCANCODE_KP_ENTER, NO_ACTION, ACTION_MENU_ACCEPT},
    {SOURCE_KEY, SDL_SCANCODE_BACKSPACE, NO_ACTION, ACTION_MENU_BACK},
    {SOURCE_MOUSE, SDL_BUTTON_LEFT, ACTION_FIRE_BLUE, ACTION_MENU_CLICK},
    {SOURCE_MOUSE, SDL_BUTTON_RIGHT, ACTION_FIRE_ORANGE, ACTION_MENU_BACK},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_A, ACTION_JUMP, ACTION_MENU_ACCEPT},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_B, ACTION_CROUCH, ACTION_MENU_BACK},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_X, ACTION_USE, NO_ACTION},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_BACK, ACTION_RESTART, NO_ACTION},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_START, ACTION_PAUSE, NO_ACTION},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, ACTION_FIRE_BLUE, NO_ACTION},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, ACTION_FIRE_ORANGE, NO_ACTION},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_UP, ACTION_FORWARD, ACTION_MENU_UP},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_DOWN, ACTION_BACKWARD, ACTION_MENU_DOWN},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_LEFT, ACTION_LEFT, ACTION_MENU_LEFT},
    {SOURCE_BUTTON, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, ACTION_RIGHT, ACTION_MENU_RIGHT},
    {SOURCE_TRIGGER, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, ACTION_FIRE_BLUE, NO_ACTION},
    {SOURCE_TRIGGER, SDL_CONTROLLER_AXIS_TRIGGERLEFT, ACTION_FIRE_ORANGE, NO_ACTION},
};
_Static_assert(COUNT_OF(bindings) <= DEVICES_MAX_BINDINGS, "every binding needs a place in Devices.down");

static void count_presses(Devices *devices, Action action, int count) {
    if (action != NO_ACTION)
        devices->controls.presses[action] =
            (uint8_t)int_min(devices->controls.presses[action] + count, UINT8_MAX);
}

static void set_down(Devices *devices, Source source, int code, bool down) {
    if (down)
        devices->uses_gamepad = source >= SOURCE_BUTTON;
    for (int i = 0; i < COUNT_OF(bindings); i++) {
        if (bindings[i].source != source || bindings[i].code != code)
            continue;
        count_presses(devices, bindings[i].in_game, down && !devices->down[i]);
        count_presses(devices, bindings[i].in_menu, down && !devices->down[i]);
        devices->down[i] = down;
    }
}

static void move_mouse(Devices *devices, const SDL_MouseMotionEvent *motion) {
    Controls *controls = &devices->controls;
    if (devices->holds_mouse) {
        controls->mouse_x += (float)motion->xrel;
        controls->mouse_y += (float)motion->yrel;
        return;
    }
    controls->pointer_moved |= !devices->awaits_warp;
    controls->pointer_x = (float)motion->x;
    controls->pointer_y = (float)motion->y;
    devices->awaits_warp = false;
}

static void move_axis(Devices *devices, int axis, float value) {
    Stick *stick = axis <= SDL_CONTROLLER_AXIS_LEFTY ? &devices->controls.move : &devices->controls.look;
    if (axis == SDL_CONTROLLER_AXIS_LEFTX || axis == SDL_CONTROLLER_AXIS_RIGHTX)
        stick->x = value;
    else if (axis == SDL_CONTROLLER_AXIS_LEFTY || axis == SDL_CONTROLLER_AXIS_RIGHTY)
        stick->y = -value;
    else if (value > TRIGGER_PULLED || value < TRIGGER_RELEASED)
        set_down(devices, SOURCE_TRIGGER, axis, value > TRIGGER_PULLED);
    devices->uses_gamepad |= fabsf(value) > TRIGGER_PULLED;
}

static void drop_gamepad(Devices *devices, SDL_JoystickID id) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    devices->controls.move = devices->controls.look = (Stick){0, 0};
    for (int i = 0; i < COUNT_OF(bindings); i++)
        devices->down[i] &= bindings[i].source < SOURCE_BUTTON;
    count_presses(devices, ACTION_PAUSE, devices->uses_gamepad && devices->holds_mouse);
    devices->uses_gamepad = false;
}

void devices_start_gamepads(void) {
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

void devices_handle(Devices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        set_down(devices, SOURCE_KEY, (int)event->key.keysym.scancode, event->key.state == SDL_PRESSED);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        devices->controls.pointer_x = (float)event->button.x;
        devices->controls.pointer_y = (float)event->button.y;
        set_down(devices, SOURCE_MOUSE, event->button.button, event->button.state == SDL_PRESSED);
        break;
    case SDL_MOUSEMOTION:
        move_mouse(devices, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        count_presses(devices, event->wheel.y > 0 ? ACTION_MENU_UP : ACTION_MENU_DOWN, abs(event->wheel.y));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_down(devices, SOURCE_BUTTON, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        move_axis(devices, event->caxis.axis, (float)event->caxis.value / AXIS_RANGE);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        drop_gamepad(devices, event->cdevice.which);
        break;
    default:
        break;
    }
}

Controls devices_take_controls(Devices *devices) {
    Controls taken = devices->controls;
    for (int i = 0; i < COUNT_OF(bindings); i++) {
        if (devices->down[i] && bindings[i].in_game != NO_ACTION)
            taken.held[bindings[i].in_game] = true;
        if (devices->down[i] && bindings[i].in_menu != NO_ACTION)
            taken.held[bindings[i].in_menu] = true;
    }
    devices->controls = (Controls){
        .move = taken.move, .look = taken.look, .pointer_x = taken.pointer_x, .pointer_y = taken.pointer_y};
    return taken;
}

void devices_hold_mouse(Devices *devices, bool hold) {
    if (hold == devices->holds_mouse)
        return;
    SDL_SetRelativeMouseMode(hold ? SDL_TRUE : SDL_FALSE);
    devices->holds_mouse = hold;
    devices->awaits_warp = !hold;
}
