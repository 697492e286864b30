#include "compiler/validate/validate.h"

#include "compiler/format/relocate.h"
#include "compiler/validate/carried.h"

typedef struct Validator {
    ParsedLevel *parsed;
    const CsgModel *csg;
    const Level *level;
} Validator;

/* Reports an error at the entity's `at`, whose value starts the message. */
PRINTF_LIKE(3) static void report_at(const Validator *validator, EntityId entity, const char *format, ...) {
    FORMAT_ARGUMENTS(fault, format);
    SourceFile *source = validator->parsed->source;
    const Json *at = parsed_entity_key(validator->parsed, entity, "at");
    json_error(source, at, "%s %s", json_quote(source, at).text, fault.text);
    validator->parsed->origins[entity].is_valid = false;
}

/* An opening within this distance of a wall, and within 3 degrees of its facing, snaps to it. */
#define SNAP_DISTANCE 0.05f
#define SNAP_COSINE 0.9986f

/* How far to look for the wall that an author may have meant. */
#define HINT_DISTANCE 2.0f

/* Tolerances for rounding when an opening is fitted to its wall, in metres and in square metres. */
#define FIT_SLACK 0.002f
#define AREA_SLACK 0.002f

static const char *noun_of(const Validator *validator, EntityId entity) {
    return entity_traits[validator->parsed->entities[entity].type].name;
}

/* The nearest face within `reach` of `at` whose normal is `facing`. A zero `facing` accepts any face. */
static const Face *nearest_wall(const Validator *validator, vec3s at, vec3s facing, float reach) {
    const Face *nearest = NULL;
    FaceQuery query = level_query_faces(validator->level, aabb_around(at, vec_splat(reach)));
    for (const Face *face; (face = face_query_next(&query));) {
        validator->csg->budget->steps += face->points.count;
        float distance = fabsf(plane_distance(face->plane, at));
        if (face->owner == ENTITY_NONE && distance <= reach &&
            vec_dot(face->plane.normal, facing) >= SNAP_COSINE * vec_length(facing) &&
            face_contains(validator->level, face, at, FIT_SLACK)) {
            nearest = face;
            reach = distance;
        }
    }
    return nearest;
}

static void report_no_wall(const Validator *validator, EntityId entity) {
    const EntityDef *def = &validator->parsed->entities[entity];
    const Face *other_way = nearest_wall(validator, def->at, VEC_ZERO, SNAP_DISTANCE);
    const Face *farther = nearest_wall(validator, def->at, def->facing, HINT_DISTANCE);
    const ParsedFile *file = parsed_file_of(validator->parsed, validator->parsed->origins[entity].json);
    ShortString hint = {""};
    const EntityId panel = entity_traits[def->type].is_opening
                               ? carried_find_panel(validator->parsed, entity, SNAP_DISTANCE, SNAP_COSINE)
                               : ENTITY_NONE;
    if (panel != ENTITY_NONE) {
        string_append(&hint, " (to ride on the %s of %s, it needs that one's id as \"on\")",
                      noun_of(validator, panel), parsed_cite_entity(validator->parsed, panel, entity).text);
    } else if (farther) {
        vec3s at = relocate_point_back(file, vec_flush(vec_along(def->at, farther->plane.normal,
                                                                 -plane_distance(farther->plane, def->at))));
        string_append(&hint, " (did you mean [%g, %g, %g]?)", (double)at.x, (double)at.y, (double)at.z);
    } else if (other_way && dvec_is_axial(dvec_from_vec(other_way->plane.normal))) {
        string_append(&hint, " that faces its way (the one there faces \"%s\")",
                      direction_word(relocate_direction_back(file, other_way->plane.normal)));
    } else if (other_way) {
        vec3s normal = relocate_direction_back(file, other_way->plane.normal);
        string_append(&hint, " that faces its way (the one there faces [%.3g, %.3g, %.3g])", (double)normal.x,
                      (double)normal.y, (double)normal.z);
    }
    report_at(validator, entity, "puts the %s on no wall%s", noun_of(validator, entity), hint.text);
}

static void snap_to_wall(EntityDef *def, const Face *wall) {
    DVec3 normal = dvec_from_vec(wall->plane.normal), at = dvec_from_vec(def->at);
    def->at =
        dvec_to_vec(dvec_sub(at, dvec_scale(normal, dvec_dot(normal, at) - (double)wall->plane.offset)));
    def->facing = wall->plane.normal;
    def->up = basis_facing(def->facing, def->up).axis[AXIS_UP];
}

