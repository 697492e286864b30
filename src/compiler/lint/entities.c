/* Lint passes on entities that cannot work where they are, or with what the level has. Each entity gets at
 * most one warning. */
#include "compiler/format/relocate.h"
#include "compiler/lint/lint.h"

#include "compiler/validate/validate.h"
#include "level/basin_shape.h"
#include "level/entity.h"
#include "level/footprint.h"
#include "level/level.h"
#include "level/panel_sides.h"

/* Two objects within this distance touch. */
#define TOUCH 0.05f

/* A body must reach this far into a trigger or water to be noticed. */
#define LEAST_DEPTH 0.012f

/* A point this far above the foot of a player or turret is well inside it. */
#define SHIN_HEIGHT 0.25f

/* A hanging entity this near to a wall was meant to be on it. */
#define NEAR_MISS 0.5f

/* A launcher throws what stands within this of its own height. */
#define LAUNCHER_FOOT_REACH 0.25f

/* A target may lie this far into a wall or floor, which then ends the flight. */
#define LAUNCH_OVERSHOOT 1.0f
#define FLING_OVERSHOOT 2.0f

/* Grass takes root this far above and below its box. */
#define GRASS_REACH 0.3f

/* A jump catches sticky paint this far above a floor, and a body sticks to what is this near. */
#define STICKY_REACH 2.3f
#define STICKY_TOUCH 0.02f

#define FLOOR_COSINE 0.7f
#define WALL_COSINE 0.99f
#define FLAP_SAMPLES 16
#define CAST_STEPS 200

/* What the check of one entity needs to know about all the others. */
typedef struct EntityCensus {
    Aabb *fixtures;                           /* by entity: the solid part of a prop, switch or button */
    LIST(Aabb) supports;                      /* the swept bounds of each platform and flap */
    LIST(Aabb) pools, fizzlers, laser_fields; /* only those that are always on */
    LIST(Aabb) paints;                        /* the `paint` boxes before the current entity */
    bool has_white_gel, has_sticky_gel, has_transport;
    Gun guns[MAX_PLAYERS];
    bool has_portal[MAX_PLAYERS][2];
} EntityCensus;

typedef struct EntityCheck {
    Linter *linter;
    EntityCensus *census;
    EntityId entity;
    const EntityDef *def;
} EntityCheck;

/* Warns "this TYPE ...", unless the entity has had a warning. Returns false. */
PRINTF_LIKE(3) static bool warn(const EntityCheck *check, const char *key, const char *format, ...) {
    FORMAT_ARGUMENTS(fault, format);
    Linter *linter = check->linter;
    if (!linter->findings[check->entity].was_warned_of)
        linter_warn(linter, linter->parsed->origins[check->entity].json, key, "this %s %s",
                    entity_traits[check->def->type].name, fault.text);
    linter->findings[check->entity].was_warned_of = true;
    return false;
}

/* These two speak in the terms of the entity's own file, which may have been moved and turned. */
static ShortString describe_point(const EntityCheck *check, vec3s point) {
    const ParsedLevel *parsed = check->linter->parsed;
    return linter_describe_point(
        relocate_point_back(parsed_file_of(parsed, parsed->origins[check->entity].json), point));
}

static ShortString describe_facing(const EntityCheck *check, vec3s direction) {
    const ParsedLevel *parsed = check->linter->parsed;
    return linter_describe_direction(
        relocate_direction_back(parsed_file_of(parsed, parsed->origins[check->entity].json), direction));
}

static bool warn_buried(const EntityCheck *check, vec3s point) {
    return warn(check, check->def->has_at ? "at" : NULL, "is %s",
                linter_describe_solid(check->linter, point).text);
}

/* Every check_ function returns whether it found nothing wrong. */
static bool check_reaches_air(const EntityCheck *check, Aabb box, SurfaceMask stops) {
    if (linter_box_is_open(check->linter, box, stops))
        return true;
    check->linter->findings[check->entity].is_buried = check->linter->steps_left >= 0;
    return warn_buried(check, aabb_centre(box));
}

/* Whether a face in the box is of `surfaces`, and rises by `least_rise` or more. */
static bool has_face(Linter *linter, Aabb box, SurfaceMask surfaces, float least_rise) {
    FaceQuery query = level_query_faces(linter->level, box);
    for (const Face *face; (face = linter_next_face(linter, &query));)
        if (surface_in(face->surface, surfaces) && face->plane.normal.y >= least_rise)
            return true;
    return false;
}

