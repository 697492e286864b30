/* The menu of chambers: its pictures, and the user's own. */
#include <sys/stat.h>
#include <unistd.h>

#include "app/session/state.h"
#include "desktop/own_chambers.h"
#include "home.h"

#define CAMPAIGN "[chapter] Morning\nroom First\nwired Second\n[co-op] Together\npair Third\n"
#define FORWARD ((Controls){.held[ACTION_FORWARD] = true})

TEST(the_chamber_in_focus_is_its_own_picture_once_the_focus_rests) {
    Rig *rig = rig_open_session(CAMPAIGN);
    assert_true(session_show_title(rig->session));
    rig_choose(rig, "Chambers");
    rig_press(rig, ACTION_MENU_DOWN);
    rig_press(rig, ACTION_MENU_RIGHT);
    assert_shows(rig, "Two players Together");
    rig_idle(rig, 30);
    assert_string_equal(rig->stage->name, "pair");
    assert_int_equal(rig->log.levels, 2);
    assert_int_equal(session_plan(rig->session, 320, 240)->viewport_count, 1);
    rig_press(rig, ACTION_MENU_ACCEPT);
    assert_true(session_is_playing(rig->session) && rig->stage->game->tick == 0 && rig->log.levels == 2);
    rig_close(rig);
}

TEST(looking_at_other_chambers_from_the_pause_menu_loses_nothing_of_the_game) {
    Rig *rig = rig_open_session(CAMPAIGN);
    assert_true(session_play(rig->session, "wired"));
    rig_press(rig, ACTION_FIRE_BLUE);
    rig_hold(rig, FORWARD, 40);
    rig_press(rig, ACTION_PAUSE);
    Hash before = game_hash(rig->stage->game);
    rig_choose(rig, "Chambers");
    for (int visit = 0; visit < 2; visit++) {
        rig_focus_on(rig, visit == 0 ? "First" : "Second");
        rig_idle(rig, 30);
        assert_string_equal(rig->stage->name, visit == 0 ? "room" : "wired");
    }
    rig_press(rig, ACTION_MENU_BACK);
    rig_idle(rig, 30);
    rig_choose(rig, "Resume");
    assert_int_equal(game_hash(rig->stage->game), before);
    while (!rig->stage->game->won)
        rig_hold(rig, FORWARD, 1);
    assert_int_equal(progress_find(&rig->session->progress, "wired")->portals, 1);
    rig_close(rig);
}

TEST(a_broken_chamber_of_the_users_says_so_and_cannot_be_entered) {
    Rig *rig = rig_open_session(CAMPAIGN);
    assert_true(session_play(rig->session, "wired"));
    rig_hold(rig, FORWARD, 40);
    Hash before = game_hash(rig->stage->game);
    session_set_own_chambers(rig->session,
                             campaign_read(&rig->arena, text_of("linked 100% Mine\nmissing Broken")));
    session_show_chamber(rig->session, "missing");
    assert_string_equal(rig_focused(rig), "Broken");
    for (int attempt = 0; attempt < 2; attempt++) {
        rig_press(rig, ACTION_MENU_ACCEPT);
        rig_idle(rig, 30);
        assert_shows(rig, "has errors");
        assert_shows(rig, "100% Mine");
    }
    session_set_own_chambers(rig->session, (Campaign){0});
    assert_shows(rig, "Together");
    rig_press(rig, ACTION_MENU_BACK);
    assert_int_equal(game_hash(rig->stage->game), before);
    rig_close(rig);
}

static void assert_lists(const OwnChambers *own, const char *expected) {
    Label all = {""};
    for (const CampaignChamber *chamber = own->list.chambers;
         chamber < own->list.chambers + own->list.chamber_count; chamber++)
        all = label_print("%s%s:%s ", all.string, own->list.chapters[chamber->chapter].title, chamber->title);
    assert_string_equal(all.string, expected);
}

TEST(the_users_folder_is_listed_by_title_with_a_chapter_for_each_folder_in_it) {
    Home home = home_make();
    OwnChambers own = {.folder = home_path(&home, "chambers")};
    own_chambers_refresh(&own);
    assert_lists(&own, "");
    assert_true(mkdir(own.folder, 0700) == 0 && mkdir(home_path(&home, "chambers/pack"), 0700) == 0);
    home_write(&home, "chambers/b.JSON", text_of("\xef\xbb\xbf{\"Name\": \"B\xc3\xa9\", /* mine */ }"));
    home_write(&home, "chambers/a.json", text_of("{\"name\": "));
    home_write(&home, "chambers/pack/c.json", text_of("{\"name\": \"C\"}"));
    const char *const others[] = {"chambers/a.replay", "chambers/.a.json", "chambers/level.schema.json"};
    for (int i = 0; i < COUNT_OF(others); i++)
        home_write(&home, others[i], text_of("{}"));
    assert_int_equal(mkfifo(home_path(&home, "chambers/pipe.json"), 0600), 0);
    assert_true(own_chambers_refresh(&own));
    assert_lists(&own, "own_folder:a.json own_folder:B\xc3\xa9 pack:C ");
    assert_false(own_chambers_refresh(&own));

    home_write(&home, "d.json", text_of("[5]"));
    assert_null(own_chambers_drop(&own, home_path(&home, others[0])));
    assert_non_null(own_chambers_drop(&own, home_path(&home, "chambers/pack/../pack")));
    assert_non_null(own_chambers_drop(&own, home_path(&home, "d.json")));
    assert_int_equal(unlink(home_path(&home, "chambers/a.json")), 0);
    assert_true(own_chambers_refresh(&own));
    assert_lists(&own, "own_folder:B\xc3\xa9 pack:C own_dropped:d.json ");
    own_chambers_close(&own);
    home_remove(&home);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chamber_in_focus_is_its_own_picture_once_the_focus_rests),
        cmocka_unit_test(looking_at_other_chambers_from_the_pause_menu_loses_nothing_of_the_game),
        cmocka_unit_test(a_broken_chamber_of_the_users_says_so_and_cannot_be_entered),
        cmocka_unit_test(the_users_folder_is_listed_by_title_with_a_chapter_for_each_folder_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
