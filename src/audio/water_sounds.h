/* The sounds of basins: lapping, sluices, springs, jets, the flow at a submerged opening, and swimming. */
#pragma once

#include "audio/voice_pool.h"

/* Plays each swimmer's strokes. */
void water_sounds_tick(const Game *game, VoicePool *pool);

void water_sounds_add_loops(const Game *game, VoicePool *pool);

/* Whether a player's steps are in water. */
bool water_sounds_is_wading(const Game *game, int player);
