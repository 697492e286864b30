#include "n64/sound/sample_stream.h"

_Static_assert(STREAM_WINDOW_SAMPLES >= 2 * STREAM_MAX_PASS_SAMPLES, "a window can take in a short tail");

void stream_start(SampleStream *stream, const SoundClip *clip) {
    *stream = (SampleStream){{stream->windows[0], stream->windows[1]}, clip, stream->current};
}

bool stream_wants_fill(const SampleStream *stream) {
    return stream->clip && stream->spare_count == 0 && stream->next_sample < stream->clip->length;
}

StreamFill stream_fill(SampleStream *stream, int least, bool is_greedy) {
    const int rest = stream->clip->length - stream->next_sample;
    int count = int_min(is_greedy ? STREAM_WINDOW_SAMPLES : least, rest);

    /* The last window must outlast a pass like any other. */
    if (rest - count < STREAM_MAX_PASS_SAMPLES)
        count = rest <= STREAM_WINDOW_SAMPLES ? rest : rest - STREAM_MAX_PASS_SAMPLES;
    const StreamFill fill = {stream->windows[!stream->current], stream->next_sample, count};
    stream->spare_count = count;
    stream->next_sample = count == rest && sound_is_loop(stream->clip->sound) ? 0 : fill.first + count;
    return fill;
}

StreamRun stream_take(SampleStream *stream, uint32_t step, int most) {
    if (stream_samples_left(stream) <= 0 && stream->spare_count > 0) {
        stream->position -= (uint32_t)stream->count << STREAM_FRACTION_BITS;
        stream->current = !stream->current;
        stream->count = stream->spare_count;
        stream->spare_count = 0;
    }
    if (stream_samples_left(stream) <= 0) {
        stream->clip = stream_wants_fill(stream) ? stream->clip : NULL;
        return (StreamRun){0};
    }
    const uint32_t room = ((uint32_t)stream->count << STREAM_FRACTION_BITS) - stream->position;
    const int count = room >= step * (uint32_t)most ? most : (int)((room + step - 1) / step);
    const StreamRun run = {stream->windows[stream->current], stream->position, count};
    stream->position += step * (uint32_t)count;
    return run;
}
