/* The turret. Its eyes and wings tell its mood, so colour need not. */
#include "base/trig.h"
#include "scene/looks/state.h"

#define NECK vec(0, TURRET_EYE_HEIGHT - TURRET_HEIGHT / 2, 0)
#define SHOULDER vec(0.2f, 0.12f, 0)
#define MUZZLE vec(0, -0.18f, -0.26f) /* from the shoulder */

#define SPREAD_DEGREES 105.0f
#define FLAP_DEGREES 28.0f
#define FLAP_TICKS 16
#define MOST_HEAD_TURN 80.0f
#define SLUMP_DEGREES 24.0f

#define COLOR_WHITE_HOT ((Color){1.00f, 0.80f, 0.35f, 1})
#define HOTTEST_GLOW 0.9f
#define FLASH_RADIUS 0.34f
#define FLASH_BREVITY 4.0f /* it lasts one part in so many of the kick */

#define BLINK_EVERY_TICKS 230U
#define BLINK_TICKS 8U

typedef struct Bearing {
    float lids;  /* 1 is wide open */
    float wings; /* degrees out from its sides */
    float turn, nod;
    Color eyes;
} Bearing;

/* Degrees to the left that its line of sight lies. */
static float head_turn(const Beam *sight, const Transform *pose) {
    if (!sight || sight->count == 0)
        return 0;
    vec3s way = basis_unapply(&pose->basis, vec_sub(sight->pieces[0].to, sight->pieces[0].from));
    if (vec_length(vec_level(way)) < 0.01f)
        return 0;
    return float_clamp(-trig_wrap(angles_towards(way).yaw), -MOST_HEAD_TURN, MOST_HEAD_TURN);
}

static Bearing bearing_of(const Looks *looks, EntityId id, const Transform *pose, float blend) {
    const Entity *turret = &looks->game->entities[id];
    float alarm = fixture_level(&looks->fixtures[id], blend);
    float beat = trig_sin(looks_cycle(looks, FLAP_TICKS, blend));
    if (turret->mood == TURRET_DEAD)
        return (Bearing){0.12f, SPREAD_DEGREES * alarm + 12, 20, -SLUMP_DEGREES, {0.6f, 0.62f, 0.68f, 1}};
    if (turret->mood == TURRET_HELD)
        return (Bearing){1, FLAP_DEGREES * (1.5f + beat), 25 * trig_sin(looks_cycle(looks, 70, blend)), 0,
                         COLOR_SIGNAL_OFF};
    bool blinks = (looks->game->tick + 61 * (uint32_t)id + BLINK_TICKS) % BLINK_EVERY_TICKS < BLINK_TICKS;
    return (Bearing){float_lerp(blinks ? 0.12f : 0.62f, 1, alarm),
                     (SPREAD_DEGREES + (turret->mood == TURRET_WARNING ? 6 * beat : 0)) * alarm,
                     head_turn(turret->beam, pose), 0, color_mix(COLOR_PELLET, COLOR_ALARM, alarm)};
}

static void add_wings(const Looks *looks, const Transform *pose, Shine shine, float degrees, float flash,
                      ThingList *things) {
    for (int side = -1; side <= 1; side += 2) {
        Transform wing =
            pose_joint(pose, vec_mul(SHOULDER, vec((float)side, 1, 1)), AXIS_FACING, (float)side * degrees);
        add_model(looks, things, side > 0 ? MESH_OWL_RIGHT_WING : MESH_OWL_LEFT_WING, &wing, shine,
                  COLOR_WHITE);
        if (flash > 0)
            add_sprite(things, PATTERN_SPARK, transform_apply(&wing, MUZZLE), FLASH_RADIUS * sqrtf(flash),
                       COLOR_ALARM);
    }
}

/* In a laser it glows more and more, until it bursts. */
static void add_heat(const Looks *looks, float heat, vec3s centre, int first, ThingList *things) {
    for (Thing *part = things->items + first; part < things->items + things->count; part++) {
        part->accent = color_mix(looks->hues->laser, COLOR_WHITE_HOT, heat * heat);
        part->glow = HOTTEST_GLOW * sqrtf(heat);
    }
    if (!looks->low_detail)
        add_sprite(things, PATTERN_GLOW, centre, 0.5f + 0.6f * heat, color_fade(COLOR_ALARM, heat));
}

void owl_add(const Looks *looks, EntityId id, const Transform *pose, Shine shine, float blend,
             ThingList *things) {
    const Entity *turret = &looks->game->entities[id];
    Bearing bearing = bearing_of(looks, id, pose, blend);
    Transform head = pose_joint(pose, NECK, AXIS_UP, bearing.turn);
    head = pose_joint(&head, VEC_ZERO, AXIS_RIGHT, bearing.nod);
    Thing eyes = model_thing(looks, MESH_OWL_EYES, &head, shine, bearing.eyes);
    eyes.scale.y = bearing.lids;

    int first = things->count;
    add_model(looks, things, MESH_OWL_BODY, pose, shine, bearing.eyes);
    add_model(looks, things, MESH_OWL_HEAD, &head, shine, bearing.eyes);
    things_add(things, &eyes);
    add_wings(looks, pose, shine, bearing.wings,
              1 - FLASH_BREVITY * (1 - fixture_kick(&looks->fixtures[id], blend)), things);
    if (turret->heat_ticks > 0)
        add_heat(looks, float_min((float)turret->heat_ticks / TURRET_BURN_TICKS, 1), pose->origin, first,
                 things);
}
