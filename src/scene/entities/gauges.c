/* Gauges: the round plaques on which logic shows its state. An emblem says which gate it is, and is gold
 * while the gate is on. Round it, a lamp stands for each input or each count, or a hand shows the time that
 * is left. */
#include "game/signals.h"
#include "scene/entities/entity_visual.h"

/* More lamps than this do not fit, and a hand shows their share instead. */
#define MAX_LAMPS 12
#define LAMP_SPACING_DEGREES 40.0f
#define LEVER_DEGREES 50.0f

#define COLOR_DARK_LAMP ((Color){0.16f, 0.24f, 0.32f, 1})

/* The gauge's pose, turned clockwise from twelve o'clock. */
static Transform pose_at_bearing(const EntityDrawContext *draw, float degrees) {
    Transform pose = entity_pose(draw->def);
    return pose_joint(&pose, VEC_ZERO, AXIS_FACING, -degrees);
}

static void add_face(const EntityDrawContext *draw, MeshId emblem) {
    part_add(draw, MESH_GAUGE, entity_pose(draw->def));
    part_add(draw, emblem, entity_pose(draw->def));
}

/* A few lamps make an arch, which reads from left to right. Many make a ring. */
static void add_lamp(const EntityDrawContext *draw, int index, int count, bool is_lit) {
    float spacing = float_min(LAMP_SPACING_DEGREES, 360 / (float)count);
    part_add_colored(draw, MESH_GAUGE_LAMP,
                     pose_at_bearing(draw, spacing * ((float)index - (float)(count - 1) / 2)),
                     is_lit ? COLOR_SIGNAL_ON : COLOR_DARK_LAMP);
}

/* `share` is of a whole turn. The hours that the hand has still to pass are lit, except in low detail. */
static void add_dial(const EntityDrawContext *draw, float share) {
    part_add(draw, MESH_GAUGE_HAND, pose_at_bearing(draw, 360 * share));
    for (int hour = 0; hour < MAX_LAMPS && !draw->context->lod.is_coarse; hour++)
        part_add_colored(draw, MESH_GAUGE_HOUR, pose_at_bearing(draw, 360.0f * (float)hour / MAX_LAMPS),
                         (float)hour < share * MAX_LAMPS ? COLOR_SIGNAL_ON : COLOR_DARK_LAMP);
}

static void add_gate(const EntityDrawContext *draw, MeshId emblem) {
    const Game *game = draw->context->game;
    Span terms = draw->def->when;
    add_face(draw, emblem);
    if (terms.count > MAX_LAMPS) {
        add_dial(draw, (float)signals_count(game, terms) / (float)terms.count);
        return;
    }
    for (int i = 0; i < terms.count; i++)
        add_lamp(draw, i, terms.count, signals_all(game, (Span){terms.first + i, 1}));
}

static void add_any(const EntityDrawContext *draw) {
    add_gate(draw, MESH_EMBLEM_ANY);
}

static void add_all(const EntityDrawContext *draw) {
    add_gate(draw, MESH_EMBLEM_ALL);
}

static void add_xor(const EntityDrawContext *draw) {
    add_gate(draw, MESH_EMBLEM_XOR);
}

static void add_counter(const EntityDrawContext *draw) {
    int tally = draw->entity->counter.tally, count = draw->def->count;
    add_face(draw, MESH_EMBLEM_COUNTER);
    if (count > MAX_LAMPS) {
        add_dial(draw, (float)tally / (float)count);
        return;
    }
    for (int i = 0; i < count; i++)
        add_lamp(draw, i, count, i < tally);
}

static void add_memory(const EntityDrawContext *draw, MeshId emblem) {
    add_face(draw, emblem);
    part_add(draw, MESH_GAUGE_HAND, pose_at_bearing(draw, LEVER_DEGREES * (2 * draw->activation - 1)));
    part_add_colored(draw, MESH_GAUGE_LAMP, pose_at_bearing(draw, LEVER_DEGREES),
                     color_mix(COLOR_DARK_LAMP, COLOR_SIGNAL_ON, draw->activation));
}

static void add_latch(const EntityDrawContext *draw) {
    add_memory(draw, MESH_EMBLEM_LATCH);
}

static void add_toggle(const EntityDrawContext *draw) {
    add_memory(draw, MESH_EMBLEM_TOGGLE);
}

static void add_clock(const EntityDrawContext *draw, MeshId emblem) {
    float length = float_max(draw->def->seconds * TICKS_PER_SECOND, 1);
    add_face(draw, emblem);
    add_dial(draw, float_min((float)draw->entity->countdown.ticks_left / length, 1));
}

static void add_timer(const EntityDrawContext *draw) {
    add_clock(draw, MESH_EMBLEM_TIMER);
}

static void add_delay(const EntityDrawContext *draw) {
    add_clock(draw, MESH_EMBLEM_DELAY);
}

#define GAUGE_VISUAL(adder) .add = (adder), .is_on = entity_signal_is_on

const EntityVisualClass any_visual = {GAUGE_VISUAL(add_any)};
const EntityVisualClass all_visual = {GAUGE_VISUAL(add_all)};
const EntityVisualClass xor_visual = {GAUGE_VISUAL(add_xor)};
const EntityVisualClass latch_visual = {GAUGE_VISUAL(add_latch)};
const EntityVisualClass toggle_visual = {GAUGE_VISUAL(add_toggle)};
const EntityVisualClass counter_visual = {GAUGE_VISUAL(add_counter), .pictogram = PICTOGRAM_COUNTER};
const EntityVisualClass timer_visual = {GAUGE_VISUAL(add_timer), .pictogram = PICTOGRAM_TIMER};
const EntityVisualClass delay_visual = {GAUGE_VISUAL(add_delay), .pictogram = PICTOGRAM_TIMER};
