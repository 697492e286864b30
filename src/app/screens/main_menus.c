/* The title, the pause menu and the ending. */
#include "app/screens/screen.h"

static void add_submenu(Screen *screen, const char *key, ScreenId submenu, int subject) {
    screen_add_row(screen, key, (ScreenCommand){COMMAND_PUSH, submenu, subject});
}

static MenuRow *add_chamber(Screen *screen, const char *key, int chamber) {
    const char *level = screen->run->campaign->chambers[chamber].name;
    return screen_add_row(screen, key, (ScreenCommand){COMMAND_PLAY, .level = level});
}

static void add_exits(Screen *screen) {
    if (!screen->run->replay && screen->id != SCREEN_TITLE)
        screen_add_row(screen, "to_title", (ScreenCommand){COMMAND_TITLE});
    if (screen->platform.has_window)
        screen_add_row(screen, "quit", (ScreenCommand){COMMAND_QUIT});
}

static void fill_title(Screen *screen) {
    const Campaign *campaign = screen->run->campaign;
    const Progress *progress = &screen->saves->progress;
    screen->menu.heading = screen_text(screen, "title");
    screen->menu.note =
        run_pack(screen->run).pack ? run_pack(screen->run).name : screen_text(screen, "title_note");
    screen->menu.has_emblem = true;
    int first = campaign_next(campaign, NOT_IN_CAMPAIGN, false);
    int first_coop = campaign_next(campaign, NOT_IN_CAMPAIGN, true);
    int reached = progress_reached(progress, campaign, false);
    if (reached > first)
        add_chamber(screen, "continue", reached)->detail =
            string_format("%s", campaign->chambers[reached].title);
    if (first != NOT_IN_CAMPAIGN)
        add_chamber(screen, "start", first);
    if (screen->saves->quick_save.file.bytes)
        screen_add_row(screen, "quick_load", (ScreenCommand){COMMAND_QUICK_LOAD});
    add_submenu(screen, "chambers", SCREEN_CHAMBERS, int_max(reached, first));
    if (first_coop != NOT_IN_CAMPAIGN)
        add_submenu(screen, "two_players", SCREEN_CHAMBERS,
                    int_max(progress_reached(progress, campaign, true), first_coop));
    add_submenu(screen, "options", SCREEN_OPTIONS, 0);
    add_submenu(screen, "credits", SCREEN_CREDITS, 0);
    add_exits(screen);
}

const ScreenDef title_screen = {fill_title};

static void list_controls(Screen *screen) {
    static const TutorialPrompt listed[] = {PROMPT_WALK,   PROMPT_LOOK,  PROMPT_JUMP,
                                            PROMPT_CROUCH, PROMPT_PRESS, PROMPT_BLUE,
                                            PROMPT_ORANGE, PROMPT_ZOOM,  PROMPT_POINT};
    const Game *game = screen->run->host.game;
    Gun gun = game->players[0].gun;
    for (int i = 0; i < COUNT_OF(listed); i++) {
        TutorialPrompt prompt = listed[i];
        Action action = prompt_action(prompt);
        const char *key = action == ACTION_COUNT ? prompt_name(prompt) : action_name(action);
        ShortString buttons = label_of_prompt(screen->labels, screen->controls->scheme, prompt);
        bool is_useless = (prompt == PROMPT_BLUE && !gun_fires(gun, PORTAL_BLUE)) ||
                          (prompt == PROMPT_ORANGE && !gun_fires(gun, PORTAL_ORANGE)) ||
                          (prompt == PROMPT_POINT && game->player_count == 1);
        if (*buttons.text && !is_useless)
            card_add(&screen->menu.card, screen_text(screen, key), buttons);
    }
}

/* Adds a row for an action that also has a button, and names the button. */
static void add_shortcut(Screen *screen, Action action, ScreenCommandKind command) {
    screen_add_row(screen, action_name(action), (ScreenCommand){command})->detail =
        label_of_action(screen->labels, screen->controls->scheme, action);
}

static void add_hint(Screen *screen, const Level *level) {
    add_shortcut(screen, ACTION_HINT, COMMAND_SHOW_HINT);
    int left = screen->hud->has_shown_hint ? level->hint_count - 1 - screen->hud->hint_number : 0;
    if (left > 0)
        screen->menu.rows[screen->menu.row_count - 1].label =
            screen_text(screen, left > 1 ? "hint_next" : "hint_last");
}

