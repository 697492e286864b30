/* Speeches, which are said one at a time in the order in which they were set off. Their times follow from
 * their words, and nothing else in the game depends on them. So they are saved but not hashed, and an author
 * can add or reword one without spoiling a record, a recording or a save. */
#pragma once

#include "game/serialize/serializer.h"
#include "game/state.h"

/* A speech stays on the screen for this long after its last word. */
#define SPEECH_LINGER_TICKS 100

typedef struct SpokenLine {
    const EntityDef *def; /* NULL while nothing is being said */
    EntityId entity;
    int ticks, length_ticks; /* since it began; and in all, with the lingering */
} SpokenLine;

SpokenLine speech_now(const Game *game);

/* How many bytes of its text have been said after `ticks`. */
size_t speech_bytes_said(const Game *game, const SpokenLine *line, int ticks);

/* Whether a speech has been said to its end. */
bool speech_is_over(const Game *game, EntityId id);

/* Keeps a speech from being said, as if it had been. */
void speech_skip(Game *game, EntityId id);

/* The last part of a snapshot, which only a level with speeches writes. A snapshot that has fewer or more of
 * them than the level is still read. */
void speech_serialize(Serializer *serializer, Game *game);
