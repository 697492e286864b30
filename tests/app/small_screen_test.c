/* Every menu and every chamber's words, on the console's screen and in its font. */
#include "app/session/state.h"
#include "desktop/files.h"
#include "desktop/float_traps.h"
#include "desktop/levels.h"
#include "rig.h"

#define WIDTH 320
#define HEIGHT 240

static Rig *switch_on(unsigned schemes) {
    static LevelFiles built_in;
    Rig *rig = rig_open();
    SessionConfig config = rig_config(rig, file_read_resource(&rig->arena, "data/campaign.txt").bytes);
    config.source = level_files_source(&built_in);
    config.assets = &assets_coarse;
    config.budget = budget_small();
    config.budget.chunks = 0;
    config.schemes = schemes;
    rig_start_session(rig, &config);
    assert_true(session_show_title(rig->session));
    return rig;
}

/* Returns the letters on the screen, none of which may be off it, cut short by dots or over the budget. */
static const char *read_whole_screen(Rig *rig) {
    FloatMode before = float_traps_enable();
    const Overlay *overlay = &session_plan(rig->session, WIDTH, HEIGHT)->overlay;
    float_traps_restore(before);
    assert_true(overlay->count < overlay->capacity);
    size_t size = 0;
    for (const OverlayItem *item = overlay->items; item < overlay->items + overlay->count; item++) {
        assert_between(item->area.x, 0, WIDTH - item->area.width);
        assert_between(item->area.y, 0, HEIGHT - item->area.height);
        if (item->glyph && item->glyph->codepoint < 0x80)
            rig->text[size++] = (char)item->glyph->codepoint;
    }
    rig->text[size] = 0;
    if (strstr(rig->text, "..."))
        fail_msg("something is cut short: %s", rig->text);
    return rig->text;
}

static void assert_whole(Rig *rig, const char *words) {
    char letters[1024] = "";
    for (size_t size = 0; words && *words; words++)
        if (*words != ' ')
            letters[size++] = *words;
    assert_contains(read_whole_screen(rig), letters);
}

/* Goes down every row, through every choice of a setting, and into every submenu of options. */
static void tour(Rig *rig) {
    const Menu *menu = &rig->session->menu;
    for (int row = 0, count = menu->row_count; row < count; row++) {
        bool is_setting = menu->rows[row].value != NULL;
        for (int choice = 0; choice < (is_setting ? OPTION_MAX_CHOICES : 1); choice++) {
            assert_whole(rig, menu->card.note);
            if (is_setting)
                rig_press(rig, ACTION_MENU_ACCEPT);
        }
        if (!is_setting && row < count - 1 && rig->session->screen != SCREEN_BINDINGS) {
            rig_press(rig, ACTION_MENU_ACCEPT);
            tour(rig);
            rig_press(rig, ACTION_MENU_BACK);
        }
        rig_press(rig, ACTION_MENU_DOWN);
    }
}

TEST(every_option_and_its_note_fit) {
    Rig *rig = switch_on(~0U);
    assert_whole(rig, rig->session->menu.note);
    rig_choose(rig, "Options");
    tour(rig);
    rig_close(rig);
}

TEST(the_console_offers_no_mouse_window_or_depth_that_it_lacks) {
    Rig *rig = switch_on(SCHEME_BIT(SCHEME_CONSOLE));
    rig->session->config.has_window = false;
    rig_choose(rig, "Options");
    assert_lacks(rig, "Quit");
    rig_choose(rig, "Controls");
    assert_lacks(rig, "ouse");
    assert_shows(rig, "Buttons");
    rig_press(rig, ACTION_MENU_BACK);
    rig_choose(rig, "Picture");
    assert_lacks(rig, "Full screen");
    rig_focus_on(rig, "Portal depth");
    rig_press(rig, ACTION_MENU_RIGHT);
    assert_near(settings_number(session_settings(rig->session), SETTING_PORTAL_DEPTH),
                (float)budget_small().depth, 0);
    rig_close(rig);
}

TEST(every_chambers_title_and_hint_fit_wherever_they_are_shown) {
    Rig *rig = switch_on(SCHEME_BIT(SCHEME_CONSOLE));
    const Campaign *campaign = &rig->session->campaign;
    for (int chamber = 0; chamber < campaign->chamber_count; chamber++) {
        const char *title = campaign->chambers[chamber].title;
        assert_true(session_play(rig->session, campaign->chambers[chamber].name));
        assert_whole(rig, title);
        rig_press(rig, ACTION_HINT);
        assert_whole(rig, level_text(rig->stage->game->level, rig->stage->game->level->hint));
        rig_press(rig, ACTION_PAUSE);
        assert_whole(rig, title);
        rig_choose(rig, "Chambers");
        assert_whole(rig, title);
        assert_true(session_show_title(rig->session));
        read_whole_screen(rig);
    }
    rig_close(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_option_and_its_note_fit),
        cmocka_unit_test(the_console_offers_no_mouse_window_or_depth_that_it_lacks),
        cmocka_unit_test(every_chambers_title_and_hint_fit_wherever_they_are_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
