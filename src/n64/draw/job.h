/* One thing on its way to the screen. */
#pragma once

#include "n64/draw/canvas.h"
#include "n64/draw/shading.h"

#define MAX_CUTS (DRAW_MAX_CLIPS + WINDOW_MAX_EDGES)

/* A further bit beside canvas.h's: behind one of the cuts. */
enum { OUT_CUT = 64 };

typedef struct Job {
    const Canvas *canvas;
    const Thing *thing;
    const Bounds *position_bounds; /* see Wardrobe */
    Shading shading;
    Transform to_camera; /* with the thing's scale */
    int cut_count;
    Plane cuts[MAX_CUTS]; /* in the camera's space */
} Job;

/* As canvas_project, with the cuts. */
static inline unsigned job_project(const Job *job, vec3s at, ScreenVertex *vertex, float *nearness) {
    unsigned out = canvas_project(job->canvas, at, vertex, nearness);
    for (int i = 0; i < job->cut_count && !(out & OUT_CUT); i++)
        out |= plane_distance(job->cuts[i], at) < 0 ? OUT_CUT : 0;
    return out;
}

/* The bits which, if all corners of a polygon share one, hide it. */
static inline unsigned job_hiding_bits(const Job *job) {
    return job->cut_count == 1 ? OUT_OF_SIGHT | OUT_CUT : OUT_OF_SIGHT;
}

/* Whether it is cut round windows as walls are. A portal may lie on a platform or flap, closer than the depth
 * buffer can tell. A sheet or a printed fabric has few polygons, and is so large that it would have most
 * windows sealed. */
static inline bool thing_is_cut_by_windows(const Thing *thing) {
    return thing->mesh == MESH_BLOCK || thing->mesh == MESH_SHEET || thing->kind == THING_CHUNK ||
           (thing->kind == THING_FABRIC && thing->fabric->picture.texels);
}

/* Cuts, crops and draws. */
void job_fill(const Job *job, Shard *shard);
