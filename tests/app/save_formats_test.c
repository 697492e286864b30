/* The four kinds of save as bytes, and the cartridge's memory. */
#include "app/saves/progress.h"
#include "app/saves/quick_save.h"
#include "app/saves/settings_file.h"
#include "app/session_internal.h"
#include "app/temp_home.h"
#include "base/math/random.h"
#include "game/serialize/fingerprint.h"
#include "host/files.h"
#include "host/level_files.h"
#include "n64/save_memory.h"

#define SAMPLES POSTERN_SOURCE_DIR "/tests/app/samples/"

static StringView sample(Arena *arena, SaveKind kind) {
    char path[1024];
    (void)snprintf(path, sizeof path, SAMPLES "format-1.%s", save_kind_name(kind));
    FileData file = file_read(arena, path, SIZE_MAX / 4);
    assert_non_null(file.bytes);
    return (StringView){file.bytes, file.size};
}

static SaveStatus read_any(SaveKind kind, StringView file) {
    switch (kind) {
    case SAVE_SETTINGS:
        return settings_read(&(Settings){0}, file, NULL);
    case SAVE_PROGRESS: {
        Progress progress = {0};
        SaveStatus status = progress_read(&progress, file, NULL);
        progress_release(&progress);
        return status;
    }
    case SAVE_GHOST:
        return ghost_file_read(file, &(Fingerprint){""}, &(StringView){0});
    default:
        return quick_save_read(&(QuickSave){0}, file);
    }
}

TEST(the_samples_of_format_1_still_mean_what_they_did) {
    Arena arena = {0};
    Settings settings;
    assert_int_equal(settings_read(&settings, sample(&arena, SAVE_SETTINGS), NULL), SAVE_STATUS_OK);
    assert_near(settings_number(&settings, SETTING_FIELD_OF_VIEW), 80, 0);
    assert_string_equal(button_name(bindings_first(&settings.bindings, SCHEME_KEYBOARD, ACTION_JUMP)),
                        "Shift");

    Progress *progress = ARENA_NEW(&arena, Progress, 1);
    assert_int_equal(progress_read(progress, sample(&arena, SAVE_PROGRESS), NULL), SAVE_STATUS_OK);
    const ChamberRecord *record = progress_find(progress, "wired");
    assert_string_equal(progress->reached[0].string, "busy");
    assert_true(record->portals == 1 && progress->learnt & PROMPT_BIT(PROMPT_WALK));

    Fingerprint fingerprint;
    StringView poses;
    assert_int_equal(ghost_file_read(sample(&arena, SAVE_GHOST), &fingerprint, &poses), SAVE_STATUS_OK);
    assert_int_equal(poses.size, (record->ticks / GHOST_SAMPLE_TICKS + 1) * GHOST_POSE_BYTES);
    assert_string_equal(fingerprint.string, record->fingerprint.string);
    assert_string_equal(fingerprint.string,
                        level_fingerprint_v1(fixture_levels().load(NULL, &arena, "wired").level).string);
    progress_release(progress);

    QuickSave save;
    assert_int_equal(quick_save_read(&save, sample(&arena, SAVE_QUICK)), SAVE_STATUS_OK);
    assert_same_text(save.level, string_view("busy"));
    assert_true(save.is_ranked && save.snapshot.size > 0);
    arena_release(&arena);
}

TEST(a_binary_save_that_is_cut_short_or_has_a_bit_changed_is_refused) {
    Arena arena = {0};
    Random random = random_seed(7);
    for (SaveKind kind = SAVE_GHOST; kind < SAVE_KIND_COUNT; kind++) {
        StringView file = sample(&arena, kind);
        for (size_t size = 0; size < file.size; size++) {
            assert_int_equal(read_any(kind, (StringView){file.bytes, size}), SAVE_STATUS_DAMAGED);
            char *byte = (char *)file.bytes + size, kept = *byte;
            *byte = (char)(kept ^ 1 << random_below(&random, 8));
            assert_int_not_equal(read_any(kind, file), SAVE_STATUS_OK);
            *byte = kept;
        }
    }
    arena_release(&arena);
}

