#include "sound/rig.h"

#include "compiler/compiler.h"
#include "desktop/files.h"
#include "desktop/float_traps.h"
#include "scene/rig.h"

const char *bank_load(Arena *arena, SoundBank *bank, bool is_fine) {
    FileData file =
        is_fine ? file_read_resource(arena, "sounds.bank") : file_read(arena, COARSE_BANK, INT32_MAX);
    assert_non_null(file.bytes);
    assert_true(sound_bank_read(bank, file.bytes, file.size));
    return file.bytes;
}

Studio *studio_open(const char *json) {
    Arena arena = {0};
    const Level *level = level_compile_text(&arena, rig_json(&arena, json));
    assert_non_null(level);
    Studio *studio = ARENA_NEW(&arena, Studio, 1);
    studio->arena = arena;
    studio->samples = bank_load(&studio->arena, &studio->bank, true);
    studio->game = game_start(&studio->arena, level);
    studio->soundscape = soundscape_open(&studio->arena, &studio->bank, SOUND_BUDGET_DEFAULT);
    soundscape_start(studio->soundscape, &studio->arena, studio->game);
    studio->request = (SoundRequest){TICK_SECONDS, 1, 1, 1};
    studio->listener_count = 1;
    return studio;
}

void studio_close(Studio *studio) {
    Arena arena = studio->arena;
    arena_release(&arena);
}

void studio_tick(Studio *studio, PlayerInput input) {
    game_tick(studio->game, &(Input){{input}});
    FloatMode before = float_traps_enable();
    soundscape_tick(studio->soundscape);
    float_traps_restore(before);
}

void studio_note(Studio *studio, SoundList sounds) {
    studio->frame.sounds = sounds;
    for (int i = 0; i < sounds.count; i++) {
        const Sound *sound = &sounds.voices[i];
        if (sound->clip && sound->serial != studio->serials[i] && studio->starts[sound->clip->sound]++ == 0)
            studio->firsts[sound->clip->sound] = *sound;
        studio->serials[i] = sound->serial;
        assert_between(sound->gain, 0, 1);
        assert_between(sound->pitch, 0, SOUND_HIGHEST_PITCH);
        assert_at_most(vec_length(sound->direction), 1.001f);
    }
}

void studio_plan(Studio *studio) {
    studio->frame = (Frame){.viewport_count = studio->listener_count, .views = studio->ears};
    for (int i = 0; i < studio->listener_count; i++) {
        studio->frame.viewports[i].root = i;
        studio->ears[i].camera = player_eye(studio->game, i);
    }
    FloatMode before = float_traps_enable();
    soundscape_plan(studio->soundscape, &studio->request, &studio->frame);
    float_traps_restore(before);
    studio_note(studio, studio->frame.sounds);
}

void studio_run(Studio *studio, int ticks, PlayerInput input) {
    for (int i = 0; i < ticks; i++) {
        studio_tick(studio, input);
        studio_plan(studio);
    }
}

void studio_report(Studio *studio, Event event) {
    studio->game->event_count = 1;
    studio->game->events[0] = event;
    soundscape_tick(studio->soundscape);
    studio_plan(studio);
}

Sound studio_voice(const Studio *studio, SoundId sound) {
    Sound loudest = {0};
    for (int i = 0; i < studio->frame.sounds.count; i++) {
        const Sound *voice = &studio->frame.sounds.voices[i];
        if (voice->clip && voice->clip->sound == sound && voice->gain >= loudest.gain)
            loudest = *voice;
    }
    return loudest;
}