static void fill_pause(Screen *screen) {
    const Run *run = screen->run;
    const Level *level = run->host.chamber.level;
    screen->menu.heading = level_text(level, level->name);
    screen->menu.note = run->chamber == NOT_IN_CAMPAIGN
                            ? level_text(level, level->author)
                            : campaign_chapter(run->campaign, run->chamber)->title;
    screen_add_row(screen, "resume", (ScreenCommand){COMMAND_POP});
    if (!run->replay) {
        add_shortcut(screen, ACTION_RESTART, COMMAND_RESTART);
        if (checkpoints_latest(&run->stats.checkpoints))
            screen_add_row(screen, "to_checkpoint", (ScreenCommand){COMMAND_TO_CHECKPOINT});
        if (level->hint_count > 0)
            add_hint(screen, level);
        add_shortcut(screen, ACTION_QUICK_SAVE, COMMAND_QUICK_SAVE);
        if (screen->saves->quick_save.file.bytes)
            add_shortcut(screen, ACTION_QUICK_LOAD, COMMAND_QUICK_LOAD);
        if (run->ghost.size > 0 && !settings_is_on(&screen->saves->settings, SETTING_GHOST))
            screen_add_row(screen, run->ghost_is_earlier ? "race_earlier" : "race",
                           (ScreenCommand){COMMAND_RACE_GHOST});
        add_submenu(screen, "chambers", SCREEN_CHAMBERS, run->chamber);
        list_controls(screen);
    }
    add_submenu(screen, "options", SCREEN_OPTIONS, 0);
    add_exits(screen);
}

const ScreenDef pause_screen = {fill_pause};

static void add_to_total(Screen *screen, const CampaignChamber *chamber, ChamberRecord *total, int *solved) {
    const ChamberRecord *record = progress_find(&screen->saves->progress, chamber->name);
    *solved += record != NULL;
    total->ticks += record ? record->ticks : 0;
    total->portals += record ? record->portals : 0;
}

static void show_totals(Screen *screen, const ChamberRecord *total, int solved, int count) {
    Card *card = &screen->menu.card;
    card_add(card, screen_text(screen, "solved"), string_format("%d / %d", solved, count));
    card_add(card, screen_text(screen, "best_times"), label_of_time(total->ticks));
    card_add(card, screen_text(screen, "fewest_portals"), label_of_count(total->portals));
}

static void list_totals(Screen *screen, bool is_coop) {
    const Campaign *campaign = screen->run->campaign;
    int solved = 0;
    ChamberRecord total = {0};
    for (int chamber = 0; chamber < campaign->chamber_count; chamber++)
        if (campaign_is_coop(campaign, chamber) == is_coop)
            add_to_total(screen, &campaign->chambers[chamber], &total, &solved);
    show_totals(screen, &total, solved, campaign_count(campaign, is_coop));
}

static void fill_pack_ending(Screen *screen, RunPack pack) {
    screen->menu.heading = pack.name;
    screen->menu.note = screen_text(screen, "pack_ending_note");
    screen->menu.card.byline = *pack.pack->author ? pack.pack->author : NULL;
    screen_add_row(screen, "again", (ScreenCommand){COMMAND_PLAY, .level = pack.chambers[0].name});
    int solved = 0;
    ChamberRecord total = {0};
    for (int i = 0; i < pack.count; i++)
        add_to_total(screen, &pack.chambers[i], &total, &solved);
    show_totals(screen, &total, solved, pack.count);
}

static void fill_ending(Screen *screen) {
    Menu *menu = &screen->menu;
    const Run *run = screen->run;
    menu->has_emblem = true;
    if (run_pack(run).pack) {
        fill_pack_ending(screen, run_pack(run));
    } else if (screen->subject == NOT_IN_CAMPAIGN) {
        menu->heading = level_text(run->host.chamber.level, run->host.chamber.level->name);
        menu->note = screen_text(screen, "won");
        screen_add_row(screen, "again", (ScreenCommand){COMMAND_RESTART});
        card_add(&menu->card, screen_text(screen, "time"), label_of_time(run->result.ticks));
        card_add(&menu->card, screen_text(screen, "portals"), label_of_count(run->result.portals));
    } else {
        bool is_coop = campaign_is_coop(run->campaign, screen->subject);
        menu->heading = screen_text(screen, is_coop ? "coop_ending" : "ending");
        menu->note = screen_text(screen, is_coop ? "coop_ending_note" : "ending_note");
        add_submenu(screen, "credits", SCREEN_CREDITS, 0);
        list_totals(screen, is_coop);
    }
    add_submenu(screen, "chambers", SCREEN_CHAMBERS, screen->subject);
    add_exits(screen);
}

const ScreenDef ending_screen = {fill_ending};
