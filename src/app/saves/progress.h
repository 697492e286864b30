/* What a player has done, and its file:
 *
 *     postern-progress 1
 *     solo moat
 *     learnt look walk
 *     solved porter 1260 0 481516234
 *     check 9f3c...
 */
#pragma once

#include "app/lesson.h"
#include "app/saves/envelope.h"
#include "level/level.h"

#define PROGRESS_MAX_RECORDS 256

/* A chamber's name if that is one short word, and otherwise a hash of it. Empty for no chamber. */
typedef struct ChamberKey {
    char string[24];
} ChamberKey;

ChamberKey chamber_key(const char *name);

/* Changes with a level's shape and machines, and not with its words. */
uint32_t level_fingerprint(const Level *level);

/* The best time and the fewest portals need not come from the same run. */
typedef struct Record {
    ChamberKey chamber;
    uint32_t ticks, portals;
    uint32_t fingerprint; /* of the level that they were set in */
} Record;

typedef struct Progress {
    ChamberKey reached[2]; /* where to continue, alone and in co-op */
    Lessons learnt;
    int record_count;
    Record records[PROGRESS_MAX_RECORDS];
} Progress;

/* NULL unless the chamber has been solved. */
const Record *progress_find_key(const Progress *progress, ChamberKey key);

static inline const Record *progress_find(const Progress *progress, const char *name) {
    return progress_find_key(progress, chamber_key(name));
}

/* Keeps the better of each figure. A record from another form of the level is replaced. */
void progress_add(Progress *progress, const Record *record);

/* A file that is not good leaves `progress` empty. */
Reading progress_read(Progress *progress, Text file);
Text progress_write(Arena *arena, const Progress *progress);
