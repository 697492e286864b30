#include "rig.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/trig.h"
#include "desktop/paths.h"

#define DAWDLE_TICKS 12

Files files_like(Arena *arena, const char *format, ...) {
    char pattern[SCRIPT_MAX_PATH];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(pattern, sizeof pattern, format, arguments);
    va_end(arguments);

    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    Files files = {0, ARENA_NEW(arena, char *, found.gl_pathc)};
    for (size_t i = 0; i < found.gl_pathc; i++)
        files.paths[files.count++] = arena_copy_text(arena, found.gl_pathv[i]);
    globfree(&found);
    return files;
}

char *file_stem(Arena *arena, const char *path) {
    char *stem = arena_copy_text(arena, path_base(path));
    stem[strcspn(stem, ".")] = '\0';
    return stem;
}

static int load_subject(void **state) {
    Subject *subject = *state;
    Arena *arena = &subject->arena;
    subject->path =
        path_join(arena, POSTERN_SOURCE_DIR "/levels", path_with_suffix(arena, subject->name, ".json"));
    subject->solution = path_join(arena, REPLAYS, path_with_suffix(arena, subject->name, ".replay"));
    subject->level = level_load(arena, subject->path);
    return subject->level ? 0 : -1;
}

static int release_subject(void **state) {
    arena_release(&((Subject *)*state)->arena);
    return 0;
}

int run_chamber_tests(const struct CMUnitTest *tests, int test_count, int argc, char **argv) {
    Arena arena = {0};
    Files levels =
        argc > 1 ? (Files){argc - 1, argv + 1} : files_like(&arena, POSTERN_SOURCE_DIR "/levels/*.json");
    struct CMUnitTest *all = ARENA_NEW(&arena, struct CMUnitTest, levels.count * test_count);
    size_t count = 0;
    for (int i = 0; i < levels.count; i++) {
        Subject *subject = ARENA_NEW(&arena, Subject, 1);
        subject->name = file_stem(&arena, levels.paths[i]);
        const char *prefix = path_with_suffix(&arena, subject->name, " ");
        for (int k = 0; k < test_count && strcmp(subject->name, "sandbox") != 0; k++)
            all[count++] = (struct CMUnitTest){path_with_suffix(&arena, prefix, tests[k].name),
                                               tests[k].test_func, load_subject, release_subject, subject};
    }
    int failures = _cmocka_run_group_tests("chambers", all, count, NULL, NULL);
    arena_release(&arena);
    return failures;
}

int count_entities(const Level *level, EntityType type) {
    int count = 0;
    for (EntityId id = 0; id < level->entity_count; id++)
        count += level->entities[id].type == (int)type;
    return count;
}

/* A stage's `tick` is handed no context. */
static const Replay *clumsy_replay;
static Random unsteady_hand;

/* `walk` steers by looking too, but corrects itself as it goes. */
static void tick_clumsily(Game *game, const Input *input) {
    Input clumsy = *input;
    for (int player = 0; player < game->player_count; player++) {
        PlayerInput *own = &clumsy.players[player];
        if (!own->looks || (clumsy_replay->statement.verb == VERB_WALK && clumsy_replay->player == player))
            continue;
        float direction = random_between(&unsteady_hand, 0, 360);
        own->yaw += float_round(trig_cos(direction) * INPUT_STEPS_PER_DEGREE);
        own->pitch += float_round(trig_sin(direction) * INPUT_STEPS_PER_DEGREE);
    }
    game_tick(game, &clumsy);
}

/* The same lines, with longer waits. */
static Text dawdling(Arena *arena, Text replay) {
    size_t room = 2 * replay.size + 2, size = 0;
    char *longer = ARENA_NEW(arena, char, room);
    while (replay.size > 0) {
        Text line = text_take_line(&replay), words = line;
        if (text_is(text_take_word(&words), "wait"))
            size += (size_t)snprintf(longer + size, room - size, "wait %ld\n",
                                     strtol(words.bytes, NULL, 10) + DAWDLE_TICKS);
        else
            size += (size_t)snprintf(longer + size, room - size, "%.*s\n", (int)line.size, line.bytes);
    }
    return (Text){longer, size};
}

void playing_start(Playing *playing, const char *path, uint32_t clumsiness) {
    *playing = (Playing){.levels = {.folder = REPLAYS}, .path = path, .clumsiness = clumsiness};
    FileData file = file_read(&playing->arena, path, SCRIPT_MAX_BYTES);
    assert_non_null(file.bytes);
    Text text = {file.bytes, file.size};
    playing->stage.source = level_files_source(&playing->levels);
    if (clumsiness) {
        text = dawdling(&playing->arena, text);
        playing->stage.tick = tick_clumsily;
        clumsy_replay = &playing->replay;
        unsteady_hand = random_seed(clumsiness);
    }
    replay_open(&playing->replay, &playing->stage, text.bytes, text.size);
}

bool playing_step(Playing *playing) {
    return replay_step(&playing->replay) == REPLAY_RUNNING;
}

bool playing_finish(Playing *playing) {
    const Problem *problem = &playing->replay.problem;
    if (playing->replay.status == REPLAY_FAILED)
        fail_msg("%s:%d: %s (clumsiness %u)", playing->path, problem->line, problem->message,
                 playing->clumsiness);
    bool won = playing->stage.game->won;
    stage_clear(&playing->stage);
    arena_release(&playing->arena);
    return won;
}

bool replay_wins(const char *path, uint32_t clumsiness) {
    Playing playing;
    playing_start(&playing, path, clumsiness);
    while (playing_step(&playing))
        continue;
    return playing_finish(&playing);
}

void idle(Game *game, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        game_tick(game, &(Input){0});
}
