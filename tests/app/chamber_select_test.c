/* Level select: its previews, and the user's own chambers. */
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#include "app/session_internal.h"
#include "app/temp_home.h"
#include "host/level_files.h"
#include "host/paths.h"
#include "host/user_chambers.h"

#define CAMPAIGN "[chapter] Morning\nroom First\nwired Second\n[co-op] Together\npair Third\n"

TEST(the_chamber_in_focus_is_previewed_once_the_focus_rests) {
    AppFixture *fixture = fixture_open_session(CAMPAIGN);
    assert_true(session_show_title(fixture->session));
    fixture_choose(fixture, "Chambers");
    fixture_press(fixture, ACTION_MENU_DOWN);
    fixture_press(fixture, ACTION_MENU_RIGHT);
    assert_shows(fixture, "Two players Together");
    fixture_idle(fixture, 30);
    assert_string_equal(fixture->host->name, "pair");
    assert_int_equal(fixture->log.levels, 2);
    assert_int_equal(session_plan(fixture->session, 320, 240)->viewport_count, 1);
    fixture_press(fixture, ACTION_MENU_ACCEPT);
    assert_true(session_is_playing(fixture->session) && fixture->host->game->tick == 0 &&
                fixture->log.levels == 2);
    fixture_close(fixture);
}

TEST(looking_at_other_chambers_from_the_pause_menu_loses_nothing_of_the_game) {
    AppFixture *fixture = fixture_open_session(CAMPAIGN);
    assert_true(session_play(fixture->session, "wired"));
    fixture_press(fixture, ACTION_FIRE_BLUE);
    fixture_hold(fixture, HOLD_FORWARD, 40);
    fixture_press(fixture, ACTION_PAUSE);
    Hash before = game_hash(fixture->host->game);
    fixture_choose(fixture, "Chambers");
    for (int visit = 0; visit < 2; visit++) {
        fixture_focus_on(fixture, visit == 0 ? "First" : "Second");
        fixture_idle(fixture, 30);
        assert_string_equal(fixture->host->name, visit == 0 ? "room" : "wired");
    }
    fixture_press(fixture, ACTION_MENU_BACK);
    fixture_idle(fixture, 30);
    fixture_choose(fixture, "Resume");
    assert_int_equal(game_hash(fixture->host->game), before);
    fixture_walk_to_win(fixture);
    assert_int_equal(progress_find(&fixture->session->saves.progress, "wired")->portals, 1);
    fixture_close(fixture);
}

TEST(a_broken_chamber_of_the_users_says_so_and_cannot_be_entered) {
    AppFixture *fixture = fixture_open_session(CAMPAIGN);
    assert_true(session_play(fixture->session, "wired"));
    fixture_hold(fixture, HOLD_FORWARD, 40);
    Hash before = game_hash(fixture->host->game);
    session_set_own_chambers(fixture->session,
                             campaign_read(&fixture->arena, string_view("linked 100% Mine\nmissing Broken")));
    session_show_chamber(fixture->session, "missing");
    assert_string_equal(fixture_focused(fixture), "Broken");
    for (int attempt = 0; attempt < 2; attempt++) {
        fixture_press(fixture, ACTION_MENU_ACCEPT);
        fixture_idle(fixture, 30);
        assert_shows(fixture, "has errors");
        assert_shows(fixture, "100% Mine");
    }
    session_set_own_chambers(fixture->session, (Campaign){0});
    assert_shows(fixture, "Together");
    fixture_press(fixture, ACTION_MENU_BACK);
    assert_int_equal(game_hash(fixture->host->game), before);
    fixture_close(fixture);
}

static void assert_lists(const UserChambers *own, const char *expected) {
    ShortString all = {""};
    for (const CampaignChamber *chamber = own->list.chambers;
         chamber < own->list.chambers + own->list.chamber_count; chamber++)
        all = string_format("%s%s:%s ", all.text, own->list.chapters[chamber->chapter].title, chamber->title);
    assert_string_equal(all.text, expected);
}

