/* The hooded keeper: rigid parts, posed from a few eased quantities. Angles about x tip a hanging part
 * forwards. */
#include "base/trig.h"
#include "scene/looks/state.h"

#define WALKING_PACE 4.4f
#define STRIDE_DEGREES_PER_METRE 150.0f
#define EASING 0.16f /* of the whole range, each tick */
#define KICK_TICKS 16.0f
#define LANDING_TICKS 18.0f
#define BREATH_TICKS 200
#define FLUTTER_TICKS 26

#define HIP_HEIGHT 0.8f
#define CROUCHED_HIP_HEIGHT 0.24f
#define CROUCHED_LEAN 28.0f
#define CROUCHED_STATURE 0.62f /* of the trunk */
#define HIP vec(0.1f, 0, 0)
#define SHOULDER vec(0.23f, 0.48f, 0)
#define NECK vec(0, 0.62f, 0)
#define SCARF_KNOT vec(0.08f, 0.6f, 0.2f)
#define HAND vec(0, -0.5f, 0)
#define SCARF_LINK 0.19f

void keeper_tick(Looks *looks, int player) {
    const Player *state = &looks->game->players[player];
    Keeper *keeper = &looks->keepers[player];
    Gait *gait = &keeper->gait;
    float speed = vec_length(vec_level(player_body(looks->game, player)->velocity));
    gait->stride = trig_wrap(gait->stride);
    keeper->previous = *gait;
    if (state->grounded)
        gait->stride += float_min(speed, 2 * WALKING_PACE) * TICK_SECONDS * STRIDE_DEGREES_PER_METRE;
    gait->landing = state->grounded && gait->airborne >= 1
                        ? 1
                        : float_max(float_flush(gait->landing - 1 / LANDING_TICKS), 0);
    gait->kick = float_max(float_flush(gait->kick - 1 / KICK_TICKS), 0);
    gait->pace = float_flush(float_approach(gait->pace, float_min(speed / WALKING_PACE, 1), EASING));
    gait->airborne = float_flush(float_approach(gait->airborne, state->grounded ? 0 : 1, EASING));
    gait->crouch = float_flush(float_approach(gait->crouch, state->crouched ? 1 : 0, EASING));
    gait->carry = float_flush(float_approach(gait->carry, state->holding == BODY_NONE ? 0 : 1, EASING));
}

Gait keeper_gait(const Keeper *keeper, float blend) {
    const Gait *from = &keeper->previous, *to = &keeper->gait;
    return (Gait){float_lerp(from->stride, to->stride, blend),
                  float_flush(float_lerp(from->pace, to->pace, blend)),
                  float_flush(float_lerp(from->airborne, to->airborne, blend)),
                  float_flush(float_lerp(from->crouch, to->crouch, blend)),
                  float_flush(float_lerp(from->carry, to->carry, blend)),
                  float_flush(float_lerp(from->kick, to->kick, blend)),
                  float_flush(float_lerp(from->landing, to->landing, blend))};
}

Color keeper_dye(int player) {
    return player == 0 ? (Color){0.24f, 0.36f, 0.70f, 1} : (Color){0.30f, 0.56f, 0.32f, 1};
}

typedef struct Puppet {
    const Looks *looks;
    int player;
    Gait gait;
    float swing; /* of the right leg, from -1 to 1 */
    float lean;  /* of the trunk, forwards */
    float stature;
    float blend;
    Shine shine;
    ThingList *things;
} Puppet;

static void add_part(const Puppet *puppet, MeshId mesh, const Transform *pose) {
    add_model(puppet->looks, puppet->things, mesh, pose, puppet->shine, keeper_dye(puppet->player));
}

static void add_legs(const Puppet *puppet, const Transform *hips, float height) {
    for (int side = -1; side <= 1; side += 2) {
        float angle =
            (float)side * (30 * puppet->swing + 22 * puppet->gait.airborne) + 8 * puppet->gait.airborne;
        Transform pose = pose_joint(hips, vec_scale(HIP, (float)side), AXIS_RIGHT, angle);
        Thing leg = model_thing(puppet->looks, MESH_KEEPER_LEG, &pose, puppet->shine, COLOR_WHITE);
        leg.scale.y = height / HIP_HEIGHT * (1 - 0.15f * puppet->gait.airborne);
        things_add(puppet->things, &leg);
    }
}

