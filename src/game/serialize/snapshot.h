/* The save format of a game in mid-play: its state between two ticks, as bytes that are the same on every
 * target. A snapshot is 32-bit words, in this order:
 *
 *     header   "PSSN", SNAPSHOT_VERSION, and the level's fingerprint
 *     state    the tick, players, portals, bodies and entities, which are also what a hash covers
 *     caches   contact impulses for warm starting, beams, and paint
 *     speech   when each speech is said, in a level that has any
 */
#pragma once

#include "game/state.h"

/* Returns the size of the snapshot, which is stored whole only if that is within `capacity`. */
size_t snapshot_write(const Game *game, void *bytes, size_t capacity);

/* Puts `game` in the saved state, from which the same input gives the hashes that the saved game would have.
 * Allocates nothing, and pointers into the game stay valid. Returns NULL; or, with the game untouched, why
 * the snapshot is refused: its bytes are not valid, or its level does not play as the game's does. */
const char *snapshot_restore(Game *game, const void *bytes, size_t size);
