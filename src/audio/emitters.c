#include "audio/emitters.h"

#include "audio/water_sounds.h"
#include "game/queries.h"
#include "game/systems/panel_gel.h"
#include "game/tuning.h"
#include "physics/portal/carrier.h"

/* A device that pauses for less than this, as at a corner of its path, has not stopped. */
#define HALT_TICKS 3

/* A countdown ticks each second, and twice as fast at its end. */
#define HURRIED_TICKS (2 * TICKS_PER_SECOND)

/* The speeds at which a sound begins to be heard, and at which it is loudest. */
#define MIN_SLIDING_SPEED 0.3f
#define LOUDEST_SLIDING_SPEED 4.0f
#define LOUDEST_KNOCK_SPEED 8.0f
#define MIN_CRASH_SPEED 6.0f
#define LOUDEST_CRASH_SPEED 20.0f
#define MIN_LANDING_SPEED 3.0f
#define LOUDEST_LANDING_SPEED 18.0f
#define LOUDEST_BOUNCE_SPEED 12.5f
#define LOUDEST_CROSSING_SPEED 15.0f

#define SLOW_CROSSING_GAIN 0.45f
#define SLIDING_DETUNING 0.3f
#define TORCH_DETUNING 0.06f

/* A step is as long as that of the player model. */
#define STEP_METRES 1.2f
#define FASTEST_PACE (1.5f * WALK_SPEED)

/* The first step comes soon after setting off. */
#define FIRST_STEP_METRES 0.3f
#define STANDING_SPEED 0.3f

/* On the steepest slope the ground is this far below the middle of the feet. */
#define GROUND_REACH (2 * PLAYER_HALF_WIDTH)

/* The sounds of one type of entity. Every field may be left out. */
typedef struct EntitySounds {
    SoundId signal_on, signal_off; /* as the signal that it gives changes */
    SoundId power_on, power_off;   /* as its `when` changes */
    SoundId impact;                /* as its body strikes something */

    /* As entity_travel begins to grow, begins to shrink, and stops changing. */
    SoundId forward, back, halt;

    /* For as long as its `when` holds, or if it has a `halt`, for as long as it moves. */
    SoundId loop;

    /* Offers loops that follow some other rule. */
    void (*add_loops)(const Emitters *emitters, EntityId id, SoundId loop);

    /* Where it is heard from. Without this, it is heard from just before its face. */
    vec3s (*position)(const Game *game, EntityId id, vec3s listener);

    bool counts_down; /* a clock ticks as entity_countdown runs out */
} EntitySounds;

static vec3s position_of(const Emitters *emitters, EntityId id);

static vec3s on_top(const Game *game, EntityId id, vec3s listener) {
    (void)listener;
    const EntityDef *def = &game->level->entities[id];
    return vec_along(entity_top(def), def->mount, SOURCE_STANDOFF);
}

static vec3s at_pickup(const Game *game, EntityId id, vec3s listener) {
    (void)listener;
    return game->entities[id].pickup.centre;
}

/* A door is heard from the listener's side, or its own leaves would occlude it. */
static vec3s beside_door(const Game *game, EntityId id, vec3s listener) {
    const EntityDef *def = &game->level->entities[id];
    float side = float_sign(vec_dot(vec_sub(listener, def->at), def->facing));
    return vec_along(vec_along(def->at, VEC_UP, def->height / 2), def->facing,
                     side * (DOOR_HALF_THICKNESS + SOURCE_STANDOFF));
}

static vec3s nearest_on_body(const Game *game, EntityId id, vec3s listener) {
    const Body *body = &game->world.bodies[game->entities[id].body];
    Transform pose = body_pose(body);
    Aabb skin = aabb_expand(aabb_around(VEC_ZERO, body->half_extents), SOURCE_STANDOFF);
    return transform_apply(&pose, aabb_closest_point(&skin, transform_apply_inverse(&pose, listener)));
}

static vec3s stand_off_towards(vec3s point, vec3s listener) {
    return vec_along(point, vec_normalize(vec_sub(listener, point)), SOURCE_STANDOFF);
}

static vec3s nearest_on_box(const Game *game, EntityId id, vec3s listener) {
    return stand_off_towards(aabb_closest_point(&game->level->entities[id].box, listener), listener);
}

