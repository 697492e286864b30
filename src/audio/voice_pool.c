#include "audio/voice_pool.h"

/* Like sounds of one tick that are nearer together than this are one sound. */
#define MERGING_DISTANCE 2.0f

/* Only a link or a teleport moves a listener further than this in a frame. */
#define LISTENER_JUMP 2.0f

/* A loop that has a voice keeps it against one that is only a little louder. */
#define HOLDER_ADVANTAGE 1.4f

/* Quieter loops are lost under the sea. */
#define MIN_LOUDNESS 0.0004f

/* The time that a volume takes from silence to full. */
#define VOLUME_SECONDS 0.15f
#define MUSIC_FADE_SECONDS 1.5f

/* The time constant with which distance, occlusion and direction are eased. */
#define SPATIAL_SECONDS 0.05f

/* A voice is kept for this long after its clip has ended, since a backend plays a little late. */
#define SPARE_SECONDS 0.05f

/* With AudioBudget.keeps_paths, a path serves for this long, unless its ends move this far against each
 * other. */
#define PATH_KEPT_SECONDS 0.5f
#define PATH_KEPT_DISTANCE 1.5f

static int loop_voice_count(const VoicePool *pool) {
    return pool->budget.voices / 2;
}

static float sound_loudness(const VoicePool *pool, SoundId sound) {
    return pool->bank->clips[pool->bank->takes[sound].first].loudness;
}

void voice_pool_start(VoicePool *pool, const SoundBank *bank, AudioBudget budget) {
    pool->bank = bank;
    pool->budget = budget;
    pool->random = random_seed(1);
}

void voice_pool_cut(VoicePool *pool) {
    for (int i = loop_voice_count(pool); i < pool->budget.voices; i++) {
        VoiceState *state = &pool->states[i];
        state->cue.placement = PLACEMENT_EVERYWHERE;
        state->cue.gain = float_flush(state->cue.gain * state->spatial.gain);
        state->volume = float_flush(state->volume * state->spatial.gain);
        state->spatial.gain = 1;
    }
    pool->are_paths_stale = true;
}

static float cue_priority(const VoicePool *pool, const SoundCue *cue) {
    return cue->gain * sound_loudness(pool, cue->sound) * propagation_estimate_gain(&pool->listeners, cue);
}

static void replace_quietest_cue(VoicePool *pool, SoundCue cue) {
    SoundCue *quietest = &cue;
    float least = cue_priority(pool, &cue);
    for (SoundCue *other = pool->cues; other < pool->cues + pool->cue_count; other++) {
        float priority = cue_priority(pool, other);
        quietest = priority < least ? other : quietest;
        least = float_min(least, priority);
    }
    *quietest = cue;
}

void voice_pool_begin_tick(VoicePool *pool) {
    pool->tick_first_cue = pool->cue_count;
}

void voice_pool_play(VoicePool *pool, SoundCue cue) {
    if (cue.sound == SOUND_NONE || cue.gain <= 0)
        return;
    for (int i = pool->tick_first_cue; i < pool->cue_count; i++) {
        SoundCue *other = &pool->cues[i];
        if (other->sound == cue.sound && other->placement == cue.placement && other->player == cue.player &&
            vec_distance(other->at, cue.at) < MERGING_DISTANCE) {
            other->gain = float_max(other->gain, cue.gain);
            return;
        }
    }
    if (pool->cue_count < MAX_WAITING_CUES)
        pool->cues[pool->cue_count++] = cue;
    else
        replace_quietest_cue(pool, cue);
}

void voice_pool_begin_frame(VoicePool *pool, const AudioRequest *request) {
    Listeners *listeners = &pool->listeners;
    pool->are_paths_stale |= request->listener_count != listeners->count;
    listeners->count = request->listener_count;
    for (int i = 0; i < listeners->count; i++) {
        pool->are_paths_stale |=
            vec_distance(request->listeners[i].origin, listeners->poses[i].origin) > LISTENER_JUMP;
        listeners->poses[i] = request->listeners[i];
    }
    pool->loop_count = 0;
}

/* The voice that plays a loop, or -1. */
static int find_loop_voice(const VoicePool *pool, const SoundCue *cue) {
    for (int i = 0; i < loop_voice_count(pool); i++) {
        const SoundCue *playing = &pool->states[i].cue;
        if (pool->voices[i].clip && playing->sound == cue->sound && playing->source == cue->source)
            return i;
    }
    return -1;
}

