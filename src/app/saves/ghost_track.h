/* Where the players were during a run, ten times a second. The best run's track is the ghost. It holds poses
 * and not input, so racing it costs no second simulation, and it outlives a change to the physics. */
#pragma once

#include "app/saves/save_format.h"
#include "game/game.h"
#include "scene/ghost.h"

#define GHOST_SAMPLE_TICKS 6
#define GHOST_POSE_BYTES 8
#define GHOST_STICKY_POSE_BYTES 11 /* in a level with sticky gel, where a pose has an `up` */

/* What a ghost's file adds to its poses. */
#define GHOST_FRAMING_BYTES (SAVE_FRAMING_BYTES + 16)

typedef struct GhostTrack {
    size_t size, capacity; /* in bytes: the poses of each sample in turn, one for each player */
    uint8_t *bytes;
    uint32_t crossings[MAX_PLAYERS]; /* at the last sample */
} GhostTrack;

/* Call at tick 0 and after every tick. A track that has filled up, or missed a sample, takes no more. */
void ghost_track_sample(GhostTrack *track, const Game *game);

/* The bytes of a whole track of a run that lasts `ticks`. */
size_t ghost_track_size_at(const Game *game, uint32_t ticks);

/* Whether the track holds all of the game so far. */
bool ghost_track_is_complete(const GhostTrack *track, const Game *game);

/* Replaces the poses, or empties the track if they do not fit. */
void ghost_track_load(GhostTrack *track, StringView poses);

/* Interpolates at `blend` of the way from the previous tick to `game`'s. The pose is hidden past the end. */
GhostPose ghost_track_pose(const GhostTrack *track, const Game *game, float blend, int player);

/* A ghost's file is a line with the level's fingerprint, then the poses. The poses are read in place. */
SaveStatus ghost_file_read(StringView file, Fingerprint *fingerprint, StringView *poses);
StringView ghost_file_write(Arena *arena, Fingerprint fingerprint, StringView poses);
