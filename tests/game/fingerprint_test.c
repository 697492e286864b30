/* A level's fingerprint changes with all that the simulation reads, and with nothing else. */
#include <stdio.h>

#include "compiler/compiler.h"
#include "game/game.h"
#include "game/serialize/fingerprint.h"
#include "support/testing.h"

#define ROOM "{'min': [0, 0, 0], 'max': [20, 6, 20]}"
#define SOLIDS                                                                                               \
    "{'min': [2, 0, 2], 'max': [4, 1, 4]}, {'min': [14, 0, 2], 'max': [16, 2, 4], 'surface': 'glass'}"
#define MIRROR "{'type': 'mirror', 'at': [0, 2, 5], 'facing': 'east', 'size': [1, 1]},"

static const char sample[] =
    "{'format': 1, 'name': 'Sample', 'rooms': [" ROOM "], 'solids': [" SOLIDS "], 'entities': [" MIRROR
    "{'type': 'player', 'at': [10, 0, 10], 'gun': 'both'},"
    "{'type': 'switch', 'id': 'lever', 'at': [12, 0, 10]}, {'type': 'switch', 'id': 'knob', 'at': [13, 0, "
    "12]},"
    "{'type': 'gel_pipe', 'at': [17, 5, 17], 'gel': 'speed'}, {'type': 'cube', 'at': [8, 1, 8]},"
    "{'type': 'floor_button', 'at': [6, 0, 6], 'accepts': ['cube', 'player']},"
    "{'type': 'platform', 'min': [1, 0, 10], 'max': [3, 0.2, 12], 'path': [[0, 2, 0]], 'when': 'lever'},"
    "{'type': 'flap', 'min': [5, 0, 14], 'max': [7, 0.2, 16], 'hinge': [[5, 0, 14], [5, 0, 16]], 'angle': "
    "40},"
    "{'type': 'launcher', 'at': [10, 0, 17], 'target': [10, 0, 5]}]}";

/* The sample, with the first `from` replaced by `to`. */
static const Level *edited(Arena *arena, const char *from, const char *to) {
    char json[2048];
    const char *place = strstr(sample, from);
    assert_non_null(place);
    (void)snprintf(json, sizeof json, "%.*s%s%s", (int)(place - sample), sample, to, place + strlen(from));
    for (char *quote; (quote = strchr(json, '\''));)
        *quote = '"';
    const Level *level = level_compile_text(arena, json);
    assert_non_null(level);
    return level;
}

static void check_edits(const char *const (*edits)[2], int count, bool are_noticed) {
    Arena arena = {0};
    Fingerprint before = level_fingerprint(edited(&arena, "", ""));
    for (int i = 0; i < count; i++)
        if (fingerprints_match(level_fingerprint(edited(&arena, edits[i][0], edits[i][1])), before) ==
            are_noticed)
            fail_msg("%s: %s", are_noticed ? "not noticed" : "noticed", edits[i][1]);
    arena_release(&arena);
}

TEST(every_edit_that_changes_play_is_noticed) {
    static const char *const edits[][2] = {
        {"[[0, 2, 0]]", "[[0, 2.01, 0]]"},
        {"'angle': 40", "'angle': 41"},
        {"[5, 0, 16]]", "[5, 0.2, 16]]"},
        {"[10, 0, 5]", "[10, 0, 6]"},
        {"'when': 'lever'", "'when': 'knob'"},
        {"'when': 'lever'", "'when': '!lever'"},
        {"'when': 'lever'", "'when': 'lever', 'mode': 'hold'"},
        {"'speed'", "'bounce'"},
        {"'both'", "'blue'"},
        {"'type': 'cube'", "'type': 'ball'"},
        {"['cube', 'player']", "['cube']"},
        {"'glass'", "'grate'"},
        {"[4, 1, 4]", "[4, 1.001, 4]"},
        {"'size': [1, 1]", "'size': [1, 2]"},
        {MIRROR, MIRROR "{'type': 'prop', 'model': 'amphora', 'at': [18, 0, 10]},"},
        {"'solids'", "'panels': [{'min': [5, 1, 0], 'max': [6, 2, 0], 'surface': 'dark'}], 'solids'"},
    };
    check_edits(edits, COUNT_OF(edits), true);
}

TEST(words_scenery_and_the_way_that_the_same_shape_is_written_are_not) {
    static const char *const edits[][2] = {
        {"'Sample'", "'Other', 'hint': 'Jump.', 'sky': 'night'"},
        {"'knob'", "'handle'"},
        {"['cube', 'player']", "['player', 'ball', 'cube']"},
        {MIRROR, "{'type': 'light', 'at': [5, 3, 5]}," MIRROR},
        {MIRROR "{'type': 'player', 'at': [10, 0, 10], 'gun': 'both'},",
         "{'type': 'player', 'at': [10, 0, 10]}," MIRROR},
        {ROOM, "{'min': [0, 0, 9], 'max': [20, 6, 20]}, {'min': [0, 0, 0], 'max': [20, 6, 9]}"},
        {SOLIDS, "{'min': [14, 0, 2], 'max': [16, 2, 4], 'surface': 'glass'},"
                 "{'min': [3, 0, 2], 'max': [4, 1, 4]}, {'min': [2, 0, 2], 'max': [3, 1, 4]}"},
    };
    check_edits(edits, COUNT_OF(edits), false);
}

