#include "compiler/p2c/devices.h"

#include "compiler/level_limits.h"
#include "compiler/p2c/wiring.h"
#include "level/entity.h"

#define METRES_PER_UNIT (VOXEL_METRES / 128)

#define SHEET_THICKNESS 0.1f /* of glass, grates, fields and panels */
#define SLAB_THICKNESS 0.2f  /* of a platform */

static WiredCondition condition_of(Conversion *conversion, const ItemNode *node, bool starts_on) {
    return wiring_condition(conversion, node, &node->inputs, starts_on);
}

static const char *derived_id(const Conversion *conversion, const ItemNode *node, const char *suffix) {
    return arena_format(conversion->arena, "%s_%s", node->id, suffix);
}

/* A compass bearing from 0 up to 360. */
static float bearing_of(vec3s direction, float anticlockwise_degrees) {
    return fmodf(roundf(angles_towards(direction).yaw) - anticlockwise_degrees + 720, 360);
}

/* Doors. The corridor behind one is not in the voxels. */

#define DOOR_INSET 0.3f
#define CORRIDOR_LENGTH 4.8f
#define SHORT_CORRIDOR_LENGTH 2.8f /* where the rock is one cell thick */
#define STANDING_ROOM 0.7f         /* from a player to the far end */
#define SIGN_DEPTH 1.6f
#define EXIT_DEPTH 1.4f
#define SIGN_HEIGHT 1.7f
#define CORRIDOR_LAMP_HEIGHT 2.6f
#define CORRIDOR_LAMP_RADIUS 5.0f

typedef struct Corridor {
    Transform pose; /* at the middle of the threshold, upright, and facing into the chamber */
    float length;
} Corridor;

static vec3s corridor_point(const Corridor *corridor, float right, float up, float depth) {
    return transform_apply(&corridor->pose, vec(right, up, -depth));
}

static Aabb corridor_box(const Corridor *corridor, float from_depth) {
    return aabb_between(corridor_point(corridor, -DOOR_HALF_WIDTH, 0, from_depth),
                        corridor_point(corridor, DOOR_HALF_WIDTH, DOOR_HEIGHT, corridor->length));
}

static Corridor add_corridor(Conversion *conversion, const ItemNode *node, const char *note) {
    const PuzzleItem *item = node->item;
    bool is_short = voxel_is_air(&conversion->puzzle->voxels, cell_along(item->cell, item->axes[ITEM_Z], -2));
    Corridor corridor = {{basis_facing(item_axis(item, ITEM_Z), VEC_UP),
                          vec_along(item_point(item, 0, 0, 0), VEC_DOWN, HALF_VOXEL)},
                         is_short ? SHORT_CORRIDOR_LENGTH : CORRIDOR_LENGTH};
    conversion_replace_face(conversion, item);
    conversion_add_alcove(conversion, corridor_box(&corridor, 0), note);
    return corridor;
}

static void add_door(Conversion *conversion, const ItemNode *node, const Corridor *corridor,
                     WiredCondition when) {
    EntryList *entity = conversion_add_entity(conversion, node, "door", derived_id(conversion, node, "door"));
    write_point(entity, "at", corridor_point(corridor, 0, 0, DOOR_INSET));
    write_direction(entity, "facing", item_axis(node->item, ITEM_Z));
    wiring_write_when(conversion, when);
    entity = conversion_add_entity(conversion, node, "light", NULL);
    write_point(entity, "at",
                corridor_point(corridor, 0, CORRIDOR_LAMP_HEIGHT, corridor->length - DOOR_INSET));
    write_number(entity, "radius", CORRIDOR_LAMP_RADIUS);
}

