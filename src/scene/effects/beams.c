/* Light through openings, as the desktop draws it. Each beam that a view shows gets triangles for its patches
 * and shaft, a list of the models that it may light, and a list of those that cast shadows in it, on
 * whichever side of its links they are. */
#include "scene/effects/effect_planner.h"
#include "scene/light/portal_light.h"

/* A beam that is smaller in a view, in pixels of a picture 720 high, is left out of it. In gloom none is. */
#define MIN_RADIUS 24.0f

/* What reaches less far than this before an opening, such as the panel that bears it, casts no shadow. */
#define WALL_DEPTH 0.02f

/* The shadow maps reach this much past the last surface, so that what lies on it is inside them. */
#define SPARE_DEPTH 1.1f

/* With less gloom than this, one doubling of the light is enough. */
#define DEEP_GLOOM 0.2f

#define SHAFT_LIFT 0.01f

/* A side of a cell that passes farther from the middle than this share of the opening is on its rim. */
#define RIM_SHARE 0.98f

/* One straight part of a beam's way. */
typedef struct BeamLeg {
    Transform pose; /* of the beam's space, as this side of the links has it */
    Aabb bounds;
    int plane_count;
    Plane planes[2]; /* that it runs between */
    bool is_last;
} BeamLeg;

typedef struct BeamPlanner {
    FramePlan *plan;
    Effects *effects;
    const PortalLight *light;
    const LightBeam *beam;
    DrawnBeam *drawn;
} BeamPlanner;

static const BeamCell *cell_of(const BeamPlanner *planner, int index) {
    return &planner->light->beams.cells.items[planner->beam->cells.first + index];
}

/* Adds a convex polygon as triangles. */
static void add_fan(const BeamPlanner *planner, const BeamVertex *corners, int count) {
    Effects *effects = planner->effects;
    if (!POOL_RESERVE(planner->plan->pool_arena, effects->beam_vertices, effects->beam_vertex_capacity,
                      effects->beam_vertex_count + 3 * count))
        return;
    for (int i = 2; i < count; i++) {
        effects->beam_vertices[effects->beam_vertex_count++] = corners[0];
        effects->beam_vertices[effects->beam_vertex_count++] = corners[i - 1];
        effects->beam_vertices[effects->beam_vertex_count++] = corners[i];
    }
}

static void add_bare_fan(const BeamPlanner *planner, const vec3s *points, int count) {
    BeamVertex corners[POLYGON_MAX_POINTS];
    for (int i = 0; i < count; i++)
        corners[i] = (BeamVertex){points[i]};
    add_fan(planner, corners, count);
}

/* The colour of the beam's source, as a surface takes it. */
static vec3s source_color(const BeamPlanner *planner, Surface surface, float gloom) {
    return light_beam_is_sun(planner->beam)
               ? daylight_sun_in_gloom(&planner->light->world.daylight, surface, gloom)
               : vec_mul(planner->beam->lamp.color, lamp_gain(surface));
}

/* A door or panel gets no patch, since it is lit as a model. */
static void add_patch(const BeamPlanner *planner, const BeamCell *cell) {
    Polygon patch;
    if (!cell->face || !light_beam_patch(planner->beam, cell, &patch))
        return;
    const LightmapChart *chart =
        &planner->plan->render_data->charts[cell->face - planner->plan->game->level->faces];
    vec3s albedo = face_mean_color(planner->plan->game->level, cell->face);
    Surface surface = lamp_surface((Surface)cell->face->surface, albedo);
    vec3s normal = cell->surface.normal, middle = points_mean(patch.points, patch.count);
    float gloom = gloom_at(&planner->light->glooms, vec_along(middle, normal, WALL_DEPTH));
    BeamVertex vertex = {.normal = normal,
                         .light = source_color(planner, surface, gloom),
                         .color =
                             rgba_pack(albedo, daylight_sun_factor(&planner->light->world.daylight, normal))};
    BeamVertex corners[POLYGON_MAX_POINTS];
    for (int i = 0; i < patch.count; i++) {
        vertex.position = patch.points[i];
        for (int axis = 0; axis < 2; axis++)
            vertex.texel[axis] = vec_dot(vertex.position, chart->axis[axis]) + chart->offset[axis];
        corners[i] = vertex;
    }
    add_fan(planner, corners, patch.count);
}

