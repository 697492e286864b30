/* Records, ghosts and quick saves when a level is edited, renamed or played by two copies at once. */
#include <sys/wait.h>
#include <unistd.h>

#include "app/session_internal.h"
#include "app/temp_home.h"
#include "host/level_files.h"
#include "host/paths.h"
#include "host/user_chambers.h"

#define LIGHT "{\"type\": \"light\", \"at\": [3, 2, 3]}"
#define MOVED_LIGHT "{\"type\": \"light\", \"at\": [3.1, 2, 3]}"
#define PLATFORM(rise)                                                                                       \
    "{\"type\": \"platform\", \"min\": [1, 0, 1], \"max\": [2, 0.2, 2], \"path\": [[0, " #rise ", 0]]}"

static const char *write_level(TempHome *home, const char *name, const char *entity) {
    char json[512];
    (void)snprintf(json, sizeof json,
                   "{\"format\": 1, \"name\": \"Mine\", \"rooms\": [{\"min\": [0, 0, 0], \"max\": [12, 4, "
                   "12]}], \"entities\": [%s,"
                   "{\"type\": \"player\", \"at\": [6, 0, 6]}, {\"type\": \"exit\", \"min\": [0, 0, 0], "
                   "\"max\": [12, 3, 2]}]}",
                   entity);
    home_write(home, name, string_view(json));
    return path_resolve(&home->arena, home_path(home, name));
}

static Chamber load(__attribute__((unused)) void *context, Arena *arena, const char *name) {
    return name[0] == '/' ? level_file_load(arena, name, false) : fixture_levels().load(NULL, arena, name);
}

static const char *locate_moved(void *context, Arena *arena, const char *name, Fingerprint fingerprint) {
    UserChambers own = {.folder = context};
    user_chambers_refresh(&own);
    const char *path = user_chambers_find_moved(&own, arena, name, fingerprint);
    user_chambers_close(&own);
    return path;
}

static AppFixture *open_session(TempHome *home) {
    AppFixture *fixture = home_open_session(home, "room First");
    fixture->host->source = (LevelSource){home_path(home, "chambers"), load, .locate_moved = locate_moved};
    return fixture;
}

/* Waits, and walks to the exit. Returns the time that took. */
static uint32_t win(AppFixture *fixture, const char *path, int idle_ticks) {
    assert_true(session_play(fixture->session, path));
    fixture_idle(fixture, idle_ticks);
    fixture_walk_to_win(fixture);
    return fixture->host->game->tick;
}

/* Leaves a record, a ghost and a quick save at tick 20. */
static uint32_t save_everything(TempHome *home, const char *path) {
    AppFixture *fixture = open_session(home);
    uint32_t ticks = win(fixture, path, 0);
    assert_true(session_play(fixture->session, path));
    fixture_idle(fixture, 20);
    fixture_tap(fixture, ACTION_QUICK_SAVE);
    fixture_close(fixture);
    return ticks;
}

static void assert_best(AppFixture *fixture, const char *path, uint32_t ticks) {
    Session *session = fixture->session;
    assert_true(session_play(session, path));
    assert_int_equal(progress_best(&session->saves.progress, session->run.fingerprint).ticks, ticks);
    assert_int_equal(session->run.ghost.size, ghost_track_size_at(session->run.host.game, ticks));
    assert_false(session->run.ghost_is_earlier);
}

static void open_card(AppFixture *fixture, TempHome *home, const char *path) {
    session_set_own_chambers(fixture->session, campaign_read(&home->arena, string_view(path)));
    session_show_chamber(fixture->session, path);
    fixture_idle(fixture, TICKS_PER_SECOND / 2);
}

