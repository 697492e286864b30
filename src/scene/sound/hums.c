/* What sounds for as long as it lasts: portals, beams, motors, and bodies on the move. */
#include "scene/sound/state.h"

#include "physics/ray.h"

/* A loop that has a voice keeps it against one that is only a little louder. */
#define HOLDER_ADVANTAGE 1.4f

/* Quieter loops are lost under the sea. */
#define LEAST_LOUDNESS 0.0004f

#define LEAST_SLIDING_SPEED 0.3f
#define LOUDEST_SLIDING_SPEED 4.0f
#define SLIDING_DETUNING 0.3f
#define TORCH_DETUNING 0.06f

void hum_add(Soundscape *soundscape, Cue cue) {
    float rank = cue.gain * sound_loudness(soundscape, cue.sound);
    int count = loop_voice_count(soundscape);
    if (soundscape->hum_count == count && rank * HOLDER_ADVANTAGE <= soundscape->hums[count - 1].rank)
        return;
    rank *= path_guess_gain(soundscape, &cue) * (voice_of_hum(soundscape, &cue) >= 0 ? HOLDER_ADVANTAGE : 1);

    /* These two would start again from their beginnings. */
    if (cue.sound == SOUND_MUSIC || cue.sound == SOUND_SURF)
        rank = 1;
    if (rank < LEAST_LOUDNESS)
        return;
    int place = soundscape->hum_count;
    for (; place > 0 && soundscape->hums[place - 1].rank < rank; place--)
        if (place < count)
            soundscape->hums[place] = soundscape->hums[place - 1];
    if (place < count)
        soundscape->hums[place] = (Hum){cue, rank};
    soundscape->hum_count = int_min(soundscape->hum_count + 1, count);
}

static void hum_at(Soundscape *soundscape, SoundId sound, int source, vec3s at) {
    hum_add(soundscape, (Cue){.sound = sound, .at = at, .gain = 1, .source = source});
}

/* A beam is heard from its nearest point. */
static void add_beam(Soundscape *soundscape, EntityId id, SoundId sound) {
    const Beam *beam = soundscape->game->entities[id].beam;
    vec3s at = VEC_ZERO;
    float least = FLOAT_HUGE;
    for (int i = 0; beam && i < beam->count * soundscape->listener_count; i++) {
        const BeamPiece *piece = &beam->pieces[i % beam->count];
        vec3s ears = soundscape->listeners[i / beam->count].origin;
        vec3s nearest = segment_nearest(piece->from, piece->to, ears);
        float distance = vec_distance(nearest, ears);
        if (distance < least)
            at = vec_along(nearest, vec_normalize(vec_sub(ears, nearest)), SOURCE_STANDOFF);
        least = float_min(least, distance);
    }
    if (least < FLOAT_HUGE)
        hum_at(soundscape, sound, id, at);
}

static bool has_ground_below(const World *world, const Body *body) {
    Ray ray = {body->position, VEC_DOWN, body->half.y + SOURCE_STANDOFF / 2, SURFACES_STOP_BODIES, 0,
               BODY_NONE,      0};
    RayPath path;
    ray_cast(world, &ray, &path);
    return path.hit && (path.body == BODY_NONE || vec_distance(world->bodies[path.body].velocity,
                                                               body->velocity) > LEAST_SLIDING_SPEED);
}

static void add_loose_body(Soundscape *soundscape, EntityId id) {
    const Game *game = soundscape->game;
    const Body *body = &game->world.bodies[game->entities[id].body];
    if (!body->present)
        return;
    if (game->entities[id].heat_ticks > 0)
        hum_at(soundscape, SOUND_SIZZLE, id, body->position);
    if (body->asleep || body->held)
        return;
    float haste = share_between(vec_length(body->velocity), LEAST_SLIDING_SPEED, LOUDEST_SLIDING_SPEED);
    if (haste > 0 && has_ground_below(&game->world, body))
        hum_add(soundscape, (Cue){.sound = body->shape == SHAPE_SPHERE ? SOUND_ROLL : SOUND_SCRAPE,
                                  .at = body->position,
                                  .gain = haste,
                                  .detuning = SLIDING_DETUNING * (haste - 0.5f),
                                  .source = id});
}

static void add_machine(Soundscape *soundscape, EntityId id, SoundId sound, bool is_running) {
    if (is_running)
        hum_at(soundscape, sound, id, machine_mouth(soundscape, id));
}

/* Each has a pitch of its own, or a pair would crackle in step. */
static void add_torch(Soundscape *soundscape, EntityId id) {
    hum_add(soundscape, (Cue){.sound = SOUND_TORCH,
                              .at = machine_mouth(soundscape, id),
                              .gain = 1,
                              .detuning = TORCH_DETUNING * (float)(id % 5 - 2),
                              .source = id});
}

static void add_entity(Soundscape *soundscape, EntityId id) {
    const Entity *entity = &soundscape->game->entities[id];
    switch (soundscape->game->level->entities[id].type) {
    case ENTITY_CUBE:
    case ENTITY_BALL:
    case ENTITY_PRISM:
    case ENTITY_TURRET:
        add_loose_body(soundscape, id);
        break;
    case ENTITY_PLATFORM:
        add_machine(soundscape, id, SOUND_PLATFORM, soundscape->memories[id].motion != 0);
        break;
    case ENTITY_FLAP:
        add_machine(soundscape, id, SOUND_FLAP, soundscape->memories[id].motion != 0);
        break;
    case ENTITY_FIZZLER:
        add_machine(soundscape, id, SOUND_FIZZLER, entity->active);
        break;
    case ENTITY_WATER:
        add_machine(soundscape, id, SOUND_WATER, entity->active);
        break;
    case ENTITY_GEL_PIPE:
        add_machine(soundscape, id, SOUND_PIPE, entity->active);
        break;
    case ENTITY_TORCH:
        add_torch(soundscape, id);
        break;
    case ENTITY_SCREEN:
        add_machine(soundscape, id, SOUND_SCREEN, true);
        break;
    case ENTITY_LASER:
        add_beam(soundscape, id, SOUND_LASER);
        break;
    case ENTITY_BRIDGE:
        add_beam(soundscape, id, SOUND_BRIDGE);
        break;
    case ENTITY_TRACTOR:
        add_beam(soundscape, id, entity->reversed ? SOUND_TRACTOR_REVERSED : SOUND_TRACTOR);
        break;
    case ENTITY_PELLET_GUN:
        if (entity->mote_count > 0 && entity->motes->present)
            hum_at(soundscape, SOUND_PELLET, id, entity->motes->position);
        break;
    default:
        break;
    }
}

void hums_gather(Soundscape *soundscape) {
    const Game *game = soundscape->game;
    for (OpeningId id = 0; id < PORTAL_COUNT; id++) {
        const Opening *portal = &game->world.openings[id];
        if (portal->placed)
            hum_at(soundscape, id % 2 == PORTAL_BLUE ? SOUND_PORTAL_BLUE : SOUND_PORTAL_ORANGE, id,
                   vec_along(portal->pose.origin, opening_facing(portal), SOURCE_STANDOFF));
    }
    for (EntityId id = 0; id < game->level->entity_count; id++)
        add_entity(soundscape, id);
}