static bool any_overlaps(Linter *linter, const Aabb *boxes, int count, Aabb box) {
    for (int i = 0; i < count && linter_spend(linter, 1); i++)
        if (aabb_overlaps(&boxes[i], &box))
            return true;
    return false;
}

#define LIST_OVERLAPS(check, list, box)                                                                      \
    any_overlaps((check)->linter, (check)->census->list.items, (check)->census->list.count, box)

static FaceHit cast(const EntityCheck *check, vec3s from, vec3s motion, SurfaceMask stops) {
    return linter_spend(check->linter, CAST_STEPS) ? level_raycast(check->linter->level, from, motion, stops)
                                                   : (FaceHit){NULL, 1};
}

static bool warn_floating(const EntityCheck *check) {
    vec3s mount = check->def->mount;
    vec3s from = vec_along(check->def->at, mount, -LEAST_DEPTH),
          down = vec_scale(mount, -2 * LIMIT_COORDINATE);
    FaceHit floor = cast(check, from, down, SURFACES_STOP_BODIES);
    bool is_level = mount.y > FLOOR_COSINE;
    if (!floor.face)
        return warn(check, "at", "is on no %s; \"at\" is its foot", is_level ? "floor" : "surface");
    return warn(check, "at", "floats %s (did you mean %s?)",
                is_level ? "above the floor" : "off the surface that its \"mount\" points away from",
                describe_point(check, vec_along(from, down, floor.fraction)).text);
}

/* Whether the box touches the level, another fixture, or a place that a platform or flap can be in. */
static bool is_supported(const EntityCheck *check, Aabb box) {
    FaceQuery query = level_query_faces(check->linter->level, box);
    for (const Face *face; linter_spend(check->linter, 1) && (face = face_query_next(&query));)
        if (face->owner != check->entity)
            return true;
    return LIST_OVERLAPS(check, supports, box);
}

/* Warns of a device that has nothing under its foot, but lies on a surface that looks another way. */
static bool check_mount(const EntityCheck *check) {
    vec3s at = check->def->at, mount = check->def->mount, found = VEC_ZERO;
    FaceQuery query = level_query_faces(check->linter->level, aabb_around(at, vec_splat(TOUCH)));
    for (const Face *face; linter_spend(check->linter, 1) && (face = face_query_next(&query));) {
        if (face->owner == check->entity ||
            vec_distance(face_closest_point(check->linter->level, face, at), at) > TOUCH)
            continue;
        if (vec_dot(face->plane.normal, mount) > FLOOR_COSINE / 2)
            return true;
        found = face->plane.normal;
    }
    Aabb foot = aabb_around(at, vec_splat(TOUCH));
    return vec_length(found) == 0 || LIST_OVERLAPS(check, supports, foot) ||
           warn(check, "mount", "does not stand on the surface that it is at (did you mean \"mount\": %s?)",
                describe_facing(check, found).text);
}

static bool check_fixture(const EntityCheck *check) {
    Aabb box = check->census->fixtures[check->entity];
    if (check->def->type != ENTITY_PROP && !check_mount(check))
        return false;
    if (!check_reaches_air(check, aabb_expand(box, -2 * LEAST_DEPTH),
                           entity_traits[check->def->type].senses_movers ? SURFACES_STOP_BODIES
                                                                         : SURFACES_STOP_SIGHT))
        return false;
    return check->def->type == ENTITY_PROP || is_supported(check, aabb_expand(box, TOUCH)) ||
           warn_floating(check);
}

static bool check_door(const EntityCheck *check) {
    const EntityDef *def = check->def;
    Transform pose = {basis_facing(def->facing, VEC_UP), vec_along(def->at, VEC_UP, def->height / 2)};
    Aabb box = aabb_of_box(
        &pose, vec(def->width / 2 - TOUCH, def->height / 2 - TOUCH, DOOR_HALF_THICKNESS - LEAST_DEPTH));
    if (!linter_box_is_open(check->linter, box, SURFACES_STOP_BODIES))
        return warn(check, "at", "is %s; it needs an opening to stand in",
                    linter_describe_solid(check->linter, pose.origin).text);
    return is_supported(check, aabb_expand(box, 2 * TOUCH)) || warn_floating(check);
}

static bool check_stairs(const EntityCheck *check) {
    Aabb box = check->def->box, base = box;
    base.max.y = base.min.y;
    base = aabb_around(aabb_centre(base), vec_add(aabb_half_extents(base), vec(0, TOUCH, 0)));
    return check_reaches_air(check, aabb_expand(box, -LEAST_DEPTH), SURFACES_STOP_BODIES) &&
           (has_face(check->linter, base, SURFACES_STOP_BODIES, FLOOR_COSINE) ||
            warn(check, "min", "has no floor to rise from at y = %g", (double)box.min.y));
}

