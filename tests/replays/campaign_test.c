/* The built-in chambers as a whole, and the search that looks for cheap ways through them. */
#include <string.h>

#include "compiler/compiler.h"
#include "replays/chamber_fixture.h"
#include "replays/dead_ends.h"
#include "replays/reachability.h"

/* The README states these counts. */
#define SOLO_CHAMBERS 43
#define COOP_CHAMBERS 6

typedef struct Census {
    int chambers;
    bool has_type[ENTITY_TYPE_COUNT], has_gel[GEL_COUNT], has_surface[SURFACE_COUNT], has_sky[SKY_NIGHT + 1];
} Census;

static void count_level(Census *census, const Level *level) {
    census->chambers++;
    census->has_sky[level->sky] = true;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        census->has_type[def->type] = true;
        census->has_gel[def->gel] |= def->type == ENTITY_GEL_PIPE;
    }
    for (const Face *face = level->faces; face < level->faces + level->face_count; face++)
        census->has_surface[face->surface] = true;
}

static Census count_chambers(int players) {
    Arena arena = {0};
    Census census = {0};
    FileList files = files_matching(&arena, POSTERN_SOURCE_DIR "/levels/*.json");
    for (int i = 0; i < files.count; i++) {
        const Level *level = level_file_load_named(&arena, files.paths[i]);
        assert_non_null(level);
        if (count_entities(level, ENTITY_EXIT) > 0 && count_entities(level, ENTITY_PLAYER) == players)
            count_level(&census, level);
    }
    arena_release(&arena);
    return census;
}

TEST(the_solo_chambers_use_every_element_gel_surface_and_sky) {
    Census census = count_chambers(1);
    int missing = 0;
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++) {
        if (!census.has_type[type])
            print_error("no chamber has type %d of EntityType\n", type);
        missing += !census.has_type[type];
    }
    assert_int_equal(missing, 0);
    for (int gel = 0; gel < GEL_COUNT; gel++)
        assert_true(census.has_gel[gel]);
    for (int surface = 0; surface < SURFACE_COUNT; surface++)
        assert_true(census.has_surface[surface]);
    for (int sky = SKY_DAY; sky <= SKY_NIGHT; sky++)
        assert_true(census.has_sky[sky]);
}

TEST(there_are_as_many_chambers_as_the_readme_says) {
    assert_int_equal(count_chambers(1).chambers, SOLO_CHAMBERS);
    assert_int_equal(count_chambers(2).chambers, COOP_CHAMBERS);
}

static bool opens_four_portals(const char *path) {
    Playback playback;
    playback_start(&playback, path, 0);
    bool has_four = false;
    while (playback.host.game->player_count == MAX_PLAYERS && playback_step(&playback)) {
        const Opening *portals = playback.host.game->world.openings;
        has_four |= opening_is_linked(&portals[portal_id(0, PORTAL_BLUE)]) &&
                    opening_is_linked(&portals[portal_id(1, PORTAL_BLUE)]);
    }
    playback_finish(&playback);
    return has_four;
}

TEST(most_chambers_for_two_are_solved_with_four_portals_at_once) {
    Arena arena = {0};
    FileList files = files_matching(&arena, REPLAYS "/*.replay");
    int count = 0;
    for (int i = 0; i < files.count; i++)
        count += opens_four_portals(files.paths[i]);
    assert_true(2 * count > count_chambers(2).chambers);
    arena_release(&arena);
}

TEST(every_chamber_but_the_sandbox_is_in_the_campaign_once) {
    Arena arena = {0};
    FileData campaign = file_read_resource(&arena, "data/campaign.txt");
    FileList files = files_matching(&arena, POSTERN_SOURCE_DIR "/levels/*.json");
    for (int i = 0; i < files.count; i++) {
        const char *name = file_stem(&arena, files.paths[i]);
        int lines = 0;
        for (StringView rest = {campaign.bytes, campaign.size}; rest.size > 0;) {
            StringView line = string_take_line(&rest);
            lines += string_is(string_take_word(&line), name);
        }
        if (lines != (strcmp(name, "sandbox") != 0))
            fail_msg("%s is on %d lines", name, lines);
    }
    arena_release(&arena);
}

