/* Draws a body that is in an opening on both sides of it. Each side has an instance of the body's items,
 * clipped at that side's plane. Pellets, ghosts and the straight pieces of beams are treated alike. */
#pragma once

#include "scene/frame_plan.h"

/* Seen through an opening, a body in it is drawn at least this far past the plane. */
#define MIN_INSTANCE_OVERLAP 0.004f

/* A body as it shows in one place: at its centre, or again beyond an opening that it is in. */
typedef struct PortalInstance {
    Span items;   /* in the frame's RenderList */
    vec3s centre; /* a body's or pellet's */
    int touched_count;
    OpeningId touched[MAX_TOUCHED_OPENINGS]; /* only the part in front of all of these is here */
    bool has_eye;
    vec3s eye; /* a player's */
    bool has_wall;
    Plane wall; /* that a beam ends on, and is clipped at too */
} PortalInstance;

/* A sphere round all that was drawn of a body when it last stood at `centre`. The radius is 0 if that is
 * unknown. */
typedef struct RestingBounds {
    vec3s centre;
    float radius;
} RestingBounds;

typedef struct InstanceList {
    FramePlan *plan;
    int count, capacity;
    PortalInstance *items;
    RestingBounds *resting; /* by body; used only with Lod.culls_early */
} InstanceList;

void instances_init(InstanceList *instances, Arena *arena, FramePlan *plan);

/* Adds bodies, pellets and ghosts, each with a duplicate beyond every opening that it is in. */
void instances_add_bodies(InstanceList *instances);

/* Adds an instance for each straight piece of each beam. */
void instances_add_beams(InstanceList *instances);
