/* Warns of panels that cannot keep the portals that they are meant to, and of openings that are fixed to a
 * panel which takes them into a fizzler or never out of the stone. */
#include "compiler/lint/lint.h"

/* An opening's way is sampled at this many places along each straight piece, or over a flap's turn. */
#define SAMPLES 16
#define STANDOFF 0.02f

static void check_keeper(const Linter *linter, EntityId entity) {
    const EntityDef *def = &linter->level->entities[entity];
    const Json *object = linter->parsed->origins[entity].json;
    const vec3s half = aabb_half_extents(def->box);
    const float longest = half.raw[vec_largest_axis(half)],
                shortest = half.raw[vec_largest_axis(vec_negate(half))];
    const float middle = half.x + half.y + half.z - longest - shortest, slack = 1e-3f;
    if (!panel_has_surface(def, SURFACE_WHITE) && !(def->takes_gel && def->surface == SURFACE_DARK))
        linter_warn(linter, object, "keeps_portals", "this %s is %s, so it takes no portals to keep",
                    entity_traits[def->type].name, surface_words[def->surface]);
    else if (!entity_is_float(def) &&
             (longest < PORTAL_HALF_HEIGHT - slack || middle < PORTAL_HALF_WIDTH - slack))
        linter_warn(linter, object, "keeps_portals",
                    "no portal fits this %s: its largest face is %g by %g, and a portal is %g by %g",
                    entity_traits[def->type].name, (double)(2 * middle), (double)(2 * longest),
                    (double)(2 * PORTAL_HALF_WIDTH), (double)(2 * PORTAL_HALF_HEIGHT));
}

static int count_samples(const EntityDef *panel) {
    return 1 + SAMPLES * int_max(panel->path.count - 1, panel->type == ENTITY_FLAP);
}

static Transform pose_at(const Level *level, const EntityDef *def, int sample) {
    const EntityDef *panel = &level->entities[def->on];
    Transform pose = entity_pose(def);
    if (panel->type == ENTITY_FLAP) {
        const vec3s axis = vec_normalize(vec_sub(panel->hinge[1], panel->hinge[0]));
        const Transform turn = {
            quat_to_basis(quat_from_axis_angle(axis, panel->angle * (float)sample / SAMPLES)),
            panel->hinge[0]};
        pose.origin = vec_sub(pose.origin, panel->hinge[0]);
        return transform_compose(&turn, &pose);
    }
    if (sample > 0) {
        const vec3s *from = level->path_points + panel->path.first + (sample - 1) / SAMPLES;
        pose.origin =
            vec_add(pose.origin, vec_lerp(from[0], from[1], (float)((sample - 1) % SAMPLES + 1) / SAMPLES));
    }
    return pose;
}

/* A fizzler that is always on, and that the portal's centre passes through on its way to `sample`. */
static EntityId find_fizzler(Linter *linter, const EntityDef *def, int sample) {
    const Level *level = linter->level;
    const vec3s from = pose_at(level, def, sample - 1).origin, to = pose_at(level, def, sample).origin;
    for (EntityId other = 0; other < level->entity_count && linter_spend(linter, 1); other++) {
        const EntityDef *field = &level->entities[other];
        if (field->type == ENTITY_FIZZLER && field->when.count == 0 &&
            aabb_ray_entry(&field->box, from, vec_sub(to, from)) <= 1)
            return other;
    }
    return ENTITY_NONE;
}

static void check_rider(Linter *linter, EntityId entity) {
    const EntityDef *def = &linter->level->entities[entity], *panel = &linter->level->entities[def->on];
    const Json *object = linter->parsed->origins[entity].json;
    bool is_ever_open = entity_is_float(panel);
    for (int sample = 0; sample < count_samples(panel) && linter_spend(linter, 1); sample++) {
        const Transform pose = pose_at(linter->level, def, sample);
        is_ever_open =
            is_ever_open ||
            linter_point_is_open(linter, transform_apply(&pose, vec(0, 0, STANDOFF)), SURFACES_STOP_SIGHT);
        const EntityId fizzler = def->type == ENTITY_PORTAL && def->when.count == 0 && sample > 0
                                     ? find_fizzler(linter, def, sample)
                                     : ENTITY_NONE;
        if (fizzler != ENTITY_NONE) {
            linter_warn(linter, object, "on",
                        "this %s takes the portal into the fizzler of %s, which closes it for good",
                        entity_traits[panel->type].name,
                        parsed_cite_entity(linter->parsed, fizzler, entity).text);
            return;
        }
    }
    if (!is_ever_open)
        linter_warn(linter, object, "on", "the %s is covered wherever this %s takes it, so nothing can pass",
                    entity_traits[def->type].name, entity_traits[panel->type].name);
}

void lint_carriers(Linter *linter) {
    for (EntityId entity = 0; entity < linter->level->entity_count && linter_spend(linter, 1); entity++) {
        if (linter->level->entities[entity].keeps_portals)
            check_keeper(linter, entity);
        if (entity_is_carried(&linter->level->entities[entity]))
            check_rider(linter, entity);
    }
}
