/* Shares out the voices, and eases each so that nothing clicks. */
#include "scene/sound/state.h"

/* For a change from nothing to full. */
#define LEVEL_SECONDS 0.15f
#define MUSIC_FADE_IN_SECONDS 1.5f

/* For about two thirds of any change. */
#define ARRIVAL_SECONDS 0.05f

/* A voice is kept for this long after its clip has ended, since a backend plays a little late. */
#define SPARE_SECONDS 0.05f

static bool is_menu_sound(SoundId sound) {
    return sound == SOUND_MENU_MOVE || sound == SOUND_MENU_CHOOSE;
}

static float wanted_level(const Cue *cue, const SoundRequest *request) {
    return cue->gain * (cue->sound == SOUND_MUSIC   ? request->music_volume
                        : is_menu_sound(cue->sound) ? request->menu_volume
                                                    : request->world_volume);
}

/* Each sky has its music. Other sounds never have the same take twice running. */
static const Clip *choose_clip(Soundscape *soundscape, const Cue *cue) {
    Span takes = soundscape->bank->takes[cue->sound];
    int *take = &soundscape->next_takes[cue->sound];
    if (cue->sound == SOUND_MUSIC)
        *take = cue->source;
    else
        *take = (*take + 1 + random_below(&soundscape->random, int_max(takes.count - 1, 1))) % takes.count;
    return &soundscape->bank->clips[takes.first + *take];
}

static void start(Soundscape *soundscape, int index, const Voice *voice) {
    Sound *sound = &soundscape->sounds[index];
    soundscape->voices[index] = *voice;
    *sound = (Sound){.serial = sound->serial + 1, .clip = choose_clip(soundscape, &voice->cue)};
}

static void stop(Sound *sound) {
    *sound = (Sound){.serial = sound->serial + 1};
}

static Voice voice_for(const Soundscape *soundscape, const Cue *cue, float level) {
    Path path = path_find(soundscape, cue);
    return (Voice){*cue, path, path_follow(soundscape, cue, &path), level, .is_new = true};
}

static float clip_seconds(const Clip *clip, const Cue *cue) {
    return (float)clip->length / ((float)clip->rate * (1 + cue->detuning));
}

static float voice_loudness(const Soundscape *soundscape, const Voice *voice) {
    return voice->level * voice->arrival.gain * sound_loudness(soundscape, voice->cue.sound);
}

/* What would be lost by taking a voice. A sound that plays once dies away, so its start is worth most. */
static float worth(const Soundscape *soundscape, int index) {
    const Voice *voice = &soundscape->voices[index];
    const Clip *clip = soundscape->sounds[index].clip;
    if (!clip)
        return -1;
    float left = float_flush(share_between(voice->seconds, clip_seconds(clip, &voice->cue), 0));
    return float_flush(voice_loudness(soundscape, voice)) * left * left * left;
}

static void start_once(Soundscape *soundscape, const Cue *cue, const SoundRequest *request) {
    int chosen = loop_voice_count(soundscape);
    float least = FLOAT_HUGE, level = wanted_level(cue, request);
    for (int i = chosen; i < soundscape->budget.voices && least >= 0; i++) {
        float value = worth(soundscape, i);
        chosen = value < least ? i : chosen;
        least = float_min(least, value);
    }
    if (level * sound_loudness(soundscape, cue->sound) <= float_max(least, 0))
        return;
    Voice voice = voice_for(soundscape, cue, level);
    if (voice_loudness(soundscape, &voice) > float_max(least, 0))
        start(soundscape, chosen, &voice);
}

/* Like sounds that start together are in step and add up, so between them they get the gain of one. */
static void thin_crowd(Soundscape *soundscape, SoundId sound) {
    Voice *first = soundscape->voices + loop_voice_count(soundscape);
    Voice *end = soundscape->voices + soundscape->budget.voices;
    float total = 0;
    for (const Voice *voice = first; voice < end; voice++)
        if (voice->is_new && voice->cue.sound == sound)
            total += voice->cue.gain * voice->arrival.gain;
    for (Voice *voice = first; voice < end && total > 1; voice++) {
        if (voice->is_new && voice->cue.sound == sound) {
            voice->cue.gain /= total;
            voice->level /= total;
        }
    }
}

int voice_of_hum(const Soundscape *soundscape, const Cue *cue) {
    for (int i = 0; i < loop_voice_count(soundscape); i++) {
        const Cue *playing = &soundscape->voices[i].cue;
        if (soundscape->sounds[i].clip && playing->sound == cue->sound && playing->source == cue->source)
            return i;
    }
    return -1;
}