TEST(a_later_version_is_told_from_damage_and_from_another_kind) {
    for (SaveKind kind = 0; kind < SAVE_KIND_COUNT; kind++) {
        ShortString file = string_format("postern-%s 3\nanything\n", save_kind_name(kind));
        assert_int_equal(read_any(kind, string_view(file.text)), SAVE_STATUS_NEWER);
        assert_int_equal(read_any((kind + 1) % SAVE_KIND_COUNT, string_view(file.text)), SAVE_STATUS_DAMAGED);
    }
}

TEST(any_settings_come_back_from_their_file) {
    Random random = random_seed(3);
    for (int round = 0; round < 50; round++) {
        Arena arena = {0};
        Settings settings = settings_default(), read;
        for (Setting setting = 0; setting < SETTING_COUNT; setting++)
            settings_step(&settings, setting, random_below(&random, SETTING_MAX_CHOICES), true);
        for (int i = 0; i < 100; i++) {
            Button button = (Button)random_below(&random, BUTTON_COUNT);
            if (button_can_be_bound(button))
                bindings_assign(&settings.bindings, (Action)random_below(&random, ACTION_REBINDABLE_COUNT),
                                button);
        }
        assert_int_equal(settings_read(&read, settings_write(&arena, &settings, ~0U), NULL), SAVE_STATUS_OK);
        assert_memory_equal(&read, &settings, sizeof settings);
        arena_release(&arena);
    }
}

typedef struct Cartridge {
    uint8_t bytes[SAVE_MEMORY_BYTES];
    size_t power; /* how many more bytes it will take */
    SaveMemory memory;
} Cartridge;

static void read_cartridge(void *context, size_t offset, void *bytes, size_t size) {
    assert_true(offset + size <= SAVE_MEMORY_BYTES &&
                (offset | size | (uintptr_t)bytes) % SAVE_MEMORY_BLOCK == 0);
    memcpy(bytes, ((Cartridge *)context)->bytes + offset, size);
}

static void write_cartridge(void *context, size_t offset, const void *bytes, size_t size) {
    Cartridge *cartridge = context;
    assert_true(offset + size <= SAVE_MEMORY_BYTES &&
                (offset | size | (uintptr_t)bytes) % SAVE_MEMORY_BLOCK == 0);
    size = size < cartridge->power ? size : cartridge->power;
    memcpy(cartridge->bytes + offset, bytes, size);
    cartridge->power -= size;
}

static Storage plug_in(Cartridge *cartridge, size_t power) {
    cartridge->power = power;
    cartridge->memory = (SaveMemory){cartridge, read_cartridge, write_cartridge};
    return save_memory_storage(&cartridge->memory);
}

static AppFixture *switch_on(Cartridge *cartridge) {
    AppFixture *fixture = fixture_open();
    SessionConfig config = fixture_config(fixture, "won First\nroom Second\n");
    config.storage = plug_in(cartridge, SIZE_MAX);
    config.schemes = SCHEME_BIT(SCHEME_CONSOLE);
    fixture_start_session(fixture, &config);
    assert_true(session_show_title(fixture->session));
    return fixture;
}

TEST(a_cartridge_of_zeros_ones_or_noise_starts_a_new_game_and_then_keeps_it) {
    static Cartridge cartridge;
    Random random = random_seed(5);
    for (int fill = 0; fill < 3; fill++) {
        for (int i = 0; i < SAVE_MEMORY_BYTES; i++)
            cartridge.bytes[i] = (uint8_t)(fill == 2 ? random_below(&random, 256) : -fill);
        AppFixture *fixture = switch_on(&cartridge);
        assert_lacks(fixture, "set aside");
        assert_string_equal(fixture_focused(fixture), "Begin");
        fixture_press(fixture, ACTION_MENU_ACCEPT);
        fixture_idle(fixture, 2);
        settings_step(session_settings(fixture->session), SETTING_LAYOUT, 1, false);
        fixture_close(fixture);

        fixture = switch_on(&cartridge);
        assert_shows(fixture, "Second Continue");
        assert_int_equal(session_settings(fixture->session)->chosen[SETTING_LAYOUT], LAYOUT_STICK_WALKS);
        fixture_close(fixture);
    }
}

