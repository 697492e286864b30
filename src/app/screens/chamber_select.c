/* Level select, a chapter at a time. The user's own chapters follow the campaign's. A chamber's preview is
 * the level itself, loaded as the backdrop while any game in progress is suspended. */
#include "app/records.h"
#include "app/screens/screen.h"

/* The focus must rest this long, so that running down the list loads nothing. */
#define PREVIEW_DELAY_SECONDS 0.2f

/* The row that turns the chapters comes before the chambers. */
#define FIRST_CHAMBER_ROW 1

typedef struct ChapterRef {
    const Campaign *list;
    const Chapter *chapter;
} ChapterRef;

static int chapter_count(const Screen *screen) {
    return screen->run->campaign->chapter_count + screen->own_chambers.chapter_count;
}

static ChapterRef open_chapter(const Screen *screen) {
    const Campaign *campaign = screen->run->campaign, *own = &screen->own_chambers;
    int own_index = screen->subject - campaign->chapter_count;
    return own_index < 0 ? (ChapterRef){campaign, &campaign->chapters[screen->subject]}
                         : (ChapterRef){own, &own->chapters[own_index]};
}

/* If the focus is on a row that is no chamber, this is the nearest chamber. */
static const CampaignChamber *focused_chamber(const Screen *screen) {
    ChapterRef open = open_chapter(screen);
    Span span = open.chapter->chambers;
    return &open.list
                ->chambers[span.first + int_clamp(screen->menu.focus - FIRST_CHAMBER_ROW, 0, span.count - 1)];
}

static bool is_loaded(const Screen *screen, const CampaignChamber *chamber) {
    return screen->run->host.game && strcmp(screen->run->host.name, chamber->name) == 0;
}

void chamber_select_focus(Screen *screen, const Campaign *list, int chamber) {
    int chapter = list->chambers[chamber].chapter;
    screen->subject = chapter + (list == &screen->own_chambers ? screen->run->campaign->chapter_count : 0);
    screen->menu.focus = FIRST_CHAMBER_ROW + chamber - list->chapters[chapter].chambers.first;
}

static void open_chambers(Screen *screen) {
    int chamber = screen->subject, own = campaign_find(&screen->own_chambers, screen->run->host.name);
    screen->preview = (ChamberPreview){0};
    screen->subject = 0;
    screen->menu.focus = FIRST_CHAMBER_ROW;
    if (chamber != NOT_IN_CAMPAIGN)
        chamber_select_focus(screen, screen->run->campaign, chamber);
    else if (own != NOT_IN_CAMPAIGN)
        chamber_select_focus(screen, &screen->own_chambers, own);
}

static void add_record(Screen *screen, const ChamberRecord *record) {
    card_add(&screen->menu.card, screen_text(screen, "best_time"), label_of_time(record->ticks));
    card_add(&screen->menu.card, screen_text(screen, "fewest_portals"), label_of_count(record->portals));
}

/* A chamber's version is known only once it is loaded. Until then its newest record stands in. */
static void fill_card(Screen *screen, const CampaignChamber *chamber) {
    const Progress *progress = &screen->saves->progress;
    const ChamberRecord *newest = progress_find(progress, chamber->name), *earlier = NULL;
    ChamberRecord best = newest ? *newest : (ChamberRecord){0};
    if (is_loaded(screen, chamber)) {
        best = progress_best(progress, screen->run->fingerprint);
        earlier = progress_find_earlier(progress, chamber->name, screen->run->fingerprint);
    }
    Card *card = &screen->menu.card;
    card->title = chamber->title;
    if (screen->preview.shown == chamber && screen->preview.is_broken) {
        card->note = screen_text(screen, "reload_failed");
    } else if (best.ticks > 0) {
        add_record(screen, &best);
        if (earlier)
            card_add(card, screen_text(screen, "earlier_time"), label_of_time(earlier->ticks));
    } else if (earlier) {
        card->note = screen_text(screen, "record_earlier");
        add_record(screen, earlier);
    } else {
        card->note = screen_text(screen, "unsolved");
    }
}

static void fill_pack_card(Screen *screen, ChapterRef open) {
    const CampaignPack *pack = open.chapter->pack;
    int solved = 0;
    for (int i = 0; i < pack->chambers.count; i++)
        solved += progress_find(&screen->saves->progress,
                                open.list->chambers[pack->chambers.first + i].name) != NULL;
    Card *card = &screen->menu.top_card;
    *card = (Card){open.chapter->title, *pack->author ? pack->author : NULL,
                   *pack->description ? pack->description : NULL};
    card_add(card, screen_text(screen, "solved"), string_format("%d / %d", solved, pack->chambers.count));
}

