#include "scene/player/animation.h"

#include "base/math/trig.h"
#include "game/player/player_view.h"

#define HIP_HEIGHT 0.79f
#define CROUCHED_HIP_HEIGHT 0.27f
#define CROUCHED_LEAN 28.0f
#define CROUCHED_STATURE 0.5f
#define NECK vec(0, 0.62f, 0)
#define SHOULDER vec(0.23f, 0.48f, 0)
#define ARM_LENGTH 0.5f
#define PALM vec(0, 0.11f, -0.02f) /* from the hand to the gun */

/* A tucked arm drops, and points the gun down, or up if the floor is near. */
#define TUCKED_ARM 10.0f
#define TUCKED_AIM 90.0f

#define HIP_WIDTH 0.11f
#define BONE_LENGTH 0.36f /* of a thigh, and of a shin */
#define ANKLE_HEIGHT 0.1f
#define STEP_REACH 0.3f
#define STEP_LIFT 0.13f
#define TOE_DIP 28.0f

#define FULL_PACE_SPEED 4.4f
#define STRIDE_DEGREES_PER_METRE 150.0f
#define EASING 0.16f /* of the whole range, each tick */
#define RECOIL_TICKS 16.0f
#define LANDING_TICKS 18.0f
#define RIGHTING_RATE 0.13f /* of what is left of a tumble, each tick */
#define UPRIGHT_COSINE 0.99999f

/* The box rests on its highest corner, so on a ramp the ground may be this far below a foot. */
#define MAX_FOOT_DROP 0.6f
#define PROBE_HEIGHT 0.5f
#define MIN_GROUND_COSINE 0.65f
#define TOE vec(0, 0, -0.15f)
#define HEEL vec(0, 0, 0.07f)
#define FOOT_FALL 0.05f /* metres a tick */
#define HIP_EASING 0.22f
#define MIN_STEP 0.12f /* a greater change of height in one tick is a stair */
#define MAX_STEP 0.5f

#define GUN_TIP vec(0, 0, -0.33f)
#define GUN_MARGIN 0.14f
#define TUCK_STEPS 4
#define UNTUCK_RATE 0.06f

#define MAX_GHOST_FRAME_TICKS 30U /* after a longer gap, a ghost starts again from rest */
#define GHOST_GROUND_REACH 0.55f

Skeleton skeleton_of(const Gait *gait, float half_height, float pitch, float breath) {
    Skeleton skeleton = {.swing = float_flush(gait->pace * (1 - gait->airborne) * trig_sin(gait->stride)),
                         .lean = CROUCHED_LEAN * gait->crouch + 6 * gait->pace - 0.1f * pitch,
                         .stature = float_lerp(1, CROUCHED_STATURE, gait->crouch),
                         .floor = -half_height,
                         .pitch = pitch};
    float height = float_lerp(HIP_HEIGHT - 0.06f * fabsf(skeleton.swing) - 0.12f * gait->landing,
                              CROUCHED_HIP_HEIGHT, gait->crouch);
    skeleton.hips = (Transform){
        BASIS_IDENTITY, vec_flush(vec(0, height - half_height - gait->hip_drop, 0.06f * gait->crouch))};
    Transform twisted = pose_joint(&skeleton.hips, vec(0, breath, 0), AXIS_UP, -7 * skeleton.swing);
    skeleton.trunk = pose_joint(&twisted, VEC_ZERO, AXIS_RIGHT, -skeleton.lean);
    skeleton.head = pose_joint(&skeleton.trunk, vec_scale(NECK, skeleton.stature), AXIS_RIGHT,
                               skeleton.lean + 0.6f * pitch);
    return skeleton;
}

/* A positive angle about x tips a hanging limb forwards. */
static float arm_angle(const Skeleton *skeleton, const Gait *gait, int side, float raised) {
    float hanging = -(float)side * 32 * skeleton->swing,
          aiming = 62 + 0.75f * skeleton->pitch + 14 * gait->recoil;
    return float_lerp(hanging, float_lerp(aiming, TUCKED_ARM, gait->tuck), raised);
}