static void offer_loop(const Emitters *emitters, SoundId sound, int source, vec3s at, float gain,
                       float detuning) {
    voice_pool_offer_loop(
        emitters->pool,
        (SoundCue){.sound = sound, .at = at, .gain = gain, .detuning = detuning, .source = source});
}

/* A beam is heard from its nearest point. */
static void add_beam_loop(const Emitters *emitters, EntityId id, SoundId loop) {
    const Beam *beam = emitters->game->entities[id].beam;
    const Listeners *listeners = &emitters->pool->listeners;
    vec3s at = VEC_ZERO;
    float least = FLOAT_HUGE;
    for (int i = 0; i < beam->count * listeners->count; i++) {
        const BeamPiece *piece = &beam->pieces[i % beam->count];
        vec3s listener = listeners->poses[i / beam->count].origin;
        vec3s nearest = segment_closest_point(piece->from, piece->to, listener);
        float distance = vec_distance(nearest, listener);
        if (distance < least)
            at = stand_off_towards(nearest, listener);
        least = float_min(least, distance);
    }
    if (least < FLOAT_HUGE)
        offer_loop(emitters, loop, id, at, 1, 0);
}

static void add_tractor_loop(const Emitters *emitters, EntityId id, SoundId loop) {
    add_beam_loop(emitters, id,
                  emitters->game->entities[id].tractor.is_reversed ? SOUND_TRACTOR_REVERSED : loop);
}

static bool is_sliding(const World *world, const Body *body) {
    Ray ray = ray_make(body->position, VEC_DOWN, body->half_extents.y + SOURCE_STANDOFF / 2,
                       SURFACES_STOP_BODIES, 0);
    RayPath path;
    ray_cast(world, &ray, &path);
    return path.hit && (path.body == BODY_NONE ||
                        vec_distance(world->bodies[path.body].velocity, body->velocity) > MIN_SLIDING_SPEED);
}

static void add_sliding_loop(const Emitters *emitters, EntityId id, SoundId loop) {
    const World *world = &emitters->game->world;
    const Body *body = &world->bodies[emitters->game->entities[id].body];
    if (!body->present || body->asleep || body->held)
        return;
    float gain = ramp_between(vec_length(body->velocity), MIN_SLIDING_SPEED, LOUDEST_SLIDING_SPEED);
    if (gain > 0 && is_sliding(world, body))
        offer_loop(emitters, loop, id, body->position, gain, SLIDING_DETUNING * (gain - 0.5f));
}

static void add_turret_loops(const Emitters *emitters, EntityId id, SoundId loop) {
    const Entity *entity = &emitters->game->entities[id];
    const Body *body = &emitters->game->world.bodies[entity->body];
    if (body->present && entity->turret.heat_ticks > 0)
        offer_loop(emitters, SOUND_SIZZLE, id, body->position, 1, 0);
    add_sliding_loop(emitters, id, loop);
}

static void add_pellet_loop(const Emitters *emitters, EntityId id, SoundId loop) {
    const Projectile *pellet = emitters->game->entities[id].projectiles;
    if (pellet->present)
        offer_loop(emitters, loop, id, pellet->position, 1, 0);
}

/* Each torch has a pitch of its own, or a pair would crackle in step. */
static void add_torch_loop(const Emitters *emitters, EntityId id, SoundId loop) {
    if (emitters->pool->budget.skips_optional && emitters->game->level->entities[id].is_optional)
        return;
    offer_loop(emitters, loop, id, position_of(emitters, id), 1, TORCH_DETUNING * (float)(id % 5 - 2));
}

#define POWER_SOUNDS .power_on = SOUND_POWER_ON, .power_off = SOUND_POWER_OFF
#define GAUGE_SOUNDS .signal_on = SOUND_GAUGE_ON, .signal_off = SOUND_GAUGE_OFF

