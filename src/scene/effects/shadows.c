/* Projected shadows. Each of the bodies that are largest on the screen is drawn into a texture from its
 * nearest light, in place of its blob shadow. The texture is laid on receivers that are clipped out of the
 * collision geometry.
 *
 * A body in an opening casts a shadow on each side, from the part of it that is there. */
#include "scene/effects/effect_planner.h"

#define GLIDE_SECONDS 0.25f

/* A lamp casts no shadow from farther than this. */
#define LAMP_REACH 7.0f

/* The sun counts as a lamp this far away, and the moon as one much farther. */
#define SUN_DISTANCE 1.5f
#define MOON_DISTANCE 6.0f

/* A low light is taken for one this high, as a sine, or its shadow would never land. */
#define MIN_RISE 0.5f

#define SUN_OPACITY 1.0f
#define LAMP_OPACITY 0.9f
#define SHADE_OPACITY 0.7f /* from straight above, where no light is in sight */

/* A body that has moved this far since the last frame is somewhere new. */
#define MAX_MOTION 2.0f

/* A shadow has faded away this far beyond its body, along the light. */
#define FADE_DISTANCE 5.0f

/* On a face that the light grazes, a shadow fades out instead of stretching without end. */
#define MIN_COSINE 0.08f
#define FULL_COSINE 0.3f

/* The model of a kinematic body or a button is not exactly in the plane of what collides. */
#define MODEL_LIFT 0.006f
#define FLOOR_COSINE 0.7f

#define CLIP_TOLERANCE 1e-4f
#define SURFACES_MASONRY (SURFACE_BIT(SURFACE_WHITE) | SURFACE_BIT(SURFACE_DARK))

typedef struct ShadowProjector {
    const Level *level;
    Effects *effects;
    ProjectedShadow *shadow;
    float half_depth, opacity;
    Arena *pool_arena;
} ShadowProjector;

/* In pixels of a picture 720 high, for a sphere of a metre's radius. A smaller body keeps its blob shadow. */
#define MIN_RADIUS 14.0f

/* A body's shadow may be in sight when the body is this far out of it. */
#define SIGHT_MARGIN 3.0f

/* A texture's size in metres goes in these steps, so that its texels do not crawl as the body moves within
 * it. It has at least this much to spare, so that nothing is filtered in from its neighbours. */
#define SIZE_STEP 0.125f
#define SPARE 1.06f

static vec3s raised(vec3s direction) {
    if (direction.y >= MIN_RISE)
        return direction;
    return vec_normalize(vec_along(vec_scale(VEC_UP, MIN_RISE), vec_normalize(vec_horizontal(direction)),
                                   sqrtf(1 - MIN_RISE * MIN_RISE)));
}

static ShadowDirection nearest_light(const EffectPlanner *planner, vec3s centre) {
    const Level *level = planner->plan->game->level;
    ShadowDirection direction = {
        .is_known = true, .frame = planner->frame, .at = centre, .towards = VEC_UP, .opacity = SHADE_OPACITY};
    float least = LAMP_REACH;
    if (daylight_sun_reaches(&planner->daylight, level, centre)) {
        direction.towards = planner->daylight.sun_direction;
        direction.opacity = SUN_OPACITY;
        least = level->sky == SKY_NIGHT ? MOON_DISTANCE : SUN_DISTANCE;
    }
    const RenderList *list = &planner->plan->frame.render_list;
    for (const LightSource *lamp = list->lights; lamp < list->lights + list->light_count; lamp++) {
        if (!lamp->is_glare || lamp->color.alpha <= 0)
            continue;
        vec3s way = vec_sub(lamp->at, centre);
        float distance = vec_length(way);
        if (distance >= least || distance <= lamp->radius ||
            level_raycast(level, centre, vec_scale(way, 1 - lamp->radius / distance), SURFACES_STOP_SIGHT)
                .face)
            continue;
        least = distance;
        direction.towards = raised(vec_normalize(way));
        direction.opacity = float_lerp(LAMP_OPACITY, SHADE_OPACITY, distance / LAMP_REACH);
    }
    return direction;
}

/* A body in an opening has a direction on each side. They are told apart by position, so each stays on its
 * own side when the body crosses. */