Transform skeleton_arm(const Skeleton *skeleton, const Gait *gait, int side, bool aims) {
    float raised = aims ? 1 : gait->carry;
    Transform arm = pose_joint(&skeleton->trunk, vec_mul(SHOULDER, vec((float)side, skeleton->stature, 1)),
                               AXIS_RIGHT, arm_angle(skeleton, gait, side, raised) + skeleton->lean);
    return pose_joint(&arm, VEC_ZERO, AXIS_FACING, (float)side * (1 - raised) * (12 + 40 * gait->airborne));
}

Transform skeleton_grip(const Skeleton *skeleton, const Gait *gait) {
    Transform arm = skeleton_arm(skeleton, gait, 1, true);
    float aim = float_lerp(skeleton->pitch, gait->crouch > 0.5f ? TUCKED_AIM : -TUCKED_AIM, gait->tuck);
    Transform hand = pose_joint(&arm, vec(0, -ARM_LENGTH * skeleton_arm_scale(skeleton), 0), AXIS_RIGHT,
                                aim - arm_angle(skeleton, gait, 1, 1));
    hand.origin = vec_flush(transform_apply(&hand, vec_scale(PALM, 1 - gait->tuck)));
    return hand;
}

/* The point on the bottom of the box that is under an ankle. */
static vec3s foot_base(const Skeleton *skeleton, int side) {
    float reach = STEP_REACH * skeleton->stature;
    return vec((float)side * HIP_WIDTH, skeleton->floor, -(float)side * reach * skeleton->swing);
}

/* Two-bone IK. Thigh and shin are equally long, so the knee lies square to the middle of the line from hip to
 * ankle. */
static vec3s knee_between(vec3s hip, vec3s ankle, float bone) {
    vec3s down = vec_flush(vec_sub(ankle, hip));
    float bend = sqrtf(float_max(bone * bone - vec_length_squared(down) / 4, 0));
    return vec_along(vec_lerp(hip, ankle, 0.5f), vec_normalize(vec_cross(vec(1, 0, 0), down)),
                     float_flush(bend));
}

/* A foot lifts while it swings forwards, and in the air both trail. */
LegPose skeleton_leg(const Skeleton *skeleton, const Gait *gait, int side) {
    const Foothold *hold = &gait->footholds[side > 0];
    float lift =
        float_flush(gait->pace * (1 - gait->airborne) * float_max((float)side * trig_cos(gait->stride), 0));
    vec3s hip = vec_add(skeleton->hips.origin, vec((float)side * HIP_WIDTH, 0, 0));
    vec3s ankle = foot_base(skeleton, side);
    ankle.y += hold->height + ANKLE_HEIGHT / hold->normal.y + STEP_LIFT * skeleton->stature * lift;
    ankle = vec_along(ankle, vec(0, 0.12f, -0.2f * (float)side), gait->airborne * skeleton->stature);
    float bone = BONE_LENGTH * skeleton->stature;
    ankle = vec_add(hip, vec_clamp_length(vec_flush(vec_sub(ankle, hip)), 2 * BONE_LENGTH));
    bone = float_max(bone, vec_distance(hip, ankle) / 2);

    vec3s knee = knee_between(hip, ankle, bone), up = vec_normalize(vec_sub(knee, ankle));
    LegPose leg = {
        {basis_facing(vec_normalize(vec_cross(vec(1, 0, 0), up)), up), vec_flush(knee)},
        {basis_facing(vec_normalize(vec_cross(vec(1, 0, 0), hold->normal)), hold->normal), vec_flush(ankle)},
        bone / BONE_LENGTH};
    leg.foot = pose_joint(&leg.foot, VEC_ZERO, AXIS_RIGHT, -TOE_DIP * float_max(lift, gait->airborne));
    return leg;
}

Transform skeleton_root(const Transform *pose, const Gait *gait) {
    Basis tumble = quat_to_basis(gait->tumble);
    return (Transform){basis_compose(&pose->basis, &tumble), transform_apply(pose, gait->slip)};
}

static Gait gait_at_rest(bool is_crouched) {
    return (Gait){
        .crouch = is_crouched ? 1 : 0, .footholds = {{0, VEC_UP}, {0, VEC_UP}}, .tumble = QUAT_IDENTITY};
}