/* Each type in ENTITY_TYPES needs a NAME_sounds here, or this file does not compile. */
/* clang-format off */
static const EntitySounds
    cube_sounds = {.impact = SOUND_KNOCK_CUBE, .loop = SOUND_SCRAPE, .add_loops = add_sliding_loop},
    ball_sounds = {.impact = SOUND_KNOCK_BALL, .loop = SOUND_ROLL, .add_loops = add_sliding_loop},
    prism_sounds = {.impact = SOUND_KNOCK_PRISM, .loop = SOUND_SCRAPE, .add_loops = add_sliding_loop},
    turret_sounds = {.impact = SOUND_KNOCK_TURRET, .loop = SOUND_SCRAPE, .add_loops = add_turret_loops},
    floor_button_sounds = {.signal_on = SOUND_BUTTON_DOWN, .signal_off = SOUND_BUTTON_UP, .position = on_top},
    switch_sounds = {.signal_on = SOUND_SWITCH_ON, .signal_off = SOUND_SWITCH_OFF, .position = on_top,
                     .counts_down = true},
    timer_sounds = {GAUGE_SOUNDS, .counts_down = true},
    any_sounds = {GAUGE_SOUNDS}, all_sounds = {GAUGE_SOUNDS}, xor_sounds = {GAUGE_SOUNDS},
    latch_sounds = {GAUGE_SOUNDS}, toggle_sounds = {GAUGE_SOUNDS}, counter_sounds = {GAUGE_SOUNDS},
    delay_sounds = {GAUGE_SOUNDS},
    doorway_sounds = {POWER_SOUNDS},
    stairs_sounds = {.halt = SOUND_HALT, .loop = SOUND_STAIRS, .position = nearest_on_box},
    laser_field_sounds = {POWER_SOUNDS, .loop = SOUND_LASER_FIELD, .position = nearest_on_box},
    door_sounds = {.forward = SOUND_DOOR_OPEN, .back = SOUND_DOOR_CLOSE, .halt = SOUND_HALT,
                   .position = beside_door},
    platform_sounds = {.halt = SOUND_HALT, .loop = SOUND_PLATFORM, .position = nearest_on_body},
    flap_sounds = {.halt = SOUND_HALT, .loop = SOUND_FLAP, .position = nearest_on_body},
    fizzler_sounds = {POWER_SOUNDS, .loop = SOUND_FIZZLER, .position = nearest_on_box},
    water_sounds = {.loop = SOUND_WATER, .position = nearest_on_box},
    laser_sounds = {POWER_SOUNDS, .loop = SOUND_LASER, .add_loops = add_beam_loop},
    bridge_sounds = {POWER_SOUNDS, .loop = SOUND_BRIDGE, .add_loops = add_beam_loop},
    tractor_sounds = {POWER_SOUNDS, .loop = SOUND_TRACTOR, .add_loops = add_tractor_loop},
    pellet_gun_sounds = {.loop = SOUND_PELLET, .add_loops = add_pellet_loop},
    catcher_sounds = {.signal_on = SOUND_CATCHER_ON, .signal_off = SOUND_CATCHER_OFF},
    relay_sounds = {.signal_on = SOUND_CATCHER_ON, .signal_off = SOUND_CATCHER_OFF},
    pellet_socket_sounds = {.signal_on = SOUND_SOCKET, .signal_off = SOUND_SOCKET_EMPTIED},
    basin_sounds = {.signal_on = SOUND_CATCHER_ON, .signal_off = SOUND_CATCHER_OFF, .position = nearest_on_box},
    gel_pipe_sounds = {.loop = SOUND_PIPE},
    pickup_sounds = {.signal_on = SOUND_PICKUP, .position = at_pickup},
    screen_sounds = {.loop = SOUND_SCREEN},
    torch_sounds = {.loop = SOUND_TORCH, .add_loops = add_torch_loop},

    /* Types that are heard only through events. */
    player_sounds = {0}, exit_sounds = {0}, portal_sounds = {0}, dropper_sounds = {0}, launcher_sounds = {0},
    checkpoint_sounds = {0},

    /* Types that story_sounds.c plays. */
    speech_sounds = {0}, music_sounds = {0}, sound_sounds = {0},

    /* Silent types. */
    viewpoint_sounds = {0}, prop_sounds = {0}, trigger_sounds = {0},
    light_sounds = {0}, fling_helper_sounds = {0}, placement_helper_sounds = {0}, paint_sounds = {0},
    mirror_sounds = {0}, crystal_sounds = {0}, sign_sounds = {0}, banner_sounds = {0}, fireflies_sounds = {0},
    grass_sounds = {0}, gloom_sounds = {0};
/* clang-format on */

#define SOUNDS_ROW(NAME, name, ...) [ENTITY_##NAME] = &name##_sounds,
static const EntitySounds *const entity_sounds[ENTITY_TYPE_COUNT] = {ENTITY_TYPES(SOUNDS_ROW)};

