#include "n64/stance.h"

#include <string.h>

#define STANDING_TICKS 18

#define CUBE_REACH 1.2f
#define CUBE_HEIGHT 1.5f
#define LIFTING_PITCH (-5 * INPUT_STEPS_PER_DEGREE)

static float degrees(int steps) {
    return (float)steps / INPUT_STEPS_PER_DEGREE;
}

vec3s post_foot(const Post *post) {
    return vec_scale(vec((float)post->foot[0], (float)post->foot[1], (float)post->foot[2]),
                     1.0f / TELEPORT_STEPS_PER_METRE);
}

vec3s post_cube(const Post *post) {
    vec3s back = basis_from_angles((Angles){.yaw = degrees(post->yaw)}).axis[AXIS_FACING];
    return vec_along(vec_along(post_foot(post), VEC_UP, CUBE_HEIGHT), back, -CUBE_REACH);
}

void stance_equip(GameHost *host) {
    Level *level = arena_copy(&host->level_arena, host->chamber.level, 1, sizeof *level);
    EntityDef *entities = ARENA_NEW(&host->level_arena, EntityDef, level->entity_count + 1);
    memcpy(entities, level->entities, (size_t)level->entity_count * sizeof *entities);
    EntityDef *player = &entities[level_find_entity(level, "player")];
    player->gun = GUN_BOTH;
    entities[level->entity_count++] = (EntityDef){
        .type = ENTITY_CUBE, .at = player->at, .mount = VEC_UP, .has_at = true, .partner = ENTITY_NONE};
    level->entities = entities;
    host->chamber.level = level;
    game_host_restart(host);
}

static PlayerInput looking(int yaw, int pitch) {
    return (PlayerInput){.looks = true, .yaw = yaw, .pitch = pitch};
}

static void act_at(GameHost *host, const Post *post, PlayerInput input) {
    game_host_teleport(host, 0, &(TeleportTarget){.steps = {post->foot[0], post->foot[1], post->foot[2]}});
    game_host_tick(host, &(Input){{input}});
}

/* The cube comes last among the entities, which stance_equip made the host's own. */
void stance_begin(GameHost *host, const Stance *stance) {
    EntityDef *cube = (EntityDef *)&host->chamber.level->entities[host->chamber.level->entity_count - 1];
    cube->at = post_cube(&stance->view);
    cube->yaw = degrees(stance->view.yaw);
    game_host_restart(host);
    for (int color = 0; color < 2; color++) {
        PlayerInput shot = looking(stance->shots[color].yaw, stance->shots[color].pitch);
        shot.fire[color] = true;
        act_at(host, &stance->shots[color], shot);
    }
    PlayerInput lift = looking(stance->view.yaw, LIFTING_PITCH);
    lift.use = true;
    act_at(host, &stance->view, lift);
}

PlayerInput stance_input(const Stance *stance, int tick) {
    PlayerInput input = {0};
    if (tick == 1 || tick == STANDING_TICKS + 1)
        input = looking(tick == 1 ? stance->view.yaw : stance->walking_yaw, stance->view.pitch);
    input.forward = tick > STANDING_TICKS ? INPUT_FULL_MOVE : 0;
    return input;
}

int portals_in_view(const Frame *frame) {
    bool seen[2] = {false, false};
    for (const View *view = frame->views; view < frame->views + frame->view_count; view++)
        for (OpeningId portal = 0; portal < 2; portal++)
            seen[portal] |= view->kind == VIEW_LINK && view->entrance == portal;
    return seen[0] + seen[1];
}

/* These chambers have only two places for a portal, which face each other from far apart. */
int portals_required(const char *chamber) {
    return strcmp(chamber, "courier") == 0 || strcmp(chamber, "ladder") == 0 ? 1 : 2;
}
