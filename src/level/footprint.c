#include "level/footprint.h"

#define LONGEST_STRUT 6.0f
#define DROPPER_RADIUS 0.75f
#define DROPPER_HEIGHT 1.1f
#define TORCH_STAND_RADIUS 0.2f

float mount_distance_along(const Level *level, vec3s from, vec3s way) {
    FaceHit hit = level_raycast(level, from, vec_scale(way, LONGEST_STRUT), SURFACES_STOP_SHOTS);
    return hit.face && hit.face->surface != SURFACE_SKY ? hit.fraction * LONGEST_STRUT : FLOAT_HUGE;
}

vec3s mount_strut(const Level *level, const EntityDef *def) {
    const vec3s ways[] = {vec_negate(def->facing), VEC_DOWN, VEC_UP};
    vec3s from = vec_along(def->at, def->facing, MOUNTING_DISTANCE / 4), mount = VEC_ZERO;
    float least = FLOAT_HUGE;
    for (int i = 0; i < COUNT_OF(ways); i++) {
        float room =
            vec_dot(ways[i], def->facing) < 0.5f ? mount_distance_along(level, from, ways[i]) : FLOAT_HUGE;
        if (room < least) {
            least = room;
            mount = vec_sub(vec_along(from, ways[i], room), def->at);
        }
    }
    return least < MOUNTING_DISTANCE ? VEC_ZERO : mount;
}

bool level_has_gel(const Level *level, Gel gel) {
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (entity_traits[def->type].brings_gel && def->gel == (int32_t)gel)
            return true;
    return false;
}

/* Whether a face behind the footprint is white or could be painted white, or a white panel starts there. */
static bool may_meet_portals(const Level *level, const Footprint *footprint) {
    Aabb near =
        aabb_of_box(&footprint->pose, vec(footprint->half_width, footprint->half_height, MOUNTING_DISTANCE));
    bool is_on_dark = false;
    FaceQuery search = level_query_faces(level, near);
    for (const Face *face; (face = face_query_next(&search));) {
        if (fabsf(plane_distance(face->plane, footprint->pose.origin)) > MOUNTING_DISTANCE)
            continue;
        if (face->surface == SURFACE_WHITE)
            return true;
        is_on_dark |= face->surface == SURFACE_DARK && face->owner == ENTITY_NONE;
    }
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (panel_has_surface(def, SURFACE_WHITE) && aabb_overlaps(&def->box, &near))
            return true;
    return is_on_dark && level_has_white_gel(level);
}

static Footprint strut_foot(const EntityDef *def, vec3s mount) {
    Transform pose = {basis_facing(vec_negate(mount), VEC_UP), vec_add(def->at, mount)};
    return (Footprint){pose, STRUT_FOOT_RADIUS, STRUT_FOOT_RADIUS, STRUT_FOOT_RADIUS};
}

/* A dropper is set against the ceiling, hangs from it by a chain, or hovers. */
static int dropper_footprints(const Level *level, const EntityDef *def, Footprint *footprint) {
    float room = mount_distance_along(level, def->at, VEC_UP);
    if (room == FLOAT_HUGE)
        return 0;
    footprint->pose = (Transform){basis_facing(VEC_DOWN, VEC_NORTH), vec_along(def->at, VEC_UP, room)};
    if (room < DROPPER_HEIGHT)
        footprint->half_width = footprint->half_height = DROPPER_RADIUS;
    return 1;
}

int entity_footprints(const Level *level, const EntityDef *def, Footprint footprints[MAX_FOOTPRINTS]) {
    const EntityTraits *traits = &entity_traits[def->type];
    const DeviceHousing *housing = &traits->housing;
    if (housing->depth == 0 || !entity_has_place(def))
        return 0;
    Footprint own = {.half_width = housing->half_width > 0 ? housing->half_width : def->width / 2,
                     .half_height = housing->half_height > 0 ? housing->half_height : def->height / 2,
                     .depth = housing->depth};
    if (def->type == ENTITY_DROPPER) {
        footprints[0] = own;
        return dropper_footprints(level, def, footprints);
    }
    Basis on_floor = basis_facing(def->mount, traits->is_upright ? def->facing : VEC_NORTH);
    own.pose = entity_is_mounted(def->type) ? entity_pose(def) : (Transform){on_floor, def->at};
    if (def->type == ENTITY_TRACTOR)
        own.half_width = own.half_height = housing->half_width * (def->radius / TRACTOR_RADIUS);
    if (def->type == ENTITY_DOOR)
        own.half_width += def->width / 2;
    if (def->type == ENTITY_STAIRS) {
        vec3s half = aabb_half_extents(def->box);
        own =
            (Footprint){{basis_facing(VEC_UP, VEC_NORTH), vec_along(aabb_centre(def->box), VEC_DOWN, half.y)},
                        half.x,
                        half.z,
                        housing->depth};
    }
    if (def->type == ENTITY_TORCH && def->facing.y > 0.7f)
        own.half_width = own.half_height = TORCH_STAND_RADIUS;

    int count = 0;
    if (!traits->is_inert || may_meet_portals(level, &own))
        footprints[count++] = own;
    vec3s mount = traits->has_strut ? mount_strut(level, def) : VEC_ZERO;
    if (vec_length_squared(mount) > 0)
        footprints[count++] = strut_foot(def, mount);
    if (def->type == ENTITY_CRYSTAL) {
        own.pose = (Transform){basis_facing(vec_negate(def->facing), def->up),
                               vec_along(def->at, def->facing, -def->thickness)};
        if (may_meet_portals(level, &own))
            footprints[count++] = own;
    }
    return count;
}
