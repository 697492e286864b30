#include "n64/sound/audio_output.h"

#include "n64/libdragon_shim.h"
#include "n64/sound/limiter.h"
#include "n64/sound/rsp_voices.h"
#include "n64/sound/sample_stream.h"

#define BANK_PATH "data/sounds.bank"

/* How much sound is queued: three buffers of 40 ms. With more, sounds come later; with less, a slow frame
 * leaves a gap. Newer versions of libdragon take a latency in place of the count. */
#ifdef AUDIO_DEFAULT_LATENCY
#define QUEUE_SIZE AUDIO_DEFAULT_LATENCY
#else
#define QUEUE_SIZE 3
#endif

/* How far a sound at one side is turned down in the other ear. */
#define STEREO_WIDTH 0.8f

#define FULL_GAIN 32767.0f

/* Where the cartridge is on its bus. */
#define CARTRIDGE_ADDRESS 0x10000000

DEFINE_RSP_UCODE(rsp_voices);

typedef struct StereoGain {
    int16_t left, right;
} StereoGain;

typedef struct MixerChannel {
    SampleStream stream;
    uint32_t serial, step;
    StereoGain gain, wanted_gain; /* a pass goes from one to the other, so that no change clicks */
    bool is_spare_in_use;         /* by the pass that the RSP has yet to finish */
} MixerChannel;

struct AudioOutput {
    uint32_t address; /* of the bank, on the cartridge */
    uint32_t overlay_id;
    int channel_count;
    MixerChannel *channels;
    const MixerChannel *filling; /* the last whose spare window DMA was given */
    uint32_t *buffer;            /* of the audio queue, while it is being mixed; else NULL */
    int mixed_count;             /* of its samples, with those of the pass under way */
    rspq_syncpoint_t pass_end;
    PeakLimiter limiter;
    SoundBank bank;
};

AudioOutput *audio_output_open(Arena *arena, int voices) {
    AudioOutput *output = ARENA_NEW(arena, AudioOutput, 1);
    output->address = dfs_rom_addr(BANK_PATH);
    assertf(output->address, "The sounds are missing. Build the ROM again with tools/rom.");

    uint8_t directory[SOUND_BANK_DIRECTORY_BYTES];
    int file = dfs_open(BANK_PATH);
    dfs_read(directory, 1, sizeof directory, file);
    bool is_valid = sound_bank_read(&output->bank, directory, (size_t)dfs_size(file));
    dfs_close(file);
    assertf(is_valid, "The sounds are damaged. Build the ROM again with tools/rom.");

    for (const SoundClip *clip = output->bank.clips; clip < output->bank.clips + output->bank.clip_count;
         clip++)
        assertf(!sound_is_loop(clip->sound) || clip->length >= STREAM_MAX_PASS_SAMPLES,
                "The loop %s is too short to stream.", sound_name(clip->sound));

    assertf(VOICES_MAX_SAMPLES * VOICE_MAX_PITCH + 3 <= STREAM_MAX_PASS_SAMPLES, "A pass takes too much.");

    output->channel_count = voices;
    output->channels = ARENA_NEW(arena, MixerChannel, voices);
    for (int i = 0; i < voices; i++)
        for (int window = 0; window < 2; window++)
            output->channels[i].stream.windows[window] =
                malloc_uncached(sizeof(int16_t[STREAM_WINDOW_SAMPLES]));
    output->overlay_id = rspq_overlay_register(&rsp_voices);
    audio_init(SOUND_COARSE_RATE, QUEUE_SIZE);
    return output;
}

const SoundBank *audio_output_bank(const AudioOutput *output) {
    return &output->bank;
}

/* The two ears' powers add up to the same in every direction. */
static StereoGain gain_of(const Voice *sound) {
    float right = (1 + STEREO_WIDTH * sound->direction.x) / 2, gain = float_min(sound->gain, 1) * FULL_GAIN;
    return (StereoGain){(int16_t)(gain * sqrtf(1 - right)), (int16_t)(gain * sqrtf(right))};
}