static const EntitySounds *sounds_of(const Game *game, EntityId id) {
    return entity_sounds[game->level->entities[id].type];
}

static vec3s position_of(const Emitters *emitters, EntityId id) {
    const EntityDef *def = &emitters->game->level->entities[id];
    const EntitySounds *sounds = entity_sounds[def->type];
    return sounds->position ? sounds->position(emitters->game, id, emitters->pool->listeners.poses[0].origin)
                            : vec_along(def->at, def->facing, SOURCE_STANDOFF);
}

static void play_at_entity(Emitters *emitters, SoundId sound, EntityId id) {
    if (sound != SOUND_NONE && entity_has_place(&emitters->game->level->entities[id]))
        voice_pool_play(emitters->pool, cue_at(sound, position_of(emitters, id), 1));
}

static SoundId surface_step(Surface surface) {
    static const SoundId steps[SURFACE_COUNT] = {
        [SURFACE_WHITE] = SOUND_STEP_WHITE, [SURFACE_DARK] = SOUND_STEP_DARK,
        [SURFACE_SKY] = SOUND_STEP_DARK,    [SURFACE_GLASS] = SOUND_STEP_GLASS,
        [SURFACE_GRATE] = SOUND_STEP_GRATE, [SURFACE_CLIP] = SOUND_STEP_DARK};
    return steps[surface];
}

static SoundId gel_step(Gel gel, SoundId bare) {
    static const SoundId steps[GEL_COUNT] = {[GEL_BOUNCE] = SOUND_STEP_BOUNCE_GEL,
                                             [GEL_SPEED] = SOUND_STEP_SPEED_GEL,
                                             [GEL_WHITE] = SOUND_STEP_WHITE_GEL,
                                             [GEL_STICKY] = SOUND_STEP_STICKY_GEL};
    return gel == GEL_NONE ? bare : steps[gel];
}

static SoundId body_step(const Game *game, const Body *ground) {
    if (ground->type != BODY_KINEMATIC)
        return gel_step(game->entities[ground->entity].gel, SOUND_STEP_BODY);
    if (ground->is_bridge)
        return SOUND_STEP_BRIDGE;
    BodyId id = (BodyId)(ground - game->world.bodies);
    return gel_step(panel_gel_towards(game, id, VEC_UP),
                    surface_step(panel_surface_towards(game, id, VEC_UP)));
}

/* At a ledge, where nothing is under the middle of the feet, the last sound is repeated. */
static SoundId ground_step(const Game *game, int player, SoundId last) {
    const Body *body = player_body(game, player);
    if (water_sounds_is_wading(game, player))
        return SOUND_STEP_WATER;
    if (body->ground != BODY_NONE)
        return body_step(game, &game->world.bodies[body->ground]);
    vec3s down = vec_scale(game->players[player].up, -body->half_extents.y - GROUND_REACH);
    FaceHit hit = level_raycast(game->level, body->position, down, SURFACES_STOP_BODIES);
    if (!hit.face)
        return last;
    return gel_step(paint_at(&game->paint, hit.face, vec_along(body->position, down, hit.fraction)),
                    surface_step((Surface)hit.face->surface));
}

static void play_footstep(Emitters *emitters, int player, float gain) {
    const Game *game = emitters->game;
    Footsteps *steps = &emitters->footsteps[player];
    *steps = (Footsteps){STEP_METRES, ground_step(game, player, steps->last_sound)};
    voice_pool_play(emitters->pool,
                    cue_of_player(steps->last_sound, player, player_body(game, player)->position, gain));
}

static void tick_footsteps(Emitters *emitters, int player) {
    const Game *game = emitters->game;
    Footsteps *steps = &emitters->footsteps[player];
    if (!game->players[player].alive || !game->players[player].grounded)
        return;
    float speed = vec_length(player_body(game, player)->velocity);
    if (speed < STANDING_SPEED) {
        steps->metres_left = FIRST_STEP_METRES;
        return;
    }
    steps->metres_left -= float_min(speed, FASTEST_PACE) * TICK_SECONDS;
    if (steps->metres_left <= 0)
        play_footstep(emitters, player, ramp_between(speed, 0, WALK_SPEED));
}

/* Where an event is heard from. */
typedef enum EventOrigin {
    AT_POINT,
    AT_SURFACE, /* off the surface that the event's normal belongs to */
    AT_SUBJECT, /* at the point, but all round a player who is the subject */
    AT_GUN,     /* all round the player whose portal is the subject */
    AT_NO_PLACE,
} EventOrigin;