static float ease(float weight, float target, float ticks) {
    return float_flush(float_approach(weight, target, EASING * ticks));
}

static void ease_locomotion(Gait *gait, float speed, bool is_grounded, bool is_crouched, float ticks) {
    gait->pace = ease(gait->pace, float_min(speed / FULL_PACE_SPEED, 1), ticks);
    gait->airborne = ease(gait->airborne, is_grounded ? 0 : 1, ticks);
    gait->crouch = ease(gait->crouch, is_crouched ? 1 : 0, ticks);
}

static Basis facing_of(const Player *player) {
    const Basis heading = quat_to_basis(quat_from_yaw(player->yaw));
    return player_view_to_world(player, QUAT_IDENTITY, &heading);
}

PlayerAnimation animation_start(const Game *game, int player) {
    return (PlayerAnimation){.gait = gait_at_rest(game->players[player].crouched),
                             .facing = facing_of(&game->players[player]),
                             .up = game->players[player].up,
                             .foot_height = vec_dot(player_foot(game, player), game->players[player].up)};
}

/* The box comes out of a portal upright, and turns a corner at once. The model goes on as it was, and then
 * rights itself. */
static void tick_tumble(PlayerAnimation *animation, const World *world, const Player *player) {
    const Body *body = &world->bodies[player->body];
    const Basis facing = facing_of(player);
    Gait *gait = &animation->gait;
    bool has_crossed = body->crossed != OPENING_NONE && opening_is_linked(&world->openings[body->crossed]);
    if (has_crossed || vec_distance(player->up, animation->up) > 0) {
        Transform model = skeleton_root(&(Transform){animation->facing, VEC_ZERO}, gait);
        if (has_crossed)
            model = transform_compose(&(Transform){world->openings[body->crossed].through.basis, VEC_ZERO},
                                      &model);
        model = transform_relative(&(Transform){facing, VEC_ZERO}, &model);
        gait->tumble = animation->previous.tumble = quat_from_basis(&model.basis);
        gait->slip = animation->previous.slip = model.origin;
        if (!has_crossed)
            gait->slip = vec_add(
                gait->slip, basis_apply_inverse(&facing, vec_sub(body->previous_position, body->position)));
        animation->foot_height = vec_dot(body->position, player->up) - body->half_extents.y;
    }
    animation->up = player->up;
    gait->slip = vec_flush(vec_scale(gait->slip, 1 - RIGHTING_RATE));
    bool is_upright = fabsf(gait->tumble.w) > UPRIGHT_COSINE;
    gait->tumble = is_upright ? QUAT_IDENTITY : quat_nlerp(gait->tumble, QUAT_IDENTITY, RIGHTING_RATE);
    animation->facing = facing;
}

void animation_tick(PlayerAnimation *animation, const Game *game, int player) {
    const Player *state = &game->players[player];
    const Body *body = player_body(game, player);
    Gait *gait = &animation->gait;
    gait->stride = trig_wrap(gait->stride);
    animation->previous = *gait;

    float speed = vec_length(vec_reject(body->velocity, state->up));
    if (state->grounded)
        gait->stride += float_min(speed, 2 * FULL_PACE_SPEED) * TICK_SECONDS * STRIDE_DEGREES_PER_METRE;
    bool has_landed = state->grounded && gait->airborne >= 1;
    gait->landing = has_landed ? 1 : float_max(float_flush(gait->landing - 1 / LANDING_TICKS), 0);
    gait->recoil = float_max(float_flush(gait->recoil - 1 / RECOIL_TICKS), 0);
    gait->carry = ease(gait->carry, state->holding == BODY_NONE ? 0 : 1, 1);
    ease_locomotion(gait, speed, state->grounded, state->crouched, 1);
    tick_tumble(animation, &game->world, state);
}

