/* Light through links, by backward ray tracing: a point is lit if a ray from it, sent towards where the
 * source seems to be beyond some chain of openings, really goes through that chain and gets there. */
#include "raycaster/caster.h"

#define MAX_LINKS 3

/* A ray starts this far off its surface. */
#define LIFT 1e-3

/* Light at a smaller cosine is too faint to demand, and at a smaller one still it comes from behind. */
#define SURE_COSINE 0.2
#define BEHIND_COSINE (-0.02)

/* A lamp is too faint to demand beyond this share of its radius. */
#define SURE_REACH 0.7

typedef struct LightPath {
    const Caster *caster;
    const CasterLight *light;
    Point point, normal;
    int link_count;
    const CasterOpening *entrances[MAX_LINKS]; /* in the order of the light */
} LightPath;

static Point unit(Point direction) {
    return plus((Point){0}, direction, 1 / sqrt(dot(direction, direction)));
}

static bool arrives(const LightPath *path, Point direction) {
    RayResult result;
    caster_cast(path->caster, plus(path->point, path->normal, LIFT), direction, path->link_count,
                (Shortfall){0}, &result);
    if (result.depth != path->link_count)
        return false;
    for (int i = 0; i < path->link_count; i++) {
        if (result.openings[i] != path->entrances[path->link_count - 1 - i]->partner)
            return false;
        direction = direction_through(result.openings[i], direction);
    }
    if (path->light->radius == 0)
        return result.facet && result.facet->is_sky;
    return dot(minus(result.point, point_of(path->light->source)), direction) > 0;
}

/* The best that any chain which begins with the path's gives. `source` is as seen from beyond the last link.
 */
static Lit follow(LightPath path, Point source) {
    bool is_sun = path.light->radius == 0;
    Lit best = LIT_NO;
    if (path.link_count > 0) {
        Point way = is_sun ? source : minus(source, path.point);
        double cosine = dot(unit(way), path.normal),
               reach = is_sun ? 0 : sqrt(dot(way, way)) / (double)path.light->radius;
        if (cosine > BEHIND_COSINE && reach < 1 && arrives(&path, way))
            best = cosine > SURE_COSINE && reach < SURE_REACH ? LIT_YES : LIT_PERHAPS;
    }
    if (path.link_count++ == MAX_LINKS)
        return best;
    for (int i = 0; i < path.caster->opening_count && best != LIT_YES; i++) {
        const CasterOpening *entrance = path.entrances[path.link_count - 1] = &path.caster->openings[i];
        if (!entrance->partner || entrance->partner == entrance ||
            dot(entrance->place.facing, is_sun ? source : minus(source, entrance->place.at)) <= 0)
            continue;
        Lit lit =
            follow(path, is_sun ? direction_through(entrance, source) : point_through(entrance, source));
        best = lit > best ? lit : best;
    }
    return best;
}

Lit caster_light_near(const Caster *caster, const CasterLight *light, Point point, Point normal,
                      double margin) {
    normal = unit(normal);
    Point across = unit(cross(normal, fabs(normal.y) > 0.5 ? (Point){1, 0, 0} : (Point){0, 1, 0}));
    Point along = cross(normal, across);
    Lit middle = follow((LightPath){caster, light, point, normal}, point_of(light->source));
    for (int i = 0; i < 4 && margin > 0 && middle != LIT_PERHAPS; i++) {
        Point near = plus(plus(point, across, i % 2 ? margin : -margin), along, i / 2 ? margin : -margin);
        if (follow((LightPath){caster, light, near, normal}, point_of(light->source)) != middle)
            return LIT_PERHAPS;
    }
    return middle;
}

Lit caster_light_at(const Caster *caster, const CasterLight *light, vec3s point, vec3s normal, float margin) {
    return caster_light_near(caster, light, point_of(point), point_of(normal), (double)margin);
}