/* The door shuts behind the players, so that its corridor is no ledge to come back to. */
static void convert_entrance(Conversion *conversion, const ItemNode *node) {
    Corridor corridor = add_corridor(conversion, node, "the way in");
    int players = conversion->puzzle->is_coop ? MAX_PLAYERS : 1;
    for (int player = 0; player < players; player++) {
        EntryList *entity = conversion_add_entity(conversion, node, "player", NULL);
        float right = DOOR_HALF_WIDTH * ((float)(players - 1) / 2 - (float)player);
        write_point(entity, "at", corridor_point(&corridor, right, 0, corridor.length - STANDING_ROOM));
        write_number(entity, "yaw", bearing_of(item_axis(node->item, ITEM_Z), 0));
    }
    EntryList *entity = conversion_add_entity(conversion, node, "sign", NULL);
    write_point(entity, "at", corridor_point(&corridor, DOOR_HALF_WIDTH, SIGN_HEIGHT, SIGN_DEPTH));
    write_direction(entity, "facing", vec_negate(corridor.pose.basis.axis[AXIS_RIGHT]));
    entity = conversion_add_entity(conversion, node, "trigger", node->id);
    write_box(entity, corridor_box(&corridor, DOOR_INSET - DOOR_HALF_THICKNESS));
    write_text(entity, "accepts", "player");
    write_json(entity, "wire", "false");
    add_door(conversion, node, &corridor,
             (WiredCondition){arena_format(conversion->arena, "\"%s\"", node->id)});
}

/* An exit with no inputs is open, whatever its properties say. */
static void convert_exit(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    Corridor corridor = add_corridor(conversion, node, "the way out");
    bool starts_open =
        item_flag(item, PROPERTY_START_OPEN, !item_flag(item, PROPERTY_COOP_EXIT_STARTS_LOCKED, true));
    write_box(conversion_add_entity(conversion, node, "exit", node->id), corridor_box(&corridor, EXIT_DEPTH));
    add_door(conversion, node, &corridor,
             condition_of(conversion, node, starts_open || node->inputs.count == 0));
}

/* Buttons and beams. */

#define PEDESTAL_OFFSET 1.1f
#define DEFAULT_TIMER_SECONDS 3
#define MAX_TIMER_SECONDS 3600

/* An offset laser runs 0.6 m above a floor. A prism there takes it, and what that sends on lights an offset
 * catcher. */
#define LASER_OFFSET 1.0f

/* An excursion funnel is nearly a cell across, so one on a wall lifts a cube off the floor. */
#define FUNNEL_RADIUS 1.3f

static void write_mount(EntryList *entity, const PuzzleItem *item) {
    if (item->axes[ITEM_Z].z != 1)
        write_direction(entity, "mount", item_axis(item, ITEM_Z));
}

static void convert_button(Conversion *conversion, const ItemNode *node) {
    static const char *const accepted[] = {NULL, "[\"cube\", \"prism\"]", "\"ball\""};
    const char *accepts =
        accepted[item_choice(conversion, node->item, PROPERTY_BUTTON_TYPE, COUNT_OF(accepted))];
    EntryList *entity = conversion_add_entity(conversion, node, "floor_button", node->id);
    write_point(entity, "at", item_point(node->item, 0, 0, 0));
    write_mount(entity, node->item);
    if (accepts)
        write_json(entity, "accepts", "%s", accepts);
    wiring_write_outputs(conversion, node);
}

/* A pedestal that works only droppers has a delay in the file, but no timer in play. */
static bool is_timed(const ItemNode *pedestal) {
    for (int i = 0; i < pedestal->outputs.count; i++)
        if (pedestal->outputs.items[i]->item->kind != PUZZLE_CUBE ||
            pedestal->outputs.items[i]->inputs.count > 1)
            return true;
    return item_flag(pedestal->item, PROPERTY_TIMER_SOUND, false);
}

static void convert_pedestal(Conversion *conversion, const ItemNode *node) {
    float seconds = item_property(node->item, PROPERTY_TIMER_DELAY, DEFAULT_TIMER_SECONDS);
    EntryList *entity = conversion_add_entity(conversion, node, "switch", node->id);
    write_point(entity, "at", item_point(node->item, -PEDESTAL_OFFSET, 0, 0));
    write_mount(entity, node->item);
    if (seconds > 0 && is_timed(node))
        write_number(entity, "seconds", float_min(seconds, MAX_TIMER_SECONDS));
    wiring_write_outputs(conversion, node);
}

/* Begins a device that looks out of its face, `height` before it. */
static EntryList *add_facing_device(Conversion *conversion, const ItemNode *node, const char *type,
                                    float height) {
    const PuzzleItem *item = node->item;
    EntryList *entity = conversion_add_entity(conversion, node, type, node->id);
    float x = node_has(node, ITEM_IS_OFFSET) ? -LASER_OFFSET : item->shift * VOXEL_METRES;
    write_point(entity, "at", item_point(item, x, 0, height));
    write_direction(entity, "facing", item_axis(item, ITEM_Z));
    return entity;
}

