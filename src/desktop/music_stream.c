#include "desktop/music_stream.h"

#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

/* A mastered recording is about this much louder than the game's own music. */
#define MASTERING_GAIN 0.25f

#define BLOCK_SAMPLES 1024
#define MAX_RATE 192000

/* A damaged file may give holes and ends without any samples between them. */
#define MAX_EMPTY_READS 16

struct MusicStream {
    Arena arena; /* holds the stream itself */
    const unsigned char *bytes;
    size_t size, position;
    OggVorbis_File file;
    bool has_failed;

    int block_count, block_index;
    StereoSample block[BLOCK_SAMPLES];
    float step; /* the file's samples for each of the output's */

    StereoSample recent[4]; /* the place being played is between the middle two */
    float fraction, gain;
};

static size_t read_bytes(void *target, size_t item_size, size_t count, void *context) {
    MusicStream *stream = context;
    size_t left = (stream->size - stream->position) / item_size;
    count = count < left ? count : left;
    memcpy(target, stream->bytes + stream->position, count * item_size);
    stream->position += count * item_size;
    return count;
}

static int seek_bytes(void *context, ogg_int64_t offset, int whence) {
    MusicStream *stream = context;
    offset += whence == SEEK_SET ? 0 : (ogg_int64_t)(whence == SEEK_CUR ? stream->position : stream->size);
    if (offset < 0 || offset > (ogg_int64_t)stream->size)
        return -1;
    stream->position = (size_t)offset;
    return 0;
}

static long tell_bytes(void *context) {
    return (long)((const MusicStream *)context)->position;
}

/* Vorbis puts the centre second in surround sound, which is then heard on both sides. */
static StereoSample take_stereo(float *const *channels, int channel_count, int index) {
    bool has_centre = channel_count == 3 || channel_count > 4;
    float centre = has_centre ? channels[1][index] : 0;
    StereoSample sample = {channels[0][index] + centre,
                           channels[has_centre ? 2 : channel_count > 1][index] + centre};
    return (StereoSample){isfinite(sample.left) ? float_clamp(sample.left, -2, 2) : 0,
                          isfinite(sample.right) ? float_clamp(sample.right, -2, 2) : 0};
}

static bool decode_block(MusicStream *stream) {
    for (int tries = 0; tries < MAX_EMPTY_READS && !stream->has_failed; tries++) {
        float **channels = NULL;
        long count = ov_read_float(&stream->file, &channels, BLOCK_SAMPLES, NULL);
        const vorbis_info *info = ov_info(&stream->file, -1);
        if (count > 0 && info && info->rate > 0 && info->rate <= MAX_RATE) {
            for (int i = 0; i < count; i++)
                stream->block[i] = take_stereo(channels, info->channels, i);
            stream->block_count = (int)count;
            stream->block_index = 0;
            stream->step = (float)info->rate / MIXER_RATE;
            return true;
        }
        if (count != OV_HOLE && ov_raw_seek(&stream->file, 0) != 0)
            break;
    }
    stream->has_failed = true;
    return false;
}

MusicStream *music_stream_open(const void *bytes, size_t size) {
    Arena arena = {0};
    MusicStream *stream = ARENA_NEW(&arena, MusicStream, 1);
    stream->bytes = arena_copy(&arena, bytes, size, 1);
    stream->size = size;
    stream->arena = arena;
    if (ov_open_callbacks(stream, &stream->file, NULL, 0,
                          (ov_callbacks){read_bytes, seek_bytes, NULL, tell_bytes}) != 0) {
        arena_release(&arena);
        return NULL;
    }
    if (decode_block(stream))
        return stream;
    music_stream_close(stream);
    return NULL;
}

void music_stream_close(MusicStream *stream) {
    if (!stream)
        return;
    ov_clear(&stream->file);
    Arena arena = stream->arena;
    arena_release(&arena);
}

bool music_stream_is_of(const MusicStream *stream, const void *bytes, size_t size) {
    return stream->size == size && memcmp(stream->bytes, bytes, size) == 0;
}

static void advance(MusicStream *stream) {
    float place = stream->fraction + stream->step;
    int whole = (int)place;
    stream->fraction = place - (float)whole;
    for (int i = 0; i < whole; i++) {
        memmove(stream->recent, stream->recent + 1, 3 * sizeof *stream->recent);
        bool has_more = stream->block_index < stream->block_count || decode_block(stream);
        stream->recent[3] = has_more ? stream->block[stream->block_index++] : (StereoSample){0};
    }
}

void music_stream_add(MusicStream *stream, float gain, float fade_seconds, StereoSample *samples, int count) {
    const StereoSample *y = stream->recent;
    for (int i = 0; i < count && stream->gain + gain > 0; i++) {
        stream->gain = float_approach(stream->gain, gain, 1 / (fade_seconds * MIXER_RATE));
        float level = MASTERING_GAIN * stream->gain;
        samples[i].left +=
            level * catmull_rom((float[]){y[0].left, y[1].left, y[2].left, y[3].left}, stream->fraction);
        samples[i].right +=
            level * catmull_rom((float[]){y[0].right, y[1].right, y[2].right, y[3].right}, stream->fraction);
        advance(stream);
    }
}