/* Faces never overlap, so the wall is whole if the areas of its parts add up. */
static void check_fit(const Validator *validator, EntityId entity) {
    const EntityDef *def = &validator->parsed->entities[entity];
    SurfaceMask suitable = def->type == ENTITY_PORTAL ? SURFACE_BIT(SURFACE_WHITE) : SURFACES_STOP_SIGHT;
    Transform pose = entity_pose(def);
    vec3s size = opening_half_size(def), half = vec(size.x - FIT_SLACK, size.y - FIT_SLACK, FIT_SLACK);
    double missing = 4 * (double)half.x * (double)half.y;
    const Face *unsuitable = NULL, *crossing = NULL;
    FaceQuery query = level_query_faces(validator->level, aabb_of_box(&pose, half));
    for (const Face *face; (face = face_query_next(&query));) {
        Polygon part;
        if (face->owner != ENTITY_NONE ||
            !csg_clip_face(validator->csg, validator->level, face, &pose, half, &part))
            continue;
        float cosine = vec_dot(face->plane.normal, def->facing), area = polygon_area(part.points, part.count);
        if (cosine >= SNAP_COSINE && surface_in(face->surface, suitable))
            missing -= (double)area;
        else if (cosine >= SNAP_COSINE && area > AREA_SLACK)
            unsuitable = face;
        else if (fabsf(cosine) < SNAP_COSINE && !surface_in(face->surface, SURFACES_STOP_SIGHT))
            crossing = face;
    }
    bool is_whole = missing <= (double)(AREA_SLACK * (1 + half.x * half.y / 100));
    if (!is_whole && unsuitable)
        report_at(validator, entity, "puts the %s on a %s surface; it must lie wholly on %s",
                  noun_of(validator, entity), surface_words[unsuitable->surface],
                  def->type == ENTITY_PORTAL ? "white" : "an opaque one");
    else if (!is_whole)
        report_at(validator, entity,
                  "is too near an edge: the %s, %g wide and %g high, does not fit on its wall",
                  noun_of(validator, entity), (double)(2 * size.x), (double)(2 * size.y));
    else if (crossing)
        report_at(validator, entity, "puts the %s across %s that meets its wall", noun_of(validator, entity),
                  surface_words[crossing->surface]);
}

static bool is_apart_along_own_axes(const EntityDef *own, const EntityDef *other) {
    Transform pose = entity_pose(own), inverse = transform_inverse(&pose), other_pose = entity_pose(other);
    Transform relative = transform_compose(&inverse, &other_pose);
    Aabb inside =
        aabb_around(VEC_ZERO, vec_add(opening_half_size(own), vec(-FIT_SLACK, -FIT_SLACK, FIT_SLACK)));
    Aabb others = aabb_of_box(&relative, opening_half_size(other));
    return !aabb_overlaps(&inside, &others);
}

static bool openings_overlap(const EntityDef *a, const EntityDef *b) {
    vec3s reach = vec_add(opening_half_size(a), opening_half_size(b));
    return vec_distance(a->at, b->at) < reach.x + reach.y && vec_dot(a->facing, b->facing) >= SNAP_COSINE &&
           !is_apart_along_own_axes(a, b) && !is_apart_along_own_axes(b, a);
}

static bool is_valid_opening(const ParsedLevel *parsed, EntityId entity) {
    return parsed->origins[entity].is_valid && entity_traits[parsed->entities[entity].type].is_opening;
}

/* Portals that come and go may take turns in one place. */
static void check_neighbours(const Validator *validator, EntityId entity) {
    const EntityDef *def = &validator->parsed->entities[entity];
    for (EntityId earlier = 0; earlier < entity && validator->parsed->origins[entity].is_valid; earlier++) {
        const EntityDef *other = &validator->parsed->entities[earlier];
        bool are_portals = def->type == ENTITY_PORTAL && other->type == ENTITY_PORTAL;
        if (!is_valid_opening(validator->parsed, earlier) ||
            (are_portals && def->when.count + other->when.count > 0))
            continue;
        if (are_portals && def->player == other->player && def->portal_color == other->portal_color)
            report_at(validator, entity,
                      "is a second place for the portal that %s opens; give one of them a \"when\"",
                      parsed_cite_entity(validator->parsed, earlier, entity).text);
        else if (def->on == other->on && openings_overlap(def, other))
            report_at(validator, entity, "makes the %s overlap the %s of %s", noun_of(validator, entity),
                      noun_of(validator, earlier),
                      parsed_cite_entity(validator->parsed, earlier, entity).text);
    }
}

