#include "app/hud/hud.h"

#include "app/hud/speech_box.h"
#include "app/ui/widgets.h"

#define NAME_SECONDS 5.0f
#define SPEECH_EASING 0.2f /* of the way in each frame */

/* Lengths, in lines of body text. */
#define MARGIN 1.4f
#define CORNER_WIDTH 17.0f
#define PROMPT_SPACING 1.8f

/* The most lines that each text may take. */
#define LABEL_LINES 5
#define LARGE_NAME_LINES 2
#define NAME_LINES 8
#define HINT_PAGE_LINES 6

/* Fractions of the screen's height, and of its width. */
#define SPEED_PLACE 0.57f
#define PROMPT_PLACE 0.72f
#define DIVIDER_WIDTH 0.004f

static void turn_hint_page(HintView *hint) {
    *hint = (HintView){HINT_SECONDS, hint->page + 1, hint->next_page_offset};
}

static int hint_count(const Hud *hud) {
    return hud->run->host.chamber.level->hint_count;
}

static void open_hint(Hud *hud, int number) {
    hud->hint = (HintView){HINT_SECONDS};
    hud->hint_number = number < hint_count(hud) ? number : 0;
    hud->has_shown_hint = true;
}

void hud_open_next_hint(Hud *hud) {
    open_hint(hud, hud->hint_number + hud->has_shown_hint);
}

void hud_press_hint(Hud *hud) {
    if (hud->hint.next_page_offset > 0)
        turn_hint_page(&hud->hint);
    else if (hud->hint.seconds_left <= UI_FADE_SECONDS)
        open_hint(hud, hud->has_shown_hint && hud->hint_number + 1 < hint_count(hud) ? hud->hint_number : 0);
    else if (hud->hint_number + 1 < hint_count(hud))
        hud_open_next_hint(hud);
    else
        hud->hint.seconds_left = UI_FADE_SECONDS;
}

void hud_update(Hud *hud, float seconds) {
    hud->hint.seconds_left = float_max(hud->hint.seconds_left - seconds, 0);
    if (hud->hint.seconds_left == 0 && hud->hint.next_page_offset > 0)
        turn_hint_page(&hud->hint);
}

static const char *text_of(const Hud *hud, const char *key) {
    return label_text(hud->labels, key);
}

static ButtonLegend legend_of(const Hud *hud, const LocalPlayer *seat, Action action, const char *key) {
    return (ButtonLegend){label_of_action(hud->labels, seat->controls.scheme, action), text_of(hud, key)};
}

/* Includes the fraction of a tick that has passed since the last one. */
static float seconds_of(const Run *run, uint32_t ticks) {
    return ((float)ticks + tick_clock_blend(&run->clock)) * TICK_SECONDS;
}

/* The room for `lines` more lines in the top left corner, under what is `used` there. */
static ScreenRect corner_room(const Hud *hud, ScreenRect used, float size, int lines) {
    float body = hud->sizes.body, margin = floorf(MARGIN * body);
    return (ScreenRect){2 * margin - floorf(WIDGET_PADDING * body), margin + used.height, CORNER_WIDTH * body,
                        size * (float)lines};
}

static ScreenRect stacked(ScreenRect above, ScreenRect below) {
    return (ScreenRect){above.x, above.y, float_max(above.width, below.width), above.height + below.height};
}

/* The functions that draw in the corner return the area that they use. With no alpha they only measure it. */
static ScreenRect draw_corner_label(const Hud *hud, const char *label, int lines, float alpha) {
    TextStyle style = {hud->sizes.small, ALIGN_LEFT, ui_fade(UI_ACCENT, alpha)};
    ScreenRect room = corner_room(hud, (ScreenRect){0}, style.size, lines);
    return text_layout_paragraph(hud->overlay, room, style, label);
}