TEST(the_users_folder_is_listed_by_title_with_a_chapter_for_each_folder_in_it) {
    TempHome home = home_make();
    UserChambers own = {.folder = home_path(&home, "chambers")};
    user_chambers_refresh(&own);
    assert_lists(&own, "");
    assert_true(mkdir(own.folder, 0700) == 0 && mkdir(home_path(&home, "chambers/pack"), 0700) == 0);
    home_write(&home, "chambers/b.JSON", string_view("\xef\xbb\xbf{\"Name\": \"B\xc3\xa9\", /* mine */ }"));
    home_write(&home, "chambers/a.json", string_view("{\"name\": "));
    home_write(&home, "chambers/pack/c.json", string_view("{\"name\": \"C\"}"));
    const char *const others[] = {"chambers/a.replay", "chambers/.a.json", "chambers/level.schema.json"};
    for (int i = 0; i < COUNT_OF(others); i++)
        home_write(&home, others[i], string_view("{}"));
    assert_int_equal(mkfifo(home_path(&home, "chambers/pipe.json"), 0600), 0);
    assert_true(user_chambers_refresh(&own));
    assert_lists(&own, "own_folder:a.json own_folder:B\xc3\xa9 pack:C ");
    assert_false(user_chambers_refresh(&own));

    home_write(&home, "d.json", string_view("[5]"));
    assert_null(user_chambers_add_dropped(&own, home_path(&home, others[0])));
    assert_non_null(user_chambers_add_dropped(&own, home_path(&home, "chambers/pack/../pack")));
    assert_non_null(user_chambers_add_dropped(&own, home_path(&home, "d.json")));
    assert_int_equal(unlink(home_path(&home, "chambers/a.json")), 0);
    assert_true(user_chambers_refresh(&own));
    assert_lists(&own, "own_folder:B\xc3\xa9 pack:C own_dropped:d.json ");
    user_chambers_close(&own);
    home_remove(&home);
}

static Chamber load_own(__attribute__((unused)) void *context, Arena *arena, const char *name) {
    return name[0] == '/' ? level_file_load(arena, name, false) : fixture_levels().load(NULL, arena, name);
}

/* The pack is named as a key of data/text.txt is, and lists its chambers against the alphabet. */
static void write_pack(TempHome *home) {
    assert_int_equal(mkdir(home_path(home, "mill"), 0700), 0);
    home_write(home, "mill/pack.json",
               string_view("{\"name\": \"won\", \"author\": \"Ann %s\", \"description\": \"Wet feet.\","
                           " \"chambers\": [\"weir.json\", \"loft.json\"]}"));
    home_write(home, "mill/room.json",
               string_view("{\"rooms\": [{\"min\": [0, 0, 0], \"max\": [9, 4, 9]}], \"entities\": ["
                           "{\"type\": \"player\", \"at\": [4, 0, 4]},"
                           "{\"type\": \"exit\", \"min\": [0, 0, 0], \"max\": [9, 3, 2]}]}"));
    home_write(home, "mill/weir.json",
               string_view("{\"format\": 1, \"name\": \"Weir\", \"includes\": [{\"file\": \"room.json\"}]}"));
    home_write(
        home, "mill/loft.json",
        string_view(
            "{\"format\": 1, \"name\": \"Loft\", \"includes\": [{\"file\": \"room.json\", \"yaw\": 90}]}"));
}

TEST(a_dropped_pack_shows_its_details_and_is_played_in_order_to_its_own_ending) {
    TempHome home = home_make();
    write_pack(&home);
    AppFixture *fixture = home_open_session(&home, CAMPAIGN);
    fixture->host->source = (LevelSource){.load = load_own};
    assert_true(session_show_title(fixture->session));
    UserChambers own = {0};
    const char *first = user_chambers_add_dropped(&own, home_path(&home, "mill"));
    assert_string_equal(path_base(user_chambers_add_dropped(&own, home_path(&home, "mill/loft.json"))),
                        "loft.json");
    assert_true(user_chambers_refresh(&own) && own.list.chamber_count == 2 && !user_chambers_refresh(&own));
    session_set_own_chambers(fixture->session, own.list);
    session_show_chamber(fixture->session, first);
    assert_shows(fixture, "won 1 Weir 2 Loft");
    assert_shows(fixture, "won Ann %s Wet feet. Chambers solved 0 / 2");
    fixture_choose(fixture, "Weir");
    for (int chamber = 0; chamber < 2; chamber++) {
        assert_shows(fixture, chamber == 0 ? "won 1 / 2 Weir" : "won 2 / 2 Loft");
        fixture_walk_to_win(fixture);
        fixture_idle(fixture, VICTORY_TICKS);
    }
    assert_shows(fixture, "the last of these chambers");
    fixture_choose(fixture, "Chambers");
    assert_shows(fixture, "Wet feet. Chambers solved 2 / 2");

    home_write(&home, "mill/pack.json", string_view("{\"name\": \"Mill\", \"chambers\": []}"));
    assert_true(user_chambers_refresh(&own));
    session_set_own_chambers(fixture->session, own.list);
    session_show_chamber(fixture->session, path_folder(&home.arena, first));
    assert_shows(fixture, "needs at least one chamber");
    fixture_close(fixture);
    user_chambers_close(&own);
    home_remove(&home);
}

static void zip_pack_folder(TempHome *home, const char *name) {
    zip_t *zip = zip_open(home_path(home, name), ZIP_CREATE, NULL);
    const char *const files[] = {"mill/pack.json", "mill/room.json", "mill/weir.json", "mill/loft.json"};
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(
            zip_file_add(zip, files[i], zip_source_file(zip, home_path(home, files[i]), 0, 0), 0), i);
    assert_int_equal(zip_close(zip), 0);
}