static void convert_catcher(Conversion *conversion, const ItemNode *node) {
    add_facing_device(conversion, node, "catcher", 0);
    wiring_write_outputs(conversion, node);
}

static void convert_relay(Conversion *conversion, const ItemNode *node) {
    add_facing_device(conversion, node, "relay", CATCHER_RADIUS);
    wiring_write_outputs(conversion, node);
}

static WiredCondition enabled_condition(Conversion *conversion, const ItemNode *node) {
    return condition_of(conversion, node, item_flag(node->item, PROPERTY_START_ENABLED, true));
}

static void convert_laser(Conversion *conversion, const ItemNode *node) {
    WiredCondition when = enabled_condition(conversion, node);
    add_facing_device(conversion, node, "laser", 0);
    wiring_write_when(conversion, when);
}

static void convert_bridge(Conversion *conversion, const ItemNode *node) {
    WiredCondition when = enabled_condition(conversion, node);
    vec3s up = item_axis(node->item, ITEM_X);
    write_direction(add_facing_device(conversion, node, "bridge", 0), "up", up.y < 0 ? VEC_UP : up);
    wiring_write_when(conversion, when);
}

static void convert_tractor(Conversion *conversion, const ItemNode *node) {
    WiredCondition when = enabled_condition(conversion, node);
    WiredCondition reverse = wiring_condition(conversion, node, &node->polarity_inputs,
                                              item_flag(node->item, PROPERTY_START_REVERSED, false));
    write_number(add_facing_device(conversion, node, "tractor", 0), "radius", FUNNEL_RADIUS);
    wiring_write_reverse_when(conversion, reverse);
    wiring_write_when(conversion, when);
}

/* Barriers and fields. */

/* A sheet square to the item's x, over some cells along its y and its z. */
static Aabb sheet_box(const PuzzleItem *item, float x, CellRun across, CellRun out) {
    return item_box(item,
                    vec(x, VOXEL_METRES * (float)across.first - HALF_VOXEL, VOXEL_METRES * (float)out.first),
                    vec(x + SHEET_THICKNESS, VOXEL_METRES * (float)across.last + HALF_VOXEL,
                        VOXEL_METRES * (float)(out.last + 1)));
}

/* A barrier may run on through the rock. Only its parts in the air are written, or it could cross a corridor.
 */
static void convert_barrier(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    EntryList *solids = &conversion->level.solids;
    bool is_grating = item_choice(conversion, item, PROPERTY_BARRIER_TYPE, 2) == 1;
    const CellRun across = node_extent(conversion, node, ITEM_Y), out = node_extent(conversion, node, ITEM_Z);
    Arena scratch = {0};
    VoxelGrid air = grid_create(&scratch, (Cell){{1, across.last - across.first + 1, out.last + 1}});
    for (int i = 0; i < grid_cell_count(&air); i++) {
        Cell own = grid_cell_at(&air, i),
             row = cell_along(item->cell, item->axes[ITEM_Y], across.first + own.y);
        air.cells[i] = voxel_is_air(&conversion->puzzle->voxels, cell_along(row, item->axes[ITEM_Z], own.z));
    }
    int cursor = 0, count = 0;
    for (CellBox box; solids->count <= LIMIT_SHAPES && grid_take_box(&air, &cursor, &box); count++) {
        entry_begin(solids);
        write_box(solids, sheet_box(item, -HALF_VOXEL,
                                    (CellRun){across.first + box.min.y, across.first + box.max.y - 1},
                                    (CellRun){box.min.z, box.max.z - 1}));
        write_text(solids, "surface", is_grating ? "grate" : "glass");
    }
    arena_release(&scratch);
    if (count == 0)
        conversion_warn(conversion, item->block, "%s is left out: it is in the rock",
                        item_describe(item).text);
}

/* The cells of air from the item's face to the next, in the column `across` cells along its y. */
static int column_length(const Conversion *conversion, const PuzzleItem *item, int across) {
    Cell start = cell_along(item->cell, item->axes[ITEM_Y], across);
    int length = 0;
    while (voxel_is_air(&conversion->puzzle->voxels, cell_along(start, item->axes[ITEM_Z], length)))
        length++;
    return length;
}