static bool check_target(const EntityCheck *check, float depth) {
    vec3s target = check->def->target;
    return linter_box_is_open(check->linter, aabb_around(target, vec_splat(depth)), SURFACES_STOP_BODIES) ||
           warn(check, "target", "has its target %s", linter_describe_solid(check->linter, target).text);
}

/* A device that is slightly sunk in a surface counts as on it. A device on a surface may still have a solid
 * over it. */
static bool check_not_sunk(const EntityCheck *check, vec3s outward, SurfaceMask stops) {
    vec3s at = check->def->at, front = vec_along(at, outward, DEVICE_SINK_DEPTH);
    bool is_covered = !csg_is_air(check->linter->csg, vec_along(at, outward, LEAST_DEPTH));
    return (!is_covered && linter_point_is_open(check->linter, at, stops)) ||
           linter_point_is_open(check->linter, front, stops) || warn_buried(check, front);
}

static bool check_launcher(const EntityCheck *check) {
    const EntityDef *def = check->def;
    Transform stance = entity_stance(def);
    Aabb plate = aabb_of_box(&stance, vec(LAUNCHER_RADIUS, LAUNCHER_FOOT_REACH, LAUNCHER_RADIUS));
    bool is_level = def->mount.y > FLOOR_COSINE;
    return check_mount(check) && check_not_sunk(check, def->mount, SURFACES_STOP_BODIES) &&
           (has_face(check->linter, plate, SURFACES_STOP_BODIES, is_level ? FLOOR_COSINE : -1) ||
            LIST_OVERLAPS(check, supports, plate) || warn_floating(check)) &&
           (is_level ||
            vec_dot(vec_sub(launcher_arc_point(def, 0.01f), def->at), def->mount) > -TOUCH / 100 ||
            warn(check, "target", "throws into the surface that it is on: its target is behind it")) &&
           check_target(check, LAUNCH_OVERSHOOT);
}

/* Checks an entity that works towards `facing`, and whose effect `stops` would block. */
static bool check_front(const EntityCheck *check, SurfaceMask stops) {
    const EntityDef *def = check->def;
    FaceHit hit =
        cast(check, vec_along(def->at, def->facing, -TOUCH), vec_scale(def->facing, 2 * TOUCH), stops);
    if (hit.face && hit.face->owner == ENTITY_NONE &&
        vec_dot(hit.face->plane.normal, def->facing) < -FLOOR_COSINE)
        return warn(check, "facing", "faces into the surface that it is on (did you mean %s?)",
                    describe_facing(check, hit.face->plane.normal).text);
    return check_not_sunk(check, def->facing, stops);
}

static bool check_emitter(const EntityCheck *check) {
    return check_front(check, entity_traits[check->def->type].blocked_by);
}

static bool check_receiver(const EntityCheck *check) {
    const EntityDef *def = check->def;
    return check_reaches_air(check, aabb_around(def->at, vec_splat(CATCHER_RADIUS)), SURFACES_STOP_SIGHT) &&
           check_front(check, entity_traits[def->type].blocked_by);
}

/* A hanging entity that is far from any wall may be meant to float, so only a near miss is warned of. */
static bool check_hanging(const EntityCheck *check) {
    const EntityDef *def = check->def;
    if (!check_front(check, SURFACES_STOP_SIGHT))
        return false;
    vec3s back = vec_scale(def->facing, -NEAR_MISS);
    FaceHit wall = cast(check, def->at, back, SURFACES_STOP_BODIES);
    if (def->type == ENTITY_BANNER || !wall.face || wall.face->owner != ENTITY_NONE ||
        wall.fraction * NEAR_MISS <= TOUCH || vec_dot(wall.face->plane.normal, def->facing) < WALL_COSINE ||
        is_supported(check, aabb_around(def->at, vec_splat(TOUCH))))
        return true;
    return warn(check, "at", "floats %.2g m off the surface behind it (did you mean %s?)",
                (double)(wall.fraction * NEAR_MISS),
                describe_point(check, vec_along(def->at, back, wall.fraction)).text);
}

static bool check_light(const EntityCheck *check) {
    const EntityDef *def = check->def;
    return (linter_point_is_open(check->linter, def->at, SURFACES_STOP_SIGHT) ||
            warn_buried(check, def->at)) &&
           (vec_length(def->color) > 0 || warn(check, "color", "is black, so it lights nothing"));
}

