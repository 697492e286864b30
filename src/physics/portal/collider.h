/* Portal images: the colliders that a body has beyond the openings that it reaches into.
 *
 * Each collider is a whole box or sphere, but only its part in front of the openings that it touches is
 * really there. The rest is in the wall, and stands for what another collider of the same body shows
 * elsewhere. So every test between two colliders has two halves: the shapes' own geometry, and the clip
 * planes declared here. */
#pragma once

#include "physics/collision/distance.h"
#include "physics/world.h"

/* The real pose and the most images that one body can have. An image may have images too, as in a corner. */
#define MAX_BODY_COLLIDERS (1 + MAX_IMAGE_LINKS)

/* A body that is being ejected passes no opening. Nor does one that is leaving an eject volume through a
 * kinematic body, which may have a portal on it. */
bool body_passes_openings(const World *world, const Body *body);

/* The collider at the real pose of `body`, with the openings that it touches on its way by `motion`. */
Collider collider_of_body(const World *world, const Body *body, BodyId id, vec3s motion, float margin);

/* A collider that belongs to no body, for overlap queries. */
Collider collider_of_box(const Transform *pose, vec3s half_extents);

/* Writes the images of `real`, and theirs in turn, and returns their number. */
int collider_add_images(const World *world, const Body *body, const Collider *real, Collider *images,
                        int capacity);

/* The point of the shape that is farthest along a unit vector. A face or edge gives its middle. */
vec3s collider_support(const Collider *collider, vec3s direction);

bool collider_touches(const Collider *collider, OpeningId opening);

/* How far an image has come out of its exit; FLOAT_HUGE for a real pose. This bounds the image's penetration
 * of anything on that side, although its hidden part may lie deeper. */
float collider_emergence(const World *world, const Collider *collider);

/* Whether two colliders are in one opening and have the same transform through it. A character's is
 * different, because its image is rebuilt upright. */
bool colliders_share_opening(const World *world, const Collider *first, const Collider *second,
                             OpeningId opening);

/* Writes the planes behind which a collider is not really there, and returns their number, at most
 * MAX_TOUCHED_OPENINGS. Leaves out the openings that it shares with `other`, which may be NULL. */
int collider_clip_planes(const World *world, const Collider *collider, const Collider *other, Plane *planes);

/* A door that is sunk in the wall over an exit would meet an image only behind that wall, where contacts
 * are clipped away. So a kinematic body that is square to the wall is cut off there. */
Collider collider_cut_off_at_exit(const World *world, const Collider *door, OpeningId exit);

/* Whether one collider lies wholly behind a clip plane of the other, so that the two cannot meet. */
bool colliders_are_walled_apart(const World *world, const Collider *first, const Collider *second);

/* Whether both colliders reach behind a clip plane of either, so that some of their overlap may not be real.
 */
bool colliders_meet_behind_clip_plane(const World *world, const Collider *first, const Collider *second);

/* Whether a ball of about this diameter fits in the part of two colliders' overlap that is real, and where.
 */
bool colliders_overlap_by_ball(const World *world, const Collider *first, const Collider *second,
                               float diameter, vec3s *centre);

/* Whether any collider of a body is nearer to `volume` than `distance`, which is negative to ask for an
 * overlap and at most CONTACT_MARGIN. */
bool body_is_within(const World *world, BodyId id, const Collider *volume, float distance);

/* The collision filter: whether two bodies are solid to each other. A dynamic body is solid to its own
 * images. */
bool bodies_collide(const World *world, BodyId first, BodyId second);