static int number_of(ChapterRef open, int chamber, bool is_own) {
    if (open.chapter->pack)
        return chamber - open.chapter->pack->chambers.first + 1;
    return is_own ? chamber - open.chapter->chambers.first + 1 : campaign_number(open.list, chamber);
}

static void fill_chambers(Screen *screen) {
    Menu *menu = &screen->menu;
    if (chapter_count(screen) == 0) {
        menu->heading = screen_text(screen, "chambers");
        screen_add_row(screen, "back", (ScreenCommand){COMMAND_POP});
        return;
    }
    menu->page_count = chapter_count(screen);
    menu->page = screen->subject = int_min(screen->subject, menu->page_count - 1);
    ChapterRef open = open_chapter(screen);
    const Chapter *chapter = open.chapter;
    bool is_own = open.list == &screen->own_chambers;
    menu->heading =
        screen_text(screen, is_own ? "own_chambers" : (chapter->is_coop ? "two_players" : "chambers"));
    const char *title =
        chapter->pack ? chapter->title : screen_text(screen, *chapter->title ? chapter->title : "chambers");
    *screen_add_row(screen, "", (ScreenCommand){COMMAND_NONE}) = (MenuRow){"", title, .is_adjustable = true};
    for (int i = 0; i < chapter->chambers.count; i++) {
        int index = chapter->chambers.first + i;
        const CampaignChamber *chamber = &open.list->chambers[index];
        *screen_add_row(screen, "", (ScreenCommand){COMMAND_NONE}) =
            (MenuRow){chamber->title, .number = number_of(open, index, is_own),
                      .is_ticked = progress_find(&screen->saves->progress, chamber->name) != NULL,
                      .is_adjustable = true};
    }
    screen_add_row(screen, "back", (ScreenCommand){COMMAND_POP})->is_adjustable = true;
    fill_card(screen, focused_chamber(screen));
    if (chapter->pack)
        fill_pack_card(screen, open);
    screen->hides_level = screen->preview.wanted != screen->preview.shown || screen->preview.is_broken;
}

/* A frame needs a level, so the campaign's first chamber stands in, hidden, for one that will not load. */
static void load_preview(Screen *screen, const CampaignChamber *chamber) {
    Run *run = screen->run;
    if (screen->parent != SCREEN_TITLE)
        run_suspend(run);
    run->is_backdrop = true;
    bool is_broken = !game_host_load(&run->host, chamber->name);
    screen->preview = (ChamberPreview){chamber, chamber, .is_broken = is_broken};
    if (!is_broken)
        records_claim(screen->saves, run);
    else if (run->campaign->chamber_count > 0)
        game_host_load(&run->host, run->campaign->chambers[0].name);
}

static void update_preview(Screen *screen, const CampaignChamber *focused, float seconds) {
    ChamberPreview *preview = &screen->preview;
    if (focused != preview->wanted && is_loaded(screen, focused)) {
        *preview = (ChamberPreview){focused, focused};
        records_claim(screen->saves, screen->run);
    } else if (focused != preview->wanted) {
        preview->wanted = focused;
        preview->seconds_to_load = PREVIEW_DELAY_SECONDS;
    } else if (focused != preview->shown) {
        preview->seconds_to_load -= seconds;
        if (preview->seconds_to_load <= 0)
            load_preview(screen, focused);
    }
}

/* A chosen chamber is loaded as a preview first, so that one with errors costs neither the menu nor the
 * suspended game. */
static ScreenCommand update_chambers(Screen *screen, MenuEvent event, float seconds) {
    int count = chapter_count(screen);
    if (count == 0)
        return (ScreenCommand){COMMAND_NONE};
    bool is_chamber_chosen = event == MENU_CHOSEN && screen->menu.focus >= FIRST_CHAMBER_ROW;
    if (event != MENU_NOTHING && !is_chamber_chosen) {
        screen->subject = (screen->subject + (event == MENU_LOWERED ? -1 : 1) + count) % count;
        screen->menu.focus = int_min(screen->menu.focus, FIRST_CHAMBER_ROW);
    }
    const CampaignChamber *focused = focused_chamber(screen);
    if (!is_chamber_chosen)
        update_preview(screen, focused, seconds);
    else if (screen->preview.shown != focused || screen->preview.is_broken)
        load_preview(screen, focused);
    if (!screen->run->host.game)
        return (ScreenCommand){COMMAND_QUIT};
    bool plays = is_chamber_chosen && !screen->preview.is_broken;
    return (ScreenCommand){plays ? COMMAND_PLAY : COMMAND_NONE, .level = focused->name};
}

const ScreenDef chambers_screen = {fill_chambers, open_chambers, update_chambers, .blurs = BLUR_NEVER};
