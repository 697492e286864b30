/* What the first release stored opens whole. The chambers come from the copies kept with the samples, so that
 * editing a built-in chamber cannot empty these tests. */
#include <sys/stat.h>

#include "app/describe_game.h"
#include "app/session_internal.h"
#include "app/temp_home.h"
#include "game/serialize/fingerprint.h"
#include "host/level_files.h"
#include "host/paths.h"
#include "host/user_folder.h"

#define SAMPLES POSTERN_SOURCE_DIR "/tests/app/samples/0.1.0"
#define OWN_CHAMBER "/home/ada/chambers/mill.json"
#define CAMPAIGN                                                                                             \
    "gap gap\nbeacon beacon\nboathouse boathouse\ncourier courier\nwashhouse washhouse\npostern postern\n"   \
    "winnow winnow\ndeadfall deadfall\n[co-op] Two\ntrust trust\nvigil vigil\nturnkeys turnkeys\n"

typedef struct Win {
    const char *chamber;
    uint32_t ticks, portals;
} Win;

static const Win wins[] = {{"gap", 301, 2},       {"beacon", 1393, 4},    {"boathouse", 2519, 2},
                           {"courier", 1952, 2},  {"washhouse", 1156, 2}, {"postern", 4030, 7},
                           {"winnow", 1448, 2},   {"trust", 1649, 4},     {"vigil", 2344, 7},
                           {OWN_CHAMBER, 1149, 0}};

static StringView sample(Arena *arena, const char *folder, const char *name, const char *extension) {
    const char *path = path_join(arena, path_join(arena, SAMPLES, folder), name);
    FileData file = file_read(arena, arena_format(arena, "%s%s", path, extension), SIZE_MAX / 4);
    assert_non_null(file.bytes);
    return (StringView){file.bytes, file.size};
}

static Chamber load_released(__attribute__((unused)) void *context, Arena *arena, const char *name) {
    const char *file = strchr(name, '/') ? path_base(name) : arena_format(arena, "%s.json", name);
    return level_file_load(arena, path_join(arena, SAMPLES "/levels", file), false);
}

static TempHome released_home(void) {
    TempHome home = home_make();
    assert_int_equal(mkdir(home_path(&home, "ghosts"), 0700), 0);
    home_write(&home, "settings.txt", sample(&home.arena, "home", "settings", ".txt"));
    home_write(&home, "progress.txt", sample(&home.arena, "home", "progress", ".txt"));
    for (int i = 0; i < COUNT_OF(wins); i++) {
        ShortString ghost = string_format("ghosts/%s.ghost", chamber_key(wins[i].chamber).string);
        home_write(&home, ghost.text, sample(&home.arena, "home", ghost.text, ""));
    }
    return home;
}

static AppFixture *open_session(TempHome *home) {
    AppFixture *fixture = fixture_open();
    SessionConfig config = fixture_config(fixture, CAMPAIGN);
    config.source = (LevelSource){.load = load_released};
    config.storage = user_folder_storage(home->folder);
    fixture_start_session(fixture, &config);
    return fixture;
}

TEST(every_setting_and_binding_is_kept) {
    TempHome home = released_home();
    AppFixture *fixture = open_session(&home);
    Settings *settings = session_settings(fixture->session);
    assert_near(settings_number(settings, SETTING_FIELD_OF_VIEW), 65, 0);
    assert_near(settings_volume(settings, SETTING_MUSIC_VOLUME), 0, 0);
    assert_string_equal(button_name(bindings_first(&settings->bindings, SCHEME_KEYBOARD, ACTION_USE)), "F");
    StringView released = home_read(&home, "settings.txt");
    settings_step(settings, SETTING_TIMER, 1, true);
    assert_true(session_play(fixture->session, "gap"));
    fixture_idle(fixture, TICKS_PER_SECOND);
    settings_step(settings, SETTING_TIMER, 1, true);
    fixture_close(fixture);

    StringView saved = home_read(&home, "settings.txt");
    for (string_take_line(&released); released.size > 0;) {
        StringView line = string_take_line(&released);
        assert_contains(saved.bytes, string_format("\n%.*s\n", (int)line.size, line.bytes).text);
    }
    home_remove(&home);
}

TEST(records_are_shown_and_ghosts_run_from_the_start_to_the_win) {
    TempHome home = released_home();
    AppFixture *fixture = open_session(&home);
    Session *session = fixture->session;
    assert_string_equal(
        session->campaign.chambers[progress_reached(&session->saves.progress, &session->campaign, false)]
            .name,
        "deadfall");
    assert_string_equal(
        session->campaign.chambers[progress_reached(&session->saves.progress, &session->campaign, true)].name,
        "turnkeys");
    session_set_own_chambers(session, campaign_read(&home.arena, string_view(OWN_CHAMBER " mill")));
    for (const Win *win = wins; win < wins + COUNT_OF(wins); win++) {
        assert_true(session_play(session, win->chamber));
        Game game = *fixture->host->game;
        for (int player = 0; player < game.player_count; player++) {
            game.tick = 0;
            assert_vec_near(ghost_track_pose(&session->run.ghost, &game, 0, player).foot,
                            player_foot(&game, player), 0.05f);
            game.tick = win->ticks - GHOST_SAMPLE_TICKS;
            assert_true(ghost_track_pose(&session->run.ghost, &game, 0, player).is_shown);
        }
        session_pause(session);
        fixture_choose(fixture, "Chambers");
        assert_shows(fixture, string_format("Best time %s Fewest portals %u", label_of_time(win->ticks).text,
                                            (unsigned)win->portals)
                                  .text);
        assert_lacks(fixture, "arlier version");
        assert_false(session->run.ghost_is_earlier);
    }
    fixture_close(fixture);
    home_remove(&home);
}

