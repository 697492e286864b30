#include "bake/light/lighting.h"

#include "base/math/trig.h"

#define GOLDEN_ANGLE 137.50776f
#define LEAST_GATHER_RAYS 12

#define LAMP_RAY_BUDGET 1000000

#define PROP_REACH 8.0f     /* no prop is larger at a scale of 1 */
#define ROOMY_DISTANCE 5.0f /* a place whose walls are this far off is as bright as shade gets */
#define CRAMPED_SHADE 0.86f /* the share of that brightness in a place that is closed in */
#define BOUNCE_STRENGTH 0.55f
#define UNKNOWN_SKY_SHARE 0.15f

#define OCCLUSION_REACH 1.2f
#define OCCLUSION_MAX_FACES 48
#define CLIP_TOLERANCE 1e-4f

BakeLighting lighting_start(Arena *arena, const Level *level, int point_count) {
    BakeLighting lighting = {.level = level,
                             .lamps_per_point = int_clamp(LAMP_RAY_BUDGET / point_count, 1, MAX_NEARBY_LAMPS),
                             .daylight = daylight_of((Sky)level->sky),
                             .max_ray_length = level_diameter(level)};
    lighting.glooms = glooms_find(arena, level);
    for (const EntityDef *def = level->entities; def < level->entities + level->entity_count; def++)
        if (def->type == ENTITY_PROP)
            lighting.prop_reach =
                float_max(lighting.prop_reach, PROP_REACH * def->scale.raw[vec_largest_axis(def->scale)]);

    BeamWorld world = beam_world_of(arena, level, 0);
    LightBeams *beams = &lighting.beams;
    beams->cells.arena = arena;
    light_beams_trace_baked(beams, &world);
    PointLamp *lamps = ARENA_NEW(arena, PointLamp, world.lamp_count + beams->count);
    int lamp_count = 0;
    for (int i = 0; i < world.lamp_count; i++)
        lamps[lamp_count++] = world.lamps[i];
    for (int i = 0; i < beams->count; i++) {
        lamps[lamp_count] = light_beam_bounce(beams, &beams->items[i], &lighting.daylight, &lighting.glooms);
        lamp_count += lamps[lamp_count].radius > 0;
    }
    vec3s *albedos = ARENA_NEW(arena, vec3s, level->face_count);
    for (int i = 0; i < level->face_count; i++)
        albedos[i] = face_mean_color(level, &level->faces[i]);
    lighting.albedos = albedos;
    lighting.lamps = lamp_bvh_build(arena, lamps, lamp_count);
    return lighting;
}

GatherRays lighting_gather_rays(int wanted) {
    GatherRays rays = {.count = wanted < LEAST_GATHER_RAYS ? 0 : int_min(wanted, MAX_GATHER_RAYS)};
    for (int i = 0; i < rays.count; i++) {
        float share = ((float)i + 0.5f) / (float)rays.count, turn = GOLDEN_ANGLE * (float)i;
        rays.directions[i] =
            vec(sqrtf(share) * trig_cos(turn), sqrtf(share) * trig_sin(turn), sqrtf(1 - share));
    }
    return rays;
}

bool lighting_sun_reaches(const BakeLighting *lighting, vec3s point) {
    if (!daylight_sun_reaches(&lighting->daylight, lighting->level, point))
        return false;
    if (lighting->prop_reach == 0)
        return true;
    /* A ray meets only the fronts of faces, so one that starts inside a prop gets out unseen. */
    vec3s way = vec_scale(lighting->daylight.sun_direction, lighting->prop_reach);
    const Face *met =
        level_raycast(lighting->level, vec_add(point, way), vec_negate(way), SURFACES_MASONRY).face;
    return !met || met->owner == ENTITY_NONE;
}

bool lighting_beam_reaches(const BakeLighting *lighting, const LightBeam *beam, vec3s point) {
    if (!light_beam_reaches(&lighting->beams, beam, point))
        return false;
    vec3s place = beam_space_from_world(&beam->space, point);
    vec3s start = beam_space_to_world(&beam->space, vec(place.x, place.y, 0));
    const Face *met = level_raycast(lighting->level, start, vec_sub(point, start), SURFACES_MASONRY).face;
    return !met || met->owner == ENTITY_NONE;
}

static vec3s sunlight_bounced(const BakeLighting *lighting, const Face *face, vec3s point) {
    const Daylight *daylight = &lighting->daylight;
    float caught = daylight_sun_factor(daylight, face->plane.normal);
    if (caught <= 0 ||
        !daylight_sun_reaches(daylight, lighting->level, vec_along(point, face->plane.normal, 0.01f)))
        return VEC_ZERO;
    return vec_scale(vec_mul(daylight->sun, lighting->albedos[face - lighting->level->faces]), caught);
}

