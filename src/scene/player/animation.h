/* Procedural animation of the player model. A few eased quantities, the gait, follow the player, and a
 * skeleton of rigid parts is posed from them, with analytic two-bone inverse kinematics (IK) for the legs.
 *
 * Model space has its origin at the centre of the player's box, and faces along -z. A side is -1 for the left
 * and 1 for the right. */
#pragma once

#include "scene/ghost.h"
#include "scene/visuals/context.h"

/* Low detail casts one ray a tick for each player model, and these take turns. */
typedef enum RayTurn { TURN_LEFT_FOOT, TURN_RIGHT_FOOT, TURN_GUN, TURN_SCARF, TURN_COUNT } RayTurn;

static inline bool has_ray_turn(const VisualContext *context, RayTurn turn) {
    return !context->lod.is_coarse || context->game->tick % TURN_COUNT == turn;
}

/* The ground under a foot, in model space. */
typedef struct Foothold {
    float height; /* above the bottom of the box */
    vec3s normal;
} Foothold;

typedef struct Gait {
    float stride; /* the phase of the walk cycle, in degrees */

    /* Blend weights from 0 to 1. `tuck` draws the gun in, away from a wall. */
    float pace, airborne, crouch, carry, recoil, landing, tuck;

    float hip_drop;
    Foothold footholds[2]; /* left, right */
    Quat tumble;           /* away from upright, after a portal or a corner */
    vec3s slip;            /* of the model from the box, after a corner */
} Gait;

/* The poses of the parts that the limbs hang from, in model space. */
typedef struct Skeleton {
    Transform hips, trunk, head;
    float swing;   /* of the right leg, from -1 to 1 */
    float lean;    /* of the trunk, in degrees forwards */
    float stature; /* the scale of the trunk's height */
    float floor;   /* the bottom of the box */
    float pitch;
} Skeleton;

typedef struct LegPose {
    Transform shin, foot; /* about the knee and the ankle */
    float shin_scale;
} LegPose;

Skeleton skeleton_of(const Gait *gait, float half_height, float pitch, float breath);
Transform skeleton_arm(const Skeleton *skeleton, const Gait *gait, int side, bool aims);
Transform skeleton_grip(const Skeleton *skeleton, const Gait *gait);
LegPose skeleton_leg(const Skeleton *skeleton, const Gait *gait, int side);

/* Arms shorten less than the trunk. */
static inline float skeleton_arm_scale(const Skeleton *skeleton) {
    return (1 + skeleton->stature) / 2;
}

/* Model space in the world: the `pose` of the box, tipped by the gait's tumble. */
Transform skeleton_root(const Transform *pose, const Gait *gait);

typedef struct PlayerAnimation {
    Gait gait, previous;
    Basis facing;        /* of the box at the last tick, turned to the player's yaw */
    vec3s up;            /* the player's at the last tick */
    float foot_height;   /* of the box's bottom at the last tick */
    Foothold grounds[2]; /* as last probed; the gait's footholds ease towards them */
    float needed_tuck;
} PlayerAnimation;

PlayerAnimation animation_start(const Game *game, int player);
void animation_tick(PlayerAnimation *animation, const Game *game, int player);

/* Casts rays to plant the feet and to keep the gun out of walls. `skeleton` is that of this tick's gait. */
void animation_fit_to_world(PlayerAnimation *animation, const VisualContext *context, int player,
                            const Skeleton *skeleton);

Gait animation_interpolate(const PlayerAnimation *animation, float blend);

/* Only a ghost's poses are known, so its gait is worked out from one frame to the next. Start from zeros. */
typedef struct GhostAnimation {
    Gait gait;
    GhostPose last_pose;
    uint32_t last_tick;
    float last_blend;
} GhostAnimation;

void ghost_animation_update(GhostAnimation *animation, const VisualContext *context, const GhostPose *ghost);