TEST(moving_a_light_touches_no_record_ghost_or_quick_save) {
    TempHome home = home_make();
    uint32_t ticks = save_everything(&home, write_level(&home, "a.json", LIGHT));
    const char *path = write_level(&home, "a.json", MOVED_LIGHT "," LIGHT);
    AppFixture *fixture = open_session(&home);
    win(fixture, path, 60);
    assert_best(fixture, path, ticks);
    fixture_tap(fixture, ACTION_QUICK_LOAD);
    assert_int_equal(fixture->host->game->tick, 20);
    fixture_close(fixture);
    home_remove(&home);
}

TEST(after_a_real_edit_the_earlier_record_and_ghost_are_marked_and_come_back_if_it_is_undone) {
    TempHome home = home_make();
    uint32_t ticks = save_everything(&home, write_level(&home, "a.json", PLATFORM(1)));
    const char *path = write_level(&home, "a.json", PLATFORM(2));
    AppFixture *fixture = open_session(&home);
    assert_true(session_play(fixture->session, path));
    fixture_tap(fixture, ACTION_QUICK_LOAD);
    assert_shows(fixture, "has changed or gone");
    assert_int_equal(fixture->host->game->tick, 0);
    session_pause(fixture->session);
    assert_shows(fixture, "Race an earlier version");
    open_card(fixture, &home, path);
    assert_shows(
        fixture,
        string_format("earlier version of this chamber Best time %s", label_of_time(ticks).text).text);

    uint32_t slower = win(fixture, path, 60);
    assert_best(fixture, path, slower);
    open_card(fixture, &home, path);
    assert_shows(fixture, string_format("Earlier version %s", label_of_time(ticks).text).text);
    fixture_close(fixture);

    write_level(&home, "a.json", PLATFORM(1));
    fixture = open_session(&home);
    assert_best(fixture, path, ticks);
    fixture_tap(fixture, ACTION_QUICK_LOAD);
    assert_int_equal(fixture->host->game->tick, 20);
    fixture_close(fixture);
    home_remove(&home);
}

TEST(a_renamed_level_keeps_its_saves_and_then_its_past) {
    TempHome home = home_make();
    uint32_t ticks = save_everything(&home, write_level(&home, "a.json", PLATFORM(1)));
    assert_int_equal(remove(home_path(&home, "a.json")), 0);
    const char *path = write_level(&home, "b.json", PLATFORM(1));
    AppFixture *fixture = open_session(&home);
    assert_true(session_show_title(fixture->session));
    open_card(fixture, &home, path);
    assert_shows(fixture, string_format("Best time %s", label_of_time(ticks).text).text);
    assert_true(fixture->session->screens.top.menu.rows[fixture->session->screens.top.menu.focus].is_ticked);
    assert_best(fixture, path, ticks);
    fixture_press(fixture, ACTION_QUICK_LOAD);
    assert_shows(fixture, "Loaded");
    fixture_close(fixture);

    write_level(&home, "b.json", PLATFORM(2));
    fixture = open_session(&home);
    assert_true(session_play(fixture->session, path));
    assert_true(fixture->session->run.ghost_is_earlier &&
                fixture->session->run.ghost.size ==
                    ghost_track_size_at(fixture->session->run.host.game, ticks));
    fixture_close(fixture);
    home_remove(&home);
}

TEST(the_title_finds_the_level_of_a_quick_save_in_its_old_folder_or_among_ones_own) {
    const char *const places[] = {"b.json", "chambers/c.json"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        TempHome home = home_make();
        save_everything(&home, write_level(&home, "a.json", PLATFORM(1)));
        write_level(&home, "a.json", PLATFORM(2));
        const char *path = write_level(&home, places[i], PLATFORM(1));
        AppFixture *fixture = open_session(&home);
        assert_true(session_show_title(fixture->session));
        fixture_choose(fixture, "Quick load");
        assert_string_equal(fixture->host->name, path);
        assert_int_equal(fixture->host->game->tick, 20);
        fixture_close(fixture);
        home_remove(&home);
    }
}

/* An author's backup beside the level plays as the suspended game did, but is not the file being worked on.
 */
