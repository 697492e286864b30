/* Lint passes on basins and floats: water that stands in mid-air, that can be lost for good, or that can
 * never reach its mark. Each entity gets at most one warning. */
#include "compiler/lint/lint.h"

#include "compiler/validate/validate.h"
#include "level/basin_shape.h"
#include "level/footprint.h"

/* A side is tested this far within the box and beyond it, at this many places each way. */
#define SIDE_GAP 0.03f
#define SIDE_SAMPLES 6

/* A jet clears the wall that it comes out of by at least this. */
#define JET_THROW 0.5f

/* What the check of one basin needs to know about all the others. */
typedef struct WaterCensus {
    LIST(Aabb) boxes;
    float volume;    /* of all the water at the start */
    bool has_supply; /* a spring, a sea or a sluice can bring more */
    bool has_spill;  /* some opening could pour where there is no basin */
    bool has_white_gel;
} WaterCensus;

PRINTF_LIKE(4) static bool warn(Linter *linter, EntityId entity, const char *key, const char *format, ...) {
    FORMAT_ARGUMENTS(fault, format);
    if (!linter->findings[entity].was_warned_of)
        linter_warn(linter, linter->parsed->origins[entity].json, key, "this %s %s",
                    entity_traits[linter->level->entities[entity].type].name, fault.text);
    linter->findings[entity].was_warned_of = true;
    return false;
}

static bool any_basin_meets(Linter *linter, const WaterCensus *census, Aabb box) {
    for (int i = 0; i < census->boxes.count && linter_spend(linter, 1); i++)
        if (aabb_overlaps(&census->boxes.items[i], &box))
            return true;
    return false;
}

static bool pours_into_no_basin(Linter *linter, const WaterCensus *census, vec3s at, vec3s facing) {
    const vec3s mouth = vec_along(at, facing, JET_THROW), down = vec(0, -level_diameter(linter->level), 0);
    const FaceHit floor = level_raycast(linter->level, mouth, down, SURFACES_STOP_SHOTS);
    return !any_basin_meets(
        linter, census,
        aabb_between(mouth, vec_along(vec_along(mouth, down, floor.fraction), VEC_DOWN, SIDE_GAP)));
}

static bool takes_fired_portals(const Linter *linter, const WaterCensus *census, const Face *face) {
    const vec3s half = aabb_half_extents(face->bounds);
    const int wide_sides =
        (half.x >= PORTAL_HALF_WIDTH) + (half.y >= PORTAL_HALF_WIDTH) + (half.z >= PORTAL_HALF_WIDTH);
    return linter->has_gun && face->owner == ENTITY_NONE && wide_sides >= 2 &&
           (face->surface == SURFACE_WHITE || (census->has_white_gel && face->surface == SURFACE_DARK));
}

static bool finds_spill(Linter *linter, const WaterCensus *census) {
    const Level *level = linter->level;
    for (const Face *face = level->faces;
         face < level->faces + level->face_count && linter_spend(linter, 200); face++)
        if (takes_fired_portals(linter, census, face) &&
            pours_into_no_basin(linter, census,
                                points_mean(level_face_points(level, face), face->points.count),
                                face->plane.normal))
            return true;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (def->type == ENTITY_PORTAL && pours_into_no_basin(linter, census, def->at, def->facing))
            return true;
    return false;
}

static WaterCensus take_census(Linter *linter) {
    const Level *level = linter->level;
    WaterCensus census = {.has_white_gel = level_has_white_gel(level)};
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (def->type != ENTITY_BASIN || !linter_spend(linter, level->face_count))
            continue;
        const StorageCurve curve = storage_curve_measure(level, def->box);
        LIST_PUSH(linter->arena, census.boxes, def->box);
        census.volume += storage_curve_volume(&curve, def->depth);
        census.has_supply |= def->tide > 0 || (def->depth > 0 && (def->has_spring || def->is_sea));
    }
    census.has_spill = census.boxes.count > 0 && finds_spill(linter, &census);
    return census;
}

static bool check_keys(Linter *linter, EntityId entity) {
    const EntityDef *def = &linter->level->entities[entity];
    if (def->when.count > 0 && !basin_has_tide(def))
        return warn(linter, entity, "when", "has no sluice for its \"when\" to open: give it a \"tide\"");
    if (def->when.count == 0 && basin_has_tide(def))
        return warn(linter, entity, "tide",
                    "has no \"when\", so its sluice is always open and holds it at that depth");
    return !def->has_spring || def->depth > 0 ||
           warn(linter, entity, "spring",
                "has a spring with nothing to do: it refills to \"depth\", which is 0");
}

/* The floor and four sides, as far up as the level itself brings the water. Another basin is as good as a
 * wall. */
