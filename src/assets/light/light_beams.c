#include "assets/light/light_beams.h"

#include "assets/level_render_data.h"
#include "base/core/list.h"
#include "base/math/trig.h"

/* Bounds the work in a level of very many doorways. */
#define MAX_BEAMS 1024

#define OVAL_SIDES 16

/* The sun at a smaller cosine sends next to nothing through an opening. */
#define MIN_SUN_COSINE 0.06f

/* A lamp's own model lies this near to it, and casts no shadow. One that is nearer to an opening's plane is
 * beside the opening. */
#define LAMP_BODY 0.35f

/* A lamp that sheds less on an opening makes no beam, and past this share of its radius it shows no more. */
#define MIN_LAMP_LIGHT 0.03f
#define LAMP_VISIBLE_SHARE 0.9f

/* How many lamps are tried at each opening, for each that may shine through it. */
#define TRIES_PER_LAMP 3

#define SAME_PLANE 0.01f
#define SAME_PLANE_COSINE 0.999f
#define ON_SURFACE 0.03f

#define GLOOM_SAMPLES 2 /* along each cell */

/* The bounce of a beam of this cross-section, in square metres, has BOUNCE_STRENGTH of its light. */
#define BOUNCE_AREA 2.0f
#define BOUNCE_STRENGTH 0.38f
#define MAX_BOUNCE_GAIN 1.5f
#define BOUNCE_RADIUS 28.0f
#define BOUNCE_LIFT 2.0f
#define BOUNCE_WALL_GAP 0.3f
#define BOUNCE_TINT 0.3f                    /* how much of the stone's colour it takes */
#define BOUNCE_BALANCE vec(0.95f, 1, 1.55f) /* lamps are warmed on basalt, which would turn it brown */
#define MIN_BOUNCE 0.01f

typedef struct BeamPass {
    LightBeams *beams;
    const BeamWorld *world;
    bool is_baked;
} BeamPass;

static bool doorway_is_fixed(const EntityDef *doorway) {
    return doorway->when.count == 0 && !entity_is_carried(doorway);
}

bool doorway_light_is_baked(const Level *level, const EntityDef *doorway) {
    return doorway_is_fixed(doorway) && doorway_is_fixed(&level->entities[doorway->to]);
}

BeamWorld beam_world_of(Arena *arena, const Level *level, int spare_links) {
    const EntityDef *end = level->entities + level->entity_count;
    int lamps = 0, doorways = 0;
    for (const EntityDef *def = level->entities; def < end; def++) {
        lamps += lamp_of(def).radius > 0;
        doorways += def->type == ENTITY_DOORWAY;
    }
    BeamWorld world = {level,
                       daylight_of((Sky)level->sky),
                       .links = ARENA_NEW(arena, LightLink, doorways + spare_links),
                       .lamps = ARENA_NEW(arena, PointLamp, lamps),
                       .oval_sides = OVAL_SIDES,
                       .lamps_per_link = BEAM_MAX_LAMPS,
                       .max_links = BEAM_MAX_LINKS};
    for (const EntityDef *def = level->entities; def < end; def++) {
        if (lamp_of(def).radius > 0 && !lamp_is_switched(def))
            world.lamps[world.lamp_count++] = lamp_of(def);
        if (def->type == ENTITY_DOORWAY && doorway_light_is_baked(level, def))
            world.links[world.link_count++] =
                (LightLink){entity_pose(def), entity_pose(&level->entities[def->to]), def->width / 2,
                            def->height / 2, .is_fixed = true};
    }
    world.steady_lamp_count = world.lamp_count;
    return world;
}

/* An oval's polygon lies just outside it, and within its rectangle. */
static Polygon aperture_of(const LightLink *link, int oval_sides) {
    Polygon polygon;
    polygon.count = link->is_oval ? oval_sides : 4;
    float step = 360 / (float)polygon.count, radius = 1 / trig_cos(step / 2);
    for (int i = 0; i < polygon.count; i++) {
        float angle = step * ((float)i + 0.5f);
        polygon.points[i] =
            vec(radius * link->half_width * trig_cos(angle), radius * link->half_height * trig_sin(angle), 0);
    }
    return polygon;
}

/* The beam that a lamp, or the sun along `sunward`, would send through a link. Returns false if the source is
 * behind the entrance, or grazes it. */