/* Whether `point` is on a flap or platform in any of the places where that comes to rest. */
static bool is_on_block(const Validator *validator, const EntityDef *block, vec3s point) {
    Aabb box = aabb_expand(block->box, SNAP_DISTANCE);
    if (block->type == ENTITY_FLAP) {
        vec3s axis = vec_normalize(vec_sub(block->hinge[1], block->hinge[0]));
        Transform turned = {quat_to_basis(quat_from_axis_angle(axis, block->angle)), block->hinge[0]};
        return aabb_contains(&box, point) ||
               aabb_contains(&box, vec_add(block->hinge[0], transform_apply_inverse(&turned, point)));
    }
    validator->csg->budget->steps += block->path.count;
    for (int i = 0; i < block->path.count; i++)
        if (aabb_contains(&box, vec_sub(point, validator->parsed->path_points.items[block->path.first + i])))
            return true;
    return false;
}

/* A placement helper may be on any surface, since gel can whiten it. If a platform or flap has errors of its
 * own, the helper is assumed to be on that. */
static void validate_helper(const Validator *validator, EntityId entity) {
    const ParsedLevel *parsed = validator->parsed;
    EntityDef *def = &parsed->entities[entity];
    const Face *wall = nearest_wall(validator, def->at, def->facing, SNAP_DISTANCE);
    if (wall) {
        snap_to_wall(def, wall);
        return;
    }
    for (EntityId other = 0; other < parsed->entity_count; other++)
        if (entity_traits[parsed->entities[other].type].is_panel &&
            (!parsed->origins[other].is_valid || is_on_block(validator, &parsed->entities[other], def->at)))
            return;
    report_no_wall(validator, entity);
}

/* Snaps a portal, doorway, placement helper or hanging entity exactly on to its wall. */
static void attach_to_wall(const Validator *validator, EntityId entity) {
    EntityDef *def = &validator->parsed->entities[entity];
    const EntityTraits *traits = &entity_traits[def->type];
    if (def->type == ENTITY_PLACEMENT_HELPER)
        validate_helper(validator, entity);
    if ((!traits->is_opening && !traits->hangs_on_wall) || !entity_has_place(def))
        return;
    if (entity_is_carried(def)) {
        validator->parsed->origins[entity].is_valid =
            carried_attach(validator->parsed, entity, SNAP_DISTANCE, SNAP_COSINE);
        check_neighbours(validator, entity);
        return;
    }
    const Face *wall = nearest_wall(validator, def->at, def->facing, SNAP_DISTANCE);
    if (wall)
        snap_to_wall(def, wall);
    if (traits->is_opening && wall) {
        check_fit(validator, entity);
        check_neighbours(validator, entity);
    } else if (traits->is_opening || vec_length(def->facing) == 0) {
        report_no_wall(validator, entity);
    }
}

/* A device is no larger than this, so one that is deeper is nowhere near the air. */
#define DEEPEST_SINKING CATCHER_RADIUS

/* A point this far behind a face is clearly inside the solid there. */
#define INSET 0.005f

/* An emitter that grazes its wall more closely than this would move far along it. */
#define LEAST_COSINE 0.25f

#define CAST_STEPS 200

/* Whether both points are in the rock, or both in the part of one solid that is in a room. */
static bool are_in_one_piece(const CsgModel *csg, vec3s a, vec3s b) {
    bool is_a_rock = !brush_set_contains(&csg->rooms, a), is_b_rock = !brush_set_contains(&csg->rooms, b);
    if (is_a_rock || is_b_rock)
        return is_a_rock && is_b_rock;
    BrushSearch search = {.set = &csg->solids, .box = {a, a}};
    for (int brush; (brush = brush_next(&search)) != BRUSH_NONE;)
        if (brush_encloses(&csg->solids, brush, a) && brush_encloses(&csg->solids, brush, b))
            return true;
    return false;
}

static float depth_behind(const Face *face, vec3s point) {
    return -plane_distance(face->plane, point);
}

/* The face that the device is sunk behind, towards `outward`, or NULL. A wall that lies wholly in front of a
 * device covers it, however thin that wall is. */