static void add_arms(const Puppet *puppet, const Transform *trunk, float pitch) {
    bool has_gun = puppet->looks->game->players[puppet->player].gun != GUN_NONE;
    const Gait *gait = &puppet->gait;
    for (int side = -1; side <= 1; side += 2) {
        bool aims = has_gun && side > 0;
        float raised = aims ? 1 : gait->carry;
        float hanging = -(float)side * 32 * puppet->swing, aiming = 62 + 0.75f * pitch + 14 * gait->kick;
        float angle = float_lerp(hanging, aiming, raised);
        Transform arm = pose_joint(trunk, vec_mul(SHOULDER, vec((float)side, puppet->stature, 1)), AXIS_RIGHT,
                                   angle + puppet->lean);
        float spread = (float)side * (1 - raised) * (12 + 40 * gait->airborne);
        arm = pose_joint(&arm, VEC_ZERO, AXIS_FACING, spread);
        add_part(puppet, MESH_KEEPER_ARM, &arm);
        if (aims) {
            Transform hand = pose_joint(&arm, HAND, AXIS_RIGHT, pitch - angle);
            hand.origin = transform_apply(&hand, vec(0, 0.11f, -0.02f));
            gun_add(puppet->looks, puppet->player, &hand, *gait, puppet->things);
        }
    }
}

/* The faster the keeper goes, the higher it streams and the more it flutters. */
static void add_scarf(const Puppet *puppet, const Transform *trunk) {
    float wind = float_max(puppet->gait.pace, puppet->gait.airborne);
    float flutter = looks_cycle(puppet->looks, FLUTTER_TICKS, puppet->blend),
          sway = looks_cycle(puppet->looks, BREATH_TICKS, puppet->blend);
    Transform link =
        pose_joint(trunk, vec_mul(SCARF_KNOT, vec(1, puppet->stature, 1)), AXIS_RIGHT, -22 - 44 * wind);
    for (int i = 0; i < (puppet->looks->low_detail ? 2 : 4); i++) {
        add_part(puppet, MESH_KEEPER_SCARF, &link);
        float wave = float_lerp((i == 0 ? 14.0f : 1.0f) + 4 * trig_sin(sway - 50 * (float)i),
                                24 * trig_sin(flutter - 80 * (float)i), wind);
        link = pose_joint(&link, vec(0, -SCARF_LINK, 0), AXIS_RIGHT, wave);
    }
}

void keeper_add(const Looks *looks, int player, const Transform *pose, float pitch, float blend,
                ThingList *things) {
    Gait gait = keeper_gait(&looks->keepers[player], blend);
    float walking = gait.pace * (1 - gait.airborne);
    Puppet puppet = {.looks = looks,
                     .player = player,
                     .gait = gait,
                     .swing = float_flush(walking * trig_sin(gait.stride)),
                     .lean = CROUCHED_LEAN * gait.crouch + 6 * gait.pace - 0.1f * pitch,
                     .stature = float_lerp(1, CROUCHED_STATURE, gait.crouch),
                     .blend = blend,
                     .shine = looks->footings[looks->game->players[player].body].shine,
                     .things = things};

    float breath = 0.008f * trig_sin(looks_cycle(looks, BREATH_TICKS, blend));
    float height = float_lerp(HIP_HEIGHT - 0.07f * fabsf(puppet.swing) - 0.12f * gait.landing,
                              CROUCHED_HIP_HEIGHT, gait.crouch);
    Transform hips = {
        pose->basis,
        transform_apply(pose, vec(0, height - player_body(looks->game, player)->half.y, 0.1f * gait.crouch))};
    Transform twisted = pose_joint(&hips, vec(0, breath, 0), AXIS_UP, -7 * puppet.swing);
    Transform trunk = pose_joint(&twisted, VEC_ZERO, AXIS_RIGHT, -puppet.lean);
    Transform head =
        pose_joint(&trunk, vec_scale(NECK, puppet.stature), AXIS_RIGHT, puppet.lean + 0.6f * pitch);

    Thing robe = model_thing(looks, MESH_KEEPER_BODY, &trunk, puppet.shine, keeper_dye(player));
    robe.scale.y = puppet.stature;
    things_add(things, &robe);
    add_part(&puppet, MESH_KEEPER_HEAD, &head);
    add_legs(&puppet, &hips, height);
    add_arms(&puppet, &trunk, pitch);
    add_scarf(&puppet, &trunk);
}