/* Where a page ends depends on the screen's size, so drawing a page finds the start of the next. */
static ScreenRect draw_hint(Hud *hud, float alpha) {
    const Level *level = hud->run->host.chamber.level;
    int number = hud->hint_number, left = level->hint_count - 1 - number;
    StringView page = string_view(left >= 0 ? level_hint(level, number) : text_of(hud, "no_hint"));
    HintView *hint = &hud->hint;
    string_take(&page, hint->page_offset < page.size ? hint->page_offset : 0);
    ShortString label = string_format("%s", text_of(hud, "hint"));
    if (level->hint_count > 1)
        string_append(&label, "   %d / %d", number + 1, (int)level->hint_count);
    else if (hint->page > 0)
        string_append(&label, "   %d", hint->page + 1);
    ScreenRect used = draw_corner_label(hud, label.text, 1, alpha);
    TextStyle style = {hud->sizes.body, ALIGN_LEFT, ui_fade(UI_TEXT, alpha)};
    ScreenRect room = corner_room(hud, used, style.size, HINT_PAGE_LINES);
    StringView rest = page;
    used = stacked(used, text_layout_page(hud->overlay, room, style, &rest));
    hint->next_page_offset = rest.size > 0 ? hint->page_offset + (size_t)(rest.bytes - page.bytes) : 0;
    if (rest.size == 0 && left <= 0)
        return used;
    const LocalPlayer *seat = &hud->players->seats[0];
    ButtonLegend more = legend_of(hud, seat, ACTION_HINT, "hint_more");
    if (rest.size == 0)
        more = (ButtonLegend){label_of_prompt(hud->labels, seat->controls.scheme, PROMPT_HINT),
                              text_of(hud, left > 1 ? "hint_next" : "hint_last")};
    float size = hud->sizes.small, gap = floorf(WIDGET_PADDING * size);
    room = corner_room(hud, used, size, 1);
    float width = widget_legend(hud->overlay, room.x, room.y + gap, size, &more, alpha);
    return stacked(used, (ScreenRect){.width = width, .height = gap + size});
}

static ShortString place_in_campaign(const Hud *hud) {
    RunPack pack = run_pack(hud->run);
    if (pack.pack)
        return string_format("%s   %d / %d", string_one_line(string_view(pack.name)).text, pack.index + 1,
                             pack.count);
    const Campaign *campaign = hud->run->campaign;
    const Chapter *chapter = campaign_chapter(campaign, hud->run->chamber);
    return string_format("%s   %d / %d", *chapter->title ? chapter->title : text_of(hud, "chamber"),
                         campaign_number(campaign, hud->run->chamber),
                         campaign_count(campaign, chapter->is_coop));
}

/* A name that is too long for large letters gets smaller ones. */
static ScreenRect draw_name(Hud *hud, float alpha) {
    const Level *level = hud->run->host.chamber.level;
    const char *name = level_text(level, level->name), *author = level_text(level, level->author);
    bool is_in_campaign = hud->run->chamber != NOT_IN_CAMPAIGN || run_pack(hud->run).pack;
    ScreenRect used =
        draw_corner_label(hud, is_in_campaign ? place_in_campaign(hud).text : author, LABEL_LINES, alpha);
    StringView rest = string_view(name);
    TextStyle style = {hud->sizes.large};
    text_layout_page(hud->overlay, corner_room(hud, used, style.size, LARGE_NAME_LINES), style, &rest);
    style = (TextStyle){rest.size == 0 ? style.size : hud->sizes.body, ALIGN_LEFT, ui_fade(UI_TEXT, alpha)};
    ScreenRect room = corner_room(hud, used, style.size, NAME_LINES);
    return stacked(used, text_layout_paragraph(hud->overlay, room, style, name));
}

/* All that decides what the corner shows within one chamber. */
static Hash corner_key(const Hud *hud, bool shows_hint, float alpha) {
    const uint32_t words[] = {shows_hint, (uint32_t)hud->hint_number, (uint32_t)hud->hint.page_offset,
                              (uint32_t)hud->hint.next_page_offset, hud->players->seats[0].controls.scheme};
    Hash key = hash_float(hash_float(HASH_START, alpha), hud->sizes.body);
    for (int i = 0; i < COUNT_OF(words); i++)
        key = hash_word(key, words[i]);
    return key;
}

/* The hint takes the name's place. Only its last page fades out. */
static void draw_corner(Hud *hud) {
    bool shows_hint = hud->hint.seconds_left > 0;
    float seconds_left =
        shows_hint ? hud->hint.seconds_left : NAME_SECONDS - seconds_of(hud->run, hud->run->level_ticks);
    if (seconds_left <= 0)
        return;
    float alpha = shows_hint && hud->hint.next_page_offset > 0 ? 1 : ui_opacity(seconds_left);
    ScreenRect (*draw)(Hud *, float) = shows_hint ? draw_hint : draw_name;
    if (!overlay_begin_run(hud->overlay, corner_key(hud, shows_hint, alpha))) {
        widget_backing(hud->overlay, draw(hud, 0), hud->sizes.body, alpha);
        draw(hud, alpha);
    }
    overlay_end_run(hud->overlay);
}

static ShortString compare_with_best(const Hud *hud, ShortString (*label)(uint32_t), uint32_t now,
                                     uint32_t best) {
    if (hud->run->best_before.ticks == 0 || now == best)
        return label(now);
    if (now < best && hud->run->stats.is_ranked)
        return string_format("%s   %s", text_of(hud, "new_best"), label(now).text);
    return string_format("(%s %s)   %s", text_of(hud, "best"), label(best).text, label(now).text);
}

