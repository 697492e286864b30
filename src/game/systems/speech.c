#include "game/systems/speech.h"

#include <string.h>

#include "base/text/utf8.h"
#include "game/entity_class.h"

/* This is 17 letters a second, a usual rate for subtitles. */
#define TICKS_PER_TWO_LETTERS 7

/* From here on, a character is a syllable or a whole word, as in Chinese, Japanese and Korean. */
#define FIRST_WIDE_CHARACTER 0x2e80U
#define LETTERS_PER_WIDE_CHARACTER 3

#define MAX_LETTERS 10000
#define MAX_SAVED_SPEECHES 65536

/* The first speech waits for the picture to fade in. */
#define FIRST_TICK (TICKS_PER_SECOND / 2)

/* A speech that was skipped has this for both of its ticks. */
#define SKIPPED_TICK 1

static int length_ticks(const char *text) {
    int letters = 0;
    while (*text && letters < MAX_LETTERS)
        letters += utf8_decode(&text) >= FIRST_WIDE_CHARACTER ? LETTERS_PER_WIDE_CHARACTER : 1;
    return letters == 0 ? 0 : letters * TICKS_PER_TWO_LETTERS / 2 + SPEECH_LINGER_TICKS;
}

static void speech_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (!entity->active || entity->speech.end_tick > 0)
        return;
    int start = int_max((int)game->tick, FIRST_TICK);
    FOR_EACH_ENTITY (game, id, ENTITY_SPEECH)
        start = int_max(start, game->entities[id].speech.end_tick);
    entity->speech = (SpeechState){start, start + length_ticks(level_text(game->level, def->text))};
}

const EntityClass speech_class = {.post_physics = speech_post_physics};

SpokenLine speech_now(const Game *game) {
    int tick = (int)game->tick;
    FOR_EACH_ENTITY (game, id, ENTITY_SPEECH) {
        SpeechState state = game->entities[id].speech;
        if (tick >= state.start_tick && tick < state.end_tick)
            return (SpokenLine){&game->level->entities[id], id, tick - state.start_tick,
                                state.end_tick - state.start_tick};
    }
    return (SpokenLine){0};
}

size_t speech_bytes_said(const Game *game, const SpokenLine *line, int ticks) {
    size_t size = strlen(level_text(game->level, line->def->text));
    int speaking_ticks = line->length_ticks - SPEECH_LINGER_TICKS;
    return ticks >= speaking_ticks ? size
                                   : (size_t)((uint64_t)size * (uint64_t)ticks / (uint64_t)speaking_ticks);
}

bool speech_is_over(const Game *game, EntityId id) {
    int end_tick = game->entities[id].speech.end_tick;
    return end_tick > 0 && (end_tick == SKIPPED_TICK || (int)game->tick >= end_tick);
}

/* Those that wait behind it move up, so that no silence is left in its place. */
void speech_skip(Game *game, EntityId id) {
    SpeechState skipped = game->entities[id].speech;
    int saved_ticks = skipped.end_tick - int_max(skipped.start_tick, (int)game->tick);
    FOR_EACH_ENTITY (game, other, ENTITY_SPEECH) {
        SpeechState *state = &game->entities[other].speech;
        if (saved_ticks > 0 && state->start_tick >= skipped.end_tick)
            *state = (SpeechState){state->start_tick - saved_ticks, state->end_tick - saved_ticks};
    }
    game->entities[id].speech = (SpeechState){SKIPPED_TICK, SKIPPED_TICK};
}

void speech_serialize(Serializer *serializer, Game *game) {
    const EntityId *speeches = game->by_type + game->type_starts[ENTITY_SPEECH];
    int own_count = game_count_of(game, ENTITY_SPEECH),
        count = serializer_is_reading(serializer) ? 0 : own_count;
    if (count > 0 || (serializer_is_reading(serializer) && serializer->used < serializer->size))
        serialize_int(serializer, &count, 1, MAX_SAVED_SPEECHES);
    for (int i = 0; i < int_max(count, own_count) && !serializer->failed; i++) {
        SpeechState state =
            i < int_min(count, own_count) ? game->entities[speeches[i]].speech : (SpeechState){0};
        if (i < count) {
            serialize_ticks(serializer, &state.start_tick);
            serialize_ticks(serializer, &state.end_tick);
        }
        if (i < own_count && serializer->mode == SERIALIZE_READ)
            game->entities[speeches[i]].speech = state;
    }
}