static int count_flat_axes(Aabb box) {
    vec3s half = aabb_half_extents(box);
    return (half.x < LEAST_DEPTH / 2) + (half.y < LEAST_DEPTH / 2) + (half.z < LEAST_DEPTH / 2);
}

/* A flat box notices what passes through it, so it works only with air on both sides. */
static bool check_sensing_box(const EntityCheck *check) {
    Aabb box = check->def->box;
    vec3s centre = aabb_centre(box),
          half = vec_max(vec_sub(aabb_half_extents(box), vec_splat(LEAST_DEPTH)), VEC_ZERO);
    if (count_flat_axes(box) == 0)
        return check_reaches_air(check, aabb_around(centre, half), SURFACES_STOP_BODIES);
    if (!check_reaches_air(check, aabb_expand(box, TOUCH), SURFACES_STOP_BODIES))
        return false;
    if (count_flat_axes(box) > 1)
        return warn(check, NULL, "has no volume: its \"min\" and \"max\" span only a %s",
                    count_flat_axes(box) == 2 ? "line" : "point");
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        vec3s beside = centre;
        beside.raw[axis] += side % 2 ? LEAST_DEPTH : -LEAST_DEPTH;
        if (aabb_half_extents(box).raw[axis] < LEAST_DEPTH / 2 &&
            !linter_box_is_open(check->linter, aabb_around(beside, half), SURFACES_STOP_BODIES))
            return warn(
                check, NULL,
                "is flat, and lies on a surface at %c = %g, so nothing can get into it; give it some %s",
                "xyz"[axis], (double)centre.raw[axis], axis == 1 ? "height" : "depth");
    }
    return true;
}

/* Checks a box that also works when it is flat. */
static bool check_field(const EntityCheck *check) {
    int flat_axes = count_flat_axes(check->def->box);
    return check_reaches_air(check, aabb_expand(check->def->box, LEAST_DEPTH), SURFACES_STOP_SIGHT) &&
           (flat_axes < 2 || warn(check, NULL, "has no area: its \"min\" and \"max\" span only a %s",
                                  flat_axes == 2 ? "line" : "point"));
}

static bool check_fling_helper(const EntityCheck *check) {
    return check_field(check) && check_target(check, FLING_OVERSHOOT);
}

static bool check_air_box(const EntityCheck *check) {
    return check_reaches_air(check, check->def->box, SURFACES_STOP_SIGHT);
}

static bool check_grass(const EntityCheck *check) {
    Aabb box = check->def->box;
    box = aabb_around(aabb_centre(box),
                      vec_add(aabb_half_extents(box), vec(LEAST_DEPTH, GRASS_REACH, LEAST_DEPTH)));
    return has_face(check->linter, box, SURFACE_BIT(SURFACE_WHITE) | SURFACE_BIT(SURFACE_DARK),
                    FLOOR_COSINE) ||
           warn(check, NULL, "has no white or dark floor in its box to grow on");
}

/* Whether a player or a body has any way off the ground but a jump and other paint. */
static bool has_transport(const Linter *linter) {
    const Level *level = linter->level;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        const EntityTraits *traits = &entity_traits[def->type];
        if (traits->is_body || traits->is_panel || traits->is_emitter || def->type == ENTITY_PORTAL ||
            def->type == ENTITY_DOORWAY || def->type == ENTITY_LAUNCHER || def->gel == GEL_BOUNCE)
            return true;
    }
    return linter->has_gun;
}

/* The first box of sticky paint, other than the entity's own, that overlaps `box`; or ENTITY_NONE. */
static EntityId find_sticky_paint(const EntityCheck *check, Aabb box) {
    const Level *level = check->linter->level;
    for (EntityId id = 0;
         id < level->entity_count && check->census->has_sticky_gel && linter_spend(check->linter, 1); id++) {
        const EntityDef *def = &level->entities[id];
        if (id != check->entity && def->type == ENTITY_PAINT && def->gel == GEL_STICKY &&
            aabb_overlaps(&def->box, &box))
            return id;
    }
    return ENTITY_NONE;
}

static bool check_sticky_paint(const EntityCheck *check) {
    const Aabb near = aabb_expand(check->def->box, PLAYER_HALF_WIDTH);
    return check->census->has_transport ||
           has_face(check->linter, aabb_sweep(near, vec(0, -STICKY_REACH, 0)), SURFACES_STOP_BODIES,
                    FLOOR_COSINE) ||
           find_sticky_paint(check, near) != ENTITY_NONE || check->linter->steps_left < 0 ||
           warn(check, NULL,
                "is sticky, but no floor or other sticky paint leads to it, and nothing can take a player "
                "there");
}