static const Face *find_surface(const Validator *validator, const EntityDef *def, vec3s outward) {
    validator->csg->budget->steps += CAST_STEPS;
    const Face *face =
        level_exit_face(validator->level, def->at, outward, entity_traits[def->type].blocked_by);
    if (!face || face->owner != ENTITY_NONE)
        return NULL;
    float depth = depth_behind(face, def->at), cosine = vec_dot(outward, face->plane.normal);
    if (depth > DEEPEST_SINKING + INSET || cosine < LEAST_COSINE)
        return NULL;
    vec3s behind = vec_along(def->at, face->plane.normal, -INSET);
    return are_in_one_piece(validator->csg, behind, vec_along(behind, outward, depth / cosine)) ? face : NULL;
}

/* A relay senses all round, so it belongs to the nearest side of a thin wall, whichever way it faces. */
static const Face *find_nearest_surface(const Validator *validator, const EntityDef *def) {
    const Face *nearest = find_surface(validator, def, def->facing);
    for (int side = 0; side < 6; side++) {
        vec3s outward = VEC_ZERO;
        outward.raw[side / 2] = side % 2 ? -1 : 1;
        if (csg_is_air(validator->csg, vec_along(def->at, outward, INSET)))
            return NULL;
        const Face *face = find_surface(validator, def, outward);
        if (face && (!nearest || depth_behind(face, def->at) < depth_behind(nearest, def->at)))
            nearest = face;
    }
    return nearest;
}

/* Moves an emitter, receiver or launcher that is slightly sunk in a wall out to its surface. */
static void move_to_surface(const Validator *validator, EntityId entity) {
    EntityDef *def = &validator->parsed->entities[entity];
    if (!entity_traits[def->type].blocked_by || csg_is_air(validator->csg, def->at))
        return;
    vec3s outward = entity_traits[def->type].has_arc ? def->mount : def->facing;
    const Face *face = def->type == ENTITY_RELAY ? find_nearest_surface(validator, def)
                                                 : find_surface(validator, def, outward);
    if (!face ||
        (depth_behind(face, def->at) <= DEVICE_SINK_DEPTH && surface_in(face->surface, SURFACES_STOP_SIGHT)))
        return;
    /* An emitter moves along its beam, which then ends where it did. */
    vec3s way = entity_traits[def->type].is_emitter ? outward : face->plane.normal;
    def->was_sunk = true;
    def->sunk_at = def->at;
    def->at =
        vec_flush(vec_along(def->at, way, depth_behind(face, def->at) / vec_dot(way, face->plane.normal)));
}

#define FLOOR_LEAST_RISE 0.7f

/* A target at the foot of a wall belongs to the floor, and so does one in the air. */
static vec3s find_target_normal(const Validator *validator, vec3s target) {
    vec3s normal = VEC_UP;
    FaceQuery query = level_query_faces(validator->level, aabb_around(target, vec_splat(SNAP_DISTANCE)));
    for (const Face *face; (face = face_query_next(&query));) {
        validator->csg->budget->steps += face->points.count;
        if (vec_distance(face_closest_point(validator->level, face, target), target) > SNAP_DISTANCE)
            continue;
        if (face->plane.normal.y > FLOOR_LEAST_RISE)
            return VEC_UP;
        normal = face->plane.normal;
    }
    return normal;
}

/* Finds the surface of a launcher's target, and refuses a flight that cannot be made. An arc is fastest at
 * its lower end, and a body that hit the speed limit there would fall short. */
static void aim_launcher(const Validator *validator, EntityId entity) {
    EntityDef *def = &validator->parsed->entities[entity];
    if (!entity_traits[def->type].has_arc)
        return;
    def->target_normal = find_target_normal(validator, def->target);
    SourceFile *source = validator->parsed->source;
    const Json *value = parsed_entity_key(validator->parsed, entity, "target");
    vec3s way = vec_sub(def->target, def->at);
    bool leaves_ceiling = normal_is_ceiling(def->mount),
         meets_ceiling = normal_is_ceiling(def->target_normal);
    if ((leaves_ceiling && way.y > -PLAYER_HEIGHT) || (meets_ceiling && way.y < PLAYER_HEIGHT)) {
        json_error(source, value, "no flight reaches %s: one that %s a ceiling must %s by %g m at least",
                   json_quote(source, value).text, meets_ceiling ? "ends on" : "starts from",
                   meets_ceiling ? "rise" : "fall", (double)PLAYER_HEIGHT);
        return;
    }
    vec3s fastest = launcher_fastest_velocity(def);
    float speed = vec_length(fastest);
    if (speed > SPEED_LIMIT)
        json_error(source, value,
                   "the flight to %s reaches %.1f m/s, over the speed limit of %g; try a %s \"apex\" or a "
                   "nearer target",
                   json_quote(source, value).text, (double)speed, (double)SPEED_LIMIT,
                   fastest.x > fastest.y && !leaves_ceiling && !meets_ceiling ? "higher" : "lower");
}

