/* The visuals of buttons, switches, droppers, launchers, gel pipes, pellets, pellet guns and sockets. */
#include "scene/entities/entity_visual.h"
#include "scene/visuals/particles.h"

#define BUTTON_TRAVEL 0.075f
#define SWITCH_TRAVEL 0.07f

#define DROPPER_TOP 1.1f
#define DROPPER_WAIST 0.42f

#define PLATE_HINGE vec(0, 0, -0.6f)
#define PLATE_SPRING_DEGREES 40.0f
#define TARGET_LIFT 0.015f
#define COLOR_TARGET ((Color){0.08f, 0.66f, 0.64f, 0.85f})

#define JAR_LENGTH 0.95f
#define JAR_WAIST vec(0, 0, -0.5f)

#define BARREL_RECOIL 0.14f
#define PELLET_FADING_TICKS 180.0f
#define PELLET_MIN_ENERGY 0.15f
#define PELLET_HALO_RADIUS 0.75f
#define PELLET_TURN_TICKS 60
#define PELLET_WAKE_TICKS 4U

#define CLAW_COUNT 3
#define CLAW_HINGE vec(0.4f, 0, 0.12f)
#define OPEN_CLAW_DEGREES 34.0f
#define SOCKET_SEAT vec(0, 0, 0.32f)

/* Adds a fixed part, and one that is moved `travel` out from the surface. */
static void add_pressable(const EntityDrawContext *draw, MeshId base, MeshId cap, float travel) {
    Transform pose = entity_stance(draw->def);
    part_add(draw, base, pose);
    pose.origin = vec_along(pose.origin, draw->def->mount, travel);
    part_add(draw, cap, pose);
}

static void add_button(const EntityDrawContext *draw) {
    add_pressable(draw, MESH_BUTTON_BASE, MESH_BUTTON_CAP, BUTTON_TRAVEL * (1 - draw->activation));
}

const EntityVisualClass floor_button_visual = {.add = add_button,
                                               .is_on = entity_signal_is_on,
                                               .pictogram = PICTOGRAM_BUTTON,
                                               .height = 2 * BUTTON_HEIGHT};

static void add_switch(const EntityDrawContext *draw) {
    add_pressable(draw, MESH_SWITCH_POST, MESH_SWITCH_KNOB, -SWITCH_TRAVEL * draw->activation);
}

const EntityVisualClass switch_visual = {.add = add_switch,
                                         .is_on = entity_signal_is_on,
                                         .pictogram = PICTOGRAM_SWITCH,
                                         .height = SWITCH_HEIGHT,
                                         .snaps_on = true};

static void add_dropper(const EntityDrawContext *draw) {
    part_add(draw, MESH_DROPPER, pose_upright(draw->def->at));
    part_add_chain(draw, DROPPER_TOP, 4);
    if (draw->visual->clearance <= 0)
        part_add_rotor(draw, vec_along(draw->def->at, VEC_UP, DROPPER_WAIST), 1);
}

const EntityVisualClass dropper_visual = {.add = add_dropper, .pictogram = PICTOGRAM_DROPPER};

/* The way to a launcher's target, along a surface. A flight that is square to it gives uphill, or north. */
static vec3s heading_on(const EntityDef *launcher, vec3s normal) {
    vec3s way = vec_normalize(vec_flush(vec_reject(vec_sub(launcher->target, launcher->at), normal)));
    return basis_facing(normal, way).axis[AXIS_UP];
}

static void add_launcher(const EntityDrawContext *draw) {
    const EntityDef *def = draw->def;
    Transform pose = {basis_facing(vec_negate(heading_on(def, def->mount)), def->mount), def->at};
    float recoil = entity_recoil(draw);
    part_add(draw, MESH_LAUNCHER, pose);
    part_add_colored(draw, MESH_LAUNCHER_PLATE,
                     pose_joint(&pose, PLATE_HINGE, AXIS_RIGHT, -PLATE_SPRING_DEGREES * recoil * recoil),
                     color_mix(entity_lamp_color(draw, COLOR_SIGNAL_OFF), COLOR_SIGNAL_ON, recoil));
    Transform target = {basis_facing(def->target_normal, heading_on(def, def->target_normal)),
                        vec_along(def->target, def->target_normal, TARGET_LIFT)};
    part_add_translucent(draw, MESH_LAUNCHER_MARK, target, color_mix(COLOR_TARGET, COLOR_SIGNAL_ON, recoil),
                         vec_splat(1), COLOR_TARGET.alpha);
}

const EntityVisualClass launcher_visual = {
    .add = add_launcher, .pictogram = PICTOGRAM_LAUNCHER, .height = BUTTON_HEIGHT, .is_unbounded = true};