static bool aim_beam(LightBeam *beam, const LightLink *link, const PointLamp *lamp, vec3s sunward) {
    const vec3s *axes = link->entrance.basis.axis;
    *beam = (LightBeam){
        .space.pose = link->exit,
        .entrance = {{{vec_negate(axes[AXIS_RIGHT]), axes[AXIS_UP], vec_negate(axes[AXIS_FACING])}},
                     link->entrance.origin},
        .half_width = link->half_width,
        .half_height = link->half_height,
        .is_oval = link->is_oval,
        .parent = BEAM_NONE,
        .link_count = 1,
        .lamp = *lamp};
    bool is_sun = light_beam_is_sun(beam);
    vec3s source = vec_flush(is_sun ? basis_apply_inverse(&beam->entrance.basis, sunward)
                                    : transform_apply_inverse(&beam->entrance, lamp->at));
    if (-source.z <= (is_sun ? MIN_SUN_COSINE : LAMP_BODY))
        return false;
    beam->space.slope_x = float_flush(source.x / source.z);
    beam->space.slope_y = float_flush(source.y / source.z);
    beam->space.spread = is_sun ? 0 : -1 / source.z;
    beam->lamp.at = transform_apply(&link->exit, source);
    return true;
}

/* The most that a lamp sheds on any of a link's entrance. */
static float light_on_entrance(const LightLink *link, const PointLamp *lamp) {
    vec3s local = vec_abs(transform_apply_inverse(&link->entrance, lamp->at));
    vec3s gap = vec_flush(vec_max(vec_sub(local, vec(link->half_width, link->half_height, 0)), VEC_ZERO));
    float nearness = float_flush(1 - vec_length(gap) / lamp->radius);
    return nearness > 0 ? nearness * nearness * lamp->color.raw[vec_largest_axis(lamp->color)] : 0;
}

static BeamQuery query_for(const BeamPass *pass, BeamSpace space, float reach, Aabb bounds) {
    return (BeamQuery){pass->world->level,
                       space,
                       reach,
                       bounds,
                       .blocker_count = pass->is_baked ? 0 : pass->world->blocker_count,
                       .blockers = pass->world->blockers};
}

/* The bounds in the level of a cell's rays, from the opening to their ends. */
static Aabb cell_bounds(const BeamSpace *space, const BeamCell *cell) {
    Aabb bounds = AABB_EMPTY;
    for (const vec3s *point = cell->outline.points; point < cell->outline.points + cell->outline.count;
         point++) {
        bounds = aabb_include(bounds, beam_space_to_world(space, *point));
        bounds = aabb_include(bounds, beam_space_to_world(space, vec(point->x, point->y, 0)));
    }
    return bounds;
}

static float cell_depth(const BeamCell *cell) {
    return aabb_of_points(cell->outline.points, cell->outline.count).max.z;
}

/* Traces from the entrance back to the source, and keeps the cells that get there. */
static void keep_lit_cells(const BeamPass *pass, LightBeam *beam) {
    BeamCells *cells = &pass->beams->cells;
    BeamSpace back = {beam->entrance, -beam->space.slope_x, -beam->space.slope_y, -beam->space.spread};
    back.pose.basis.axis[AXIS_FACING] = vec_negate(back.pose.basis.axis[AXIS_FACING]);
    bool is_sun = light_beam_is_sun(beam);
    const Level *level = pass->world->level;
    float reach = is_sun ? level_diameter(level) : 1 / beam->space.spread - LAMP_BODY;
    BeamQuery query = query_for(pass, back, reach, level->bounds);
    query.meets_props = true;
    beam_trace(cells, beam->cells.first, &query);

    int end = cells->count;
    cells->count = beam->cells.first;
    beam->source_bounds = AABB_EMPTY;
    beam->source_reach = is_sun ? 0 : reach;
    for (const BeamCell *cell = cells->items + beam->cells.first; cell < cells->items + end; cell++) {
        bool is_lit = is_sun ? cell->face && cell->face->surface == SURFACE_SKY : !cell->is_stopped;
        if (!is_lit && cell->face)
            continue;
        Aabb bounds = cell_bounds(&back, cell);
        pass->beams->searched = aabb_union(pass->beams->searched, bounds);
        if (!is_lit)
            continue;
        beam->source_bounds = aabb_union(beam->source_bounds, bounds);
        beam->source_reach = is_sun ? float_max(beam->source_reach, cell_depth(cell)) : reach;
        cells->items[cells->count++] = *cell;
    }
}

