/* A screen is one menu. It is filled anew in every frame, as in an immediate-mode interface, so it never
 * shows stale state. Screens do not call the session: each row holds a command, which the session executes.
 *
 * To add a screen, define its ScreenDef, list it in SCREENS, and give its parent a row that pushes it. */
#pragma once

#include "app/hud/hud.h"
#include "app/run.h"
#include "app/saves/save_store.h"
#include "app/ui/labels.h"
#include "app/ui/menu.h"

/* The comments say what a screen's `subject` is. */
#define SCREENS(X)                                                                                           \
    X(SCREEN_TITLE, title_screen)                                                                            \
    X(SCREEN_PAUSE, pause_screen)                                                                            \
    X(SCREEN_ENDING, ending_screen)     /* the last chamber, or NOT_IN_CAMPAIGN */                           \
    X(SCREEN_CHAMBERS, chambers_screen) /* the chamber to focus when pushed, and then the open chapter */    \
    X(SCREEN_OPTIONS, options_screen)                                                                        \
    X(SCREEN_SETTINGS, settings_screen)        /* a SettingsPage */                                          \
    X(SCREEN_PICTURE_SETTINGS, picture_screen) /* likewise */                                                \
    X(SCREEN_SOUND_SETTINGS, sound_screen)     /* likewise */                                                \
    X(SCREEN_BINDINGS, bindings_screen)        /* a ControlScheme */                                         \
    X(SCREEN_CREDITS, credits_screen)

/* SCREEN_NONE is a session that has not begun or has ended, and SCREEN_GAME is play with no menu. */
#define SCREEN_ID(id, def) id,
typedef enum ScreenId { SCREEN_NONE, SCREEN_GAME, SCREENS(SCREEN_ID) SCREEN_COUNT } ScreenId;

typedef enum ScreenCommandKind {
    COMMAND_NONE,
    COMMAND_PUSH,
    COMMAND_POP,
    COMMAND_QUIT,
    COMMAND_TITLE,
    COMMAND_PLAY,
    COMMAND_RESTART,
    COMMAND_TO_CHECKPOINT,
    COMMAND_RACE_GHOST,
    COMMAND_SHOW_HINT,
    COMMAND_QUICK_SAVE,
    COMMAND_QUICK_LOAD,
    COMMAND_RESET_TUTORIAL,
} ScreenCommandKind;

typedef struct ScreenCommand {
    ScreenCommandKind kind;
    ScreenId screen;   /* to push */
    int subject;       /* of the screen to push; with COMMAND_NONE, it identifies a row to its own screen */
    const char *level; /* to play */
} ScreenCommand;

typedef struct Screen Screen;

/* A backdrop is a level that was loaded only to be seen behind a menu. By default it stays sharp. */
typedef enum ScreenBlur { BLUR_PAUSED_GAME, BLUR_NEVER, BLUR_ALWAYS } ScreenBlur;

/* Only `fill` is required. */
typedef struct ScreenDef {
    void (*fill)(Screen *screen);
    void (*open)(Screen *screen); /* when pushed, before the first fill */

    /* Runs in each frame in which the player neither goes back nor chooses a row that has a command. */
    ScreenCommand (*update)(Screen *screen, MenuEvent event, float seconds);

    void (*draw)(Screen *screen, Overlay *overlay, ScreenRect display); /* replaces menu_draw */
    ScreenBlur blurs;
    bool plays_music; /* even over a paused game */
} ScreenDef;

#define SCREEN_EXTERN(id, def) extern const ScreenDef def;
SCREENS(SCREEN_EXTERN)

/* The level that is shown beside the list of chambers. */
typedef struct ChamberPreview {
    const CampaignChamber *wanted, *shown; /* or NULL */
    float seconds_to_load;
    bool is_broken;
} ChamberPreview;

struct Screen {
    const Labels *labels;
    const Controls *controls;
    SaveStore *saves;
    Run *run;
    Campaign own_chambers;
    const Hud *hud;
    struct {
        unsigned schemes; /* as in SessionConfig */
        bool has_window;
        int max_portal_depth;
    } platform;

    ScreenId id, parent;
    const ScreenDef *def;
    int subject;
    float seconds_open;
    float capture_seconds; /* while this is positive, buttons go to `update` and not to the menu */
    ChamberPreview preview;

    /* Set by `fill`. */
    Menu menu;
    ScreenCommand commands[MENU_MAX_ROWS];
    bool hides_level;
};

static inline const char *screen_text(const Screen *screen, const char *key) {
    return label_text(screen->labels, key);
}

/* Adds a row whose label is the text of `key`. */
static inline MenuRow *screen_add_row(Screen *screen, const char *key, ScreenCommand command) {
    MenuRow *row = menu_add(&screen->menu, screen_text(screen, key));
    screen->commands[screen->menu.row_count - 1] = command;
    return row;
}

/* `list` is the campaign or the user's own chambers. */
void chamber_select_focus(Screen *screen, const Campaign *list, int chamber);
