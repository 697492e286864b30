#include "n64/rom/stress.h"

#include <string.h>

#define STATION_SPACING 1.5f
#define MAX_TRIES 6000
#define ORANGE_TRIES 40
#define WIDEST_PAIR 75.0f /* degrees */

/* Each scene is sampled this often, as the player stands for a moment and then walks at the blue portal. */
#define SAMPLE_TICKS 10
#define STANDING_TICKS 20
#define SCENE_TICKS 120

#define CUBE_REACH 1.2f

/* Where a player stands, and the angles at which to shoot each portal. */
typedef struct Stance {
    vec3s foot;
    float yaw, pitch;
    Angles shots[2];
} Stance;

void stations_note(Stations *stations, const Game *game) {
    const Player *player = &game->players[0];
    vec3s foot = player_foot(game, 0);
    if (stations->count < MAX_STATIONS && player->grounded && !player->crouched &&
        player_body(game, 0)->recess_count == 0 &&
        (stations->count == 0 || vec_distance(foot, stations->feet[stations->count - 1]) > STATION_SPACING))
        stations->feet[stations->count++] = foot;
}

static vec3s cube_place(const Stance *stance) {
    vec3s back = basis_from_angles((Angles){.yaw = stance->yaw}).axis[AXIS_FACING];
    return vec_along(vec_along(stance->foot, VEC_UP, 1.5f), back, -CUBE_REACH);
}

static bool would_open(const Game *game, const Stance *stance, PortalColor color) {
    Transform view = {basis_from_angles(stance->shots[color]),
                      vec_along(stance->foot, VEC_UP, PLAYER_HEIGHT - PLAYER_EYE_BELOW_TOP)};
    return gun_would_open(game, 0, color, &view);
}

/* Two shots that open portals. The player looks between them, or if they are too far apart at the blue one,
 * where the orange may show through it. */
static bool find_stance(Stance *stance, Random *random, const Game *game, const Stations *stations) {
    Angles *shots = stance->shots;
    stance->foot = stations->feet[random_below(random, stations->count)];
    shots[0] = shots[1] = (Angles){0};
    shots[0].yaw = random_between(random, -180, 180);
    shots[0].pitch = random_between(random, -60, 45);
    if (!would_open(game, stance, PORTAL_BLUE))
        return false;
    float spread = random_chance(random, 0.7f) ? WIDEST_PAIR : 180;
    for (int tries = 0; tries < ORANGE_TRIES; tries++) {
        float apart = random_between(random, -spread, spread), share = fabsf(apart) <= WIDEST_PAIR ? 0.5f : 0;
        shots[1].yaw = shots[0].yaw + apart;
        shots[1].pitch = random_between(random, -60, 45);
        if (!would_open(game, stance, PORTAL_ORANGE))
            continue;
        stance->yaw = shots[0].yaw + share * apart;
        stance->pitch = float_lerp(shots[0].pitch, shots[1].pitch, share);
        FaceSearch search =
            level_search(game->level, bounds_around(cube_place(stance), vec_splat(1.5f * BODY_HALF_SIZE)));
        return !level_next_face(&search);
    }
    return false;
}

/* `entities` is the level's own list, with room for one more. */
static void arrange(Level *level, EntityDef *entities, const Stance *stance) {
    EntityDef *player = &entities[level_find(level, "player")];
    player->at = vec_along(stance->foot, VEC_UP, 0.01f);
    player->yaw = stance->yaw;
    player->pitch = 0;
    player->gun = GUN_BOTH;
    entities[level->entity_count - 1] = (EntityDef){.type = ENTITY_CUBE,
                                                    .at = cube_place(stance),
                                                    .yaw = stance->yaw,
                                                    .has_at = true,
                                                    .other = ENTITY_NONE};
}

static PlayerInput looking(Angles angles) {
    return (PlayerInput){.looks = true,
                         .yaw = float_round(angles.yaw * INPUT_STEPS_PER_DEGREE),
                         .pitch = float_round(angles.pitch * INPUT_STEPS_PER_DEGREE)};
}

static void shoot_and_lift(Bench *bench, const Stance *stance) {
    for (int color = 0; color < 2; color++) {
        PlayerInput shot = looking(stance->shots[color]);
        shot.fire[color] = true;
        stage_tick(&bench->stage, &(Input){{shot}});
    }
    PlayerInput lift = looking((Angles){.yaw = stance->yaw, .pitch = -5});
    lift.use = true;
    stage_tick(&bench->stage, &(Input){{lift}});
}

static bool shows_both_portals(const Frame *frame) {
    unsigned seen = 0;
    for (int i = 0; i < frame->view_count; i++)
        if (frame->views[i].kind == VIEW_LINK && frame->views[i].entrance < 2)
            seen |= 1U << frame->views[i].entrance;
    return seen == 3;
}

static PlayerInput input_at(const Stance *stance, int tick) {
    PlayerInput input = {0};
    if (tick == 1)
        input = looking((Angles){stance->yaw, stance->pitch, 0});
    else if (tick == STANDING_TICKS + 1)
        input = looking((Angles){stance->shots[PORTAL_BLUE].yaw, stance->pitch, 0});
    input.forward = tick > STANDING_TICKS ? INPUT_FULL_MOVE : 0;
    return input;
}

/* Returns how many samples it took. */
static int play_scene(Bench *bench, const Stance *stance, bool takes_picture) {
    const Game *game = bench->stage.game;
    shoot_and_lift(bench, stance);
    int samples = 0;
    for (int tick = 1; tick <= SCENE_TICKS && (samples > 0 || tick <= STANDING_TICKS); tick++) {
        stage_tick(&bench->stage, &(Input){{input_at(stance, tick)}});
        if (game->players[0].holding == BODY_NONE)
            break;
        if (tick % SAMPLE_TICKS != 0 || !shows_both_portals(bench_plan(bench)))
            continue;
        bench_sample(bench);
        if (++samples == 1 && takes_picture)
            bench_draw(bench, bench_plan(bench), "carrying");
    }
    return samples;
}

void stress_run(Bench *bench, const Stations *stations) {
    Stage *stage = &bench->stage;
    Level *level = arena_copy(&stage->level_arena, stage->chamber.level, 1, sizeof *level);
    EntityDef *entities = ARENA_NEW(&stage->level_arena, EntityDef, level->entity_count + 1);
    memcpy(entities, level->entities, (size_t)level->entity_count * sizeof *entities);
    level->entities = entities;
    level->entity_count++;
    stage->chamber.level = level;

    Random random = random_seed(1);
    if (stations->count == 0)
        return;
    arrange(level, entities, &(Stance){.foot = stations->feet[0]}); /* for the gun that would_open asks */
    stage_restart(stage);

    int samples = 0;
    for (int tries = 0; tries < MAX_TRIES && samples < STRESS_SAMPLES; tries++) {
        Stance stance;
        if (!find_stance(&stance, &random, stage->game, stations))
            continue;
        arrange(level, entities, &stance);
        stage_restart(stage);
        samples += play_scene(bench, &stance, samples == 0);
    }
}