/* Paint under the body is no mistake, since that is where it would fall. */
static bool check_drop_is_free(const EntityCheck *check) {
    const EntityDef *def = check->def;
    const vec3s half = entity_traits[check->linter->level->entities[def->drops].type].half_extents;
    const Aabb body = aabb_expand(aabb_around(def->at, half), STICKY_TOUCH);
    const EntityId paint = find_sticky_paint(check, body);
    if (paint == ENTITY_NONE)
        return true;
    const Aabb *box = &check->linter->level->entities[paint].box;
    const Aabb shared = {vec_max(vec_add(body.min, vec(0, 2 * STICKY_TOUCH, 0)), box->min),
                         vec_min(body.max, box->max)};
    return shared.min.y > shared.max.y || !has_face(check->linter, shared, SURFACES_TAKE_GEL, -1) ||
           warn(check, "at", "leaves its body touching sticky paint, where it sticks and never drops");
}

static bool coats_a_panel(const EntityCheck *check, Aabb reach) {
    const Level *level = check->linter->level;
    if (check->def->gel == GEL_STICKY)
        return false;
    for (EntityId id = 0; id < level->entity_count && linter_spend(check->linter, 1); id++)
        for (int side = 0; side < BOX_SIDES && panel_takes_gel(&level->entities[id]); side++)
            if (aabb_contains(&reach, panel_side_centre(&level->entities[id], side)))
                return true;
    return false;
}

static bool check_paint(const EntityCheck *check) {
    const EntityDef *def = check->def;
    /* The game also paints the faces within a millimetre of the box. */
    Aabb reach = aabb_expand(def->box, 1e-3f);
    if ((count_flat_axes(def->box) > 1 || !has_face(check->linter, reach, SURFACES_TAKE_GEL, -1)) &&
        !coats_a_panel(check, reach))
        return warn(check, NULL, "covers no face that takes gel, which is one of white, dark or glass%s",
                    def->gel != GEL_STICKY && LIST_OVERLAPS(check, supports, reach)
                        ? "; a platform or flap needs \"takes_gel\", and the middle of a side in the box"
                        : "");
    if (def->gel == GEL_WATER)
        return LIST_OVERLAPS(check, paints, def->box) ||
               warn(check, "gel", "is water, and no earlier paint is there to wash off");
    LIST_PUSH(check->linter->arena, check->census->paints, def->box);
    return def->gel != GEL_STICKY || check_sticky_paint(check);
}

static bool check_placement_helper(const EntityCheck *check) {
    Aabb reach = aabb_around(check->def->at, vec_splat(check->def->radius));
    if (!check->linter->has_gun)
        return warn(check, NULL, "has no shot to help: no player has a gun");
    SurfaceMask paintable = check->census->has_white_gel ? SURFACE_BIT(SURFACE_DARK) : 0;
    return has_face(check->linter, reach, SURFACE_BIT(SURFACE_WHITE) | paintable, -1) ||
           LIST_OVERLAPS(check, supports, reach) ||
           warn(check, "at", "is on a surface that never takes portals");
}

static bool check_portal(const EntityCheck *check) {
    const EntityDef *def = check->def;
    int other = def->portal_color == PORTAL_BLUE ? PORTAL_ORANGE : PORTAL_BLUE;
    return check->census->has_portal[def->player][other] ||
           gun_fires(check->census->guns[def->player], other) ||
           warn(check, NULL, "leads nowhere: no gun and no entity opens the %s portal of player %d",
                other == PORTAL_BLUE ? "blue" : "orange", def->player + 1);
}

/* Checks where a player or body starts, or where a dropper brings its body back. */
static bool check_start(const EntityCheck *check) {
    const EntityDef *def = check->def;
    vec3s point = vec_along(def->at, VEC_UP, entity_traits[def->type].is_placed_by_foot ? SHIN_HEIGHT : 0);
    const char *verb = def->type == ENTITY_DROPPER ? "drops its body" : "starts";
    if (!def->has_at)
        return true;
    if (LIST_OVERLAPS(check, pools, ((Aabb){point, point})))
        return warn(check, "at", "%s under water, and %s at once", verb,
                    def->type == ENTITY_PLAYER ? "drowns" : "it is lost");
    if (def->type == ENTITY_PLAYER) {
        vec3s half = entity_traits[ENTITY_PLAYER].half_extents;
        return !LIST_OVERLAPS(check, laser_fields, aabb_around(vec_along(def->at, VEC_UP, half.y), half)) ||
               warn(check, "at", "starts in a laser field, and dies at once");
    }
    return !LIST_OVERLAPS(check, fizzlers, ((Aabb){point, point})) ||
           warn(check, "at", "%s in a fizzler, which dissolves it at once", verb);
}