/* This pins both fingerprints: were either to change for an unchanged level, players would lose their
 * records. */
TEST(an_unchanged_chamber_has_the_fingerprints_that_it_was_released_with) {
    Arena arena = {0};
    for (const Win *win = wins; win < wins + COUNT_OF(wins); win++) {
        const Level *level = load_released(NULL, &arena, win->chamber).level;
        Fingerprint format_1 = level_fingerprint_v1(level);
        ShortString line =
            string_format(" %u %u %s\n", (unsigned)win->ticks, (unsigned)win->portals, format_1.string);
        assert_contains(sample(&arena, "home", "progress", ".txt").bytes, line.text);
        if (strcmp(win->chamber, OWN_CHAMBER) != 0)
            assert_string_equal(level_fingerprint(level).string,
                                fingerprint_upgrade(win->chamber, format_1).string);
    }
    arena_release(&arena);
}

/* The released chamber with another entity at the head of its list. */
static Chamber load_with(void *entity, Arena *arena, const char *name) {
    const char *json = sample(arena, "levels", path_base(name), strchr(name, '/') ? "" : ".json").bytes;
    const char *list = strchr(strstr(json, "\"entities\""), '[') + 1;
    char *head = arena_copy_string(arena, json);
    head[list - json] = 0;
    return (Chamber){
        .level = level_compile_text(arena, arena_format(arena, "%s%s%s", head, (const char *)entity, list))};
}

static char light[] = "{\"type\": \"light\", \"at\": [5, 2, 19]},",
            trigger[] = "{\"type\": \"trigger\", \"min\": [4, 0, 18], \"max\": [5, 1, 19]},";

static void assert_whole(AppFixture *fixture, const char *chamber, uint32_t ticks) {
    Session *session = fixture->session;
    assert_true(session_play(session, chamber));
    assert_int_equal(progress_best(&session->saves.progress, session->run.fingerprint).ticks, ticks);
    assert_int_equal(session->run.ghost.size, ghost_track_size_at(session->run.host.game, ticks));
    assert_false(session->run.ghost_is_earlier);
    fixture_press(fixture, ACTION_QUICK_LOAD);
    assert_shows(fixture, "Loaded");
}

TEST(a_built_in_chamber_keeps_its_saves_when_a_later_release_changes_its_scenery) {
    TempHome home = released_home();
    home_write(&home, "quick.save", sample(&home.arena, "quick", "gap", ".save"));
    AppFixture *fixture = open_session(&home);
    fixture->host->source = (LevelSource){light, load_with};
    assert_whole(fixture, "gap", 301);
    fixture_close(fixture);
    home_remove(&home);
}

TEST(a_built_in_chamber_that_a_later_release_edits_shows_them_as_from_an_earlier_version) {
    TempHome home = released_home();
    StringView quick = sample(&home.arena, "quick", "gap", ".save");
    home_write(&home, "quick.save", quick);
    AppFixture *fixture = open_session(&home);
    fixture->host->source = (LevelSource){trigger, load_with};
    assert_true(session_play(fixture->session, "gap"));
    assert_true(fixture->session->run.ghost_is_earlier && fixture->session->run.ghost.size > 0);
    fixture_press(fixture, ACTION_QUICK_LOAD);
    assert_shows(fixture, "has changed or gone");
    session_pause(fixture->session);
    fixture_choose(fixture, "Chambers");
    assert_shows(fixture,
                 string_format("earlier version of this chamber Best time %s", label_of_time(301).text).text);
    fixture_close(fixture);
    assert_same_text(home_read(&home, "quick.save"), quick);
    home_remove(&home);
}

TEST(an_own_chamber_is_recognised_after_a_move_and_from_then_on_whatever_its_scenery) {
    const char *const names[] = {OWN_CHAMBER, "/moved/mill.json"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        TempHome home = released_home();
        home_write(&home, "quick.save", sample(&home.arena, "quick", "mill", ".save"));
        for (int run = 0; run < 2; run++) {
            AppFixture *fixture = open_session(&home);
            if (run == 1)
                fixture->host->source = (LevelSource){light, load_with};
            assert_whole(fixture, names[i], 1149);
            fixture_close(fixture);
        }
        home_remove(&home);
    }
}

