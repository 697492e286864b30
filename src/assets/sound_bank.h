/* The sounds that the game can make, and the file that holds their samples. The build synthesises that file
 * from data/sounds.
 *
 * The file is big-endian: a magic word and a count, then the five words of each SoundClip, then 16-bit mono
 * samples. */
#pragma once

#include "assets/asset_ids.h"
#include "base/core/bytes.h"
#include "level/entity.h"

/* SOUND_NAME is `sound name` in data/sounds. One-shots come first, then loops. */
typedef int32_t SoundId;

#define SOUND_ENUMERATOR(id, name) SOUND_##id,
enum { SOUND_NONE, SOUND_ONCE_LIST(SOUND_ENUMERATOR) SOUND_LOOP_LIST(SOUND_ENUMERATOR) SOUND_COUNT };
#define SOUND_FIRST (SOUND_NONE + 1)

bool sound_is_loop(SoundId sound);

static inline bool sound_is_music(SoundId sound) {
    return sound == SOUND_MUSIC || sound == SOUND_MUSIC_DANGER || sound == SOUND_MUSIC_WONDER;
}

/* The name in data/sounds. */
const char *sound_name(SoundId sound);

/* One take of a sound. */
typedef struct SoundClip {
    SoundId sound;
    int32_t offset;       /* of its first sample in the file, in bytes */
    int32_t length, rate; /* in samples, and samples a second */
    float loudness;       /* the root mean square of its loudest tenth of a second, where full scale is 1 */
} SoundClip;

#define SOUND_BANK_MAGIC 0x50534e31U /* "PSN1" */
#define SOUND_BANK_MAX_CLIPS 256
#define SOUND_BANK_CLIP_BYTES 20
#define SOUND_BANK_DIRECTORY_BYTES (8 + SOUND_BANK_CLIP_BYTES * SOUND_BANK_MAX_CLIPS)
#define SOUND_FULL_SCALE 32768.0f

/* The desktop's bank has at most the fine rate. The ROM's has only the coarse one, which its mixer runs
 * at. */
#define SOUND_FINE_RATE 32000
#define SOUND_COARSE_RATE 11025

typedef struct SoundBank {
    int clip_count;
    SoundClip clips[SOUND_BANK_MAX_CLIPS];
    Span takes[SOUND_COUNT]; /* in `clips`; empty only for SOUND_NONE */
} SoundBank;

/* `start` is the first SOUND_BANK_DIRECTORY_BYTES of a file of `file_size` bytes, or all of a shorter one.
 * Returns false if that is no bank, or not this build's. */
bool sound_bank_read(SoundBank *bank, const void *start, size_t file_size);

static inline int16_t sound_clip_sample(const SoundClip *clip, const void *file, int index) {
    return (int16_t)be16_read((const uint8_t *)file + clip->offset + 2 * index);
}
