/* What has no place in the chamber: the music, the sea and the wind. */
#include "scene/sound/state.h"

#include "game/game.h"

/* A running jump is slower than this. */
#define LEAST_WIND_SPEED 7.5f
#define LOUDEST_WIND_SPEED 32.0f
#define SLOW_WIND_DETUNING (-0.3f)
#define FAST_WIND_DETUNING 0.35f

/* The sea is quieter under a roof. */
#define ROOFED_SEA_GAIN 0.45f
#define SKY_LOOK_TICKS 20
#define SKY_LOOK_SHARE 0.2f
#define SKY_LOOK_METRES 200.0f

#define SWELL_GAIN 0.6f
#define SWELL_DETUNING (-0.31f)

#define BUOY_LEAST_SECONDS 25
#define BUOY_MOST_SECONDS 60

/* Less than unit vectors, since the sea is on all sides. */
#define SURF_BEARING vec(-0.5f, 0, 0)
#define SWELL_BEARING vec(0.6f, 0, 0)
#define BUOY_BEARING vec(-0.6f, 0, -0.6f)

static float sea_gain(const Soundscape *soundscape) {
    return float_lerp(ROOFED_SEA_GAIN, 1, soundscape->openness);
}

static Cue sea_cue(const Soundscape *soundscape, SoundId sound, vec3s bearing) {
    return (Cue){.sound = sound, .placing = PLACING_BEARING, .at = bearing, .gain = sea_gain(soundscape)};
}

static void look_for_sky(Soundscape *soundscape) {
    const Game *game = soundscape->game;
    FaceHit roof = level_cast(game->level, player_body(game, 0)->position, vec_scale(VEC_UP, SKY_LOOK_METRES),
                              SURFACES_STOP_SHOTS);
    float openness = !roof.face || roof.face->surface == SURFACE_SKY ? 1 : 0;
    soundscape->openness = float_flush(float_lerp(soundscape->openness, openness, SKY_LOOK_SHARE));
}

void air_listen(Soundscape *soundscape) {
    if (soundscape->game->tick % SKY_LOOK_TICKS == 0)
        look_for_sky(soundscape);
    if (soundscape->buoy_ticks == 0)
        soundscape->buoy_ticks =
            TICKS_PER_SECOND *
            (BUOY_LEAST_SECONDS + random_below(&soundscape->weather, BUOY_MOST_SECONDS - BUOY_LEAST_SECONDS));
    else if (--soundscape->buoy_ticks == 0)
        cue_add(soundscape, sea_cue(soundscape, SOUND_BUOY, BUOY_BEARING));
}

/* The surf again, slower and from the other side. The two drift apart, so neither is heard to repeat. */
static void add_swell(Soundscape *soundscape) {
    Cue swell = sea_cue(soundscape, SOUND_SURF, SWELL_BEARING);
    swell.gain *= SWELL_GAIN;
    swell.detuning = SWELL_DETUNING;
    swell.source = 1;
    hum_add(soundscape, swell);
}

static void add_wind(Soundscape *soundscape) {
    const Game *game = soundscape->game;
    float speed = 0;
    for (int player = 0; player < int_min(game->player_count, soundscape->listener_count); player++)
        if (game->players[player].alive)
            speed = float_max(speed, vec_length(player_body(game, player)->velocity));
    float haste = share_between(speed, LEAST_WIND_SPEED, LOUDEST_WIND_SPEED);
    hum_add(soundscape, (Cue){.sound = SOUND_WIND,
                              .placing = PLACING_EVERYWHERE,
                              .gain = haste,
                              .detuning = float_lerp(SLOW_WIND_DETUNING, FAST_WIND_DETUNING, haste)});
}

void air_gather(Soundscape *soundscape) {
    /* Two skies that share a piece are one source, so it plays on from one to the other. */
    int piece = soundscape->game->level->sky % soundscape->bank->takes[SOUND_MUSIC].count;
    hum_add(soundscape,
            (Cue){.sound = SOUND_MUSIC, .placing = PLACING_EVERYWHERE, .gain = 1, .source = piece});
    hum_add(soundscape, sea_cue(soundscape, SOUND_SURF, SURF_BEARING));

    /* With few voices, the machines have more need of this one. */
    if (soundscape->budget.voices == SOUND_MAX_VOICES)
        add_swell(soundscape);
    add_wind(soundscape);
}