/* The sound of one type of event. */
typedef struct EventSound {
    SoundId sound;
    EventOrigin origin;

    /* Plays whatever depends on the event's particulars, after `sound`. */
    void (*play)(Emitters *emitters, const Event *event);
} EventSound;

static void play_event(Emitters *emitters, const Event *event, SoundId sound, EventOrigin origin,
                       float gain) {
    const EntityDef *defs = emitters->game->level->entities;
    SoundCue cue = cue_at(sound, event->at, gain);
    if (origin == AT_SURFACE)
        cue.at = vec_along(event->at, event->normal, SOURCE_STANDOFF);
    else if (origin == AT_SUBJECT && defs[event->subject].type == ENTITY_PLAYER)
        cue = cue_of_player(sound, defs[event->subject].player, event->at, gain);
    else if (origin == AT_GUN)
        cue = cue_of_player(sound, event->subject / 2, event->at, gain);
    else if (origin == AT_NO_PLACE)
        cue = cue_everywhere(sound);
    voice_pool_play(emitters->pool, cue);
}

static void play_shot(Emitters *emitters, const Event *event) {
    play_event(emitters, event, event->subject % 2 == PORTAL_BLUE ? SOUND_FIRE_BLUE : SOUND_FIRE_ORANGE,
               AT_GUN, 1);
}

static void play_gun_refusal(Emitters *emitters, const Event *event) {
    play_event(emitters, event, SOUND_REFUSAL, AT_GUN, 1);
}

/* Crossing a doorway is silent, since a doorway should pass for an ordinary gap in the wall. */
static void play_crossing(Emitters *emitters, const Event *event) {
    const Game *game = emitters->game;
    float gain = float_lerp(SLOW_CROSSING_GAIN, 1, ramp_between(event->strength, 0, LOUDEST_CROSSING_SPEED));
    if (game->world.bodies[game->entities[event->subject].body].crossed < PORTAL_COUNT)
        play_event(emitters, event, SOUND_CROSSING, AT_SUBJECT, gain);
}

static void play_impact(Emitters *emitters, const Event *event) {
    const Game *game = emitters->game;
    const EntityDef *def = &game->level->entities[event->subject];
    float speed = event->strength;
    if (def->type == ENTITY_PLAYER) {
        if (game->players[def->player].grounded)
            play_footstep(emitters, def->player, 1);
        play_event(emitters, event, SOUND_LANDING, AT_SUBJECT,
                   ramp_between(speed, MIN_LANDING_SPEED, LOUDEST_LANDING_SPEED));
    } else {
        play_event(emitters, event, entity_sounds[def->type]->impact, AT_POINT,
                   ramp_between(speed, 0, LOUDEST_KNOCK_SPEED));
        play_event(emitters, event, SOUND_CRASH, AT_POINT,
                   ramp_between(speed, MIN_CRASH_SPEED, LOUDEST_CRASH_SPEED));
    }
}

static void play_signal_on(Emitters *emitters, const Event *event) {
    play_at_entity(emitters, sounds_of(emitters->game, event->subject)->signal_on, event->subject);
}

/* The end of a mere pulse makes no second sound. */
static void play_signal_off(Emitters *emitters, const Event *event) {
    const EntitySounds *sounds = sounds_of(emitters->game, event->subject);
    if (!sounds->counts_down || emitters->game->level->entities[event->subject].seconds > 2 * TICK_SECONDS)
        play_at_entity(emitters, sounds->signal_off, event->subject);
}

static void play_tally(Emitters *emitters, const Event *event) {
    play_at_entity(emitters, SOUND_TALLY, event->subject);
}

static void play_spawn(Emitters *emitters, const Event *event) {
    bool is_dropped = entity_traits[emitters->game->level->entities[event->subject].type].is_body;
    play_event(emitters, event, is_dropped ? SOUND_DROPPER : SOUND_ARRIVAL, AT_SUBJECT, 1);
}

static void play_bounce(Emitters *emitters, const Event *event) {
    play_event(emitters, event, SOUND_BOUNCE, AT_SUBJECT,
               ramp_between(event->strength, 0, LOUDEST_BOUNCE_SPEED));
}