/* Each run of columns of one length is one field. */
static void convert_field(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    bool is_deadly = item_choice(conversion, item, PROPERTY_BARRIER_HAZARD_TYPE, 2) == 1;
    WiredCondition when = enabled_condition(conversion, node);
    const CellRun all = node_extent(conversion, node, ITEM_Y);
    const char *id = node->id;
    for (CellRun run = {all.first, all.first}; run.first <= all.last; run.first = ++run.last) {
        int length = column_length(conversion, item, run.first);
        while (run.last < all.last && column_length(conversion, item, run.last + 1) == length)
            run.last++;
        if (length == 0)
            continue;
        write_box(
            conversion_add_entity(conversion, node, is_deadly ? "laser_field" : "fizzler", id),
            sheet_box(item, item->shift * VOXEL_METRES - SHEET_THICKNESS / 2, run, (CellRun){0, length - 1}));
        wiring_write_when(conversion, when);
        id = NULL;
    }
}

/* Panels and platforms. */

#define PANEL_EDGE_SPEED 4.0f
#define PISTON_SPEED 2.5f
#define PISTON_PAUSE 1.0f
#define PISTON_LEVELS 5
#define RIDER_MARGIN 0.6f /* keeps a piston's trigger clear of whoever only stands beside it */
#define DEFAULT_RAIL_SPEED 100

/* The item's tile, from one height above its face to another. */
static Aabb tile_box(const PuzzleItem *item, float from, float to) {
    return item_box(item, vec(-HALF_VOXEL, -HALF_VOXEL, from), vec(HALF_VOXEL, HALF_VOXEL, to));
}

/* Cuts a recess in the item's face, so that a panel can lie flush. */
static Aabb add_recess(Conversion *conversion, const ItemNode *node, float depth) {
    conversion_replace_face(conversion, node->item);
    conversion_add_alcove(conversion, tile_box(node->item, -depth, 0),
                          arena_format(conversion->arena, "the recess of %s", node->id));
    return tile_box(node->item, -depth, 0);
}

static EntryList *add_panel(Conversion *conversion, const ItemNode *node, const char *type, Aabb box) {
    EntryList *entity = conversion_add_entity(conversion, node, type, node->id);
    write_box(entity, box);
    if (conversion->has_gel)
        write_json(entity, "takes_gel", "true");
    return entity;
}

/* The hinge runs along the item's -y, so that a positive angle lifts the edge at its +x. */
static void write_hinge(EntryList *entity, const PuzzleItem *item, float x, float z, float angle) {
    const vec3s ends[] = {item_point(item, x, HALF_VOXEL, z), item_point(item, x, -HALF_VOXEL, z)};
    write_points(entity, "hinge", ends, COUNT_OF(ends));
    write_number(entity, "angle", angle);
    write_number(entity, "speed", PANEL_EDGE_SPEED);
}

static void convert_angled_panel(Conversion *conversion, const ItemNode *node) {
    static const float angles[] = {90, 60, 45, 30};
    const PuzzleItem *item = node->item;
    bool is_glass = item->kind == PUZZLE_PANEL_CLEAR;
    bool is_white =
        item_flag(item, PROPERTY_PORTALABLE,
                  voxel_face_is_white(&conversion->puzzle->voxels, item->cell, item->axes[ITEM_Z]));
    float angle = angles[item_choice(conversion, item, PROPERTY_ANGLED_PANEL_TYPE, COUNT_OF(angles))];
    WiredCondition when = condition_of(conversion, node, item_flag(item, PROPERTY_START_DEPLOYED, true));
    EntryList *entity = add_panel(conversion, node, "flap", add_recess(conversion, node, SHEET_THICKNESS));
    write_text(entity, "surface", is_glass ? "glass" : is_white ? "white" : "dark");
    write_hinge(entity, item, -HALF_VOXEL, 0, angle);
    wiring_write_when(conversion, when);
}

static void convert_flip_panel(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    bool is_white = voxel_face_is_white(&conversion->puzzle->voxels, item->cell, item->axes[ITEM_Z]);
    WiredCondition when = condition_of(conversion, node, item_flag(item, PROPERTY_START_ENABLED, false));
    EntryList *entity = add_panel(conversion, node, "flap", add_recess(conversion, node, SHEET_THICKNESS));
    write_text(entity, "surface", is_white ? "white" : "dark");
    write_text(entity, "back", is_white ? "dark" : "white");
    write_direction(entity, "facing", item_axis(item, ITEM_Z));
    write_hinge(entity, item, 0, -SHEET_THICKNESS / 2, 180);
    wiring_write_when(conversion, when);
}