static ShadowDirection *last_direction(const EffectPlanner *planner, BodyId body, vec3s centre) {
    ShadowDirection *directions = &planner->shadow_directions[(ptrdiff_t)SHADOW_DIRECTIONS_PER_BODY * body],
                    *best = directions;
    float least = FLOAT_HUGE;
    for (ShadowDirection *direction = directions; direction < directions + SHADOW_DIRECTIONS_PER_BODY;
         direction++) {
        float distance =
            direction->is_known ? float_min(vec_distance(direction->at, centre), MAX_MOTION) : MAX_MOTION;
        distance += direction->frame == planner->frame ? MAX_MOTION : 0;
        if (distance < least || (distance == least && direction->frame < best->frame)) {
            least = distance;
            best = direction;
        }
    }
    best->is_known = least < MAX_MOTION && best->frame + 1 == planner->frame;
    return best;
}

static const ShadowDirection *update_direction(EffectPlanner *planner, BodyId body, vec3s centre) {
    ShadowDirection wanted = nearest_light(planner, centre),
                    *direction = last_direction(planner, body, centre);
    float share = easing(planner, GLIDE_SECONDS);

    /* The direction settles exactly, so that a resting body's texture need not be drawn again. */
    if (direction->is_known && share < 1 && vec_distance(direction->towards, wanted.towards) > 1e-3f)
        wanted.towards = vec_normalize(vec_lerp(direction->towards, wanted.towards, share));
    if (direction->is_known)
        wanted.opacity = float_lerp(direction->opacity, wanted.opacity, share);
    *direction = wanted;
    return direction;
}

static vec3s towards_light(const ShadowProjector *projector) {
    return projector->shadow->camera.basis.axis[AXIS_FACING];
}

static bool clip_to_shadow_volume(const ShadowProjector *projector, Polygon *polygon) {
    const ProjectedShadow *shadow = projector->shadow;
    const float ahead[3] = {shadow->half_width, shadow->half_height, projector->half_depth};
    const float behind[3] = {shadow->half_width, shadow->half_height, projector->half_depth + FADE_DISTANCE};
    for (int axis = 0; axis < 3; axis++) {
        Plane middle = plane_through(shadow->camera.origin, shadow->camera.basis.axis[axis]);
        if (!polygon_clip(polygon, (Plane){middle.normal, middle.offset - behind[axis]}, CLIP_TOLERANCE) ||
            !polygon_clip(polygon, plane_flip((Plane){middle.normal, middle.offset + ahead[axis]}),
                          CLIP_TOLERANCE))
            return false;
    }
    return true;
}

/* Whether the light gets from the body to some of a piece. If not, the shadow has come through a floor. */
static bool is_reached(const ShadowProjector *projector, const Polygon *piece, vec3s normal) {
    vec3s middle = points_mean(piece->points, piece->count);
    for (int i = -1; i < piece->count; i++) {
        vec3s point = vec_along(i < 0 ? middle : vec_lerp(middle, piece->points[i], 0.8f), normal, 0.01f);
        float way = camera_depth(&projector->shadow->camera, point);
        vec3s body = vec_along(point, towards_light(projector), float_max(way, 0));
        if (!level_raycast(projector->level, body, vec_sub(point, body), SURFACES_MASONRY).face)
            return true;
    }
    return false;
}

static void add_vertex(const ShadowProjector *projector, vec3s position, float opacity) {
    Effects *effects = projector->effects;
    ProjectedShadow *shadow = projector->shadow;
    vec3s seen = transform_apply_inverse(&shadow->camera, position);
    effects->shadow_vertices[effects->shadow_vertex_count++] = (ShadowVertex){
        position, 0.5f + 0.5f * seen.x / shadow->half_width,
        ((float)effects->shadow_count + 0.5f + 0.5f * seen.y / shadow->half_height) / MAX_SHADOWS,
        opacity * (1 + (seen.z + projector->half_depth) / FADE_DISTANCE)};
    shadow->vertices.count++;
    shadow->bounds = aabb_include(shadow->bounds, position);
}

static void add_receiver(const ShadowProjector *projector, Polygon *piece, vec3s normal, float lift) {
    Effects *effects = projector->effects;
    float cosine = vec_dot(normal, towards_light(projector));
    if (cosine <= MIN_COSINE ||
        vec_dot(normal, vec_sub(projector->shadow->camera.origin, piece->points[0])) <= 0 ||
        !clip_to_shadow_volume(projector, piece) ||
        !POOL_RESERVE(projector->pool_arena, effects->shadow_vertices, effects->shadow_vertex_capacity,
                      effects->shadow_vertex_count + 3 * piece->count) ||
        !is_reached(projector, piece, normal))
        return;
    float opacity = projector->opacity * float_smoothstep(MIN_COSINE, FULL_COSINE, cosine);
    for (int i = 2; i < piece->count; i++) {
        const int corners[] = {0, i - 1, i};
        for (int corner = 0; corner < 3; corner++)
            add_vertex(projector, vec_along(piece->points[corners[corner]], normal, lift), opacity);
    }
}

