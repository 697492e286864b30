#include "steps.h"

#include "base/trig.h"

#define MAX_COPIES 64

/* A wrapped piece is at most this share of the radius across, and so sags by a 250th of it. */
#define WRAPPED_PIECE 0.18f
#define MAX_PIECES 16 /* along each side of a facet */

static vec3s read_vector(Words *words) {
    vec3s vector;
    for (int axis = 0; axis < 3; axis++)
        vector.raw[axis] = words_number(words);
    return vector;
}

static vec3s read_axis(Words *words) {
    static const char *const names[] = {"x", "y", "z"};
    for (int axis = 0; axis < 3; axis++)
        if (words_accept(words, names[axis]))
            return BASIS_IDENTITY.axis[axis];
    words_expected(words, "x, y or z");
    return VEC_UP;
}

static NamedPaint read_paint(Words *words, const Library *library) {
    for (int i = 0; i < library->paint_count; i++)
        if (words_accept(words, library->paints[i].name))
            return library->paints[i];
    words_expected(words, "the name of a colour");
    return (NamedPaint){0};
}

static Transform turning(vec3s axis, float degrees) {
    return (Transform){quat_to_basis(quat_from_axis(axis, degrees)), VEC_ZERO};
}

static Transform scaling(vec3s scale) {
    return (Transform){{{vec(scale.x, 0, 0), vec(0, scale.y, 0), vec(0, 0, scale.z)}}, VEC_ZERO};
}

/* `map` may stretch or mirror. Normals go by its cofactors, and a mirrored facet is wound the other way. */
static Facet mapped(Facet facet, const Transform *map) {
    const vec3s *axis = map->basis.axis;
    Basis cofactors = {
        {vec_cross(axis[1], axis[2]), vec_cross(axis[2], axis[0]), vec_cross(axis[0], axis[1])}};
    float handedness = float_sign(vec_dot(cofactors.axis[0], axis[0]));
    for (Corner *corner = facet.corners; corner < facet.corners + 4; corner++) {
        corner->position = vec_flush(transform_apply(map, corner->position));
        corner->normal = vec_normalize(vec_scale(basis_apply(&cofactors, corner->normal), 1e3f * handedness));
    }
    const Corner *c = facet.corners;
    return handedness > 0 ? facet : (Facet){{c[1], c[0], c[3], c[2]}};
}

static void map_all(Facets *facets, Transform map) {
    for (int i = 0; i < facets->count; i++)
        facets->items[i] = mapped(facets->items[i], &map);
}

/* Each copy is the one before it, mapped once more. */
static void multiply(Words *words, Facets *facets, int copies, Transform map) {
    int added = facets->count * (copies - 1);
    if (facets->count + added > MODEL_MAX_FACETS) {
        words_fail(words, words->line, "these copies make too many facets for one model");
        return;
    }
    for (int i = 0; i < added; i++)
        facets_add(facets, mapped(facets->items[i], &map));
}

static void paint_all(Facets *facets, NamedPaint paint) {
    for (int i = 0; i < 4 * facets->count; i++) {
        facets->items[i / 4].corners[i % 4].color = paint.color;
        facets->items[i / 4].corners[i % 4].finish = paint.finish;
    }
}

static void shade_all(Words *words, Facets *facets, NamedPaint paint) {
    bool is_radial = words_accept(words, "radius");
    vec3s axis = is_radial ? VEC_ZERO : read_axis(words);
    float from = words_number(words), to = words_number(words);
    for (int i = 0; i < 4 * facets->count; i++) {
        Corner *corner = &facets->items[i / 4].corners[i % 4];
        float place = is_radial ? vec_length(corner->position) : vec_dot(corner->position, axis);
        float amount = from == to ? (float)(place >= to) : (place - from) / (to - from);
        corner->color = rgba_mix(corner->color, paint.color, float_clamp(amount, 0, 1));
    }
}