TEST(a_cartridge_takes_over_the_record_and_ghost_of_format_1) {
    static Cartridge cartridge;
    Arena arena = {0};
    Storage storage = plug_in(&cartridge, SIZE_MAX);
    for (SaveKind kind = SAVE_PROGRESS; kind <= SAVE_GHOST; kind++)
        assert_true(storage.write(storage.context, (SaveName){kind}, sample(&arena, kind)));
    for (int run = 0; run < 2; run++) {
        AppFixture *fixture = switch_on(&cartridge);
        assert_true(session_play(fixture->session, "wired"));
        ChamberRecord best =
            progress_best(&fixture->session->saves.progress, fixture->session->run.fingerprint);
        assert_true(best.ticks > 0 && best.portals == 1 && !fixture->session->run.ghost_is_earlier);
        assert_int_equal(fixture->session->run.ghost.size,
                         ghost_track_size_at(fixture->session->run.host.game, best.ticks));
        assert_true(session_play(fixture->session, "room"));
        assert_int_equal(fixture->session->run.ghost.size, 0);
        fixture_close(fixture);
    }
    arena_release(&arena);
}

TEST(a_full_cartridge_makes_room_by_dropping_only_records_of_earlier_versions) {
    static Cartridge cartridge;
    Arena arena = {0};
    Storage storage = plug_in(&cartridge, SIZE_MAX);
    Progress progress = {0};
    progress_add(&progress, &(ChamberRecord){chamber_key("own1"), 500, 1, {"1"}});
    progress_add(&progress, &(ChamberRecord){chamber_key("own0"), 500, 1, {"2"}});
    StringView file = {0};
    for (int i = 3; file.size + 24 < storage.capacity[SAVE_PROGRESS]; i++) {
        ChamberRecord record = {chamber_key("own0"), 900, 1};
        (void)snprintf(record.fingerprint.string, sizeof record.fingerprint.string, "%d", i % 1000);
        progress_add(&progress, &record);
        file = progress_write(&arena, &progress, (StringView){0});
    }
    assert_true(storage.write(storage.context, (SaveName){SAVE_PROGRESS}, file));
    AppFixture *fixture = switch_on(&cartridge);
    assert_true(session_play(fixture->session, "won"));
    fixture_idle(fixture, 2);
    fixture_close(fixture);

    fixture = switch_on(&cartridge);
    const Progress *kept = &fixture->session->saves.progress;
    assert_true(progress_find(kept, "won") && progress_find(kept, "own1"));
    assert_string_equal(progress_find(kept, "own0")->fingerprint.string,
                        progress_find(&progress, "own0")->fingerprint.string);
    assert_int_equal(progress_best(kept, (Fingerprint){"2"}).ticks, 0);
    fixture_close(fixture);
    progress_release(&progress);
    arena_release(&arena);
}

TEST(power_lost_at_any_byte_of_a_write_leaves_the_last_whole_save) {
    static Cartridge cartridge, before;
    const SaveName name = {SAVE_PROGRESS};
    char saves[4][200];
    for (int i = 0; i < COUNT_OF(saves); i++) {
        StringView save = {memset(saves[i], 'a' + i, sizeof saves[i]), sizeof saves[i] - (size_t)i};
        before = cartridge;
        bool is_written = false;
        for (size_t power = 0; !is_written; power++) {
            Arena arena = {0};
            cartridge = before;
            Storage storage = plug_in(&cartridge, power);
            is_written = storage.write(storage.context, name, save);
            StringView read = storage.read(storage.context, &arena, name);
            if (is_written || i > 0)
                assert_same_text(read, is_written ? save : ((StringView){saves[i - 1], save.size + 1}));
            else
                assert_null(read.bytes);
            arena_release(&arena);
        }
    }
}

TEST(full_regions_of_a_cartridge_do_not_overlap_and_a_larger_save_is_refused) {
    static Cartridge cartridge;
    static char filler[SAVE_KIND_COUNT][SAVE_MEMORY_BYTES];
    Arena arena = {0};
    Storage storage = plug_in(&cartridge, SIZE_MAX);
    for (int round = 0; round < 2 * SAVE_QUICK; round++) {
        SaveKind kind = (SaveKind)(round / 2);
        StringView save = {memset(filler[kind], 'a' + round, SAVE_MEMORY_BYTES), storage.capacity[kind]};
        assert_true(storage.write(storage.context, (SaveName){kind}, save));
        assert_false(
            storage.write(storage.context, (SaveName){kind}, (StringView){save.bytes, save.size + 1}));
    }
    for (SaveKind kind = 0; kind < SAVE_QUICK; kind++)
        assert_same_text(storage.read(storage.context, &arena, (SaveName){kind}),
                         ((StringView){filler[kind], storage.capacity[kind]}));
    arena_release(&arena);
}