TEST(faces_may_be_cut_and_ordered_in_any_way) {
    Arena arena = {0};
    Level level = *edited(&arena, "", "");
    Fingerprint before = level_fingerprint(&level);
    Face *faces = ARENA_NEW(&arena, Face, level.face_count * FACE_MAX_POINTS);
    vec3s *points = ARENA_NEW(&arena, vec3s, 3 * level.face_count * FACE_MAX_POINTS);
    int count = 0;
    for (int i = level.face_count - 1; i >= 0; i--) {
        const vec3s *corners = level_face_points(&level, &level.faces[i]);
        for (int corner = 2; corner < level.faces[i].points.count; corner++, count++) {
            faces[count] = level.faces[i];
            faces[count].points = (Span){3 * count, 3};
            memcpy(points + 3 * count, (vec3s[]){corners[0], corners[corner - 1], corners[corner]},
                   3 * sizeof *points);
        }
    }
    level.faces = faces;
    level.points = points;
    level.face_count = count;
    assert_string_equal(level_fingerprint(&level).string, before.string);
    arena_release(&arena);
}

static bool lies_in(size_t offset, size_t field, size_t size) {
    return offset >= field && offset < field + size;
}

/* A field that is added to EntityDef fails here until it is hashed, or is listed as one that play ignores. */
TEST(every_field_of_an_entity_is_hashed_or_known_to_be_cosmetic) {
    Arena arena = {0};
    Level level = *edited(&arena, "", "");
    Fingerprint before = level_fingerprint(&level);
    EntityDef *defs = arena_copy(&arena, level.entities, (size_t)level.entity_count, sizeof *defs);
    level.entities = defs;
    EntityDef *def = &defs[level_find_entity(&level, "knob")], kept = *def;
    for (size_t offset = 0; offset < sizeof *def; offset += sizeof(int32_t)) {
        bool is_ignored =
            offset == offsetof(EntityDef, id) || offset == offsetof(EntityDef, model) ||
            lies_in(offset, offsetof(EntityDef, color), sizeof def->color) ||
            offset == offsetof(EntityDef, index) || offset == offsetof(EntityDef, thickness) ||
            offset == offsetof(EntityDef, was_sunk) || offset == offsetof(EntityDef, is_optional) ||
            lies_in(offset, offsetof(EntityDef, sunk_at), sizeof def->sunk_at) ||
            offset == offsetof(EntityDef, has_wire) || offset == offsetof(EntityDef, accepts.named.first) ||
            offset == offsetof(EntityDef, when.first) || offset == offsetof(EntityDef, reset.first) ||
            offset == offsetof(EntityDef, path.first) || offset == offsetof(EntityDef, text) ||
            offset == offsetof(EntityDef, speaker) || offset == offsetof(EntityDef, voice);
        int32_t word;
        memcpy(&word, (char *)def + offset, sizeof word);
        word = word == 1 ? 0 : 1;
        memcpy((char *)def + offset, &word, sizeof word);
        if (fingerprints_match(level_fingerprint(&level), before))
            memcpy((char *)def + offset, &(float){7}, sizeof(float));
        if (fingerprints_match(level_fingerprint(&level), before) != is_ignored)
            fail_msg("the word at offset %zu", offset);
        *def = kept;
    }
    arena_release(&arena);
}

/* The player opens a portal while gel pours, whose scatter is random. */
static Hash play(Arena *arena, const Level *level) {
    Game *game = game_start(arena, level);
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++)
        game_tick(game, &(Input){.players[0].fire[PORTAL_BLUE] = tick == 0});
    assert_true(game->world.openings[0].placed);
    return game_hash(game);
}

TEST(scenery_ahead_of_a_pipe_in_the_list_changes_neither_fingerprint_nor_play) {
    static const char *const scenery[] = {
        MIRROR "{'type': 'light', 'at': [10, 1.6, 0.2]},",
        MIRROR "{'type': 'sign', 'at': [5, 1.6, 0], 'facing': 'south'},",
        MIRROR "{'type': 'screen', 'at': [5, 1.6, 0], 'facing': 'south'},",
        MIRROR "{'type': 'banner', 'at': [5, 1.6, 0], 'facing': 'south'},",
        MIRROR "{'type': 'torch', 'at': [5, 1.6, 0], 'facing': 'south'},",
        MIRROR "{'type': 'fireflies', 'min': [9, 0, 0], 'max': [11, 3, 1]},",
        MIRROR "{'type': 'grass', 'min': [9, 0, 0], 'max': [11, 3, 1]},",
    };
    Arena arena = {0};
    const Level *bare = edited(&arena, "", "");
    for (int i = 0; i < COUNT_OF(scenery); i++) {
        const Level *level = edited(&arena, MIRROR, scenery[i]);
        assert_string_equal(level_fingerprint(level).string, level_fingerprint(bare).string);
        assert_int_equal(play(&arena, level), play(&arena, bare));
    }
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_edit_that_changes_play_is_noticed),
        cmocka_unit_test(words_scenery_and_the_way_that_the_same_shape_is_written_are_not),
        cmocka_unit_test(faces_may_be_cut_and_ordered_in_any_way),
        cmocka_unit_test(every_field_of_an_entity_is_hashed_or_known_to_be_cosmetic),
        cmocka_unit_test(scenery_ahead_of_a_pipe_in_the_list_changes_neither_fingerprint_nor_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
