#include "scene/water/jets.h"

#include "base/math/random.h"
#include "base/math/trig.h"
#include "game/water/basins.h"
#include "game/water/tuning.h"

/* In low detail a tube has at most
 * DYNAMIC_MESH_SMALL_VERTICES. */
#define FINE_SIDES 14
#define FINE_RINGS 96
#define FINE_RINGS_PER_STEP 5
#define COARSE_SIDES 4
#define COARSE_RINGS 10

/* A jet narrows from its opening to its own radius over this distance: the vena contracta. */
#define CONTRACTION_LENGTH 1.1f
#define MOUTH_SHARE 0.9f

/* It swells as it breaks up, by this share of its radius each second, and has bulges that travel with it. */
#define SWELLING 0.3f
#define MAX_SWELLING 0.4f
#define BULGE 0.11f
#define BULGE_TICKS 15
#define TIP_SECONDS 0.09f
#define LEAST_RADIUS 0.06f

#define SPRAY_TICKS 36
#define BILLOW_RADIUS 0.44f
#define SPILL_RADIUS 2.0f
#define COLOR_FOAM ((Color){0.96f, 1, 1, 1})
#define COLOR_JET ((Color){0.42f, 0.88f, 0.9f, 0.8f})
#define COLOR_WET_STONE ((Color){0.05f, 0.5f, 0.62f, 0.55f})
#define SURFACE_LIFT 0.02f

#define CURRENT_TICKS 54
#define CURRENT_REACH 2.2f
#define CURRENT_BUBBLES 26
#define FULL_CURRENT_SPEED 3.0f
#define RISING_TICKS 150

Jets jets_start(const VisualContext *context, Arena *arena) {
    Jets jets = {.count = 2 * context->game->world.opening_count};
    const int vertices = context->lod.is_coarse ? COARSE_RINGS * COARSE_SIDES : FINE_RINGS * (FINE_SIDES + 1);
    jets.streams = ARENA_NEW(arena, Stream, jets.count);
    for (Stream *stream = jets.streams; stream < jets.streams + jets.count; stream++)
        stream->mesh = (DynamicMesh){.vertices = ARENA_NEW(arena, DynamicVertex, vertices),
                                     .quads = ARENA_NEW(arena, MeshQuad, vertices)};
    return jets;
}

void jets_clear(Jets *jets) {
    for (int i = 0; i < jets->count; i++)
        jets->streams[i].count = 0;
}

/* The largest oval about the jet's start that stays within its opening. */
static void fit_mouth(Stream *stream, const Opening *exit) {
    const vec3s local = vec_abs(transform_apply_inverse(&exit->pose, stream->points[0].position));
    const float sizes[] = {exit->half_width, exit->half_height};
    const float room = float_clamp(1 - vec_length(vec(local.x / sizes[0], local.y / sizes[1], 0)), 0, 1);
    for (int axis = 0; axis < 2; axis++) {
        const float share = local.raw[axis] > local.raw[1 - axis] ? room : sqrtf(room);
        const float half =
            opening_faces_up(exit) ? float_min(sizes[axis], 2 * stream->radius) : sizes[axis] * share;
        stream->mouth[axis] =
            vec_scale(exit->pose.basis.axis[axis], float_max(MOUTH_SHARE * half, LEAST_RADIUS));
    }
}

static void follow_jet(Stream *stream, const VisualContext *context, OpeningId id) {
    const Jet *jet = &context->game->water.flows[id].jet;
    if (stream->count == 0 || (!context->lod.is_coarse && jet->age_ticks < TICKS_PER_SECOND))
        stream->light = context_sample_light(context, jet->points[jet->count / 2].position);
    stream->count = jet->count;
    memcpy(stream->points, jet->points, (size_t)jet->count * sizeof *jet->points);
    stream->radius = float_max(jet->radius, LEAST_RADIUS);
    stream->end = jet->end;
    stream->normal = jet->normal;
    stream->age_ticks = jet->age_ticks;
    stream->cut_ticks = 0;
    fit_mouth(stream, &context->game->world.openings[id]);
}