/* How far a ray goes before it meets a face, up to `reach`. */
static float free_distance(const Validator *validator, vec3s from, vec3s direction, float reach) {
    validator->csg->budget->steps += CAST_STEPS;
    return level_raycast(validator->level, from, vec_scale(direction, reach), SURFACES_STOP_BODIES).fraction *
           reach;
}

/* A flap's front is the side with more room before it. If both have room to turn in, it is the one towards
 * the first player's start. */
static void find_flap_front(const Validator *validator, EntityId entity) {
    const ParsedLevel *parsed = validator->parsed;
    EntityDef *def = &parsed->entities[entity];
    if (def->type != ENTITY_FLAP || def->back == def->surface || vec_length(def->facing) > 0)
        return;
    vec3s size = aabb_size(def->box), centre = aabb_centre(def->box);
    vec3s axis = BASIS_IDENTITY.axis[vec_largest_axis(vec_sub(vec_splat(vec_length(size)), size))];
    float room[2];
    for (int side = 0; side < 2; side++) {
        vec3s outward = vec_scale(axis, side ? -1 : 1);
        vec3s before = vec_along(centre, outward, vec_dot(axis, size) / 2 + INSET);
        room[side] = csg_is_air(validator->csg, before)
                         ? free_distance(validator, before, outward, size.raw[vec_largest_axis(size)])
                         : -1;
    }
    float lean = room[0] - room[1];
    for (const EntityDef *other = parsed->entities; other < parsed->entities + parsed->entity_count; other++)
        if (lean == 0 && other->type == ENTITY_PLAYER && other->player == 0)
            lean = vec_dot(axis, vec_sub(vec_along(other->at, VEC_UP, PLAYER_HEIGHT), centre));
    def->facing = vec_flush(vec_scale(axis, lean < 0 ? -1 : 1));
    def->up = basis_facing(def->facing, VEC_UP).axis[AXIS_UP];
}

/* A shaft stands on the first surface behind its piston's head, seen from where that is farthest out. */
static void find_shaft_foot(const Validator *validator, EntityId entity) {
    EntityDef *def = &validator->parsed->entities[entity];
    if (vec_length(def->shaft) == 0)
        return;
    float out = 0;
    for (int i = 0; i < def->path.count; i++)
        out = float_min(out, vec_dot(validator->parsed->path_points.items[def->path.first + i], def->shaft));
    vec3s head = vec_along(aabb_centre(def->box), def->shaft, out);
    float reach = level_diameter(validator->level),
          length = free_distance(validator, head, def->shaft, reach);
    def->target = vec_flush(vec_along(head, def->shaft, length < reach ? length : 0));
}

/* A box that overlaps a face by no more than this only touches it. */
#define TOUCH_SLACK 0.011f

/* A player or turret set down on a slope, or anything on a button, is raised to rest on it. A dropper on the
 * ceiling is lowered until its body is clear. */
#define SETTLE_STEP 0.005f
#define SETTLE_STEPS 110
#define SLOPE_LEAST_RISE 0.7f

/* Settling needs air this far above the foot or below the dropper. Otherwise the entity was not meant to rest
 * there. */
#define SETTLE_PROBE 0.02f

typedef struct MoverBox {
    bool is_sphere;
    Transform pose;
    vec3s half;
} MoverBox;

static bool is_open_at_start(const ParsedLevel *parsed, EntityId entity) {
    const EntityDef *def = &parsed->entities[entity];
    if (def->type != ENTITY_PORTAL || def->when.count > 0)
        return def->type == ENTITY_DOORWAY && !doorway_can_shut(parsed->entities, def);
    for (const EntityDef *other = parsed->entities; other < parsed->entities + parsed->entity_count; other++)
        if (other->type == ENTITY_PORTAL && other->player == def->player &&
            other->portal_color != def->portal_color && other->when.count == 0)
            return true;
    return false;
}

