/* Entities that give a signal from other signals or from a press: gates, memories, clocks and switches. */
#include "game/entity_class.h"
#include "game/signals.h"

static void any_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->active |= signals_any(game, def->when);
    entity->on = entity->active;
}

const EntityClass any_class = {.post_physics = any_post_physics};

static void all_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    (void)def;
    entity->on = entity->active;
}

const EntityClass all_class = {.post_physics = all_post_physics};

static void xor_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->on = signals_count(game, def->when) % 2;
}

const EntityClass xor_class = {.post_physics = xor_post_physics};

static void latch_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->on = (entity->on || entity->active) && !signals_second_input(game, def);
}

const EntityClass latch_class = {.post_physics = latch_post_physics};

static void toggle_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    entity->on = entity->on != entity_just_activated(entity) && !signals_second_input(game, def);
}

const EntityClass toggle_class = {.post_physics = toggle_post_physics};

static void counter_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    CounterState *counter = &entity->counter;
    if (signals_second_input(game, def)) {
        counter->tally = 0;
    } else if (entity_just_activated(entity) && counter->tally < def->count) {
        counter->tally++;
        game_emit(game, (Event){EVENT_COUNTED, entity_id(game, entity), def->at, def->facing, 0});
    }
    entity->on = counter->tally >= def->count;
}

static void counter_serialize(Serializer *serializer, Entity *entity) {
    serialize_entity(serializer, entity, (EntitySlots){.ticks = {&entity->counter.tally}});
}

const EntityClass counter_class = {.post_physics = counter_post_physics, .serialize = counter_serialize};

/* A countdown lasts at least one tick. */
static int countdown_length(const EntityDef *def) {
    return int_max(float_round(float_min(def->seconds, 1e6f) * TICKS_PER_SECOND), 1);
}

static void countdown_start(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    entity->countdown.ticks_left = countdown_length(def);
}

static void countdown_serialize(Serializer *serializer, Entity *entity) {
    serialize_entity(serializer, entity, (EntitySlots){.ticks = {&entity->countdown.ticks_left}});
}

/* A timer runs from the last tick in which `when` held. */
static void timer_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    if (entity->active)
        countdown_start(game, entity, def);
    else
        entity->countdown.ticks_left -= entity->countdown.ticks_left > 0;
    entity->on = entity->countdown.ticks_left > 0;
}

const EntityClass timer_class = {.post_physics = timer_post_physics, .serialize = countdown_serialize};

/* A delay is a delay line: a ring of bits, in which each tick's input takes the place of the oldest. So it
 * keeps every change, however many are on their way. Its countdown, to the next change, is only for its
 * gauge. */

#define WORD_BITS 32

static void delay_spawn(Game *game, Arena *arena, Entity *entity, const EntityDef *def) {
    (void)game;
    entity->history_words = (countdown_length(def) + WORD_BITS - 1) / WORD_BITS;
    entity->history = ARENA_NEW(arena, uint32_t, entity->history_words);
}

static bool history_at(const Entity *entity, uint32_t place) {
    return entity->history[place / WORD_BITS] >> place % WORD_BITS & 1;
}

/* The ticks until the output next changes, or 0 if no change is on its way. */
static int find_next_change(const Entity *entity, uint32_t now, uint32_t length) {
    for (uint32_t ahead = 1; ahead <= length; ahead++)
        if (history_at(entity, (now + ahead) % length) != entity->on)
            return (int)ahead;
    return 0;
}

static void delay_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    uint32_t length = (uint32_t)countdown_length(def), now = game->tick % length;
    bool was_on = entity->on;
    entity->on = history_at(entity, now);
    entity->history[now / WORD_BITS] ^= (uint32_t)(entity->on != entity->active) << now % WORD_BITS;
    int *ticks_left = &entity->countdown.ticks_left;
    if (entity->on != was_on)
        *ticks_left = find_next_change(entity, now, length);
    else if (*ticks_left > 0)
        --*ticks_left;
    else if (entity->active != entity->on)
        *ticks_left = (int)length;
}

static void delay_serialize(Serializer *serializer, Entity *entity) {
    countdown_serialize(serializer, entity);
    for (int i = 0; i < entity->history_words; i++)
        serialize_word(serializer, SERIALIZE_TARGET(serializer, uint32_t, &entity->history[i]));
}

const EntityClass delay_class = {
    .spawn = delay_spawn, .post_physics = delay_post_physics, .serialize = delay_serialize};

static void switch_post_physics(Game *game, Entity *entity, const EntityDef *def) {
    (void)game;
    (void)def;
    entity->on = entity->countdown.ticks_left > 0;
    entity->countdown.ticks_left -= entity->on;
}

const EntityClass switch_class = {
    .post_physics = switch_post_physics, .use = countdown_start, .serialize = countdown_serialize};