static float duration(const Stream *stream) {
    return stream->points[stream->count - 1].seconds;
}

static bool pours(const Game *game, OpeningId id) {
    return game->water.flows[id].jet.count > 1 && opening_is_linked(&game->world.openings[id]);
}

void jets_tick(Jets *jets, const VisualContext *context) {
    for (OpeningId id = 0; id < jets->count / 2; id++) {
        Stream *live = &jets->streams[id], *cut = &jets->streams[jets->count / 2 + id];
        const bool goes_on = pours(context->game, id);
        if (live->count > 0 && (!goes_on || context->game->water.flows[id].jet.age_ticks < live->age_ticks)) {
            const Stream spare = *cut;
            *cut = *live;
            *live = spare;
            live->count = 0;
        }
        if (cut->count > 0 && (float)++cut->cut_ticks * TICK_SECONDS >= duration(cut))
            cut->count = 0;
        if (goes_on)
            follow_jet(live, context, id);
    }
}

static float tail_seconds(const Stream *stream, float blend) {
    return stream->cut_ticks > 0 ? ((float)stream->cut_ticks - 1 + blend) * TICK_SECONDS : 0;
}

/* A point between two of a jet's, on the parabola through them. */
static JetPoint point_between(const JetPoint *from, const JetPoint *to, float share) {
    const float seconds = to->seconds - from->seconds;
    const vec3s sag = vec_scale(vec_sub(from->velocity, to->velocity), seconds * share * (1 - share) / 2);
    return (JetPoint){vec_flush(vec_add(vec_lerp(from->position, to->position, share), sag)),
                      vec_flush(vec_lerp(from->velocity, to->velocity, share)),
                      from->seconds + seconds * share};
}

/* Foam scatters the light of the whole sky, and so stays whiter than stone does. */
static vec3s foam_light(const VisualContext *context, const Stream *stream) {
    const vec3s light = context_surface_light(context, stream->light, VEC_UP);
    return vec_scale(vec_lerp(light, vec_splat(float_max(light.x, light.z)), 0.7f), 1.2f);
}

/* A tube while it is built, ring by ring. */
typedef struct Tube {
    const VisualContext *context;
    Stream *stream;
    int sides, columns; /* a fine ring repeats its first vertex, for the seam of its pattern */
    vec3s across;       /* carried along from ring to ring, so that the tube does not twist */
    vec3s last_centre;
    float length;
    vec3s light;
    Aabb bounds;
} Tube;

/* The ends of a stream are rounded off, unless they are in an opening or on what it strikes. */
static float ring_radius(const Tube *tube, float seconds) {
    const Stream *stream = tube->stream;
    float radius = stream->radius * (1 + float_min(SWELLING * seconds, MAX_SWELLING));
    if (stream->cut_ticks > 0)
        radius *=
            sqrtf(float_clamp((seconds - tail_seconds(stream, tube->context->blend)) / TIP_SECONDS, 0, 1));
    if (stream->end == JET_IN_FLIGHT)
        radius *= sqrtf(float_clamp((duration(stream) - seconds) / TIP_SECONDS, 0, 1));
    return float_flush(radius);
}

/* With shaders a vertex's colour is its normal. Without, stripes of foam run down the tube. */
static Rgba vertex_color(const Tube *tube, vec3s normal, float swell) {
    if (!tube->context->lod.is_coarse)
        return rgba_pack(vec_along(vec_splat(0.5f), normal, 0.5f), 1);
    const Color color =
        color_mix(COLOR_JET, COLOR_FOAM, float_clamp(0.4f + 0.45f * swell + 0.2f * normal.y, 0, 1));
    return rgba_pack(color_channels(color_lit(color, tube->light)), color.alpha);
}

