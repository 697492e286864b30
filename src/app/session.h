/* The game as a player meets it: title, chambers one after another, menus and ending. A backend gives it
 * controls and elapsed time, and draws the frame that comes back.
 *
 *     Session *session = session_open(&arena, &config);
 *     stage_watch(session_stage(session), uploader);
 *     session_show_title(session);
 *     while (session_update(session, &controls, microseconds))
 *         draw(session_plan(session, width, height));
 */
#pragma once

#include "app/controls.h"
#include "app/replay.h"
#include "app/saves/storage.h"
#include "app/settings.h"
#include "scene/scene.h"
#include "scene/sound/soundscape.h"

/* All that it points to must outlive the session. */
typedef struct SessionConfig {
    LevelSource source;
    const Assets *assets;
    Budget budget;
    const SoundBank *sounds; /* or NULL, for frames with none */
    SoundBudget sound_budget;
    Text campaign, text; /* what data/campaign.txt and data/text.txt hold */

    Storage storage;

    bool can_quit;
    const char *controls_help; /* a key in data/text.txt, shown at first and while paused; or NULL */
    Option *own_option;        /* a row that the backend reads, such as a controller layout; or NULL */
} SessionConfig;

typedef struct Session Session;

Session *session_open(Arena *arena, const SessionConfig *config);
void session_close(Session *session);

/* For watching, and for stage_reload. The title has a chamber on stage too, as its backdrop. */
Stage *session_stage(Session *session);

/* Begin with one of these three. The first two return false if the level would not load. */
bool session_show_title(Session *session);
bool session_play(Session *session, const char *level);

/* Plays a replay that was opened on the session's stage. The session ends when it does. */
void session_show_replay(Session *session, Replay *replay);

/* Runs the ticks that are due, sixty to the second. Returns false once the session is over. */
bool session_update(Session *session, const Controls *controls, uint32_t elapsed_microseconds);

/* The frame lasts until the next call of any of these functions. */
Frame *session_plan(Session *session, int width, int height);

/* Whether the controls steer a player, and so whether the mouse should be held. */
bool session_is_playing(const Session *session);

/* Whether it ended because not even the title's chamber would load. */
bool session_has_failed(const Session *session);

/* Changes SessionConfig.controls_help, as when the player picks up a pad. */
void session_set_controls_help(Session *session, const char *key);

void session_pause(Session *session);

/* Pauses, and covers the picture with the text of `key` ("no_controller") until called with NULL. */
void session_block(Session *session, const char *key);

/* Shows the text of `key` for a few seconds. */
void session_notify(Session *session, const char *key);