static void draw_victory(const Hud *hud, ScreenRect display) {
    const Run *run = hud->run;
    if (run->replay) {
        widget_banner(hud->overlay, display, text_of(hud, "won"));
        return;
    }
    Card card = {.title = text_of(hud, "won")};
    card_add(&card, text_of(hud, "time"),
             compare_with_best(hud, label_of_time, run->result.ticks, run->best_before.ticks));
    card_add(&card, text_of(hud, "portals"),
             compare_with_best(hud, label_of_count, run->result.portals, run->best_before.portals));
    card_draw_as_banner(&card, hud->overlay, display,
                        ui_opacity(seconds_of(run, (uint32_t)run->closing_ticks)));
}

/* Draws tabular figures: every digit has the width of a zero. Returns the text's width. */
static float draw_figures(Overlay *overlay, float x, float y, TextStyle style, const char *text) {
    float width = 0;
    for (; *text; text++) {
        const char letter[] = {*text, 0};
        float advance =
            ceilf(overlay_text_width(overlay, style.size, *text >= '0' && *text <= '9' ? "0" : letter));
        if (style.color.alpha > 0)
            overlay_text(overlay, x + width + advance / 2, y, style, letter);
        width += advance;
    }
    return width;
}

static void draw_timer(const Hud *hud, ScreenRect display) {
    ChamberRecord best = progress_best(hud->progress, hud->run->fingerprint);
    ShortString time = label_of_time(hud->run->host.game->tick);
    ShortString note =
        string_format("%s %s", text_of(hud, "portals"), label_of_count(hud->run->stats.portals).text);
    if (best.ticks > 0)
        string_append(&note, "   %s %s", text_of(hud, "best"), label_of_time(best.ticks).text);
    Overlay *overlay = hud->overlay;
    float body = hud->sizes.body, small = hud->sizes.small, top = floorf(MARGIN * body);
    float right = display.width - top - floorf(WIDGET_PADDING * body);
    float time_width = draw_figures(overlay, 0, 0, (TextStyle){body}, time.text);
    float width = float_max(time_width, ceilf(overlay_text_width(overlay, small, note.text)));
    widget_backing(overlay, (ScreenRect){right - width, top, width, body + small}, body * 0.6f, 1);
    draw_figures(overlay, right - time_width, top, (TextStyle){body, ALIGN_CENTRE, UI_TEXT}, time.text);
    overlay_text(overlay, right, top + body, (TextStyle){small, ALIGN_RIGHT, UI_DIM}, note.text);
}

static ScreenRect centred_in(ScreenRect viewport, float y, float width, float height) {
    return (ScreenRect){floorf(viewport.x + (viewport.width - width) / 2), floorf(y), width, height};
}

static void draw_speed(const Hud *hud, ScreenRect viewport, int player) {
    int tenths = float_round(10 * vec_length(player_body(hud->run->host.game, player)->velocity));
    ShortString speed = string_format("%d.%d %s", tenths / 10, tenths % 10, text_of(hud, "speed_unit"));
    float size = text_sizes_for(viewport).small;
    float width = draw_figures(hud->overlay, 0, 0, (TextStyle){size}, speed.text);
    ScreenRect area = centred_in(viewport, viewport.y + viewport.height * SPEED_PLACE, width, size);
    widget_backing(hud->overlay, area, size * 0.4f, 0.7f);
    draw_figures(hud->overlay, area.x, area.y, (TextStyle){size, ALIGN_CENTRE, UI_TEXT}, speed.text);
}

/* `row` may be fractional, so that prompts slide up as one above them fades. */
static void draw_prompt(const Hud *hud, ScreenRect viewport, float row, ButtonLegend legend, float alpha) {
    float size = text_sizes_for(viewport).body;
    float top = viewport.height * PROMPT_PLACE;
    if (hud->speech_height > 0)
        top = float_min(top, viewport.height - hud->speech_height - 2 * PROMPT_SPACING * size);
    float y = viewport.y + top + row * PROMPT_SPACING * size;
    ScreenRect area = centred_in(viewport, y, widget_legend(hud->overlay, 0, 0, size, &legend, 0), size);
    widget_backing(hud->overlay, area, size * 0.6f, alpha);
    widget_legend(hud->overlay, area.x, area.y, size, &legend, alpha);
}