static bool check_sides(Linter *linter, const WaterCensus *census, EntityId entity) {
    static const char *const names[] = {"west side", "east side", "floor", NULL, "north side", "south side"};
    const EntityDef *def = &linter->level->entities[entity];
    Aabb water = def->box;
    water.max.y = water.min.y + float_max(float_max(def->depth, def->tide), def->mark);
    for (int sample = 0; sample < 6 * SIDE_SAMPLES * SIDE_SAMPLES && water.max.y > water.min.y; sample++) {
        const int side = sample / (SIDE_SAMPLES * SIDE_SAMPLES), axis = side / 2;
        vec3s share, out = VEC_ZERO;
        share.raw[axis] = (float)(side % 2);
        share.raw[(axis + 1) % 3] = ((float)(sample % SIDE_SAMPLES) + 0.5f) / SIDE_SAMPLES;
        share.raw[(axis + 2) % 3] = ((float)(sample / SIDE_SAMPLES % SIDE_SAMPLES) + 0.5f) / SIDE_SAMPLES;
        out.raw[axis] = side % 2 ? SIDE_GAP : -SIDE_GAP;
        const vec3s point = vec_add(water.min, vec_mul(aabb_size(water), share)),
                    beyond = vec_add(point, out);
        if (names[side] && linter_point_is_open(linter, vec_sub(point, out), SURFACES_STOP_SHOTS) &&
            linter_point_is_open(linter, beyond, SURFACES_STOP_SHOTS) &&
            !any_basin_meets(linter, census, (Aabb){beyond, beyond}))
            return warn(linter, entity, NULL,
                        "has nothing to hold its water in: its %s is open to the air at %s", names[side],
                        linter_describe_point(point).text);
    }
    return true;
}

static bool check_overlap(Linter *linter, EntityId entity) {
    const EntityDef *defs = linter->level->entities;
    const Aabb inside = aabb_expand(defs[entity].box, -SIDE_GAP);
    for (EntityId earlier = 0; earlier < entity && linter_spend(linter, 1); earlier++)
        if (defs[earlier].type == ENTITY_BASIN && aabb_overlaps(&inside, &defs[earlier].box))
            return warn(
                linter, entity, NULL,
                "overlaps that of entities[%d]; water never passes between them except through an opening",
                earlier);
    return true;
}

/* Whether a portal can be under the water at the start, or a doorway that is there leads to no basin. */
static bool can_be_drained(Linter *linter, const WaterCensus *census, const EntityDef *basin) {
    const Level *level = linter->level;
    Aabb water = aabb_expand(basin->box, SIDE_GAP);
    water.max.y = basin->box.min.y + basin->depth - SIDE_GAP;
    FaceQuery query = level_query_faces(level, water);
    for (const Face *face; census->has_spill && (face = linter_next_face(linter, &query));)
        if (takes_fired_portals(linter, census, face))
            return true;
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++) {
        if (!entity_traits[def->type].is_opening || !linter_spend(linter, 1))
            continue;
        const Transform pose = entity_pose(def);
        const Aabb bounds = aabb_of_box(&pose, opening_half_size(def));
        if (aabb_overlaps(&bounds, &water) &&
            (def->type == ENTITY_DOORWAY ? pours_into_no_basin(linter, census, level->entities[def->to].at,
                                                               level->entities[def->to].facing)
                                         : census->has_spill))
            return true;
    }
    return false;
}

static bool check_supply(Linter *linter, const WaterCensus *census, EntityId entity) {
    const EntityDef *def = &linter->level->entities[entity];
    if (census->has_supply || !linter_spend(linter, linter->level->face_count))
        return true;
    const StorageCurve curve = storage_curve_measure(linter->level, def->box);
    const float needed = storage_curve_volume(&curve, def->mark - SIDE_GAP / 10);
    if (needed > census->volume)
        return warn(linter, entity, "mark",
                    "can never reach its mark, which takes %.4g cubic metres: the level has %.4g",
                    (double)storage_curve_volume(&curve, def->mark), (double)census->volume);
    return def->depth == 0 || !can_be_drained(linter, census, def) ||
           warn(linter, entity, NULL,
                "can be emptied for good, by a jet that lands in no basin; give it a \"spring\" or a "
                "\"tide\"");
}

static void check_basin(Linter *linter, const WaterCensus *census, EntityId entity) {
    const Aabb box = linter->level->entities[entity].box;
    const vec3s half = vec_max(vec_sub(aabb_half_extents(box), vec_splat(SIDE_GAP)), VEC_ZERO);
    if (!linter_box_is_open(linter, aabb_around(aabb_centre(box), half), SURFACES_STOP_SHOTS))
        warn(linter, entity, NULL, "is %s", linter_describe_solid(linter, aabb_centre(box)).text);
    else if (check_keys(linter, entity) && check_overlap(linter, entity) &&
             check_sides(linter, census, entity))
        check_supply(linter, census, entity);
}

void lint_basins(Linter *linter) {
    const Level *level = linter->level;
    const WaterCensus census = take_census(linter);
    for (EntityId entity = 0; entity < level->entity_count && linter_spend(linter, 1); entity++) {
        const EntityDef *def = &level->entities[entity];
        if (def->type == ENTITY_BASIN)
            check_basin(linter, &census, entity);
        else if (entity_is_float(def) && linter_spend(linter, level->entity_count) &&
                 float_travel(level, def).basin == ENTITY_NONE)
            warn(linter, entity, "mode", "is a float in no basin, so it only sinks to the floor");
    }
}