/* The mixer does not interpolate, so clips go at the rate that the console really has, sample for sample. */
void audio_output_set_voices(AudioOutput *output, VoiceList sounds) {
    for (int i = 0; i < sounds.count; i++) {
        const Voice *sound = &sounds.voices[i];
        MixerChannel *channel = &output->channels[i];
        if (sound->clip) {
            channel->wanted_gain = gain_of(sound);
            channel->step = (uint32_t)(int)(sound->pitch * (1 << STREAM_FRACTION_BITS));
        }
        if (sound->serial != channel->serial) {
            channel->serial = sound->serial;
            channel->gain = channel->wanted_gain;
            stream_start(&channel->stream, sound->clip);
        }
    }
}

static void begin_filling(AudioOutput *output, MixerChannel *channel, int least, bool is_greedy) {
    const uint32_t clip = (output->address | CARTRIDGE_ADDRESS) + (uint32_t)channel->stream.clip->offset;
    const StreamFill fill = stream_fill(&channel->stream, least, is_greedy);
    dma_read_raw_async(fill.window, (clip & 0x1fffffff) + 2 * (uint32_t)fill.first, 2 * (uint32_t)fill.count);
    output->filling = channel;
}

/* The cartridge does one transfer at a time, so it goes to the stream that is nearest to running dry. */
static void fill_ahead(AudioOutput *output) {
    MixerChannel *neediest = NULL;
    for (MixerChannel *channel = output->channels; channel < output->channels + output->channel_count;
         channel++)
        if (!channel->is_spare_in_use && stream_wants_fill(&channel->stream) &&
            (!neediest || stream_samples_left(&channel->stream) < stream_samples_left(&neediest->stream)))
            neediest = channel;
    if (neediest)
        begin_filling(output, neediest, 0, true);
}

static uint32_t halves(int high, int low) {
    return (uint32_t)high << 16 | (uint16_t)low;
}

/* Waits for the cartridge only if a window is needed before it was filled, as when a sound starts. */
static void mix_channel(AudioOutput *output, MixerChannel *channel, int count) {
    SampleStream *stream = &channel->stream;
    const StereoGain from = channel->gain, to = channel->wanted_gain;
    const int vectors = VOICES_MAX_SAMPLES / VOICES_VECTOR_SAMPLES;
    const uint32_t ramps = halves((to.left - from.left) / vectors, (to.right - from.right) / vectors);
    channel->gain = to;
    for (int done = 0; done < count && stream->clip;) {
        if (stream_samples_left(stream) <= 0) {
            if (stream_wants_fill(stream))
                begin_filling(output, channel,
                              (int)(channel->step * (uint32_t)(count - done) >> STREAM_FRACTION_BITS) + 3,
                              false);
            if (output->filling == channel)
                dma_wait();
            channel->is_spare_in_use = done > 0;
        }
        const StreamRun run = stream_take(stream, channel->step, count - done);
        if (run.count > 0)
            rspq_write(output->overlay_id, VOICES_ADD, PhysicalAddr(run.window),
                       halves(done, done + run.count), run.position, channel->step,
                       halves(from.left, from.right), ramps);
        done += run.count;
    }
}

static void begin_pass(AudioOutput *output) {
    const int count = int_min(audio_get_buffer_length() - output->mixed_count, VOICES_MAX_SAMPLES);
    rspq_write(output->overlay_id, VOICES_CLEAR);
    for (MixerChannel *channel = output->channels; channel < output->channels + output->channel_count;
         channel++)
        if (channel->stream.clip)
            mix_channel(output, channel, count);
    rspq_write(output->overlay_id, VOICES_WRITE, PhysicalAddr(output->buffer + output->mixed_count), count);
    output->mixed_count += count;
    output->pass_end = rspq_syncpoint_new();
    rspq_flush();
}

static void end_pass(AudioOutput *output) {
    for (int i = 0; i < output->channel_count; i++)
        output->channels[i].is_spare_in_use = false;
    if (output->mixed_count < audio_get_buffer_length())
        return;
    limiter_amplify(&output->limiter, output->buffer, output->mixed_count);
    audio_write_end();
    output->buffer = NULL;
}

void audio_output_pump(AudioOutput *output) {
    if (!output->buffer || rspq_syncpoint_check(output->pass_end)) {
        if (output->buffer)
            end_pass(output);
        if (!output->buffer && audio_can_write()) {
            output->buffer = (uint32_t *)audio_write_begin();
            output->mixed_count = 0;
        }
        if (output->buffer)
            begin_pass(output);
    }
    fill_ahead(output);
}