/* How far the mover reaches from its centre along the unit vector `direction`. */
static float reach_along(const MoverBox *mover, vec3s direction) {
    if (mover->is_sphere)
        return mover->half.x;
    return vec_dot(vec_abs(basis_apply_inverse(&mover->pose.basis, direction)), mover->half);
}

/* The opening that the mover is part way through, clear of its rim, or NULL. */
static const EntityDef *opening_around(const Validator *validator, const MoverBox *mover) {
    const ParsedLevel *parsed = validator->parsed;
    for (EntityId entity = 0; entity < parsed->entity_count; entity++) {
        const EntityDef *def = &parsed->entities[entity];
        if (!is_valid_opening(parsed, entity) ||
            fabsf(vec_dot(vec_sub(mover->pose.origin, def->at), def->facing)) >=
                reach_along(mover, def->facing))
            continue;
        Transform pose = entity_pose(def);
        vec3s offset = vec_abs(transform_apply_inverse(&pose, mover->pose.origin)),
              size = opening_half_size(def);
        if (offset.x + reach_along(mover, pose.basis.axis[AXIS_RIGHT]) <= size.x &&
            offset.y + reach_along(mover, pose.basis.axis[AXIS_UP]) <= size.y &&
            is_open_at_start(parsed, entity))
            return def;
    }
    return NULL;
}

static bool cuts_mover(const Validator *validator, const Face *face, const MoverBox *mover,
                       const EntityDef *opening) {
    Polygon part;
    if (!csg_clip_face(validator->csg, validator->level, face, &mover->pose, mover->half, &part))
        return false;
    if (opening) {
        Transform inverse = transform_inverse(&mover->pose);
        if (!polygon_clip(&part, plane_transform(&inverse, plane_through(opening->at, opening->facing)),
                          TOUCH_SLACK))
            return false;
    }
    vec3s normal = basis_apply_inverse(&mover->pose.basis, face->plane.normal);
    return !mover->is_sphere ||
           vec_length(polygon_closest_point(part.points, part.count, normal, VEC_ZERO)) < mover->half.x;
}

static const Face *blocking_face(const Validator *validator, const MoverBox *mover,
                                 const EntityDef *opening) {
    FaceQuery query = level_query_faces(validator->level, aabb_of_box(&mover->pose, mover->half));
    for (const Face *face; !work_budget_is_spent(validator->csg->budget) && (face = face_query_next(&query));)
        if (cuts_mover(validator, face, mover, opening))
            return face;
    return NULL;
}

/* A box that no face cuts is all in air or all in solid, and one point tells which. */
static bool is_in_air(const Validator *validator, const MoverBox *mover, const EntityDef *opening) {
    vec3s centre = mover->pose.origin;
    if (opening)
        centre =
            vec_along(centre, opening->facing,
                      float_max(0, TOUCH_SLACK - vec_dot(vec_sub(centre, opening->at), opening->facing)));
    return csg_is_air(validator->csg, centre);
}

/* The box of `moving` at the place of `def`, which is either `moving` itself or its dropper. */
static MoverBox mover_of(const EntityDef *def, const EntityDef *moving) {
    const EntityTraits *traits = &entity_traits[moving->type];
    MoverBox mover = {traits->is_sphere, {BASIS_IDENTITY, def->at}, traits->half_extents};
    if (entity_traits[def->type].is_placed_by_foot)
        mover.pose.origin.y += mover.half.y;
    if (traits->is_body)
        mover.pose.basis = basis_from_angles((Angles){.yaw = moving->yaw});
    mover.half = vec_sub(mover.half, vec_splat(TOUCH_SLACK));
    return mover;
}

/* 1 or -1 if the entity is meant to rest against `face` and should be moved up or down to do so, else 0. */
static float settling_direction(const Validator *validator, const EntityDef *def, const Face *face) {
    if (def->type == ENTITY_DROPPER) {
        bool is_ceiling = face->plane.normal.y < -SLOPE_LEAST_RISE;
        return is_ceiling && plane_distance(face->plane, def->at) > -SETTLE_PROBE ? -1 : 0;
    }
    if (face->owner != ENTITY_NONE && validator->parsed->entities[face->owner].type == ENTITY_FLOOR_BUTTON)
        return validator->parsed->entities[face->owner].mount.y > SLOPE_LEAST_RISE ? 1 : 0;
    bool stands = entity_traits[def->type].is_placed_by_foot && face->plane.normal.y > SLOPE_LEAST_RISE;
    return stands && csg_is_air(validator->csg, vec_along(def->at, VEC_UP, SETTLE_PROBE)) ? 1 : 0;
}