TEST(a_level_edited_while_the_menu_shows_another_starts_again_and_is_not_swapped_for_its_backup) {
    TempHome home = home_make();
    const char *path = write_level(&home, "a.json", PLATFORM(1));
    write_level(&home, "backup.json", PLATFORM(1));
    AppFixture *fixture = open_session(&home);
    assert_true(session_play(fixture->session, path));
    fixture_idle(fixture, 20);
    run_suspend(&fixture->session->run);
    game_host_load(fixture->host, "room");
    write_level(&home, "a.json", PLATFORM(2));
    assert_true(run_resume(&fixture->session->run));
    assert_string_equal(fixture->host->name, path);
    assert_int_equal(fixture->host->game->tick, 0);
    fixture_close(fixture);
    home_remove(&home);
}

/* Each is in the level, and has seen no ghost, before any wins. */
TEST(copies_that_win_at_once_leave_the_best_ghost_with_the_best_record) {
    enum { COPIES = 4 };
    TempHome home = home_make();
    const char *path = write_level(&home, "a.json", LIGHT);
    AppFixture *rigs[COPIES];
    uint32_t best = 0;
    for (int i = 0; i < COPIES; i++) {
        rigs[i] = open_session(&home);
        assert_true(session_play(rigs[i]->session, path));
        fixture_idle(rigs[i], 30 * i);
        while (player_foot(rigs[i]->host->game, 0).z > 2.1f)
            fixture_hold(rigs[i], HOLD_FORWARD, 1);
        assert_false(rigs[i]->host->game->won);
    }
    for (int i = 1; i < COPIES; i++) {
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            fixture_hold(rigs[i], HOLD_FORWARD, 10);
            _exit(!rigs[i]->host->game->won);
        }
    }
    for (; !rigs[0]->host->game->won; best = rigs[0]->host->game->tick)
        fixture_hold(rigs[0], HOLD_FORWARD, 1);
    for (int i = 1, status = 0; i < COPIES; i++)
        assert_true(wait(&status) > 0 && status == 0);
    fixture_hold(rigs[COPIES - 1], HOLD_FORWARD, 10);
    for (int i = 0; i < COPIES; i++)
        fixture_close(rigs[i]);
    AppFixture *fixture = open_session(&home);
    assert_best(fixture, path, best);
    fixture_close(fixture);
    home_remove(&home);
}

TEST(another_copys_quick_save_is_set_aside_and_ones_own_is_replaced) {
    TempHome home = home_make();
    AppFixture *one = open_session(&home), *other = open_session(&home);
    assert_true(session_play(one->session, "room") && session_play(other->session, "wired"));
    fixture_tap(one, ACTION_QUICK_SAVE);
    StringView earlier = home_read(&home, "quick.save");
    for (int i = 0; i < 2; i++) {
        fixture_idle(other, 1);
        fixture_tap(other, ACTION_QUICK_SAVE);
    }
    assert_shows(other, "from another running Postern");
    assert_same_text(home_read(&home, "quick.save.aside-1"), earlier);
    assert_false(home_has(&home, "quick.save.aside-2"));
    fixture_close(one);
    fixture_close(other);
    home_remove(&home);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_a_light_touches_no_record_ghost_or_quick_save),
        cmocka_unit_test(
            after_a_real_edit_the_earlier_record_and_ghost_are_marked_and_come_back_if_it_is_undone),
        cmocka_unit_test(a_renamed_level_keeps_its_saves_and_then_its_past),
        cmocka_unit_test(the_title_finds_the_level_of_a_quick_save_in_its_old_folder_or_among_ones_own),
        cmocka_unit_test(
            a_level_edited_while_the_menu_shows_another_starts_again_and_is_not_swapped_for_its_backup),
        cmocka_unit_test(copies_that_win_at_once_leave_the_best_ghost_with_the_best_record),
        cmocka_unit_test(another_copys_quick_save_is_set_aside_and_ones_own_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