/* Follows the beam's cells, which are the last in the pool, from its exit. Returns whether it has any. */
static bool add_beam(const BeamPass *pass, LightBeam *beam) {
    LightBeams *beams = pass->beams;
    BeamCells *cells = &beams->cells;
    if (cells->count == beam->cells.first || beams->count == MAX_BEAMS ||
        !POOL_RESERVE(cells->arena, beams->items, beams->capacity, beams->count + 1)) {
        cells->count = beam->cells.first;
        return false;
    }
    const Level *level = pass->world->level;
    bool is_sun = light_beam_is_sun(beam);
    float reach = is_sun ? level_diameter(level) : beam->lamp.radius - 1 / beam->space.spread;
    Aabb limits = is_sun ? aabb_expand(level->bounds, ON_SURFACE)
                         : aabb_around(beam->lamp.at, vec_splat(LAMP_VISIBLE_SHARE * beam->lamp.radius));
    BeamQuery query = query_for(pass, beam->space, float_min(reach, level_diameter(level)), limits);
    beam_trace(cells, beam->cells.first, &query);

    beam->cells.count = cells->count - beam->cells.first;
    beam->is_baked = pass->is_baked;
    Aabb bounds = AABB_EMPTY;
    for (const BeamCell *cell = cells->items + beam->cells.first; cell < cells->items + cells->count;
         cell++) {
        bounds = aabb_union(bounds, cell_bounds(&beam->space, cell));
        beam->depth = float_max(beam->depth, cell_depth(cell));
    }
    bounds = aabb_expand(bounds, ON_SURFACE);
    beam->bounds = (Aabb){vec_max(bounds.min, limits.min), vec_min(bounds.max, limits.max)};
    beams->searched = aabb_union(beams->searched, beam->bounds);
    beams->items[beams->count++] = *beam;
    return true;
}

static bool shine_through(const BeamPass *pass, const LightLink *link, const PointLamp *lamp) {
    LightBeam beam;
    if (!aim_beam(&beam, link, lamp, pass->world->daylight.sun_direction))
        return false;
    Polygon aperture = aperture_of(link, pass->world->oval_sides);
    beam.cells.first = pass->beams->cells.count;
    beam_cells_add(&pass->beams->cells, &aperture);
    keep_lit_cells(pass, &beam);
    return add_beam(pass, &beam);
}

/* Tries the lamps from `first` to `end` at a link, from the brightest down. */
static void shine_lamps_through(const BeamPass *pass, const LightLink *link, int first, int end) {
    const BeamWorld *world = pass->world;
    Plane wall = plane_through(link->entrance.origin, link->entrance.basis.axis[AXIS_FACING]);
    float last_light = FLOAT_HUGE;
    int last = 0;
    for (int tried = 0, found = 0;
         found < world->lamps_per_link && tried < TRIES_PER_LAMP * world->lamps_per_link; tried++) {
        float most = MIN_LAMP_LIGHT;
        int best = end;
        for (int i = first; i < end; i++) {
            const PointLamp *lamp = &world->lamps[i];
            float light = plane_distance(wall, lamp->at) > LAMP_BODY ? light_on_entrance(link, lamp) : 0;
            if (light > most && (light < last_light || (light == last_light && i > last))) {
                most = light;
                best = i;
            }
        }
        if (best == end)
            return;
        found += shine_through(pass, link, &world->lamps[best]);
        last_light = most;
        last = best;
    }
}

/* Sends on whatever part of a beam falls on a link's entrance. */
static void continue_through(const BeamPass *pass, int parent_index, const LightLink *link) {
    BeamCells *cells = &pass->beams->cells;
    const LightBeam *parent = &pass->beams->items[parent_index];
    Aabb rectangle = aabb_of_box(&link->entrance, vec(link->half_width, link->half_height, SAME_PLANE));
    LightBeam beam;
    if (!aabb_overlaps(&parent->bounds, &rectangle) ||
        (!light_beam_is_sun(parent) && light_on_entrance(link, &parent->lamp) <= MIN_LAMP_LIGHT) ||
        !aim_beam(&beam, link, &parent->lamp, light_beam_towards_source(parent, link->entrance.origin)))
        return;
    beam.parent = parent_index;
    beam.link_count = parent->link_count + 1;
    beam.cells.first = cells->count;
    Polygon aperture = aperture_of(link, pass->world->oval_sides);
    for (int i = parent->cells.first; i < parent->cells.first + parent->cells.count; i++) {
        const BeamCell *cell = &cells->items[i];
        if (!cell->is_stopped || fabsf(plane_distance(cell->surface, link->entrance.origin)) > SAME_PLANE ||
            vec_dot(cell->surface.normal, link->entrance.basis.axis[AXIS_FACING]) < SAME_PLANE_COSINE)
            continue;
        Polygon outline = cell->outline;
        for (vec3s *point = outline.points; point < outline.points + outline.count; point++)
            *point = vec_flush(
                transform_apply_inverse(&beam.entrance, beam_space_to_world(&parent->space, *point)));
        if (beam_outline_clip(&outline, &aperture))
            beam_cells_add(cells, &outline);
    }
    add_beam(pass, &beam);
}