/* Raises `best` to the ground under a part of the foot, taking the height of that plane under the ankle. */
static void probe_ground(const World *world, BodyId body, const Transform *pose, vec3s base, vec3s part,
                         Foothold *best) {
    vec3s from = transform_apply(pose, vec_add(vec_add(base, part), vec(0, PROBE_HEIGHT, 0)));
    const vec3s up = pose->basis.axis[AXIS_UP];
    Ray ray = ray_make(from, vec_negate(up), PROBE_HEIGHT + MAX_FOOT_DROP, SURFACES_STOP_BODIES,
                       1U << BODY_DYNAMIC);
    ray.ignored = body;
    ray.near_faces = &world->near_faces[body];
    RayPath path;
    ray_cast(world, &ray, &path);
    if (!path.hit || path.count > 1 || vec_dot(path.normal, up) < MIN_GROUND_COSINE)
        return;
    vec3s normal = vec_flush(basis_apply_inverse(&pose->basis, path.normal));
    float height = PROBE_HEIGHT - path.length + vec_dot(normal, part) / normal.y;
    if (height > best->height)
        *best = (Foothold){float_flush(height), normal};
}

/* Over an edge or a portal a foot stays at the bottom of the box. */
static Foothold find_foothold(const VisualContext *context, int player, const Transform *pose, vec3s base) {
    const World *world = &context->game->world;
    Foothold best = {-FLOAT_HUGE, VEC_UP};
    probe_ground(world, context->game->players[player].body, pose, base,
                 context->lod.is_coarse ? VEC_ZERO : TOE, &best);
    if (!context->lod.is_coarse)
        probe_ground(world, context->game->players[player].body, pose, base, HEEL, &best);
    return best.height < -MAX_FOOT_DROP ? (Foothold){0, VEC_UP} : best;
}

/* The box takes a stair in one tick. The model stays where it was, and follows. */
static void absorb_stair(PlayerAnimation *animation, float rise) {
    if (fabsf(rise) < MIN_STEP || fabsf(rise) > MAX_STEP)
        return;
    animation->gait.hip_drop += rise;
    for (int side = 0; side < 2; side++) {
        animation->gait.footholds[side].height -= rise;
        animation->grounds[side].height -= rise;
    }
}

/* A foot rises at once, so as never to be in a stair, and the hips sink until the lower one reaches. */
static void plant_feet(PlayerAnimation *animation, const VisualContext *context, int player,
                       const Transform *pose, const Skeleton *skeleton) {
    const Player *state = &context->game->players[player];
    Gait *gait = &animation->gait;
    float foot_height = vec_dot(player_foot(context->game, player), state->up);
    if (state->grounded && gait->airborne == 0 && player_body(context->game, player)->crossed == OPENING_NONE)
        absorb_stair(animation, foot_height - animation->foot_height);
    animation->foot_height = foot_height;

    for (int side = 0; side < 2; side++) {
        Foothold *ground = &animation->grounds[side], *hold = &gait->footholds[side];
        if (!state->grounded || ground->normal.y == 0)
            *ground = (Foothold){0, VEC_UP};
        if (state->grounded && has_ray_turn(context, (RayTurn)(TURN_LEFT_FOOT + side)))
            *ground = find_foothold(context, player, pose, foot_base(skeleton, 2 * side - 1));
        hold->height = float_flush(float_max(ground->height, hold->height - FOOT_FALL));
        hold->normal = vec_normalize(vec_lerp(hold->normal, ground->normal, 0.5f));
    }
    float low = float_min(animation->grounds[0].height, animation->grounds[1].height);
    float high = float_max(animation->grounds[0].height, animation->grounds[1].height);
    float hip_drop = float_max(-float_lerp(low, high, gait->crouch), 0);
    gait->hip_drop = fabsf(hip_drop - gait->hip_drop) < 1e-3f
                         ? hip_drop
                         : float_lerp(gait->hip_drop, hip_drop, HIP_EASING);
}

/* An opening is no wall, since the gun's portal image comes out of its partner. */
static bool has_room_for_gun(const VisualContext *context, int player, const Transform *root,
                             const Skeleton *skeleton, const Gait *gait) {
    Transform grip = skeleton_grip(skeleton, gait);
    vec3s tip = transform_apply(root, transform_apply(&grip, GUN_TIP));
    const vec3s up = context->game->players[player].up;
    vec3s from = vec_along(root->origin, up, float_max(vec_dot(vec_sub(tip, root->origin), up), 0)),
          way = vec_sub(tip, from);
    Ray ray = ray_make(from, vec_normalize(way), vec_length(way) + GUN_MARGIN, SURFACES_STOP_BODIES, 0);
    ray.ignored = context->game->players[player].body;
    RayPath path;
    ray_cast(&context->game->world, &ray, &path);
    return !path.hit || (path.face && path.face->surface == SURFACE_SKY);
}

