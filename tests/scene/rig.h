/* A game with a scene, and ways to arrange things in it by hand. */
#pragma once

#include "base/random.h"
#include "scene/scene.h"
#include "support/testing.h"

typedef struct Rig {
    Arena arena, game_arena, scene_arena;
    const Level *level;
    const LevelLook *look;
    Game *game;
    Scene *scene;
    Budget budget;
    FrameRequest request; /* through the first player's eyes, without HUD, until a test changes it */
} Rig;

/* The tests' JSON has ' for ". This gives the real thing. */
const char *rig_json(Arena *arena, const char *json);

void rig_open(Rig *rig, const char *json);
void rig_close(Rig *rig);

/* Both keep the level. */
void rig_restart(Rig *rig);
void rig_set_budget(Rig *rig, Budget budget);

void rig_tick(Rig *rig, PlayerInput input);

/* Plans with floats that trap as the N64's do. */
const Frame *rig_plan(Rig *rig);

/* The pose of a flat thing whose top is the usual way up. */
Transform flat_pose(vec3s at, vec3s facing);

/* Opens a player's two portals fully, and starts the scene afresh so that no swirl lingers in them. */
void rig_link(Rig *rig, int player, Transform blue, Transform orange);

/* A pose at any angle on a white wall, where a portal fits and overlaps no open one nor `other`. */
Transform rig_random_portal(const Rig *rig, Random *random, const Transform *other);

BodyId rig_body(const Rig *rig, const char *id);
void rig_put(Rig *rig, const char *id, vec3s centre, Quat rotation);

/* Gives the first viewer a free camera. */
void rig_look(Rig *rig, vec3s eye, Angles angles);
void rig_look_at(Rig *rig, vec3s eye, vec3s target);

/* A white room from (0, 0, 0) to (10, 5, 10) with a player in its corner, and further entities after a comma.
 */
#define PLAIN_ROOM(entities)                                                                                 \
    "{'format': 1, 'name': 'Plain', 'rooms': [{'min': [0, 0, 0], 'max': [10, 5, 10]}],"                      \
    " 'entities': [{'type': 'player', 'at': [9, 0, 9]}" entities "]}"

/* In a PLAIN_ROOM: portals that face each other across it, from the middles of the west and east walls. */
void rig_link_facing(Rig *rig);
