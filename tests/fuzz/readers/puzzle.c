/* Any bytes give either errors that can be printed, or a level that can be played and whose JSON says the
 * same. */
#include "compiler/compiler.h"
#include "fuzz/fuzzing.h"
#include "game/serialize/fingerprint.h"
#include "replay/game_host.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics;
    ImportedLevel imported = level_import(&arena, &(LevelInput){"fuzz.p2c", bytes, size}, &diagnostics);
    REQUIRE(imported.level ? imported.json != NULL : diagnostics.count > 0);
    require_printable(&arena, &diagnostics);
    if (imported.level) {
        const Level *again = level_compile_text(&arena, imported.json);
        REQUIRE(again && level_play_hash(again) == level_play_hash(imported.level));
        play_briefly(game_start(&arena, imported.level), game_tick_trapped_in_debug);
    }
    arena_release(&arena);
    return 0;
}

/* The small one is in the form of version 12, and leaves the fuzzer more time for the items. */
void list_samples(SampleTaker take) {
    static const char small[] =
        "portal2_puzzle { Coop 0 ChamberSize \"3 3 2\" Voxels { Voxel { Position \"0 0 0\" Solid 0 Portal2 1 "
        "} } Items {\n"
        "Item { Index 0 Type ITEM_ENTRY_DOOR VoxelPos \"0 0 0\" Angles \"-90 -90 0\" }\n"
        "Item { Index 1 Type ITEM_CATAPULT VoxelPos \"1 1 0\" Angles \"0 0 0\" CatapultHeight 1 }\n"
        "Item { Index 2 Type ITEM_CATAPULT_TARGET VoxelPos \"2 2 0\" Angles \"0 0 0\" }\n"
        "} Connections { Connection { Sender 1 Receiver 2 Type CONNECTION_CATAPULT_TARGET } } }";
    take(small, sizeof small - 1);
    take_files("tests/import/samples/*.p2c", take);
}