/* Walls that meet must differ in tone, also where no sun or lamp tells them apart. */
static float facing_tone(const Daylight *daylight, vec3s normal) {
    vec3s sunward = vec_normalize(vec_horizontal(daylight->sun_direction));
    return 1 + 0.04f * normal.y + 0.03f * vec_dot(normal, sunward) +
           0.05f * (fabsf(normal.z) - fabsf(normal.x));
}

vec3s lighting_ambient(const BakeLighting *lighting, const GatherRays *rays, vec3s point, vec3s normal) {
    Basis axes = face_texture_axes(normal);
    float sky = rays->count ? 0 : UNKNOWN_SKY_SHARE, room = rays->count ? 0 : 1;
    vec3s bounce = VEC_ZERO;
    for (int i = 0; i < rays->count; i++) {
        float weight = 1 / (float)rays->count;
        vec3s way = vec_scale(basis_apply(&axes, rays->directions[i]), lighting->max_ray_length);
        FaceHit hit = level_raycast(lighting->level, point, way, SURFACES_STOP_SIGHT);
        if (hit.face && hit.face->surface == SURFACE_SKY) {
            sky += weight;
            room += weight;
        } else if (hit.face) {
            room += weight * float_min(hit.fraction * lighting->max_ray_length / ROOMY_DISTANCE, 1);
            bounce = vec_along(
                bounce, sunlight_bounced(lighting, hit.face, vec_along(point, way, hit.fraction)), weight);
        }
    }
    const Daylight *daylight = &lighting->daylight;
    vec3s light = vec_scale(daylight->shade, float_lerp(CRAMPED_SHADE, 1, room));
    light = vec_along(light, daylight->skylight, sky * (2 - sky));
    light = vec_scale(light, 1 - gloom_at(&lighting->glooms, point));
    return vec_scale(vec_along(light, bounce, BOUNCE_STRENGTH), facing_tone(daylight, normal));
}

/* Lambert's formula for the form factor from a point to a polygon ("Photometria", 1760). Unlike rays, it has
 * no noise. */
static float form_factor(const Polygon *polygon, vec3s point, vec3s normal) {
    float sum = 0;
    vec3s previous = vec_normalize(vec_sub(polygon->points[polygon->count - 1], point));
    for (int i = 0; i < polygon->count; i++) {
        vec3s next = vec_normalize(vec_sub(polygon->points[i], point));
        vec3s across = vec_cross(previous, next);
        sum +=
            trig_atan2(vec_length(across), vec_dot(previous, next)) * vec_dot(vec_normalize(across), normal);
        previous = next;
    }
    return fabsf(sum) / 360;
}

static bool clip_to_reach(Polygon *polygon, vec3s point, vec3s normal) {
    bool is_left = polygon_clip(polygon, plane_through(point, normal), CLIP_TOLERANCE);
    for (int side = 0; side < 6 && is_left; side++) {
        vec3s inward = VEC_ZERO;
        inward.raw[side / 2] = side % 2 ? 1.0f : -1.0f;
        is_left = polygon_clip(polygon, plane_through(vec_along(point, inward, -OCCLUSION_REACH), inward),
                               CLIP_TOLERANCE);
    }
    return is_left;
}

float lighting_occlusion(const BakeLighting *lighting, vec3s point, vec3s normal) {
    FaceQuery query = level_query_faces(lighting->level, aabb_around(point, vec_splat(OCCLUSION_REACH)));
    float sum = 0;
    const Face *face = NULL;
    for (int i = 0; i < OCCLUSION_MAX_FACES && (face = face_query_next(&query)); i++) {
        /* The floor goes on under a prop. Both sides of its faces count by half, or light would seep out. */
        bool is_owned = face->owner != ENTITY_NONE;
        float height = plane_distance(face->plane, point);
        float nearness = 1 - fabsf(height) / OCCLUSION_REACH;
        if (!surface_in(face->surface, SURFACES_MASONRY) || nearness <= 0 || (height < 0 && !is_owned))
            continue;
        Polygon polygon = face_polygon(lighting->level, face);
        if (clip_to_reach(&polygon, point, normal))
            sum += form_factor(&polygon, point, normal) * nearness * (is_owned ? 0.5f : 1);
    }
    return float_min(sum, 1);
}

vec3s lighting_add_lamps(const BakeLighting *lighting, vec3s ambient, vec3s point, const Face *face) {
    vec3s normal = face ? face->plane.normal : VEC_ZERO;
    NearbyLamps nearby =
        lamp_bvh_find(&lighting->lamps, lighting->level, point, normal, lighting->lamps_per_point);
    vec3s light = VEC_ZERO;
    for (int i = 0; i < nearby.count; i++)
        light = vec_add(light, lamp_light(nearby.lamps[i], point, normal));
    return lamps_mix(
        ambient, light,
        face ? lamp_surface((Surface)face->surface, lighting->albedos[face - lighting->level->faces])
             : SURFACE_WHITE);
}
