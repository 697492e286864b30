/* The gun, in the keeper's hand and before the player's eye. */
#include "base/trig.h"
#include "scene/looks/state.h"

/* From the eye. The gun is turned a little inwards, towards the crosshair. */
#define GRIP vec(0.46f, -0.32f, -0.94f)
#define GRIP_YAW 6.0f
#define GRIP_PITCH 6.0f
#define MUZZLE vec(0, 0, -0.36f)

#define KICK_BACK 0.07f
#define KICK_DEGREES 7.0f
#define RING_TRAVEL 0.035f
#define BOB 0.01f
#define LANDING_DIP 0.025f
#define CARRYING_DIP 0.03f
#define STOWING_DIP 0.4f /* out of a small picture, which the cube fills enough */
#define COLOR_UNFIRED ((Color){0.80f, 0.97f, 0.95f, 1})

static Shine shine_of(const Looks *looks, int player) {
    const Footing *footing = &looks->footings[looks->game->players[player].body];
    return footing->is_known ? footing->shine : shine_at(looks, player_body(looks->game, player)->position);
}

static Color gun_color(const Looks *looks, int player) {
    if (!looks->keepers[player].has_fired)
        return COLOR_UNFIRED;
    return looks->hues->portals[portal_id(player, looks->game->players[player].last_fired)];
}

void gun_add(const Looks *looks, int player, const Transform *grip, Gait gait, ThingList *things) {
    Shine shine = shine_of(looks, player);
    Color color =
        color_mix(gun_color(looks, player), COLOR_WHITE, 0.1f + 0.6f * float_max(2 * gait.kick - 1, 0));
    float reach = RING_TRAVEL * float_max(gait.carry, gait.kick);
    Transform ring =
        pose_joint(grip, vec(0, 0, -reach), AXIS_FACING, 45 * gait.carry + 90 * gait.kick * gait.kick);
    add_model(looks, things, MESH_GUN, grip, shine, color);
    add_model(looks, things, MESH_GUN_RING, &ring, shine, color);
}

void looks_add_hand(Looks *looks, int player, const Transform *camera, float blend, ThingList *things) {
    const Player *state = &looks->game->players[player];
    if (state->gun == GUN_NONE || !state->alive)
        return;
    Gait gait = keeper_gait(&looks->keepers[player], blend);
    if (looks->low_detail && gait.carry >= 1)
        return;
    float dip = looks->low_detail ? STOWING_DIP : CARRYING_DIP;
    float bob = BOB * gait.pace * (1 - gait.airborne), kick = gait.kick * gait.kick;
    vec3s shift = vec(bob * trig_sin(gait.stride),
                      bob * trig_cos(2 * gait.stride) / 2 - LANDING_DIP * trig_sin(180 * gait.landing) -
                          dip * gait.carry,
                      KICK_BACK * kick);
    Transform turned = pose_joint(camera, vec_add(GRIP, vec_flush(shift)), AXIS_UP, GRIP_YAW);
    Transform grip = pose_joint(&turned, VEC_ZERO, AXIS_RIGHT, GRIP_PITCH + KICK_DEGREES * kick);
    gun_add(looks, player, &grip, gait, things);
    add_model(looks, things, MESH_GUN_SLEEVE, &grip, shine_of(looks, player), keeper_dye(player));
    if (kick > 0.1f)
        add_sprite(things, PATTERN_GLOW, transform_apply(&grip, MUZZLE), 0.2f * kick,
                   color_fade(gun_color(looks, player), kick));
}