TEST(a_quick_save_restores_all_that_was_in_view_and_plays_on) {
    static const char *const names[] = {"gap",     "sandbox",   "sandbox-gels", "beacon",
                                        "courier", "boathouse", "washhouse",    "postern",
                                        "winnow",  "trust",     "vigil",        "mill"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        TempHome home = home_make();
        home_write(&home, "quick.save", sample(&home.arena, "quick", names[i], ".save"));
        AppFixture *fixture = open_session(&home);
        assert_true(session_show_title(fixture->session));
        fixture_choose(fixture, "Quick load");
        assert_true(session_is_playing(fixture->session) && fixture->session->run.stats.is_ranked);
        assert_true(ghost_track_is_complete(&fixture->session->run.stats.track, fixture->host->game));
        TextSink sink = fixture_sink(fixture);
        describe_game(fixture->host->game, &sink);
        assert_string_equal(fixture->text, sample(&home.arena, "quick", names[i], ".txt").bytes);

        uint32_t tick = fixture->host->game->tick;
        for (int step = 0; step < TICKS_PER_SECOND; step++)
            game_host_tick(fixture->host, &(Input){0});
        assert_int_equal(fixture->host->game->tick, tick + TICKS_PER_SECOND);
        fixture_close(fixture);
        home_remove(&home);
    }
}

/* These are today's chambers, as a player who has upgraded meets them. */
static LevelSource todays_chambers(LevelFiles *files) {
    LevelSource source = level_files_source(files);
    source.locate_earlier = level_file_find_earlier;
    return source;
}

TEST(a_quick_save_in_a_chamber_that_has_been_rebuilt_opens_in_the_chamber_as_it_was) {
    for (int is_in_chamber = 0; is_in_chamber < 2; is_in_chamber++) {
        TempHome home = home_make();
        home_write(&home, "quick.save", sample(&home.arena, "quick", "sandbox", ".save"));
        AppFixture *fixture = open_session(&home);
        fixture->host->source = todays_chambers(&(LevelFiles){.folder = "."});
        if (is_in_chamber) {
            assert_true(session_play(fixture->session, "sandbox"));
            session_pause(fixture->session);
        } else {
            assert_true(session_show_title(fixture->session));
        }
        fixture_choose(fixture, "Quick load");
        assert_true(session_is_playing(fixture->session));
        TextSink sink = fixture_sink(fixture);
        describe_game(fixture->host->game, &sink);
        assert_string_equal(fixture->text, sample(&home.arena, "quick", "sandbox", ".txt").bytes);
        fixture_close(fixture);
        home_remove(&home);
    }
}

TEST(every_released_chamber_plays_as_it_did_or_is_kept_as_it_was) {
    Arena arena = {0};
    for (const ReleasedChamber *old = released_chambers; old->name; old++) {
        const char *earlier = level_file_find_earlier(&arena, old->fingerprint);
        const Level *level = level_file_load_named(&arena, earlier ? earlier : old->name);
        assert_non_null(level);
        assert_string_equal(level_fingerprint(level).string, old->fingerprint.string);
    }
    arena_release(&arena);
}

TEST(a_recording_plays_to_its_win_with_a_notice_if_the_simulation_is_another) {
    static const char *const names[] = {"gap", "trust", "mill"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        AppFixture *fixture = fixture_open();
        fixture->host->source = (LevelSource){.load = load_released};
        StringView text = sample(&fixture->arena, "recordings", names[i], ".replay");
        assert_int_equal(fixture_play(fixture, text.bytes, text.size), REPLAY_PASSED);
        assert_int_equal(strstr(fixture->replay.notice.text, "recorded with simulation 1") != NULL,
                         SIMULATION_VERSION != 1);

        /* A recording ends on the tick of its win, which other physics may reach a moment later. */
        for (int step = 0; step < TICKS_PER_SECOND / 2; step++)
            game_host_tick(fixture->host, &fixture->replay.input);
        assert_true(fixture->host->game->won);
        fixture_close(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_and_binding_is_kept),
        cmocka_unit_test(records_are_shown_and_ghosts_run_from_the_start_to_the_win),
        cmocka_unit_test(an_unchanged_chamber_has_the_fingerprints_that_it_was_released_with),
        cmocka_unit_test(a_built_in_chamber_keeps_its_saves_when_a_later_release_changes_its_scenery),
        cmocka_unit_test(a_built_in_chamber_that_a_later_release_edits_shows_them_as_from_an_earlier_version),
        cmocka_unit_test(an_own_chamber_is_recognised_after_a_move_and_from_then_on_whatever_its_scenery),
        cmocka_unit_test(a_quick_save_restores_all_that_was_in_view_and_plays_on),
        cmocka_unit_test(a_quick_save_in_a_chamber_that_has_been_rebuilt_opens_in_the_chamber_as_it_was),
        cmocka_unit_test(every_released_chamber_plays_as_it_did_or_is_kept_as_it_was),
        cmocka_unit_test(a_recording_plays_to_its_win_with_a_notice_if_the_simulation_is_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
