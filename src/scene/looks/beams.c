/* Lasers, light bridges, tractor beams, a turret's sight, and pellets. All are light: they hide nothing. */
#include "base/trig.h"
#include "scene/looks/state.h"

#define LASER_HALF_WIDTH 0.055f
#define SPARK_LIFT 0.06f
#define SPARK_RADIUS 0.26f
#define FLICKER_TICKS 7

#define BRIDGE_OPACITY 0.5f
#define RAIL_HALF_WIDTH 0.03f

#define SLEEVE_OPACITY 0.32f
#define FLOW_SPACING 3.0f /* between arrows; with FLOW_TICKS, they keep pace with what is carried */
#define FLOW_TICKS 30
#define MOST_COLLARS 12 /* on one piece */

#define SIGHT_HALF_WIDTH 0.008f
#define AIM_HALF_WIDTH 0.014f
#define TRACER_HALF_WIDTH 0.035f

#define PELLET_FADING_TICKS 180.0f
#define SPENT_PELLET 0.15f /* the vigour that it has left at its end */
#define PELLET_HALO 0.75f
#define PELLET_TURN_TICKS 60

/* What is drawn of a piece: its middle, with z along it, and half its length. */
typedef struct Run {
    Transform pose;
    float half_length;
    float start; /* how far along the whole beam it begins */
} Run;

float beam_radius(EntityType type) {
    if (type == ENTITY_BRIDGE)
        return BRIDGE_HALF_WIDTH + RAIL_HALF_WIDTH;
    return type == ENTITY_TRACTOR ? TRACTOR_RADIUS : LASER_HALF_WIDTH;
}

Color tractor_color(const Looks *looks, const Entity *tractor) {
    return tractor->reversed ? looks->hues->pulling : looks->hues->pushing;
}

/* A flat thing's pose, with y along the run and z up. */
static Transform deck_pose(const Run *run, float aside) {
    const vec3s *axis = run->pose.basis.axis;
    return (Transform){{{vec_negate(axis[AXIS_RIGHT]), axis[AXIS_FACING], axis[AXIS_UP]}},
                       vec_along(run->pose.origin, axis[AXIS_RIGHT], aside)};
}

static void add_strip(ThingList *things, ThingKind kind, Pattern pattern, const Run *run, float aside,
                      float half_width, Color color) {
    Transform pose = deck_pose(run, aside);
    Thing thing = sheet_thing(pattern, &pose, vec(half_width, run->half_length, 0), color);
    thing.kind = kind;
    thing.phase = run->start;
    things_add(things, &thing);
}

static void add_ray(ThingList *things, Pattern pattern, const Run *run, float half_width, Color color) {
    add_strip(things, THING_RAY, pattern, run, 0, half_width, color);
}

/* The rails keep it in sight from the side, where the deck is edge on. */
static void add_bridge(const Run *run, ThingList *things) {
    add_strip(things, THING_SHEET, PATTERN_BRIDGE, run, 0, BRIDGE_HALF_WIDTH,
              color_fade(COLOR_BRIDGE, BRIDGE_OPACITY));
    int first = things->count;
    for (int side = -1; side <= 1; side += 2)
        add_strip(things, THING_RAY, PATTERN_RAY, run, (float)side * BRIDGE_HALF_WIDTH, RAIL_HALF_WIDTH,
                  COLOR_BRIDGE);
    things_mark_as_trim(things, first);
}

static Thing light_model(const Looks *looks, MeshId mesh, const Transform *pose, Color color) {
    Thing thing = model_thing(looks, mesh, pose, (Shine){.light = vec_splat(1)}, color);
    thing.tint.alpha = color.alpha;
    thing.translucent = true;
    return thing;
}

/* What a backend without shaders shows of the flow. `phase` is that of the pose's end at -z. */
static void add_collars(const Looks *looks, const Transform *pose, float half_length, float phase,
                        Color color, ThingList *things) {
    float first = FLOW_SPACING * ceilf(phase / FLOW_SPACING) - phase;
    int count = (int)floorf((2 * half_length - first) / FLOW_SPACING) + 1;
    int stride = count / MOST_COLLARS + 1;
    for (int i = 0; i < count; i += stride) {
        float along = first + FLOW_SPACING * (float)i - half_length;
        Transform place = {pose->basis, transform_apply(pose, vec(0, 0, along))};
        Thing collar = light_model(looks, MESH_TRACTOR_ARROWS, &place, color_fade(color, 0.85f));
        collar.is_scenery = true;
        things_add(things, &collar);
    }
}