TEST(a_zip_is_listed_once_whether_dropped_or_in_the_folder_and_keeps_its_quick_save) {
    TempHome home = home_make();
    write_pack(&home);
    assert_int_equal(mkdir(home_path(&home, "chambers"), 0700), 0);
    zip_pack_folder(&home, "chambers/mill.zip");
    UserChambers own = {.folder = home_path(&home, "chambers")};
    assert_true(user_chambers_refresh(&own));
    const char *first = user_chambers_add_dropped(&own, home_path(&home, "chambers/mill.zip"));
    assert_false(user_chambers_refresh(&own));
    assert_int_equal(own.list.chamber_count, 2);
    assert_string_equal(own.list.chambers[0].name, first);
    assert_string_equal(own.list.chambers[1].title, "Loft");
    for (int visit = 0; visit < 2; visit++) {
        AppFixture *fixture = home_open_session(&home, CAMPAIGN);
        fixture->host->source = (LevelSource){.load = load_own};
        assert_true(visit == 0 ? session_play(fixture->session, first)
                               : session_show_title(fixture->session));
        fixture_idle(fixture, 20 + visit);
        if (visit == 0)
            fixture_tap(fixture, ACTION_QUICK_SAVE);
        else
            fixture_choose(fixture, "Quick load");
        assert_string_equal(fixture->host->name, first);
        assert_int_equal(fixture->host->game->tick, 20);
        fixture_close(fixture);
    }
    user_chambers_close(&own);
    home_remove(&home);
}

TEST(saving_an_included_file_or_making_a_missing_one_is_noticed) {
    TempHome home = home_make();
    write_pack(&home);
    for (int is_missing = 0; is_missing < 2; is_missing++) {
        LevelWatch watch = {0};
        assert_true(!is_missing || unlink(home_path(&home, "mill/room.json")) == 0);
        assert_int_equal(!level_file_load_watched(&home.arena, home_path(&home, "mill/weir.json"), &watch),
                         is_missing);
        assert_false(level_watch_poll(&watch, MICROSECONDS_PER_SECOND));
        home_write(&home, "mill/room.json", string_view("{}"));
        int saves = 0;
        for (int poll = 0; poll < 4; poll++)
            saves += level_watch_poll(&watch, MICROSECONDS_PER_SECOND);
        assert_int_equal(saves, 1);
        level_watch_close(&watch);
    }
    home_remove(&home);
}

TEST(a_cartridge_that_is_built_from_a_long_pack_shows_it_over_several_pages) {
    Arena arena = {0};
    const char *text = "[pack] Mill\n[author] Ann\n[description] Wet feet.\n";
    for (int i = 0; i < CHAPTER_MAX_CHAMBERS; i++)
        text = arena_format(&arena, "%sroom Weir\n", text);
    AppFixture *fixture = fixture_open_session(arena_format(&arena, "%swon Loft\n", text));
    assert_true(session_play(fixture->session, "won"));
    fixture_idle(fixture, VICTORY_TICKS + 1);
    assert_shows(fixture, "Mill That was the last");
    fixture_choose(fixture, "Chambers");
    assert_shows(fixture, "Mill 49 Loft");
    assert_shows(fixture, "Mill Ann Wet feet. Chambers solved 1 / 49");
    fixture_close(fixture);
    arena_release(&arena);
}

TEST(a_dropped_puzzle_maker_file_is_listed_by_its_title_and_plays) {
    TempHome home = home_make();
    AppFixture *fixture = home_open_session(&home, CAMPAIGN);
    fixture->host->source = (LevelSource){.load = load_own};
    assert_true(session_show_title(fixture->session));
    UserChambers own = {0};
    const char *name = user_chambers_add_dropped(&own, POSTERN_SOURCE_DIR "/tests/import/samples/fling.p2c");
    assert_true(name && user_chambers_refresh(&own));
    session_set_own_chambers(fixture->session, own.list);
    session_show_chamber(fixture->session, name);
    fixture_choose(fixture, "Fling");
    assert_true(session_is_playing(fixture->session));
    fixture_close(fixture);
    user_chambers_close(&own);
    home_remove(&home);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chamber_in_focus_is_previewed_once_the_focus_rests),
        cmocka_unit_test(looking_at_other_chambers_from_the_pause_menu_loses_nothing_of_the_game),
        cmocka_unit_test(a_broken_chamber_of_the_users_says_so_and_cannot_be_entered),
        cmocka_unit_test(the_users_folder_is_listed_by_title_with_a_chapter_for_each_folder_in_it),
        cmocka_unit_test(a_dropped_pack_shows_its_details_and_is_played_in_order_to_its_own_ending),
        cmocka_unit_test(a_zip_is_listed_once_whether_dropped_or_in_the_folder_and_keeps_its_quick_save),
        cmocka_unit_test(saving_an_included_file_or_making_a_missing_one_is_noticed),
        cmocka_unit_test(a_cartridge_that_is_built_from_a_long_pack_shows_it_over_several_pages),
        cmocka_unit_test(a_dropped_puzzle_maker_file_is_listed_by_its_title_and_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