/* `row` is that of the first. */
static void draw_tutorial(const Hud *hud, ScreenRect viewport, const LocalPlayer *seat, float row) {
    for (TutorialPrompt prompt = 0; prompt < PROMPT_COUNT; prompt++) {
        float opacity = seat->tutorial.opacity[prompt];
        const char *words =
            opacity > 0 ? string_table_get_joined(hud->labels->strings, "prompt", prompt_name(prompt)) : NULL;
        if (words)
            draw_prompt(hud, viewport, row,
                        (ButtonLegend){label_of_prompt(hud->labels, seat->controls.scheme, prompt), words},
                        opacity);
        row += opacity;
    }
}

/* Bindings change only in a menu, and a frame of that ends every run of the overlay. */
static Hash tutorial_key(const Hud *hud, ScreenRect viewport, const LocalPlayer *seat, float row) {
    Hash key =
        hash_vector(hash_word(HASH_START, seat->controls.scheme), vec(viewport.width, viewport.height, row));
    key = hash_float(key, hud->speech_height);
    for (TutorialPrompt prompt = 0; prompt < PROMPT_COUNT; prompt++)
        key = hash_float(key, seat->tutorial.opacity[prompt]);
    return key;
}

static void draw_prompts(const Hud *hud, ScreenRect viewport, const Scene *scene, int player) {
    const LocalPlayer *seat = local_player(hud->players, player);
    bool is_steering = teapot_screen_is_steered(scene_teapot_screen(scene), player);
    float row = 0;
    if (is_steering || teapot_screen_is_faced(scene_teapot_screen(scene), player))
        draw_prompt(hud, viewport, row++,
                    legend_of(hud, seat, ACTION_USE, is_steering ? "prompt_leave_screen" : "prompt_screen"),
                    1);
    if (!overlay_begin_run(hud->overlay, tutorial_key(hud, viewport, seat, row)))
        draw_tutorial(hud, viewport, seat, row);
    overlay_end_run(hud->overlay);
}

static void draw_empty_seat(const Hud *hud, ScreenRect viewport) {
    ButtonLegend swap = legend_of(hud, &hud->players->seats[0], ACTION_SWAP, "swap");
    draw_prompt(hud, viewport, 0, (ButtonLegend){.words = text_of(hud, "no_partner")}, 1);
    if (*swap.button.text)
        draw_prompt(hud, viewport, 1, swap, 1);
}

static void draw_viewport(const Hud *hud, Frame *frame, const Scene *scene, int player) {
    ScreenRect viewport = viewport_display_area(frame, &frame->viewports[player]);
    float divider = ceilf(DIVIDER_WIDTH * (float)frame->display_width / 2);
    if (player > 0)
        overlay_rectangle(hud->overlay, (ScreenRect){viewport.x - divider, 0, 2 * divider, viewport.height},
                          UI_BACKING);
    if (hud->run->host.game->won)
        return;
    if (settings_is_on(hud->labels->settings, SETTING_SPEED_READOUT))
        draw_speed(hud, viewport, player);
    if (hud->run->replay || !scene)
        return;
    if (local_player(hud->players, player)->is_present)
        draw_prompts(hud, viewport, scene, player);
    else
        draw_empty_seat(hud, viewport);
}

/* The picture fades out as one game closes, and fades in as the next starts. */
static void draw_fade(const Run *run, Overlay *overlay, ScreenRect display) {
    const Game *game = run->host.game;
    uint32_t first_tick = run->stats.checkpoints.return_tick;
    float brightness = run->host.was_assisted ? 1 : ui_opacity(seconds_of(run, game->tick - first_tick));
    if (run->closing_ticks > 0 && !run->replay) {
        float length = (float)(game->won ? VICTORY_TICKS : DEATH_TICKS) * TICK_SECONDS;
        brightness = ui_opacity(length - seconds_of(run, (uint32_t)run->closing_ticks));
    }
    if (brightness < 1)
        overlay_rectangle(overlay, display, ui_fade(UI_BACKING, 1 - brightness));
}

void hud_draw(Hud *hud, Frame *frame, const Scene *scene, const Subtitles *subtitles) {
    ScreenRect display = frame_display(frame);
    hud->overlay = &frame->overlay;
    hud->sizes = text_sizes_for(display);
    float height =
        speech_box_draw(hud->run->host.game, tick_clock_blend(&hud->run->clock), hud->overlay, display);
    hud->speech_height = float_max(height, floorf(float_lerp(hud->speech_height, height, SPEECH_EASING)));
    for (int player = 0; player < frame->viewport_count; player++)
        draw_viewport(hud, frame, scene, player);
    if (hud->run->host.game->won) {
        draw_victory(hud, display);
    } else {
        if (settings_is_on(hud->labels->settings, SETTING_TIMER))
            draw_timer(hud, display);
        draw_corner(hud);
    }
    subtitles_draw(subtitles, hud->overlay, display);
    draw_fade(hud->run, hud->overlay, display);
}
