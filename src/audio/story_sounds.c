#include "audio/story_sounds.h"

#include <string.h>

#include "base/text/utf8.h"
#include "game/systems/speech.h"

#define SYLLABLE_TICKS 8
#define UNSTRESSED_GAIN 0.65f

/* A question rises over this many of its last bytes. */
#define QUESTION_BYTES 6

/* D, E, F sharp, A, B and the D above, against the A that each voice is recorded at. */
static const float scale[] = {0.6674f, 0.7492f, 0.8409f, 1, 1.1225f, 1.3348f};

static SoundCue cue_of(const EntityDef *def, SoundId sound, float gain) {
    SoundCue cue = def->has_at ? cue_at(sound, def->at, 1) : cue_everywhere(sound);
    cue.gain = gain;
    return cue;
}

/* The letters choose the note, so a word has much the same tune each time, and punctuation makes a rest. */
static void play_syllable(const Game *game, const SpokenLine *line, VoicePool *pool) {
    static const SoundId voices[SPEECH_VOICE_COUNT] = {[SPEECH_FLUTE] = SOUND_VOICE_FLUTE,
                                                       [SPEECH_REED] = SOUND_VOICE_REED,
                                                       [SPEECH_CHIME] = SOUND_VOICE_CHIME,
                                                       [SPEECH_HARP] = SOUND_VOICE_HARP};
    const char *text = level_text(game->level, line->def->text);
    size_t from = speech_bytes_said(game, line, line->ticks),
           to = speech_bytes_said(game, line, line->ticks + SYLLABLE_TICKS);
    if (from == to || (from > 0 && strcspn(text + from - 1, ".,;:!?\n") < to - from))
        return;
    int sum = 0;
    for (size_t i = from; i < to; i++)
        sum += ascii_lower(text[i]);
    size_t to_stop = strcspn(text + from, ".!?");
    bool rises = text[from + to_stop] == '?' && to_stop <= QUESTION_BYTES;
    int top = COUNT_OF(scale) - 1, note = rises ? top - (to_stop > QUESTION_BYTES / 2) : sum % top;
    bool starts_word = from == 0 || memchr(text + from - 1, ' ', to - from);
    SoundCue cue = cue_of(line->def, voices[line->def->voice], starts_word ? 1 : UNSTRESSED_GAIN);
    cue.detuning = scale[note] - 1;
    cue.is_speech = true;
    voice_pool_play(pool, cue);
}

/* Nothing is heard of tick 0, so what is on from the start sounds in the first tick. */
void story_sounds_tick(const Game *game, VoicePool *pool) {
    static const SoundId sounds[STORY_SOUND_COUNT] = {
        [STORY_BELL] = SOUND_STORY_BELL,   [STORY_CHIME] = SOUND_STORY_CHIME,
        [STORY_ALARM] = SOUND_STORY_ALARM, [STORY_RUMBLE] = SOUND_STORY_RUMBLE,
        [STORY_KNOCK] = SOUND_STORY_KNOCK, [STORY_DISCOVERY] = SOUND_STORY_DISCOVERY,
        [STORY_CRASH] = SOUND_CRASH,       [STORY_SPLASH] = SOUND_SPLASH};
    FOR_EACH_ENTITY (game, id, ENTITY_SOUND) {
        const EntityDef *def = &game->level->entities[id];
        const Entity *entity = &game->entities[id];
        if (game->tick == 1 ? entity->active || entity->was_active : entity->active && !entity->was_active)
            voice_pool_play(pool, cue_of(def, sounds[def->sound], def->volume));
    }
    SpokenLine line = speech_now(game);
    if (line.def && line.ticks % SYLLABLE_TICKS == 0)
        play_syllable(game, &line, pool);
}

MusicFile story_sounds_add_music(const Game *game, VoicePool *pool) {
    static const EntityDef usual = {.track = TRACK_SKY, .volume = 1};
    const EntityDef *def = &usual;
    FOR_EACH_ENTITY (game, id, ENTITY_MUSIC)
        def = game->entities[id].active ? &game->level->entities[id] : def;
    if (def->file && pool->budget.plays_files)
        return (MusicFile){level_text(game->level, def->file), def->volume};
    SoundCue music = cue_everywhere(def->track == TRACK_DANGER   ? SOUND_MUSIC_DANGER
                                    : def->track == TRACK_WONDER ? SOUND_MUSIC_WONDER
                                                                 : SOUND_MUSIC);
    music.gain = def->volume;

    /* Two skies that share a piece of music are one source, so it plays on from one to the other. */
    int sky = def->track == TRACK_SKY ? game->level->sky : def->track - TRACK_DAY;
    music.source = sky % pool->bank->takes[music.sound].count;
    if (def->track != TRACK_SILENCE)
        voice_pool_offer_loop(pool, music);
    return (MusicFile){0};
}