/* Keeps the longest of those sides of a cell that cut across the opening. */
static void find_cuts(const LightBeam *beam, const Polygon *outline, ShaftPrism *prism) {
    Shortlist list = {.most = SHAFT_CUTS};
    for (int i = 0; i < SHAFT_CUTS; i++)
        prism->cuts[i] = vec(0, 0, 1);
    vec3s scale = vec(1 / beam->half_width, 1 / beam->half_height, 0);
    for (int i = 0, last = outline->count - 1; i < outline->count; last = i++) {
        vec3s from = vec_mul(outline->points[last], scale),
              way = vec_sub(vec_mul(outline->points[i], scale), from);
        vec3s inward = vec_normalize(vec_flush(vec(-way.y, way.x, 0)));
        inward.z = -vec_dot(inward, from);
        int place =
            inward.z < RIM_SHARE ? shortlist_offer(&list, vec_length(vec_flush(way))) : SHORTLIST_REFUSED;
        if (place != SHORTLIST_REFUSED)
            prism->cuts[place] = inward;
    }
}

/* A cell's rays fill a prism, whose ends stand a little off their surfaces. */
static void add_prism(const BeamPlanner *planner, const BeamCell *cell) {
    Effects *effects = planner->effects;
    if (!POOL_RESERVE(planner->plan->pool_arena, effects->prisms, effects->prism_capacity,
                      effects->prism_count + 1))
        return;
    ShaftPrism *prism = &effects->prisms[effects->prism_count++];
    find_cuts(planner->beam, &cell->outline, prism);
    prism->vertices.first = effects->beam_vertex_count;
    int count = cell->outline.count;
    vec3s starts[POLYGON_MAX_POINTS], ends[POLYGON_MAX_POINTS];
    for (int i = 0; i < count; i++) {
        vec3s point = cell->outline.points[i];
        starts[count - 1 - i] = beam_space_to_world(&planner->beam->space, vec(point.x, point.y, SHAFT_LIFT));
        point.z = float_max(point.z - SHAFT_LIFT, SHAFT_LIFT);
        ends[i] = beam_space_to_world(&planner->beam->space, point);
    }
    add_bare_fan(planner, starts, count);
    add_bare_fan(planner, ends, count);
    for (int i = 0, last = count - 1; i < count; last = i++)
        add_bare_fan(planner, (vec3s[]){starts[count - 1 - last], starts[count - 1 - i], ends[i], ends[last]},
                     4);
    prism->vertices.count = effects->beam_vertex_count - prism->vertices.first;
}

static void add_triangles(const BeamPlanner *planner) {
    Effects *effects = planner->effects;
    DrawnBeam *drawn = planner->drawn;
    int cell_count = planner->beam->cells.count;
    drawn->patches.first = effects->beam_vertex_count;
    for (int i = 0; i < cell_count && (!planner->beam->is_baked || drawn->casters.count > 0); i++)
        add_patch(planner, cell_of(planner, i));
    drawn->patches.count = effects->beam_vertex_count - drawn->patches.first;

    drawn->ends.first = effects->beam_vertex_count;
    for (int i = 0; i < cell_count && drawn->lights_models; i++)
        add_bare_fan(planner, cell_of(planner, i)->outline.points, cell_of(planner, i)->outline.count);
    drawn->ends.count = effects->beam_vertex_count - drawn->ends.first;

    drawn->prisms.first = effects->prism_count;
    for (int i = 0; i < cell_count && drawn->gloom > 0 && light_beam_is_sun(planner->beam); i++)
        add_prism(planner, cell_of(planner, i));
    drawn->prisms.count = effects->prism_count - drawn->prisms.first;
}

/* Whether a model's bounding sphere meets the rays through the opening's rectangle on a leg. */
static bool is_in_leg(const LightBeam *beam, const BeamLeg *leg, const RenderItem *item) {
    if (item->kind != ITEM_MODEL || item->translucent)
        return false;
    Aabb box = aabb_around(item->pose.origin, vec_splat(item->radius));
    if (!aabb_overlaps(&box, &leg->bounds) ||
        !planes_overlap_sphere(leg->planes, leg->plane_count, item->pose.origin, item->radius))
        return false;
    vec3s local = vec_flush(transform_apply_inverse(&leg->pose, item->pose.origin));
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        float sign = side % 2 ? 1.0f : -1.0f, half = axis ? beam->half_height : beam->half_width;
        float slope = float_flush(sign * (axis ? beam->space.slope_y : beam->space.slope_x) +
                                  beam->space.spread * half);
        if (sign * local.raw[axis] - half - slope * local.z > item->radius * sqrtf(1 + slope * slope))
            return false;
    }
    return true;
}