static void convert_stairs(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    WiredCondition when = condition_of(conversion, node, item_flag(item, PROPERTY_START_DEPLOYED, true));
    EntryList *entity = conversion_add_entity(conversion, node, "stairs", node->id);
    write_box(entity, item_box(item, vec(-HALF_VOXEL, -HALF_VOXEL, 0),
                               vec(3 * HALF_VOXEL, HALF_VOXEL, VOXEL_METRES)));
    write_direction(entity, "facing", item_axis(item, ITEM_X));
    wiring_write_when(conversion, when);
}

/* A piston with no inputs may be worked by its rider. */
static WiredCondition piston_condition(Conversion *conversion, const ItemNode *node, float low, float high) {
    if (node->inputs.count > 0 || !item_flag(node->item, PROPERTY_PISTON_ALLOW_AUTO_TRIGGER, true))
        return condition_of(conversion, node, false);
    const char *id = derived_id(conversion, node, "rider");
    const float half = HALF_VOXEL - RIDER_MARGIN;
    EntryList *entity = conversion_add_entity(conversion, node, "trigger", id);
    write_box(entity, item_box(node->item, vec(-half, -half, low), vec(half, half, high + PLAYER_HEIGHT)));
    write_text(entity, "accepts", "player");
    write_json(entity, "wire", "false");
    return (WiredCondition){arena_format(conversion->arena, "\"%s\"", id)};
}

static void convert_piston(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    float low =
        VOXEL_METRES * (float)item_choice(conversion, item, PROPERTY_PISTON_LIFT_BOTTOM_LEVEL, PISTON_LEVELS);
    float high =
        VOXEL_METRES * (float)item_choice(conversion, item, PROPERTY_PISTON_LIFT_TOP_LEVEL, PISTON_LEVELS);
    bool starts_up = item_flag(item, PROPERTY_PISTON_LIFT_START_UP, false);
    float start = starts_up ? high : low;
    vec3s stroke = vec_scale(item_axis(item, ITEM_Z), starts_up ? low - high : high - low);
    WiredCondition when = piston_condition(conversion, node, low, high);
    add_recess(conversion, node, SLAB_THICKNESS);
    EntryList *entity =
        add_panel(conversion, node, "platform", tile_box(item, start - SLAB_THICKNESS, start));
    write_points(entity, "path", &stroke, 1);
    write_direction(entity, "shaft", vec_negate(item_axis(item, ITEM_Z)));
    write_text(entity, "mode", "hold");
    write_number(entity, "speed", PISTON_SPEED);
    if (node->inputs.count == 0)
        write_number(entity, "pause", PISTON_PAUSE);
    wiring_write_when(conversion, when);
}

/* The track runs between the handles, along whichever of the item's x and y they are farther apart on. The
 * platform is level, at the bottom of its cell. One that starts between the ends makes for the farther first.
 */
static void convert_rail_platform(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    CellRun along_x = node_extent(conversion, node, ITEM_X), along_y = node_extent(conversion, node, ITEM_Y);
    bool is_along_x = along_x.last - along_x.first >= along_y.last - along_y.first;
    CellRun run = is_along_x ? along_x : along_y;
    vec3s step = vec_scale(item_axis(item, is_along_x ? ITEM_X : ITEM_Y), VOXEL_METRES);
    int far = run.last > -run.first ? run.last : run.first, near = run.first + run.last - far;
    const vec3s path[] = {vec_scale(step, (float)far), vec_scale(step, (float)near), VEC_ZERO};

    bool shuttles = item_flag(item, PROPERTY_RAIL_OSCILLATE, true);
    WiredCondition when =
        condition_of(conversion, node, shuttles && item_flag(item, PROPERTY_RAIL_START_ACTIVE, true));
    Aabb box = tile_box(item, 0, VOXEL_METRES);
    box.max.y = box.min.y + SLAB_THICKNESS;
    EntryList *entity = add_panel(conversion, node, "platform", box);
    write_points(entity, "path", path, shuttles && near != 0 ? COUNT_OF(path) : 1);
    write_text(entity, "mode", shuttles ? "shuttle" : "hold");
    write_number(entity, "speed",
                 float_clamp(item_property(item, PROPERTY_RAIL_SPEED, DEFAULT_RAIL_SPEED) * METRES_PER_UNIT,
                             0, SPEED_LIMIT));
    wiring_write_when(conversion, when);
}