static void tuck_gun(PlayerAnimation *animation, const VisualContext *context, int player,
                     const Transform *root, const Skeleton *skeleton) {
    if (has_ray_turn(context, TURN_GUN)) {
        Gait trial = animation->gait;
        int steps = context->lod.is_coarse ? 1 : TUCK_STEPS, step = 0;
        for (trial.tuck = 0; step < steps && !has_room_for_gun(context, player, root, skeleton, &trial);)
            trial.tuck = (float)++step / (float)steps;
        animation->needed_tuck = trial.tuck;
    }
    animation->gait.tuck = float_max(animation->needed_tuck, float_flush(animation->gait.tuck - UNTUCK_RATE));
}

void animation_fit_to_world(PlayerAnimation *animation, const VisualContext *context, int player,
                            const Skeleton *skeleton) {
    Transform pose = {animation->facing, player_body(context->game, player)->position};
    Transform root = skeleton_root(&pose, &animation->gait);
    plant_feet(animation, context, player, &pose, skeleton);
    tuck_gun(animation, context, player, &root, skeleton);
}

static float interpolate(float from, float to, float blend) {
    return float_flush(float_lerp(from, to, blend));
}

Gait animation_interpolate(const PlayerAnimation *animation, float blend) {
    const Gait *from = &animation->previous, *to = &animation->gait;
    Gait gait = {.stride = interpolate(from->stride, to->stride, blend),
                 .pace = interpolate(from->pace, to->pace, blend),
                 .airborne = interpolate(from->airborne, to->airborne, blend),
                 .crouch = interpolate(from->crouch, to->crouch, blend),
                 .carry = interpolate(from->carry, to->carry, blend),
                 .recoil = interpolate(from->recoil, to->recoil, blend),
                 .landing = interpolate(from->landing, to->landing, blend),
                 .tuck = interpolate(from->tuck, to->tuck, blend),
                 .hip_drop = interpolate(from->hip_drop, to->hip_drop, blend),
                 .tumble = quat_nlerp(from->tumble, to->tumble, blend),
                 .slip = vec_flush(vec_lerp(from->slip, to->slip, blend))};
    for (int side = 0; side < 2; side++)
        gait.footholds[side] =
            (Foothold){interpolate(from->footholds[side].height, to->footholds[side].height, blend),
                       to->footholds[side].normal};
    return gait;
}

void ghost_animation_update(GhostAnimation *animation, const VisualContext *context, const GhostPose *ghost) {
    const Game *game = context->game;
    uint32_t whole_ticks = game->tick - animation->last_tick;
    float ticks = (float)whole_ticks + context->blend - animation->last_blend;
    Gait gait = animation->gait;
    if (!animation->last_pose.is_shown || whole_ticks > MAX_GHOST_FRAME_TICKS) {
        gait = gait_at_rest(ghost->is_crouched);
    } else if (ticks > 0.01f) {
        const vec3s up = ghost_frame(ghost).axis[AXIS_UP];
        vec3s motion = vec_flush(vec_sub(ghost->foot, animation->last_pose.foot));
        vec3s ankle = vec_along(ghost->foot, up, 0.05f), down = vec_scale(up, -GHOST_GROUND_REACH);
        float speed =
            float_min(vec_length(vec_reject(motion, up)) / (ticks * TICK_SECONDS), 2 * FULL_PACE_SPEED);
        bool is_grounded = fabsf(vec_dot(motion, up)) < 1e-3f ||
                           level_raycast(game->level, ankle, down, SURFACES_STOP_BODIES).face;
        gait.stride = trig_wrap(gait.stride + speed * ticks * TICK_SECONDS * STRIDE_DEGREES_PER_METRE);
        ease_locomotion(&gait, speed, is_grounded, ghost->is_crouched, ticks);
    }
    *animation = (GhostAnimation){gait, *ghost, game->tick, context->blend};
}
