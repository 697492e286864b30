/* The soak test's seeded player, which looks for trouble: it runs, jumps, shoots, carries, and hugs rims
 * and corners. */
#pragma once

#include "base/math/random.h"
#include "game/game.h"

typedef enum BotGoal {
    GOAL_WANDER,
    GOAL_CORNER,
    GOAL_SHOOT,
    GOAL_SHOOT_NEAR,
    GOAL_SHOOT_BY_BODY,
    GOAL_ENTER,
    GOAL_DELIVER,
    GOAL_HUG_RIM,
    GOAL_FETCH,
    GOAL_PRESS,
    GOAL_RANDOM_INPUT,
    GOAL_REST,
    GOAL_CLIMB, /* only where there is sticky gel */
    GOAL_COUNT
} BotGoal;

typedef struct Bot {
    Random random;
    BotGoal goal;
    int ticks_left;
    int32_t subject; /* the opening, body or entity that the goal is about */
    vec3s spot;      /* where it is heading or looking */
    vec3s approach;  /* the open side of the spot */
    BodyId carrier;  /* that the spot moves with, or BODY_NONE */
    float askew;     /* how far it looks aside from the way that it goes, in degrees */
    bool crouches, hops;
} Bot;

Bot bot_start(uint32_t seed);

/* Call it before bot_think. Now and then the bot wants to be teleported beside its goal, since a puzzle
 * keeps it from most of a chamber. That also brings it back to life. */
bool bot_wants_teleport(Bot *bot, const Game *game, int player, TeleportTarget *spot);

/* The input for the next tick. */
PlayerInput bot_think(Bot *bot, const Game *game, int player);
