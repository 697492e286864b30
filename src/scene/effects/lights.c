/* Dynamic lights, as stencilled light volumes. Adds the sources that the visuals do not, and gives each view
 * those lights that are largest on the screen, over all views. */
#include "game/signals.h"
#include "scene/effects/effect_planner.h"

#define LAMP_RADIUS 0.3f

#define BLAST_TICKS 30
#define BLAST_LIGHT_RADIUS 5.0f
#define BLAST_RADIUS 0.6f
#define BLAST_COLOR ((Color){1.0f, 0.75f, 0.4f, 1})

/* A light fades in between this radius and twice it, in pixels of a picture 720 high. */
#define MIN_RADIUS 8.0f

/* Below these radii a light has a plainer sphere, and then only one ring. */
#define FINE_RADIUS 140.0f
#define RINGED_RADIUS 40.0f

#define MIN_ALPHA 0.02f
#define CORE_SHARE 0.6f
#define RING_STRENGTH 0.4f

/* A wall this near to a light stops it, a little way in. A farther one may be a pillar that it goes round. */
#define WALL_REACH 0.8f
#define WALL_DEPTH 0.04f

typedef struct LightCandidate {
    const View *view;
    const LightSource *source;
    float radius; /* in pixels of a picture 720 high */
} LightCandidate;

static float blast_size(EventType type) {
    return type == EVENT_TURRET_BURNT ? 1 : type == EVENT_PELLET_EXPIRED ? 0.6f : 0;
}

void effects_tick(EffectPlanner *planner) {
    const Game *game = planner->plan->game;
    for (Blast *blast = planner->blasts; blast < planner->blasts + planner->blast_count; blast++)
        blast->ticks_left -= blast->ticks_left > 0;
    for (const Event *event = game->events; event < game->events + game->event_count; event++) {
        if (blast_size(event->type) == 0)
            continue;
        Blast *oldest = planner->blasts;
        for (Blast *blast = planner->blasts; blast < planner->blasts + planner->blast_count; blast++)
            oldest = blast->ticks_left < oldest->ticks_left ? blast : oldest;
        *oldest = (Blast){event->at, blast_size(event->type), BLAST_TICKS};
    }
}

void lights_add_sources(EffectPlanner *planner) {
    const Game *game = planner->plan->game;
    RenderList *list = &planner->plan->frame.render_list;
    FOR_EACH_ENTITY (game, id, ENTITY_LIGHT) {
        const EntityDef *def = &game->level->entities[id];
        if (signals_all(game, def->when))
            render_list_add_glare(list, id, def->at, LAMP_RADIUS, color_of(def->color));
    }
    for (int i = 0; i < planner->blast_count; i++) {
        const Blast *blast = &planner->blasts[i];
        float left = ((float)blast->ticks_left - planner->plan->request.blend) / BLAST_TICKS;
        if (left <= 0)
            continue;
        Color color = BLAST_COLOR;
        color.alpha = left * blast->size;
        render_list_add_glare(list, GLARE_SUN - 1 - i, blast->at, BLAST_RADIUS, color);
        color.alpha *= 2 * left;
        render_list_add_light(list, blast->at,
                              BLAST_LIGHT_RADIUS * blast->size * (1 - 0.6f * left * left * left), color);
    }
}

/* Keeps a torch from lighting the room on the other side of its wall. */
static Aabb clip_box_for(const Level *level, vec3s at, float radius) {
    Aabb box = aabb_around(at, vec_splat(2 * radius));
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        vec3s direction = VEC_ZERO;
        direction.raw[axis] = side % 2 ? WALL_REACH : -WALL_REACH;
        FaceHit hit = level_raycast(level, at, direction, SURFACES_STOP_SIGHT);
        if (hit.face && hit.face->owner == ENTITY_NONE && fabsf(hit.face->plane.normal.raw[axis]) > 0.999f)
            (side % 2 ? &box.max : &box.min)->raw[axis] =
                at.raw[axis] + direction.raw[axis] * (hit.fraction + WALL_DEPTH / WALL_REACH);
    }
    return box;
}

/* Most fireflies, most of the time, are too far from anything to light it. */
static bool reaches_anything(const FramePlan *plan, const LightSource *light) {
    const Level *level = plan->game->level;
    Aabb box = aabb_around(light->at, vec_splat(light->radius));
    FaceQuery search = level_query_faces(level, box);
    for (const Face *face; (face = face_query_next(&search));)
        if (face->surface != SURFACE_SKY && fabsf(plane_distance(face->plane, light->at)) < light->radius)
            return true;
    const World *world = &plan->game->world;
    for (int i = 0; i < world->collider_count; i++)
        if (world->bodies[world->colliders[i].body].present && aabb_overlaps(&world->colliders[i].aabb, &box))
            return true;
    return false;
}

static DynamicLight light_of(const FramePlan *plan, LightCandidate candidate) {
    const LightSource *source = candidate.source;
    float strength =
        RING_STRENGTH * source->color.alpha * float_smoothstep(MIN_RADIUS, 2 * MIN_RADIUS, candidate.radius);
    vec3s hue = color_channels(source->color);

    /* The hue is deepened, since on pale stone the strongest channel has little room left to grow. */
    return (DynamicLight){.at = source->at,
                          .radius = source->radius,
                          .core = CORE_SHARE * source->radius *
                                  float_smoothstep(RINGED_RADIUS / 2, RINGED_RADIUS, candidate.radius),
                          .color = vec_scale(vec_mul(hue, hue), strength),
                          .clip_box = clip_box_for(plan->game->level, source->at, source->radius),
                          .is_coarse = candidate.radius < FINE_RADIUS};
}

void lights_add(EffectPlanner *planner) {
    Frame *frame = &planner->plan->frame;
    LightCandidate candidates[MAX_LIGHTS];
    Shortlist list = {.most = planner->preset->lights};
    for (int i = 0; i < frame->render_list.light_count; i++) {
        const LightSource *source = &frame->render_list.lights[i];
        if (source->is_glare || source->color.alpha < MIN_ALPHA || !reaches_anything(planner->plan, source))
            continue;
        FOR_EACH_REAL_VIEW (frame, view) {
            if (!frustum_overlaps_sphere(&view->frustum, source->at, source->radius))
                continue;
            float radius = pixel_radius(frame, view, source->at, source->radius) / screen_scale(frame);
            if (radius <= MIN_RADIUS)
                continue;
            int place = shortlist_offer(&list, shortlist_rank(planner->plan, view, source->at, radius));
            if (place != SHORTLIST_REFUSED)
                candidates[place] = (LightCandidate){view, source, radius};
        }
    }
    Effects *effects = frame->effects;
    for (ViewId id = 0; id < frame->view_count && effects->light_count < list.count; id++) {
        int first = effects->light_count;
        for (int i = 0; i < list.count; i++)
            if (candidates[i].view == &frame->views[id])
                effects->lights[effects->light_count++] = light_of(planner->plan, candidates[i]);
        frame->effects->views[id].lights = (Span){first, effects->light_count - first};
    }
}