void voice_pool_offer_loop(VoicePool *pool, SoundCue cue) {
    float priority = cue.gain * sound_loudness(pool, cue.sound);
    int count = loop_voice_count(pool);
    if (pool->loop_count == count && priority * HOLDER_ADVANTAGE <= pool->loops[count - 1].priority)
        return;
    priority *= propagation_estimate_gain(&pool->listeners, &cue) *
                (find_loop_voice(pool, &cue) >= 0 ? HOLDER_ADVANTAGE : 1);

    /* The music and the surf must keep their voices, or they would start again from their beginnings. */
    if (sound_is_music(cue.sound) || cue.sound == SOUND_SURF)
        priority = 1;
    if (priority < MIN_LOUDNESS)
        return;
    int place = pool->loop_count;
    for (; place > 0 && pool->loops[place - 1].priority < priority; place--)
        if (place < count)
            pool->loops[place] = pool->loops[place - 1];
    if (place < count)
        pool->loops[place] = (LoopEmitter){cue, priority};
    pool->loop_count = int_min(pool->loop_count + 1, count);
}

static bool is_menu_sound(SoundId sound) {
    return sound == SOUND_MENU_MOVE || sound == SOUND_MENU_CHOOSE;
}

static float target_volume(const SoundCue *cue, const AudioRequest *request) {
    if (cue->is_speech && request->mutes_speech)
        return 0;
    return cue->gain * (sound_is_music(cue->sound)  ? request->music_volume
                        : is_menu_sound(cue->sound) ? request->menu_volume
                                                    : request->world_volume);
}

/* Each sky has its music. Other sounds never have the same take twice running. */
static const SoundClip *choose_clip(VoicePool *pool, const SoundCue *cue) {
    Span takes = pool->bank->takes[cue->sound];
    int *take = &pool->last_takes[cue->sound];
    if (cue->sound == SOUND_MUSIC)
        *take = cue->source;
    else
        *take = (*take + 1 + random_below(&pool->random, int_max(takes.count - 1, 1))) % takes.count;
    return &pool->bank->clips[takes.first + *take];
}

static void start(VoicePool *pool, int index, const VoiceState *state) {
    Voice *voice = &pool->voices[index];
    pool->states[index] = *state;
    *voice = (Voice){.serial = voice->serial + 1, .clip = choose_clip(pool, &state->cue)};
}

static void stop(Voice *voice) {
    *voice = (Voice){.serial = voice->serial + 1};
}

static vec3s span_to(const VoicePool *pool, const SoundCue *cue) {
    return vec_flush(vec_sub(cue->at, pool->listeners.poses[0].origin));
}

static VoiceState voice_for(const VoicePool *pool, const SoundCue *cue, float volume) {
    SoundPath path = propagation_find_path(&pool->listeners, cue);
    return (VoiceState){*cue,   path,           propagation_spatialize(&pool->listeners, cue, &path),
                        volume, .is_new = true, .path_span = span_to(pool, cue)};
}

static float clip_seconds(const SoundClip *clip, const SoundCue *cue) {
    return (float)clip->length / ((float)clip->rate * (1 + cue->detuning));
}

static float voice_loudness(const VoicePool *pool, const VoiceState *state) {
    return state->volume * state->spatial.gain * sound_loudness(pool, state->cue.sound);
}

/* What would be lost by stealing a voice. A one-shot dies away, so its start is worth most. */
static float steal_cost(const VoicePool *pool, int index) {
    const VoiceState *state = &pool->states[index];
    const SoundClip *clip = pool->voices[index].clip;
    if (!clip)
        return -1;
    float left = float_flush(ramp_between(state->seconds, clip_seconds(clip, &state->cue), 0));
    return float_flush(voice_loudness(pool, state)) * left * left * left;
}

static void start_one_shot(VoicePool *pool, const SoundCue *cue, const AudioRequest *request) {
    int chosen = loop_voice_count(pool);
    float least = FLOAT_HUGE, volume = target_volume(cue, request);
    for (int i = chosen; i < pool->budget.voices && least >= 0; i++) {
        float value = steal_cost(pool, i);
        chosen = value < least ? i : chosen;
        least = float_min(least, value);
    }
    if (volume * sound_loudness(pool, cue->sound) <= float_max(least, 0))
        return;
    VoiceState state = voice_for(pool, cue, volume);
    if (voice_loudness(pool, &state) > float_max(least, 0))
        start(pool, chosen, &state);
}

/* Like sounds that start together are in step and add up, so between them they get the gain of one. */
static void limit_unison(VoicePool *pool, SoundId sound) {
    VoiceState *first = pool->states + loop_voice_count(pool);
    VoiceState *end = pool->states + pool->budget.voices;
    float total = 0;
    for (const VoiceState *state = first; state < end; state++)
        if (state->is_new && state->cue.sound == sound)
            total += state->cue.gain * state->spatial.gain;
    for (VoiceState *state = first; state < end && total > 1; state++) {
        if (state->is_new && state->cue.sound == sound) {
            state->cue.gain /= total;
            state->volume /= total;
        }
    }
}