/* Faith plates. */

#define LEAST_APEX 0.1f
#define APEX_STEP 0.1f
#define MOST_APEX 50.0f
#define SPEED_MARGIN 0.05f /* for rounding */

/* The apex nearest to `wanted` with which a flight keeps to the speed limit, or 0 if there is none. */
static float feasible_apex(EntityDef *launcher, float wanted) {
    for (int step = 0; (float)step * APEX_STEP < MOST_APEX; step++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            launcher->apex = wanted + (float)(sign * step) * APEX_STEP;
            if (launcher->apex >= LEAST_APEX && launcher->apex <= MOST_APEX &&
                vec_length(launcher_fastest_velocity(launcher)) < SPEED_LIMIT - SPEED_MARGIN)
                return launcher->apex;
        }
    }
    return 0;
}

/* The file gives the height of the arc above the plate. A plate that throws straight up has its target on the
 * ceiling, whether or not the throw gets there, and its rider may steer. */
static void convert_catapult(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item, *target = node_find_part(node, PUZZLE_CATAPULT_TARGET)->item;
    /* A target on a panel in a wall or ceiling goes on the rock behind it, which tells the launcher which way
     * it faces. */
    bool is_recessed = target->axes[ITEM_Z].z != 1 &&
                       conversion_is_replaced(conversion, target->cell, cell_side_of(target->axes[ITEM_Z]));
    EntityDef def = {.at = item_point(item, 0, 0, 0),
                     .mount = item_axis(item, ITEM_Z),
                     .target = item_point(target, 0, 0, is_recessed ? -SHEET_THICKNESS : 0),
                     .target_normal = item_axis(target, ITEM_Z)};
    float top = def.at.y + item->arc_height * VOXEL_METRES;
    bool is_straight = vec_length(vec_horizontal(vec_sub(def.target, def.at))) < HALF_VOXEL / 2;
    bool meets_ceiling = normal_is_ceiling(def.target_normal);
    if (is_straight && meets_ceiling && top + PLAYER_HEIGHT < def.target.y) {
        def.target = def.at;
        def.target_normal = def.mount;
        meets_ceiling = false;
    }
    float higher_end = float_max(def.at.y, def.target.y - (meets_ceiling ? PLAYER_HEIGHT : 0));
    float wanted = float_max(top - higher_end, LEAST_APEX),
          apex = feasible_apex(&def, float_min(wanted, MOST_APEX));
    if (apex != 0 && apex != wanted)
        conversion_warn(
            conversion, item->block,
            "%s throws over an apex of %.1f m, and not %.1f m, to keep to the speed limit of %g m/s",
            item_describe(item).text, (double)apex, (double)wanted, (double)SPEED_LIMIT);
    WiredCondition when =
        condition_of(conversion, node, item_flag(item, PROPERTY_START_ENABLED, node->inputs.count == 0));
    EntryList *entity = conversion_add_entity(conversion, node, "launcher", node->id);
    write_point(entity, "at", def.at);
    write_mount(entity, item);
    write_point(entity, "target", def.target);
    write_number(entity, "apex", apex != 0 ? apex : float_min(wanted, MOST_APEX));
    if (is_straight)
        write_json(entity, "steers", "true");
    wiring_write_when(conversion, when);
}

/* Cubes, turrets and gel. */

#define DROPPER_DEPTH 1.1f
#define CUBE_CLEARANCE 0.16f /* over a button, glass or a grate in the same cell */
#define PIPE_DEPTH 0.6f

/* The dropper that an item comes from, or NULL. */
static const PuzzleItem *dropper_of(const ItemNode *node) {
    return node->parts.count > 0 && item_flag(node->item, PROPERTY_DROPPER_ENABLED, true)
               ? node->parts.items[0]->item
               : NULL;
}

/* A loose thing looks along its item's -x, and is then turned. */
static void write_yaw(EntryList *entity, const PuzzleItem *item) {
    write_number(entity, "yaw", bearing_of(vec_negate(item_axis(item, ITEM_X)), item->turn));
}