static void add_level_faces(const ShadowProjector *projector, Aabb box) {
    const Level *level = projector->level;
    FaceQuery search = level_query_faces(level, box);
    for (const Face *face; (face = face_query_next(&search));) {
        bool is_owned = face->owner != ENTITY_NONE;
        bool is_button = is_owned && level->entities[face->owner].type == ENTITY_FLOOR_BUTTON &&
                         face->plane.normal.y > FLOOR_COSINE;
        if (is_owned ? !is_button : !surface_in(face->surface, SURFACES_MASONRY))
            continue;
        Polygon piece;
        polygon_set(&piece, level_face_points(level, face), face->points.count);
        add_receiver(projector, &piece, face->plane.normal, is_owned ? MODEL_LIFT : 0);
    }
}

/* The tops of platforms, flaps and bridges. */
static void add_kinematic_body(const ShadowProjector *projector, const Body *body, const Transform *pose) {
    for (int side = 0; side < 6; side++) {
        int axis = side / 2, across = (axis + 1) % 3, along = (axis + 2) % 3;
        float sign = side % 2 ? 1.0f : -1.0f;
        vec3s normal = vec_scale(pose->basis.axis[axis], sign);
        if (normal.y < FLOOR_COSINE)
            continue;
        Transform top = {{{vec_scale(pose->basis.axis[across], sign), pose->basis.axis[along], normal}},
                         vec_along(pose->origin, normal, body->half_extents.raw[axis])};
        Polygon piece;
        polygon_set_rectangle(&piece, &top, body->half_extents.raw[across], body->half_extents.raw[along]);
        add_receiver(projector, &piece, normal, MODEL_LIFT);
    }
}

static void add_receivers(FramePlan *plan, ProjectedShadow *shadow, float half_depth, float opacity) {
    ShadowProjector projector = {plan->game->level, plan->frame.effects, shadow, half_depth,
                                 opacity,           plan->pool_arena};
    shadow->vertices = (Span){projector.effects->shadow_vertex_count, 0};
    shadow->bounds = AABB_EMPTY;
    Aabb box =
        aabb_sweep(aabb_of_box(&shadow->camera, vec(shadow->half_width, shadow->half_height, half_depth)),
                   vec_scale(towards_light(&projector), -FADE_DISTANCE));
    add_level_faces(&projector, box);

    const World *world = &plan->game->world;
    for (const Body *body = world->bodies; body < world->bodies + world->body_count; body++) {
        if (!body->present || body->type != BODY_KINEMATIC ||
            world->level->entities[body->entity].type == ENTITY_DOOR ||
            !(body->is_bridge || surface_in(body->surface, SURFACES_MASONRY)))
            continue;
        Transform pose = body_interpolated_pose(world, body, plan->request.blend);
        add_kinematic_body(&projector, body, &pose);
    }
}

static bool casts_shadow(const RenderItem *item) {
    return item->kind == ITEM_MODEL && !item->translucent;
}

/* A caster's best rank over all views, or -FLOAT_HUGE if its shadow is too small in each. */
static float caster_rank(const FramePlan *plan, vec3s centre) {
    const Frame *frame = &plan->frame;
    float best = -FLOAT_HUGE;
    FOR_EACH_REAL_VIEW (frame, view) {
        if (!frustum_overlaps_sphere(&view->frustum, centre, SIGHT_MARGIN))
            continue;
        float radius = pixel_radius(frame, view, centre, 1) / screen_scale(frame);
        if (radius > float_max(MIN_RADIUS, best))
            best = float_max(best, shortlist_rank(plan, view, centre, radius));
    }
    return best;
}

static int choose_casters(const EffectPlanner *planner, const InstanceList *instances,
                          const PortalInstance **casters) {
    const FramePlan *plan = planner->plan;
    Shortlist list = {.most = int_min(planner->preset->shadows, MAX_SHADOWS)};
    for (const PortalInstance *instance = instances->items; instance < instances->items + instances->count;
         instance++) {
        BodyId body =
            instance->items.count > 0 ? plan->frame.render_list.items[instance->items.first].body : BODY_NONE;
        if (body == BODY_NONE || plan->game->world.bodies[body].type == BODY_KINEMATIC)
            continue;
        float rank = caster_rank(plan, instance->centre);
        int place = rank > -FLOAT_HUGE ? shortlist_offer(&list, rank) : SHORTLIST_REFUSED;
        if (place != SHORTLIST_REFUSED)
            casters[place] = instance;
    }
    return list.count;
}