static bool cartridge_holds(const Cartridge *cartridge, const char *words) {
    for (size_t i = 0; i + strlen(words) <= SAVE_MEMORY_BYTES; i++)
        if (memcmp(cartridge->bytes + i, words, strlen(words)) == 0)
            return true;
    return false;
}

TEST(a_newer_save_on_a_cartridge_outlasts_any_play) {
    static Cartridge cartridge;
    const char *const newer[] = {"postern-progress 3\nfirst", "postern-progress 4\nsecond"};
    for (int i = 0; i < COUNT_OF(newer); i++) {
        Storage storage = plug_in(&cartridge, SIZE_MAX);
        assert_true(storage.write(storage.context, (SaveName){SAVE_PROGRESS}, string_view(newer[i])));
        AppFixture *fixture = switch_on(&cartridge);
        assert_shows(fixture, i == 0 ? "from a newer Postern" : "stays as it is");
        for (int round = 0; round < 3; round++) {
            assert_true(session_play(fixture->session, "won"));
            fixture_idle(fixture, 2);
        }
        fixture_close(fixture);
        assert_true(cartridge_holds(&cartridge, newer[0]) && cartridge_holds(&cartridge, newer[i]));
    }
}

/* The Bat begins with a walk north, up a wall and over its top. */
TEST(a_ghost_climbs_a_wall_as_its_player_did) {
    Arena arena = {0};
    const Level *level = level_file_load_named(&arena, "bat");
    Game *game = game_start(&arena, level);
    GhostTrack track = {.capacity = 1024, .bytes = ARENA_NEW(&arena, uint8_t, 1024)};
    const Input input = {{{.forward = INPUT_FULL_MOVE}}};
    for (ghost_track_sample(&track, game); game->tick < 150; ghost_track_sample(&track, game))
        game_tick(game, &input);
    Fingerprint fingerprint = level_fingerprint(level);
    StringView poses;
    const StringView file =
        ghost_file_write(&arena, fingerprint, (StringView){(const char *)track.bytes, track.size});
    assert_int_equal(ghost_file_read(file, &fingerprint, &poses), SAVE_STATUS_OK);
    ghost_track_load(&track, poses);

    int samples_on_wall = 0;
    for (game = game_start(&arena, level); game->tick < 140;) {
        game_tick(game, &input);
        if (game->tick % GHOST_SAMPLE_TICKS != 0)
            continue;
        const GhostPose ghost = ghost_track_pose(&track, game, 1, 0);
        assert_at_most(vec_distance(ghost.foot, player_foot(game, 0)), 0.03f);
        assert_at_most(vec_distance(ghost_frame(&ghost).axis[AXIS_UP], game->players[0].up), 0.01f);
        samples_on_wall += player_is_on_wall(&game->players[0]);
    }
    assert_true(samples_on_wall >= 2);
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_of_format_1_still_mean_what_they_did),
        cmocka_unit_test(a_binary_save_that_is_cut_short_or_has_a_bit_changed_is_refused),
        cmocka_unit_test(a_later_version_is_told_from_damage_and_from_another_kind),
        cmocka_unit_test(a_ghost_climbs_a_wall_as_its_player_did),
        cmocka_unit_test(any_settings_come_back_from_their_file),
        cmocka_unit_test(a_cartridge_of_zeros_ones_or_noise_starts_a_new_game_and_then_keeps_it),
        cmocka_unit_test(a_cartridge_takes_over_the_record_and_ghost_of_format_1),
        cmocka_unit_test(a_full_cartridge_makes_room_by_dropping_only_records_of_earlier_versions),
        cmocka_unit_test(power_lost_at_any_byte_of_a_write_leaves_the_last_whole_save),
        cmocka_unit_test(full_regions_of_a_cartridge_do_not_overlap_and_a_larger_save_is_refused),
        cmocka_unit_test(a_newer_save_on_a_cartridge_outlasts_any_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