/* A loop that is no longer wanted fades out, and one that finds no idle voice waits for one. */
static void share_loop_voices(VoicePool *pool) {
    int count = loop_voice_count(pool), idle = 0;
    for (int i = 0; i < count; i++)
        pool->states[i].cue.gain = 0;
    for (const LoopEmitter *loop = pool->loops; loop < pool->loops + pool->loop_count; loop++) {
        int index = find_loop_voice(pool, &loop->cue);
        while (idle < count && pool->voices[idle].clip)
            idle++;
        if (index >= 0) {
            pool->states[index].cue = loop->cue;
        } else if (idle < count) {
            VoiceState state = voice_for(pool, &loop->cue, 0);
            start(pool, idle, &state);
        }
    }
}

static bool can_repath(const VoicePool *pool, int index) {
    const VoiceState *state = &pool->states[index];
    return pool->voices[index].clip && !state->is_new &&
           (state->cue.placement == PLACEMENT_POINT || state->cue.placement == PLACEMENT_PLAYER);
}

static bool is_path_kept(const VoicePool *pool, const VoiceState *state) {
    return pool->budget.keeps_paths && !pool->are_paths_stale &&
           state->seconds - state->path_seconds < PATH_KEPT_SECONDS &&
           vec_distance(span_to(pool, &state->cue), state->path_span) < PATH_KEPT_DISTANCE;
}

/* The voices search again for their paths in turn, as many in a frame as the budget allows. */
static void renew_paths(VoicePool *pool) {
    int count = pool->budget.voices;
    int routes = pool->are_paths_stale ? count : pool->budget.routes;
    for (int tries = 0; tries < count && routes > 0; tries++) {
        int index = pool->last_repathed = (pool->last_repathed + 1) % count;
        VoiceState *state = &pool->states[index];
        if (can_repath(pool, index) && !is_path_kept(pool, state)) {
            state->path = propagation_find_path(&pool->listeners, &state->cue);
            state->path_seconds = state->seconds;
            state->path_span = span_to(pool, &state->cue);
            routes--;
        }
    }
}

static void ease(const VoicePool *pool, VoiceState *state, const AudioRequest *request) {
    Spatialization target = propagation_spatialize(&pool->listeners, &state->cue, &state->path),
                   *spatial = &state->spatial;
    float share = request->seconds / (request->seconds + SPATIAL_SECONDS);
    spatial->gain = float_flush(float_lerp(spatial->gain, target.gain, share));
    spatial->low_pass =
        float_flush(float_lerp(spatial->low_pass, pool->is_under_water ? 1 : target.low_pass, share));
    spatial->direction = vec_flush(vec_lerp(spatial->direction, target.direction, share));

    float volume = target_volume(&state->cue, request);
    bool is_replaced = state->cue.gain == 0 && request->music_volume > 0;
    bool is_slow = sound_is_music(state->cue.sound) && (volume > state->volume || is_replaced);
    state->volume = float_flush(float_approach(
        state->volume, volume, request->seconds / (is_slow ? MUSIC_FADE_SECONDS : VOLUME_SECONDS)));
}

/* A voice stops only after a frame at no gain, since a backend ramps from one frame's gain to the next. */
static bool is_over(const VoiceState *state, const Voice *voice) {
    if (sound_is_loop(state->cue.sound))
        return state->cue.gain == 0 && voice->gain == 0;
    return state->seconds > clip_seconds(voice->clip, &state->cue) + SPARE_SECONDS;
}

VoiceList voice_pool_end_frame(VoicePool *pool, const AudioRequest *request) {
    share_loop_voices(pool);
    for (int i = 0; i < pool->budget.voices; i++) {
        VoiceState *state = &pool->states[i];
        if (!pool->voices[i].clip || state->is_new)
            continue;
        state->seconds += request->seconds;
        if (is_over(state, &pool->voices[i]))
            stop(&pool->voices[i]);
    }
    for (int i = 0; i < pool->cue_count; i++)
        start_one_shot(pool, &pool->cues[i], request);
    for (int i = 0; i < pool->cue_count; i++)
        limit_unison(pool, pool->cues[i].sound);
    renew_paths(pool);

    for (int i = 0; i < pool->budget.voices; i++) {
        VoiceState *state = &pool->states[i];
        Voice *voice = &pool->voices[i];
        if (!voice->clip)
            continue;
        if (!state->is_new)
            ease(pool, state, request);
        state->is_new = false;
        voice->gain = float_flush(float_min(state->volume * state->spatial.gain, 1));
        voice->pitch = float_min(1 + state->cue.detuning, VOICE_MAX_PITCH);
        voice->low_pass = state->spatial.low_pass;
        voice->direction = state->spatial.direction;
    }
    pool->cue_count = pool->tick_first_cue = 0;
    pool->are_paths_stale = false;
    return (VoiceList){pool->budget.voices, pool->voices};
}
