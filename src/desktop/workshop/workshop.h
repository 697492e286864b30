/* What `play` gives a chamber's author: reloading in place, errors over the game, and the keys F1, F2, F4 and
 * F6.
 */
#pragma once

#include "compiler/compiler.h"
#include "compiler/text/phrase.h"
#include "desktop/recording.h"
#include "desktop/shell.h"

/* A camera that passes through walls. */
typedef struct Glider {
    bool is_flying;
    Angles angles;
    Transform camera;
} Glider;

typedef struct Workshop {
    Shell *shell;
    const char *const *level_path; /* where the file of the level on stage is kept */
    bool is_invited;               /* whether the keys work in built-in chambers too */
    bool has_keys;
    bool was_left_playing; /* the game is paused only because the author has turned to another window */

    Arena running_arena, saved_arena;
    FileData running;        /* the text of the level on stage */
    Diagnostics diagnostics; /* of the text that was saved last */
    float warning_seconds;   /* for which warnings are still shown; errors stay */

    Glider glider;
    Transform view; /* of the last frame */
    bool shows_help, shows_diagram;
    Phrase message;
    float message_seconds;
} Workshop;

/* Hooks into the shell, whose session must be open. The workshop must not be moved. */
void workshop_open(Workshop *workshop, Shell *shell, const char *const *level_path, bool is_invited);
void workshop_close(Workshop *workshop);

/* Loads the level anew with the players where they were, or plays on and shows why not. */
void workshop_reload(Workshop *workshop, Recording *recording);

/* The rest is for the workshop's own files. */

void workshop_say(Workshop *workshop, const char *format, ...) PRINTF_LIKE(2);

/* Puts a player at `foot`, or as near as there is room. */
bool workshop_place_player(Workshop *workshop, int player, vec3s foot, Angles angles);

void workshop_toggle_flight(Workshop *workshop);
void workshop_fly(Workshop *workshop, Controls *controls, float seconds);

/* What is under the crosshair, as "[x, y, z]" and words; empty if nothing is. */
Phrase workshop_describe_aim(const Workshop *workshop);
void workshop_copy_aim(Workshop *workshop);

void workshop_draw(Workshop *workshop, Frame *frame);

static inline Stage *workshop_stage(const Workshop *workshop) {
    return session_stage(workshop->shell->session);
}
