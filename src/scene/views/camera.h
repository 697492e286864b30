/* Interpolation between the last two ticks, for bodies, cameras and the size of portals. A `blend` runs from
 * 0, the tick before, to 1. */
#pragma once

#include "scene/scene.h"

/* The pose of a body that is not a player, on whichever side of an opening its centre is at `blend`. */
Transform body_interpolated_pose(const World *world, const Body *body, float blend);

/* The position and velocity of a pellet or blob, on whichever side of an opening it is at `blend`. */
Projectile projectile_interpolated(const World *world, Projectile projectile, float blend);

/* A player at one moment. */
typedef struct PlayerPose {
    Transform pose;  /* of the blended centre, turned to the yaw */
    Basis box_basis; /* of the box that collides: upright, unless it is on a wall or back through a link */
    float pitch;
    vec3s eye;        /* on the centre's side, as if no opening lay between */
    Transform camera; /* on whichever side of an opening the eye is, and inside its oval */
} PlayerPose;

PlayerPose player_pose_at(const Game *game, const Viewer *viewer, float blend);

/* Moves an eye that is in the very plane of an opening a hair forwards, so that it does not see the opening
 * edge on. */
vec3s eye_clear_of_openings(const World *world, vec3s eye);

/* How far a portal has opened. It grows from a point, but is forced wide open and clear before any eye gets
 * to it, or the eye would pass through wall or swirl. */
typedef struct PortalAperture {
    float size;   /* the share of its full radii */
    float forced; /* from 0 to 1 */
} PortalAperture;

/* `players` has the pose of each player of the game. */
PortalAperture portal_aperture_at(const Game *game, OpeningId portal, const PlayerPose *players, float blend);