static void add_ring(Tube *tube, JetPoint point, bool joins) {
    DynamicMesh *mesh = &tube->stream->mesh;
    const vec3s *mouth = tube->stream->mouth;
    const vec3s along = vec_length(point.velocity) > FLOAT_TINY ? vec_normalize(point.velocity) : VEC_DOWN;
    tube->across = vec_normalize(vec_reject(tube->across, along));
    tube->across = vec_length_squared(tube->across) > 0 ? tube->across : vec_perpendicular(along);
    tube->length += joins ? vec_distance(point.position, tube->last_centre) : 0;
    tube->last_centre = point.position;
    const vec3s other = vec_flush(vec_cross(along, tube->across));
    const float radius = ring_radius(tube, point.seconds);
    const float wide = float_max(1 - tube->length / CONTRACTION_LENGTH, 0);
    const float flare = tube->stream->cut_ticks > 0 ? 0 : float_flush(wide * wide);
    const float phase =
        point.seconds * 360 * TICKS_PER_SECOND / BULGE_TICKS - context_phase(tube->context, BULGE_TICKS);
    const int first = mesh->vertex_count;
    for (int side = 0; side < tube->columns; side++) {
        const float angle = 360 * (float)side / (float)tube->sides;
        const float cosine = float_flush(trig_cos(angle)), sine = float_flush(trig_sin(angle));
        const float swell = float_flush(trig_sin(phase + 2 * angle));
        const vec3s normal = vec_flush(vec_along(vec_scale(tube->across, cosine), other, sine));
        const vec3s offset = vec_lerp(vec_scale(normal, radius * (1 + BULGE * swell)),
                                      vec_along(vec_scale(mouth[0], cosine), mouth[1], sine), flare);
        const vec3s at = vec_flush(vec_add(point.position, vec_flush(offset)));
        tube->bounds = aabb_include(tube->bounds, at);
        mesh->vertices[mesh->vertex_count++] =
            (DynamicVertex){at, vertex_color(tube, normal, swell), angle / 360, point.seconds};
        const int own = first + side, next = first + (side + 1) % tube->columns;
        if (joins && side < tube->sides)
            mesh->quads[mesh->quad_count++] =
                (MeshQuad){{(uint16_t)(own - tube->columns), (uint16_t)(next - tube->columns), (uint16_t)next,
                            (uint16_t)own}};
    }
}

/* A short jet has several rings to a step. A long one in low detail skips steps, but none at an opening. */
static void sweep_tube(Tube *tube, int max_rings) {
    const Stream *stream = tube->stream;
    const float tail = tail_seconds(stream, tube->context->blend);
    const int rings_per_step = int_clamp((max_rings - 1) / stream->count, 1, FINE_RINGS_PER_STEP);
    const int stride = stream->count / (max_rings - 1) + 1;
    bool joins = false;
    for (int i = 1; i < stream->count; i++) {
        const JetPoint *from = &stream->points[i - 1], *to = &stream->points[i];
        const bool ends_piece = i + 1 == stream->count || to[1].exited != OPENING_NONE;
        joins &= to->exited == OPENING_NONE;
        if (to->exited != OPENING_NONE || to->seconds <= tail ||
            stream->mesh.vertex_count + (rings_per_step + !joins) * tube->columns > max_rings * tube->columns)
            continue;
        const float first = float_flush(float_max(tail - from->seconds, 0) /
                                        float_max(to->seconds - from->seconds, FLOAT_TINY));
        if (!joins)
            add_ring(tube, point_between(from, to, first), false);
        joins = true;
        for (int ring = 1; ring <= rings_per_step && (ends_piece || i % stride == 0); ring++)
            add_ring(tube, point_between(from, to, float_lerp(first, 1, (float)ring / (float)rings_per_step)),
                     true);
    }
}