static void play_plunge(Emitters *emitters, const Event *event) {
    play_event(emitters, event, SOUND_PLUNGE, AT_SURFACE,
               ramp_between(event->strength, 0, LOUDEST_KNOCK_SPEED));
}

static void play_turret_muzzle(Emitters *emitters, const Event *event) {
    const Body *turret = &emitters->game->world.bodies[emitters->game->entities[event->subject].body];
    voice_pool_play(emitters->pool, cue_at(SOUND_TURRET_FIRE, turret->position, 1));
}

static const EventSound event_sounds[] = {
    [EVENT_FIRED] = {.play = play_shot},
    [EVENT_SHOT_FAILED] = {SOUND_SHOT_FAILED, AT_SURFACE, play_gun_refusal},
    [EVENT_PORTAL_OPENED] = {SOUND_PORTAL_OPEN, AT_SURFACE},
    [EVENT_PORTAL_CLOSED] = {SOUND_PORTAL_CLOSE, AT_SURFACE},
    [EVENT_CROSSED] = {.play = play_crossing},
    [EVENT_JUMPED] = {SOUND_JUMP, AT_SUBJECT},
    [EVENT_IMPACT] = {.play = play_impact},
    [EVENT_PICKED_UP] = {SOUND_PICK_UP, AT_POINT},
    [EVENT_DROPPED] = {SOUND_PUT_DOWN, AT_POINT},
    [EVENT_USE_FAILED] = {SOUND_REFUSAL, AT_SUBJECT},
    [EVENT_TURNED_ON] = {.play = play_signal_on},
    [EVENT_TURNED_OFF] = {.play = play_signal_off},
    [EVENT_SPAWNED] = {.play = play_spawn},
    [EVENT_DISSOLVED] = {SOUND_DISSOLVE, AT_POINT},
    [EVENT_SPLASHED] = {SOUND_SPLASH, AT_SUBJECT},
    [EVENT_PLUNGED] = {.play = play_plunge},
    [EVENT_DIED] = {SOUND_DEATH, AT_SUBJECT},
    [EVENT_WON] = {SOUND_VICTORY, AT_NO_PLACE},
    [EVENT_LAUNCHED] = {SOUND_LAUNCH, AT_SURFACE},
    [EVENT_BOUNCED] = {.play = play_bounce},
    [EVENT_STUCK] = {SOUND_STICK, AT_SUBJECT},
    [EVENT_UNSTUCK] = {SOUND_UNSTICK, AT_SUBJECT},
    [EVENT_SPLATTED] = {SOUND_SPLAT, AT_SURFACE},
    [EVENT_PELLET_FIRED] = {SOUND_PELLET_FIRE, AT_SURFACE},
    [EVENT_PELLET_BOUNCED] = {SOUND_PELLET_BOUNCE, AT_SURFACE},
    [EVENT_PELLET_EXPIRED] = {SOUND_PELLET_EXPIRE, AT_POINT},
    [EVENT_TURRET_WARNED] = {SOUND_TURRET_WARN, AT_POINT},
    [EVENT_TURRET_FIRED] = {SOUND_BULLET, AT_SURFACE, play_turret_muzzle},
    [EVENT_TURRET_FELL] = {SOUND_TURRET_FALL, AT_POINT},
    [EVENT_TURRET_BURNT] = {SOUND_TURRET_BURN, AT_POINT},
    [EVENT_DAMAGED] = {SOUND_WOUND, AT_SUBJECT},
    [EVENT_COUNTED] = {.play = play_tally},
    [EVENT_CHECKPOINT] = {SOUND_CHECKPOINT, AT_NO_PLACE},
};
_Static_assert(COUNT_OF(event_sounds) == EVENT_TYPE_COUNT, "every type of event needs a row");

Emitters emitters_start(Arena *arena, const Game *game, VoicePool *pool) {
    Emitters emitters = {game, pool, ARENA_NEW(arena, EmitterState, game->level->entity_count)};
    for (EntityId id = 0; id < game->level->entity_count; id++) {
        const EntitySounds *sounds = sounds_of(game, id);
        if (sounds->halt != SOUND_NONE || sounds->counts_down || sounds->power_on != SOUND_NONE ||
            sounds->power_off != SOUND_NONE)
            LIST_PUSH(arena, emitters.ticking, id);
        if (sounds->add_loops || sounds->loop != SOUND_NONE)
            LIST_PUSH(arena, emitters.looping, id);
    }
    return emitters;
}