/* Distances from the origin are kept, as arcs from the pole. */
static Corner wrapped_corner(const Facet *facet, float along, float across, float radius) {
    const Corner *c = facet->corners;
    vec3s flat = vec_lerp(vec_lerp(c[0].position, c[1].position, along),
                          vec_lerp(c[3].position, c[2].position, along), across);
    flat.z = 0;
    float degrees = vec_length(flat) / radius / TRIG_RADIANS_PER_DEGREE;
    vec3s normal = vec_along(vec(0, 0, trig_cos(degrees)), vec_normalize(flat), trig_sin(degrees));
    return (Corner){vec_flush(vec_scale(normal, radius)), normal, c[0].color, c[0].finish};
}

static int pieces_between(const Corner *a, const Corner *b, const Corner *c, const Corner *d, float radius) {
    float length = float_max(vec_distance(a->position, b->position), vec_distance(c->position, d->position));
    return (int)float_clamp(ceilf(length / (WRAPPED_PIECE * radius)), 1, MAX_PIECES);
}

static void wrap_all(Words *words, Facets *facets) {
    int line = words->line;
    float radius = words_number(words);
    if (radius < 1e-3f) {
        words_fail(words, line, "a shape can be wrapped only round a radius of 0.001 or more");
        return;
    }
    Facets wrapped = {.arena = facets->arena};
    for (const Facet *facet = facets->items;
         facet < facets->items + facets->count && wrapped.count <= MODEL_MAX_FACETS; facet++) {
        const Corner *c = facet->corners;
        int columns = pieces_between(&c[0], &c[1], &c[3], &c[2], radius);
        int rows = pieces_between(&c[0], &c[3], &c[1], &c[2], radius);
        for (int piece = 0; piece < columns * rows; piece++) {
            Corner corners[4];
            for (int i = 0; i < 4; i++) {
                int column = piece % columns + (i == 1 || i == 2), row = piece / columns + i / 2;
                corners[i] =
                    wrapped_corner(facet, (float)column / (float)columns, (float)row / (float)rows, radius);
            }
            facets_add_corners(&wrapped, corners);
        }
    }
    *facets = wrapped;
}

static bool apply_placing(Words *words, Facets *facets) {
    if (words_accept(words, "move")) {
        map_all(facets, (Transform){BASIS_IDENTITY, read_vector(words)});
    } else if (words_accept(words, "turn")) {
        vec3s axis = read_axis(words);
        map_all(facets, turning(axis, words_number(words)));
    } else if (words_accept(words, "scale")) {
        map_all(facets, scaling(read_vector(words)));
    } else {
        return false;
    }
    return true;
}

static bool apply_copying(Words *words, Facets *facets) {
    if (words_accept(words, "mirror")) {
        multiply(words, facets, 2, scaling(vec_along(vec_splat(1), read_axis(words), -2)));
    } else if (words_accept(words, "around")) {
        vec3s axis = read_axis(words);
        int copies = words_count(words, 2, MAX_COPIES);
        multiply(words, facets, copies, turning(axis, 360 / (float)copies));
    } else if (words_accept(words, "repeat")) {
        int copies = words_count(words, 2, MAX_COPIES);
        multiply(words, facets, copies, (Transform){BASIS_IDENTITY, read_vector(words)});
    } else {
        return false;
    }
    return true;
}

bool step_apply(Words *words, const Library *library, Facets *facets) {
    if (words_accept(words, "paint"))
        paint_all(facets, read_paint(words, library));
    else if (words_accept(words, "shade"))
        shade_all(words, facets, read_paint(words, library));
    else if (words_accept(words, "wrap"))
        wrap_all(words, facets);
    else if (words_accept(words, "fine"))
        facets->count = library->detail == DETAIL_FINE ? facets->count : 0;
    else if (words_accept(words, "coarse"))
        facets->count = library->detail == DETAIL_COARSE ? facets->count : 0;
    else
        return apply_placing(words, facets) || apply_copying(words, facets);
    return true;
}
