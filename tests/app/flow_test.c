/* From the title to the ending, and the menus on the way. */
#include "app/session/state.h"
#include "desktop/files.h"
#include "desktop/levels.h"
#include "rig.h"

#define THREE_CHAMBERS "room First\nwired Second\nlinked Third\n"

static Rig *at_title(const char *campaign) {
    Rig *rig = rig_open_session(campaign);
    assert_true(session_show_title(rig->session));
    return rig;
}

TEST(chambers_follow_one_another_from_the_title_to_the_ending) {
    Rig *rig = at_title("won First\nwon_too Second\n");
    rig_idle(rig, 5 * TICKS_PER_SECOND);
    assert_int_equal(rig->session->screen, SCREEN_TITLE);
    rig_choose(rig, "Begin");
    rig_idle(rig, TICKS_PER_SECOND);
    assert_true(rig->stage->game->won);
    assert_string_equal(rig->stage->name, "won");
    assert_shows(rig, "Chamber complete");
    rig_idle(rig, VICTORY_TICKS);
    assert_string_equal(rig->stage->name, "won_too");
    rig_idle(rig, VICTORY_TICKS);
    assert_string_equal(rig->session->menu.heading, session_text(rig->session, "ending"));
    assert_false(rig_choose(rig, "Quit"));
    rig_close(rig);
}

TEST(a_level_outside_the_campaign_ends_with_an_offer_to_play_again) {
    Rig *rig = rig_open_session(THREE_CHAMBERS);
    assert_true(session_play(rig->session, "won"));
    rig_idle(rig, VICTORY_TICKS + 5);
    assert_false(session_is_playing(rig->session));
    rig_choose(rig, "Play again");
    assert_true(session_is_playing(rig->session));
    assert_int_equal(rig->stage->game->tick, 0);
    rig_close(rig);
}

TEST(a_reload_under_a_menu_shows_the_new_level) {
    Rig *rig = rig_open_session("");
    assert_true(session_play(rig->session, "won"));
    rig_press(rig, ACTION_PAUSE);
    for (int round = 0; round < 2; round++) {
        Screen screen = rig->session->screen;
        assert_true(stage_reload(rig->stage));
        assert_int_equal(rig->session->screen, screen);
        assert_ptr_equal(rig->session->menu.heading,
                         level_text(rig->stage->game->level, rig->stage->game->level->name));
        rig_press(rig, ACTION_MENU_ACCEPT);
        rig_idle(rig, VICTORY_TICKS + 5);
        assert_int_equal(rig->session->screen, SCREEN_ENDING);
    }
    rig_close(rig);
}

TEST(a_lone_player_starts_again_a_second_after_dying) {
    Rig *rig = rig_open_session("");
    assert_true(session_play(rig->session, "drowned"));
    rig_idle(rig, TICKS_PER_SECOND - 5);
    assert_false(rig_player(rig)->alive);
    assert_int_equal(rig->log.games, 1);
    rig_idle(rig, 10);
    assert_int_equal(rig->log.games, 2);
    assert_int_equal(rig->log.levels, 1);
    rig_close(rig);
}

TEST(nothing_moves_while_paused_and_the_press_that_resumes_does_not_play) {
    Rig *rig = rig_open_session("");
    assert_true(session_play(rig->session, "room"));
    rig_press(rig, ACTION_PAUSE);
    int ticks = rig->log.ticks;
    session_update(rig->session, &(Controls){.mouse_x = 500, .held[ACTION_FORWARD] = true}, 200000);
    assert_int_equal(rig->log.ticks, ticks);

    session_update(rig->session, &(Controls){.presses = {[ACTION_MENU_ACCEPT] = 1, [ACTION_JUMP] = 1}}, 1000);
    rig_idle(rig, 1);
    assert_int_equal(rig->log.ticks, ticks + 1);
    assert_false(rig->log.inputs[ticks].players[0].jump);
    assert_false(rig->log.inputs[ticks].players[0].looks);
    rig_close(rig);
}

TEST(chamber_select_starts_a_chamber_and_the_title_then_offers_to_continue) {
    Rig *rig = at_title(THREE_CHAMBERS);
    rig_choose(rig, "Chambers");
    rig_press(rig, ACTION_MENU_BACK);
    assert_string_equal(rig_focused(rig), "Chambers");
    rig_choose(rig, "Chambers");
    rig_choose(rig, "Third");
    assert_string_equal(rig->stage->name, "linked");
    rig_press(rig, ACTION_PAUSE);
    rig_choose(rig, "Title");
    assert_string_equal(rig_focused(rig), "Continue");
    rig_press(rig, ACTION_MENU_ACCEPT);
    assert_string_equal(rig->stage->name, "linked");
    rig_close(rig);
}

TEST(the_pointer_picks_the_row_that_is_drawn_under_it) {
    Rig *rig = at_title(THREE_CHAMBERS);
    session_plan(rig->session, 1280, 720);
    Area first = rig->session->menu.first_area;
    Controls controls = {.pointer_x = first.x + 9, .pointer_y = first.y + 2.5f * first.height};
    session_update(rig->session, &controls, 1000);
    assert_string_equal(rig_focused(rig), "Begin");
    controls.pointer_moved = true;
    session_update(rig->session, &controls, 1000);
    assert_string_equal(rig_focused(rig), "Options");
    controls.presses[ACTION_MENU_CLICK] = 1;
    session_update(rig->session, &controls, 1000);
    assert_int_equal(rig->session->screen, SCREEN_OPTIONS);
    rig_close(rig);
}

