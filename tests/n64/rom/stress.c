#include "n64/rom/stress.h"

#include <string.h>

#define STATION_SPACING 1.5f
#define MAX_TRIES 3000

/* Each scene is sampled this often, as the player stands for a moment and then walks at the blue portal. */
#define SAMPLE_TICKS 10
#define STANDING_TICKS 20
#define SCENE_TICKS 120

#define CUBE_REACH 1.2f

/* Where a player stands, and the angles at which to shoot each portal. */
typedef struct Setting {
    vec3s foot;
    float yaw;
    Angles shots[2];
} Setting;

void stations_note(Stations *stations, const Game *game) {
    const Player *player = &game->players[0];
    vec3s foot = player_foot(game, 0);
    if (stations->count < MAX_STATIONS && player->grounded && !player->crouched &&
        player_body(game, 0)->recess_count == 0 &&
        (stations->count == 0 || vec_distance(foot, stations->feet[stations->count - 1]) > STATION_SPACING))
        stations->feet[stations->count++] = foot;
}

static vec3s cube_place(const Setting *setting) {
    vec3s back = basis_from_angles((Angles){.yaw = setting->yaw}).axis[AXIS_FACING];
    return vec_along(vec_along(setting->foot, VEC_UP, 1.5f), back, -CUBE_REACH);
}

static bool is_playable(const Game *game, const Setting *setting) {
    Bounds cube = bounds_around(cube_place(setting), vec_splat(1.5f * BODY_HALF_SIZE));
    FaceSearch search = level_search(game->level, cube);
    if (level_next_face(&search))
        return false;
    for (int color = 0; color < 2; color++) {
        Transform view = {basis_from_angles(setting->shots[color]),
                          vec_along(setting->foot, VEC_UP, PLAYER_HEIGHT - PLAYER_EYE_BELOW_TOP)};
        if (!gun_would_open(game, 0, (PortalColor)color, &view))
            return false;
    }
    return true;
}

static Setting random_setting(Random *random, const Stations *stations) {
    Setting setting = {.foot = stations->feet[random_below(random, stations->count)]};
    setting.yaw = random_between(random, -180, 180);
    for (int color = 0; color < 2; color++) {
        setting.shots[color].yaw = setting.yaw + random_between(random, -35, 35);
        setting.shots[color].pitch = random_between(random, -20, 10);
    }
    return setting;
}

/* `entities` is the level's own list, with room for one more. */
static void arrange(Level *level, EntityDef *entities, const Setting *setting) {
    EntityDef *player = &entities[level_find(level, "player")];
    player->at = vec_along(setting->foot, VEC_UP, 0.01f);
    player->yaw = setting->yaw;
    player->pitch = 0;
    player->gun = GUN_BOTH;
    entities[level->entity_count - 1] = (EntityDef){.type = ENTITY_CUBE,
                                                    .at = cube_place(setting),
                                                    .yaw = setting->yaw,
                                                    .has_at = true,
                                                    .other = ENTITY_NONE};
}

static PlayerInput looking(Angles angles) {
    return (PlayerInput){.looks = true,
                         .yaw = float_round(angles.yaw * INPUT_STEPS_PER_DEGREE),
                         .pitch = float_round(angles.pitch * INPUT_STEPS_PER_DEGREE)};
}

static void shoot_and_lift(Bench *bench, const Setting *setting) {
    for (int color = 0; color < 2; color++) {
        PlayerInput shot = looking(setting->shots[color]);
        shot.fire[color] = true;
        stage_tick(&bench->stage, &(Input){{shot}});
    }
    PlayerInput lift = looking((Angles){.yaw = setting->yaw, .pitch = -5});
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

/* Returns how many samples it took. */
static int play_scene(Bench *bench, const Setting *setting, bool takes_picture) {
    const Game *game = bench->stage.game;
    shoot_and_lift(bench, setting);
    int samples = 0;
    for (int tick = 1; tick <= SCENE_TICKS && game->players[0].holding != BODY_NONE; tick++) {
        PlayerInput input = {0};
        if (tick > STANDING_TICKS) {
            input = tick == STANDING_TICKS + 1
                        ? looking((Angles){.yaw = setting->shots[PORTAL_BLUE].yaw, .pitch = -5})
                        : input;
            input.forward = INPUT_FULL_MOVE;
        }
        stage_tick(&bench->stage, &(Input){{input}});
        if (tick % SAMPLE_TICKS != 0 || game->players[0].holding == BODY_NONE ||
            !shows_both_portals(bench_plan(bench)))
            continue;
        bench_sample(bench);
        if (++samples == 2 && takes_picture)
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
    arrange(level, entities, &(Setting){.foot = stations->feet[0]}); /* for the gun that is_playable asks */
    stage_restart(stage);

    int samples = 0;
    for (int tries = 0; tries < MAX_TRIES && samples < STRESS_SAMPLES; tries++) {
        Setting setting = random_setting(&random, stations);
        if (!is_playable(stage->game, &setting))
            continue;
        arrange(level, entities, &setting);
        stage_restart(stage);
        samples += play_scene(bench, &setting, samples < 2);
    }
}