TEST(the_sandbox_holds_every_type_but_an_exit_and_pours_every_gel) {
    Arena arena = {0};
    const Level *level = level_file_load_named(&arena, "sandbox");
    assert_non_null(level);
    Census census = {0};
    count_level(&census, level);
    for (int type = 0; type < ENTITY_TYPE_COUNT; type++)
        assert_int_equal(census.has_type[type], type != ENTITY_EXIT);
    for (int gel = 0; gel < GEL_COUNT; gel++)
        assert_true(census.has_gel[gel]);
    arena_release(&arena);
}

static bool search_finds_exit(const char *name, bool opens_doors, Technique technique) {
    Arena arena = {0};
    const Level *level = level_file_load_named(&arena, name);
    assert_non_null(level);
    Terrain terrain = terrain_survey(&arena, level, opens_doors);
    ReachableSet reach = reach_flood(&arena, &terrain, 0, technique);
    bool found = false;
    FOR_EACH_ENTITY (terrain.game, id, ENTITY_EXIT)
        found |= reach_find(&reach, level->entities[id].box, 0) >= 0;
    arena_release(&arena);
    return found;
}

/* A search that finds nothing anywhere would pass every chamber. */
TEST(the_search_solves_the_chambers_whose_idea_it_knows) {
    assert_true(search_finds_exit("moat", false, BY_PORTAL));
    assert_true(search_finds_exit("gap", false, BY_PORTAL));
    assert_true(search_finds_exit("aviary", false, BY_PORTAL));
    assert_true(search_finds_exit("tower", false, BY_FLING));
    assert_true(search_finds_exit("veil", true, ON_FOOT));
}

static bool pit_is_a_trap(int depth, const char *floor, const char *contents) {
    Arena arena = {0};
    char text[512];
    (void)snprintf(
        text, sizeof text,
        "{\"format\": 1, \"name\": \"Pit\", \"rooms\": [{\"min\": [0, 0, 0], \"max\": [12, 6, 12]},"
        "{\"min\": [4, -%d, 4], \"max\": [8, 0, 8], \"surface\": \"dark\", \"floor\": \"%s\"}],"
        "\"entities\": [{\"type\": \"player\", \"at\": [1, 0, 1]}%s]}",
        depth, floor, contents);
    Terrain terrain = terrain_survey(&arena, level_compile_text(&arena, text), true);
    ReachableSet reach = reach_flood(&arena, &terrain, 0, BY_FLING);
    bool is_trap = dead_end_find(&arena, &reach) >= 0;
    arena_release(&arena);
    return is_trap;
}

TEST(a_pit_is_a_trap_unless_it_is_shallow_takes_a_portal_or_drowns) {
    assert_true(pit_is_a_trap(2, "dark", ""));
    assert_false(pit_is_a_trap(1, "dark", ""));
    assert_false(pit_is_a_trap(2, "white", ""));
    assert_false(
        pit_is_a_trap(2, "dark", ", {\"type\": \"water\", \"min\": [4, -2, 4], \"max\": [8, -0.5, 8]}"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solo_chambers_use_every_element_gel_surface_and_sky),
        cmocka_unit_test(there_are_as_many_chambers_as_the_readme_says),
        cmocka_unit_test(most_chambers_for_two_are_solved_with_four_portals_at_once),
        cmocka_unit_test(every_chamber_but_the_sandbox_is_in_the_campaign_once),
        cmocka_unit_test(the_sandbox_holds_every_type_but_an_exit_and_pours_every_gel),
        cmocka_unit_test(the_search_solves_the_chambers_whose_idea_it_knows),
        cmocka_unit_test(a_pit_is_a_trap_unless_it_is_shallow_takes_a_portal_or_drowns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
