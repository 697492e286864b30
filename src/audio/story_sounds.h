/* The sounds of a level's story: the babble of its speeches, its `sound` entities and its choice of music. */
#pragma once

#include "audio/voice_pool.h"

/* Plays the one-shots of the last tick. */
void story_sounds_tick(const Game *game, VoicePool *pool);

/* Offers the music that should be heard now. If that is a file, this offers nothing and returns it instead,
 * with its own volume for a gain. */
MusicFile story_sounds_add_music(const Game *game, VoicePool *pool);