TEST(a_stick_steps_once_then_repeats_but_not_if_it_was_held_on_pausing) {
    Rig *rig = rig_open_session(THREE_CHAMBERS);
    assert_true(session_play(rig->session, "room"));
    Controls down = {.move = {0, -1}, .presses[ACTION_PAUSE] = 1};
    session_update(rig->session, &down, 1000);
    down.presses[ACTION_PAUSE] = 0;
    for (int frame = 0; frame < 10; frame++)
        session_update(rig->session, &down, 100000);
    assert_int_equal(rig->session->menu.focus, 0);
    rig_idle(rig, 1);
    for (int frame = 0; frame < 6; frame++) {
        session_update(rig->session, &down, 90000);
        assert_int_equal(rig->session->menu.focus, frame < 5 ? 1 : 2);
    }
    rig_close(rig);
}

TEST(a_backend_can_block_play) {
    Rig *rig = at_title(THREE_CHAMBERS);
    assert_true(session_play(rig->session, "room"));
    session_block(rig->session, "no_controller");
    rig_press(rig, ACTION_PAUSE);
    rig_idle(rig, 5);
    assert_int_equal(rig->stage->game->tick, 0);
    session_block(rig->session, NULL);
    rig_choose(rig, "Resume");
    assert_true(session_is_playing(rig->session));
    rig_close(rig);
}

TEST(a_chamber_that_will_not_load_leads_back_to_the_title) {
    Rig *rig = at_title("won First\nmissing Second\n");
    rig_choose(rig, "Begin");
    assert_true(rig_idle(rig, VICTORY_TICKS + 5));
    assert_int_equal(rig->session->screen, SCREEN_TITLE);
    assert_shows(rig, session_text(rig->session, "load_failed"));
    rig_close(rig);
}

static void assert_fits(Rig *rig, int width, int height) {
    const Overlay *overlay = &session_plan(rig->session, width, height)->overlay;
    assert_in_range(overlay->count, 10, overlay->capacity - 1);
    for (int i = 0; i < overlay->count; i++) {
        Area area = overlay->items[i].area;
        assert_between(area.x, 0, (float)width - area.width);
        assert_between(area.y, 0, (float)height - area.height);
    }
    const Menu *menu = &rig->session->menu;
    assert_in_range(menu->focus, menu->first_shown, menu->first_shown + menu->shown_count - 1);
}

TEST(menus_fit_any_screen_and_a_long_list_scrolls_to_its_focus) {
    char campaign[2048] = "";
    for (int i = 0, length = 0; i < 40; i++)
        length += snprintf(campaign + length, 40, "room Chamber with a long name %d\n", i);
    Rig *rig = at_title(campaign);
    const int sizes[][2] = {{320, 240}, {1280, 720}, {500, 1000}, {3840, 1080}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        assert_true(session_play(rig->session, "room"));
        rig_press(rig, ACTION_PAUSE);
        assert_fits(rig, sizes[i][0], sizes[i][1]);
        rig_choose(rig, "Chambers");
        for (int row = 0; row < 45; row++) {
            rig_press(rig, ACTION_MENU_UP);
            assert_fits(rig, sizes[i][0], sizes[i][1]);
        }
    }
    rig_close(rig);
}

TEST(the_campaign_calls_each_chamber_what_it_calls_itself) {
    Arena arena = {0};
    FileData file = file_read_resource(&arena, "data/campaign.txt");
    assert_non_null(file.bytes);
    Campaign campaign = campaign_read(&arena, (Text){file.bytes, file.size});
    assert_in_range(campaign.chamber_count, 1, MENU_MAX_ROWS - 1);
    for (int i = 0; i < campaign.chamber_count; i++) {
        const Level *level = level_load(&arena, campaign.chambers[i].name);
        assert_non_null(level);
        assert_string_equal(campaign.chambers[i].title, level_text(level, level->name));
    }
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chambers_follow_one_another_from_the_title_to_the_ending),
        cmocka_unit_test(a_level_outside_the_campaign_ends_with_an_offer_to_play_again),
        cmocka_unit_test(a_reload_under_a_menu_shows_the_new_level),
        cmocka_unit_test(a_lone_player_starts_again_a_second_after_dying),
        cmocka_unit_test(nothing_moves_while_paused_and_the_press_that_resumes_does_not_play),
        cmocka_unit_test(chamber_select_starts_a_chamber_and_the_title_then_offers_to_continue),
        cmocka_unit_test(the_pointer_picks_the_row_that_is_drawn_under_it),
        cmocka_unit_test(a_stick_steps_once_then_repeats_but_not_if_it_was_held_on_pausing),
        cmocka_unit_test(a_backend_can_block_play),
        cmocka_unit_test(a_chamber_that_will_not_load_leads_back_to_the_title),
        cmocka_unit_test(menus_fit_any_screen_and_a_long_list_scrolls_to_its_focus),
        cmocka_unit_test(the_campaign_calls_each_chamber_what_it_calls_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
