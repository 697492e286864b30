#include "scene/visuals/cloth.h"

#include "base/math/trig.h"

#define SHEAR_STIFFNESS 0.15f
#define WAVE_DOWN 420.0f /* degrees, from the top row to the bottom */
#define WAVE_ACROSS 200.0f

/* Folds show even in the shade, since a slope to this side is brighter. */
#define FOLD_LIGHT vec(-0.85f, 0.5f, 0)
#define FOLD_CONTRAST 0.42f

Cloth cloth_start(Arena *arena, int columns, int rows) {
    return (Cloth){.columns = columns,
                   .rows = rows,
                   .points = ARENA_NEW(arena, vec3s, columns * rows),
                   .previous = ARENA_NEW(arena, vec3s, columns * rows),
                   .tether_lengths = ARENA_NEW(arena, float, columns *rows),
                   .constraints = ARENA_NEW(arena, ClothConstraint, 3 * columns * (rows - 1)),
                   .mesh = dynamic_mesh_grid(arena, columns, rows)};
}

static void add_constraint(Cloth *cloth, int from, int to, float stiffness) {
    cloth->constraints[cloth->constraint_count++] = (ClothConstraint){
        (uint8_t)from, (uint8_t)to, vec_distance(cloth->points[from], cloth->points[to]), stiffness};
}

/* The diagonals alternate, so that the cloth has no bias to either side. */
void cloth_set_rest_shape(Cloth *cloth) {
    int columns = cloth->columns;
    cloth->constraint_count = 0;
    for (int i = 0; i < columns * cloth->rows; i++) {
        cloth->previous[i] = cloth->points[i];
        cloth->tether_lengths[i] = vec_distance(cloth->points[i], cloth->points[i % columns]);
        if (i < columns)
            continue;
        add_constraint(cloth, i - columns, i, 1);
        if (i % columns == 0)
            continue;
        int slant = (i % columns + i / columns) % 2;
        add_constraint(cloth, i - 1, i, 1);
        add_constraint(cloth, i - columns - slant, i - 1 + slant, SHEAR_STIFFNESS);
    }
}

static void integrate(Cloth *cloth, const ClothForces *forces, float seconds) {
    float drag = float_min(forces->drag * seconds, 1);
    vec3s fall = vec_scale(forces->gravity, seconds * seconds);
    for (int i = cloth->columns; i < cloth->columns * cloth->rows; i++) {
        int row = i / cloth->columns, column = i % cloth->columns;
        float wave = trig_sin(forces->gust_phase - WAVE_DOWN * (float)row / (float)cloth->rows -
                              WAVE_ACROSS * (float)column / (float)cloth->columns);
        vec3s air = vec_scale(vec_flush(vec_along(forces->wind, forces->gust, float_flush(wave))), seconds);
        vec3s motion = vec_lerp(vec_flush(vec_sub(cloth->points[i], cloth->previous[i])), air, drag);
        cloth->previous[i] = cloth->points[i];
        cloth->points[i] = vec_flush(vec_add(cloth->points[i], vec_add(motion, fall)));
    }
}

static void relax(Cloth *cloth, const ClothConstraint *constraint) {
    vec3s *from = &cloth->points[constraint->from], *to = &cloth->points[constraint->to];
    vec3s apart = vec_flush(vec_sub(*to, *from));
    float length = sqrtf(vec_length_squared(apart));
    if (length <= 0)
        return;
    vec3s excess = vec_scale(apart, constraint->stiffness * float_flush(1 - constraint->length / length));
    bool is_pinned = constraint->from < cloth->columns;
    if (!is_pinned) {
        excess = vec_scale(excess, 0.5f);
        *from = vec_flush(vec_add(*from, excess));
    }
    *to = vec_flush(vec_sub(*to, excess));
}

/* Constraints alone would take many iterations to stop a long cloth from stretching (Kim, Chentanez and
 * Müller, "Long Range Attachments", 2012). */
static void apply_tethers(Cloth *cloth) {
    for (int i = cloth->columns; i < cloth->columns * cloth->rows; i++) {
        vec3s top = cloth->points[i % cloth->columns];
        cloth->points[i] = vec_add(
            top, vec_clamp_length(vec_flush(vec_sub(cloth->points[i], top)), cloth->tether_lengths[i]));
    }
}

void cloth_step(Cloth *cloth, const ClothForces *forces, float seconds, int iterations) {
    integrate(cloth, forces, seconds);
    for (int iteration = 0; iteration < iterations; iteration++)
        for (int i = 0; i < cloth->constraint_count; i++)
            relax(cloth, &cloth->constraints[i]);
    apply_tethers(cloth);
}

void cloth_collide_plane(Cloth *cloth, Plane plane) {
    for (int i = cloth->columns; i < cloth->columns * cloth->rows; i++)
        cloth->points[i] = vec_flush(vec_along(cloth->points[i], plane.normal,
                                               float_max(-plane_distance(plane, cloth->points[i]), 0)));
}

static vec3s normal_at(const Cloth *cloth, int index) {
    const DynamicVertex *here = &cloth->mesh.vertices[index];
    int column = index % cloth->columns, row = index / cloth->columns;
    const DynamicVertex *left = here - (column > 0), *right = here + (column + 1 < cloth->columns);
    const DynamicVertex *above = row > 0 ? here - cloth->columns : here;
    const DynamicVertex *below = row + 1 < cloth->rows ? here + cloth->columns : here;
    return vec_normalize(vec_cross(vec_flush(vec_sub(right->position, left->position)),
                                   vec_flush(vec_sub(above->position, below->position))));
}

void cloth_update_mesh(Cloth *cloth, const Daylight *daylight, float blend, const Transform *frame,
                       const Basis *basis, LightSample light) {
    DynamicVertex *points = cloth->mesh.vertices;
    for (int i = 0; i < cloth->mesh.vertex_count; i++)
        points[i].position =
            vec_flush(transform_apply_inverse(frame, vec_lerp(cloth->previous[i], cloth->points[i], blend)));

    /* The sun shines through cloth, and so lights both sides. */
    vec3s sunward = vec_flush(basis_apply_inverse(basis, daylight->sun_direction));
    for (int i = 0; i < cloth->mesh.vertex_count; i++) {
        vec3s normal = normal_at(cloth, i);
        float sun = light.sun * float_min(0.3f + fabsf(vec_dot(normal, sunward)), 1);
        float fold = 0.92f + FOLD_CONTRAST * vec_dot(normal, FOLD_LIGHT);
        points[i].color = rgba_pack(vec_scale(vec_along(light.ambient, daylight->sun, sun), fold), 1);
    }
}
