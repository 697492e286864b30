#include <stdio.h>
#include <string.h>

#include "app/session_state.h"

typedef enum Meaning {
    MEANING_RESUME,
    MEANING_RESTART,
    MEANING_CHAMBER, /* argument: which */
    MEANING_SUBMENU, /* argument: its screen */
    MEANING_OPTION,  /* argument: a setting, or SETTING_COUNT for the backend's own */
    MEANING_BACK,
    MEANING_TITLE,
    MEANING_QUIT,
} Meaning;

static bool is_submenu(Screen screen) {
    return screen == SCREEN_CHAMBERS || screen == SCREEN_OPTIONS;
}

static Option *find_option(Session *session, int index) {
    return index < SETTING_COUNT ? &session->settings.options[index] : session->config.own_option;
}

static const char *all_controls(const Session *session) {
    const Option *option = session->config.own_option;
    char key[64] = "";
    if (option)
        (void)snprintf(key, sizeof key, "%s_help", option->choices[option->chosen]);
    if (option && glossary_find(&session->text, key) >= 0)
        return session_text(session, key);
    return session->config.controls_help ? session_text(session, session->config.controls_help) : "";
}

ControlsHelp session_controls_help(const Session *session, Gun gun) {
    ControlsHelp help = {""};
    for (Text rest = text_of(all_controls(session)); rest.size > 0;) {
        Text line = text_take_until(&rest, '|');
        int portals_needed = 0;
        while (text_skip(&line, "+"))
            portals_needed++;
        size_t used = strlen(help.list);
        if (portals_needed <= (int)gun)
            (void)snprintf(help.list + used, sizeof help.list - used, "%.*s|", (int)line.size, line.bytes);
    }
    return help;
}

static void add_help(Session *session, Gun gun) {
    session->menu_help = session_controls_help(session, gun);
    session->menu.help = session->menu_help.list;
}

static void add_row(Session *session, const char *key, Meaning meaning, int argument) {
    menu_add(&session->menu,
             (MenuRow){.label = session_text(session, key), .meaning = meaning, .argument = argument});
}

static void add_common_rows(Session *session) {
    if (!session->replay)
        add_row(session, "chambers", MEANING_SUBMENU, SCREEN_CHAMBERS);
    add_row(session, "options", MEANING_SUBMENU, SCREEN_OPTIONS);
    if (!session->replay && session->screen != SCREEN_TITLE)
        add_row(session, "to_title", MEANING_TITLE, 0);
    if (session->config.can_quit)
        add_row(session, "quit", MEANING_QUIT, 0);
}

static void fill_title(Session *session) {
    session->menu.heading = session_text(session, "title");
    session->menu.note = session_text(session, "title_note");
    session->menu.has_emblem = true;
    if (session->chamber > 0)
        add_row(session, "continue", MEANING_CHAMBER, session->chamber);
    add_row(session, "start", MEANING_CHAMBER, 0);
    add_common_rows(session);
}

static void fill_pause(Session *session) {
    const Level *level = session->stage.chamber.level;
    session->menu.heading = level_text(level, level->name);
    session->menu.note = level_text(level, level->hint);
    add_row(session, "resume", MEANING_RESUME, 0);
    if (!session->replay) {
        add_help(session, session->stage.game->players[0].gun);
        add_row(session, "restart", MEANING_RESTART, 0);
    }
    add_common_rows(session);
}

static void fill_ending(Session *session) {
    const Level *level = session->stage.chamber.level;
    bool ends_campaign = session->chamber != NOT_IN_CAMPAIGN;
    session->menu.heading = ends_campaign ? session_text(session, "ending") : level_text(level, level->name);
    session->menu.note = session_text(session, ends_campaign ? "ending_note" : "won");
    session->menu.has_emblem = true;
    if (!ends_campaign)
        add_row(session, "again", MEANING_RESTART, 0);
    add_common_rows(session);
}

static void fill_chambers(Session *session) {
    session->menu.heading = session_text(session, "chambers");
    for (int i = 0; i < session->campaign.chamber_count; i++)
        menu_add(&session->menu,
                 (MenuRow){session->campaign.chambers[i].title, NULL, i + 1, MEANING_CHAMBER, i});
    add_row(session, "back", MEANING_BACK, 0);
    session->menu.focus = int_clamp(session->chamber, 0, session->menu.row_count - 1);
}

static void fill_options(Session *session) {
    Menu *menu = &session->menu;
    menu->heading = session_text(session, "options");
    add_help(session, GUN_BOTH);
    menu->row_count = 0;
    for (int i = 0; i < SETTING_COUNT + (session->config.own_option != NULL); i++) {
        const Option *option = find_option(session, i);
        add_row(session, option->label, MEANING_OPTION, i);
        menu->rows[i].value = session_text(session, option->choices[option->chosen]);
    }
    add_row(session, "back", MEANING_BACK, 0);
}

void session_open_menu(Session *session, Screen screen) {
    static void (*const fill[])(Session *) = {
        [SCREEN_TITLE] = fill_title,       [SCREEN_PAUSE] = fill_pause,     [SCREEN_ENDING] = fill_ending,
        [SCREEN_CHAMBERS] = fill_chambers, [SCREEN_OPTIONS] = fill_options,
    };
    session->screen = screen;
    if (!is_submenu(screen))
        session->parent = screen;
    menu_reset(&session->menu, &session->controls);
    fill[screen](session);
}

static void go_back(Session *session) {
    if (session->screen == SCREEN_PAUSE) {
        session->screen = SCREEN_GAME;
    } else if (is_submenu(session->screen)) {
        session_open_menu(session, session->parent);
        session->menu.focus = session->parent_focus;
    }
}

static void change_option(Session *session, int index, int steps, bool wraps) {
    option_step(find_option(session, index), steps, wraps);
    fill_options(session);
}

static void choose(Session *session, MenuRow row) {
    switch ((Meaning)row.meaning) {
    case MEANING_RESUME:
    case MEANING_BACK:
        go_back(session);
        break;
    case MEANING_RESTART:
        session_restart(session);
        break;
    case MEANING_CHAMBER:
        session_enter_chamber(session, row.argument);
        break;
    case MEANING_SUBMENU:
        session->parent_focus = session->menu.focus;
        session_open_menu(session, (Screen)row.argument);
        break;
    case MEANING_OPTION:
        change_option(session, row.argument, 1, true);
        break;
    case MEANING_TITLE:
        session_show_title(session);
        break;
    case MEANING_QUIT:
        session->screen = SCREEN_OVER;
        break;
    }
}

void session_work_menu(Session *session, float seconds) {
    int focus = session->menu.focus;
    MenuEvent event = menu_work(&session->menu, &session->controls, seconds);
    MenuRow row = session->menu.rows[session->menu.focus];
    if (session->soundscape && (event != MENU_NOTHING || session->menu.focus != focus))
        soundscape_click(session->soundscape, event == MENU_CHOSEN ? SOUND_MENU_CHOOSE : SOUND_MENU_MOVE);
    if (event == MENU_CHOSEN)
        choose(session, row);
    else if (event == MENU_DISMISSED)
        go_back(session);
    else if (event != MENU_NOTHING)
        change_option(session, row.argument, event == MENU_RAISED ? 1 : -1, false);
}
