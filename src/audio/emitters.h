/* What makes which sound: a table by type of entity, a table by type of event, and footsteps by surface. */
#pragma once

#include "audio/voice_pool.h"
#include "base/core/list.h"

typedef struct Footsteps {
    float metres_left; /* until the next step */
    SoundId last_sound;
} Footsteps;

/* An entity as it was a tick ago, for the changes that the game reports no event for. */
typedef struct EmitterState {
    float travel;
    int countdown_ticks;
    int motion; /* the sign of the last change of `travel`, or 0 at rest */
    int still_ticks;
} EmitterState;

typedef struct Emitters {
    const Game *game;
    VoicePool *pool;
    EmitterState *states; /* by EntityId */
    Footsteps footsteps[MAX_PLAYERS];

    /* The entities whose types have one-shots that follow their state, and loops. Most have neither. */
    LIST(EntityId) ticking, looping;
} Emitters;

/* Call emitters_cut next, and whenever the game's state jumps. */
Emitters emitters_start(Arena *arena, const Game *game, VoicePool *pool);
void emitters_cut(Emitters *emitters);

/* Plays the one-shots of the last tick. */
void emitters_tick(Emitters *emitters);

void emitters_add_loops(const Emitters *emitters);
