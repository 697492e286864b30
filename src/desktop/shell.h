/* A session in a window: the desktop's main loop. */
#pragma once

#include "app/session.h"
#include "desktop/devices.h"
#include "desktop/gl/renderer.h"
#include "desktop/own_chambers.h"
#include "desktop/speaker.h"
#include "desktop/window.h"

/* For tools that work over the running game. Any of the functions may be NULL. */
typedef struct ShellHooks {
    void *context;
    bool (*event)(void *context, const SDL_Event *event); /* returns whether it has taken the event */
    void (*controls)(void *context, Controls *keyboard, float seconds); /* before the session has them */
    void (*frame)(void *context, Frame *frame);                         /* before it is drawn */
} ShellHooks;

typedef struct Shell {
    Arena arena;
    Session *session;
    Window window;
    Renderer *renderer;
    SoundBank sounds;
    Arena sample_arena;
    const char *samples; /* the file of `sounds` until the speaker has a copy; NULL if it could not be read */
    Speaker *speaker;    /* or NULL */
    Devices devices;
    OwnChambers own_chambers;
    uint32_t unlisted_microseconds; /* since those were looked for */
    ShellHooks hooks;
    uint32_t elapsed_microseconds; /* that the last frame took */
    bool was_closed;               /* by the user */
} Shell;

/* Makes the session. The window comes separately, so that a bad file is refused without one. Whatever these
 * two return, close the shell. */
bool shell_open(Shell *shell, LevelSource source);
bool shell_open_window(Shell *shell, WindowSize size);
void shell_close(Shell *shell);

/* Reads input, runs the ticks that are due and draws. Returns false when the session or the window is closed.
 */
bool shell_run_frame(Shell *shell);