/* The sun comes first, since a fixed pool drops the last. */
static void trace_pass(const BeamPass *pass) {
    const BeamWorld *world = pass->world;
    const LightLink *end = world->links + world->link_count;
    for (const LightLink *link = world->links; link < end; link++)
        if (link->is_fixed == pass->is_baked)
            shine_through(pass, link, &(PointLamp){0});
    for (const LightLink *link = world->links; link < end; link++) {
        if (link->is_fixed == pass->is_baked)
            shine_lamps_through(pass, link, 0, pass->is_baked ? world->steady_lamp_count : world->lamp_count);
        else if (link->is_fixed)
            shine_lamps_through(pass, link, world->steady_lamp_count, world->lamp_count);
    }
    for (int i = 0; i < pass->beams->count; i++)
        for (const LightLink *link = world->links; link < end; link++)
            if (pass->beams->items[i].link_count < world->max_links &&
                (pass->beams->items[i].is_baked && link->is_fixed) == pass->is_baked)
                continue_through(pass, i, link);
}

void light_beams_trace_baked(LightBeams *beams, const BeamWorld *world) {
    trace_pass(&(BeamPass){beams, world, true});
    beams->baked_count = beams->count;
    beams->baked_cell_count = beams->cells.count;
    beams->searched = AABB_EMPTY;
}

void light_beams_trace_live(LightBeams *beams, const BeamWorld *world) {
    beams->count = beams->baked_count;
    beams->cells.count = beams->baked_cell_count;
    beams->searched = AABB_EMPTY;
    trace_pass(&(BeamPass){beams, world, false});
}

vec3s light_beam_towards_source(const LightBeam *beam, vec3s point) {
    const BeamSpace *space = &beam->space;
    return vec_normalize(vec_flush(
        light_beam_is_sun(beam) ? basis_apply(&space->pose.basis, vec(-space->slope_x, -space->slope_y, -1))
                                : vec_sub(beam->lamp.at, point)));
}

bool light_beam_reaches(const LightBeams *beams, const LightBeam *beam, vec3s point) {
    const Transform *pose = &beam->space.pose;
    if (!aabb_contains(&beam->bounds, point) ||
        vec_dot(pose->basis.axis[AXIS_FACING], vec_sub(point, pose->origin)) < 0)
        return false;
    vec3s place = beam_space_from_world(&beam->space, point);
    float squeeze = 1 - beam->space.spread * place.z;
    for (int i = beam->cells.first; i < beam->cells.first + beam->cells.count; i++)
        if (beam_cell_contains(&beams->cells.items[i], place, ON_SURFACE * squeeze * squeeze))
            return true;
    return false;
}

/* Keeps a square round the circle that a lamp lights on a plane. */
static bool clip_to_lamp(Polygon *patch, Plane surface, const PointLamp *lamp) {
    float radius = LAMP_VISIBLE_SHARE * lamp->radius, height = float_flush(plane_distance(surface, lamp->at));
    if (height >= radius)
        return false;
    float reach = sqrtf(float_max(radius * radius - height * height, 0));
    Basis axes = face_texture_axes(surface.normal);
    for (int side = 0; side < 4; side++) {
        vec3s inward = vec_scale(axes.axis[side / 2], side % 2 ? 1.0f : -1.0f);
        if (!polygon_clip(patch, plane_through(vec_along(lamp->at, inward, -reach), inward), 0))
            return false;
    }
    return true;
}

/* A surface faces back along the rays, so its corners run the other way. */
bool light_beam_patch(const LightBeam *beam, const BeamCell *cell, Polygon *patch) {
    if (!cell->is_stopped || (cell->face && cell->face->surface == SURFACE_SKY))
        return false;
    patch->count = cell->outline.count;
    for (int i = 0; i < patch->count; i++) {
        vec3s point = beam_space_to_world(&beam->space, cell->outline.points[patch->count - 1 - i]);
        patch->points[i] = vec_flush(
            vec_along(point, cell->surface.normal, float_flush(-plane_distance(cell->surface, point))));
    }
    return light_beam_is_sun(beam) || clip_to_lamp(patch, cell->surface, &beam->lamp);
}