static void add_tube(Stream *stream, const VisualContext *context) {
    const bool is_coarse = context->lod.is_coarse;
    Tube tube = {context,
                 stream,
                 is_coarse ? COARSE_SIDES : FINE_SIDES,
                 is_coarse ? COARSE_SIDES : FINE_SIDES + 1,
                 stream->mouth[0],
                 .light = foam_light(context, stream),
                 .bounds = AABB_EMPTY};
    DynamicMesh *mesh = &stream->mesh;
    mesh->vertex_count = mesh->quad_count = 0;
    sweep_tube(&tube, is_coarse ? COARSE_RINGS : FINE_RINGS);
    if (mesh->quad_count == 0)
        return;
    const vec3s centre = aabb_centre(tube.bounds);
    for (int i = 0; i < mesh->vertex_count; i++)
        mesh->vertices[i].position = vec_flush(vec_sub(mesh->vertices[i].position, centre));
    render_list_add(context->list, &(RenderItem){.kind = ITEM_DYNAMIC_MESH,
                                                 .pattern = PATTERN_JET,
                                                 .mesh = MESH_NONE,
                                                 .dynamic_mesh = mesh,
                                                 .pose = {BASIS_IDENTITY, centre},
                                                 .scale = vec_splat(1),
                                                 .radius = vec_length(aabb_half_extents(tube.bounds)),
                                                 .tint = COLOR_WHITE,
                                                 .light = stream->light.ambient,
                                                 .sun = stream->light.sun,
                                                 .translucent = true,
                                                 .body = BODY_NONE});
}

float stream_splash_strength(const Stream *stream) {
    if (stream->count == 0 || (stream->end != JET_ON_SOLID && stream->end != JET_IN_WATER))
        return 0;
    return float_min(stream->radius / JET_RADIUS, 1);
}

/* One of `count` things that are born in turn, each `life_ticks` after its last birth. Its stream of random
 * numbers is the same throughout one life. */
static float recurring_age(const VisualContext *context, int index, int count, int life_ticks,
                           Random *random) {
    const uint32_t tick = context->game->tick + (uint32_t)(index * life_ticks / count);
    *random = random_seed(tick / (uint32_t)life_ticks * 64 + (uint32_t)index);
    return ((float)(tick % (uint32_t)life_ticks) + context->blend) / (float)life_ticks;
}

/* Dashes that run in or out over a surface, below the height `top`. */
static void add_swirl(const VisualContext *context, Transform pose, vec3s half, Color color, bool runs_in,
                      float top) {
    pose.origin = vec_along(pose.origin, pose.basis.axis[AXIS_FACING], SURFACE_LIFT);
    RenderItem swirl = item_sheet(PATTERN_CURRENT, &pose, half.x, half.y, color);
    swirl.phase = runs_in ? 1 : -1;
    swirl.fill = top;
    render_list_add(context->list, &swirl);
}

/* Billows of foam roll out from where a stream lands, and drops fly over them. */
static void add_splash(const Stream *stream, const VisualContext *context) {
    const float strength = stream_splash_strength(stream);
    if (strength == 0)
        return;
    const int billows = context->lod.is_coarse ? 3 : 22, drops = context->lod.is_coarse ? 0 : 30;
    const Transform pose = {
        basis_facing(stream->normal, VEC_NORTH),
        vec_along(stream->points[stream->count - 1].position, stream->normal, SURFACE_LIFT)};
    const Color foam = color_lit(COLOR_FOAM, foam_light(context, stream));
    if (stream->end == JET_ON_SOLID || context->lod.is_coarse)
        context_add_sheet(context, PATTERN_SHADOW, &pose, SPILL_RADIUS * strength, SPILL_RADIUS * strength,
                          stream->end == JET_ON_SOLID ? COLOR_WET_STONE : foam);
    if (stream->end == JET_ON_SOLID && !context->lod.is_coarse)
        add_swirl(context, pose, vec_splat(SPILL_RADIUS * strength), foam, false, FLOAT_HUGE);
    for (int i = 0; i < billows + drops; i++) {
        Random random;
        const bool is_billow = i < billows;
        const float age = recurring_age(context, i, is_billow ? billows : drops, SPRAY_TICKS, &random);
        const float angle = random_between(&random, 0, 360),
                    vigour = random_between(&random, 0.5f, 1) * strength;
        const float out = stream->radius + vigour * (is_billow ? 0.8f * sqrtf(age) : 1.9f * age);
        const float height = vigour * (is_billow ? 0.25f + 0.35f * age : 5.2f * age * (1 - age));
        const vec3s at = vec_flush(
            transform_apply(&pose, vec_flush(vec(out * trig_cos(angle), out * trig_sin(angle), height))));
        if (is_billow)
            context_add_sprite(context, PATTERN_FROTH, at,
                               BILLOW_RADIUS * vigour * sqrtf(float_min(6 * age, 1)) + 0.01f,
                               color_fade(foam, float_min(2.2f * (1 - age), 1)));
        else
            context_add_sprite(context, PATTERN_DROP, at, 0.075f * vigour * sqrtf(1.01f - age), foam);
    }
}

