/* A session in a window: the desktop's main loop. */
#pragma once

#include "app/session.h"
#include "desktop/devices.h"
#include "desktop/gl/renderer.h"
#include "desktop/speaker.h"
#include "desktop/window.h"

typedef struct Shell {
    Arena arena;
    Session *session;
    Window window;
    Renderer *renderer;
    SoundBank sounds;
    const char *samples; /* the file of `sounds`, or NULL if it could not be read */
    Speaker *speaker;    /* or NULL */
    Devices devices;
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