void emitters_cut(Emitters *emitters) {
    const Game *game = emitters->game;
    for (EntityId id = 0; id < game->level->entity_count; id++)
        emitters->states[id] = (EmitterState){entity_travel(game, id), entity_countdown(game, id)};
    for (int player = 0; player < MAX_PLAYERS; player++)
        emitters->footsteps[player] = (Footsteps){.last_sound = SOUND_STEP_WHITE};
}

static void tick_motion(Emitters *emitters, EntityId id, const EntitySounds *sounds) {
    EmitterState *state = &emitters->states[id];
    float travel = entity_travel(emitters->game, id);
    int motion = (travel > state->travel) - (travel < state->travel);
    state->travel = travel;
    if (motion != 0) {
        if (motion != state->motion)
            play_at_entity(emitters, motion > 0 ? sounds->forward : sounds->back, id);
        state->motion = motion;
        state->still_ticks = 0;
    } else if (state->motion != 0 && ++state->still_ticks >= HALT_TICKS) {
        play_at_entity(emitters, sounds->halt, id);
        state->motion = 0;
    }
}

/* A countdown is heard everywhere, since it matters most to a player who has run far from it. */
static void tick_countdown(Emitters *emitters, EntityId id) {
    int ticks = entity_countdown(emitters->game, id);
    int period = ticks <= HURRIED_TICKS ? TICKS_PER_SECOND / 2 : TICKS_PER_SECOND;
    if (ticks > 0 && ticks < emitters->states[id].countdown_ticks && ticks % period == 0)
        voice_pool_play(emitters->pool, cue_everywhere(SOUND_CLOCK));
    emitters->states[id].countdown_ticks = ticks;
}

void emitters_tick(Emitters *emitters) {
    const Game *game = emitters->game;
    for (const Event *event = game->events; event < game->events + game->event_count; event++) {
        const EventSound *row = &event_sounds[event->type];
        play_event(emitters, event, row->sound, row->origin, 1);
        if (row->play)
            row->play(emitters, event);
    }
    for (int player = 0; player < game->player_count; player++)
        tick_footsteps(emitters, player);
    water_sounds_tick(game, emitters->pool);
    for (int i = 0; i < emitters->ticking.count; i++) {
        const EntityId id = emitters->ticking.items[i];
        const EntitySounds *sounds = sounds_of(game, id);
        const Entity *entity = &game->entities[id];
        if (sounds->halt != SOUND_NONE)
            tick_motion(emitters, id, sounds);
        if (sounds->counts_down)
            tick_countdown(emitters, id);
        if (entity->active != entity->was_active)
            play_at_entity(emitters, entity->active ? sounds->power_on : sounds->power_off, id);
    }
}

void emitters_add_loops(const Emitters *emitters) {
    const Game *game = emitters->game;
    for (OpeningId id = 0; id < PORTAL_COUNT; id++) {
        const Opening *portal = &game->world.openings[id];
        if (portal->placed)
            offer_loop(emitters, id % 2 == PORTAL_BLUE ? SOUND_PORTAL_BLUE : SOUND_PORTAL_ORANGE, id,
                       vec_along(portal->pose.origin, opening_facing(portal), SOURCE_STANDOFF), 1, 0);
        /* The pitch rises with the portal's speed. */
        const float speed = vec_length(opening_velocity_at(&game->world, portal, portal->pose.origin));
        if (speed > MIN_SLIDING_SPEED)
            offer_loop(emitters, SOUND_PORTAL_RIDING, id,
                       vec_along(portal->pose.origin, opening_facing(portal), SOURCE_STANDOFF), 1,
                       SLIDING_DETUNING * (ramp_between(speed, 0, LOUDEST_KNOCK_SPEED) - 0.25f));
    }
    water_sounds_add_loops(game, emitters->pool);
    for (int i = 0; i < emitters->looping.count; i++) {
        const EntityId id = emitters->looping.items[i];
        const EntitySounds *sounds = sounds_of(game, id);
        bool is_running =
            sounds->halt != SOUND_NONE ? emitters->states[id].motion != 0 : game->entities[id].active;
        if (sounds->add_loops)
            sounds->add_loops(emitters, id, sounds->loop);
        else if (sounds->loop != SOUND_NONE && is_running)
            offer_loop(emitters, sounds->loop, id, position_of(emitters, id), 1, 0);
    }
}