/* A loop that is no longer wanted fades out, and one that finds no idle voice waits for that. */
static void share_loop_voices(Soundscape *soundscape) {
    int count = loop_voice_count(soundscape), idle = 0;
    for (int i = 0; i < count; i++)
        soundscape->voices[i].cue.gain = 0;
    for (const Hum *hum = soundscape->hums; hum < soundscape->hums + soundscape->hum_count; hum++) {
        int index = voice_of_hum(soundscape, &hum->cue);
        while (idle < count && soundscape->sounds[idle].clip)
            idle++;
        if (index >= 0) {
            soundscape->voices[index].cue = hum->cue;
        } else if (idle < count) {
            Voice voice = voice_for(soundscape, &hum->cue, 0);
            start(soundscape, idle, &voice);
        }
    }
}

static bool can_lose_path(const Soundscape *soundscape, int index) {
    const Voice *voice = &soundscape->voices[index];
    return soundscape->sounds[index].clip && !voice->is_new &&
           (voice->cue.placing == PLACING_POINT || voice->cue.placing == PLACING_OWN);
}

/* In turn, as many as the budget allows. */
static void renew_paths(Soundscape *soundscape) {
    int count = soundscape->budget.voices;
    int routes = soundscape->has_lost_paths ? count : soundscape->budget.routes;
    for (int tries = 0; tries < count && routes > 0; tries++) {
        int index = soundscape->next_route = (soundscape->next_route + 1) % count;
        if (can_lose_path(soundscape, index)) {
            soundscape->voices[index].path = path_find(soundscape, &soundscape->voices[index].cue);
            routes--;
        }
    }
}

static void ease(const Soundscape *soundscape, Voice *voice, const SoundRequest *request) {
    Arrival wanted = path_follow(soundscape, &voice->cue, &voice->path), *arrival = &voice->arrival;
    float share = request->seconds / (request->seconds + ARRIVAL_SECONDS);
    arrival->gain = float_flush(float_lerp(arrival->gain, wanted.gain, share));
    arrival->dullness = float_flush(float_lerp(arrival->dullness, wanted.dullness, share));
    arrival->direction = vec_flush(vec_lerp(arrival->direction, wanted.direction, share));

    float level = wanted_level(&voice->cue, request);
    bool is_slow = voice->cue.sound == SOUND_MUSIC && level > voice->level;
    voice->level = float_flush(float_approach(
        voice->level, level, request->seconds / (is_slow ? MUSIC_FADE_IN_SECONDS : LEVEL_SECONDS)));
}

/* A voice stops only after a frame at no gain, since a backend ramps from one frame's gain to the next. */
static bool is_over(const Voice *voice, const Sound *sound) {
    if (sound_is_loop(voice->cue.sound))
        return voice->cue.gain == 0 && sound->gain == 0;
    return voice->seconds > clip_seconds(sound->clip, &voice->cue) + SPARE_SECONDS;
}

void voices_update(Soundscape *soundscape, const SoundRequest *request) {
    share_loop_voices(soundscape);
    for (int i = 0; i < soundscape->budget.voices; i++) {
        Voice *voice = &soundscape->voices[i];
        if (!soundscape->sounds[i].clip || voice->is_new)
            continue;
        voice->seconds += request->seconds;
        if (is_over(voice, &soundscape->sounds[i]))
            stop(&soundscape->sounds[i]);
    }
    for (int i = 0; i < soundscape->cue_count; i++)
        start_once(soundscape, &soundscape->cues[i], request);
    for (int i = 0; i < soundscape->cue_count; i++)
        thin_crowd(soundscape, soundscape->cues[i].sound);
    renew_paths(soundscape);

    for (int i = 0; i < soundscape->budget.voices; i++) {
        Voice *voice = &soundscape->voices[i];
        Sound *sound = &soundscape->sounds[i];
        if (!sound->clip)
            continue;
        if (!voice->is_new)
            ease(soundscape, voice, request);
        voice->is_new = false;
        sound->gain = float_flush(float_min(voice->level * voice->arrival.gain, 1));
        sound->pitch = float_min(1 + voice->cue.detuning, SOUND_HIGHEST_PITCH);
        sound->dullness = voice->arrival.dullness;
        sound->direction = voice->arrival.direction;
    }
}