static bool check_dropper(const EntityCheck *check) {
    return check_start(check) && check_drop_is_free(check);
}

static bool block_shows(const EntityCheck *check, vec3s offset) {
    Aabb box = aabb_around(vec_add(aabb_centre(check->def->box), offset), aabb_half_extents(check->def->box));
    return linter_box_is_open(check->linter, aabb_expand(box, TOUCH), SURFACES_STOP_BODIES);
}

/* A platform may draw back into a wall or floor until it is flush, as a piston does. The game lets it go
 * further, and through walls, but nothing can ride it there. */
static bool check_platform(const EntityCheck *check) {
    const EntityDef *def = check->def;
    const vec3s *path = check->linter->level->path_points + def->path.first;
    vec3s centre = aabb_centre(def->box);
    if (!block_shows(check, VEC_ZERO))
        return warn(check, NULL, "starts %s", linter_describe_solid(check->linter, centre).text);
    if (entity_is_float(def))
        return def->speed > 0 || warn(check, "speed", "never moves: its speed is 0");
    if (def->path.count < 2)
        return warn(check, "path", "never moves: its path goes nowhere");
    if (def->speed == 0)
        return warn(check, "speed", "never moves: its speed is 0");
    for (int i = 1; i < def->path.count && linter_spend(check->linter, 1); i++) {
        vec3s from = vec_add(centre, path[i - 1]), to = vec_add(centre, path[i]);
        if (!block_shows(check, path[i]))
            return warn(check, "path",
                        "has a path that leads to %s, which is %s; a path is offsets from the start",
                        describe_point(check, to).text, linter_describe_solid(check->linter, to).text);
        FaceHit in = cast(check, from, vec_sub(to, from), SURFACES_STOP_SHOTS);
        FaceHit out = cast(check, to, vec_sub(from, to), SURFACES_STOP_SHOTS);
        if (in.face && out.face && in.fraction + out.fraction < 1 && in.fraction > 0 && out.fraction > 0)
            return warn(check, "path", "has a path that goes through solid at %s",
                        describe_point(check, vec_lerp(from, to, in.fraction)).text);
    }
    return true;
}

static Transform flap_pose(const EntityDef *def, float share) {
    Basis turn = quat_to_basis(
        quat_from_axis_angle(vec_normalize(vec_sub(def->hinge[1], def->hinge[0])), def->angle * share));
    return (Transform){
        turn, vec_add(def->hinge[0], basis_apply(&turn, vec_sub(aabb_centre(def->box), def->hinge[0])))};
}

/* A flap may lie flush in a surface, so its centre may be as deep in solid as it is thick. */
static bool check_flap(const EntityCheck *check) {
    const EntityDef *def = check->def;
    vec3s half = aabb_half_extents(def->box),
          reach = vec_splat(float_min(half.x, float_min(half.y, half.z)) + TOUCH);
    for (int i = 0; i <= FLAP_SAMPLES; i++) {
        vec3s centre = flap_pose(def, (float)i / FLAP_SAMPLES).origin;
        if (linter_box_is_open(check->linter, aabb_around(centre, reach), SURFACES_STOP_SHOTS))
            continue;
        if (i == 0)
            return warn_buried(check, centre);
        return warn(check, "angle",
                    "turns until it is %s; it turns anticlockwise, seen from the hinge's second point",
                    linter_describe_solid(check->linter, centre).text);
    }
    return def->angle != 0 || warn(check, "angle", "never turns: its angle is 0");
}

static bool check_checkpoint(const EntityCheck *check) {
    if (!check_sensing_box(check))
        return false;
    const Aabb *box = &check->def->box;
    for (int i = 0; i < check->census->pools.count && linter_spend(check->linter, 1); i++)
        if (aabb_contains(&check->census->pools.items[i], box->min) &&
            aabb_contains(&check->census->pools.items[i], box->max))
            return warn(check, NULL, "is under water, so a player who returns to it drowns again");
    return true;
}

/* For what is only a point, which may lie on a surface. */
static bool check_point(const EntityCheck *check) {
    return check_reaches_air(check, aabb_around(check->def->at, vec_splat(TOUCH)), SURFACES_STOP_SIGHT);
}

typedef bool (*EntityCheckFunction)(const EntityCheck *check);

