#include "desktop/mixer.h"

#include <string.h>

/* A gain moves from 0 to 1 in no less than 5 ms, since a jump would click. */
#define GAIN_STEP (1 / (0.005f * MIXER_RATE))

/* A sound from one side still reaches the far ear a little. */
#define PAN_WIDTH 0.95f

/* Through a wall, this much is left of what lies above a one-pole low-pass filter at about 1.2 kHz. */
#define OCCLUDED_HIGHS_GAIN 0.08f
#define LOW_PASS_WEIGHT 0.15f

#define LIMITER_CEILING 0.98f
#define LIMITER_RELEASE_STEP (1 / (0.2f * MIXER_RATE))

typedef struct MixerVoice {
    const SoundClip *clip; /* NULL while the channel is idle */
    bool is_loop;
    int index;      /* of the clip's sample at or before the place being played */
    float fraction; /* of the way from there to the next */
    float step;     /* the clip's samples for each of the output's */
    float lows, highs_gain;
    StereoSample gain, wanted_gain;
} MixerVoice;

struct Mixer {
    const void *file;
    uint32_t serials[AUDIO_MAX_VOICES];
    MixerVoice playing[AUDIO_MAX_VOICES];
    MixerVoice fading[AUDIO_MAX_VOICES]; /* what each voice played before it was stopped */
    float limiter_gain;
};

Mixer *mixer_create(Arena *arena, const void *file) {
    Mixer *mixer = ARENA_NEW(arena, Mixer, 1);
    mixer->file = file;
    mixer->limiter_gain = 1;
    return mixer;
}

/* Constant-power panning. Distance, along the path through portals, is already in the voice's gain. */
static StereoSample pan(const Voice *voice) {
    float side = PAN_WIDTH * float_clamp(voice->direction.x, -1, 1);
    return (StereoSample){voice->gain * sqrtf((1 - side) / 2), voice->gain * sqrtf((1 + side) / 2)};
}

void mixer_set_voices(Mixer *mixer, VoiceList voices) {
    for (int i = 0; i < voices.count; i++) {
        const Voice *voice = &voices.voices[i];
        MixerVoice *channel = &mixer->playing[i];
        if (voice->serial != mixer->serials[i]) {
            mixer->serials[i] = voice->serial;
            if (channel->clip) {
                mixer->fading[i] = *channel;
                mixer->fading[i].wanted_gain = (StereoSample){0};
            }

            /* A one-shot starts at its full gain, to keep its attack. A loop starts in mid-wave. */
            bool is_loop = voice->clip && sound_is_loop(voice->clip->sound);
            *channel = (MixerVoice){voice->clip, is_loop, .gain = is_loop ? (StereoSample){0} : pan(voice)};
        }
        if (!voice->clip)
            continue;
        channel->step = voice->pitch * (float)voice->clip->rate / MIXER_RATE;
        channel->highs_gain = float_lerp(1, OCCLUDED_HIGHS_GAIN, voice->low_pass);
        channel->wanted_gain = pan(voice);
    }
}

static float clip_sample(const MixerVoice *channel, const void *file, int index) {
    int length = channel->clip->length;
    if (index >= 0 && index < length)
        return sound_clip_sample(channel->clip, file, index);
    return channel->is_loop ? (float)sound_clip_sample(channel->clip, file, (index + length) % length) : 0;
}

static float resample(const MixerVoice *channel, const void *file) {
    float y[4];
    for (int i = 0; i < 4; i++)
        y[i] = clip_sample(channel, file, channel->index + i - 1);
    return catmull_rom(y, channel->fraction) / SOUND_FULL_SCALE;
}

static void advance(MixerVoice *channel, float clip_samples) {
    float place = channel->fraction + clip_samples;
    int whole = (int)place;
    channel->fraction = place - (float)whole;
    channel->index += whole;
    if (channel->index < channel->clip->length)
        return;
    if (channel->is_loop)
        channel->index %= channel->clip->length;
    else
        channel->clip = NULL;
}

static bool is_silent(const MixerVoice *channel) {
    return channel->gain.left + channel->gain.right + channel->wanted_gain.left +
               channel->wanted_gain.right ==
           0;
}

static void add_channel(MixerVoice *channel, const void *file, StereoSample *samples, int count) {
    if (channel->clip && is_silent(channel)) {
        advance(channel, channel->step * (float)count);
        return;
    }
    StereoSample *gain = &channel->gain;
    for (int i = 0; i < count && channel->clip; i++) {
        float value = resample(channel, file);
        channel->lows = float_flush(float_lerp(channel->lows, value, LOW_PASS_WEIGHT));
        value = float_lerp(channel->lows, value, channel->highs_gain);
        gain->left = float_approach(gain->left, channel->wanted_gain.left, GAIN_STEP);
        gain->right = float_approach(gain->right, channel->wanted_gain.right, GAIN_STEP);
        samples[i].left += gain->left * value;
        samples[i].right += gain->right * value;
        advance(channel, channel->step);
    }
}

/* The gain falls at once to what a peak needs, and recovers slowly. */
static void limit(Mixer *mixer, StereoSample *samples, int count) {
    for (StereoSample *sample = samples; sample < samples + count; sample++) {
        float peak = float_max(float_max(fabsf(sample->left), fabsf(sample->right)), LIMITER_CEILING);
        mixer->limiter_gain = float_min(mixer->limiter_gain + LIMITER_RELEASE_STEP, LIMITER_CEILING / peak);
        sample->left *= mixer->limiter_gain;
        sample->right *= mixer->limiter_gain;
    }
}

void mixer_render(Mixer *mixer, StereoSample *samples, int count) {
    memset(samples, 0, (size_t)count * sizeof *samples);
    mixer_render_over(mixer, samples, count);
}

void mixer_render_over(Mixer *mixer, StereoSample *samples, int count) {
    for (int i = 0; i < AUDIO_MAX_VOICES; i++) {
        add_channel(&mixer->playing[i], mixer->file, samples, count);
        add_channel(&mixer->fading[i], mixer->file, samples, count);
        if (is_silent(&mixer->fading[i]))
            mixer->fading[i].clip = NULL;
    }
    limit(mixer, samples, count);
}