static void add_caster(const BeamPlanner *planner, const BeamLeg *leg, int index,
                       const PortalInstance *instance) {
    Effects *effects = planner->effects;
    if (!POOL_RESERVE(planner->plan->pool_arena, effects->casters, effects->caster_capacity,
                      effects->caster_count + 1))
        return;
    BeamCaster *caster = &effects->casters[effects->caster_count++];
    *caster = (BeamCaster){{index}, leg->pose, leg->is_last};
    DrawCall *draw = &caster->draw;
    for (int i = 0; i < leg->plane_count; i++)
        draw->clips[draw->clip_count++] = leg->planes[i];
    for (int i = 0; instance && i < instance->touched_count && draw->clip_count < DRAW_MAX_CLIPS; i++)
        draw->clips[draw->clip_count++] =
            opening_plane(&planner->plan->game->world.openings[instance->touched[i]]);

    const RenderItem *item = &planner->plan->frame.render_list.items[index];
    Hash hash = hash_vector(hash_word(planner->drawn->casters_hash, (uint32_t)item->mesh), item->scale);
    hash = hash_vector(hash_vector(hash, item->pose.basis.axis[AXIS_UP]), item->pose.basis.axis[AXIS_FACING]);
    planner->drawn->casters_hash =
        hash_word(hash_vector(hash, item->pose.origin), (uint32_t)draw->clip_count);
}

/* Baked light has the shadows of all that is fixed already. */
static void add_models(const BeamPlanner *planner, const BeamLeg *leg, Span items,
                       const PortalInstance *instance) {
    for (int i = items.first; i < items.first + items.count; i++) {
        if (!is_in_leg(planner->beam, leg, &planner->plan->frame.render_list.items[i]))
            continue;
        if (instance || !planner->beam->is_baked)
            add_caster(planner, leg, i, instance);
        if (leg->is_last) {
            planner->effects->item_beams[i] |= (uint16_t)(1U << (planner->drawn - planner->effects->beams));
            planner->drawn->lights_models = true;
        }
    }
}

/* The plane `height` along a pose's facing, looking that way for a `side` of 1. */
static Plane plane_before(const Transform *pose, float height, float side) {
    vec3s facing = pose->basis.axis[AXIS_FACING];
    return plane_through(vec_along(pose->origin, facing, height), vec_scale(facing, side));
}

static void add_leg(const BeamPlanner *planner, const BeamLeg *leg, const ItemGroups *groups) {
    const InstanceList *instances = &groups->instances;
    for (const PortalInstance *instance = instances->items; instance < instances->items + instances->count;
         instance++)
        add_models(planner, leg, instance->items, instance);
    add_models(planner, leg, groups->fixed, NULL);
}

/* Walks the beam's way back from its last exit to its source. */
static void add_legs(const BeamPlanner *planner, const ItemGroups *groups) {
    const LightBeam *beam = planner->beam;
    planner->drawn->casters.first = planner->effects->caster_count;
    BeamLeg leg = {beam->space.pose, beam->bounds, 1, {plane_before(&beam->space.pose, WALL_DEPTH, 1)}, true};
    add_leg(planner, &leg, groups);
    while (beam) {
        const LightBeam *parent =
            beam->parent == BEAM_NONE ? NULL : &planner->light->beams.items[beam->parent];
        Transform from_exit = transform_relative(&beam->space.pose, &leg.pose);
        leg = (BeamLeg){transform_compose(&beam->entrance, &from_exit),
                        parent ? parent->bounds : beam->source_bounds,
                        2,
                        {plane_before(&beam->entrance, -WALL_DEPTH, -1),
                         parent ? plane_before(&parent->space.pose, WALL_DEPTH, 1)
                                : plane_before(&beam->entrance, -beam->source_reach, 1)}};
        add_leg(planner, &leg, groups);
        beam = parent;
    }
    planner->drawn->casters.count = planner->effects->caster_count - planner->drawn->casters.first;
}

static Hash hash_beam(const LightBeams *beams, const LightBeam *beam) {
    const BeamSpace *space = &beam->space;
    Hash hash = hash_vector(HASH_START, vec(space->slope_x, space->slope_y, space->spread));
    hash = hash_vector(hash_vector(hash, space->pose.origin), beam->entrance.origin);
    hash =
        hash_vector(hash_vector(hash, space->pose.basis.axis[AXIS_UP]), space->pose.basis.axis[AXIS_FACING]);
    hash = hash_vector(hash_vector(hash, beam->lamp.color),
                       vec(beam->half_width, beam->half_height, beam->depth));
    const BeamCell *first = beams->cells.items + beam->cells.first;
    for (const BeamCell *cell = first; cell < first + beam->cells.count; cell++)
        hash = hash_vector(hash_vector(hash, cell->depth),
                           points_mean(cell->outline.points, cell->outline.count));
    return hash;
}

/* Doublings multiply, so where two beams meet in gloom, only the first has any. */
static int count_doublings(const BeamPlanner *planner) {
    if (planner->drawn->gloom < DEEP_GLOOM)
        return 1;
    for (const DrawnBeam *other = planner->effects->beams; other < planner->drawn; other++)
        if (other->doublings > 0 && aabb_overlaps(&other->beam->bounds, &planner->beam->bounds))
            return 0;
    return 2;
}