static void convert_cube(Conversion *conversion, const ItemNode *node) {
    enum { PLAIN, COMPANION, REFLECTING, SPHERE, FRANKEN, CUBE_TYPES };
    static const char *const types[CUBE_TYPES] = {"cube", "cube", "prism", "ball", "cube"};
    const PuzzleItem *item = node->item, *dropper = dropper_of(node);
    int type = item_choice(conversion, item, PROPERTY_CUBE_TYPE, CUBE_TYPES);
    if (type == FRANKEN)
        conversion_warn(conversion, item->block, "%s is a cube that does not walk", item_describe(item).text);
    vec3s at = dropper ? item_point(dropper, 0, 0, DROPPER_DEPTH)
                       : item_point(item, 0, 0, BODY_HALF_SIZE + CUBE_CLEARANCE);
    EntryList *entity = conversion_add_entity(conversion, node, types[type], node->id);
    if (!dropper || (node->inputs.count > 0 && item_flag(dropper, PROPERTY_AUTO_DROP_CUBE, true)))
        write_point(entity, "at", at);
    if (type == REFLECTING)
        write_yaw(entity, item);
    if (!dropper)
        return;
    entity = conversion_add_entity(conversion, node, "dropper", derived_id(conversion, node, "dropper"));
    write_point(entity, "at", at);
    write_text(entity, "drops", node->id);
    if (!item_flag(dropper, PROPERTY_AUTO_RESPAWN_CUBE, true))
        write_json(entity, "replaces", "false");
    wiring_write_when(conversion, condition_of(conversion, node, node->inputs.count == 0));
}

static void convert_turret(Conversion *conversion, const ItemNode *node) {
    const PuzzleItem *item = node->item;
    bool is_on_rock =
        !voxel_is_air(&conversion->puzzle->voxels, cell_along(item->cell, item->axes[ITEM_Z], -1));
    EntryList *entity = conversion_add_entity(conversion, node, "turret", node->id);
    write_point(entity, "at", item_point(item, 0, 0, is_on_rock ? 0 : SHEET_THICKNESS));
    write_yaw(entity, item);
}

static void convert_gel(Conversion *conversion, const ItemNode *node) {
    enum { LIGHT, MEDIUM, HEAVY, DRIP, BOMB, FLOW_TYPES };
    static const float rates[FLOW_TYPES] = {4, 7, BLOBS_PER_SECOND, 1, BLOBS_PER_SECOND};
    static const char *const gels[] = {"bounce", "speed", "white", "water"};
    const PuzzleItem *item = node->item, *dropper = dropper_of(node);
    const char *gel = gels[item_choice(conversion, item, PROPERTY_PAINT_TYPE, COUNT_OF(gels))];
    if (!dropper) {
        EntryList *entity = conversion_add_entity(conversion, node, "paint", node->id);
        write_box(entity, tile_box(item, 0, 0));
        write_text(entity, "gel", gel);
        return;
    }
    int flow = item_choice(conversion, dropper, PROPERTY_PAINT_FLOW_TYPE, FLOW_TYPES);
    if (flow == BOMB)
        conversion_warn(conversion, dropper->block, "%s pours a stream, and not bombs",
                        item_describe(dropper).text);
    WiredCondition when = condition_of(conversion, node, item_flag(dropper, PROPERTY_START_ENABLED, true));
    EntryList *entity = conversion_add_entity(conversion, node, "gel_pipe", node->id);
    write_point(entity, "at", item_point(dropper, 0, 0, PIPE_DEPTH));
    write_direction(entity, "facing", item_axis(dropper, ITEM_Z));
    write_text(entity, "gel", gel);
    write_number(entity, "rate", rates[flow]);
    wiring_write_when(conversion, when);
}

/* Entities are written group by group, with a blank line between. */
typedef enum DeviceGroup {
    GROUP_ENTRANCE,
    GROUP_EXIT,
    GROUP_BUTTONS,
    GROUP_RECEIVERS,
    GROUP_BEAMS,
    GROUP_FIELDS,
    GROUP_PANELS,
    GROUP_LAUNCHERS,
    GROUP_BODIES,
    GROUP_GELS,
    GROUP_COUNT
} DeviceGroup;

typedef struct DeviceConverter {
    DeviceGroup group;
    void (*convert)(Conversion *conversion, const ItemNode *node);
} DeviceConverter;

