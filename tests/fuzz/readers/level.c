/* Any bytes give either errors that can be printed, or a level that can be linted, encoded and played. */
#include "compiler/compiler.h"
#include "fuzz/fuzzing.h"
#include "level/binary.h"
#include "replay/game_host.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics;
    const Level *level = level_check(&arena, "fuzz", bytes, size, &diagnostics);
    REQUIRE(level || diagnostics.count > 0);
    require_printable(&arena, &diagnostics);
    if (level) {
        size_t encoded_size = 0;
        void *encoded = level_encode(&arena, level, &encoded_size);
        REQUIRE(level_decode(&(Level){0}, encoded, encoded_size) == NULL);
        play_briefly(game_start(&arena, level), game_tick_trapped_in_debug);
    }
    arena_release(&arena);
    return 0;
}

void list_samples(SampleTaker take) {
    take_levels(take);
}