void bubbles_add_rising(const VisualContext *context, vec3s from, float radius, float top, int count) {
    for (int i = 0; i < count && top > from.y; i++) {
        Random random;
        const float age = recurring_age(context, i, count, RISING_TICKS, &random);
        vec3s at = vec_along(from, vec_horizontal(random_direction(&random)), radius * (0.3f + age));
        at.x += 0.05f * trig_sin(1400 * age);
        at.y = float_lerp(from.y, top, age);
        context_add_sprite(context, PATTERN_BUBBLE, vec_flush(at),
                           random_between(&random, 0.03f, 0.07f) + 0.03f * age, COLOR_FOAM);
    }
}

/* Bubbles spiral into an end that swallows, and out of one that gives, within a trumpet before it. */
static void add_current(const VisualContext *context, OpeningId id, float speed, bool swallows) {
    const Game *game = context->game;
    const Opening *end = &game->world.openings[id];
    const LinkEnd under = water_link_end(game, end);
    if (under.head == 0)
        return;
    const float level = basin_level(&game->water.basins[under.basin]);
    const float strength = float_min(speed / FULL_CURRENT_SPEED, 1);
    const int count = context->lod.is_coarse ? 4 : CURRENT_BUBBLES;
    for (int i = 0; i < count; i++) {
        Random random;
        const float age = recurring_age(context, i, count, CURRENT_TICKS, &random);
        const float away = swallows ? 1 - age * age : age * (2 - age);
        const float angle = random_between(&random, 0, 360) + 150 * age;
        const float spread = random_between(&random, 0.2f, 0.8f) * (1 + 1.3f * away * away);
        const vec3s at =
            vec_flush(transform_apply(&end->pose, vec_flush(vec(spread * end->half_width * trig_cos(angle),
                                                                spread * end->half_height * trig_sin(angle),
                                                                0.05f + CURRENT_REACH * away))));
        const float radius = (context->lod.is_coarse ? 0.14f : random_between(&random, 0.04f, 0.1f));
        if (at.y + radius < level)
            context_add_sprite(context, PATTERN_BUBBLE, at, radius,
                               color_fade(COLOR_FOAM, strength * float_min(4 * (1 - away), 1)));
    }
    if (!context->lod.is_coarse)
        add_swirl(context, end->pose, vec(1.5f * end->half_width, 1.35f * end->half_height, 0),
                  color_fade(COLOR_FOAM, strength), swallows, level);
}

void jets_add(Jets *jets, const VisualContext *context) {
    const Game *game = context->game;
    for (OpeningId id = 0; id < game->world.opening_count; id++) {
        const Flow *flow = &game->water.flows[id];
        if (flow->speed == 0 || !opening_is_linked(&game->world.openings[id]))
            continue;
        /* A game that has just been restored has had no tick to show its jets. */
        if (jets->streams[id].count == 0 && pours(game, id))
            follow_jet(&jets->streams[id], context, id);
        add_current(context, game->world.openings[id].partner, flow->speed, true);
        add_current(context, id, flow->speed, false);
    }
    for (Stream *stream = jets->streams; stream < jets->streams + jets->count; stream++) {
        if (stream->count == 0)
            continue;
        add_tube(stream, context);
        add_splash(stream, context);
    }
}
