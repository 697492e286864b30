/* Plays the file of music that the audio scene asks for, and cross-fades from one to the next. A file that
 * two chambers share plays on from one to the other. A zeroed player is silent and ready. */
#pragma once

#include "base/core/hash.h"
#include "desktop/music_stream.h"

typedef struct MusicPlayer {
    MusicStream *playing, *fading; /* or NULL */
    float gain;

    /* The file that was last asked for, and its stamp. Only music_player_prepare reads these. */
    Arena arena;
    const char *path;
    Hash stamp;
} MusicPlayer;

/* Reads the file if it is new or has been saved, which takes a while, but may overlap with rendering. Returns
 * the stream that should play, for music_player_set. A file that cannot be played is reported once. */
MusicStream *music_player_prepare(MusicPlayer *player, const char *path);

/* These two may be called from different threads, but not at once. */
void music_player_set(MusicPlayer *player, MusicStream *stream, float gain);
void music_player_add(MusicPlayer *player, StereoSample *samples, int count);

void music_player_close(MusicPlayer *player);