static const DeviceConverter converters[PUZZLE_UNKNOWN + 1] = {
    [PUZZLE_ENTRY_DOOR] = {GROUP_ENTRANCE, convert_entrance},
    [PUZZLE_COOP_ENTRY_DOOR] = {GROUP_ENTRANCE, convert_entrance},
    [PUZZLE_EXIT_DOOR] = {GROUP_EXIT, convert_exit},
    [PUZZLE_COOP_EXIT_DOOR] = {GROUP_EXIT, convert_exit},
    [PUZZLE_BUTTON_FLOOR] = {GROUP_BUTTONS, convert_button},
    [PUZZLE_BUTTON_PEDESTAL] = {GROUP_BUTTONS, convert_pedestal},
    [PUZZLE_LASER_CATCHER_CENTER] = {GROUP_RECEIVERS, convert_catcher},
    [PUZZLE_LASER_CATCHER_OFFSET] = {GROUP_RECEIVERS, convert_catcher},
    [PUZZLE_LASER_RELAY_CENTER] = {GROUP_RECEIVERS, convert_relay},
    [PUZZLE_LASER_RELAY_OFFSET] = {GROUP_RECEIVERS, convert_relay},
    [PUZZLE_LASER_EMITTER_CENTER] = {GROUP_BEAMS, convert_laser},
    [PUZZLE_LASER_EMITTER_OFFSET] = {GROUP_BEAMS, convert_laser},
    [PUZZLE_LIGHT_BRIDGE] = {GROUP_BEAMS, convert_bridge},
    [PUZZLE_TBEAM] = {GROUP_BEAMS, convert_tractor},
    [PUZZLE_BARRIER] = {GROUP_FIELDS, convert_barrier},
    [PUZZLE_BARRIER_HAZARD] = {GROUP_FIELDS, convert_field},
    [PUZZLE_PANEL_ANGLED] = {GROUP_PANELS, convert_angled_panel},
    [PUZZLE_PANEL_CLEAR] = {GROUP_PANELS, convert_angled_panel},
    [PUZZLE_PANEL_FLIP] = {GROUP_PANELS, convert_flip_panel},
    [PUZZLE_PANEL_STAIRS] = {GROUP_PANELS, convert_stairs},
    [PUZZLE_PISTON_PLATFORM] = {GROUP_PANELS, convert_piston},
    [PUZZLE_RAIL_PLATFORM] = {GROUP_PANELS, convert_rail_platform},
    [PUZZLE_CATAPULT] = {GROUP_LAUNCHERS, convert_catapult},
    [PUZZLE_CUBE] = {GROUP_BODIES, convert_cube},
    [PUZZLE_TURRET] = {GROUP_BODIES, convert_turret},
    [PUZZLE_PAINT_SPLAT] = {GROUP_GELS, convert_gel},
};

const char *device_fault(const Conversion *conversion, const ItemNode *node) {
    const VoxelGrid *voxels = &conversion->puzzle->voxels;
    const PuzzleItem *item = node->item;
    if (item->kind == PUZZLE_UNKNOWN)
        return "it is no stock item";
    if (node_has(node, ITEM_IS_PART))
        return "nothing joins it to the item that it is part of";
    if (item->kind == PUZZLE_CUBE || item->kind == PUZZLE_PAINT_SPLAT)
        item = dropper_of(node) ? dropper_of(node) : item;
    if (item->kind == PUZZLE_BARRIER ? !grid_find(voxels, item->cell) : !voxel_is_air(voxels, item->cell))
        return item == node->item ? "it is in the rock" : "its dropper is in the rock";
    if ((node == conversion->entrance || node == conversion->exit) && item->axes[ITEM_Z].z != 0)
        return "it is not on a wall";
    if ((item->kind == PUZZLE_PANEL_STAIRS || item->kind == PUZZLE_TURRET) && item->axes[ITEM_Z].z != 1)
        return "it is not on a floor";
    return item->kind == PUZZLE_CATAPULT && !node_find_part(node, PUZZLE_CATAPULT_TARGET) ? "it has no target"
                                                                                          : NULL;
}

void devices_convert(Conversion *conversion) {
    FOR_EACH_NODE (conversion, node)
        conversion->has_gel |= node_is_converted(node) && node->item->kind == PUZZLE_PAINT_SPLAT;
    for (DeviceGroup group = 0; group < GROUP_COUNT; group++) {
        conversion->level.entities.starts_group = true;
        FOR_EACH_NODE (conversion, node) {
            const DeviceConverter *converter = &converters[node->item->kind];
            if (converter->convert && converter->group == group && node_is_converted(node))
                converter->convert(conversion, node);
        }
    }
}