static void add_beam(FramePlan *plan, const LightBeam *beam, float gloom, const ItemGroups *groups) {
    Effects *effects = plan->frame.effects;
    DrawnBeam *drawn = &effects->beams[effects->beam_count++];
    BeamPlanner planner = {plan, effects, plan->light, beam, drawn};
    *drawn = (DrawnBeam){beam, .gloom = gloom, .has_remainder = gloom >= DEEP_GLOOM,
                         .depth = SPARE_DEPTH * beam->depth + WALL_DEPTH};
    drawn->color = source_color(&planner, SURFACE_WHITE, gloom);
    drawn->doublings = count_doublings(&planner);
    drawn->ends_hash = drawn->casters_hash = hash_beam(&plan->light->beams, beam);
    add_legs(&planner, groups);
    add_triangles(&planner);
}

/* The beam's radius on the screen in a view, or 0 if the view leaves it out. */
static float radius_in(const Frame *frame, const View *view, const LightBeam *beam, float gloom) {
    if (!frustum_overlaps_aabb(&view->frustum, &beam->bounds) ||
        (gloom == 0 && view_screen_share(frame, view) < quality_preset(frame->quality)->min_lit_share))
        return 0;
    float radius =
        pixel_radius(frame, view, aabb_centre(beam->bounds), vec_length(aabb_half_extents(beam->bounds)));
    radius = float_min(radius, sqrtf((float)scissor_area(view->scissor)) / 2) / screen_scale(frame);
    return radius > MIN_RADIUS || gloom > 0 ? radius : 0;
}

/* Bodies in a mapped beam are lit whole. */
static void map_beam(FramePlan *plan, const LightBeam *beam, const InstanceList *instances) {
    Effects *effects = plan->frame.effects;
    for (const PortalInstance *instance = instances->items; instance < instances->items + instances->count;
         instance++)
        portal_light_shade_by(plan->light, beam, instance->centre, instance->items);
    if (!beam->is_baked &&
        POOL_RESERVE(plan->pool_arena, effects->mapped, effects->mapped_capacity, effects->mapped_count + 1))
        effects->mapped[effects->mapped_count++] = (MappedBeam){beam, hash_beam(effects->traced, beam)};
}

void beams_add(EffectPlanner *planner, const ItemGroups *groups) {
    FramePlan *plan = planner->plan;
    Frame *frame = &plan->frame;
    Effects *effects = frame->effects;
    const LightBeams *beams = &plan->light->beams;
    effects->beam_count = effects->beam_vertex_count = effects->caster_count = effects->prism_count = 0;
    effects->mapped_count = 0;
    effects->traced = beams;
    if (beams->count == 0 || !plan->render_data ||
        !POOL_RESERVE(plan->pool_arena, effects->item_beams, effects->item_beams_capacity,
                      frame->render_list.count))
        return;
    memset(effects->item_beams, 0, (size_t)frame->render_list.count * sizeof *effects->item_beams);

    const LightBeam *chosen[MAX_DRAWN_BEAMS];
    float glooms[MAX_DRAWN_BEAMS];
    Shortlist list = {.most = int_min(planner->preset->beams, MAX_DRAWN_BEAMS)};
    for (const LightBeam *beam = beams->items; beam < beams->items + beams->count; beam++) {
        float gloom = light_beam_gloom(beams, beam, &plan->light->glooms), largest = 0;
        if (planner->preset->maps_lamp_beams && gloom == 0 && (beam->is_baked || !light_beam_is_sun(beam))) {
            map_beam(plan, beam, &groups->instances);
            continue;
        }
        FOR_EACH_REAL_VIEW (frame, view)
            largest = float_max(largest, radius_in(frame, view, beam, gloom));

        /* Baked light shows without its beam, and the sun matters more than any lamp. */
        float rank = beam->is_baked            ? -1 / (1 + largest)
                     : light_beam_is_sun(beam) ? largest
                                               : largest / (1 + largest);
        int place = largest > 0 ? shortlist_offer(&list, rank) : SHORTLIST_REFUSED;
        if (place != SHORTLIST_REFUSED) {
            chosen[place] = beam;
            glooms[place] = gloom;
        }
    }
    for (int i = 0; i < list.count; i++) {
        add_beam(plan, chosen[i], glooms[i], groups);
        FOR_EACH_REAL_VIEW (frame, view)
            if (radius_in(frame, view, chosen[i], glooms[i]) > 0)
                effects_of(frame, view)->beams |= 1U << i;
    }
}