static const EntityCheckFunction own_checks[ENTITY_TYPE_COUNT] = {
    [ENTITY_DROPPER] = check_dropper,
    [ENTITY_EXIT] = check_sensing_box,
    [ENTITY_PORTAL] = check_portal,
    [ENTITY_PROP] = check_fixture,
    [ENTITY_FLOOR_BUTTON] = check_fixture,
    [ENTITY_SWITCH] = check_fixture,
    [ENTITY_TRIGGER] = check_sensing_box,
    [ENTITY_WATER] = check_sensing_box,
    [ENTITY_DOOR] = check_door,
    [ENTITY_PLATFORM] = check_platform,
    [ENTITY_FLAP] = check_flap,
    [ENTITY_STAIRS] = check_stairs,
    [ENTITY_FIZZLER] = check_field,
    [ENTITY_LASER_FIELD] = check_field,
    [ENTITY_LIGHT] = check_light,
    [ENTITY_LAUNCHER] = check_launcher,
    [ENTITY_FLING_HELPER] = check_fling_helper,
    [ENTITY_PLACEMENT_HELPER] = check_placement_helper,
    [ENTITY_PAINT] = check_paint,
    [ENTITY_FIREFLIES] = check_air_box,
    [ENTITY_GLOOM] = check_air_box,
    [ENTITY_GRASS] = check_grass,
    [ENTITY_CHECKPOINT] = check_checkpoint,
    [ENTITY_PICKUP] = check_point,
    [ENTITY_SPEECH] = check_point,
    [ENTITY_SOUND] = check_point,
    [ENTITY_VIEWPOINT] = check_point,
};

/* A type with no check of its own gets the one that suits its traits, or NULL. */
static EntityCheckFunction check_for(int type) {
    const EntityTraits *traits = &entity_traits[type];
    if (own_checks[type])
        return own_checks[type];
    if (traits->mover_bit)
        return check_start;
    if (traits->is_emitter)
        return check_emitter;
    if (traits->powered_by)
        return check_receiver;
    return traits->hangs_on_wall ? check_hanging : NULL;
}

/* The bounds of every pose of a platform or flap. */
static Aabb swept_bounds(const Level *level, const EntityDef *def) {
    Aabb swept = def->box;
    for (int i = 0; i < def->path.count; i++)
        swept = aabb_union(swept, aabb_sweep(def->box, level->path_points[def->path.first + i]));
    if (entity_is_float(def)) {
        FloatTravel travel = float_travel(level, def);
        swept.min.y = travel.lowest - aabb_half_extents(def->box).y;
        swept.max.y = travel.highest + aabb_half_extents(def->box).y;
    }
    if (def->type == ENTITY_FLAP) {
        Transform turned = flap_pose(def, 1);
        swept = aabb_union(swept, aabb_of_box(&turned, aabb_half_extents(def->box)));
    }
    return swept;
}

static void count_entity(Linter *linter, EntityCensus *census, const EntityDef *def) {
    if (def->type == ENTITY_PLAYER)
        census->guns[def->player] = gun_union(census->guns[def->player], (Gun)def->gun);
    else if (def->type == ENTITY_PICKUP)
        for (int player = 0; player < MAX_PLAYERS; player++)
            census->guns[player] = gun_union(census->guns[player], (Gun)def->gun);
    else if (def->type == ENTITY_PORTAL)
        census->has_portal[def->player][def->portal_color] = true;
    else if (entity_traits[def->type].is_panel)
        LIST_PUSH(linter->arena, census->supports, swept_bounds(linter->level, def));
    else if (entity_is_still_water(def))
        LIST_PUSH(linter->arena, census->pools, def->box);
    else if (def->type == ENTITY_FIZZLER && def->when.count == 0)
        LIST_PUSH(linter->arena, census->fizzlers, def->box);
    else if (def->type == ENTITY_LASER_FIELD && def->when.count == 0)
        LIST_PUSH(linter->arena, census->laser_fields, def->box);
}

void lint_entities(Linter *linter) {
    const Level *level = linter->level;
    const BrushSet *fixtures = &linter->csg->fixtures;
    EntityCensus census = {.fixtures = ARENA_NEW(linter->arena, Aabb, level->entity_count),
                           .has_white_gel = level_has_white_gel(level),
                           .has_sticky_gel = level_has_gel(level, GEL_STICKY),
                           .has_transport = has_transport(linter)};
    for (EntityId entity = 0; entity < level->entity_count; entity++) {
        census.fixtures[entity] = AABB_EMPTY;
        count_entity(linter, &census, &level->entities[entity]);
    }
    for (int i = 0; i < fixtures->brushes.count; i++) {
        const Brush *brush = &fixtures->brushes.items[i];
        census.fixtures[brush->owner] = aabb_union(census.fixtures[brush->owner], brush->bounds);
    }
    for (EntityId entity = 0; entity < level->entity_count && linter_spend(linter, 1); entity++) {
        EntityCheckFunction run = check_for(level->entities[entity].type);
        if (run && entity_has_place(&level->entities[entity]))
            run(&(EntityCheck){linter, &census, entity, &level->entities[entity]});
    }
}