vec3s light_beam_mix(const LightBeam *beam, const Daylight *daylight, vec3s ambient, vec3s point,
                     vec3s normal, Surface surface, float gloom) {
    bool is_model = vec_length_squared(normal) == 0;
    if (!light_beam_is_sun(beam)) {
        vec3s lit = lamps_mix(ambient, lamp_light(&beam->lamp, point, normal), surface);
        return is_model ? vec_lerp(ambient, lit, LAMP_MODEL_SHARE) : lit;
    }
    float caught =
        is_model ? LAMP_MODEL_SHARE : sun_ramp(vec_dot(normal, light_beam_towards_source(beam, point)));
    return vec_along(ambient, daylight_sun_in_gloom(daylight, surface, gloom), float_flush(caught));
}

float light_beam_gloom(const LightBeams *beams, const LightBeam *beam, const Glooms *glooms) {
    float most = 0;
    for (int i = beam->cells.first; i < beam->cells.first + beam->cells.count && glooms->count > 0; i++) {
        const Polygon *outline = &beams->cells.items[i].outline;
        vec3s end = vec_flush(points_mean(outline->points, outline->count));
        for (int step = 0; step < GLOOM_SAMPLES; step++) {
            vec3s place = vec(end.x, end.y, end.z * ((float)step + 0.9f) / GLOOM_SAMPLES);
            most = float_max(most, gloom_at(glooms, beam_space_to_world(&beam->space, place)));
        }
    }
    return most;
}

/* The lamp hangs a little off the middle of the patches. It is found by a ray from the exit, so it is never
 * in the rock. */
PointLamp light_beam_bounce(const LightBeams *beams, const LightBeam *beam, const Daylight *daylight,
                            const Glooms *glooms) {
    vec3s start = VEC_ZERO, target = VEC_ZERO, albedo = VEC_ZERO;
    float area = 0;
    for (int i = beam->cells.first; i < beam->cells.first + beam->cells.count && glooms->count > 0; i++) {
        const BeamCell *cell = &beams->cells.items[i];
        Surface surface = cell->face ? (Surface)cell->face->surface : SURFACE_DARK;
        if (!cell->is_stopped || surface == SURFACE_SKY)
            continue;
        float weight = beam_cell_area(cell);
        vec3s middle = vec_flush(points_mean(cell->outline.points, cell->outline.count));
        start = vec_along(start, vec(middle.x, middle.y, 0), weight);
        target = vec_along(
            target, vec_along(beam_space_to_world(&beam->space, middle), cell->surface.normal, BOUNCE_LIFT),
            weight);
        albedo = vec_along(albedo, rgba_color(surface_color(surface)), weight);
        area += weight;
    }
    if (area == 0)
        return (PointLamp){0};
    vec3s facing = beam->space.pose.basis.axis[AXIS_FACING];
    start = vec_along(transform_apply(&beam->space.pose, vec_scale(start, 1 / area)), facing, ON_SURFACE);
    vec3s way = vec_flush(vec_sub(vec_scale(target, 1 / area), start));
    float length = float_max(vec_length(way), FLOAT_TINY);
    FaceHit hit = level_raycast(glooms->level, start, way, SURFACES_STOP_SIGHT);
    vec3s at = vec_flush(
        vec_along(start, way, hit.face ? float_max(hit.fraction - BOUNCE_WALL_GAP / length, 0) : 1));

    vec3s light = light_beam_is_sun(beam) ? daylight_sun_in_gloom(daylight, SURFACE_WHITE, 1)
                                          : lamp_light(&beam->lamp, start, VEC_ZERO);
    float section = area * fabsf(vec_dot(facing, light_beam_towards_source(beam, start)));
    float strength =
        BOUNCE_STRENGTH * float_min(sqrtf(section / BOUNCE_AREA), MAX_BOUNCE_GAIN) * gloom_at(glooms, at);
    vec3s color = vec_mul(vec_scale(vec_mul(light, BOUNCE_BALANCE), float_flush(strength)),
                          vec_lerp(vec_splat(1), vec_scale(albedo, 1 / area), BOUNCE_TINT));
    return (PointLamp){at, vec_flush(color),
                       color.raw[vec_largest_axis(color)] > MIN_BOUNCE ? BOUNCE_RADIUS : 0, true};
}