static bool settle(const Validator *validator, EntityDef *def, MoverBox mover, const Face *face) {
    float step = SETTLE_STEP * settling_direction(validator, def, face), start = mover.pose.origin.y;
    for (int i = 1; i <= SETTLE_STEPS && step != 0; i++) {
        mover.pose.origin.y = start + step * (float)i;
        if (!blocking_face(validator, &mover, NULL)) {
            /* The box was shrunk by the slack, below and at the sides, and on a slope both count towards its
             * height. */
            def->at.y += step * (float)i + float_sign(step) * 3 * TOUCH_SLACK;
            return is_in_air(validator, &mover, NULL);
        }
    }
    return false;
}

static EntityId block_around(const ParsedLevel *parsed, vec3s point) {
    for (EntityId entity = 0; entity < parsed->entity_count; entity++)
        if (parsed->origins[entity].is_valid && entity_traits[parsed->entities[entity].type].is_panel &&
            aabb_contains(&parsed->entities[entity].box, point))
            return entity;
    return ENTITY_NONE;
}

static void validate_mover(const Validator *validator, EntityId entity, const EntityDef *moving) {
    EntityDef *def = &validator->parsed->entities[entity];
    MoverBox mover = mover_of(def, moving);
    EntityId block = def == moving ? block_around(validator->parsed, mover.pose.origin) : ENTITY_NONE;
    const EntityDef *opening = opening_around(validator, &mover);
    if (block != ENTITY_NONE && !(opening && opening->on == block)) {
        report_at(validator, entity, "puts the %s inside solid (the %s of %s)", noun_of(validator, entity),
                  noun_of(validator, block), parsed_cite_entity(validator->parsed, block, entity).text);
        return;
    }
    const Face *face = blocking_face(validator, &mover, opening);
    bool is_clear = face ? settle(validator, def, mover, face) : is_in_air(validator, &mover, opening);
    if (is_clear || work_budget_is_spent(validator->csg->budget))
        return;

    const EntityTraits *traits = &entity_traits[moving->type];
    vec3s size = vec_scale(traits->half_extents, 2);
    ShortString reason = {""};
    if (face && face->owner != ENTITY_NONE)
        string_append(&reason, "the %s of %s", noun_of(validator, face->owner),
                      parsed_cite_entity(validator->parsed, face->owner, entity).text);
    else if (!face)
        string_append(&reason, brush_set_contains(&validator->csg->rooms, mover.pose.origin)
                                   ? "all of it"
                                   : "it is outside every room");
    else if (traits->is_placed_by_foot)
        string_append(&reason, "\"at\" is the %s of a box %g wide and %g high",
                      def == moving ? "foot" : "centre", (double)size.x, (double)size.y);
    else
        string_append(&reason, "\"at\" is its centre, and it is %g across", (double)size.x);
    report_at(validator, entity, "puts the %s inside solid (%s)", traits->name, reason.text);
}

/* Keeps a player, body or dropper out of solid. The openings must have been snapped already. */
static void keep_out_of_solid(const Validator *validator, EntityId entity) {
    const ParsedLevel *parsed = validator->parsed;
    const EntityDef *def = &parsed->entities[entity];
    EntityId moving = def->type == ENTITY_DROPPER ? def->drops : entity;
    if (def->has_at && parsed->origins[moving].is_valid && MOVER_BIT(parsed->entities[moving].type))
        validate_mover(validator, entity, &parsed->entities[moving]);
}

void validate_entities(ParsedLevel *parsed, const CsgModel *csg, const Level *level) {
    void (*const passes[])(const Validator *, EntityId) = {
        find_flap_front, attach_to_wall, aim_launcher, find_shaft_foot, move_to_surface, keep_out_of_solid};
    for (int pass = 0; pass < COUNT_OF(passes); pass++)
        for (EntityId entity = 0; entity < parsed->entity_count && !work_budget_is_spent(csg->budget);
             entity++) {
            csg->budget->subject = parsed->origins[entity].json;
            if (parsed->origins[entity].is_valid)
                passes[pass](&(Validator){parsed, csg, level}, entity);
        }
}
