#include "scene/water/foam.h"

#include "game/water/basins.h"
#include "scene/water/shoreline.h"

#define MAX_EDGES 96
#define WALL_FOAM_REACH 0.6f
#define BODY_FOAM_REACH 0.42f

/* Foam fades out in the last of the water. */
#define FOAMLESS_DEPTH 0.12f

#define RIPPLE_TICKS 84
#define WAKE_TICKS 16U
#define WAKE_SPEED 0.5f
#define WAKE_REACH 1.1f
#define PLUNGE_REACH 2.4f

/* An end stirs the surface over it from this deep, less and less. */
#define STIRRING_DEPTH 6.0f
#define STIRRING_SPEED 3.0f
#define WHIRL_REACH 1.5f
#define BOIL_REACH 1.7f

static void start_ripple(Ripples *ripples, const Game *game, vec3s at, float radius, float reach) {
    ripples->slots[ripples->next] = (Ripple){at, radius, reach, game->tick};
    ripples->next = (ripples->next + 1) % MAX_RIPPLES;
}

void ripples_tick(Ripples *ripples, const Game *game) {
    for (const Event *event = game->events; event < game->events + game->event_count; event++)
        if (event->type == EVENT_PLUNGED)
            start_ripple(ripples, game, event->at, BODY_HALF_SIZE, PLUNGE_REACH);
    FOR_EACH_MOVABLE_BODY (&game->world, id) {
        const Body *body = &game->world.bodies[id];
        if ((game->tick + 5 * (uint32_t)id) % WAKE_TICKS != 0 || !body->present ||
            vec_length(body->velocity) < WAKE_SPEED)
            continue;
        const float half = body->half_extents.y, immersion = water_immersion(game, body->position, half);
        if (immersion > 0 && immersion < 2 * half)
            start_ripple(ripples, game, vec_along(body->position, VEC_UP, immersion - half),
                         body->half_extents.x, WAKE_REACH);
    }
}

void foam_add_round(BasinView *view, FoamKind kind, vec3s at, float radius, float reach, float strength) {
    if (view->foam_count < view->foam_capacity && strength > 0)
        view->foam[view->foam_count++] =
            (FoamPatch){{at.x, at.z}, {at.x, at.z}, radius, reach, float_min(strength, 1), (float)kind};
}

static void add_edges(BasinView *view, const ShoreEdge *edges, int count, float reach) {
    const float strength = float_min((view->level - view->box.min.y) / FOAMLESS_DEPTH, 1);
    for (const ShoreEdge *edge = edges; edge < edges + count && view->foam_count < view->foam_capacity;
         edge++)
        view->foam[view->foam_count++] = (FoamPatch){
            {edge->from.x, edge->from.z}, {edge->to.x, edge->to.z}, 0, reach, strength, (float)FOAM_SHORE};
}

static void add_body(BasinView *view, const Body *body, float blend) {
    const Transform pose = {quat_to_basis(quat_nlerp(body->previous_rotation, body->rotation, blend)),
                            vec_lerp(body->previous_position, body->position, blend)};
    const Aabb bounds = aabb_of_box(&pose, body->half_extents);
    if (!aabb_overlaps(&bounds, &view->box) || bounds.min.y > view->level || bounds.max.y < view->level)
        return;
    const float radius = body->half_extents.x, above = pose.origin.y - view->level;
    if (body->type == BODY_CHARACTER) {
        foam_add_round(view, FOAM_SHORE, pose.origin, 0.7f * radius, BODY_FOAM_REACH, 1);
    } else if (body->shape == SHAPE_SPHERE) {
        if (fabsf(above) < radius)
            foam_add_round(view, FOAM_SHORE, pose.origin, sqrtf(radius * radius - above * above),
                           BODY_FOAM_REACH, 1);
    } else {
        ShoreEdge edges[6];
        add_edges(view, edges,
                  shoreline_of_box(&pose, body->half_extents, view->level, edges, COUNT_OF(edges)),
                  BODY_FOAM_REACH);
    }
}

/* The surface dips into a whirl over an end that swallows, and boils over one that gives. */
static void add_stirring(BasinView *view, const Opening *end, FoamKind kind, float reach, float speed) {
    const vec3s at = vec_along(end->pose.origin, vec_horizontal(opening_facing(end)), reach / 2);
    const float below = float_max(view->level - end->pose.origin.y, 0);
    foam_add_round(view, kind, at, 0, reach,
                   float_min(speed / STIRRING_SPEED, 1) * (1 - below / STIRRING_DEPTH));
}

static void add_flows(BasinView *view, const Game *game) {
    const Opening *openings = game->world.openings;
    for (OpeningId id = 0; id < game->world.opening_count; id++) {
        const Flow *flow = &game->water.flows[id];
        if (flow->speed == 0 || !opening_is_linked(&openings[id]))
            continue;
        if (flow->source == view->index)
            add_stirring(view, &openings[openings[id].partner], FOAM_WHIRL, WHIRL_REACH, flow->speed);
        if (flow->target == view->index && flow->jet.count == 0)
            add_stirring(view, &openings[id], FOAM_CHURN, BOIL_REACH, 0.7f * flow->speed);
    }
}

void foam_gather(BasinView *view, const VisualContext *context, const Ripples *ripples) {
    const Game *game = context->game;
    view->foam_count = 0;
    if (view->is_dry)
        return;
    add_flows(view, game);
    for (const Ripple *ripple = ripples->slots; ripple < ripples->slots + MAX_RIPPLES; ripple++) {
        const float age = ((float)(game->tick - ripple->born_tick) + context->blend) / RIPPLE_TICKS;
        const Aabb reach = aabb_expand(view->box, FOAMLESS_DEPTH);
        if (ripple->reach > 0 && aabb_contains(&reach, ripple->at))
            foam_add_round(view, FOAM_RIPPLE, ripple->at, ripple->radius, ripple->reach, 1 - age);
    }
    for (const Body *body = game->world.bodies; body < game->world.bodies + game->world.body_count; body++)
        if (body->present && !body->is_bridge &&
            (body->type != BODY_KINEMATIC || body->surface != SURFACE_CLIP))
            add_body(view, body, context->blend);
    ShoreEdge edges[MAX_EDGES];
    add_edges(view, edges,
              shoreline_of_walls(game->level, &game->world, view->box, view->level, edges, MAX_EDGES),
              WALL_FOAM_REACH);
}
