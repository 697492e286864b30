/* Overlap queries: how deep a body is in the level or in other bodies, on every side of the openings that it
 * is in. Each gives the deepest overlap, or a separation of 0 if there is none. */
#pragma once

#include "physics/portal/collider.h"

Distance collider_overlap_with_level(const World *world, const Body *body, const Collider *collider);

/* Covers the real pose and all images. The normal is rotated back to the real pose. */
Distance body_overlap_with_level(const World *world, BodyId id);

/* Likewise with the bodies whose bit (1 << BodyType) is in `types`, apart from this one's riders. Only an
 * overlap deeper than `min_depth` counts. */
Distance body_overlap_with_bodies(const World *world, BodyId id, unsigned types, float min_depth);

/* How deep a body is in its own images, if that is more than `min_depth`; otherwise 0. */
float body_depth_in_itself(const World *world, BodyId id, float min_depth);

/* Lets bodies pass through each other where an opening has brought them together already overlapping, and
 * makes those that have separated solid again. */
void overlaps_update_ignored(World *world);

/* Lets a body pass through the dynamic bodies that it overlaps by more than `min_depth`. */
void overlaps_ignore_jammed(World *world, BodyId id, float min_depth);

/* Lets a character who has just crossed, or been moved out of rock, pass through the bodies at the new place.
 */
void overlaps_ignore_arrival(World *world, BodyId player);