#define ARC_STEPS 32

/* A player who only brushes something by this much still gets past. */
#define GRAZE 0.1f

/* A hit this near to the target does no harm. */
#define NEAR_ENOUGH 1.0f

typedef struct ArcHit {
    const Face *face; /* NULL if there is none */
    float fraction;
    vec3s at;
} ArcHit;

/* The first hit of a swept player, approximated by rays from the corners and the middle of its box. */
static ArcHit sweep_player(const Level *level, vec3s foot, vec3s motion) {
    const vec3s half = vec(PLAYER_HALF_WIDTH - GRAZE, PLAYER_HEIGHT / 2 - GRAZE, PLAYER_HALF_WIDTH - GRAZE);
    ArcHit first = {.fraction = FLOAT_HUGE};
    for (int i = 8; i >= 0; i--) {
        vec3s side = i == 8 ? VEC_ZERO : vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        vec3s from = vec_add(vec_along(foot, VEC_UP, PLAYER_HEIGHT / 2), vec_mul(half, side));
        FaceHit hit = level_raycast(level, from, motion, SURFACES_STOP_BODIES);
        if (hit.face && hit.fraction < first.fraction)
            first = (ArcHit){hit.face, hit.fraction, vec_along(from, motion, hit.fraction)};
    }
    return first;
}

static bool is_in_opening(const Level *level, vec3s point) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (!entity_traits[def->type].is_opening)
            continue;
        Transform pose = entity_pose(def);
        Aabb opening = aabb_expand(aabb_around(VEC_ZERO, opening_half_size(def)), GRAZE);
        if (aabb_contains(&opening, transform_apply_inverse(&pose, point)))
            return true;
    }
    return false;
}

static void warn_of_arc(const Linter *linter, EntityId launcher, const ArcHit *hit) {
    float rise = hit->face->plane.normal.y;
    const char *obstacle = rise > 0.7f ? "floor" : "wall";
    if (hit->face->owner != ENTITY_NONE)
        obstacle = entity_traits[linter->level->entities[hit->face->owner].type].name;
    else if (rise < -0.7f)
        obstacle = "ceiling";
    linter_warn(linter, linter->parsed->origins[launcher].json, "target",
                "this launcher's arc hits a %s at [%.1f, %.1f, %.1f] before its target; try a %s \"apex\"",
                obstacle, (double)hit->at.x, (double)hit->at.y, (double)hit->at.z,
                rise < -0.7f ? "lower" : "higher");
}

/* The feet of a player who touches a surface at `point`. */
static vec3s foot_against(vec3s point, vec3s normal) {
    const vec3s half = entity_traits[ENTITY_PLAYER].half_extents;
    return vec_add(point, vec_along(vec(0, -half.y, 0), normal, vec_dot(vec_abs(normal), half)));
}

static void follow_arc(const Linter *linter, EntityId launcher) {
    EntityDef on_foot = linter->level->entities[launcher], *def = &on_foot;
    def->at = foot_against(def->at, def->mount);
    def->target = foot_against(def->target, def->target_normal);
    for (int step = 0; step < ARC_STEPS; step++) {
        vec3s foot = launcher_arc_point(def, (float)step / ARC_STEPS);
        vec3s motion = vec_sub(launcher_arc_point(def, (float)(step + 1) / ARC_STEPS), foot);
        ArcHit hit = sweep_player(linter->level, foot, motion);
        if (!hit.face)
            continue;
        if (vec_distance(vec_along(foot, motion, hit.fraction), def->target) > NEAR_ENOUGH &&
            !is_in_opening(linter->level, hit.at))
            warn_of_arc(linter, launcher, &hit);
        return;
    }
}

/* Warns of launchers whose arcs hit something. */
void lint_arcs(Linter *linter) {
    for (EntityId entity = 0; entity < linter->level->entity_count; entity++)
        if (entity_traits[linter->level->entities[entity].type].has_arc &&
            !linter->findings[entity].was_warned_of && linter_spend(linter, 9L * ARC_STEPS * CAST_STEPS))
            follow_arc(linter, entity);
}
