/* An opening is one end of a link: a rectangle on a wall that leads to its partner. Portals and doorways
 * are both openings. */
#pragma once

#include "level/level.h"

typedef int32_t OpeningId;
#define OPENING_NONE (-1)

typedef int32_t BodyId;
#define BODY_NONE (-1)

/* A wall has no thickness at a hole, only a frame this deep, so there is no tunnel to pass. */
#define OPENING_FRAME_DEPTH 0.01f

/* The touch volume is the rectangle, from its plane to this far before it. */
#define OPENING_TOUCH_DEPTH 0.03f

/* The trigger volume reaches this far before and round the rectangle: all that a player who touches the
 * opening can meet in one tick at the speed limit. */
#define OPENING_REACH 2.6f

/* The geometry that a collider meets in place of the level while it is in the opening: the faces in the
 * trigger volume, clipped at the opening's plane, with a hole for every opening in range. What lies behind
 * the plane is the partner's mesh, which the body's portal image meets.
 *
 * The mesh of a carried opening has only what moves with it: the frame, the carrier's face, and caps. A cap
 * lies in the opening and faces into it, wherever the level's matter covers it. */
typedef struct CarvedMesh {
    int face_count, face_capacity;
    int point_count, point_capacity;
    Face *faces; /* the frame first; their `points` index this mesh's, and may outnumber FACE_MAX_POINTS */
    vec3s *points;
} CarvedMesh;

typedef struct Opening {
    bool placed;
    Transform pose; /* right, up, facing, and the centre */
    float half_width, half_height;
    const Face *cover; /* a face that lies flush over the opening, such as a grate; or NULL */
    BodyId carrier;    /* the kinematic body that it rides on, or BODY_NONE. See carrier.h. */
    Transform mount;   /* its pose in the carrier's own space */

    /* OPENING_NONE while the opening leads nowhere, and then the fields below are not valid. */
    OpeningId partner;
    Transform through; /* the link: takes what is behind this opening to its place in front of the partner */
    Aabb aabb;         /* of the rectangle */
    CarvedMesh mesh;
} Opening;

static inline bool opening_is_linked(const Opening *opening) {
    return opening->partner != OPENING_NONE;
}
static inline bool opening_is_carried(const Opening *opening) {
    return opening->carrier != BODY_NONE;
}
static inline vec3s opening_facing(const Opening *opening) {
    return opening->pose.basis.axis[AXIS_FACING];
}
static inline Plane opening_plane(const Opening *opening) {
    return plane_through(opening->pose.origin, opening_facing(opening));
}

/* The volumes, in the space of `pose`. */
static inline Aabb opening_touch_volume(const Opening *opening) {
    return (Aabb){vec(-opening->half_width, -opening->half_height, 0),
                  vec(opening->half_width, opening->half_height, OPENING_TOUCH_DEPTH)};
}

static inline Aabb opening_trigger_volume(const Opening *opening) {
    vec3s corner =
        vec(opening->half_width + OPENING_REACH, opening->half_height + OPENING_REACH, OPENING_REACH);
    return (Aabb){vec(-corner.x, -corner.y, 0), corner};
}

/* A centre this far behind a plane still counts as in front. Rounding can leave it there just after a
 * crossing. */
#define OPENING_PLANE_TOLERANCE 1e-3f

static inline Aabb opening_bounds(const Opening *opening) {
    return aabb_of_box(&opening->pose,
                       vec(opening->half_width, opening->half_height, OPENING_PLANE_TOLERANCE));
}

/* Takes the space behind `entry` to the space in front of `exit`: into the entry's frame, half a turn about
 * its up axis, and out of the exit's frame. */
Transform opening_link_transform(const Transform *entry, const Transform *exit);

static inline bool face_is_cap_of(const Face *face, const Opening *opening) {
    return vec_dot(face->plane.normal, opening_facing(opening)) < -0.5f;
}

/* Whether a linked opening has been carried to where matter in `stops` lies over `point`, which is in its
 * plane. */
bool opening_is_capped_at(const Opening *opening, vec3s point, SurfaceMask stops);

/* A surface within 10 degrees of horizontal is a floor or a ceiling. */
#define HORIZONTAL_COSINE 0.9848f

/* An opening is on a wall if its facing has a smaller vertical part than this. */
#define WALL_TILT 0.01f

static inline bool opening_faces_up(const Opening *opening) {
    return opening_facing(opening).y > HORIZONTAL_COSINE;
}

/* The least speed at which a box leaves `exit`: `floor_speed` from a floor, and from a slope the speed
 * that takes the box as far out, measured in its own depth. A slower box would fall back in at once, and
 * could cross to and fro for ever. */
float opening_min_exit_speed(const Opening *exit, vec3s half_extents, float floor_speed);

/* `velocity`, with its part along the exit's facing raised to opening_min_exit_speed. */
vec3s opening_exit_velocity(const Opening *exit, vec3s velocity, vec3s half_extents, float floor_speed);

/* Whether the way from `from` to `from + motion` goes in through the rectangle, and at what fraction. */
bool opening_is_crossed(const Opening *opening, vec3s from, vec3s motion, float *fraction);

/* How far sideways a box must move to fit the hole. `offset` is from the opening's centre, and the box is
 * axis-aligned. */
vec3s opening_align_shift(const Opening *opening, vec3s offset, vec3s half_extents);

/* The centre of a box at `point` once it fits the hole. */
static inline vec3s opening_align_box(const Opening *opening, vec3s point, vec3s half_extents) {
    return vec_add(point, opening_align_shift(opening, vec_sub(point, opening->pose.origin), half_extents));
}

/* One of the four strips that line a hole, facing into it. `points` receives its four corners. */
Face opening_frame_face(const Transform *pose, float half_width, float half_height, int side, vec3s *points);
#define OPENING_FRAME_FACES 4