/* The studs tell the gel by their shape. The jar shows only where there is room for it behind the spout. */
static void add_gel_pipe(const EntityDrawContext *draw) {
    static const MeshId studs[GEL_COUNT] = {[GEL_BOUNCE] = MESH_PIPE_BEADS,
                                            [GEL_SPEED] = MESH_PIPE_DARTS,
                                            [GEL_WHITE] = MESH_PIPE_TILES,
                                            [GEL_STICKY] = MESH_PIPE_COMBS};
    Transform pose = part_add_housing(draw, MESH_PIPE_SPOUT, COLOR_WHITE, BACK_CLOSED);
    if (draw->def->gel != GEL_WATER)
        part_add(draw, studs[draw->def->gel], pose);
    if (draw->visual->clearance < JAR_LENGTH)
        return;
    part_add(draw, MESH_PIPE_JAR, pose);
    if (vec_length_squared(draw->visual->strut) == 0)
        part_add_rotor(draw, transform_apply(&pose, JAR_WAIST), 1);
}

const EntityVisualClass gel_pipe_visual = {.add = add_gel_pipe};

/* 1 for most of a pellet's life, and then less and less. */
static float pellet_energy(const VisualContext *context, const Projectile *pellet) {
    float life = (float)int_max(pellet_life_ticks(&context->game->level->entities[pellet->source]), 1);
    float left =
        float_clamp((life - (float)pellet->age_ticks) / float_min(PELLET_FADING_TICKS, life / 2), 0, 1);
    return float_lerp(PELLET_MIN_ENERGY, 1, left);
}

/* A pellet dims, cools to red and shrinks as its energy goes. */
static void add_pellet_at(const VisualContext *context, vec3s at, float energy) {
    Transform pose = pose_upright(at);
    pose = pose_joint(&pose, VEC_ZERO, AXIS_UP, context_phase(context, PELLET_TURN_TICKS));
    pose = pose_joint(&pose, VEC_ZERO, AXIS_RIGHT, 35);
    RenderItem core = item_model(context, MESH_PELLET, &pose, LIGHT_FULL_BRIGHT,
                                 color_mix(COLOR_ALARM, COLOR_WHITE, energy));
    item_scale(&core, vec_splat(float_lerp(0.5f, 1, energy)));
    render_list_add(context->list, &core);
    context_add_sprite(context, PATTERN_GLOW, at, PELLET_HALO_RADIUS * float_lerp(0.4f, 1, energy),
                       color_fade(color_mix(COLOR_ALARM, COLOR_PELLET, 0.55f * energy), energy));
}

static void add_pellet(const VisualContext *context, const Projectile *pellet) {
    add_pellet_at(context, pellet->position, pellet_energy(context, pellet));
}

static void emit_pellet_wake(const VisualContext *context, const Entity *gun) {
    static const SparkBurst wake = {1, 0.15f, 0.2f, 0, 0, 0.11f, 30};
    const Projectile *pellet = gun->projectiles;
    if (context->game->tick % PELLET_WAKE_TICKS == 0 && pellet->present)
        particles_emit_sparks(context, &wake, pellet->position, VEC_ZERO,
                              color_fade(COLOR_PELLET, pellet_energy(context, pellet)));
}

static void add_pellet_gun(const EntityDrawContext *draw) {
    float recoil = entity_recoil(draw);
    Color color = color_mix(entity_lamp_color(draw, COLOR_PELLET), COLOR_WHITE, recoil);
    Transform pose = part_add_housing(draw, MESH_PELLET_GUN, color, BACK_OPEN);
    pose.origin = transform_apply(&pose, vec(0, 0, -BARREL_RECOIL * recoil));
    part_add_colored(draw, MESH_PELLET_BARREL, pose, color);
}

const EntityVisualClass pellet_gun_visual = {.add = add_pellet_gun,
                                             .add_projectile = add_pellet,
                                             .emit = emit_pellet_wake,
                                             .pictogram = PICTOGRAM_PELLET,
                                             .is_unbounded = true};

static void add_socket(const EntityDrawContext *draw) {
    Transform pose = part_add_housing(draw, MESH_SOCKET, entity_signal_color(draw), BACK_OPEN);
    for (int claw = 0; claw < CLAW_COUNT; claw++) {
        Transform arm = pose_joint(&pose, VEC_ZERO, AXIS_FACING, 90 + 360.0f * (float)claw / CLAW_COUNT);
        part_add(draw, MESH_SOCKET_CLAW,
                 pose_joint(&arm, CLAW_HINGE, AXIS_UP, OPEN_CLAW_DEGREES * (1 - draw->activation)));
    }
    if (draw->entity->on)
        add_pellet_at(draw->context, transform_apply(&pose, SOCKET_SEAT), 1);
}

const EntityVisualClass pellet_socket_visual = {.add = add_socket, .is_on = entity_signal_is_on};
