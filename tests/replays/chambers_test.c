/* The built-in chambers forgive a person's hands, and give nothing to one who skips their idea. */
#include <glob.h>
#include <string.h>

#include "base/random.h"
#include "base/trig.h"
#include "desktop/replay_file.h"
#include "support/testing.h"

#define REPLAYS POSTERN_SOURCE_DIR "/tests/replays"

#define DAWDLE "wait 12\n"
#define CLUMSY_RUNS 12

/* What the N64 can draw and collide with in time. */
#define MOST_FACES 300

static Random unsteady_hand;

/* Every shot and every use is aimed a degree off, in some direction. */
static void tick_clumsily(Game *game, const Input *input) {
    Input clumsy = *input;
    PlayerInput *own = &clumsy.players[0];
    if (own->looks && (own->fire[PORTAL_BLUE] || own->fire[PORTAL_ORANGE] || own->use)) {
        float direction = random_between(&unsteady_hand, 0, 360);
        own->yaw += float_round(trig_cos(direction) * INPUT_STEPS_PER_DEGREE);
        own->pitch += float_round(trig_sin(direction) * INPUT_STEPS_PER_DEGREE);
    }
    game_tick(game, &clumsy);
}

/* The replay with every wait a fifth of a second longer. */
static Text dawdling(Arena *arena, Text replay) {
    char *longer = ARENA_NEW(arena, char, 3 * replay.size + sizeof DAWDLE);
    size_t size = 0;
    while (replay.size > 0) {
        Text line = text_take_line(&replay);
        size += (size_t)sprintf(longer + size, "%.*s\n%s", (int)line.size, line.bytes,
                                strncmp(line.bytes, "wait ", 5) == 0 ? DAWDLE : "");
    }
    return (Text){longer, size};
}

static bool wins(const char *path, bool is_clumsy) {
    Arena arena = {0};
    FileData file = file_read(&arena, path, SCRIPT_MAX_BYTES);
    assert_non_null(file.bytes);
    Text text = {file.bytes, file.size};
    text = is_clumsy ? dawdling(&arena, text) : text;

    LevelFiles levels = {.folder = REPLAYS};
    Stage stage = {.source = level_files_source(&levels), .tick = is_clumsy ? tick_clumsily : NULL};
    Replay replay;
    replay_open(&replay, &stage, text.bytes, text.size);
    while (replay_step(&replay) == REPLAY_RUNNING)
        continue;
    if (replay.status != REPLAY_PASSED)
        fail_msg("%s, %s: %s", path, is_clumsy ? "played clumsily" : "as written", replay.problem.message);
    bool won = stage.game->won;
    stage_clear(&stage);
    arena_release(&arena);
    return won;
}

static glob_t files_like(const char *pattern) {
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    return files;
}

TEST(every_chamber_is_won_with_aims_a_degree_off_and_longer_waits) {
    glob_t files = files_like(REPLAYS "/*.replay");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        if (strstr(files.gl_pathv[i], REPLAYS "/sandbox"))
            continue; /* it has no exit */
        for (uint32_t seed = 1; seed <= CLUMSY_RUNS; seed++) {
            unsteady_hand = random_seed(seed);
            assert_true(wins(files.gl_pathv[i], true));
        }
    }
    globfree(&files);
}

TEST(every_cheap_attempt_fails_in_the_way_that_it_expects) {
    glob_t files = files_like(REPLAYS "/attempts/*.replay");
    for (size_t i = 0; i < files.gl_pathc; i++)
        assert_false(wins(files.gl_pathv[i], false));
    globfree(&files);
}

TEST(every_chamber_has_a_hint_and_few_faces) {
    glob_t files = files_like(POSTERN_SOURCE_DIR "/levels/*.json");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Arena arena = {0};
        const Level *level = level_load(&arena, files.gl_pathv[i]);
        assert_non_null(level);
        assert_string_not_equal(level_text(level, level->hint), "");
        assert_in_range(level->face_count, 6, MOST_FACES);
        arena_release(&arena);
    }
    globfree(&files);
}

TEST(the_sandbox_holds_every_type_but_an_exit_and_pours_every_gel) {
    Arena arena = {0};
    const Level *level = level_load(&arena, "sandbox");
    assert_non_null(level);
    bool has_type[ENTITY_TYPE_COUNT] = {0}, pours[GEL_COUNT] = {0};
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        has_type[def->type] = true;
        pours[def->gel] |= def->type == ENTITY_GEL_PIPE;
    }
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        assert_int_equal(has_type[type], type != ENTITY_EXIT);
    for (int gel = 0; gel < GEL_COUNT; gel++)
        assert_true(pours[gel]);
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_chamber_is_won_with_aims_a_degree_off_and_longer_waits),
        cmocka_unit_test(every_cheap_attempt_fails_in_the_way_that_it_expects),
        cmocka_unit_test(every_chamber_has_a_hint_and_few_faces),
        cmocka_unit_test(the_sandbox_holds_every_type_but_an_exit_and_pours_every_gel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