/* The common part of the boxes round a mesh's own box and its sphere, so that neither a cube nor a ball is
 * given much more room than it takes. `pose` includes the item's scale. */
static Aabb bounds_of_mesh(const EffectPlanner *planner, const RenderItem *item, const Transform *pose) {
    Aabb own = planner->mesh_shapes[item->mesh].bounds;
    if (own.min.x > own.max.x)
        return AABB_EMPTY;
    Aabb box = aabb_of_box(&(Transform){pose->basis, transform_apply(pose, aabb_centre(own))},
                           aabb_half_extents(own));
    Aabb round = aabb_around(pose->origin, vec_splat(item->radius));
    return (Aabb){vec_max(box.min, round.min), vec_min(box.max, round.max)};
}

/* Returns the box round a caster in the space of `camera`, and sets the shadow's hash. */
static Aabb measure_caster(const EffectPlanner *planner, ProjectedShadow *shadow, const Transform *camera) {
    Aabb box = AABB_EMPTY;
    shadow->hash = hash_word(HASH_START, (uint32_t)shadow->clip_count);
    for (int i = 0; i < shadow->clip_count; i++)
        shadow->hash = hash_float(hash_vector(shadow->hash, shadow->clips[i].normal),
                                  plane_distance(shadow->clips[i], camera->origin));
    for (int i = 0; i < shadow->caster.count; i++) {
        const RenderItem *item = &planner->plan->frame.render_list.items[shadow->caster.first + i];
        if (!casts_shadow(item))
            continue;
        Transform pose = transform_relative(camera, &item->pose);
        shadow->hash = hash_vector(hash_word(shadow->hash, (uint32_t)item->mesh), pose.origin);
        for (int axis = 0; axis < 3; axis++) {
            pose.basis.axis[axis] = vec_scale(pose.basis.axis[axis], item->scale.raw[axis]);
            shadow->hash = hash_vector(shadow->hash, pose.basis.axis[axis]);
        }
        box = aabb_union(box, bounds_of_mesh(planner, item, &pose));
    }
    return box;
}

static float stepped_half_size(float low, float high) {
    return SIZE_STEP * ceilf(SPARE * float_max(-low, high) / SIZE_STEP + 0.01f);
}

static void hide_blob_shadow(Frame *frame, Span list) {
    RenderItem *first = frame->render_list.items + list.first;
    for (RenderItem *item = first; item < first + list.count; item++)
        if (item->kind == ITEM_SHEET && item->pattern == PATTERN_SHADOW)
            item->kind = ITEM_NONE;
}

static void add_shadow(EffectPlanner *planner, const PortalInstance *instance) {
    FramePlan *plan = planner->plan;
    Frame *frame = &plan->frame;
    const ShadowDirection *direction =
        update_direction(planner, frame->render_list.items[instance->items.first].body, instance->centre);
    ProjectedShadow *shadow = &frame->effects->shadows[frame->effects->shadow_count];
    *shadow = (ProjectedShadow){.caster = instance->items,
                                .clip_count = instance->touched_count,
                                .camera = {basis_facing(direction->towards, VEC_UP), instance->centre}};
    for (int i = 0; i < instance->touched_count; i++)
        shadow->clips[i] = opening_plane(&plan->game->world.openings[instance->touched[i]]);
    Aabb box = measure_caster(planner, shadow, &shadow->camera);
    if (box.min.x > box.max.x)
        return;
    shadow->half_width = stepped_half_size(box.min.x, box.max.x);
    shadow->half_height = stepped_half_size(box.min.y, box.max.y);
    hide_blob_shadow(frame, instance->items);
    add_receivers(plan, shadow, stepped_half_size(box.min.z, box.max.z), direction->opacity);
    frame->effects->shadow_count += shadow->vertices.count > 0;
}

void shadows_add(EffectPlanner *planner, const InstanceList *instances) {
    Frame *frame = &planner->plan->frame;
    const PortalInstance *casters[MAX_SHADOWS];
    int count = choose_casters(planner, instances, casters);
    for (int i = 0; i < count; i++)
        add_shadow(planner, casters[i]);
    FOR_EACH_REAL_VIEW (frame, view) {
        if (view_screen_share(frame, view) < planner->preset->min_lit_share)
            continue;
        for (int i = 0; i < frame->effects->shadow_count; i++) {
            const ProjectedShadow *shadow = &frame->effects->shadows[i];
            if (frustum_overlaps_aabb(&view->frustum, &shadow->bounds) &&
                pixel_radius(frame, view, shadow->camera.origin, 1) > MIN_RADIUS * screen_scale(frame))
                effects_of(frame, view)->shadows |= 1U << i;
        }
    }
}
