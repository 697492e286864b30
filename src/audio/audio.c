#include "audio/audio.h"

#include "audio/emitters.h"
#include "audio/story_sounds.h"

/* A running jump is slower than this. */
#define MIN_WIND_SPEED 7.5f
#define LOUDEST_WIND_SPEED 32.0f
#define SLOW_WIND_DETUNING (-0.3f)
#define FAST_WIND_DETUNING 0.35f

/* The sea is quieter under a roof. */
#define ROOFED_SEA_GAIN 0.45f
#define SKY_PROBE_TICKS 20
#define SKY_EASING 0.2f
#define SKY_PROBE_LENGTH 200.0f

#define SWELL_GAIN 0.6f
#define SWELL_DETUNING (-0.31f)

#define BUOY_MIN_SECONDS 25
#define BUOY_MAX_SECONDS 60

/* The directions are shorter than unit vectors, since the sea is on all sides. */
#define SURF_DIRECTION vec(-0.5f, 0, 0)
#define SWELL_DIRECTION vec(0.6f, 0, 0)
#define BUOY_DIRECTION vec(-0.6f, 0, -0.6f)

/* The sounds that have no place in a chamber: the sea, a bell buoy, and the wind of a fall. */
typedef struct Ambience {
    float sky_exposure; /* from 0, under a roof, to 1 */
    int buoy_ticks;     /* until it next rings */
    Random random;      /* drawn from only in ticks, so that the frame rate changes nothing */
} Ambience;

struct AudioScene {
    VoicePool pool;
    Emitters emitters;
    Ambience ambience;
};

static SoundCue sea_cue(const Ambience *ambience, SoundId sound, vec3s direction) {
    float gain = float_lerp(ROOFED_SEA_GAIN, 1, ambience->sky_exposure);
    return (SoundCue){.sound = sound, .placement = PLACEMENT_DIRECTION, .at = direction, .gain = gain};
}

static void ambience_tick(Ambience *ambience, const Game *game, VoicePool *pool) {
    if (game->tick % SKY_PROBE_TICKS == 0) {
        FaceHit roof = level_raycast(game->level, player_body(game, 0)->position,
                                     vec_scale(VEC_UP, SKY_PROBE_LENGTH), SURFACES_STOP_SHOTS);
        float exposure = !roof.face || roof.face->surface == SURFACE_SKY ? 1 : 0;
        ambience->sky_exposure = float_flush(float_lerp(ambience->sky_exposure, exposure, SKY_EASING));
    }
    if (ambience->buoy_ticks == 0) {
        int seconds = BUOY_MIN_SECONDS + random_below(&ambience->random, BUOY_MAX_SECONDS - BUOY_MIN_SECONDS);
        ambience->buoy_ticks = seconds * TICKS_PER_SECOND;
    } else if (--ambience->buoy_ticks == 0) {
        voice_pool_play(pool, sea_cue(ambience, SOUND_BUOY, BUOY_DIRECTION));
    }
}

/* The surf again, slower and from the other side. The two drift apart, so neither is heard to repeat. */
static SoundCue swell_cue(const Ambience *ambience) {
    SoundCue swell = sea_cue(ambience, SOUND_SURF, SWELL_DIRECTION);
    swell.gain *= SWELL_GAIN;
    swell.detuning = SWELL_DETUNING;
    swell.source = 1;
    return swell;
}

static SoundCue wind_cue(const Game *game, int listener_count) {
    float speed = 0;
    for (int player = 0; player < int_min(game->player_count, listener_count); player++)
        if (game->players[player].alive)
            speed = float_max(speed, vec_length(player_body(game, player)->velocity));
    SoundCue wind = cue_everywhere(SOUND_WIND);
    wind.gain = ramp_between(speed, MIN_WIND_SPEED, LOUDEST_WIND_SPEED);
    wind.detuning = float_lerp(SLOW_WIND_DETUNING, FAST_WIND_DETUNING, wind.gain);
    return wind;
}

static void ambience_add_loops(const Ambience *ambience, const Game *game, VoicePool *pool) {
    voice_pool_offer_loop(pool, sea_cue(ambience, SOUND_SURF, SURF_DIRECTION));

    /* With few voices, the chamber's devices have more need of the swell's. */
    if (pool->budget.voices == AUDIO_MAX_VOICES)
        voice_pool_offer_loop(pool, swell_cue(ambience));
    voice_pool_offer_loop(pool, wind_cue(game, pool->listeners.count));
}

AudioScene *audio_open(Arena *arena, const SoundBank *bank, AudioBudget budget) {
    AudioScene *audio = ARENA_NEW(arena, AudioScene, 1);
    voice_pool_start(&audio->pool, bank, budget);
    audio->ambience = (Ambience){.sky_exposure = 1, .random = random_seed(2)};
    return audio;
}

void audio_start(AudioScene *audio, Arena *arena, const Game *game) {
    Listeners *listeners = &audio->pool.listeners;
    listeners->world = &game->world;

    /* Ticks may come before the first frame has placed the listeners. */
    for (int player = 0; player < game->player_count && listeners->count == 0; player++)
        listeners->poses[player].origin = game->world.bodies[game->players[player].body].position;
    audio->emitters = emitters_start(arena, game, &audio->pool);
    audio_cut(audio);
}

void audio_cut(AudioScene *audio) {
    emitters_cut(&audio->emitters);
    voice_pool_cut(&audio->pool);
}

void audio_tick(AudioScene *audio) {
    voice_pool_begin_tick(&audio->pool);
    emitters_tick(&audio->emitters);
    story_sounds_tick(audio->emitters.game, &audio->pool);
    ambience_tick(&audio->ambience, audio->emitters.game, &audio->pool);
}

void audio_play_menu_sound(AudioScene *audio, SoundId sound) {
    voice_pool_play(&audio->pool, cue_everywhere(sound));
}

VoiceList audio_plan(AudioScene *audio, const AudioRequest *request) {
    voice_pool_begin_frame(&audio->pool, request);
    MusicFile music = story_sounds_add_music(audio->emitters.game, &audio->pool);
    ambience_add_loops(&audio->ambience, audio->emitters.game, &audio->pool);
    emitters_add_loops(&audio->emitters);
    VoiceList list = voice_pool_end_frame(&audio->pool, request);
    list.music = (MusicFile){music.path, float_flush(music.gain * request->music_volume)};
    return list;
}
