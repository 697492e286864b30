/* The inside of a session, shared by its three parts: session.c runs it, session_menus.c holds its menus and
 * session_plan.c shows it. */
#pragma once

#include "app/campaign.h"
#include "app/clock.h"
#include "app/menu.h"
#include "app/session.h"

#define VICTORY_TICKS (TICKS_PER_SECOND * 7 / 4)
#define DEATH_TICKS TICKS_PER_SECOND
#define NOTICE_SECONDS 3.0f

typedef enum Screen {
    SCREEN_OVER, /* before the session has begun, and after it has ended */
    SCREEN_GAME,
    SCREEN_TITLE,
    SCREEN_PAUSE,
    SCREEN_ENDING,
    SCREEN_CHAMBERS, /* these two return to `parent` */
    SCREEN_OPTIONS,
} Screen;

typedef struct ControlsHelp {
    char list[320];
} ControlsHelp;

struct Session {
    SessionConfig config;
    Glossary text;
    Campaign campaign;
    Settings settings;

    Stage stage;
    Scene *scene;
    Soundscape *soundscape; /* or NULL */
    float unheard_seconds;  /* since the last frame was planned */

    Replay *replay;   /* drives the stage in place of the pilot, unless NULL */
    bool is_backdrop; /* whether the chamber on stage is only there behind a menu */
    int chamber;      /* the last one played, or NOT_IN_CAMPAIGN */

    /* The controls are shown in the first chamber, and in each that has more of a gun than any before. */
    int best_gun;
    bool teaches_controls;

    Clock clock;
    Pilot pilot;
    Controls controls;    /* of the last frame */
    int closing_ticks;    /* since the game was won or lost, or the replay ended */
    uint32_t level_ticks; /* since the level was loaded, over all restarts */
    bool shows_collision;

    Screen screen;
    Screen parent; /* the last menu that was not a submenu */
    int parent_focus;
    Menu menu;
    ControlsHelp menu_help;
    bool failed;

    const char *block, *notice; /* or NULL */
    float notice_seconds;       /* left */
};

/* Falls back to the title if the chamber will not load. */
void session_enter_chamber(Session *session, int chamber);
void session_restart(Session *session);

void session_open_menu(Session *session, Screen screen);
void session_work_menu(Session *session, float seconds);

/* The backend's controls, without those that need more of a gun than `gun`. It may be empty. */
ControlsHelp session_controls_help(const Session *session, Gun gun);

static inline const char *session_text(const Session *session, const char *key) {
    return glossary_text(&session->text, key);
}
