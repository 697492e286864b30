/* A level's own music: an Ogg Vorbis file in memory, which libvorbisfile decodes a little at a time, in a
 * loop. */
#pragma once

#include "desktop/mixer.h"

/* Only this much of a file is played. */
#define MUSIC_MAX_BYTES ((size_t)64 * 1024 * 1024)

typedef struct MusicStream MusicStream;

/* Copies the bytes. Returns NULL if they cannot be decoded. */
MusicStream *music_stream_open(const void *bytes, size_t size);
void music_stream_close(MusicStream *stream);

/* Whether it was opened on these bytes. */
bool music_stream_is_of(const MusicStream *stream, const void *bytes, size_t size);

/* Adds its next samples to `samples`, while its gain moves towards `gain` at the rate that goes from 0 to 1
 * in `fade_seconds`. It starts at no gain, and waits while it has none. */
void music_stream_add(MusicStream *stream, float gain, float fade_seconds, StereoSample *samples, int count);