/* The tube's z is the way that it carries, so a reversed one is turned about. */
static void add_tractor(const Looks *looks, const Entity *tractor, const Run *run, float blend,
                        ThingList *things) {
    Transform pose = tractor->reversed ? pose_joint(&run->pose, VEC_ZERO, AXIS_UP, 180) : run->pose;
    float upstream = tractor->reversed ? -run->start - 2 * run->half_length : run->start;
    float phase = upstream - FLOW_SPACING * looks_cycle(looks, FLOW_TICKS, blend) / 360;
    Color color = tractor_color(looks, tractor);
    Thing tube = looks->low_detail
                     ? light_model(looks, MESH_TRACTOR_SLEEVE, &pose, color_fade(color, SLEEVE_OPACITY))
                     : light_model(looks, MESH_TRACTOR_TUBE, &pose, color);
    tube.index = looks->low_detail ? COAT_NONE : COAT_FLOW;
    tube.scale = vec(TRACTOR_RADIUS, TRACTOR_RADIUS, run->half_length);
    tube.radius = vec_length(tube.scale);
    tube.phase = phase;
    things_add(things, &tube);
    if (looks->low_detail)
        add_collars(looks, &pose, run->half_length, phase, color, things);
}

/* Dotted while it watches, whole once it has seen someone, and streaked with what it shoots. */
static void add_sight(const Entity *turret, const Run *run, ThingList *things) {
    if (turret->mood != TURRET_WARNING && turret->mood != TURRET_FIRING) {
        add_ray(things, PATTERN_DOTS, run, SIGHT_HALF_WIDTH, color_fade(COLOR_ALARM, 0.7f));
        return;
    }
    add_ray(things, PATTERN_RAY, run, AIM_HALF_WIDTH, COLOR_ALARM);
    if (turret->mood == TURRET_FIRING)
        add_ray(things, PATTERN_TRACER, run, TRACER_HALF_WIDTH, COLOR_PELLET);
}

void looks_add_beam(Looks *looks, EntityId id, const BeamPiece *piece, float start, float blend,
                    ThingList *things) {
    const Entity *entity = &looks->game->entities[id];
    vec3s along = vec_sub(piece->to, piece->from);
    Run run = {{basis_facing(vec_normalize(along), piece->up), vec_lerp(piece->from, piece->to, 0.5f)},
               vec_length(along) / 2,
               start};
    switch (looks->game->level->entities[id].type) {
    case ENTITY_BRIDGE:
        add_bridge(&run, things);
        break;
    case ENTITY_TRACTOR:
        add_tractor(looks, entity, &run, blend, things);
        break;
    case ENTITY_TURRET:
        add_sight(entity, &run, things);
        break;
    default:
        add_ray(things, PATTERN_RAY, &run, LASER_HALF_WIDTH, looks->hues->laser);
        break;
    }
}

void laser_add_spark(const Looks *looks, const Beam *beam, float blend, ThingList *things) {
    if (beam->count == 0 || !beam->hit)
        return;
    vec3s end = beam->pieces[beam->count - 1].to;
    float radius = SPARK_RADIUS * (1 + 0.2f * trig_sin(looks_cycle(looks, FLICKER_TICKS, blend)));
    if (!looks->low_detail)
        add_sprite(things, PATTERN_GLOW, vec_along(end, beam->normal, 3 * SPARK_LIFT), 1.5f * radius,
                   color_fade(looks->hues->laser, 0.8f));
    add_sprite(things, PATTERN_SPARK, vec_along(end, beam->normal, 2 * SPARK_LIFT),
               looks->low_detail ? radius / 2 : radius, color_mix(looks->hues->laser, COLOR_PELLET, 0.6f));
}

float pellet_vigour(const Mote *pellet) {
    float left = float_clamp((float)(PELLET_LIFE_TICKS - pellet->age_ticks) / PELLET_FADING_TICKS, 0, 1);
    return float_lerp(SPENT_PELLET, 1, left);
}

/* It dims, cools to red and shrinks as its vigour goes. */
void pellet_add(const Looks *looks, vec3s at, float vigour, float blend, ThingList *things) {
    float turn = looks_cycle(looks, PELLET_TURN_TICKS, blend);
    Transform pose = pose_joint(&(Transform){BASIS_IDENTITY, at}, VEC_ZERO, AXIS_UP, turn);
    pose = pose_joint(&pose, VEC_ZERO, AXIS_RIGHT, 35);
    Thing core = light_model(looks, MESH_PELLET, &pose, color_mix(COLOR_ALARM, COLOR_WHITE, vigour));
    thing_scale(&core, vec_splat(float_lerp(0.5f, 1, vigour)));
    core.translucent = false;
    things_add(things, &core);
    add_sprite(things, PATTERN_GLOW, at, PELLET_HALO * float_lerp(0.4f, 1, vigour),
               color_fade(color_mix(COLOR_ALARM, COLOR_PELLET, 0.55f * vigour), vigour));
}

void looks_add_pellet(Looks *looks, const Mote *pellet, float blend, ThingList *things) {
    pellet_add(looks, pellet->position, pellet_vigour(pellet), blend, things);
}
