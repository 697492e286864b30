#include "assets/landmarks.h"

/* At this distance half of a landmark's colour is the air's. */
#define HAZE_DISTANCE 1000.0f
#define UNLIT_GLASS vec(0.24f, 0.27f, 0.42f)

#define BODY_MESH(NAME, name) MESH_LANDMARK_##NAME,

LandmarkShape landmark_shape(const Landmark *landmark) {
    static const MeshId bodies[LANDMARK_MODEL_COUNT] = {LANDMARK_MODELS(BODY_MESH)};
    MeshId body = bodies[landmark->model];
    if (landmark->model == LANDMARK_LIGHTHOUSE)
        return (LandmarkShape){body, MESH_LANDMARK_BEAM, vec(0, 83, 0), AXIS_UP, 24, true};
    if (landmark->model == LANDMARK_MILL)
        return (LandmarkShape){body, MESH_LANDMARK_SAILS, vec(0, 45, 10), AXIS_FACING, 18};
    return (LandmarkShape){body, MESH_NONE};
}

/* A model's front is towards +z, and a view looks along -z. */
Transform landmark_transform(const Level *level, const Landmark *landmark, float sea_level) {
    Basis outwards = basis_from_angles((Angles){.yaw = landmark->bearing});
    Transform transform = {basis_from_angles((Angles){.yaw = landmark->bearing + landmark->yaw}),
                           vec_along(aabb_centre(level->bounds), outwards.axis[2], -landmark->distance)};
    transform.origin.y = sea_level;
    for (int axis = 0; axis < 3; axis++)
        transform.basis.axis[axis] = vec_scale(transform.basis.axis[axis], landmark->scale);
    return transform;
}

Transform landmark_part_transform(const Transform *body, const LandmarkShape *shape, float seconds) {
    float degrees = fmodf(shape->degrees_per_second * seconds, 360);
    Transform turn = {quat_to_basis(quat_from_axis_angle(BASIS_IDENTITY.axis[shape->axis], degrees)),
                      shape->pivot};
    return transform_compose(body, &turn);
}

/* Landmarks take the colours of the clouds, as the rest of the backdrop does. */
static vec3s light_on(const Daylight *daylight, vec3s normal) {
    vec3s grey = vec_splat(daylight->cloud.y);
    vec3s shade = vec_along(vec_scale(daylight->cloud_shade, 0.78f + 0.35f * daylight->stars), grey, 0.24f);
    vec3s sunlit =
        vec_along(vec_lerp(daylight->cloud, grey, 0.3f), daylight->sun, 0.15f + 0.7f * daylight->stars);
    float cosine = vec_dot(normal, daylight->sun_direction);
    return vec_scale(vec_lerp(shade, sunlit, float_clamp(3 * cosine, 0, 1)), 0.95f + 0.12f * cosine);
}

Rgba landmark_shade(const Daylight *daylight, const Landmark *landmark, const Basis *basis,
                    const MeshVertex *vertex, bool is_on) {
    bool is_glass = vertex->finish == FINISH_LAMP || vertex->finish == FINISH_DYED;
    if (is_glass && is_on && (vertex->finish == FINISH_LAMP || daylight->stars > 0))
        return vertex->color;
    vec3s normal =
        vec_normalize(basis_apply(basis, vec(vertex->normal[0], vertex->normal[1], vertex->normal[2])));
    vec3s color = vec_mul(is_glass ? UNLIT_GLASS : rgba_color(vertex->color), light_on(daylight, normal));
    vec3s air = vec_lerp(daylight->horizon, daylight->zenith, 0.35f);
    return rgba_pack(vec_lerp(color, air, landmark->distance / (landmark->distance + HAZE_DISTANCE)), 1);
}
